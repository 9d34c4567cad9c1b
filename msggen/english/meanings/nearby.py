"""The meanings that find a place from a landmark beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msggen.english.meanings.constructs import headed_by, token_at
from msggen.english.meanings.picking import count_to
from msggen.english.meanings.reader import Reader
from msggen.english.meanings.values import Listed, Node, Readings
from msggen.operators.landmarks import OTHER_SIDE
from msggen.operators.nouns import LINE, Trait, on_one_line
from msggen.source.items import Bounds, Nest, within
from msggen.source.runs import runs_of

# With more landmarks than this, only what is near each of them is looked at.
_FEW_LANDMARKS = 20


def _reach(reader: Reader, anchor: Bounds, side: str) -> Bounds:
    """From a place to the far end of the nearest other line that has text, on that side."""
    index, atoms = reader.index, runs_of(reader.index).atoms
    start, end = reader.line_around(anchor)
    if side == "after":
        atom = atoms.after(end)
        far = reader.line_around(atoms.bounds(atom))[1] if atom < atoms.size else len(index.text)
        return anchor[1], far
    atom = atoms.before(start)
    return reader.line_around(atoms.bounds(atom))[0] if atom >= 0 else 0, anchor[0]


def _is_beyond(place: Bounds, anchor: Bounds, side: str) -> bool:
    beyond = place[0] >= anchor[1] if side == "after" else place[1] <= anchor[0]
    return beyond and not within(anchor, place)


def _nearest(places: Sequence[Bounds], anchor: Bounds, side: str) -> Bounds | None:
    # The first few may hold the landmark, as its own line does.
    closest = places[: Nest.REACH] if side == "after" else places[::-1][: Nest.REACH]
    return next((place for place in closest if _is_beyond(place, anchor, side)), None)


def _share_a_line(reader: Reader, one: Bounds, other: Bounds) -> bool:
    return on_one_line(reader.index, (min(one[1], other[1]), max(one[0], other[0])))


def _is_structure(reader: Reader, listed: Listed, scope: Bounds) -> bool:
    noun = listed.noun
    if noun is None or Trait.PART in noun.traits:
        return False
    return isinstance(noun.items(reader.index, scope), Nest)


def _landmarks(
    reader: Reader, scope: Bounds, landmark: Node, side: str
) -> list[tuple[Bounds, float]]:
    """The landmark may stand just outside the scope, as `else` does on the next line."""
    found = list(reader.places(landmark, scope))
    if found or scope == reader.index.whole:
        return found
    outside = _reach(reader, scope, OTHER_SIDE[side])
    return [(place, doubt + 1) for place, doubt in reader.places(landmark, outside)]


def _beside(
    reader: Reader, scope: Bounds, kind: Node, side: str, anchor: Bounds, far: bool
) -> Readings:
    index = reader.index
    reader.complain(
        lambda: f"There is no {reader.words_of(kind)} just {side} {reader.label(anchor)}."
    )
    stretches = [_reach(reader, anchor, side)]
    if far:
        stretches.append((anchor[1], scope[1]) if side == "after" else (scope[0], anchor[0]))
    for stretch in stretches:
        found = []
        for listed in reader.lists(kind, stretch) if stretch[0] <= stretch[1] else ():
            place = _nearest(listed.places, anchor, side)
            if place is None or place[1] < scope[0] or place[0] > scope[1]:
                continue
            is_near = stretch is stretches[0]
            if listed.noun is LINE or index.touch(place, anchor):
                found.append((place, listed.doubt))
            elif _share_a_line(reader, place, anchor):
                found.append((place, listed.doubt + 1))
            elif _is_structure(reader, listed, stretch) or (
                is_near and _is_word(reader, listed, place)
            ):
                found.append((place, listed.doubt + (1.5 if is_near else 2)))
        yield from found
        if found:
            return


def _is_word(reader: Reader, listed: Listed, place: Bounds) -> bool:
    """A named word may be on the next line. A sign there would be anybody's guess."""
    return reader.text(place)[:1].isalpha() and (not listed.noun or not listed.items)


def beside(reader: Reader, scope: Bounds, kind: Node, side: str, landmark: Node) -> Readings:
    """ "the comma after 'total'": next to its landmark or, less surely, the nearest on its line."""
    anchors = _landmarks(reader, scope, landmark, side)
    for anchor, anchor_doubt in anchors:
        found = list(_beside(reader, scope, kind, side, anchor, len(anchors) <= _FEW_LANDMARKS))
        if side == "after" and not any(doubt < 1 for _, doubt in found):
            # "The semicolon after the loop" follows all of it.
            for whole, whole_doubt in headed_by(reader.index, anchor):
                if whole[0] == anchor[0]:
                    after = _beside(reader, scope, kind, side, whole, far=False)
                    found += [(place, doubt + whole_doubt) for place, doubt in after]
        if side == "before" and not any(doubt < 1 for _, doubt in found):
            # "The comment above Show" stands before the `procedure` that comes first.
            for whole, whole_doubt in headed_by(reader.index, anchor):
                if whole[0] < anchor[0] < whole[1]:
                    before = _beside(reader, scope, kind, side, whole, far=False)
                    found += [(place, whole_doubt - 1) for place, doubt in before if doubt == 0]
        yield from ((place, doubt + anchor_doubt) for place, doubt in found)


