"""The selectors of points and ranges, which are found from the places at their ends."""

from collections.abc import Iterable, Sequence
from functools import partial

from msggen.operators.landmarks import LANDMARK, by_landmark
from msggen.operators.moves import Listing, Move, Pick, Selector
from msggen.operators.nouns import Trait, on_one_line
from msggen.operators.quotations import quotation_up_to
from msggen.operators.style import EDGE_BY_LETTER, Dislikes
from msggen.operators.terms.evaluator import is_area
from msggen.operators.terms.layout import OTHER_SIDE, is_token
from msggen.operators.terms.picking import WholeProgram
from msggen.operators.terms.ranges import (
    Edge,
    FileEnd,
    FromTo,
    FromToIn,
    Gap,
    Just,
    Lines,
    ProgramEdge,
    ToEnd,
)
from msggen.source.index import Index
from msggen.source.items import Bounds

_RANGE = (("range", 1),)
_POINTS = (Trait.POINT,)
_REGIONS = (Trait.REGION,)
_by_its_ends = partial(Selector, needs=_REGIONS, always="range", anchored=True)


def _touching(index: Index, offset: int, side: str) -> list[Bounds]:
    """What the offset is just before or just after: a token or else a word, and a character."""
    start = offset if side == "before" else offset - 1
    if not 0 <= start < len(index.text) or index.text[start] in "\r\n":
        return []
    character = index.widen(start, start + 1)
    for items in (index.tokens, index.words):
        for _, bounds in items.holders(*character):
            edge = bounds[0] if side == "before" else bounds[1]
            if edge == offset and bounds != character:
                return [bounds, character]
    return [character]


def _landmarks(at: Listing, offset: int, side: str) -> list[tuple[Bounds, Dislikes]]:
    """What touches the offset, and a quotation that stands for it, each with its dislikes."""
    index = at.scene.index
    is_line_start = side == "before" and offset == index.lines.starts[index.line_of(offset)]
    if at.scene.careful and is_line_start and index.text.startswith((" ", "\t"), offset):
        return []  # It is "the start of line 3", and not the place before its first space.
    found = _touching(index, offset, side)
    landmarks: list[tuple[Bounds, Dislikes]]
    landmarks = [(place, (EDGE_BY_LETTER,) if place != found[0] else ()) for place in found]
    if found and at.scene.careful and found[0] != at.item:
        longer = quotation_up_to(index, found[0], OTHER_SIDE[side], at.scope)
        return [*landmarks, (longer, ())] if longer else landmarks
    return landmarks


def _just(side: str) -> Selector:
    """ "the place just before 'then'" """

    def picks(at: Listing) -> Iterable[Pick]:
        return [
            Pick(Just, loads=LANDMARK, anchors=(anchor,), option=side, dislikes=dislikes)
            for anchor, dislikes in _landmarks(at, at.item[0], side)
        ]

    return by_landmark(f"JUST_{side.upper()}", f"just_{side}", picks, 5, _POINTS, unscoped=True)


def _gap(at: Listing) -> Iterable[Pick]:
    """ "the place between 'x' and ':='", where no blank parts the two."""
    index, offset = at.scene.index, at.item[0]
    anchors = (*_touching(index, offset, "after")[:1], *_touching(index, offset, "before")[:1])
    if len(anchors) < 2 or any(index.text[start:end].isspace() for start, end in anchors):
        return ()
    if at.nested and not on_one_line(index, at.scope):
        return ()
    return (Pick(Gap, loads=LANDMARK, anchors=anchors),)


def _start(at: Listing) -> Iterable[Pick]:
    """ "the start of line 6" """
    index, offset = at.scene.index, at.item[0]
    line = index.lines.bounds(index.line_of(offset))
    if offset == line[0]:
        yield Pick(Edge, anchors=(line,), option="start")
    if offset == 0 and at.scope == index.whole:
        yield Pick(ProgramEdge, loads=LANDMARK, option="start")


def _end(at: Listing) -> Iterable[Pick]:
    """ "the end of line 6": where the reader sees it end, before any blanks."""
    index, offset = at.scene.index, at.item[0]
    line = index.lines.bounds(index.line_of(offset))
    if line[0] < offset == index.without_trailing_blanks(*line):
        yield Pick(Edge, anchors=(line,), option="end")
    if at.scope == index.whole and offset == index.content_end:
        yield Pick(ProgramEdge, loads=LANDMARK, option="end")
    elif at.scope == index.whole and offset == len(index.text):
        yield Pick(FileEnd, loads=LANDMARK)


def _whole(at: Listing) -> Iterable[Pick]:
    return (Pick(WholeProgram),) if at.item == at.scene.index.whole else ()


def _between(at: Listing) -> Iterable[Pick]:
    """ "the text on line 3 from 'a' to 'b'", both ends included."""
    index, (start, end) = at.scene.index, at.item
    if at.for_anchor or (at.nested and at.scene.careful and not on_one_line(index, at.scope)):
        return ()
    if at.scene.careful and at.item == index.lines.bounds(index.line_of(start)):
        return ()
    firsts = _landmarks(at, start, "before") or [((start, start), ())]
    lasts = _landmarks(at, end, "after") or [((end, end), ())]
    form = FromToIn if at.nested else FromTo
    return [
        Pick(form, loads=_RANGE, anchors=(first, last), dislikes=first_dislikes + last_dislikes)
        for first, first_dislikes in firsts
        for last, last_dislikes in lasts
        if first[1] <= last[0]
    ]


def _ends_alike(move: Move, before: Sequence[Move]) -> bool:
    """In "from 'a' to 'b' in line 3" a reader looks for 'a' in line 3, so it needs its own."""
    areas = [is_area(step.noun) for step in before]
    first_found = next(at for at, step in enumerate(before) if step.item == move.pick.anchors[0])
    return any(areas[: first_found + 1]) or not any(areas)


def _rest(at: Listing) -> Iterable[Pick]:
    """ "the text from '*' to the end of line 23" """
    index, (start, end) = at.scene.index, at.item
    if at.for_anchor or index.lines.bounds(index.line_of(start)) != at.scope:
        return ()
    if end != index.without_trailing_blanks(*at.scope) or is_token(index, at.scope):
        return ()
    firsts = [first for first in _touching(index, start, "before")[:1] if first != at.item]
    return [Pick(ToEnd, loads=_RANGE, anchors=(first,)) for first in firsts]


def _through(at: Listing) -> Iterable[Pick]:
    """ "lines 4 to 7" """
    index, (start, end) = at.scene.index, at.item
    first, last = index.lines.bounds(index.line_of(start)), index.lines.bounds(index.line_of(end))
    if at.for_anchor or first == last or (first[0], last[1]) != at.item:
        return ()
    return (Pick(Lines, loads=_RANGE, anchors=(first, last)),)


RANGES = (
    _just("before"),
    _just("after"),
    by_landmark("GAP", "gap", _gap, 6, _POINTS),
    Selector("START", "start", _start, 3, _POINTS, unscoped=True),
    Selector("END", "end", _end, 3, _POINTS, unscoped=True),
    Selector("WHOLE", "whole", _whole, 3, _REGIONS, unscoped=True),
    _by_its_ends("BETWEEN", "between", _between, 6, unscoped=True, admits=_ends_alike),
    _by_its_ends("PART", "part", _between, 6, scoped=True),
    _by_its_ends("REST", "rest", _rest, 7, scoped=True),
    _by_its_ends("THROUGH", "through", _through, 4, unscoped=True),
)
