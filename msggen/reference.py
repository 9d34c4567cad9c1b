"""References: the ways to point at a span."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from os import PathLike

from msggen.english.phrases import phrase_of
from msggen.errors import UsageError
from msggen.operators.features import Features, costs_with
from msggen.operators.moves import Scene
from msggen.operators.selectors import MARK_STYLES
from msggen.search.branch_and_bound import Search, Trail
from msggen.search.grammar import Grammar, load_grammar
from msggen.source import Program, Span
from msggen.source.program import bounds_in

CHANNELS = (*MARK_STYLES, "line_numbers")
DEFAULT_CHANNELS = ("highlight", "arrow", "line_numbers")


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that the reader does: pick `span` out of a list of `among` things.

    `index` is the number that is counted to or named, if there is one.
    """

    noun: str
    selector: str
    index: int | None
    among: int
    span: Span


@dataclass(frozen=True, slots=True)
class Mark:
    """Something that the display draws: a highlight, a blink or an arrow."""

    style: str
    span: Span


class Reference:
    """One way to point at a span. Its phrase and features are worked out when first read."""

    __slots__ = ("_careful", "_features", "_moves", "_phrase", "_program", "cost")

    def __init__(self, program: Program, moves: Trail, cost: float, careful: bool) -> None:
        self._program = program
        self._moves = moves
        self._careful = careful
        self._phrase = ""
        self._features = Features()
        self.cost = cost

    @property
    def phrase(self) -> str:
        self._phrase = self._phrase or phrase_of(self._moves)
        return self._phrase

    @property
    def span(self) -> Span:
        """The target."""
        return Span(self._program, *self._moves[-1].item)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(
            Step(
                move.noun.name,
                move.selector.name,
                move.pick.index,
                move.pick.among,
                Span(self._program, *move.item),
            )
            for move in self._moves
        )

    @property
    def selectors(self) -> tuple[str, ...]:
        """The selector of each step."""
        return tuple([move.selector.name for move in self._moves])

    @property
    def marks(self) -> tuple[Mark, ...]:
        marking = [move for move in self._moves if move.selector.mark]
        return tuple([Mark(m.selector.mark, Span(self._program, *m.item)) for m in marking])

    @property
    def features(self) -> Features:
        if not self._features:
            features = Features(constant=1.0)
            for move in self._moves:
                loads = ((move.noun.feature, 1), *move.pick.loads)
                if self._careful:
                    loads += (("phrase_words", move.words), *move.pick.effort)
                for name, value in loads:
                    if value:
                        features[name] = features.get(name, 0.0) + value
            self._features = features
        return self._features

    def __eq__(self, other: object) -> bool:
        return self.steps == other.steps if isinstance(other, Reference) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.steps)

    def __repr__(self) -> str:
        return f"<Reference {self.phrase!r} {self.cost:.2f} s>"


def references(
    target: Span,
    *,
    channels: Iterable[str] = DEFAULT_CHANNELS,
    grammar: str | PathLike[str] = "full",
    costs: Mapping[str, float] | None = None,
    previous: Span | None = None,
    visible: Span | None = None,
) -> Iterator[Reference]:
    """Every reference to the target, lazily and cheapest first."""
    return search(
        target, channel_set(channels), load_grammar(grammar), costs_with(costs), previous, visible
    )


def search(
    target: Span,
    channels: frozenset[str],
    grammar: Grammar,
    costs: Mapping[str, float],
    previous: Span | None,
    visible: Span | None,
    threshold: float = inf,
) -> Iterator[Reference]:
    """The references within `threshold` times the cheapest, from settings already checked."""
    if not isinstance(target, Span):
        raise UsageError(f"A target is a Span, as from program.find, not {type(target).__name__}.")
    program, careful = target.program, grammar.careful
    remembered = bounds_in(program, previous, "previous")
    shown = bounds_in(program, visible, "visible")
    if visible is not None and shown is None:
        raise UsageError("The visible span is of another text than the target.")
    if remembered:
        channels = _with_memory(channels)
    scene = Scene(program.index, channels, careful, shown, remembered)
    found = Search(scene, grammar.start, (target.start, target.end), costs, threshold)
    return (Reference(program, moves, cost, careful) for cost, moves in found)


def channel_set(channels: Iterable[str]) -> frozenset[str]:
    if isinstance(channels, str) or not isinstance(channels, Iterable):
        raise UsageError(f'Channels are a list of names, such as ["highlight"], not {channels!r}.')
    listed = list(channels)
    for channel in listed:
        if channel not in CHANNELS:
            raise UsageError(f"{channel!r} is not a channel. They are: {', '.join(CHANNELS)}.")
    return frozenset(listed)


@lru_cache
def _with_memory(channels: frozenset[str]) -> frozenset[str]:
    return channels | {"memory"}
