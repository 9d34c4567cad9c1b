"""The meanings of edges, gaps and ranges, which are found from the places at their ends."""

from collections.abc import Iterable
from itertools import pairwise

from msggen.english.meanings import picking
from msggen.english.meanings.constructs import headed_by, own_edges, token_at, with_semicolon
from msggen.english.meanings.reader import Reader
from msggen.english.meanings.values import Node, Readings
from msggen.operators.landmarks import code_of
from msggen.operators.nouns import on_one_line
from msggen.source.characters import SPACING
from msggen.source.items import Bounds, within

Pairs = Iterable[tuple[Bounds, Bounds, float]]
_MOST_PAIRS = 4000
_MOST_STARTS = 60


def trimmed(reader: Reader, start: int, end: int) -> Bounds:
    """The stretch less the blanks at its ends."""
    end = reader.index.without_trailing_blanks(start, end)
    return end - len(reader.text((start, end)).lstrip(SPACING)), end


def _edges(reader: Reader, which: str, places: Iterable[tuple[Bounds, float]]) -> Readings:
    index = reader.index
    for place, doubt in places:
        offset = index.without_trailing_blanks(*place) if which == "end" else place[0]
        yield (offset, offset), doubt


def edge(reader: Reader, scope: Bounds, which: str, place: Node) -> Readings:
    """ "the end of line 6". "The end of the loop" may as well be its last word."""
    index = reader.index
    for outer, doubt in reader.places(place, scope):
        wholes = [(w, doubt + d) for w, d in headed_by(index, outer) if not on_one_line(index, w)]
        is_name = wholes and not reader.is_line(outer)
        yield from _edges(reader, which, [(outer, doubt + 1 if is_name else doubt), *wholes])


def line_edge(reader: Reader, scope: Bounds, which: str, number: int) -> Readings:
    return _edges(reader, which, picking.line(reader, scope, number))


def own_edge(reader: Reader, scope: Bounds, which: str) -> Readings:
    return _edges(reader, which, [(scope, 0.0)])


def program_edge(reader: Reader, scope: Bounds, which: str) -> Readings:
    offset = reader.index.content_end if which == "end" else 0
    yield (offset, offset), -0.5


def file_end(reader: Reader, scope: Bounds) -> Readings:
    yield (len(reader.index.text),) * 2, -0.5


def lines(reader: Reader, scope: Bounds, first: int, last: int) -> Readings:
    """ "lines 4 to 7" """
    whole = reader.index.whole
    if last < first:
        reader.complain(lambda: f"The range is backwards: line {last} comes before line {first}.")
        return
    for start, _ in picking.line(reader, whole, first):
        for end, _ in picking.line(reader, whole, last):
            if start[0] <= scope[1] and scope[0] <= end[1]:
                yield (start[0], end[1]), 0.0


def two_lines(reader: Reader, scope: Bounds, first: int, second: int) -> Readings:
    if second == first + 1:
        yield from lines(reader, scope, first, second)


def _pairs(reader: Reader, scope: Bounds, first: Node, last: Node) -> Pairs:
    """In "from 'a' to 'b' on line 3", both are looked for on line 3."""
    shares = reader.names_an_area(last) and not reader.names_an_area(first)
    count = 0
    for end, end_doubt in reader.places(last, scope):
        line = reader.line_around(end)
        starts = list(reader.places(first, line)) if shares and within(line, scope) else []
        for start, start_doubt in starts or reader.places(first, scope):
            if (count := count + 1) > _MOST_PAIRS:
                reader.cut_short = min(reader.cut_short, end_doubt)
                return
            yield start, end, start_doubt + end_doubt


def _pairs_within(reader: Reader, scope: Bounds, first: Node, last: Node) -> Pairs:
    doubts = dict(reader.places(first, scope))
    starts = list(doubts)[:_MOST_STARTS]
    for end, end_doubt in reader.places(last, scope):
        yield from ((start, end, doubts[start] + end_doubt) for start in starts)
    if len(doubts) > len(starts):
        reader.cut_short = 0.0


