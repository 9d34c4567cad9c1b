"""Source lines in a terminal, with marks on the right screen cells."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Self

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from msggen.output.words import filled, own_words
from msggen.reference import Mark
from msggen.source import Span
from msggen.source.characters import CHARACTER
from msggen.source.index import Index
from msggen.source.items import Bounds
from msggen.wording.locale import ENGLISH, LocaleName

WHOLE_PROGRAM_LINES = 30
CONTEXT_LINES = 2
WHOLE_LINE_CHARACTERS = 400
CONTEXT_CHARACTERS = 30
TAB_CELLS = 4
# Reverse video survives NO_COLOR, and shows on blanks.
_STYLES = {"highlight": "bold reverse yellow", "blink": "blink underline bold"}
# With no styles at all, a mark is drawn under its line and named.
_UNDERLINES = {"arrow": "^", "highlight": "~", "blink": "*"}
_JOINERS = "\u200c\u200d"


def displayable(text: str, keep: str = "") -> str:
    """The text with a visible stand-in for whatever could steer a terminal, but those to `keep`."""
    return text if text.isprintable() else "".join(c if c in keep else _stand_in(c) for c in text)


def _stand_in(character: str) -> str:
    if character < " ":
        return chr(0x2400 + ord(character))  # Unicode's picture of the control
    if character in _JOINERS or "\U000e0020" <= character <= "\U000e007f":
        return character
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "\ufffd" if hidden else character


def plain_text(text: str, style: str = "") -> Text:
    """Anyone's text for rich, never read as markup, emoji codes or escape sequences."""
    return Text(displayable(text.replace("\r\n", "\n").expandtabs(TAB_CELLS), keep="\n"), style)


def channels_of(console: Console) -> tuple[str, ...]:
    """The default channels, less the highlight where the console has no colour."""
    coloured = console.is_terminal and console.color_system is not None and not console.no_color
    return ("highlight",) * coloured + ("arrow", "line_numbers")


@dataclass(slots=True)
class _Cell:
    """One character as it is drawn. The ellipsis of a cut line has the offset -1."""

    offset: int
    glyph: str
    width: int


