"""The offsets that a tool's column can stand for."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from msggen.diagnostics.diagnostic import Diagnostic
from msggen.errors import PlaceError
from msggen.source import Program, Span
from msggen.source.characters import BLANKS
from msggen.source.columns import column_ends

Reading = tuple[int, int | None]
"""The offsets at which a place starts and, if it has a length, ends."""


def readings_of(diagnostic: Diagnostic, line: Span, column: int) -> Iterator[Reading]:
    """One for each unit in which the column lies on the line."""
    for unit in diagnostic.units:
        try:
            start = _offset(diagnostic, line, column, unit)
        except PlaceError:
            continue
        end = None
        if diagnostic.length:
            end = line.end
            with suppress(PlaceError):
                end = _offset(diagnostic, line, column + diagnostic.length, unit)
        yield start, end
    if diagnostic.tool == "mypy":
        yield from ((start, None) for start in _converted_twice(line, column))


def _offset(diagnostic: Diagnostic, line: Span, column: int, unit: str) -> int:
    program = line.program
    if diagnostic.under_echo:
        return _offset_under_echo(diagnostic, line, column, unit)
    if unit == "cells" and "\t" in line.text and diagnostic.echo == line.text.replace("\t", " "):
        unit = "bytes"  # gcc 9 and 10 count bytes, and show a tab as one blank.
    if unit == "cells" and not program.encoding.startswith("utf"):
        # gcc reads the bytes as UTF-8, and gives one cell to each that is not.
        saved = line.text.encode(program.encoding, "replace")
        seen = Program(saved.decode(errors="surrogateescape"), "text")
        before = seen.text[: seen.at(1, column, 0, unit).start]
        column, unit = len(before.encode(errors="surrogateescape")) + 1, "bytes"
    return program.at(line.line, column, 0, unit).start


def _offset_under_echo(diagnostic: Diagnostic, line: Span, column: int, unit: str) -> int:
    """Both the echo and the line are counted from the end of their indentation."""
    code, echo = line.text.lstrip(BLANKS), diagnostic.echo.lstrip(BLANKS)
    column -= len(diagnostic.echo) - len(echo)
    encoding = line.program.encoding.removesuffix("-sig")
    shown = f"{code} "  # The blank stands for the line end.
    if unit == "cells":
        ends = list(accumulate(_cells(character, diagnostic.tool) for character in shown))
    elif unit == "utf-16" and len(echo) == len(code.encode(encoding, "replace")):
        # The tool has taken each byte for a character, as javac does with the wrong encoding.
        ends = list(column_ends(shown, "bytes", encoding, starts_file=False))
    else:
        ends = list(column_ends(shown, unit, "utf-8", starts_file=False))
    if column > ends[-1]:
        raise PlaceError("The caret is past the end of the line.")
    return line.end - len(code) + bisect_left(ends, column)


def _cells(character: str, tool: str) -> int:
    """How wide a character is in Python's echo, or else in that of rustc or ruff."""
    if tool == "python traceback":
        return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
    return 4 if character == "\t" else next(column_ends(character, "cells", "utf-8", False))


def _converted_twice(line: Span, column: int) -> range:
    """mypy 2 takes a count of characters for one of bytes, and converts it to characters again."""
    low, high = (
        len(line.text[:length].encode(errors="replace")) for length in (column - 1, column)
    )
    return range(line.start + low, min(line.start + high, line.end))
