"""The terms for points and ranges, which are found from the places at their ends."""

from bisect import bisect_right
from collections.abc import Iterator

from msggen.operators.chunks import chunks_around
from msggen.operators.nouns import on_one_line
from msggen.operators.terms.evaluator import Evaluator, Liberties, Readings, Term
from msggen.operators.terms.layout import (
    code_of,
    headed_by,
    inside_of,
    is_line,
    is_token,
    item_beside,
    lines_around,
    trimmed,
)
from msggen.operators.terms.picking import It, Line
from msggen.source.items import Bounds, within

_PAIRS = ("()", "[]", "{}", "''", '""')


class Just(Term, frozen=True):
    """ "the place just before 'then'" """

    side: str
    anchor: Term = It()

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for anchor, liberties in evaluator.each(self.anchor, scope):
            offset = anchor[self.side == "after"]
            yield (offset, offset), liberties


class Edge(Term, frozen=True):
    """ "the end of line 6", which comes before any blanks. With no anchor, it is the scope's."""

    edge: str
    anchor: Term | None = None

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index, side = evaluator.index, self.edge == "end"
        outers = list(evaluator.each(self.anchor, scope)) if self.anchor else [(scope, ())]
        for outer, taken in outers:
            offset = index.without_trailing_blanks(*outer) if side else outer[0]
            yield (offset, offset), taken
            if evaluator.is_loose and len(outers) < 10:
                for whole in [outer, *headed_by(index, outer)]:
                    if (other := code_of(index, whole)[side]) != offset:
                        yield (other, other), (*taken, "edge of its code")


class ProgramEdge(Term, frozen=True):
    """ "the end of the program" """

    edge: str

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        offset = evaluator.index.content_end if self.edge == "end" else 0
        return [((offset, offset), ())]


class FileEnd(Term, frozen=True):
    """ "the end of the file" """

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        offset = len(evaluator.index.text)
        return [((offset, offset), ())]


class Lines(Term, frozen=True):
    """ "lines 4 to 7" """

    number: int
    last_number: int

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        whole = evaluator.index.whole
        if self.last_number < self.number:
            evaluator.lack("backwards")
            return
        for first, _ in Line(self.number).readings(evaluator, whole):
            for last, _ in Line(self.last_number).readings(evaluator, whole):
                if first[0] <= scope[1] and scope[0] <= last[1]:
                    yield (first[0], last[1]), ()

    def names_an_area(self) -> bool:
        return True


def _pairs(
    evaluator: Evaluator, scope: Bounds, first: Term, last: Term
) -> Iterator[tuple[Bounds, Bounds, Liberties]]:
    """Each place of `last`, with the nearest places of `first` that start no later.

    In "from 'a' to 'b' on line 3", both are looked for on line 3.
    """
    is_unscoped = scope == evaluator.index.whole
    shares_its_line = is_unscoped and last.names_an_area() and not first.names_an_area()
    for end, taken in evaluator.landmarks(last, scope):
        line = lines_around(evaluator.index, end)
        lists = evaluator.found(first, line) if shares_its_line else []
        for places, more, _ in lists or evaluator.found(first, scope):
            stop = bisect_right(places, end[0], key=lambda place: place[0])
            nearest = [
                at for at in places[max(stop - 3, 0) : stop] if at[1] <= end[1] and at != end
            ]
            if not nearest:
                evaluator.lack("backwards")
            for start in nearest:
                yield start, end, taken + more


def gaps_between(evaluator: Evaluator, scope: Bounds, first: Term, last: Term) -> Readings:
    """The stretches between two landmarks that have no other copy of either between them."""
    starts: dict[tuple[int, Liberties], int] = {}
    for start, end, liberties in _pairs(evaluator, scope, first, last):
        if start[1] <= end[0]:
            starts[end[0], liberties] = max(start[1], starts.get((end[0], liberties), 0))
    ends: dict[tuple[int, Liberties], int] = {}
    for (end_offset, liberties), offset in starts.items():
        ends[offset, liberties] = min(end_offset, ends.get((offset, liberties), end_offset))
    return [((offset, end_offset), liberties) for (offset, liberties), end_offset in ends.items()]


class Gap(Term, frozen=True):
    """ "the place between 'x' and ':='". If there is text between the two, it is that text."""

    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for gap, taken in gaps_between(evaluator, scope, self.first, self.last):
            point = gap[0], gap[0]
            if gap == point:
                yield point, taken
            elif index.touch(point, (gap[1], gap[1])):
                yield point, (*taken, "blank between")
            elif on_one_line(index, gap):
                yield trimmed(index, gap), (*taken, "text between")


