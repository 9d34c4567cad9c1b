"""The places where the parser can stand, and the moves that lead on from each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from msggen.operators.moves import Selector
from msggen.operators.nouns import NOUNS, Noun, Trait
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


class Reach(IntEnum):
    """How far a move has the reader look over its scope."""

    DIRECT = auto()
    """Not at all, as with a mark or a line's number."""
    LOOKUP = auto()
    """Down the starts of the lines, as for a heading."""
    SCAN = auto()
    """Through all of the text."""


class Setting(NamedTuple):
    """All that decides which moves are worth trying at a node. With no `reach`, any will do."""

    shape: tuple[str, ...]
    channels: frozenset[str]
    careful: bool
    nested: bool
    reach: Reach | None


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
        self._branches: dict[Setting, list[Branch]] = {}

    @cached_property
    def next(self) -> dict[str, "Node"]:
        return self._successors()

    def branches(self, setting: Setting) -> list[Branch]:
        """The moves worth trying in a setting."""
        if setting not in self._branches:
            branches = (self._branch(*named, setting) for named in self.operators.nouns)
            self._branches[setting] = [branch for branch in branches if branch]
        return self._branches[setting]

    def _branch(self, noun: Noun, terminal: str, setting: Setting) -> Branch | None:
        if noun.shapes and {*noun.shapes}.isdisjoint(setting.shape):
            return None
        is_small = "several tokens" not in setting.shape
        outer = is_small and (noun.spread or (setting.careful and Trait.COMPOUND in noun.traits))
        # A marked token is called a word or a number, and not an argument or a condition.
        unmarked = is_small and setting.careful and Trait.OPERAND in noun.traits
        selectors = [
            (selector, after)
            for selector, after in self.selectors_for(noun, terminal)
            if (not selector.channel or selector.channel in setting.channels)
            and not (selector.unscoped if setting.nested else selector.scoped)
            and setting.reach in (None, _reach_of(noun, selector, after))
            and not (outer and _is_final(selector, after))
            and not (unmarked and selector.mark)
        ]
        if not selectors:
            return None
        least_words = min(selector.least_words for selector, _ in selectors)
        final = all(_is_final(*move) for move in selectors)
        return Branch(noun, least_words, final, outer, selectors)

    def selectors_for(self, noun: Noun, terminal: str) -> Iterator[tuple[Selector, "Node"]]:
        """The selectors that may follow a noun here and apply to it, each with the next node."""
        following = self.next[terminal].next if terminal in self.next else {}
        for selector in self.operators.selectors if following else ():
            if selector.terminal in following and selector.applies_to(noun):
                yield selector, following[selector.terminal]


def _is_final(selector: Selector, after: Node) -> bool:
    return selector.final or not after.next


def _reach_of(noun: Noun, selector: Selector, after: Node) -> Reach:
    if _must_scan(noun, selector, after):
        return Reach.SCAN
    return Reach.LOOKUP if selector.looks_up else Reach.DIRECT


def _must_scan(noun: Noun, selector: Selector, after: Node, depth: int = 2) -> bool:
    """Whether the move searches its scope, or else every way to find its anchor does."""
    if not selector.anchored:
        return selector.scans and noun.scattered
    return depth > 0 and all(
        _must_scan(anchor, *move, depth - 1)
        for anchor, terminal in after.operators.nouns
        for move in after.selectors_for(anchor, terminal)
    )