class Excerpt:
    """The numbered lines around some places: a rich renderable. A short program shows whole."""

    def __init__(
        self, places: Sequence[Span], marks: Sequence[Mark] = (), locale: LocaleName = ENGLISH
    ) -> None:
        self._locale = locale
        self._title: str | None = None
        self._marked = [(mark.style, _offsets_under(mark.span)) for mark in marks]
        spans = [*places, *(mark.span for mark in marks)]
        self._index = spans[0].program.index
        lasts = (max(span.start, span.end - 1) for span in spans)
        self._edges = sorted(
            {*(span.start for span in spans), *(self._index.widen(at, at)[0] for at in lasts)}
        )

    @classmethod
    def for_each_file(
        cls, places: Sequence[Span], marks: Sequence[Mark], locale: LocaleName, *, is_titled: bool
    ) -> Iterator[Self]:
        """A title is the file's name. Without titles, the places are all in one file."""
        for name in dict.fromkeys(place.program.name if is_titled else None for place in places):
            excerpt = cls(
                [place for place in places if name in (None, place.program.name)],
                [mark for mark in marks if name in (None, mark.span.program.name)],
                locale,
            )
            excerpt._title = name
            yield excerpt

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return self.rows(options, styled=console.color_system is not None)

    def rows(self, options: ConsoleOptions, *, styled: bool) -> Iterator[Text]:
        """What is drawn, row by row. Each fits the width."""
        lines = self._lines()
        digits = len(str(lines[-1] + 1))
        bar = "|" if options.ascii_only else "│"
        room, encoding = max(options.max_width - digits - 3, 2), options.encoding
        if self._title:
            yield Text(
                displayable(self._title).encode(encoding, "replace").decode(encoding), "bold"
            )
        for at, line in enumerate(lines):
            if at and lines[at - 1] != line - 1:
                yield Text(" " * max(digits - 1, 0) + "...", "dim", no_wrap=True)
            number = str(line + 1)
            for text in self._rows_of(line, styled, room, encoding):
                gutter = (f"{number:>{digits}} {bar} ", "dim")
                yield Text.assemble(gutter, text, no_wrap=True, overflow="crop")
                number = ""

    def _rows_of(self, line: int, styled: bool, room: int, encoding: str) -> Iterable[Text]:
        for row in _wrap(self._cells(line, encoding), room):
            yield from self._draw(row, styled, room)

    def _lines(self) -> list[int]:
        return sorted(lines_around(self._index, set(map(self._index.line_of, self._edges))))

    def _cells(self, line: int, encoding: str) -> Iterator[_Cell]:
        start, end = self._index.lines.bounds(line)
        edges = [edge for edge in self._edges if start <= edge <= end]
        # Blanks at the end are drawn only as far as a mark needs them.
        needed = self._index.without_trailing_blanks(start, end)
        needed = max([needed, *(min(edge + 1, end) for edge in edges)])
        position, column = start, 0
        for first, last in stretches(self._index, start, needed, edges):
            if first > position:
                yield _Cell(-1, "...", 3)
            for character in CHARACTER.finditer(self._index.text, first, last):
                glyph, width = _glyph(character[0], column % TAB_CELLS, encoding)
                column += width
                yield _Cell(character.start(), glyph, width)
            position = last
        if position < needed:
            yield _Cell(-1, "...", 3)
        elif end in edges:
            yield _Cell(end, " ", 1)

    def _draw(self, row: list[_Cell], styled: bool, room: int) -> Iterator[Text]:
        source = Text()
        for style, cells in groupby(row, self._style_of) if styled else [("", row)]:
            source.append("".join([cell.glyph for cell in cells]), style)
        yield source
        for style, offsets in self._marked:
            if style == "arrow" or not styled:
                stroke = _UNDERLINES[style]
                under = "".join([(stroke if c.offset in offsets else " ") * c.width for c in row])
                if under := under.rstrip():
                    yield from (Text(row, "bold red") for row in self._labelled(under, style, room))

    def _labelled(self, underline: str, style: str, room: int) -> list[str]:
        if style == "arrow":
            return [underline]
        labels = own_words(self._locale)["marks"]
        if len(beside := f"{underline} {labels[style]}") <= room:
            return [beside]
        below = filled(labels["below"], stroke=_UNDERLINES[style], label=labels[style])
        return [underline, below.rjust(len(underline))]

    def _style_of(self, cell: _Cell) -> str:
        styles = [_STYLES.get(style, "") for style, at in self._marked if cell.offset in at]
        return " ".join(styles).strip() if cell.offset >= 0 else "dim"


def _offsets_under(span: Span) -> range:
    """An empty span is drawn on the cell that follows it, as a cursor is."""
    return range(span.start, max(span.end, span.start + 1))


def lines_around(index: Index, lines: set[int]) -> set[int]:
    """The lines to show with these: all of a short program, or else those near them."""
    if index.lines.counted <= WHOLE_PROGRAM_LINES:
        return lines.union(range(index.lines.counted))
    near = (range(line - CONTEXT_LINES, line + CONTEXT_LINES + 1) for line in lines)
    return lines.union(line for run in near for line in run if 0 <= line < index.lines.counted)


def stretches(index: Index, start: int, end: int, edges: list[int]) -> list[Bounds]:
    """The parts of a line to show: all of it, or of a very long one what is near the edges."""
    if end - start <= WHOLE_LINE_CHARACTERS:
        return [(start, end)]
    parts: list[Bounds] = []
    for edge in edges or [start]:
        first, last = index.widen(
            max(edge - CONTEXT_CHARACTERS, start), min(edge + CONTEXT_CHARACTERS, end)
        )
        if parts and first <= parts[-1][1]:
            first = parts.pop()[0]
        parts.append((first, last))
    return parts


@lru_cache(maxsize=1 << 14)
def _glyph(character: str, past_tab_stop: int, encoding: str) -> tuple[str, int]:
    """How a character is drawn, and in how many cells."""
    glyph = " " * (TAB_CELLS - past_tab_stop) if character == "\t" else displayable(character)
    if cell_len(glyph) == 0:
        glyph = "\ufffd"
    glyph = glyph.encode(encoding, "replace").decode(encoding)
    return glyph, cell_len(glyph)


def _wrap(cells: Iterator[_Cell], room: int) -> Iterator[list[_Cell]]:
    """Break a line here, so that each piece keeps its own marks under it."""
    row: list[_Cell] = []
    used = 0
    for cell in cells:
        if row and used + cell.width > room:
            yield row
            row, used = [], 0
        row.append(cell)
        used += cell.width
    yield row
