"""Messages with their place on the next line, after `-->`: those of rustc and ruff."""

import re
from collections.abc import Iterator

from msggen.diagnostics.carets import GUTTER, echo_in
from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.lines import Lines

_ARROW = re.compile(r"\s*+(?:-->|:::) (?P<file>.+):(?P<line>\d{1,9}):(?P<column>\d{1,9})$")
_ADVICE = re.compile(r"(?:help|note): ")
_ONLY_DRAWN = re.compile(r"\s*+\|[\s|^~+_/-]*+$")
_SUGGESTED = re.compile(rf"{GUTTER.pattern}| *\d*+ [-+~](?: |$)")
_LABEL = re.compile(r"(?P<marks>[\s|^_/-]*?)(?P<label>(?<= )[^\s|^_/-].*)")
_UNDERLINE = re.compile(r"[-^_|]++ $")


def read_arrow(lines: Lines) -> list[Diagnostic | str]:
    has_heading = not lines.match(_ARROW)
    arrow = lines.match(_ARROW, 1 if has_heading else 0)
    if not arrow:
        return _advice(lines)
    original = lines.take(2 if has_heading else 1)
    drawing = lines.take_while(GUTTER)
    file, line = arrow["file"], int(arrow["line"])
    messages = [original[0].strip()] if has_heading else []
    notes: list[Diagnostic | str] = []
    for label, is_primary, row, column in _labels(drawing):
        if is_primary:
            messages.append(label)
        else:
            echo = echo_in(drawing, row)[0]
            units = ("cells",)
            notes.append(
                Diagnostic(file, row, f"note: {label}", column, units, echo=echo, under_echo=True)
            )
    message = ": ".join(messages) or "note: see also"
    echo = echo_in(drawing, line)[0]
    column = int(arrow["column"])
    return [Diagnostic(file, line, message, column, echo=echo, original=original + drawing), *notes]


def _labels(drawing: list[str]) -> Iterator[tuple[str, bool, int, int | None]]:
    """The words in a drawing: each with whether it is the caret's, and its line and column."""
    line, underline = 0, None
    for row in filter(None, map(GUTTER.match, drawing)):
        if row["number"]:
            line, underline = int(row["number"]), None
            continue
        text = row["rest"] or ""
        underline = text if underline is None else underline
        if not line or not (match := _LABEL.match(text)):
            continue
        # A label follows its underline, or hangs below the start of it.
        beside = _UNDERLINE.search(match["marks"])
        if beside and beside[0] != "| ":
            start, marks = beside.start(), beside[0]
        else:
            start = match.start("label")
            marks = underline[start : start + 1]
        spans_lines = "_" in marks or not marks.strip()
        yield match["label"], "^" in marks, line, None if spans_lines else start + 1


def _advice(lines: Lines) -> list[Diagnostic | str]:
    """Suggested code is passed on, without the lines that only draw."""
    if not (lines.match(_ADVICE) and lines.match(GUTTER, 1)):
        return []
    advice = [*lines.take(), *lines.take_while(_SUGGESTED)]
    return [line for line in advice if not _ONLY_DRAWN.match(line)]
