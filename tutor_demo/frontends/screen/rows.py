"""Text as rows of screen cells. A long line goes on in the next row, so none of it is hidden."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
from prompt_toolkit.utils import get_cwidth

from msggen import displayable

TAB_CELLS = 4
_CHARACTER = regex.compile(r"\X")
# A Pascal string, in which two apostrophes stand for one; or else a quotation of code or of output.
_STRING = regex.compile(r"(?<![\w'])'(?:[^']|'')*+'(?!\w)")
_QUOTATION = regex.compile(r'"[^"]*"')


class Cell(NamedTuple):
    """One character as it is drawn."""

    offset: int
    glyph: str
    width: int


def _glyph(character: str, column: int) -> str:
    if character == "\t":
        return " " * (TAB_CELLS - column % TAB_CELLS)
    glyph = displayable(character)
    return glyph if get_cwidth(glyph) else "\ufffd"


def row_from(text: str, start: int, line_end: int, width: int) -> list[Cell]:
    """As many cells as fit. The end of the line is a cell too, for the cursor and for marks."""
    cells: list[Cell] = []
    used = 0
    for character in _CHARACTER.finditer(text, start, line_end):
        glyph = _glyph(character[0], used)
        cell = Cell(character.start(), glyph, get_cwidth(glyph))
        if cells and used + cell.width > width:
            return cells
        cells.append(cell)
        used += cell.width
    return [*cells, Cell(line_end, " ", 1)] if used < width or not cells else cells


@lru_cache(maxsize=256)
def row_starts(line: str, width: int) -> tuple[int, ...]:
    starts = [0]
    while (last := row_from(line, starts[-1], len(line), width)[-1].offset) < len(line):
        character = _CHARACTER.match(line, last)
        starts.append(character.end() if character else len(line))
    return tuple(starts)


def _inside_strings(line: str, width: int) -> set[int]:
    """A break there would hide a space that the learner has to type."""
    found = [*_STRING.finditer(line), *_QUOTATION.finditer(line)]
    return {at for one in found if get_cwidth(one[0]) < width for at in range(*one.span())}


def wrap_words(text: str, width: int) -> Iterator[str]:
    """Prose in rows, broken at blanks where it can be. A string that fits a row stays whole."""
    for line in text.replace("\r\n", "\n").split("\n"):
        start = 0
        kept = _inside_strings(line, width)
        while (cells := row_from(line, start, len(line), width + 1))[-1].offset < len(line):
            blanks = [at for at, cell in enumerate(cells) if at and cell.glyph == " "]
            blanks = [at for at in blanks if cells[at].offset not in kept] or blanks
            cut = blanks[-1] if blanks else max(len(cells) - 1, 1)
            yield "".join(cell.glyph for cell in cells[:cut])
            start = cells[cut].offset + bool(blanks) if cut < len(cells) else cells[0].offset + 1
        yield "".join(cell.glyph for cell in cells[:-1])
