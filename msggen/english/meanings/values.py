"""What a parsed phrase is made of, and what its parts mean."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msggen.english.patterns import Construction
from msggen.operators.nouns import Noun
from msggen.source.items import Bounds, Items

Senses = tuple[tuple[Noun, float], ...]
"""The nouns that a word may mean, each with its doubt."""
Readings = Iterator[tuple[Bounds, float]]
"""The places that some words may mean, each with its doubt."""


@dataclass(frozen=True, slots=True)
class Name:
    """A run of the program's text, as the phrase gives it.

    One that is `in_code` is an English noun too, so its copies in comments do not count.
    """

    text: str
    quoted: bool = False
    after_article: bool = False
    is_figure: bool = False
    in_code: bool = False


class Derivation(NamedTuple):
    construction: Construction
    slots: tuple["Node", ...]


@dataclass(slots=True, eq=False)
class Node:
    """The tokens from `start` up to `stop` as a word with a `value`, or as a phrase.

    The `derivations` of a phrase are the ways in which it can be made of smaller ones.
    """

    label: str
    start: int
    stop: int
    value: Any = None
    doubt: float = 0.0
    derivations: dict[Derivation, None] = field(default_factory=dict)


class Places(Sequence[Bounds]):
    """The bounds at some positions, looked up when asked for: a scope may hold millions."""

    def __init__(self, bounds: Callable[[int], Bounds], positions: Sequence[int]) -> None:
        self._bounds = bounds
        self._positions = positions

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Bounds]:
        return map(self._bounds, self._positions)

    def __getitem__(self, at: Any) -> Any:
        picked = self._positions[at]
        return self._bounds(picked) if isinstance(picked, int) else Places(self._bounds, picked)


@dataclass(slots=True)
class Listed:
    """One reading of a kind: its places in a scope, in order. `said` names the kind in an error.

    `items` is given where the places are all of a noun's in the scope. `is_marginal` tells the
    places that some people would pass over in a count. A list that is only the likelier places
    of another is not `countable`.
    """

    places: Sequence[Bounds]
    doubt: float
    said: str
    noun: Noun | None = None
    items: Items | None = None
    is_marginal: Callable[[Bounds], bool] | None = None
    countable: bool = True
