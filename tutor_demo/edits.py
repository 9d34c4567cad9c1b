"""The one form of a change to a program, whether the checker or the student asks for it."""

from typing import NamedTuple

from msggen import Span


class Edit(NamedTuple):
    """`text` takes the place of `span`."""

    span: Span
    text: str

    def apply(self) -> str:
        """The whole text of the span's program, with the edit made."""
        source = self.span.program.text
        return source[: self.span.start] + self.text + source[self.span.end :]
