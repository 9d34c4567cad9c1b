"""The offsets that a tool's column can stand for."""

from collections.abc import Iterator
from contextlib import suppress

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
        return _offset_under_echo(line, diagnostic.echo, column, unit)
    if unit == "cells" and "\t" in line.text and diagnostic.echo == line.text.replace("\t", " "):
        unit = "bytes"  # gcc 9 and 10 count bytes, and show a tab as one blank.
    if unit == "cells" and not program.encoding.startswith("utf"):
        # gcc reads the bytes as UTF-8, and gives one cell to each that is not.
        saved = line.text.encode(program.encoding, "replace")
        seen = Program(saved.decode(errors="surrogateescape"), "text")
        before = seen.text[: seen.at(1, column, 0, unit).start]
        column, unit = len(before.encode(errors="surrogateescape")) + 1, "bytes"
    return program.at(line.line, column, 0, unit).start


def _offset_under_echo(line: Span, echo: str, column: int, unit: str) -> int:
    code = line.text.lstrip(BLANKS)
    column -= len(echo) - len(echo.lstrip(BLANKS))
    saved = code.encode(line.program.encoding.removesuffix("-sig"), "replace")
    encoding = "utf-8"
    if unit == "utf-16" and len(echo.lstrip(BLANKS)) == len(saved):
        # The tool has taken each byte for a character, as javac does with the wrong encoding.
        unit, encoding = "bytes", line.program.encoding
    # An echo has the line's tabs, which count as one, or else four blanks for each.
    tab = "\t" if "\t" in echo.lstrip(BLANKS) or unit != "cells" else "    "
    width = 0
    for offset, character in enumerate(code + " ", line.end - len(code)):
        shown = tab.replace("\t", " ") if character == "\t" else character
        width += max(column_ends(shown, unit, encoding, starts_file=False))
        if width >= column:
            return offset
    raise PlaceError("The caret is past the end of the line.")


def _converted_twice(line: Span, column: int) -> range:
    """mypy 2 takes a count of characters for one of bytes, and converts it to characters again."""
    low, high = (
        len(line.text[:length].encode(errors="replace")) for length in (column - 1, column)
    )
    return range(line.start + low, min(line.start + high, line.end))
