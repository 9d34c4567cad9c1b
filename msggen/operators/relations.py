"""The selectors that pick an item by its place beside another: landmarks, points and ranges.

Each names its anchors, and the search then finds a reference to each of those.
"""

from collections.abc import Iterable, Sequence

from msggen.operators.moves import Listing, Move, Pick, Selector, Wording
from msggen.operators.nouns import ALL, LINE, POINT, on_one_line
from msggen.operators.selectors import is_nameable
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds

# How many words of a line are tried as the cue for "the line with ...".
CUE_REACH = 8

_LANDMARK = (("landmark", 1),)
_RANGE = (("range", 1),)
_BESIDE = {side: Wording(f"the {{noun}} {side} {{0}}") for side in ("before", "after")}
_JUST = {side: Wording(f"the {{noun}} just {side} {{0}}") for side in ("before", "after")}
_WITH = Wording("the {noun} with {0}")
_STARTING = Wording("the {noun} that starts in {0}")
_START = Wording("the start of {0}")
_END = Wording("the end of {0}")
_PROGRAM_START = Wording("the start of the program")
_PROGRAM_END = Wording("the end of the program")
_FILE_END = Wording("the end of the file")
_WHOLE = Wording("the whole program")
_TEXT = Wording("the text from {0} to {1}")
_PART = Wording("the part of {scope} from {0} to {1}")
_LINES = Wording("lines {0} to {1}", shared="line ")


def _neighbour(index: Index, item: Bounds, side: str) -> Bounds | None:
    """The token next to an item, or in prose the word, with only blanks between them."""
    inner = index.tokens.holders(*item)
    in_prose = inner and inner[0][1] != item and index.token_kinds[inner[0][0]] in PROSE
    items = index.words if in_prose else index.tokens
    position = items.before(item[0]) if side == "before" else items.after(item[1])
    if not 0 <= position < items.size:
        return None
    found = items.bounds(position)
    return found if index.touch(found, item) else None


def _beside(side: str, *, across: bool) -> Selector:
    """ "the comma after 'total'". A landmark `across` a line end names a line of its own."""
    landmark_side = "before" if side == "after" else "after"

    def picks(at: Listing) -> Iterable[Pick]:
        items = at.items
        if at.noun is LINE:
            other = at.position + (1 if side == "before" else -1)
            anchor = items.bounds(other) if 0 <= other < items.counted else None
        else:
            anchor = _neighbour(at.scene.index, at.item, landmark_side)
        if anchor is None or not items.countable(at.position, at.position + 1):
            return ()
        index = at.scene.index
        if across and index.line_of(anchor[0]) == index.line_of(at.item[0]):
            return ()
        if at.position != (items.after(anchor[1]) if side == "after" else items.before(anchor[0])):
            return ()
        return (Pick(_BESIDE[side], None, 1, _LANDMARK, anchors=(anchor,)),)

    name = f"{side}_across" if across else side
    return Selector(name.upper(), name, picks, 4, unscoped=across, always="landmark", anchored=True)


def _with(at: Listing) -> Iterable[Pick]:
    """ "the line with 'total'", by the item's rarest word."""
    index = at.scene.index
    if at.noun is not LINE:
        return ()
    low, high = index.words.window(*at.item)
    cues = []
    for position in range(low, min(high, low + CUE_REACH)):
        start, end = index.words.bounds(position)
        apart = at.item == at.goal or end <= at.goal[0] or at.goal[1] <= start
        if apart and is_nameable(name := index.text[start:end]):
            # A reader's eye also stops at 'or' in other words, and misses the 'dat' of a.dat.
            poor = len(name) < 3 or index.words.doubts_between(start, end) > 0
            cues.append((index.named(name).size + poor, start, end))
    if not cues:
        return ()
    return (Pick(_WITH, None, 1, _LANDMARK, anchors=(min(cues)[1:],)),)


def _starting(at: Listing) -> Iterable[Pick]:
    """ "the loop that starts in line 5" """
    index = at.scene.index
    line = index.lines.bounds(index.line_of(at.item[0]))
    alone = (at.items.after(line[0]), at.items.after(line[1])) == (at.position, at.position + 1)
    if at.item[1] <= line[1] or not alone or at.noun is ALL or at.doubts(*line):
        return ()
    return (Pick(_STARTING, None, 1, _LANDMARK, anchors=(line,)),)


