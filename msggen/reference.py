"""References: the ways to point at a span."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from os import PathLike
from typing import Literal, TypeAlias, cast, get_args

from msggen.errors import UsageError
from msggen.operators.features import Features, features_of
from msggen.operators.moves import Scene, term_of
from msggen.operators.selectors import MARK_STYLES, MarkStyle
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.search.branch_and_bound import Search, Trail
from msggen.search.grammar import Grammar, load_grammar
from msggen.source import Span
from msggen.source.program import bounds_in, is_another_file
from msggen.wording.files.names import with_file
from msggen.wording.locale import Locale, LocaleName, locale_named
from msggen.wording.realiser import Realiser

Channel: TypeAlias = Literal[MarkStyle, "line_numbers"]
CHANNELS: tuple[Channel, ...] = get_args(Channel)
DEFAULT_CHANNELS: tuple[Channel, ...] = ("highlight", "arrow", "line_numbers")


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

    style: MarkStyle
    span: Span


@dataclass(frozen=True, slots=True)
class View:
    """What the person has in mind and in sight: the last place, the screen and the cursor.

    They are spoken to in the `locale`. `names_files` says that the message has several files.
    """

    previous: Span | None = None
    visible: Span | None = None
    cursor: Span | None = None
    locale: LocaleName = "en"
    names_files: bool = False

    @property
    def spans(self) -> tuple[Span | None, Span | None, Span | None]:
        return self.previous, self.visible, self.cursor


class Reference:
    """One way to point at `span`, the target, which is expected to take `cost` seconds.

    `file` is the name of its program, if the phrase ends with it.
    """

    def __init__(
        self,
        span: Span,
        phrase: str,
        cost: float,
        features: Mapping[str, float],
        steps: Iterable[Step],
        marks: Iterable[Mark],
        file: str | None = None,
    ) -> None:
        self.file = file
        self.span = span
        self.phrase = phrase
        self.cost = cost
        self.features = Features(features)
        self.steps = tuple(steps)
        self.marks = tuple(marks)

    @property
    def selectors(self) -> tuple[str, ...]:
        """The selector of each step."""
        return tuple(step.selector for step in self.steps)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reference):
            return NotImplemented
        return self.steps == other.steps and self.phrase == other.phrase

    def __hash__(self) -> int:
        return hash(self.steps)

    def __reduce__(self) -> tuple[object, ...]:
        parts = self.span, self.phrase, self.cost, dict(self.features), self.steps, self.marks
        return Reference, (*parts, self.file)

    def __repr__(self) -> str:
        return f"<Reference {self.phrase!r} {self.cost:.2f} s>"


class _FoundReference(Reference):
    """A reference from the search. Most are never said, so each part is made when first read."""

    def __init__(
        self,
        span: Span,
        moves: Trail,
        cost: float,
        realiser: Realiser,
        careful: bool,
        locale: Locale,
        file: str | None,
    ) -> None:
        self.file = file
        self.span = span
        self.cost = cost
        self._moves = moves
        self._realiser = realiser
        self._careful = careful
        self._locale = locale

    def __getattr__(self, part: str) -> object:
        if part not in _MAKERS:
            raise AttributeError(part)
        made = _MAKERS[part](self)
        setattr(self, part, made)
        return made

    @property
    def selectors(self) -> tuple[str, ...]:
        return tuple([move.selector.name for move in self._moves])

    def _phrase(self) -> str:
        phrase = self._realiser.say(term_of(self._moves, self._careful))
        return with_file(phrase, self.file, self._locale) if self.file else phrase

    def _steps(self) -> tuple[Step, ...]:
        program = self.span.program
        return tuple(
            Step(
                move.noun.name,
                move.selector.name,
                move.pick.index,
                move.pick.among,
                Span(program, *move.item),
            )
            for move in self._moves
        )

    def _marks(self) -> tuple[Mark, ...]:
        program = self.span.program
        marking = [(cast(MarkStyle, move.selector.mark), move.item) for move in self._moves]
        return tuple([Mark(style, Span(program, *item)) for style, item in marking if style])

    def _features(self) -> Features:
        return features_of(self._moves, self._careful)


_MAKERS = {
    "phrase": _FoundReference._phrase,
    "steps": _FoundReference._steps,
    "marks": _FoundReference._marks,
    "features": _FoundReference._features,
}


def references(
    target: Span,
    *,
    channels: Iterable[Channel] = DEFAULT_CHANNELS,
    grammar: str | PathLike[str] = "full",
    costs: Mapping[str, float] | None = None,
    previous: Span | None = None,
    visible: Span | None = None,
    cursor: Span | None = None,
    vocabulary: Vocabulary | None = None,
    locale: LocaleName = "en",
) -> Iterator[Reference]:
    """Every reference to the target, lazily and cheapest first."""
    vocabulary = checked_vocabulary(vocabulary)
    return search(
        target,
        channel_set(channels),
        load_grammar(grammar, vocabulary),
        vocabulary.costs_with(costs),
        View(previous, visible, cursor, locale),
    )


def search(
    target: Span,
    channels: frozenset[str],
    grammar: Grammar,
    costs: Mapping[str, float],
    view: View,
    threshold: float = inf,
) -> Iterator[Reference]:
    """The references within `threshold` times the cheapest, from settings already checked."""
    if not isinstance(target, Span):
        raise UsageError(f"A target is a Span, as from program.find, not {type(target).__name__}.")
    program, careful = target.program, grammar.careful
    remembered = bounds_in(program, view.previous, "previous")
    shown = bounds_in(program, view.visible, "visible")
    cursor = bounds_in(program, view.cursor, "cursor")
    elsewhere = [span for span in view.spans if span and is_another_file(span.program, program)]
    if view.visible and not shown:
        if view.visible not in elsewhere:
            raise UsageError("The visible span is of another text than the target.")
        channels = channels.difference(MARK_STYLES)
    if view.cursor and not cursor and view.cursor not in elsewhere:
        raise UsageError("The cursor is a span of another text than the target.")
    if remembered:
        channels = _with_memory(channels)
    locale = locale_named(view.locale)
    realiser = Realiser(locale, program.index)
    scene = Scene(
        program.index, realiser, channels, careful, grammar.literal, shown, remembered, cursor
    )
    span = Span(program, target.start, target.end)
    found = Search(scene, grammar.start, (target.start, target.end), costs, threshold)
    file = program.name if elsewhere or view.names_files else None
    return (
        _FoundReference(span, moves, cost, realiser, careful, locale, file) for cost, moves in found
    )


def channel_set(channels: Iterable[str]) -> frozenset[Channel]:
    if isinstance(channels, str) or not isinstance(channels, Iterable):
        raise UsageError(f'Channels are a list of names, such as ["highlight"], not {channels!r}.')
    listed = list(channels)
    for channel in listed:
        if channel not in CHANNELS:
            raise UsageError(f"{channel!r} is not a channel. They are: {', '.join(CHANNELS)}.")
    return frozenset(channel for channel in CHANNELS if channel in listed)


@lru_cache
def _with_memory(channels: frozenset[str]) -> frozenset[str]:
    return channels | {"memory"}
