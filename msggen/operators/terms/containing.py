"""The terms in which one place is in another: "in", "with", "at the end of", "that closes"."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msggen.operators.nouns import LINE, Trait, is_named_in, on_one_line
from msggen.operators.terms.evaluator import (
    Evaluator,
    Found,
    Liberties,
    Readings,
    Term,
    grouped,
    plain,
)
from msggen.operators.terms.kinds import Every, Named
from msggen.operators.terms.layout import (
    HEADED,
    closing_of,
    code_of,
    headed_by,
    inside_of,
    is_line,
    is_token,
    lines_around,
    opening_of_body,
    stood_for,
)
from msggen.operators.terms.picking import Nth, The, WholeProgram
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, within

# With more places to look in than this, none of them is taken to stand for anything wider.
_FEW_SCOPES = 24


def in_each(
    evaluator: Evaluator, outer: Term, scope: Bounds, find: Callable[[Bounds], Readings]
) -> Readings:
    """What `find` gives in each place of a term or, failing that, in what the place stands for."""
    index, outers = evaluator.index, evaluator.landmarks(outer, scope)
    for place, taken in outers:
        found = list(find(place))
        yield from ((inner, taken + more) for inner, more in found)
        if not evaluator.is_loose or len(outers) > _FEW_SCOPES:
            continue
        is_settled = any(not more and inner != place for inner, more in found)
        if is_settled or (is_line(index, place) and outer.names_an_area()):
            continue
        for wider, liberty in stood_for(index, place):
            found = [reading for reading in find(wider) if reading[0] != place]
            yield from ((inner, (*taken, liberty, *more)) for inner, more in found)
            if found:
                break


class In(Term, frozen=True):
    """ "the second word of line 3" """

    item: Term
    scope: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        return in_each(evaluator, self.scope, scope, partial(evaluator.each, self.item))


class On(In, frozen=True):
    """ "the number on line 3". If the line has a name such as `number`, that fits as well."""

    only_said = True

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        yield from super().readings(evaluator, scope)
        if evaluator.context.literal:
            return
        item = plain(self.item)
        if isinstance(item, The | Nth) and isinstance(kind := plain(item.kind), Every):
            word = evaluator.context.word_for(kind.noun)
            times = abs(item.rank) if isinstance(item, Nth) else 1
            for line, _ in evaluator.each(self.scope, scope):
                if is_named_in(evaluator.index, word, line, times):
                    yield from evaluator.each(Named(word), line)


class Own(Term, frozen=True):
    """ "the body of the loop", "the 'begin' of procedure Show": its own, and no inner one's."""

    kind: Term
    scope: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for place, taken in in_each(evaluator, self.scope, scope, partial(self._of, evaluator)):
            # A name has no parts of its own, so "the body of Show" is plainly the procedure's.
            yield place, tuple(liberty for liberty in taken if liberty != HEADED)

    def _of(self, evaluator: Evaluator, owner: Bounds) -> Readings:
        index = evaluator.index
        for found in evaluator.found(self.kind, owner):
            noun = found.noun
            if noun and Trait.PART in noun.traits:
                parts = noun.items(index, owner)
                for part in evaluator.few(found).places:
                    if part != owner and any(
                        parts.owner(at) == owner[0] for at, _ in parts.equal_to(*part)
                    ):
                        yield part, found.liberties
        if not on_one_line(index, owner):
            yield from _starting_at(evaluator, self.kind, opening_of_body(index, owner), owner)
        if evaluator.is_loose and not is_line(index, owner):
            closers = _ending_at(evaluator, self.kind, closing_of(index, owner), owner)
            yield from ((place, (*taken, "its closer")) for place, taken in closers)


def _starting_at(evaluator: Evaluator, kind: Term, offset: int, outer: Bounds) -> Readings:
    for places, liberties, _ in evaluator.found(kind, (offset, outer[1])):
        if places[0][0] == offset and is_token(evaluator.index, places[0]):
            yield places[0], liberties


def _ending_at(evaluator: Evaluator, kind: Term, offset: int, outer: Bounds) -> Readings:
    for places, liberties, _ in evaluator.found(kind, (outer[0], offset)):
        if places[-1][1] == offset and places[-1] != outer:
            yield places[-1], liberties


class Closing(Term, frozen=True):
    """ "the 'end' that closes procedure Show", "the semicolon ending line 8" """

    kind: Term
    scope: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        def closers(outer: Bounds) -> Readings:
            for end in {code_of(evaluator.index, outer)[1], closing_of(evaluator.index, outer)}:
                yield from _ending_at(evaluator, self.kind, end, outer)

        return in_each(evaluator, self.scope, scope, closers)


class AtEdge(Term, frozen=True):
    """ "the semicolon at the end of line 6". With no scope of its own, it is that of any line."""

    kind: Term
    edge: str = "start"
    scope: Term | None = None

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        if self.scope:
            yield from in_each(evaluator, self.scope, scope, partial(self._of, evaluator))
            return
        yield from self._of(evaluator, scope)
        index, side = evaluator.index, self.edge == "end"
        for place, taken in () if on_one_line(index, scope) else evaluator.each(self.kind, scope):
            if place[side] == code_of(index, lines_around(index, place))[side]:
                yield place, (*taken, "edge of its line")

    def _of(self, evaluator: Evaluator, outer: Bounds) -> Readings:
        """Closing signs may follow what is "at the end", and a comment may follow the code."""
        index, side = evaluator.index, self.edge == "end"
        code = code_of(index, outer)
        for stretch in dict.fromkeys([code, outer] if evaluator.is_loose else [code]):
            for places, taken, _ in evaluator.found(self.kind, stretch):
                place = places[-1] if side else places[0]
                low, high = index.tokens.window(*sorted((place[side], stretch[side])))
                if place[side] == code[side]:
                    yield place, taken
                elif stretch != code and index.kind_at(*place) == "comment":
                    yield place, (*taken, "comment at the edge")
                elif high - low <= 3 and set(index.token_kinds[low:high]) == {"punctuation"}:
                    yield place, (*taken, "signs follow")
        evaluator.lack(f"none_at_{self.edge}", self.kind, outer)


