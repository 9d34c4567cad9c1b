"""A program's text as the compiler is given it, and the way back from the compiler's lines."""

from dataclasses import dataclass
from itertools import pairwise

from msggen import Program, Span, Token
from tutor_demo.tracing.probes import Probes


@dataclass(frozen=True)
class Listing:
    """The text, cut into lines at `starts`."""

    program: Program
    starts: tuple[int, ...]
    probes: Probes | None = None

    @classmethod
    def as_written(cls, program: Program) -> "Listing":
        return cls(program, tuple(program.index.lines.starts))

    @classmethod
    def by_token(cls, program: Program, probes: Probes | None = None) -> "Listing":
        """With each token on a line of its own, since a running program knows only its lines."""
        cuts = {after.start for before, after in pairwise(program.tokens) if _part(before, after)}
        return cls(program, tuple(sorted({*program.index.lines.starts, *cuts})), probes)

    def encoded(self) -> bytes:
        """UTF-8 with no byte order mark, which would shift columns and change string constants."""
        text = list(self.program.text)
        for start, end, added in reversed(self.probes.additions if self.probes else ()):
            text[start] = added + text[start] if start == end else added
            text[start + 1 : end] = [""] * (end - start - 1)
        cuts = pairwise((*self.starts, None))
        lines = ("".join(text[start:end]).rstrip("\r\n") for start, end in cuts)
        return "\n".join(lines).encode("utf-8", "replace")

    def line(self, number: int) -> Span:
        """The text on one of the compiler's lines, without the blanks round it."""
        number = min(max(number, 1), len(self.starts))
        start = self.starts[number - 1]
        end = self.starts[number] if number < len(self.starts) else len(self.program.text)
        text = self.program.text[start:end].rstrip()
        return self.program.span(start + len(text) - len(text.lstrip()), start + len(text))


def _part(before: Token, after: Token) -> bool:
    """Whether two tokens may be parted. The compiler reads `5.`, `(.` and `'a'^M` as one."""
    if before.end < after.start:
        return True
    pair, kinds = before.text + after.text, {before.kind, after.kind}
    if pair in ("(.", ".)") or ("." in (before.text, after.text) and "number" in kinds):
        return False
    if before.text == "^":
        return after.kind not in ("identifier", "string")
    return not (before.kind == "string" and (after.kind == "string" or after.text == "^"))