def _ranges(reader: Reader, pairs: Pairs) -> Readings:
    """Where the ends are vague, those on one line are likelier than those far apart."""
    found = []
    for start, end, doubt in pairs:
        if end[1] >= start[1] and end[0] >= start[0] and start != end:
            found.append(((start[0], end[1]), doubt))
        else:
            reader.complain(lambda: "The range is backwards: its end comes before its start.")
    for place, doubt in found:
        yield place, doubt if len(found) == 1 or on_one_line(reader.index, place) else doubt + 0.25


def from_to(reader: Reader, scope: Bounds, first: Node, last: Node) -> Readings:
    """ "from 'if' to 'then'", both ends included."""
    return _ranges(reader, _pairs(reader, scope, first, last))


def from_to_next(reader: Reader, scope: Bounds, first: Node, last: Node) -> Readings:
    """ "from the := to the n that follows it" """
    for start, end, doubt in _pairs(reader, scope, first, last):
        if start[1] <= end[0] and on_one_line(reader.index, (start[1], end[0])):
            yield (start[0], end[1]), doubt if reader.index.touch(start, end) else doubt + 1


def from_to_within(reader: Reader, scope: Bounds, outer: Node, first: Node, last: Node) -> Readings:
    """ "the text on line 3 from 'a' to 'b'" """
    for place, outer_doubt in reader.places(outer, scope):
        for found, doubt in _ranges(reader, _pairs_within(reader, place, first, last)):
            yield found, doubt + outer_doubt


def from_to_of(reader: Reader, scope: Bounds, outer: Node, first: Node, last: Node) -> Readings:
    """ "the body of Show, from its begin to its end": the ends may just confirm the place."""
    index = reader.index
    for place, outer_doubt in reader.places(outer, scope):
        for whole in [place, *(construct for construct, _ in headed_by(index, place))]:
            starts, ends = own_edges(index, whole)
            pairs = _pairs_within(reader, reader.line_around(whole), first, last)
            for found, doubt in _ranges(reader, pairs):
                code = code_of(index, found)
                if reader.line_around(found) == reader.line_around(whole) and (
                    not on_one_line(index, whole) or code == code_of(index, whole)
                ):
                    yield whole, outer_doubt + doubt - 0.5
                elif within(found, whole):
                    is_own = code[0] in starts and code[1] in ends
                    yield found, outer_doubt + doubt - (0.25 if is_own else 0)


def short_of(reader: Reader, scope: Bounds, first: Node, last: Node) -> Readings:
    """ "from 'if' up to but not including 'then'" """
    pairs = list(_pairs(reader, scope, first, last))
    gaps = {gap for gap, _ in _nearest_gaps(pairs)}
    for start, end, doubt in pairs:
        if (start[1], end[0]) in gaps:
            place = start[0], reader.index.without_trailing_blanks(start[0], end[0])
            yield place, doubt if on_one_line(reader.index, place) else doubt + 0.25


def _nearest_gaps(pairs: Pairs) -> Readings:
    """The stretches between two landmarks that have no other copy of either between them."""
    gaps = [((start[1], end[0]), doubt) for start, end, doubt in pairs if start[1] <= end[0]]
    for_end: dict[tuple[int, float], int] = {}
    for_start: dict[tuple[int, float], int] = {}
    for (start, end), doubt in gaps:
        for_end[end, doubt] = max(start, for_end.get((end, doubt), start))
        for_start[start, doubt] = min(end, for_start.get((start, doubt), end))
    for (start, end), doubt in gaps:
        if for_end[end, doubt] == start and for_start[start, doubt] == end:
            yield (start, end), doubt


def between(reader: Reader, scope: Bounds, first: Node, last: Node) -> Readings:
    """ "between 'x' and ':='" is a point. If there is text between the two, it is that text."""
    for gap, doubt in _nearest_gaps(_pairs(reader, scope, first, last)):
        if reader.index.touch((gap[0], gap[0]), (gap[1], gap[1])):
            yield (gap[0], gap[0]), doubt if gap[0] == gap[1] else doubt + 0.25
        else:
            yield trimmed(reader, *gap), doubt + (1 if on_one_line(reader.index, gap) else 2)


