"""Branch and bound over the grammar's operator sequences, cheapest first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from msggen.errors import LimitError
from msggen.operators.moves import Listing, Move, Scene
from msggen.operators.nouns import Noun, Trait, on_one_line, shape_of
from msggen.search.nodes import Branch, Node, Reach, Setting
from msggen.search.threshold import ROUNDING, dearest_rival
from msggen.source.items import Bounds, within

# No person follows more, and they keep every grammar's references finite.
MAX_STEPS = 12
MAX_ANCHOR_DEPTH = 3
# Paths tried between one reference and the next. The built-in grammars stay far below.
MAX_FRUITLESS_PATHS = 100_000
_LONG_LINE = 1000

Trail = tuple[Move, ...]


class _Option(NamedTuple):
    """A move, what it adds to a path, the least that must follow it, and the node after it."""

    move: Move
    price: float
    disliked: float
    onward: float
    after: Node


@dataclass(slots=True)
class _Aim:
    """A place to reach, starting from `base`: the target, or an anchor of the move `owed`.

    `rest` is the least that the reference must still cost once the place is reached.
    """

    goal: Bounds
    shape: tuple[str, ...]
    base: Bounds
    owed: Move | None = None
    then: "_Aim | None" = None  # the move's second anchor if `owed` is None, else the outer aim
    depth: int = 0
    rest: float = 0.0


@dataclass(slots=True)
class _Path:
    """A reference so far. It is complete when no aim is left.

    Its `price` is its cost, plus the prices of its dislikes, which come to `disliked`.
    """

    price: float
    disliked: float
    node: Node
    scope: Bounds
    aim: _Aim | None
    marks: str
    trail: Trail


class _Standing(NamedTuple):
    """All that decides which moves may follow a path, apart from its price."""

    node: Node
    scope: Bounds
    marks: str
    last_item: Bounds | None
    aim: tuple[Bounds, Bounds, bool, float]
    reach: Reach | None


class Search:
    """Iterates over (cost, moves) for every reference within `threshold` times the cheapest.

    Paths wait in a heap, by the least price of a reference that goes on from them. A reference is
    left out if one with a lower price is less disliked, and so the costs too come in order.
    """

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
        self._noun_cost: float = min(map(costs.__getitem__, start.operators.noun_features))
        self._root = scene.index.whole
        self._bound = inf
        self._most_disliked = inf
        self._order = count()
        self._known: dict[_Standing, tuple[float, list[_Option]]] = {}
        aim = _Aim(target, shape_of(scene.index, target), self._root)
        first = _Path(costs["constant"], 0.0, start, self._root, aim, "", ())
        self._waiting: list[tuple[float, int, _Path, Reach | None]] = [(0.0, -1, first, None)]

    def __iter__(self) -> Iterator[tuple[float, Trail]]:
        fruitless, dearest = 0, inf
        while self._waiting:
            if (fruitless := fruitless + 1) > MAX_FRUITLESS_PATHS:
                raise LimitError(
                    f"The search tried {MAX_FRUITLESS_PATHS:,} paths with no reference, the limit. "
                    "Allow fewer sequences of operators in the grammar."
                )
            least, _, path, put_off = heappop(self._waiting)
            if least > self._bound:
                return
            ahead = self._scan_dislike(path.scope) if put_off is Reach.SCAN else 0.0
            if path.disliked + ahead > self._most_disliked:
                continue
            if path.aim is None:
                if (cost := path.price - path.disliked) > dearest:
                    return
                fruitless = 0
                dearest = min(dearest, dearest_rival(cost, self._threshold, self._costs))
                self._most_disliked = path.disliked
                self._bound = min(self._bound, dearest + path.disliked)
                yield cost, path.trail
            elif put_off or self._is_small(path.scope):
                self._expand(path, path.aim, put_off)
            else:
                self._expand_in_stages(path, path.aim)

    def _is_small(self, scope: Bounds) -> bool:
        """Whether a search of the scope is too quick to be worth putting off."""
        is_short = scope[1] - scope[0] < _LONG_LINE and on_one_line(self._scene.index, scope)
        return is_short or not self._scene.careful

    def _expand_in_stages(self, path: _Path, aim: _Aim) -> None:
        """Looking over many lines is slow for a reader, so those moves are rarely worth trying."""
        self._expand(path, aim, Reach.DIRECT)
        for reach in (Reach.LOOKUP, Reach.SCAN):
            if self._branches(path, aim, reach):
                self._wait(path, self._least_looking(path.scope, reach), reach)

    def _least_looking(self, scope: Bounds, reach: Reach | None) -> float:
        """The least price of looking over the scope so far, be it for an item or its anchor."""
        scene, cost = self._scene, self._costs["scanned_items"]
        if reach is Reach.SCAN:
            return cost * scene.extent(*scope) / 2 + self._scan_dislike(scope)
        return cost * scene.lookup_effort(scope) if reach is Reach.LOOKUP else 0.0

    def _scan_dislike(self, scope: Bounds) -> float:
        return sum(dislike.price for dislike in self._scene.search_dislikes(scope))

    def _branches(self, path: _Path, aim: _Aim, reach: Reach | None) -> list[Branch]:
        scene, nested = self._scene, path.scope != aim.base
        return path.node.branches(Setting(aim.shape, scene.channels, scene.careful, nested, reach))

    def _wait(self, path: _Path, extra: float = 0.0, put_off: Reach | None = None) -> None:
        least = path.price
        if aim := path.aim:
            if len(path.trail) >= MAX_STEPS:
                return
            step = self._least_step(aim, path.scope != aim.base)
            least = (least + extra + step + aim.rest) / ROUNDING
        else:
            self._bound = min(self._bound, dearest_rival(least, self._threshold, self._costs))
        if least <= self._bound:
            heappush(self._waiting, (least, next(self._order), path, put_off))

    def _least_step(self, aim: _Aim, nested: bool) -> float:
        """A noun and two words, or one for a landmark, and a link to any scope."""
        return self._noun_cost + self._word_cost * (1 + (aim.then is None) + nested)

    def _expand(self, path: _Path, aim: _Aim, reach: Reach | None) -> None:
        # A line is reached in many ways. The moves that fit after one way serve any dearer one.
        if not (branches := self._branches(path, aim, reach)):
            return
        last = path.trail[-1].item if path.trail else None
        heading = aim.goal, aim.base, not aim.then, aim.rest
        key = _Standing(path.node, path.scope, path.marks, last, heading, reach)
        taken = []
        price, known = self._known.get(key, (inf, []))
        for option in known if price <= path.price else self._options(path, aim, branches, reach):
            if path.price + option.price + option.onward <= self._bound:
                taken.append(option)
                if path.disliked + option.disliked <= self._most_disliked:
                    self._make(option, path, aim)
        self._known[key] = path.price, taken

    def _options(
        self, path: _Path, aim: _Aim, branches: list[Branch], reach: Reach | None
    ) -> Iterator[_Option]:
        """The moves that may stay under the bound, which falls as they are taken."""
        scene, costs, word_cost = self._scene, self._costs, self._word_cost
        careful, nested = scene.careful, path.scope != aim.base
        next_step = self._least_step(aim, nested=True)
        looking = self._least_looking(path.scope, reach) / ROUNDING
        for branch in branches:
            noun = branch.noun
            listed = path.price + costs[noun.feature] + word_cost * nested
            least = listed + word_cost * branch.least_words + next_step * branch.outer + aim.rest
            if least + looking > self._bound:
                continue
            for at in self._listings(branch, path, aim, nested):
                onward = aim.rest if at.item == aim.goal else aim.rest + next_step
                for selector, after in branch.selectors:
                    least = listed + onward + word_cost * selector.least_words
                    least += looking + self._noun_cost * selector.anchored
                    if careful and selector.always:
                        least += costs[selector.always]
                    if least > self._bound or (selector.mark and selector.mark in path.marks):
                        continue
                    # A move that only leads to an anchor leaves the scan still to be paid for.
                    ahead = onward + (looking if selector.anchored and reach is Reach.SCAN else 0)
                    for pick in selector.picks(at):
                        words = scene.wording.length(noun, pick)
                        disliked = 0.0
                        for dislike in pick.dislikes if careful else ():
                            disliked += dislike.price
                        price = listed + word_cost * words + disliked
                        for feature, value in pick.loads + pick.effort if careful else pick.loads:
                            price += costs[feature] * value
                        if price + ahead <= self._bound:
                            move = Move(noun, selector, pick, at.item, nested, words + nested)
                            yield _Option(move, price - path.price, disliked, ahead, after)

    def _listings(self, branch: Branch, path: _Path, aim: _Aim, nested: bool) -> list[Listing]:
        """One for each of the noun's items that holds the goal and narrows the scope."""
        scene, noun, scope, goal = self._scene, branch.noun, path.scope, aim.goal
        index = scene.index
        if Trait.WITHIN_A_LINE in noun.traits and not on_one_line(index, scope):
            return []
        items = noun.items(index, scope)
        found = []
        for position, item in items.equal_to(*goal) if branch.final else items.holders(*goal):
            if item != goal and self._is_everything(item, goal):
                continue
            if not within(item, scope) or not self._narrows(noun, item, path):
                continue
            if not scene.literal and not noun.offered(index, item):
                continue
            low, high = items.window(*scope)
            if high > items.counted:
                high = max(items.counted, position + 1)
            if low <= position < high:
                place = low, high, position, item, goal
                found.append(Listing(scene, noun, items, scope, *place, nested, bool(aim.then)))
        return found

    def _narrows(self, noun: Noun, item: Bounds, path: _Path) -> bool:
        """A step leaves a smaller place than the last, unless it names the one token of a line."""
        last = path.trail[-1] if path.trail else None
        if last and item == last.item:
            return (
                item == path.scope
                and self._is_lone_token(last)
                and not noun.spread
                and ({Trait.LINE, Trait.REGION}.isdisjoint(noun.traits))
            )
        return item != path.scope or item == self._root

    def _is_lone_token(self, move: Move) -> bool:
        """Whether the move has named a line that one token fills, such as `begin`."""
        if not self._scene.careful or Trait.LINE not in move.noun.traits or move.item == self._root:
            return False
        return bool(self._scene.index.tokens.equal_to(*move.item))

    def _is_everything(self, item: Bounds, goal: Bounds) -> bool:
        """Whether naming the item would narrow nothing, like the line of a one-line program."""
        content_end = self._scene.index.content_end
        return item[0] == 0 and (item == self._root or goal[1] <= content_end <= item[1])

    def _make(self, option: _Option, path: _Path, aim: _Aim) -> None:
        """Take the move, or first set out for its anchors."""
        move, node = option.move, option.after
        so_far = path.price + option.price, path.disliked + option.disliked
        scope, marks = path.scope, path.marks + move.selector.mark
        if anchors := move.pick.anchors:
            owed: Move | None = move
            if (depth := aim.depth + 1) > MAX_ANCHOR_DEPTH:
                return
            rest = aim.rest + (move.item != aim.goal) * self._least_step(aim, nested=True)
            for anchor in reversed(anchors):
                if anchor == move.item or not within(anchor, scope):
                    return
                shape = shape_of(self._scene.index, anchor)
                aim = _Aim(anchor, shape, scope, owed, aim, depth, rest)
                owed, rest = None, rest + self._least_step(aim, nested=False)
            self._wait(_Path(*so_far, node, scope, aim, marks, path.trail))
            return
        trail = (*path.trail, move)
        while move.item == aim.goal:
            if self._is_lone_token(move):
                self._wait(_Path(*so_far, node, move.item, aim, marks, trail))
                if aim.then is None:
                    return  # The target is named as itself, and not as its line.
            if aim.then is None:
                if node.accepting:
                    self._wait(_Path(*so_far, node, move.item, None, marks, trail))
                return
            if aim.owed is None:
                if "TO" in node.next:
                    self._wait(_Path(*so_far, node.next["TO"], aim.base, aim.then, marks, trail))
                return
            move, aim = aim.owed, aim.then
            if (admits := move.selector.admits) and not admits(move, trail):
                return
            trail = (*trail, move)
        if not node.next:
            return
        path = _Path(*so_far, node, move.item, aim, marks, trail)
        if self._promises_a_bound(path, aim):
            self._expand(path, aim, None)
        else:
            self._wait(path)

    def _promises_a_bound(self, path: _Path, aim: _Aim) -> bool:
        """Whether to go on at once. Nothing can be pruned until one reference is complete."""
        if self._bound < inf or self._threshold == inf or aim.then or not self._scene.careful:
            return False
        is_cheap = path.price < self._costs["awkward_step"] and not path.disliked
        return is_cheap and len(path.trail) < MAX_STEPS and self._is_small(path.scope)