def _touching(index: Index, offset: int, side: str) -> list[Bounds]:
    """What starts or ends at the offset: a token or else a word, and a character."""
    start = offset if side == "before" else offset - 1
    if not 0 <= start < len(index.text) or index.text[start] in "\r\n":
        return []
    character = index.widen(start, start + 1)
    for items in (index.tokens, index.words):
        for _, bounds in items.holders(*character):
            if bounds[side == "after"] == offset and bounds != character:
                return [bounds, character]
    return [character]


def _just(side: str) -> Selector:
    """ "the place just before 'then'" """

    def picks(at: Listing) -> Iterable[Pick]:
        anchors = _touching(at.scene.index, at.item[0], side) if at.noun is POINT else []
        return [Pick(_JUST[side], None, 1, _LANDMARK, anchors=(anchor,)) for anchor in anchors]

    return Selector(
        f"JUST_{side.upper()}", f"just_{side}", picks, 5, unscoped=True, always="landmark"
    )


def _start(at: Listing) -> Iterable[Pick]:
    """ "the start of line 6" """
    index, offset = at.scene.index, at.item[0]
    line = index.lines.bounds(index.line_of(offset))
    if at.noun is POINT and offset == line[0]:
        yield Pick(_START, None, 1, anchors=(line,))
    if at.noun is POINT and offset == 0 and at.scope[1] == len(index.text):
        yield Pick(_PROGRAM_START, None, 1, _LANDMARK)


def _end(at: Listing) -> Iterable[Pick]:
    """ "the end of line 6": where the reader sees it end, before any blanks."""
    index, offset = at.scene.index, at.item[0]
    if at.noun is not POINT:
        return
    line = index.lines.bounds(index.line_of(offset))
    if line[0] < offset == index.without_trailing_blanks(*line):
        yield Pick(_END, None, 1, anchors=(line,))
    if at.scope == index.whole and offset in (index.content_end, len(index.text)):
        yield Pick(_PROGRAM_END if offset == index.content_end else _FILE_END, None, 1, _LANDMARK)


def _whole(at: Listing) -> Iterable[Pick]:
    whole = at.noun is ALL and at.item == at.scene.index.whole
    return (Pick(_WHOLE, None, 1),) if whole else ()


def _between(at: Listing) -> Iterable[Pick]:
    """ "the part of line 3 from 'a' to 'b'", both ends included."""
    if at.noun is not ALL or at.for_anchor:
        return ()
    index, (start, end) = at.scene.index, at.item
    firsts = _touching(index, start, "before") or [(start, start)]
    lasts = _touching(index, end, "after") or [(end, end)]
    return [
        Pick(_PART if at.nested else _TEXT, None, 1, _RANGE, anchors=(first, last))
        for first in firsts
        for last in lasts
        if first[1] <= last[0]
    ]


def _ends_alike(index: Index, move: Move, before: Sequence[Move]) -> bool:
    """In "from 'a' to 'b' in line 3" a reader looks for 'a' in line 3, so it needs its own."""
    bare = before[0].item == move.pick.anchors[0] and not before[0].noun.is_area
    return not bare or len(before) == 2 or on_one_line(index, index.whole)


def _through(at: Listing) -> Iterable[Pick]:
    """ "lines 4 to 7" """
    index, (start, end) = at.scene.index, at.item
    first, last = index.lines.bounds(index.line_of(start)), index.lines.bounds(index.line_of(end))
    if at.noun is not ALL or at.for_anchor or first == last or (first[0], last[1]) != at.item:
        return ()
    return (Pick(_LINES, None, 1, _RANGE, anchors=(first, last)),)


RELATIONS = (
    *(_beside(side, across=across) for across in (False, True) for side in ("after", "before")),
    Selector("WITH", "with", _with, 4, always="landmark", anchored=True),
    Selector("STARTING", "starting", _starting, 6, unscoped=True, always="landmark"),
    _just("before"),
    _just("after"),
    Selector("START", "start", _start, 3, unscoped=True),
    Selector("END", "end", _end, 3, unscoped=True),
    Selector("WHOLE", "whole", _whole, 3, unscoped=True),
    Selector("BETWEEN", "between", _between, 6, unscoped=True, always="range", admits=_ends_alike),
    Selector("PART", "part", lambda at: _between(at) if at.nested else (), 6, always="range"),
    Selector("THROUGH", "through", _through, 4, unscoped=True, always="range"),
)
