"""What the search hands a selector, and what it gets back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from msggen.operators.nouns import Noun
from msggen.source.index import Index
from msggen.source.items import Bounds, Items

Loads = tuple[tuple[str, float], ...]


@dataclass(slots=True)
class Scene:
    """What holds for a whole search. `careful` is set by the grammar's terminal CAREFULLY."""

    index: Index
    channels: frozenset[str]
    careful: bool
    visible: Bounds | None
    previous: Bounds | None
    cursor: Bounds | None

    def extent(self, start: int, end: int) -> int:
        """How many things the eye passes over between the offsets."""
        first_token, last_token = self.index.tokens.window(start, end)
        first_word, last_word = self.index.words.window(start, end)
        return max(last_token - first_token, last_word - first_word)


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

    def doubts(self, start: int, end: int) -> int:
        if not self.scene.careful:
            return 0
        return self.noun.doubts(self.scene.index, self.items, self.scope, start, end)


class Wording:
    """The English of a step, with slots: {noun}, {k}, {ordinal}, {name}, {title}, {0} and {1}.

    The numbered slots take the phrases of anchors, less the `shared` word that starts them.
    `link` leads to the scope; the "counted" and "marked" ones differ from noun to noun.
    """

    def __init__(self, template: str, link: str = "in", shared: str = "") -> None:
        self.template = template
        self.link = link
        self.shared = shared
        self.anchors = ("{0}" in template) + ("{1}" in template)
        self.says_noun = "{noun}" in template
        self.takes_scope = "{scope}" in template
        slots = self.anchors * (2 if shared else 1) + self.says_noun + 2 * self.takes_scope
        self.words = len(template.split()) - slots

    def link_for(self, noun: Noun) -> str:
        return {"counted": noun.counted_link, "marked": noun.marked_link}.get(self.link, self.link)


@dataclass(slots=True)
class Pick:
    """One way in which a selector picks the item out.

    `loads` are its features under any grammar, and `effort` those that a careful one adds.
    `anchors` are the places that the reader must find first.
    """

    wording: Wording
    index: int | None
    among: int
    loads: Loads = ()
    effort: Loads = ()
    anchors: tuple[Bounds, ...] = ()
    name: str = ""


@dataclass(frozen=True, eq=False)
class Selector:
    """`channel` is what the display must offer. One that is `unscoped` follows no other step.
    `admits` may discard a move once the steps to its anchors are known.

    The rest let the search prune without trying it. `least_words` is the length of its shortest
    phrase, with a noun and anchors of one word each, and `always` a feature that each of its picks
    has. One that `scans` has a reader search the scope for a scattered noun; one that is
    `anchored` never picks without an anchor.
    """

    terminal: str
    name: str
    picks: Callable[[Listing], Iterable[Pick]]
    least_words: int
    channel: str = ""
    mark: str = ""
    unscoped: bool = False
    always: str = ""
    scans: bool = False
    anchored: bool = False
    admits: Callable[[Index, "Move", Sequence["Move"]], bool] | None = None


@dataclass(slots=True)
class Move:
    """A noun and a selector, applied."""

    noun: Noun
    selector: Selector
    pick: Pick
    item: Bounds
    nested: bool
    words: int
