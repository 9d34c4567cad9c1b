"""Where a program's output differs from what a test expects, in words."""

import re
import unicodedata
from itertools import zip_longest

from tutor_demo.course.lessons import Test

_LONGEST_QUOTE = 60
_MOST_LINES_QUOTED = 10
# The unit crt writes these to clear the screen and to set colours.
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def conditions_of(test: Test) -> str:
    """The start of a sentence about a test, such as 'With the input "3 8",'."""
    parts = [f'your "{old}" changed to "{new}"' for old, new in test.change.items()]
    for name, text in test.files.items():
        parts.append(f"{_listed(text)} in {name}" if text.strip() else f"an empty {name}")
    if test.input:
        parts.append(f"the input {_listed(test.input)}")
    return f"With {' and '.join(parts)}," if parts else "When I ran it,"


def difference(expected: str, actual: str, name: str) -> str:
    """The rest of that sentence, about the first line that differs. It is "" if none does.

    Blanks at the end of a line, and blank lines at the end of the text, do not count.
    """
    pairs = zip_longest(_lines(expected), _lines(actual))
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted == got:
            continue
        if got is None:
            return f"line {number} of {name} is missing.\n  It should be: {_quoted(wanted)}"
        if wanted is None:
            return f"{name} has a line too many.\n  Line {number} is: {_quoted(got)}"
        # In a long line, show the part where the two begin to differ.
        alike = next(at for at, (a, b) in enumerate(zip_longest(wanted, got)) if a != b)
        start = max(alike - _LONGEST_QUOTE * 2 // 3, 0)
        return (
            f"line {number} of {name} {_how_it_differs(wanted, got)}.\n"
            f"  It should be: {_quoted(wanted, start)}\n"
            f"  Yours is:     {_quoted(got, start)}"
        )
    return ""


def contents_of(name: str, text: str) -> str:
    return f"{name} now holds {_listed(text)}." if text.strip() else f"{name} is now empty."


def _lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", _TERMINAL_CODES.sub("", text)).rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def _how_it_differs(wanted: str, got: str) -> str:
    if "".join(wanted.split()) == "".join(got.split()):
        return "differs only in its spaces"
    if wanted.lower() == got.lower():
        return "differs only in its capitals"
    return "is different"


def _quoted(line: str, start: int = 0) -> str:
    before = "..." if start else ""
    after = "..." if len(line) > start + _LONGEST_QUOTE else ""
    return f'"{before}{line[start : start + _LONGEST_QUOTE]}{after}"'


def _listed(text: str) -> str:
    lines = text.removesuffix("\n").split("\n")
    listed = ", ".join(map(_quoted, lines[:_MOST_LINES_QUOTED]))
    return f"{listed} and more" if len(lines) > _MOST_LINES_QUOTED else listed
