"""What the search hands a selector, and what it gets back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import log
from typing import Any, Protocol

from msggen.operators.nouns import Noun, Trait
from msggen.source.index import Index
from msggen.source.items import Bounds, Items

Loads = tuple[tuple[str, float], ...]

# Past this many tokens a person skims or uses the editor's search, so the effort grows slowly.
_READ_THROUGH = 150
_SKIMMING = 30


class Wording(Protocol):
    """The little that the search must know of the language in which its steps will be said."""

    def length(self, noun: Noun, pick: "Pick") -> int:
        """The words that a step adds to a phrase, less any link to its scope."""

    def is_also_a_name(self, noun: Noun, scope: Bounds) -> bool:
        """Whether the word for the noun stands in the scope, like a variable called `number`."""


@dataclass(slots=True)
class Scene:
    """What holds for a whole search.

    `careful` is set by the grammar's terminal CAREFULLY. A `literal` search has only the paper's
    operators, and counts as the paper does, even where a reader might count otherwise.
    """

    index: Index
    wording: Wording
    channels: frozenset[str]
    careful: bool
    literal: bool
    visible: Bounds | None
    previous: Bounds | None
    cursor: Bounds | None

    def extent(self, start: int, end: int) -> float:
        """How many things the eye passes over between the offsets."""
        first_token, last_token = self.index.tokens.window(start, end)
        first_word, last_word = self.index.words.window(start, end)
        return skimmed(max(last_token - first_token, last_word - first_word))

    def lookup_effort(self, scope: Bounds) -> float:
        """The items passed in running the eye down the starts of the lines, as for a heading."""
        index = self.index
        last = index.line_of(min(scope[1], index.content_end))
        return skimmed(last - index.line_of(scope[0]) + 1) / 2


def skimmed(things: int) -> float:
    """How many of a number of things are really looked at in a search."""
    if things <= _READ_THROUGH:
        return things
    return _READ_THROUGH + _SKIMMING * log(things / _READ_THROUGH)


@dataclass(slots=True)
class Listing:
    """A noun's items from `low` up to `high` in a scope. The one at `position` holds the goal."""

    scene: Scene
    noun: Noun
    items: Items
    scope: Bounds
    low: int
    high: int
    position: int
    item: Bounds
    goal: Bounds
    nested: bool  # the scope is a place that the phrase has named, with "of" or "in"
    for_anchor: bool  # the goal is a landmark or the end of a range, not the target
    shared: dict[object, Any] = field(default_factory=dict)  # what several selectors work out

    @property
    def among(self) -> int:
        return self.high - self.low

    def doubts(self, start: int, end: int) -> int:
        if self.scene.literal:
            return 0
        return self.noun.doubts(self.scene.index, self.items, self.scope, start, end)


@dataclass(slots=True)
class Pick:
    """One way in which a selector picks the item out.

    `form` names the construction that says it, and `kind` the one that says what the item is: by
    its noun, by its `name`, or by both. `option` is the form's one variable word, such as a side.
    `loads` are its features under any grammar, and `effort` those that a careful one adds.
    `anchors` are the places that the reader must find first.
    """

    form: str
    index: int | None = None
    among: int = 1
    loads: Loads = ()
    effort: Loads = ()
    anchors: tuple[Bounds, ...] = ()
    kind: str = "noun"
    name: str = ""
    option: str = ""
    backwards: bool = False


@dataclass(frozen=True, eq=False)
class Selector:
    """A way to pick an item. It applies to the nouns that have one of the traits in `needs`.

    `channel` is what the display must offer. One that is `unscoped` follows no other step, and
    one that is `scoped` always follows one. `admits` may discard a move once the steps to its
    anchors are known.

    The rest let the search prune without trying it. `least_words` is a lower bound on the length
    of its phrase, anchors included, and `always` a feature that each of its picks has. One that
    `scans` has a reader search the scope for a scattered noun; one that is `anchored` never picks
    without an anchor; one that `looks_up` has the effort of `lookup_effort`; and one that is
    `final` only ever picks the goal itself.
    """

    terminal: str
    name: str
    picks: Callable[[Listing], Iterable[Pick]]
    least_words: int
    needs: tuple[Trait, ...] = ()
    channel: str = ""
    mark: str = ""
    unscoped: bool = False
    scoped: bool = False
    always: str = ""
    scans: bool = False
    anchored: bool = False
    looks_up: bool = False
    final: bool = False
    admits: Callable[["Move", Sequence["Move"]], bool] | None = None

    def applies_to(self, noun: Noun) -> bool:
        return not self.needs or any(trait in noun.traits for trait in self.needs)


@dataclass(slots=True)
class Move:
    """A noun and a selector, applied."""

    noun: Noun
    selector: Selector
    pick: Pick
    item: Bounds
    nested: bool
    words: int
