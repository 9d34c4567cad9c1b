"""The selectors that rest on line numbers or on memory, and the list of all selectors."""

from collections.abc import Callable, Iterable
from math import log
from typing import Literal, get_args

from msggen.operators.basic import COUNTS, MARKS
from msggen.operators.counting import AWKWARD, BY_KEYWORD
from msggen.operators.distance import line_distance
from msggen.operators.landmarks import LANDMARKS
from msggen.operators.moves import Listing, Pick, Selector
from msggen.operators.naming import NAMES
from msggen.operators.nouns import Trait, on_one_line
from msggen.operators.ranges import RANGES
from msggen.operators.terms.picking import (
    FROM_PREVIOUS,
    AtColumn,
    Line,
    Remembered,
)
from msggen.source.items import Items

MarkStyle = Literal["highlight", "blink", "arrow"]
MARK_STYLES: tuple[MarkStyle, ...] = get_args(MarkStyle)


def _number(at: Listing) -> Iterable[Pick]:
    """ "line 12" """
    if at.scope != at.scene.index.whole:
        return ()
    loads = (("line_number", 1), ("log_line_count", log(at.among)))
    effort = line_distance(at.scene, at.item[0])
    return (Pick(Line, at.position + 1, at.among, loads, effort),)


def _column(at: Listing) -> Iterable[Pick]:
    """ "the comma at column 40", where no tab or wide character lets editors disagree."""
    index = at.scene.index
    if not {Trait.LINE, Trait.REGION, Trait.QUOTATION}.isdisjoint(at.noun.traits):
        return ()
    line = index.line_of(at.item[0])
    if not on_one_line(index, at.scope) or line != index.line_of(at.scope[0]):
        return ()
    start = index.lines.starts[line]
    before = index.text[start : at.item[0]]
    first = index.widen(at.item[0], min(at.item[0] + 1, at.item[1]))
    if not (before.isascii() and before.isprintable()) or at.items.holders(*first)[0][1] != at.item:
        return ()
    columns = max(index.without_trailing_blanks(*index.lines.bounds(line)), at.item[0]) - start
    return (Pick(AtColumn, len(before) + 1, columns + 1, (("column_number", 1),), AWKWARD),)


def _remembered(name: str, position: Callable[[Items, int, int], int | None]) -> Selector:
    """ "the same line", "the next word": counted from the place last spoken of."""

    def picks(at: Listing) -> Iterable[Pick]:
        previous, index = at.scene.previous, at.scene.index
        if previous is None or at.for_anchor or not index.lines.holders(*previous):
            return ()
        if at.scope != index.whole or position(at.items, *previous) != at.position:
            return ()
        if Trait.LINE not in at.noun.traits:
            start, end = min(previous[0], at.item[0]), max(previous[1], at.item[1])
            inner = [bounds for _, bounds in at.items.holders(*previous)]
            if inner[:1] != [previous] or at.items.doubts_between(start, end):
                return ()
        if Trait.QUOTATION in at.noun.traits:
            return ()
        return (Pick(Remembered, None, at.among, (("recall", 1),), option=name),)

    return Selector(name.upper(), name, picks, 3, channel="memory", unscoped=True, always="recall")


SELECTORS = (
    *MARKS,
    Selector(
        "NUMBER",
        "number",
        _number,
        2,
        needs=(Trait.LINE,),
        channel="line_numbers",
        unscoped=True,
        always="line_number",
    ),
    *NAMES,
    BY_KEYWORD,
    *COUNTS,
    *(_remembered(name, position) for name, position in FROM_PREVIOUS.items()),
    *LANDMARKS,
    *RANGES,
    Selector("COLUMN", "column", _column, 5, channel="line_numbers", always="awkward_step"),
)
