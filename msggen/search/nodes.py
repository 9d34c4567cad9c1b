"""The places where the parser can stand, and the moves that lead on from each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from msggen.operators.moves import Selector
from msggen.operators.nouns import NOUNS, Noun
from msggen.operators.relations import RELATIONS
from msggen.operators.selectors import SELECTORS

ALL_SELECTORS = (*SELECTORS, *RELATIONS)


@dataclass(slots=True)
class Branch:
    """A noun that may come next, and the selectors that may follow it.

    It is `final` if its item must be the goal, since nothing may come after, and `outer` if its
    item cannot be.
    """

    noun: Noun
    noun_words: int
    least_words: int
    final: bool
    outer: bool
    selectors: list[tuple[Selector, "Node"]]


class Node:
    """Where the parser stands after some operators. What may follow is asked once, when needed."""

    def __init__(self, successors: Callable[[], dict[str, "Node"]], accepting: bool) -> None:
        self._successors = successors
        self.accepting = accepting
        self._branches: dict[object, list[Branch]] = {}

    @cached_property
    def next(self) -> dict[str, "Node"]:
        return self._successors()

    def branches(
        self, shape: tuple[str, ...], channels: frozenset[str], nested: bool, scanning: bool | None
    ) -> list[Branch]:
        """The moves worth trying for a goal of this shape, on these channels.

        With `scanning`, only those that have the reader search the whole scope, or only the rest.
        """
        key = shape, channels, nested, scanning
        if key not in self._branches:
            found = []
            for noun in NOUNS:
                if noun.shapes and {*noun.shapes}.isdisjoint(shape):
                    continue
                selectors = [
                    (selector, after)
                    for selector, after in self._selectors(noun)
                    if (not selector.channel or selector.channel in channels)
                    and not (nested and selector.unscoped)
                    and (scanning is None or scanning == _must_scan(noun, selector, after))
                ]
                if selectors:
                    least_words = min(selector.least_words for selector, _ in selectors)
                    final = not any(after.next for _, after in selectors)
                    outer = noun.spread and "several tokens" not in shape
                    words = len(noun.said.split())
                    found.append(Branch(noun, words, least_words, final, outer, selectors))
            self._branches[key] = found
        return self._branches[key]

    def _selectors(self, noun: Noun) -> list[tuple[Selector, "Node"]]:
        following = self.next[noun.terminal].next if noun.terminal in self.next else {}
        return [(s, following[s.terminal]) for s in ALL_SELECTORS if s.terminal in following]


def _must_scan(noun: Noun, selector: Selector, after: Node, depth: int = 2) -> bool:
    """Whether the move searches its scope, or else every way to find its anchor does."""
    if not selector.anchored:
        return selector.scans and noun.scattered
    return depth > 0 and all(
        _must_scan(anchor, *move, depth - 1)
        for anchor in NOUNS
        for move in after._selectors(anchor)
    )
