"""The window on the program: scrolling, line numbers, colour and marks."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from msggen import Mark, Span
from tutor_demo.editor.draft import Draft
from tutor_demo.frontends.screen.colours import token_kinds
from tutor_demo.frontends.screen.rows import Cell, row_from, row_starts

_NEAR = 8

Fragments = list[tuple[str, str]]


@dataclass
class Drawn:
    """A row of the screen. `offsets` has the place in the text of each character in it."""

    fragments: Fragments
    offsets: Sequence[int] = ()


class SourceView:
    """Scrolls and draws the program. A row is identified by the offset at which it starts."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._top = 0
        self._gutter = 0
        self._width = self._height = 1
        self._followed: object = None
        self._goal = (-1, 0)

    def fit(self, width: int, height: int, numbered: bool) -> None:
        """Take a size, and scroll to the cursor if it has moved. One row is kept for an arrow."""
        state = (self.draft.program, self.draft.cursor)
        # A cursor that was scrolled out of sight on purpose is left there.
        follow = state != self._followed or self._shows_cursor()
        self._followed = state
        self._gutter = max(len(str(self.draft.line_count)), 2) + 3 if numbered else 1
        self._width = max(width - self._gutter, 1)
        self._height = max(height - 1, 1)
        self._top = self._row_of(min(self._top, len(self.draft.text)))
        if follow:
            row = self._row_of(self.draft.cursor)
            top = min(max(self._top, self._step(row, 1 - self._height)), row)
            # After a jump, the lines around the cursor matter on both sides.
            near = self._step(self._top, -_NEAR) <= top <= self._step(self._top, _NEAR)
            self._top = top if near else self._step(row, -(self._height // 2))

    @property
    def page(self) -> int:
        return max(self._height - 1, 1)

    @property
    def visible(self) -> Span:
        last = self._cells(self._step(self._top, self._height - 1))[-1]
        return self.draft.program.span(self._top, last.offset)

    def scroll(self, rows: int) -> None:
        lowest = self._step(self._row_of(len(self.draft.text)), 1 - self._height)
        self._top = min(self._step(self._top, rows), max(lowest, self._top))

    def below_cursor(self, rows: int) -> int:
        """The offset some rows down, in the column from which vertical movement began."""
        cursor = self.draft.cursor
        row = self._row_of(cursor)
        column = sum(cell.width for cell in self._cells(row) if cell.offset < cursor)
        if self._goal[0] == cursor:
            column = self._goal[1]
        cells = self._cells(self._step(row, rows))
        at = bisect_right(list(accumulate(cell.width for cell in cells)), column)
        self._goal = (cells[min(at, len(cells) - 1)].offset, column)
        return self._goal[0]

    def draw(self, marks: Sequence[Mark], height: int, bar: str) -> list[Drawn]:
        starts = [self._top]
        while len(starts) < height and (row := self._step(starts[-1], 1)) != starts[-1]:
            starts.append(row)
        rows = [self._cells(start) for start in starts]
        styles = self._styles(marks, self._top, rows[-1][-1].offset + 1)
        arrows = [mark for mark in marks if mark.style == "arrow"]
        drawn: list[Drawn] = []
        for cells in rows:
            place = self.draft.program.span(cells[0].offset, cells[0].offset)
            number = str(place.line) if place.column == 1 else ""
            glyphs = [(styles[cell.offset - self._top], cell.glyph) for cell in cells]
            offsets = [cell.offset for cell in cells for _ in cell.glyph]
            margin = [cells[0].offset] * self._gutter
            drawn.append(Drawn([self._margin(number, bar), *glyphs], margin + offsets))
            for arrow in arrows:
                if cells[0].offset <= arrow.span.start <= cells[-1].offset:
                    under = [("^" if c.offset in _extent(arrow) else " ") * c.width for c in cells]
                    offsets = [cell.offset for cell in cells for _ in range(cell.width)]
                    strokes = ("class:arrow", "".join(under))
                    drawn.append(Drawn([self._margin("", bar), strokes], margin + offsets))
        return drawn[:height]

    def cursor_in(self, drawn: Sequence[Drawn]) -> tuple[int, int] | None:
        """The row of the cursor, and how many characters of that row come before it."""
        for y, row in enumerate(drawn):
            if self.draft.cursor in row.offsets[self._gutter :]:
                return y, row.offsets.index(self.draft.cursor, self._gutter)
        return None

    def _shows_cursor(self) -> bool:
        visible = self.visible
        return visible.start <= self.draft.cursor <= visible.end

    def _margin(self, number: str, bar: str) -> tuple[str, str]:
        return "class:gutter", f"{number} {bar} ".rjust(self._gutter)[-self._gutter :]

    def _styles(self, marks: Sequence[Mark], start: int, end: int) -> list[str]:
        styles = [""] * (end - start)

        def paint(stretch: range, style: str) -> None:
            for offset in range(max(stretch.start, start), min(stretch.stop, end)):
                styles[offset - start] += f" class:{style}"

        lines = self.draft.line_at(start).start, self.draft.line_at(end - 1).end
        for first, last, kind in token_kinds(self.draft.program, *lines):
            paint(range(first, last), kind)
        # A mark inside another is painted last, so that both are seen.
        for mark in sorted(marks, key=lambda mark: -len(_extent(mark))):
            paint(_extent(mark), "arrowed" if mark.style == "arrow" else mark.style)
        paint(range(*self.draft.selection), "selection")
        return styles

    def _cells(self, row: int) -> list[Cell]:
        return row_from(self.draft.text, row, self.draft.line_at(row).end, self._width)

    def _row_of(self, offset: int) -> int:
        return self._step(offset, 0)

    def _step(self, offset: int, rows: int) -> int:
        """The row some rows below the one with an offset, stopping at either end of the text."""
        line = self.draft.line_at(offset)
        starts = row_starts(line.text, self._width)
        at = bisect_right(starts, offset - line.start) - 1 + rows
        while at < 0 and line.start > 0:
            line = self.draft.program.line(line.line - 1)
            starts = row_starts(line.text, self._width)
            at += len(starts)
        while at >= len(starts) and line.end < len(self.draft.text):
            at -= len(starts)
            line = self.draft.program.line(line.line + 1)
            starts = row_starts(line.text, self._width)
        return line.start + starts[min(max(at, 0), len(starts) - 1)]


def _extent(mark: Mark) -> range:
    """The offsets that a mark covers. An empty span takes the next cell, as a cursor does."""
    return range(mark.span.start, max(mark.span.end, mark.span.start + 1))
