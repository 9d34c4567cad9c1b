"""The one form of a change to a program, whether the checker or the student asks for it."""

from collections.abc import Iterable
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


def joined(edits: Iterable[Edit]) -> Edit:
    """One edit that makes all these, which must not overlap."""
    (first, text), *others = sorted(edits, key=lambda edit: edit.span.start)
    parts, end = [text], first.end
    for span, text in others:
        parts += first.program.text[end : span.start], text
        end = span.end
    return Edit(first.program.span(first.start, end), "".join(parts))
