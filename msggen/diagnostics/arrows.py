"""Messages with their place on the next line, after `-->`: those of rustc and ruff."""

import re
from collections.abc import Iterator

from msggen.diagnostics.carets import GUTTER, echo_in
from msggen.diagnostics.diagnostic import Caret, Diagnostic
from msggen.diagnostics.lines import Lines

_ARROW = re.compile(r"\s*+(?:-->|:::) (?P<file>.+):(?P<line>\d{1,9}):(?P<column>\d{1,9})$")
_ADVICE = re.compile(r"(?:help|note): ")
_ONLY_DRAWN = re.compile(r"\s*+\|[\s|^~+_/-]*+$")
_SUGGESTED = re.compile(rf"{GUTTER.pattern}| *\d*+ [-+~](?: |$)")
_LABEL = re.compile(r"(?P<marks>[\s|^_/-]*?)(?P<label>(?<= )[^\s|^_/-].*)")
_UNDERLINE = re.compile(r"[-^_|]++ $")
# A span of several lines is drawn in a margin, left of the code.
_LONG_SPAN = re.compile(r"\s*+\|[ |]*+_++[-^|]")
_MARGIN = re.compile(r"^(?: *+[|/](?= ))+")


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
    has_margin = any(map(_LONG_SPAN.match, drawing))
    for label, is_primary, row, start in _labels(drawing):
        if is_primary:
            messages.append(label)
            continue
        echo = echo_in(drawing, row)[0]
        if has_margin:
            echo = _MARGIN.sub(lambda margin: " " * len(margin[0]), echo)
        caret = None if start is None else Caret(start, ("cells",))
        note = f"note: {label}"
        notes.append(
            Diagnostic(file, row, note, echo=echo, caret=caret, original=[f"{file}:{row}: {note}"])
        )
    message = ": ".join(messages) or "note: see also"
    echo = echo_in(drawing, line)[0]
    column = int(arrow["column"])
    return [Diagnostic(file, line, message, column, echo=echo, original=original + drawing), *notes]


def _labels(drawing: list[str]) -> Iterator[tuple[str, bool, int, int | None]]:
    """Each label of a drawing, whether it is the caret's, its line, and where its mark is."""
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
        if "_" in marks:  # A span of several lines ends here.
            start += len(marks.rstrip()) - 1
        yield match["label"], "^" in marks, line, start if marks.strip() else None


def _advice(lines: Lines) -> list[Diagnostic | str]:
    """Suggested code is passed on, without the lines that only draw."""
    if not (lines.match(_ADVICE) and lines.match(GUTTER, 1)):
        return []
    advice = [*lines.take(), *lines.take_while(_SUGGESTED)]
    return [line for line in advice if not _ONLY_DRAWN.match(line)]