def text_between(reader: Reader, scope: Bounds, first: Node, last: Node) -> Readings:
    for gap, doubt in _nearest_gaps(_pairs(reader, scope, first, last)):
        if (text := trimmed(reader, *gap))[0] < text[1]:
            yield text, doubt if on_one_line(reader.index, gap) else doubt + 0.25


def kind_between(reader: Reader, scope: Bounds, kind: Node, first: Node, last: Node) -> Readings:
    """ "the comma between a and b" """
    for gap, gap_doubt in _nearest_gaps(_pairs(reader, scope, first, last)):
        for place, doubt in reader.members(kind, gap):
            if reader.is_line_but_no_token(place):
                if gap[0] < place[0] and place[1] < gap[1]:
                    yield place, gap_doubt + doubt
            elif within(place, gap):
                fills = trimmed(reader, *gap) == place or gap == place
                distance = 0 if fills else 1 if on_one_line(reader.index, gap) else 2
                yield place, gap_doubt + doubt + distance


def kind_between_two(reader: Reader, scope: Bounds, kind: Node, pair: Node) -> Readings:
    """ "the semicolon between the two parameters" """
    ends = sorted(reader.places(pair, scope))
    for (first, first_doubt), (second, second_doubt) in pairwise(ends):
        gap = first[1], second[0]
        for place, doubt in reader.members(kind, gap) if gap[0] <= gap[1] else ():
            if trimmed(reader, *gap) == place:
                yield place, doubt + min(first_doubt, second_doubt)


def reaching(reader: Reader, scope: Bounds, place: Node, last: Node) -> Readings:
    """ "the whole if, down to the end on line 28": the last part confirms the place."""
    ends = {
        with_semicolon(reader.index, end)[1]: doubt for end, doubt in reader.places(last, scope)
    }
    for found, doubt in reader.places(place, scope):
        if (end := with_semicolon(reader.index, found)[1]) in ends and token_at(
            reader.index, found
        ) is None:
            yield found, doubt + ends[end]


def text_beside(reader: Reader, scope: Bounds, side: str, landmark: Node) -> Readings:
    """ "everything after the ':='": to the end of the line, or from a whole line to the scope's."""
    for anchor, doubt in reader.places(landmark, scope):
        outer = scope
        if not reader.is_line_but_no_token(anchor):
            line = reader.line_around(anchor)
            outer = max(line[0], scope[0]), min(line[1], scope[1])
        start, end = (anchor[1], outer[1]) if side == "after" else (outer[0], anchor[0])
        if start < end and (text := trimmed(reader, start, end))[0] < text[1]:
            yield text, doubt


def rest_of(reader: Reader, scope: Bounds, outer: Node, side: str, landmark: Node) -> Readings:
    """ "the rest of line 5 after the comma" """
    for place, outer_doubt in reader.places(outer, scope):
        for text, doubt in text_beside(reader, place, side, landmark):
            yield text, doubt + outer_doubt


def to_the_end(reader: Reader, scope: Bounds, first: Node) -> Readings:
    """ "from the star to the end" """
    for start, doubt in reader.places(first, scope):
        outer = scope if reader.is_line(start) else reader.line_around(start)
        yield trimmed(reader, start[0], max(min(outer[1], scope[1]), start[1])), doubt


def from_the_start(reader: Reader, scope: Bounds, last: Node) -> Readings:
    for end, doubt in reader.places(last, scope):
        outer = scope if reader.is_line(end) else reader.line_around(end)
        yield trimmed(reader, min(max(outer[0], scope[0]), end[0]), end[1]), doubt


def to_the_end_of(reader: Reader, scope: Bounds, first: Node, outer: Node) -> Readings:
    """ "the text from '*' to the end of line 23" """
    if reader.names_an_area(first):
        return
    for place, outer_doubt in reader.places(outer, scope):
        end = reader.index.without_trailing_blanks(*place)
        for start, doubt in reader.places(first, place):
            yield (start[0], max(end, start[1])), doubt + outer_doubt
