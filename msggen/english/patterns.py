"""Constructions, and the notation of their patterns.

In a pattern, `{kind}` is a slot, `<in>` one of the lexicon's word classes and `(a|b c)` a choice
of words. A `?` makes any of them optional. "the" may always be left out, so it is only said.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

_ELEMENT = re.compile(r"(\{\w+\}|<\w+>|\([^)]*\)|[^\s?]+)(\??)")
# The slots of what is said, under the names by which the reader knows them.
_READ_AS = {
    "{scope}": "{place}",
    "{anchor}": "{place}",
    "{link}": "<in>",
    "{keyword}": "{name}",
    "{figure}": "{name}",
    "{line_number}": "{number}",
}


@dataclass(frozen=True, eq=False)
class Construction:
    """One way to put words together: what it `says`, what else it `reads`, and what that means.

    It makes a phrase of a `category`, which other patterns take as a slot. `meaning` takes the
    reader, the scope, and a value for each slot. `doubt` is added to its readings; of all the
    readings of a phrase, only the least doubtful count. A `fallback` is tried only if the other
    constructions give the same words no meaning, or a strained one. The patterns in `exact` are
    never said, but are read as surely as those that are.
    """

    category: str
    meaning: Callable[..., Any]
    says: str = ""
    reads: tuple[str, ...] = ()
    exact: tuple[str, ...] = ()
    doubt: float = 0.0
    fallback: bool = False

    def sequences(self, *, exact: bool) -> Iterator[tuple[str, ...]]:
        """Each sequence of labels that the construction reads, or only the exact ones."""
        for pattern in filter(None, (self.says, *self.exact, *(() if exact else self.reads))):
            elements = [
                (_READ_AS.get(label, label), "") if optional else (_READ_AS.get(label, label),)
                for label, optional in _ELEMENT.findall(pattern)
                if label != "the"
            ]
            for labels in product(*elements):
                yield tuple(filter(None, labels))


@dataclass
class State:
    """A beginning that several patterns share."""

    next: dict[str, "State"] = field(default_factory=dict)
    complete: list[Construction] = field(default_factory=list)

    def add(self, labels: tuple[str, ...], construction: Construction) -> None:
        state = self
        for label in labels:
            state = state.next.setdefault(label, State())
        if construction not in state.complete:
            state.complete.append(construction)
