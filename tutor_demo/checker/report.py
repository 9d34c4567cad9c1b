"""What a check gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msggen import Span
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr

Severity = Literal["error", "warning"]
_LONGEST_QUOTE = 50


@dataclass(frozen=True)
class Finding:
    """One mistake. An empty span is an insertion point, just after the preceding token."""

    code: str
    span: Span
    explanation: str
    repair: str
    change: str | Edit | None = None
    """The repair to make: a text in place of the span, or any edit. Read it through `fix`."""
    related: Span | None = None
    related_note: str | None = None
    """A sentence with one `{}` slot, for the related place."""
    severity: Severity = "error"
    file: Path | None = None
    """The unit's file, if the spans lie in a unit and not in the program that was checked."""

    @property
    def fix(self) -> Edit | None:
        """The repair as one change of the text, or None if only the author can make it."""
        return Edit(self.span, self.change) if isinstance(self.change, str) else self.change

    @property
    def replacement(self) -> str | None:
        """The text of the fix, if that takes the place of the finding's own span."""
        return self.fix.text if self.fix and self.fix.span == self.span else None


@dataclass(frozen=True)
class Report:
    """The findings, likeliest first, or else the reason why the program is beyond the checker."""

    findings: tuple[Finding, ...] = ()
    declined: str | None = None

    @property
    def errors(self) -> tuple[Finding, ...]:
        """The findings that fail a program. Warnings never do."""
        return tuple(finding for finding in self.findings if finding.severity == "error")


class BeyondCheckerError(Exception):
    """Ends a check early. Its message becomes `Report.declined`."""


def printable(text: str) -> str:
    """The text on one line, with no control characters and no `{}` slot."""
    visible = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(visible.split()).replace("{}", "{ }")


def quoted(text: str) -> str:
    """A learner's text, made short and safe to stand in a sentence."""
    ellipsis = "..." if len(text) > _LONGEST_QUOTE else ""
    return f'"{printable(text[:_LONGEST_QUOTE])}{ellipsis}"'


def as_code(text: str) -> str:
    """Text to be typed, never cut short. Double quotes round a string would look like its own."""
    code = printable(text)
    return code if code.startswith("'") else f'"{code}"'


def advise_writing(text: str) -> str:
    """The advice for a repair that puts this text in the finding's place."""
    return tr("Write {code}.", code=as_code(text))


def reserved_word(name: Span) -> Finding:
    said = quoted(name.text)
    explanation = tr("{name} is a reserved word of Pascal, so it cannot be a name.", name=said)
    return Finding("reserved_word", name, explanation, tr("Choose another name."))


def code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


def warning(
    code: str,
    span: Span,
    explanation: str,
    repair: str,
    *,
    see: tuple[Span, str] | None = None,
    fix: str | Edit | None = None,
) -> Finding:
    """`see` is a second place, and a sentence with one `{}` slot for it."""
    related, note = see or (None, None)
    return Finding(code, span, explanation, repair, fix, related, note, "warning")
