"""The places where the parser can stand, and the moves that lead on from each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from msggen.operators.moves import Selector
from msggen.operators.nouns import NOUNS, Noun
from msggen.operators.vocabulary import Vocabulary

OTHER_NOUN = "OTHER_NOUN"


class Operators:
    """A vocabulary as one grammar names it. OTHER_NOUN is each added noun that it does not name."""

    def __init__(self, vocabulary: Vocabulary, named: set[str]) -> None:
        built_in = {noun.terminal for noun in NOUNS}
        self.nouns = [
            (noun, noun.terminal if noun.terminal in named | built_in else OTHER_NOUN)
            for noun in vocabulary.nouns
        ]
        self.selectors = vocabulary.selectors
        self.noun_features = {noun.feature for noun in vocabulary.nouns}


@dataclass(slots=True)
class Branch:
    """A noun that may come next, and the selectors that may follow it.

    It is `final` if its item must be the goal, since nothing may come after, and `outer` if its
    item cannot be.
    """

    noun: Noun
    least_words: int
    final: bool
    outer: bool
    selectors: list[tuple[Selector, "Node"]]


class Node:
    """Where the parser stands after some operators. What may follow is asked once, when needed."""

    def __init__(
        self, operators: Operators, successors: Callable[[], dict[str, "Node"]], accepting: bool
    ) -> None:
        self.operators = operators
        self.accepting = accepting
        self._successors = successors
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
            for noun, terminal in self.operators.nouns:
                if noun.shapes and {*noun.shapes}.isdisjoint(shape):
                    continue
                selectors = [
                    (selector, after)
                    for selector, after in self.selectors_for(noun, terminal)
                    if (not selector.channel or selector.channel in channels)
                    and not (selector.unscoped if nested else selector.scoped)
                    and (scanning is None or scanning == _must_scan(noun, selector, after))
                ]
                if selectors:
                    least_words = min(selector.least_words for selector, _ in selectors)
                    final = not any(after.next for _, after in selectors)
                    outer = noun.spread and "several tokens" not in shape
                    found.append(Branch(noun, least_words, final, outer, selectors))
            self._branches[key] = found
        return self._branches[key]

    def selectors_for(self, noun: Noun, terminal: str) -> Iterator[tuple[Selector, "Node"]]:
        """The selectors that may follow a noun here and apply to it, each with the next node."""
        following = self.next[terminal].next if terminal in self.next else {}
        for selector in self.operators.selectors if following else ():
            if selector.terminal in following and selector.applies_to(noun):
                yield selector, following[selector.terminal]


def _must_scan(noun: Noun, selector: Selector, after: Node, depth: int = 2) -> bool:
    """Whether the move searches its scope, or else every way to find its anchor does."""
    if not selector.anchored:
        return selector.scans and noun.scattered
    return depth > 0 and all(
        _must_scan(anchor, *move, depth - 1)
        for anchor, terminal in after.operators.nouns
        for move in after.selectors_for(anchor, terminal)
    )
