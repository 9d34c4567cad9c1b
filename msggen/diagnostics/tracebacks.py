"""Failures of a running program that come with a caret: in Python, pytest and node."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from msggen.diagnostics.carets import CARET
from msggen.diagnostics.diagnostic import Caret, Diagnostic
from msggen.diagnostics.lines import Lines

# The margin is blank in doctest's report, has an E in pytest's, and a bar in an exception group.
_PYTHON_FRAME = re.compile(
    r'(?P<margin>E? *(?:\| )?)  File "(?P<file>.+)", line (?P<line>\d{1,9})'
    r"(?:, (?P<where>in .+))?$"
)
_EXCEPTION = r"[A-Za-z_][\w.<>]*+(?:$|(?: \[\w+\])?: )"
_UNDERLINE = re.compile(r"\s*+[~^]++\s*+$")
_NODE_HEADING = re.compile(r"(?P<file>\S.*\.[cm]?jsx?):(?P<line>\d{1,9})$")
_LEFT_OUT = re.compile(r"\s*+\.\.\.<(\d{1,9}) lines>")
_PYTEST_ECHO = re.compile(r">   ")
_PYTEST_BETWEEN = re.compile(r"E |\s|$|\w+ += ")
_PYTEST_PLACE = re.compile(r"(?P<file>\S.*\.py):(?P<line>\d{1,9}):(?: (?P<exception>\w*))?$")


def read_python(lines: Lines) -> list[Diagnostic | str]:
    frame = lines.match(_PYTHON_FRAME)
    if not frame:
        return []
    margin = re.escape(frame["margin"])
    heading = lines.take()
    drawing = lines.take_while(re.compile(f"{margin}   "))
    exception = lines.take() if lines.match(re.compile(margin + _EXCEPTION)) else []
    rows = [row.removeprefix(frame["margin"]) for row in drawing]
    told = [frame["where"], *(line.removeprefix(frame["margin"]) for line in exception)]
    found = Diagnostic(
        frame["file"],
        int(frame["line"]),
        ": ".join(filter(None, told)),
        echo=rows[0] if rows else "",
        language="python",
        original=heading + drawing + exception,
    )
    underlined = list(_underlined(rows, found.line))
    if not underlined:
        return [found]
    # In `~~^~~` the carets mark an operator. Otherwise the place is all that is underlined.
    line, echo, marks = next((row for row in underlined if "^" in row[2]), underlined[0])
    is_operator = "^" in marks and underlined[-1][2].endswith("~")
    start = marks.index("^") if is_operator else len(marks) - len(marks.lstrip())
    stop = marks.rindex("^") + 1 if is_operator else len(marks)
    # What Python's caret counts depends on its version, and for a syntax error on the error too.
    older = ("python cells", "characters") if frame["where"] else ("characters", "utf-8")
    units = (older[0], "python 3.15 cells", older[1])
    found = replace(found, line=line, echo=echo, caret=Caret(start, units, stop))
    return [replace(found, tool="python traceback" if frame["where"] else "python parser")]


def _underlined(rows: list[str], line: int) -> Iterator[tuple[int, str, str]]:
    """Each line's number, echo and underline. Python 3.13 draws several lines for one frame."""
    for row, below in pairwise(rows):
        if left_out := _LEFT_OUT.match(row):
            line += int(left_out[1])
        elif not _UNDERLINE.match(row):
            if _UNDERLINE.match(below):
                yield line, row, below.rstrip()
            line += 1


def read_pytest(lines: Lines) -> list[Diagnostic | str]:
    """The failing line starts with `>`, and its file is named below the exception."""
    if not lines.match(_PYTEST_ECHO):
        return []
    echo, *between = lines.take() + lines.take_while(_PYTEST_BETWEEN)
    place = lines.match(_PYTEST_PLACE)
    if not place:
        return [echo, *between]
    caret, drawing = None, []
    if between and _UNDERLINE.match(between[0]) and "^" in between[0]:
        marks = between.pop(0).rstrip()
        caret, drawing = Caret(marks.index("^"), ("characters",), len(marks)), [echo, marks]
    told = next((row[1:].strip() for row in between if row.startswith("E ")), "")
    found = Diagnostic(
        place["file"],
        int(place["line"]),
        told or place["exception"] or "",
        echo=f" {echo[1:]}",
        caret=caret,
        original=drawing + lines.take(),
    )
    return [echo, *between, found]


def read_node(lines: Lines) -> list[Diagnostic | str]:
    heading = lines.match(_NODE_HEADING)
    if not heading or not lines.match(CARET, 2):
        return []
    _, echo, caret = original = lines.take(3)
    if lines.peek() == "":
        original += lines.take()
    exception = lines.take() if lines.match(re.compile(_EXCEPTION)) else []
    found = Diagnostic(
        path_of(heading["file"]),
        int(heading["line"]),
        "".join(exception) or "uncaught exception",
        echo=echo,
        caret=Caret(caret.index("^"), ("utf-16",)),
        original=original + exception,
    )
    return [found]


def path_of(file: str) -> str:
    """The path in a `file:` address. Anything else is returned as it is."""
    if not file.startswith("file:"):
        return file
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    try:
        return url2pathname(urlsplit(file).path)
    except ValueError:  # A malformed address names no file.
        return file
