"""What the search hands a selector, and what it gets back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import log
from typing import Any, Protocol

from msggen.operators.nouns import Noun, Trait
from msggen.operators.style import NO_REGION, Dislikes
from msggen.operators.terms.containing import Holding, In, On, Opening, Starting
from msggen.operators.terms.evaluator import Term
from msggen.operators.terms.kinds import Every, Nested
from msggen.operators.terms.picking import The
from msggen.source.index import Index
from msggen.source.items import Bounds, Items

Loads = tuple[tuple[str, float], ...]

# Past this many tokens a person skims or uses the editor's search, so the effort grows slowly.
_READ_THROUGH = 150
_SKIMMING = 30
# The lines that a person has in view at once.
SCREENFUL = 20
_OPTIONS = ("side", "edge", "style", "memory", "depth")
NEED_AN_ARTICLE = (Holding, Opening, Starting, Nested)


class Wording(Protocol):
    """The little that the search must know of the language in which its steps will be said."""

    def length(self, noun: Noun, pick: "Pick") -> int:
        """The words that a step adds to a phrase, less any link to its scope."""

    def is_also_a_name(self, noun: Noun, scope: Bounds, times: int) -> bool:
        """Whether the word for the noun is in the scope so often, as a variable called `number`."""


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
    mark_distances: dict[int, Loads] = field(default_factory=dict)  # Every noun and style asks.

    def extent(self, start: int, end: int) -> float:
        """How many things the eye passes over between the offsets."""
        first_token, last_token = self.index.tokens.window(start, end)
        first_word, last_word = self.index.words.window(start, end)
        return skimmed(max(last_token - first_token, last_word - first_word))

    def lookup_effort(self, scope: Bounds) -> float:
        """The items passed in running the eye down the starts of the lines, as for a heading."""
        return skimmed(self.lines_in(scope)) / 2

    def lines_in(self, stretch: Bounds) -> int:
        index = self.index
        return index.line_of(min(stretch[1], index.content_end)) - index.line_of(stretch[0]) + 1

    def search_dislikes(self, scope: Bounds) -> Dislikes:
        """What is wrong with any search of the scope, whatever is sought."""
        return (NO_REGION,) if scope == self.index.whole and not self.is_all_in_view else ()

    @property
    def is_all_in_view(self) -> bool:
        return self.index.lines.counted <= SCREENFUL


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

    @property
    def is_countable(self) -> bool:
        """Whether every reader would take the item for one of the noun's."""
        return self.items.countable(self.position, self.position + 1)

    @property
    def in_a_region(self) -> bool:
        """Whether the phrase names some part of the program, be it for the target or a landmark."""
        return self.scope != self.scene.index.whole

    def doubts(self, start: int, end: int) -> int:
        if self.scene.literal:
            return 0
        index, noun = self.scene.index, self.noun
        doubts = noun.doubts(index, self.items, self.scope, start, end)
        return doubts or noun.misnames(index, self.items, start, end)


@dataclass(slots=True)
class Pick:
    """One way in which a selector picks the item out.

    `form` is the term that it makes, and `kind` the one for what the item is: by its noun, by its
    `name`, or by both. With no form, the kind stands alone. `option` is a value such as a side.
    `loads` are its features under any grammar, and `effort` those that a careful one adds.
    `anchors` are the places that the reader must find first. Only a careful grammar has `dislikes`.
    """

    form: type[Term] | None
    index: int | None = None
    among: int = 1
    loads: Loads = ()
    effort: Loads = ()
    anchors: tuple[Bounds, ...] = ()
    kind: type[Term] = Every
    name: str = ""
    option: str = ""
    backwards: bool = False
    dislikes: Dislikes = ()

    @property
    def rank(self) -> int:
        return -(self.index or 1) if self.backwards else self.index or 1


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


def term_of(moves: Sequence[Move], careful: bool) -> Term:
    """Each move takes the terms of its anchors and its scope off a stack, and leaves its own."""
    stack: list[tuple[Move, Term]] = []
    for move in moves:
        pick = move.pick
        anchors = [stack.pop() for _ in pick.anchors][::-1]
        outer, scope = stack.pop() if move.nested else (None, None)
        values: dict[str, object] = {"noun": move.noun, "name": pick.name, "number": pick.index}
        values |= {"rank": pick.rank} | dict.fromkeys(_OPTIONS, pick.option)
        if anchors:
            (first_move, first), (last_move, last) = anchors[0], anchors[-1]
            values |= {"anchor": first, "first": first, "last": last}
            values |= {"number": first_move.pick.index, "last_number": last_move.pick.index}
        if scope:
            values["scope"] = scope
        values["kind"] = term = _filled(pick.kind, values)
        if pick.form:
            term = _filled(pick.form, values)
        is_scoped = "scope" in term.__struct_fields__
        if pick.form in NEED_AN_ARTICLE:
            term = The(term)
        if outer and scope and not is_scoped:
            term = (On if careful and Trait.LINE in outer.noun.traits else In)(term, scope)
        stack.append((move, term))
    return stack.pop()[1]


def _filled(term: type[Term], values: dict[str, object]) -> Term:
    """A term with those of its fields that have a value. The rest keep their defaults."""
    return term(**{field: values[field] for field in term.__struct_fields__ if values.get(field)})
