"""Working out what a parsed phrase means. Each part means a set, and the choice is made last."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any, Protocol

from msggen.english.meanings.values import Derivation, Listed, Node
from msggen.errors import LimitError, escaped
from msggen.operators.nouns import Noun
from msggen.source.items import Bounds
from msggen.source.program import Program, Span, quote

# A reading that needs more allowances than this is chance, and not what was meant.
MAX_DOUBT = 4.5
# One that needs this many may be chance too, so its near rivals are kept.
STRAINED = 3.0
RIVALS_MARGIN = 0.75
MAX_PLACES = 400
MAX_EVALUATIONS = 20_000


class Words(Protocol):
    """The words of the phrase, by the positions of its tokens."""

    def text_of(self, start: int, stop: int) -> str: ...

    def names_an_area(self, start: int, stop: int) -> bool:
        """Whether the words say by themselves where in the program to look."""


@dataclass(frozen=True)
class Context:
    """What is known besides the parse. A `literal` phrase is counted as the paper counts."""

    program: Program
    marks: Sequence[tuple[str, Bounds]]
    previous: Bounds | None
    literal: bool
    word_for: Callable[[Noun], str]
    words: Words
    antecedent: Sequence[Bounds] = ()
    """What "one" stands for in "the if, the one on line 5"."""


class Reader:
    """`cut_short` is the least doubt of any reading that had too many places to follow."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.index = context.program.index
        self.cut_short = inf
        self.complaint: Callable[[], str] | None = None
        self.count_ran_out = False
        self._known: dict[tuple[Node, Bounds], tuple[Any, float]] = {}
        self._evaluations = 0

    def places(self, node: Node, scope: Bounds) -> Iterable[tuple[Bounds, float]]:
        """Each place that an item, a place or a phrase may mean in the scope, with its doubt."""
        found: dict[Bounds, float] = self._meaning(node, scope, self._places)
        return found.items()

    def lists(self, kind: Node, scope: Bounds) -> list[Listed]:
        """Each reading of a kind that has places in the scope."""
        found: list[Listed] = self._meaning(kind, scope, self._lists)
        return found

    def members(self, kind: Node, scope: Bounds) -> Iterator[tuple[Bounds, float]]:
        for listed in self.lists(kind, scope):
            for place in self.at_most(listed.places, listed.doubt):
                yield place, listed.doubt

    def places_with_one_as(
        self, antecedent: Sequence[Bounds], node: Node, scope: Bounds
    ) -> dict[Bounds, float]:
        """The same as `places`, where the word "one" stands for any of some places."""
        inner = Reader(replace(self.context, antecedent=sorted(antecedent)))
        inner._evaluations = self._evaluations
        found = dict(inner.places(node, scope))
        self._evaluations = inner._evaluations
        return found

    def at_most(self, places: Sequence[Bounds], doubt: float = 0.0) -> Sequence[Bounds]:
        """The places, or the first of too many. Then no reading that rests on them is trusted."""
        if len(places) <= MAX_PLACES:
            return places
        self.cut_short = min(self.cut_short, doubt)
        return places[:MAX_PLACES]

    def complain(self, why: Callable[[], str]) -> None:
        """Note why a reading has no place. The likeliest reading is tried first, so it is kept."""
        self.complaint = self.complaint or why

    def label(self, bounds: Bounds) -> str:
        """A place, for an error message."""
        span = Span(self.context.program, *bounds)
        if bounds == self.index.lines.bounds(span.line - 1):
            return f"line {span.line}"
        if bounds == self.index.whole:
            return "the program"
        return f"{quote(span.text)} at {span.line}:{span.column}"

    def words_of(self, node: Node) -> str:
        """A part of the phrase, for an error message."""
        return escaped(self.context.words.text_of(node.start, node.stop)[:60])

    def names_an_area(self, node: Node) -> bool:
        return self.context.words.names_an_area(node.start, node.stop)

    def calls_it_a_word(self, node: Node) -> bool:
        """Whether this part of the phrase starts as "the word total" does."""
        return self.words_of(node).lower().removeprefix("the ").startswith("word ")

    def text(self, bounds: Bounds) -> str:
        return self.index.text[bounds[0] : bounds[1]]

    def line_around(self, bounds: Bounds) -> Bounds:
        """From the start of a place's first line to the end of its last."""
        index = self.index
        first, last = index.line_of(bounds[0]), index.line_of(bounds[1])
        return index.lines.starts[first], max(index.lines.ends[last], bounds[1])

    def is_line(self, bounds: Bounds) -> bool:
        return bounds == self.index.lines.bounds(self.index.line_of(bounds[0]))

    def is_line_but_no_token(self, bounds: Bounds) -> bool:
        """A token that fills its line, such as `begin`, is taken as the token."""
        return self.is_line(bounds) and not self.index.tokens.equal_to(*bounds)

    def _meaning(self, node: Node, scope: Bounds, work_out: Callable[[Node, Bounds], Any]) -> Any:
        if (known := self._known.get((node, scope))) is None:
            self._evaluations += 1
            if self._evaluations > MAX_EVALUATIONS:
                raise LimitError("The phrase fits too many places to try. Name the line.")
            outer, self.cut_short = self.cut_short, inf
            known = self._known[node, scope] = work_out(node, scope), self.cut_short
            self.cut_short = outer
        self.cut_short = min(self.cut_short, known[1])
        return known[0]

    def _places(self, node: Node, scope: Bounds) -> dict[Bounds, float]:
        found: dict[Bounds, float] = {}
        cut_short = surest = inf
        for derivation in sorted(node.derivations, key=_doubt_of):
            if derivation.construction.fallback and min(found.values(), default=inf) < STRAINED:
                continue
            readings, cut = self._apply(derivation, scope)
            for place, doubt in readings:
                if doubt < found.get(place, MAX_DOUBT):
                    found[place] = doubt
                if cut == inf:
                    surest = min(surest, doubt)
            cut_short = min(cut_short, cut)
        # A reading that was followed to its end outweighs an equal one that was too vague for that.
        self.cut_short = cut_short if cut_short < min(surest, MAX_DOUBT) else inf
        return found

    def _lists(self, node: Node, scope: Bounds) -> list[Listed]:
        found: list[Listed] = []
        for derivation in sorted(node.derivations, key=_doubt_of):
            lists, cut = self._apply(derivation, scope)
            found += lists
            self.cut_short = min(self.cut_short, cut)
        return found

    def _apply(self, derivation: Derivation, scope: Bounds) -> tuple[list[Any], float]:
        """What one derivation means, and the doubt at which it was cut short, if it was."""
        values = [slot if slot.derivations else slot.value for slot in derivation.slots]
        doubt = _doubt_of(derivation)
        outer, self.cut_short = self.cut_short, inf
        meant = [
            replace(each, doubt=each.doubt + doubt)
            if isinstance(each, Listed)
            else (each[0], each[1] + doubt)
            for each in derivation.construction.meaning(self, scope, *values)
            if not isinstance(each, Listed) or each.places
        ]
        cut, self.cut_short = self.cut_short + doubt, outer
        return meant, cut


def _doubt_of(derivation: Derivation) -> float:
    doubt = derivation.construction.doubt
    for slot in derivation.slots:
        doubt += slot.doubt
    return doubt


def grouped(readings: Iterable[tuple[Bounds, float]], like: Listed) -> Iterator[Listed]:
    """Places with their doubts, as one list for each doubt, of the same kind as `like`."""
    by_doubt: dict[float, set[Bounds]] = defaultdict(set)
    for place, doubt in readings:
        by_doubt[doubt].add(place)
    for doubt, places in by_doubt.items():
        in_order = sorted(places, key=lambda place: (place[0], -place[1]))
        yield Listed(in_order, like.doubt + doubt, like.said, like.noun)
