"""The lines in which tools draw a caret under a copy of the source."""

import re

# Such as `    ~~^~~`.
CARET = re.compile(r"[\s~]*+\^[\s~^]*+(?:\.\.\.)?$")
# Such as `  12 | x = 1`, `     |     ^` and `...`.
GUTTER = re.compile(
    r"\s*+(?:(?P<number>\d{1,9})|\+\+\+)?\s*+\|(?: ?(?P<rest>.*))|\s*+\.{3,}(?:\s.*)?$"
)
# Where a long line was cut.
ELLIPSIS = re.compile(r"\.\.\.|…")
# What a tool cannot print, such as `<F6>` or `<U+FEFF>`.
ESCAPE = r"<(?:U\+)?[0-9A-Fa-f]{2,6}>"


def echo_in(drawing: list[str], line: int) -> tuple[str, str]:
    """In a drawing with a gutter, the copy of a source line and what stands under it."""
    rows = [match for row in drawing if (match := GUTTER.match(row))]
    for at, row in enumerate(rows):
        if row["number"] and int(row["number"]) == line:
            below = rows[at + 1]["rest"] if at + 1 < len(rows) else ""
            return row["rest"] or "", below or ""
    return "", ""
