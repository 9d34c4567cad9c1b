"""Branch and bound over the grammar's operator sequences, cheapest first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf

from msggen.operators.grammar import Node
from msggen.operators.moves import Listing, Move, Scene
from msggen.operators.nouns import BLANK, NONBLANK, on_one_line, shape_of
from msggen.source.items import Bounds

# No person follows more, and it keeps every grammar's references finite.
MAX_STEPS = 12
# Sums of the same costs differ in their last bits with the order of adding.
_ROUNDING = 1 + 1e-12

Trail = tuple[Move, ...]


@dataclass(slots=True)
class _Aim:
    """A place to reach, starting from `base`: the target, or an anchor of the move `owed`."""

    goal: Bounds
    shape: tuple[str, ...]
    base: Bounds
    owed: Move | None = None
    then: "_Aim | None" = None  # the move's second anchor if `owed` is None, else the outer aim


class Search:
    """Iterates over (cost, moves) for every reference within `threshold` times the cheapest."""

    def __init__(
        self,
        scene: Scene,
        start: Node,
        target: Bounds,
        costs: Mapping[str, float],
        threshold: float = inf,
    ) -> None:
        self._scene = scene
        self._costs = costs
        self._threshold = threshold
        self._word_cost = costs["phrase_words"] if scene.careful else 0.0
        self._root = (0, len(scene.index.text))
        self._bound = inf
        self._order = count()
        self._open: list[tuple[float, int, float, Node, Bounds, _Aim | None, str, Trail]] = []
        aim = _Aim(target, shape_of(scene.index, target), self._root)
        self._push(costs["constant"], start, self._root, aim, "", ())

    def __iter__(self) -> Iterator[tuple[float, Trail]]:
        while self._open:
            least, _, cost, node, scope, aim, marks, trail = heappop(self._open)
            if least > self._bound:
                return
            if aim is None:
                yield cost, trail
            elif len(trail) < MAX_STEPS:
                self._expand(cost, node, scope, aim, marks, trail)

    def _push(
        self, cost: float, node: Node, scope: Bounds, aim: _Aim | None, marks: str, trail: Trail
    ) -> None:
        least = cost
        if aim is not None:
            # What is left takes a word at least, and a link to the scope.
            least += self._word_cost * (1 + (scope != aim.base))
        elif self._threshold < inf:
            self._bound = min(self._bound, cost * self._threshold * _ROUNDING)
        if least <= self._bound:
            heappush(self._open, (least, next(self._order), cost, node, scope, aim, marks, trail))

    def _expand(
        self, cost: float, node: Node, scope: Bounds, aim: _Aim, marks: str, trail: Trail
    ) -> None:
        scene, costs, word_cost, goal = self._scene, self._costs, self._word_cost, aim.goal
        index, careful = scene.index, scene.careful
        nested = scope != aim.base
        for branch in node.branches(aim.shape, scene.channels, nested):
            noun = branch.noun
            listed = cost + costs[noun.feature] + word_cost * nested
            if listed + word_cost * branch.least_words > self._bound:
                continue
            if (noun is BLANK or noun is NONBLANK) and not on_one_line(index, scope):
                continue
            items = noun.items(index, scope)
            for position, item in items.holders(*goal):
                if item != goal and (branch.final or self._is_everything(item, goal)):
                    continue
                if item[0] < scope[0] or item[1] > scope[1] or (trail and item == trail[-1].item):
                    continue
                if careful and not noun.offered(index, scope, item):
                    continue
                low, high = items.window(*scope)
                high = min(high, max(items.counted, position + 1))
                if item == scope != self._root or not low <= position < high:
                    continue
                at = Listing(
                    scene, noun, items, scope, low, high, position, item, goal, nested,
                    aim.then is not None,
                )  # fmt: skip
                unfinished = 2 * (item != goal)
                for selector, after in branch.selectors:
                    if listed + word_cost * (selector.least_words + unfinished) > self._bound:
                        continue
                    if selector.mark and selector.mark in marks:
                        continue
                    for pick in selector.picks(at):
                        words = pick.wording.words + pick.wording.says_noun * branch.noun_words
                        total = listed + word_cost * words
                        for feature, value in pick.loads + pick.effort if careful else pick.loads:
                            total += costs[feature] * value
                        if total <= self._bound:
                            move = Move(noun, selector, pick, item, nested, words + nested)
                            self._make(move, total, after, scope, aim, marks + selector.mark, trail)

    def _is_everything(self, item: Bounds, goal: Bounds) -> bool:
        """Whether naming the item would narrow nothing, like the line of a one-line program."""
        content_end = self._scene.index.content_end
        return item == self._root or (item[0] == 0 and goal[1] <= content_end <= item[1])

    def _make(
        self,
        move: Move,
        cost: float,
        node: Node,
        scope: Bounds,
        aim: _Aim,
        marks: str,
        trail: Trail,
    ) -> None:
        """Take the move, or first set out for its anchors."""
        if anchors := move.pick.anchors:
            owed: Move | None = move
            for anchor in reversed(anchors):
                if anchor == move.item or anchor[0] < scope[0] or anchor[1] > scope[1]:
                    return
                aim = _Aim(anchor, shape_of(self._scene.index, anchor), scope, owed, aim)
                owed = None
            self._push(cost, node, scope, aim, marks, trail)
            return
        trail = (*trail, move)
        while move.item == aim.goal:
            if aim.then is None:
                if node.accepting:
                    self._push(cost, node, move.item, None, marks, trail)
                return
            if aim.owed is None:
                if "TO" in node.next:
                    self._push(cost, node.next["TO"], aim.base, aim.then, marks, trail)
                return
            move, aim = aim.owed, aim.then
            trail = (*trail, move)
        if node.next:
            self._push(cost, node, move.item, aim, marks, trail)
