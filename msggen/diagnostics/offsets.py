"""The offsets that a tool's column and caret can stand for."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, product

from msggen.diagnostics.carets import ELLIPSIS, ESCAPE
from msggen.diagnostics.diagnostic import Caret, Diagnostic
from msggen.errors import PlaceError
from msggen.source import Program, Span
from msggen.source.columns import column_ends

Reading = tuple[int, int | None]
"""The offsets at which a place starts and, if it has a length, ends."""

# The units that `Program.at` lacks, as the width of a character.
_WIDTHS: dict[str, Callable[[str], int]] = {
    "utf-8": lambda character: len(character.encode(errors="replace")),
    "python cells": lambda character: 1 + (unicodedata.east_asian_width(character) in ("W", "F")),
    "python 3.15 cells": lambda character: (
        0
        if unicodedata.combining(character) or unicodedata.category(character) == "Cf"
        else _WIDTHS["python cells"](character)
    ),
    "rust cells": lambda character: 4 if character == "\t" else _ends(character, "cells")[0],
}
# What an echo shares with its line: all but the blanks, or else what no encoding can change.
_SHARED = (re.compile(r"(\S)"), re.compile(rf"{ESCAPE}|([!->@-~])"))
# Here mypy counts characters, and points one too far.
_MYPY_SYNTAX = re.compile(r"error: (?:[Ee]xpected|Unexpected|[Ii]nvalid|Simple).*\[syntax\]")


def readings_of(diagnostic: Diagnostic, line: Span) -> list[Reading]:
    """A caret is trusted over a column, whose unit is a guess."""
    caret, column = diagnostic.caret, diagnostic.column
    drawn = list(_under(caret, diagnostic.echo, line)) if caret else []
    if diagnostic.tool == "mypy" and drawn:
        # It draws its caret by its column, so the caret is no surer, and stops at the line's end.
        if not column and drawn[0][0] == line.end:
            return []
        column, drawn = column or drawn[0][0] - line.start + 1, []
    if diagnostic.tool == "mypy" and column and _MYPY_SYNTAX.match(diagnostic.message):
        return [(min(line.start + max(column - 2, 0), line.end), None)]
    counted = list(_at_column(diagnostic, line, column)) if column else []
    if not drawn or not counted:
        return drawn or [(start, None) for start in counted]
    # Tools disagree on how wide an emoji is, so each may put the caret off by one.
    start = drawn[0][0]
    before = line.program.text[line.start : start]
    slack = sum(unicodedata.category(character) in ("So", "Sk", "Cf") for character in before)
    return [(other, None) for other in counted if abs(other - start) <= slack] or drawn


def _at_column(diagnostic: Diagnostic, line: Span, column: int) -> Iterator[int]:
    """One offset for each unit in which the column lies on the line."""
    for unit in diagnostic.units:
        with suppress(PlaceError):
            yield _offset(line, column, unit)
    if diagnostic.tool == "mypy":
        # mypy 2 takes its column for a count of bytes, and converts it to characters again.
        low, high = (sum(map(_WIDTHS["utf-8"], f"{line.text} "[:n])) for n in (column, column + 1))
        yield from range(line.start + low - 1, min(line.start + high - 1, line.end))


def _offset(line: Span, column: int, unit: str) -> int:
    program = line.program
    if unit in _WIDTHS:
        column, unit = bisect_left(_ends(f"{line.text} ", unit), column) + 1, "characters"
    if unit == "cells" and not program.encoding.startswith("utf"):
        # gcc reads the bytes as UTF-8, and gives one cell to each that is not.
        saved = line.text.encode(program.encoding, "replace")
        seen = Program(saved.decode(errors="surrogateescape"), "text")
        before = seen.text[: seen.at(1, column, 0, unit).start]
        column, unit = len(before.encode(errors="surrogateescape")) + 1, "bytes"
    return program.at(line.line, column, 0, unit).start


def _ends(text: str, unit: str) -> list[int]:
    if unit in _WIDTHS:
        return list(accumulate(map(_WIDTHS[unit], text)))
    return list(column_ends(text, unit, "utf-8", starts_file=False))


def _under(caret: Caret, echo: str, line: Span) -> Iterator[Reading]:
    for unit in caret.units:
        ends = _ends(f"{echo} ", unit)  # The blank stands for the line end.
        first = bisect_right(ends, caret.start)
        start = _aligned(echo, first, line) if first < len(ends) else None
        if start is None:
            continue
        last = None
        if caret.stop is not None:
            last = _aligned(echo, min(bisect_left(ends, caret.stop), len(echo) - 1), line)
        yield start, None if last is None else last + 1


def _aligned(echo: str, at: int, line: Span) -> int | None:
    """The offset of what an echo shows at an index, however the tool has laid it out or cut it."""
    cuts = [cut.span() for cut in ELLIPSIS.finditer(echo)]
    piece = (
        max((stop for _, stop in cuts if stop <= at), default=0),
        min((start for start, _ in cuts if start > at), default=len(echo)),
    )
    text = line.text
    for shared, bounds in product(_SHARED, [(0, len(echo)), piece]):
        shown = [match.start() for match in shared.finditer(echo, *bounds) if match[1]]
        written = [match.start() for match in shared.finditer(text) if match[1]]
        part, whole = "".join(echo[i] for i in shown), "".join(text[i] for i in written)
        skipped = whole.find(part)
        if not part or skipped < 0 or skipped != whole.rfind(part):
            continue
        passed = bisect_right(shown, at)
        if not passed:
            return None if skipped or echo[: at + 1].strip() else line.start
        last, distance = written[skipped + passed - 1], at - shown[passed - 1]
        if echo[at - distance + 1 : at + 1].strip():
            return None
        # Among blanks, it goes no further than the last of them.
        following = [*written, len(text) + 1][skipped + passed]
        return line.start + min(last + distance, following - 1)
    return None
