"""The meanings that widen or narrow a place: "the whole", "with its brackets", "without"."""

from collections.abc import Iterator
from itertools import product

from msggen.english.meanings.constructs import headed_by, starting_at, token_at
from msggen.english.meanings.containing import inside
from msggen.english.meanings.reader import Reader, grouped
from msggen.english.meanings.stretches import trimmed
from msggen.english.meanings.values import Listed, Node, Readings, Senses
from msggen.operators.nouns import LINE, Trait
from msggen.operators.understood import inside_of
from msggen.source.items import Bounds, within

_PAIRS = ("()", "[]", "{}", "''", '""')


def _constructs(reader: Reader, place: Bounds) -> list[tuple[Bounds, float]]:
    """All of what a token heads. Any other place is whole as it is."""
    index = reader.index
    if token_at(index, place) is None:
        return [(place, 0.0)]
    headed = [(construct, doubt - 1) for construct, doubt in headed_by(index, place)]
    statements = [(statement, 0.0) for statement in starting_at(index, "statement", place[0])[:1]]
    return ([] if reader.is_line(place) else headed or statements) or [(place, 0.0)]


def whole(reader: Reader, scope: Bounds, place: Node) -> Readings:
    """ "the whole if", "line 5, all of it" """
    for found, doubt in reader.places(place, scope):
        yield from ((construct, doubt + more) for construct, more in _constructs(reader, found))


def whole_of_kind(reader: Reader, scope: Bounds, kind: Node) -> Iterator[Listed]:
    """ "the whole writeln". A line or a loop is whole as it is."""
    for listed in reader.lists(kind, scope):
        if listed.items:
            yield listed
        else:
            places = reader.at_most(listed.places, listed.doubt)
            yield from grouped((r for place in places for r in _constructs(reader, place)), listed)


def enclosing(reader: Reader, scope: Bounds, place: Node, senses: Senses) -> Readings:
    """ "the writeln on line 60, the whole call" """
    index = reader.index
    for found, doubt in reader.places(place, scope):
        for noun, noun_doubt in senses:
            if noun is LINE or Trait.WITHIN_A_LINE not in noun.traits:
                for _, holder in noun.items(index, scope).holders(*trimmed(reader, *found))[:1]:
                    yield holder, doubt + noun_doubt + (0 if holder[0] == found[0] else 0.25)


def first_word(reader: Reader, scope: Bounds, place: Node) -> Readings:
    """ "the call to Show, just the name" """
    index = reader.index
    for found, doubt in reader.places(place, scope):
        low, high = index.words.window(*found)
        if low < high:
            yield index.syntax.name_of(found) or index.words.bounds(low), doubt


def both(reader: Reader, scope: Bounds, first: Node, second: Node) -> Readings:
    """Two descriptions side by side: one is the other, or is in it."""
    firsts = dict(reader.places(first, scope))
    seconds = reader.places_with_one_as(list(firsts), second, scope) if firsts else {}
    for place in firsts.keys() & seconds.keys():
        yield place, firsts[place] + seconds[place] - 1
    if reader.names_an_area(second):
        lines = {place: d for place, d in seconds.items() if place == reader.line_around(place)}
        if located := list(_starting_on(firsts, lines)):
            yield from located
            return
    yield from inside(reader, scope, second, first)
    if any(token_at(reader.index, place) is None for place in seconds) or not firsts:
        yield from inside(reader, scope, first, second)


def _starting_on(firsts: dict[Bounds, float], lines: dict[Bounds, float]) -> Readings:
    """In "the comment in the main program, line 71", the line only says where the comment is."""
    for (first, doubt), (line, line_doubt) in product(firsts.items(), lines.items()):
        if line[0] <= first[0] <= line[1] and first != line:
            yield first, doubt + line_doubt + (0 if within(first, line) else 0.5)


def _near(reader: Reader, scope: Bounds, place: Bounds, other: Node) -> dict[Bounds, float]:
    """The places of `other` on the lines of a place."""
    return dict(reader.places(other, reader.line_around(place)))


def including(reader: Reader, scope: Bounds, place: Node, other: Node) -> Readings:
    """ "end with its semicolon", "line 5 including the comment", "'z', quotes too" """
    index = reader.index
    for found, doubt in reader.places(place, scope):
        near = _near(reader, scope, found, other) if found[0] < found[1] else {}
        beside = {
            (min(found[0], part[0]), max(found[1], part[1])): part_doubt
            for part, part_doubt in near.items()
            if not within(part, found)
            and index.touch(part, found)
            and (not within(found, part) or inside_of(index, part) == found)
        }
        held = [part_doubt for part, part_doubt in near.items() if within(part, found)]
        # A statement with its semicolon has others inside it, but a call has its own brackets.
        ends_with_sign = {hull: d for hull, d in beside.items() if reader.text(hull)[-1] in ";."}
        if held and not ends_with_sign:
            yield found, doubt + min(held)
        else:
            yield from (
                (hull, doubt + d) for hull, d in (ends_with_sign if held else beside).items()
            )


def starting_with(reader: Reader, scope: Bounds, place: Node, first: Node) -> Readings:
    """ "',max' on line 6, starting with the comma": the first part confirms the place."""
    for found, doubt in reader.places(place, scope):
        for part, part_doubt in _near(reader, scope, found, first).items():
            if part[0] == found[0]:
                yield found, doubt + part_doubt


def _less(reader: Reader, found: Bounds, parts: dict[Bounds, float]) -> Readings:
    """A place less a part at one of its ends. A part that is not in it is left out already."""
    code = trimmed(reader, *found)
    inner = {part: doubt for part, doubt in parts.items() if within(part, code) and part != code}
    at_an_end = {p: doubt for p, doubt in inner.items() if p[0] == code[0] or p[1] == code[1]}
    for part, doubt in at_an_end.items():
        yield (
            trimmed(reader, *((code[0], part[0]) if part[1] == code[1] else (part[1], code[1]))),
            doubt,
        )
    if not at_an_end and all(part[1] - part[0] == 1 for part in inner):
        yield found, 0.5


def without(reader: Reader, scope: Bounds, place: Node, other: Node) -> Readings:
    """ "line 5 without the semicolon", "the string without its quotes" """
    for found, doubt in reader.places(place, scope):
        near, text = _near(reader, scope, found, other), reader.text(found)
        if found in near and text[:1] + text[-1:] in _PAIRS:
            yield inside_of(reader.index, found), doubt
        elif found not in near:
            yield from ((rest, doubt + more) for rest, more in _less(reader, found, near))


def but_not(reader: Reader, scope: Bounds, place: Node, other: Node) -> Readings:
    """ "the 1, not the minus", "the comma on line 5, not the first one" """
    for found, doubt in reader.places(place, scope):
        near = _near(reader, scope, found, other)
        if any(not within(part, found) and reader.index.touch(part, found) for part in near):
            yield from [] if any(within(found, part) for part in near) else [(found, doubt)]
        elif not any(within(found, part) for part in near):
            yield from ((rest, doubt + more) for rest, more in _less(reader, found, near))