class FromTo(Term, frozen=True):
    """ "the text from 'if' to 'then'", with both ends."""

    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        found = [
            ((a[0], b[1]), how) for a, b, how in _pairs(evaluator, scope, self.first, self.last)
        ]
        if evaluator.is_loose and self.last.names_an_area():
            # "From b to a on line 2" may name the ends in either order.
            for end, taken in evaluator.landmarks(self.last, scope):
                for start, more in evaluator.each(self.first, lines_around(evaluator.index, end)):
                    if end < start and not any(on_one_line(evaluator.index, at) for at, _ in found):
                        yield (end[0], start[1]), taken + more
                        return
        for place, taken in found:
            is_plain = on_one_line(evaluator.index, place) or self.first.names_an_area()
            yield place, taken if is_plain or not evaluator.is_loose else (*taken, "over lines")


class FromToIn(Term, frozen=True):
    """ "the text on line 3 from 'a' to 'b'" """

    scope: Term
    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        inner = FromTo(self.first, self.last)
        for outer, taken in evaluator.landmarks(self.scope, scope):
            yield from ((place, taken + more) for place, more in evaluator.each(inner, outer))


class ToEnd(Term, frozen=True):
    """ "the text from '*' to the end of line 23". With no scope, to the end of its own line."""

    first: Term
    scope: Term | None = None

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        if not self.scope:
            for start, taken in evaluator.each(self.first, scope):
                yield trimmed(index, (start[0], lines_around(index, start)[1])), taken
        elif not self.first.names_an_area():
            for outer, taken in evaluator.each(self.scope, scope):
                end = index.without_trailing_blanks(*outer)
                for start, more in evaluator.each(self.first, outer):
                    yield (start[0], max(end, start[1])), taken + more


class ShortOf(Term, frozen=True):
    """ "from 'if' up to but not including 'then'" """

    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for start, end, liberties in _pairs(evaluator, scope, self.first, self.last):
            if start[1] <= end[0]:
                yield trimmed(evaluator.index, (start[0], end[0])), liberties


class Rest(Term, frozen=True):
    """ "everything after the ':='": to the end of the line, or from a whole line to the scope's."""

    side: str
    anchor: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for anchor, taken in evaluator.each(self.anchor, scope):
            line = lines_around(index, anchor)
            outer = scope if line == anchor else (max(line[0], scope[0]), min(line[1], scope[1]))
            start, end = (anchor[1], outer[1]) if self.side == "after" else (outer[0], anchor[0])
            if start < end and (text := trimmed(index, (start, end)))[0] < text[1]:
                yield text, taken


class Operand(Term, frozen=True):
    """ "the left side of the 'or'": the largest piece that stands whole beside a sign."""

    side: str
    anchor: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for anchor, taken in evaluator.landmarks(self.anchor, scope):
            if is_token(index, anchor) and (
                next_to := item_beside(index.tokens, anchor, self.side)
            ):
                chunks = [next_to, *chunks_around(index, index.tokens.after(next_to[0]))]
                yield [chunk for chunk in chunks if not within(anchor, chunk)][-1], taken


class UpTo(Term, frozen=True):
    """ "everything up to the bracket": from the start of its line."""

    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for end, taken in evaluator.each(self.last, scope):
            yield trimmed(index, (lines_around(index, end)[0], end[1])), taken


class Including(Term, frozen=True):
    """ "the 'end' with its semicolon", "n and the bracket after it" """

    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for place, taken in evaluator.landmarks(self.first, scope):
            for part, more in evaluator.each(self.last, lines_around(index, place)):
                if within(part, place) and part != place:
                    yield place, (*taken, *more, "has it already")
                elif within(place, part):
                    yield from [(part, taken + more)] if inside_of(index, part) == place else []
                elif part != place and index.touch(part, place) and not is_line(index, part):
                    hull = min(place[0], part[0]), max(place[1], part[1])
                    yield hull, taken + more if part > place else (*taken, *more, "in front")


class Without(Term, frozen=True):
    """ "line 5 without the semicolon", "the string without its quotes" """

    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for place, taken in evaluator.landmarks(self.first, scope):
            start, end = code = trimmed(index, place)
            parts = dict(evaluator.each(self.last, lines_around(index, place)))
            ends = index.text[start : start + 1] + index.text[end - 1 : end]
            if ends in _PAIRS and any(part[0] == start for part in parts):
                yield inside_of(index, code), taken
                continue
            outer = [p for p in parts if p != code and (p[0] == start or p[1] == end)]
            for part in (part for part in outer if within(part, code)):
                rest = (start, part[0]) if part[1] == end else (part[1], end)
                yield trimmed(index, rest), taken + parts[part]
            if not outer and place not in parts and not is_token(index, code):
                yield place, (*taken, "lacks it already")
