"""What a check gives back."""

from dataclasses import dataclass

from msggen import Span

_LONGEST_QUOTE = 30


@dataclass(frozen=True)
class Finding:
    """One mistake. An empty span is an insertion point, just after the preceding token."""

    code: str
    span: Span
    explanation: str
    repair: str
    replacement: str | None = None
    """Text that mends the mistake when it is put in place of the span."""
    related: Span | None = None
    related_note: str | None = None
    """A sentence with one `{}` slot, for the related place."""


@dataclass(frozen=True)
class Report:
    """The findings, likeliest first, or else the reason why the program is beyond the checker."""

    findings: tuple[Finding, ...] = ()
    declined: str | None = None


class BeyondCheckerError(Exception):
    """Ends a check early. Its message becomes `Report.declined`."""


def printable(text: str) -> str:
    """The text on one line, with no control characters and no `{}` slot."""
    visible = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(visible.split()).replace("{}", "{ }")


def quoted(text: str) -> str:
    """A learner's text, made short and safe to stand in a sentence."""
    return f'"{printable(text[:_LONGEST_QUOTE])}{"..." * (len(text) > _LONGEST_QUOTE)}"'
