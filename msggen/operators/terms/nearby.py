"""The terms that find a place from a landmark beside it."""

from collections.abc import Iterator, Sequence

from msggen.operators.nouns import LINE, on_one_line
from msggen.operators.terms.evaluator import Evaluator, Found, Readings, Term, plain
from msggen.operators.terms.kinds import One
from msggen.operators.terms.layout import (
    HEADED,
    OTHER_SIDE,
    headed_by,
    is_line,
    item_beside,
    lines_around,
    trimmed,
)
from msggen.operators.terms.picking import It, Nth
from msggen.operators.terms.ranges import gaps_between
from msggen.source.index import Index
from msggen.source.items import Bounds, Nest, within

# With more landmarks than this, only what is near each of them is looked at.
_FEW_LANDMARKS = 8


class Beside(Term, frozen=True):
    """ "the comma after 'total'": right next to its landmark, or for a line, the next line."""

    kind: Term
    side: str
    anchor: Term = It()

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index, anchors = evaluator.index, evaluator.landmarks(self.anchor, scope)
        if isinstance(plain(self.kind), One) and isinstance(plain(self.anchor), It):
            # "The one below" is the nearest of its like, however far.
            for places, liberties, _ in Onward(self.side).find(evaluator, scope):
                yield places[0 if self.side == "after" else -1], liberties
        if not anchors and evaluator.is_loose and scope != index.whole:
            # The landmark may stand just outside the scope, as `else` does on the next line.
            outside = _reach(index, scope, OTHER_SIDE[self.side])
            anchors = [(at, (*how, "outside")) for at, how in evaluator.each(self.anchor, outside)]
        for anchor, taken in anchors:
            found = list(self._nearest(evaluator, anchor, _reach(index, anchor, self.side)))
            if len(anchors) <= _FEW_LANDMARKS and not found:
                far = (anchor[1], scope[1]) if self.side == "after" else (scope[0], anchor[0])
                beside = self._nearest(evaluator, anchor, far)
                found += [(place, (*more, "far") if more else ()) for place, more in beside]
            if len(anchors) <= _FEW_LANDMARKS and evaluator.is_loose:
                found += self._beside_what_it_heads(evaluator, anchor)
            for place, more in found:
                if scope[0] <= place[1] and place[0] <= scope[1]:
                    yield place, taken + more

    def _beside_what_it_heads(self, evaluator: Evaluator, anchor: Bounds) -> Readings:
        """ "The semicolon after the for" may follow all of the loop."""
        for whole in headed_by(evaluator.index, anchor):
            if within(anchor, whole):
                stretch = _reach(evaluator.index, whole, self.side)
                for place, liberties in self._nearest(evaluator, whole, stretch):
                    yield place, (*liberties, HEADED)

    def _nearest(self, evaluator: Evaluator, anchor: Bounds, stretch: Bounds) -> Readings:
        index = evaluator.index
        evaluator.lack(f"none_{self.side}", self.kind, anchor)
        for found in evaluator.found(self.kind, stretch) if stretch[0] <= stretch[1] else ():
            if place := _first_beyond(found.places, anchor, self.side):
                gap = min(place[1], anchor[1]), max(place[0], anchor[0])
                if found.noun is LINE or index.touch(place, anchor):
                    yield place, found.liberties
                else:
                    liberty = "apart" if on_one_line(index, gap) else "on another line"
                    yield place, (*found.liberties, liberty)


def _reach(index: Index, anchor: Bounds, side: str) -> Bounds:
    """From a place to the far end of the nearest other line that has text, on that side."""
    line = lines_around(index, anchor)
    token = item_beside(index.tokens, line, side)
    if side == "after":
        return anchor[1], lines_around(index, token)[1] if token else len(index.text)
    return lines_around(index, token)[0] if token else 0, anchor[0]


def _first_beyond(places: Sequence[Bounds], anchor: Bounds, side: str) -> Bounds | None:
    # The first few may hold the landmark, as its own line does.
    for place in places[: Nest.REACH] if side == "after" else places[: -Nest.REACH - 1 : -1]:
        is_beyond = place[0] >= anchor[1] if side == "after" else place[1] <= anchor[0]
        if is_beyond and not within(anchor, place):
            return place
    return None


class Onward(Term, frozen=True):
    """ "further down": all that are like what was last spoken of, on that side of it."""

    side: str

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        for start, end in evaluator.context.previous:
            stretch = (end, scope[1]) if self.side == "after" else (scope[0], start)
            yield from evaluator.found(One(), stretch) if stretch[0] < stretch[1] else ()


class Following(Term, frozen=True):
    """ "the next one" """

    memory: str
    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        side = {"next": "after", "previous": "before"}.get(self.memory)
        return Beside(self.kind, side).readings(evaluator, scope) if side else ()


class Beyond(Term, frozen=True):
    """ "the second comma after 'total'", "two lines below the loop": counted from a landmark."""

    rank: int
    kind: Term
    side: str
    anchor: Term = It()

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index, is_after = evaluator.index, self.side == "after"
        counted = Nth(self.rank if is_after else -abs(self.rank), self.kind)
        for anchor, taken in evaluator.landmarks(self.anchor, scope):
            line = lines_around(index, anchor)
            if is_after:
                stretches = (anchor[1], line[1]), (anchor[1], scope[1]), (line[1] + 1, scope[1])
            else:
                stretches = (line[0], anchor[0]), (scope[0], anchor[0]), (scope[0], line[0] - 1)
            for stretch in stretches:
                readings = evaluator.each(counted, stretch) if stretch[0] < stretch[1] else ()
                # Lines are counted from the next one, and all else from the landmark itself.
                found = [r for r in readings if is_line(index, r[0]) == (stretch is stretches[2])]
                yield from ((place, taken + more) for place, more in found)
                if found:
                    break


class Between(Term, frozen=True):
    """ "the comma between a and b" """

    kind: Term
    first: Term
    last: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for gap, taken in gaps_between(evaluator, scope, self.first, self.last):
            fitting = (gap, trimmed(evaluator.index, gap))
            for place, more in evaluator.each(self.kind, gap):
                if within(place, gap):
                    yield place, taken + more if place in fitting else (*taken, *more, "apart")
