"""Making a finding that never fails a program."""

from msggen import Span
from tutor_demo.checker.report import Finding
from tutor_demo.edits import Edit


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
