"""The meanings in which one place is in another: "in", "with", "at the end of", "that closes"."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msggen.english.meanings import picking
from msggen.english.meanings.constructs import (
    headed_by,
    is_used,
    own_edges,
    scopes_for,
    token_at,
    with_semicolon,
)
from msggen.english.meanings.kinds import by_name
from msggen.english.meanings.reader import Reader, grouped
from msggen.english.meanings.values import Listed, Name, Node, Readings
from msggen.operators.landmarks import code_of
from msggen.operators.nouns import Symbol, on_one_line
from msggen.operators.understood import inside_of
from msggen.source.characters import SPACING
from msggen.source.index import PROSE
from msggen.source.items import Bounds, within

# What may stand between a block's edge and a thing that is said to be at that edge.
_FRAME = re.compile(r"begin|[;\s]*(?:end[;.]?|})", re.IGNORECASE)

Finder = Callable[[Bounds], Iterable[tuple[Bounds, float]]]


def in_each(
    reader: Reader, outers: Iterable[tuple[Bounds, float]], find: Finder, *, lines: bool
) -> Readings:
    """What `find` gives in each place or, failing that, in what the place stands for.

    With `lines`, a place that fills a line is that line, and does not stand for anything.
    """
    for outer, outer_doubt in outers:
        is_line = lines and reader.is_line(outer)
        # "The name in the readln" is not `readln` itself.
        found = [(p, d + 2 if p == outer and not is_line else d) for p, d in find(outer)]
        if not is_line and not any(doubt < 1 for _, doubt in found):
            for wider, wider_doubt in scopes_for(reader.index, outer):
                if wider != outer:
                    found += [(p, d + wider_doubt) for p, d in find(wider) if p != outer]
        if not found and not is_line and on_one_line(reader.index, outer):
            # "The comment on the writeln" stands beside it.
            beside = find(reader.line_around(outer))
            found = [(p, d + 1.5) for p, d in beside if _is_comment(reader, p)]
        yield from ((place, doubt + outer_doubt) for place, doubt in found)


def _is_comment(reader: Reader, place: Bounds) -> bool:
    return reader.index.kind_at(*place) == "comment" and token_at(reader.index, place) is not None


def _in_places(reader: Reader, scope: Bounds, outer: Node, find: Finder) -> Readings:
    outers = reader.places(outer, scope)
    if reader.calls_it_a_word(outer):  # "The word write" does not stand for the call.
        found: Readings = ((p, d + doubt) for word, doubt in outers for p, d in find(word))
    else:
        found = in_each(reader, outers, find, lines=reader.names_an_area(outer))
    # What a token stands for may reach past the lines that were named.
    lines = reader.line_around(scope)
    for place, doubt in found:
        is_outside = place[1] < lines[0] or lines[1] < place[0]
        yield place, doubt + 1.5 if is_outside else doubt


def inside(reader: Reader, scope: Bounds, inner: Node, outer: Node) -> Readings:
    """ "the second word of line 3", "the n in the readln" """
    return _in_places(reader, scope, outer, partial(reader.places, inner))


def around(reader: Reader, scope: Bounds, outer: Node, inner: Node) -> Readings:
    """ "line 3, the second word", "line 9's comma" """
    return inside(reader, scope, inner, outer)


def inside_line(reader: Reader, scope: Bounds, inner: Node, number: int) -> Readings:
    """ "the comma on 29" """
    return in_each(
        reader, picking.line(reader, scope, number), partial(reader.places, inner), lines=True
    )


def around_line(reader: Reader, scope: Bounds, number: int, inner: Node) -> Readings:
    return inside_line(reader, scope, inner, number)


def _at_own_edges(reader: Reader, kind: Node, sides: str, outer: Bounds) -> Readings:
    starts, ends = own_edges(reader.index, outer)
    for offset in starts if "start" in sides else ():
        for listed in reader.lists(kind, (offset, outer[1])):
            if listed.places[0][0] == offset and listed.places[0] != outer:
                yield listed.places[0], listed.doubt
    for offset in ends if "end" in sides else ():
        for listed in reader.lists(kind, (outer[0], offset)):
            if listed.places[-1][1] == offset and listed.places[-1] != outer:
                yield listed.places[-1], listed.doubt


def own(reader: Reader, scope: Bounds, kind: Node, outer: Node) -> Readings:
    """ "the begin of procedure Show" is its own, and not one of those inside it."""
    constructs = [
        (place, doubt)
        for place, doubt in reader.places(outer, scope)
        if not (reader.is_line(place) and reader.names_an_area(outer))
    ]
    find = partial(_at_own_edges, reader, kind, "start end")
    for place, doubt in in_each(reader, constructs, find, lines=False):
        if token_at(reader.index, place) is not None:
            yield place, doubt - 0.25


def own_reversed(reader: Reader, scope: Bounds, outer: Node, kind: Node) -> Readings:
    return own(reader, scope, kind, outer)


def closing(reader: Reader, scope: Bounds, kind: Node, outer: Node) -> Readings:
    """ "the bracket that closes the call", "the semicolon ending line 8" """
    find = partial(_at_own_edges, reader, kind, "end")
    return _in_places(reader, scope, outer, find)


def opener(reader: Reader, scope: Bounds, kind: Node, outer: Node) -> Readings:
    find = partial(_at_own_edges, reader, kind, "start")
    return _in_places(reader, scope, outer, find)


def _at_edge_of(reader: Reader, kind: Node, edge: str, outer: Bounds) -> Readings:
    """Closing signs may follow what is "at the end", and a comment may follow the code."""
    index = reader.index
    reader.complain(
        lambda: f"There is no {reader.words_of(kind)} at the {edge} of {reader.label(outer)}."
    )
    code = code_of(index, outer)
    for stretch in dict.fromkeys([code, outer]):
        for listed in reader.lists(kind, stretch):
            place = listed.places[-1] if edge == "end" else listed.places[0]
            if stretch != code and index.kind_at(*place) != "comment":
                continue
            if stretch != code and not listed.noun and not index.touch(place, (outer[1],) * 2):
                continue
            if stretch != code and isinstance(listed.noun, Symbol):
                continue
            beyond = (place[1], stretch[1]) if edge == "end" else (stretch[0], place[0])
            rest = reader.text(beyond).strip(SPACING) if beyond[1] - beyond[0] < 1000 else "..."
            closers = ";" if isinstance(listed.noun, Symbol) else ";.,)]'\"} "
            if not rest:
                yield place, listed.doubt if stretch == code or listed.noun else listed.doubt + 1
            elif edge == "end" and not rest.strip(closers):
                yield place, listed.doubt + 0.5
            elif _FRAME.fullmatch(rest) and not on_one_line(index, outer):
                yield place, listed.doubt + 1


def at_edge(reader: Reader, scope: Bounds, kind: Node, edge: str, outer: Node) -> Readings:
    """ "the semicolon at the end of line 6" """
    return _in_places(reader, scope, outer, partial(_at_edge_of, reader, kind, edge))


def edge_first(reader: Reader, scope: Bounds, edge: str, line: Node, inner: Node) -> Readings:
    """ "at the end of line 6, the bracket after n" """
    for place, doubt in inside(reader, scope, inner, line):
        start, end = code_of(reader.index, reader.line_around(place))
        beyond = (place[1], end) if edge == "end" else (start, place[0])
        if reader.text(beyond).strip(SPACING) in ("", ";"):
            yield place, doubt


def at_own_edge(reader: Reader, scope: Bounds, kind: Node, edge: str) -> Readings:
    """ "the dot at the very end", "the comment at the top" """
    found = list(_at_edge_of(reader, kind, edge, scope))
    if not found and scope == reader.index.whole and not on_one_line(reader.index, scope):
        # "At the top" and "at the bottom" of a program reach a little way in.
        lines = reader.index.lines
        reach = max(lines.counted // 4, 1)
        first, last = (0, reach) if edge == "start" else (lines.counted - reach, lines.counted)
        stretch = lines.starts[max(first, 0)], lines.ends[max(last - 1, 0)]
        found = [(place, doubt + 1) for place, doubt in reader.members(kind, stretch)]
    yield from found


def at_program_edge(reader: Reader, scope: Bounds, kind: Node, edge: str) -> Readings:
    return _at_edge_of(reader, kind, edge, reader.index.whole)


def at_line_edge(reader: Reader, scope: Bounds, kind: Node, edge: str, number: int) -> Readings:
    lines = picking.line(reader, scope, number)
    return in_each(reader, lines, partial(_at_edge_of, reader, kind, edge), lines=True)


def contents(reader: Reader, scope: Bounds, outer: Node) -> Readings:
    """ "everything inside the brackets", "the text inside the quotes" """

    def find(place: Bounds) -> Readings:
        text = reader.text(place)
        if len(text) > 1 and text[0] + text[-1] in ("()", "[]", "{}", "''", '""'):
            yield inside_of(reader.index, place), 0.0
        elif text[-1:] in (")", "]") and not reader.is_line(place):
            pairs = reader.index.structures("parentheses" if text[-1] == ")" else "brackets")
            for _, pair in pairs.holders(place[1] - 1, place[1])[:1]:
                yield inside_of(reader.index, pair), 0.5

    return _in_places(reader, scope, outer, find)


def _holders(
    reader: Reader, listed: Listed, inner: Bounds
) -> Iterator[tuple[Bounds, Bounds, float]]:
    """The places of a kind that hold another: (place, what it stands for, doubt)."""
    if listed.items and not isinstance(listed.noun, Symbol):
        for depth, (_, holder) in enumerate(listed.items.holders(*inner)):
            yield holder, holder, min(depth, 1)
        if listed.noun and listed.noun.name == "block":
            yield from ((block, block, 0) for block in _block_headed_by(reader, inner))
        return
    places = reader.at_most(listed.places, listed.doubt)
    holders = [(place, place) for place in places if within(inner, place)]
    if not holders and (not listed.noun or isinstance(listed.noun, Symbol)):
        # A token heads what comes after it, so only the nearest before the place can hold it.
        nearest = [place for place in places if place[0] <= inner[0]][-8:]
        headed = [(p, whole) for p in nearest for whole, _ in headed_by(reader.index, p)]
        holders = [(place, whole) for place, whole in headed if within(place, whole)]
        if not any(within(inner, whole) for _, whole in holders):
            # "The := where x is set" heads nothing, but is of the same statement.
            for whole in _statement_around(reader, inner):
                yield from ((place, whole, 1.0) for place in places if within(place, whole))
    holders = [(place, whole) for place, whole in holders if within(inner, whole)]
    for depth, (place, whole) in enumerate(reversed(holders)):
        yield place, whole, min(depth, 1)


def _block_headed_by(reader: Reader, place: Bounds) -> list[Bounds]:
    """ "The block for n = 1" may be the one that runs on that condition."""
    statements = reader.index.structures("statement").holders(*place)
    if not statements:
        return []
    _, statement = statements[0]
    blocks = reader.index.structures("block")
    first, stop = blocks.window(place[1], statement[1])
    return [blocks.bounds(first)] if first < stop else []


def _statement_around(reader: Reader, place: Bounds) -> list[Bounds]:
    kinds = ("statement", "declaration")
    around = [held for kind in kinds for _, held in reader.index.structures(kind).holders(*place)]
    return [statement for statement in around[:1] if on_one_line(reader.index, statement)]


def _such_that(
    reader: Reader,
    scope: Bounds,
    kind: Node,
    inner: Iterable[tuple[Bounds, float]],
    fits: Callable[[Bounds, Bounds], bool],
) -> Iterator[Listed]:
    """The places of a kind that hold a place in a certain way."""
    inners = list(inner)
    for listed in reader.lists(kind, scope) if inners else ():
        found = [
            (place, doubt + depth)
            for held, doubt in inners
            for place, whole, depth in _holders(
                reader, listed, _first_line_if(reader, listed, held)
            )
            if fits(whole, held) and scope[0] <= place[1] and place[0] <= scope[1]
        ]
        yield from grouped(found, listed)


def _first_line_if(reader: Reader, listed: Listed, held: Bounds) -> Bounds:
    """ "The line with the loop" is the line on which the loop starts."""
    is_lines = listed.items is reader.index.lines
    return (held[0], held[0]) if is_lines and not on_one_line(reader.index, held) else held


def holding(reader: Reader, scope: Bounds, kind: Node, inner: Node) -> Iterator[Listed]:
    """ "the line with 'total'", "the writeln that prints 'Sum'" """
    return _such_that(reader, scope, kind, reader.places(inner, scope), lambda whole, held: True)


def held_first(reader: Reader, scope: Bounds, name: Name, kind: Node) -> Iterator[Listed]:
    """ "the 'Sum' writeln" """
    lists = by_name(reader, scope, name)
    inners = [(place, each.doubt) for each in lists for place in reader.at_most(each.places)]
    return _such_that(reader, scope, kind, inners, lambda whole, held: whole != held)


def doing(reader: Reader, scope: Bounds, kind: Node, usage: str, inner: Node) -> Iterator[Listed]:
    """ "the line that prints total": best a line where it really is printed."""
    inners = _if_used(reader, usage, reader.places(inner, scope))
    return _such_that(reader, scope, kind, inners, lambda whole, held: True)


def _if_used(reader: Reader, usage: str, places: Iterable[tuple[Bounds, float]]) -> Readings:
    """The places, with more doubt for each that is not used in that way."""
    for place, doubt in places:
        yield place, doubt if not usage or is_used(reader.index, usage, place) else doubt + 1


def doing_with(
    reader: Reader, scope: Bounds, kind: Node, usage: str, first: Node, second: Node
) -> Iterator[Listed]:
    """ "the statement that sets ok to true" """
    inners = [
        *_sharing_a_statement(reader, _if_used(reader, usage, reader.places(first, scope)), second),
        *_sharing_a_statement(reader, _if_used(reader, usage, reader.places(second, scope)), first),
    ]
    return _such_that(reader, scope, kind, inners, lambda whole, held: True)


def operating(
    reader: Reader, scope: Bounds, kind: Node, first: Node, operators: str, second: Node
) -> Iterator[Listed]:
    """ "the := where n is stored in total" """
    return doing_with(reader, scope, kind, "", first, second)


def _sharing_a_statement(
    reader: Reader, places: Iterable[tuple[Bounds, float]], other: Node
) -> Readings:
    """The places that have some other place in their own statement, or else on their line."""
    for place, doubt in places:
        [near] = _statement_around(reader, place) or [reader.line_around(place)]
        if others := [d for found, d in reader.places(other, near) if found != place]:
            yield place, doubt + min(others)


def done_where(
    reader: Reader, scope: Bounds, kind: Node, outer: Node, usage: str, inner: Node
) -> Iterator[Listed]:
    """ "the bracket where the main program calls Show" """
    inners = done_by(reader, scope, inner, outer, usage)
    return _such_that(reader, scope, kind, inners, lambda whole, held: True)


def set_by(
    reader: Reader, scope: Bounds, inner: Node, outer: Node, usage: str, value: Node
) -> Readings:
    """ "n where Show sets it to zero" """
    return _sharing_a_statement(reader, done_by(reader, scope, inner, outer, usage), value)


def done_by(reader: Reader, scope: Bounds, inner: Node, outer: Node, usage: str) -> Readings:
    """ "the n that readln reads" """
    return _if_used(reader, usage, inside(reader, scope, inner, outer))


def done_in(reader: Reader, scope: Bounds, inner: Node, usage: str, outer: Node) -> Readings:
    """ "the L that I pass when calling Show" """
    return inside(reader, scope, inner, outer)


def also_holding(reader: Reader, scope: Bounds, place: Node, inner: Node) -> Readings:
    """ "the comment at the top about prices" """
    for found, doubt in reader.places(place, scope):
        held = list(in_each(reader, [(found, doubt)], partial(reader.places, inner), lines=False))
        yield from [(found, min(held_doubt for _, held_doubt in held))] if held else []


def opening(reader: Reader, scope: Bounds, kind: Node, inner: Node) -> Iterator[Listed]:
    """ "the line that starts with 'for k'". In a string or comment, signs may come first."""
    index = reader.index

    def fits(whole: Bounds, held: Bounds) -> bool:
        lead = whole[0], held[0]
        first_token = index.tokens.window(*whole)[0]
        is_prose = first_token < index.tokens.size and index.token_kinds[first_token] in PROSE
        if is_prose and index.tokens.starts[first_token] < held[0]:
            low, high = index.words.window(*lead)
            return low >= high and held[0] < index.tokens.ends[first_token]
        return index.touch((whole[0], whole[0]), held)

    return _such_that(reader, scope, kind, reader.places(inner, scope), fits)


def ending(reader: Reader, scope: Bounds, kind: Node, inner: Node) -> Iterator[Listed]:
    """ "the line that ends with 'do'" """
    index = reader.index

    def fits(whole: Bounds, held: Bounds) -> bool:
        end = code_of(index, whole)[1]
        return end in (held[1], with_semicolon(index, held)[1]) or whole[1] - held[1] <= 1

    return _such_that(reader, scope, kind, reader.places(inner, scope), fits)


def filled_by(reader: Reader, scope: Bounds, kind: Node, inner: Node) -> Iterator[Listed]:
    """ "the line that just says 'begin'" """
    index = reader.index

    def fits(whole: Bounds, held: Bounds) -> bool:
        return code_of(index, whole) in (held, with_semicolon(index, held))

    return _such_that(reader, scope, kind, reader.places(inner, scope), fits)


def starting(reader: Reader, scope: Bounds, kind: Node, outer: Node) -> Iterator[Listed]:
    """ "the loop that starts on line 5" """
    for place, doubt in reader.places(outer, scope):
        for listed in reader.lists(kind, place):
            places = reader.at_most(listed.places, listed.doubt)
            yield from grouped(((p, doubt) for p in places if p[0] >= place[0]), listed)