class AtProgramEdge(AtEdge, frozen=True):
    """ "the full stop at the end of the program" """

    scope: Term | None = WholeProgram()


class NameOf(Term, frozen=True):
    """ "the name of procedure Show" """

    scope: Term = WholeProgram()

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index

        def name(owner: Bounds) -> Readings:
            if title := index.syntax.name_of(owner):
                return [(title, ())]
            names = index.structures("declared_name")
            low, high = names.window(*owner)
            is_plain = high - low == 1 or (owner == index.whole and low < high)
            return [(names.bounds(low), ("first name declared",))] if is_plain else []

        return in_each(evaluator, self.scope, scope, name)


class Contents(Term, frozen=True):
    """ "inside the brackets", "the text between the quotes" """

    scope: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index

        def inside(place: Bounds) -> Readings:
            ends = index.text[place[0] : place[0] + 1] + index.text[place[1] - 1 : place[1]]
            if place[1] - place[0] > 2 and ends in ("()", "[]", "{}", "''", '""'):
                yield inside_of(index, place), ()
            elif ends[1:] in (")", "]") and not is_line(index, place):
                pairs = index.structures("parentheses" if ends[1] == ")" else "brackets")
                for _, pair in pairs.holders(place[1] - 1, place[1])[:1]:
                    yield inside_of(index, pair), ("its last brackets",)

        return in_each(evaluator, self.scope, scope, inside)


class Holding(Term, frozen=True):
    """ "line with 'total'" """

    kind: Term
    anchor: Term

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        anchors = evaluator.landmarks(self.anchor, scope)
        for found in evaluator.found(self.kind, scope) if anchors else ():
            readings = (
                (place, found.liberties + taken + more)
                for anchor, taken in anchors
                for place, more in self._fitting(evaluator, found, anchor)
                if scope[0] <= place[1] and place[0] <= scope[1]
            )
            yield from grouped(readings)

    def _fitting(self, evaluator: Evaluator, found: Found, anchor: Bounds) -> Readings:
        for depth, (place, _, taken) in enumerate(_holders(evaluator, found, anchor)):
            yield place, (*taken, "not the innermost") if depth else taken


class Opening(Holding, frozen=True):
    """ "line that starts with 'for k'" """

    def _fitting(self, evaluator: Evaluator, found: Found, anchor: Bounds) -> Readings:
        holders = _holders(evaluator, found, anchor)
        return (
            (at, taken) for at, whole, taken in holders if opens(evaluator.index, anchor, whole)
        )


class Ending(Holding, frozen=True):
    """ "line that ends with 'do'" """

    def _fitting(self, evaluator: Evaluator, found: Found, anchor: Bounds) -> Readings:
        for place, whole, taken in _holders(evaluator, found, anchor):
            if 0 <= code_of(evaluator.index, whole)[1] - anchor[1] <= 1:
                yield place, taken


def opens(index: Index, part: Bounds, whole: Bounds) -> bool:
    """Whether a place starts with a part of it. In a string or comment, signs may come first."""
    first = index.tokens.window(*whole)[0]
    is_prose = first < index.tokens.size and index.token_kinds[first] in PROSE
    if is_prose and index.tokens.starts[first] < part[0]:
        low, high = index.words.window(whole[0], part[0])
        return low >= high and part[0] < index.tokens.ends[first]
    return index.touch((whole[0], whole[0]), part)


def _holders(
    evaluator: Evaluator, found: Found, inner: Bounds
) -> Iterable[tuple[Bounds, Bounds, Liberties]]:
    """The places of a reading that hold another, innermost first, each with what it stands for."""
    index, noun = evaluator.index, found.noun
    if noun is LINE and not on_one_line(index, inner):
        inner = inner[0], inner[0]  # "The line with the loop" is the one on which it starts.
    if noun and not isinstance(found.places, list):
        return [(at, at, ()) for _, at in noun.items(index, inner).holders(*inner)]
    places = evaluator.few(found).places
    if holders := [(at, at, ()) for at in places if within(inner, at)]:
        return holders[::-1]
    # A token heads what comes after it, so only the nearest before the place can hold it.
    nearest = [at for at in places if at[0] <= inner[0]][:-4:-1] if evaluator.is_loose else []
    return [
        (at, whole, (HEADED,))
        for at in nearest
        for whole in headed_by(index, at)
        if within(inner, whole) and within(at, whole) and at != inner
    ]


class Starting(Term, frozen=True):
    """ "loop that starts on line 5" """

    kind: Term
    anchor: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for outer, taken in evaluator.landmarks(self.anchor, scope):
            for place, more in evaluator.each(self.kind, outer):
                if place[0] >= outer[0]:
                    yield place, taken + more