def beside_previous(reader: Reader, scope: Bounds, kind: Node, side: str) -> Readings:
    """ "the line above", "the word before" """
    if previous := reader.context.previous:
        yield from _beside(reader, scope, kind, side, previous, far=False)


def followed_by(reader: Reader, scope: Bounds, kind: Node, landmark: Node) -> Readings:
    return beside(reader, scope, kind, "before", landmark)


def next_to(reader: Reader, scope: Bounds, kind: Node, landmark: Node) -> Readings:
    """ "the comment next to x := 1": on either side, but on the same line."""
    for anchor, anchor_doubt in reader.places(landmark, scope):
        for side in OTHER_SIDE:
            for place, doubt in _beside(reader, scope, kind, side, anchor, far=False):
                if _share_a_line(reader, place, anchor) or reader.is_line(place):
                    yield place, doubt + anchor_doubt


def around_both(reader: Reader, scope: Bounds, kind: Node, inner: Node) -> Readings:
    """ "the brackets around n" """
    for place, doubt in reader.places(inner, scope):
        for listed in reader.lists(kind, reader.line_around(place)):
            holders = [p for p in reader.at_most(listed.places) if within(place, p) and p != place]
            yield from ((holder, doubt + listed.doubt) for holder in holders[-1:])


def counted(
    reader: Reader, scope: Bounds, rank: int, kind: Node, side: str, landmark: Node
) -> Readings:
    """ "the second comma after 'total'" counts away from the landmark, on its line if it can."""
    for anchor, anchor_doubt in reader.places(landmark, scope):
        line = reader.line_around(anchor)
        if side == "after":
            stretches = (anchor[1], min(line[1], scope[1])), (anchor[1], scope[1])
        else:
            stretches = (max(line[0], scope[0]), anchor[0]), (scope[0], anchor[0])
        away = rank if side == "after" else -abs(rank)
        for distance, stretch in enumerate(stretches):
            found = [
                reading
                for listed in reader.lists(kind, stretch)
                for reading in count_to(reader, stretch, away, _beyond(listed, anchor, side))
            ]
            yield from ((place, doubt + anchor_doubt + distance / 2) for place, doubt in found)
            if found:
                break


def _beyond(listed: Listed, anchor: Bounds, side: str) -> Listed:
    """The list less the landmark's own line or word."""
    places = listed.places
    if not _is_beyond(places[0] if side == "after" else places[-1], anchor, side):
        places = places[1:] if side == "after" else places[:-1]
    return replace(listed, places=places, items=None)


def lines_away(reader: Reader, scope: Bounds, count: int, side: str, landmark: Node) -> Readings:
    """ "two lines below the loop" """
    index = reader.index
    for (start, end), doubt in reader.places(landmark, scope):
        line = index.line_of(end) + count if side == "after" else index.line_of(start) - count
        if 0 <= line < index.lines.counted:
            yield index.lines.bounds(line), doubt


def checked(reader: Reader, scope: Bounds, place: Node, side: str, landmark: Node) -> Readings:
    """ "the end of line 16, after the semicolon": a landmark that confirms a place."""
    index = reader.index
    for found, doubt in reader.places(place, scope):
        is_point = found[0] == found[1]
        near = reader.line_around(found)
        for anchor, anchor_doubt in reader.places(landmark, near):
            if _is_beyond(found, anchor, side) and index.touch(found, anchor):
                yield found, doubt + anchor_doubt
            elif _is_beyond(found, anchor, side):
                yield found, doubt + anchor_doubt + (2 if is_point else 1)
        for anchor, anchor_doubt in () if is_point else reader.places(landmark, scope):
            if _is_beyond(found, anchor, side) and not on_one_line(index, anchor):
                yield found, doubt + anchor_doubt + 2


def point_beside(reader: Reader, scope: Bounds, side: str, landmark: Node) -> Readings:
    """ "just before 'then'" """
    for (start, end), doubt in reader.places(landmark, scope):
        offset = end if side == "after" else start
        yield (offset, offset), doubt


def point_between(
    reader: Reader, scope: Bounds, side: str, landmark: Node, other_side: str, other: Node
) -> Readings:
    """ "just after num, before the bracket": the second landmark confirms the first."""
    for point, doubt in point_beside(reader, scope, side, landmark) if side != other_side else ():
        line = reader.line_around(point)
        rest = (point[0], line[1]) if other_side == "before" else (line[0], point[0])
        for anchor, anchor_doubt in reader.places(other, rest):
            yield point, doubt + anchor_doubt + (0 if reader.index.touch(point, anchor) else 1.5)


def just_inside(reader: Reader, scope: Bounds, bracket: Node) -> Iterator[tuple[Bounds, float]]:
    """ "just inside the opening bracket" """
    for place, doubt in reader.places(bracket, scope):
        if token_at(reader.index, place) is not None and reader.text(place) in tuple("([{)]}"):
            offset = place[1] if reader.text(place) in "([{" else place[0]
            yield (offset, offset), doubt
