"""The one evaluator, which gives each term its places.

A term stands for a set of places in a scope. People stretch a meaning, as when the comma "after"
a word is not right next to it. Each such stretch is a named liberty, which the ranker weighs.
What msggen says takes no liberty, so it is read with none and needs no fitted weight.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from msggen.operators.nouns import Noun, Trait
from msggen.source.index import Index
from msggen.source.items import Bounds

Liberties = tuple[str, ...]
Readings = Iterable[tuple[Bounds, Liberties]]

MOST_PLACES = 400
CUT_SHORT = "cut short"
"""The liberty of following only some of too many places."""
PLURAL = "plural"
"""The liberty of taking a noun in the plural for one thing."""
_MOST_LISTS = 8
_MOST_LANDMARKS = 48


class Found(NamedTuple):
    """One reading of a term: its places in order. With a `noun`, they are all that noun's."""

    places: Sequence[Bounds]
    liberties: Liberties = ()
    noun: Noun | None = None


class Term(Struct, frozen=True):
    """A subclass gives either its `readings`, place by place, or else whole lists by `find`."""

    only_said: ClassVar[bool] = False
    """Whether it adds nothing to a loose reading, which has other terms for the same words."""

    def find(self, evaluator: "Evaluator", scope: Bounds) -> Iterable[Found]:
        return grouped(self.readings(evaluator, scope))

    def readings(self, evaluator: "Evaluator", scope: Bounds) -> Readings:
        raise NotImplementedError

    def makes_sense(self) -> bool:
        """False if its parts do not go together in any program, as in "the type of line"."""
        return True

    def parts(self) -> list[Any]:
        return [getattr(self, field) for field in self.__struct_fields__]

    def names_an_area(self) -> bool:
        """Whether the term says by itself which line or routine to look in."""
        return any(
            part.names_an_area() if isinstance(part, Term) else is_area(part)
            for part in self.parts()
        )


def is_area(part: object) -> bool:
    return isinstance(part, Noun) and (part.spread or Trait.LINE in part.traits)


class Either(Term, frozen=True):
    """All that some words may mean, each with the liberties that it takes with those words."""

    options: list[tuple[Term, Liberties]]

    def find(self, evaluator: "Evaluator", scope: Bounds) -> Iterable[Found]:
        for option, taken in self.options:
            for found in evaluator.found(option, scope):
                yield Found(found.places, taken + found.liberties, found.noun) if taken else found

    def names_an_area(self) -> bool:
        return self.options[0][0].names_an_area()


def plain(term: Term) -> Term:
    """The first of the terms that some words may mean."""
    return plain(term.options[0][0]) if isinstance(term, Either) else term


class Lack(NamedTuple):
    """Why a term has no place: a `code` that a locale words, and what it is about."""

    code: str
    kind: Term | None = None
    place: Bounds = (0, 0)
    amount: int = 0


@dataclass(frozen=True)
class Context:
    """What the person has in sight and in mind. A `literal` count is made as the paper makes it.

    `previous` are the places last spoken of. Of too many places, those near `focus` are followed.
    `word_for` gives the word for a noun, which a program may also have as a name.
    """

    marks: Sequence[tuple[str, Bounds]] = ()
    previous: Sequence[Bounds] = ()
    literal: bool = False
    focus: int = 0
    word_for: Callable[[Noun], str] = attrgetter("name")


class Evaluator:
    """It takes at most `liberties` for a place, and gives up after `work` evaluations."""

    def __init__(
        self, index: Index, context: Context, liberties: int = 0, work: int = 20_000
    ) -> None:
        self.index = index
        self.context = context
        self.is_loose = liberties > 0
        self.is_cut_short = False
        """Whether some places were left untried."""
        self.work_left = work
        self.first_lack: Lack | None = None
        self._most_liberties = liberties
        self._known: dict[tuple[int, Bounds], tuple[Term, list[Found]]] = {}

    def found(self, term: Term, scope: Bounds) -> list[Found]:
        """The readings of a term that have places, those with the fewest liberties first."""
        if isinstance(term, Either) and len(term.options) == 1 and not term.options[0][1]:
            term = term.options[0][0]
        if known := self._known.get((id(term), scope)):
            return known[1]
        self.work_left -= 1
        if self.work_left < 0:
            self.is_cut_short = True
            return []
        lists = [
            found
            for found in term.find(self, scope)
            if found.places and len(found.liberties) <= self._most_liberties
        ]
        if len(lists) > 1:
            lists = _distinct(lists)
        self._known[id(term), scope] = term, lists  # The term is kept, so its id is not reused.
        return lists

    def each(self, term: Term, scope: Bounds) -> Iterator[tuple[Bounds, Liberties]]:
        """Each place of a term once, with the fewest liberties that lead to it."""
        seen: set[Bounds] = set()
        for found in self.found(term, scope):
            places, liberties, _ = self.few(found)
            for place in places:
                if place not in seen:
                    seen.add(place)
                    yield place, liberties

    def landmarks(self, term: Term, scope: Bounds) -> list[tuple[Bounds, Liberties]]:
        """The same, to go on from. Loosely, words that fit all over the text are no landmark."""
        if not self.is_loose:
            return list(self.each(term, scope))
        landmarks: dict[Bounds, Liberties] = {}
        for places, liberties, _ in self.found(term, scope):
            if len(landmarks) + len(places) <= _MOST_LANDMARKS:
                landmarks = dict.fromkeys(places, liberties) | landmarks
        return list(landmarks.items())

    def places(self, term: Term, scope: Bounds | None = None) -> list[Bounds]:
        readings = self.each(term, scope or self.index.whole)
        return sorted({self.index.widen(*place) for place, _ in readings})

    def few(self, found: Found) -> Found:
        """The reading, or its part around the focus if it has too many places to follow."""
        places = found.places
        if len(places) <= MOST_PLACES:
            return found
        self.is_cut_short = True
        first = max(bisect_left(places, (self.context.focus, 0)) - MOST_PLACES // 2, 0)
        return Found(places[first : first + MOST_PLACES], (*found.liberties, CUT_SHORT), found.noun)

    def lack(
        self, code: str, kind: Term | None = None, place: Bounds = (0, 0), amount: int = 0
    ) -> None:
        self.first_lack = self.first_lack or Lack(code, kind, place, amount)


def _distinct(lists: list[Found]) -> list[Found]:
    by_places: dict[object, Found] = {}
    for found in sorted(lists, key=lambda found: len(found.liberties)):
        places = found.places
        is_listed = isinstance(places, list)
        by_places.setdefault(tuple(places) if is_listed else id(places), found)
    return list(by_places.values())[:_MOST_LISTS]


def grouped(readings: Readings, noun: Noun | None = None) -> list[Found]:
    """One list for each set of liberties. Of places that start together, the outer comes first."""
    by_liberties: dict[Liberties, set[Bounds]] = {}
    for place, liberties in readings:
        by_liberties.setdefault(liberties, set()).add(place)
    return [
        Found(sorted(places, key=lambda place: (place[0], -place[1])), liberties, noun)
        for liberties, places in by_liberties.items()
    ]


class Places(Sequence[Bounds]):
    """The bounds at some positions, looked up when asked for: a scope may hold millions."""

    def __init__(self, bounds: Callable[[int], Bounds], positions: range) -> None:
        self._bounds = bounds
        self._positions = positions

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Bounds]:
        return map(self._bounds, self._positions)

    def __getitem__(self, at: Any) -> Any:
        picked = self._positions[at]
        return self._bounds(picked) if isinstance(picked, int) else Places(self._bounds, picked)
