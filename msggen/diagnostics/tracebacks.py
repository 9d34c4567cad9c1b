"""What a running program prints when it fails: Python's tracebacks, and those of node."""

import re
from dataclasses import replace

from msggen.diagnostics.carets import CARET
from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.lines import Lines

# The margin has a bar inside an exception group.
_PYTHON_FRAME = re.compile(
    r'(?P<margin>(?: *\| )?)  File "(?P<file>.+)", line (?P<line>\d{1,9})(?:, (?P<where>in .+))?$'
)
_EXCEPTION = r"[A-Za-z_][\w.<>]*+(?:$|(?: \[\w+\])?: )"
_UNDERLINE = re.compile(r"\s*+[~^]++\s*+$")
_NODE_HEADING = re.compile(r"(?P<file>\S.*\.[cm]?jsx?):(?P<line>\d{1,9})$")
_NODE_FRAME = re.compile(
    r"\s++(?P<where>at(?: (?:async )?[^(]+(?= \())?) (?:async )?\(?(?!node:)(?P<file>[^()]+)"
    r":(?P<line>\d{1,9}):(?P<column>\d{1,9})\)?(?: \{)?$"
)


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
    if len(rows) < 2 or not _UNDERLINE.match(rows[1]):
        return [found]
    start, end = _underlined(rows[1])
    found = replace(found, column=start + 1, length=end - start, under_echo=True)
    # What Python's caret counts depends on its version, and for a syntax error on the error too.
    if frame["where"]:
        return [replace(found, units=("cells", "characters"), tool="python traceback")]
    return [replace(found, units=("characters", "bytes"), tool="python parser")]


def _underlined(underline: str) -> tuple[int, int]:
    """The operator that `~~^~~` marks, or else the whole expression."""
    underline = underline.rstrip()
    if "^" in underline and underline.endswith("~"):
        return underline.index("^"), underline.rindex("^") + 1
    return len(underline) - len(underline.lstrip()), len(underline)


def read_node(lines: Lines) -> list[Diagnostic | str]:
    if frame := lines.match(_NODE_FRAME):
        line, column = int(frame["line"]), int(frame["column"])
        where = frame["where"].replace("at ", "in ", 1) if " " in frame["where"] else "top level"
        return [
            Diagnostic(
                path_of(frame["file"]), line, where, column, ("utf-16",), original=lines.take()
            )
        ]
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
        caret.index("^") + 1,
        ("utf-16",),
        echo=echo,
        under_echo=True,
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
