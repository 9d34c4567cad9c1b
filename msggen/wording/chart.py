"""Parsing a phrase in every way at once. The terms of the same words and category are one term."""

from typing import Any, NamedTuple

from msggen.errors import LimitError
from msggen.operators.terms.evaluator import Either, Liberties
from msggen.wording.lattice import Edge, Lattice
from msggen.wording.patterns import State

SKIPPED = "word skipped"
STRAINED = "strained as"
_MOST_STEPS = 20_000
# How many words in a row a loose reading may skip, and how many tokens it may join.
_MOST_SKIPPED = 2
_LONGEST_LOOSE = 30
_WIDER = {
    "{proper}": ("{sort}", "{kind}", "{item}", "{place}"),
    "{sort}": ("{kind}",),
    "{line}": ("{item}", "{place}"),
    "{item}": ("{place}",),
}
# People leave out articles, so that any kind is a place.
_LOOSELY_WIDER = _WIDER | {"{sort}": _WIDER["{proper}"][1:], "{kind}": ("{item}", "{place}")}


class _Match(NamedTuple):
    """A pattern as far as it has been matched."""

    state: State
    stop: int
    values: tuple[Any, ...]
    liberties: Liberties


class Chart:
    """Works from the last word to the first, so all that follows a word is known when it is met."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._exact = lattice.dictionary.exact
        self._wider = _WIDER if self._exact else _LOOSELY_WIDER
        self._steps = 0
        count = len(lattice.tokens)
        self._starting: list[dict[str, list[Edge]]] = [{} for _ in range(count + 1)]
        for start in reversed(range(count)):
            self._fill(start)

    def places(self) -> list[Edge]:
        """Each run of words that makes a place, with its `Either` as the value."""
        return [edge for starting in self._starting for edge in starting.get("{place}", ())]

    def _fill(self, start: int) -> None:
        self._start = start
        self._made: dict[tuple[str, int], Either] = {}
        edges = self._lattice.edges[start]
        self._waiting = [edge for edge in edges if not (self._exact and edge.liberties)]
        starting, first_states = self._starting[start], self._lattice.dictionary.patterns.next
        while self._waiting:
            edge = self._waiting.pop()
            for label in (edge.label, *self._wider.get(edge.label, ())):
                starting.setdefault(label, []).append(edge)
                if state := first_states.get(label):
                    values = (edge.value,) if label[0] == "{" else ()
                    self._extend(_Match(state, edge.stop, values, edge.liberties))

    def _extend(self, match: _Match) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise LimitError("The phrase can be read in too many ways. Say it in fewer words.")
        state, stop, values, liberties = match
        for construction, wording, fields in state.complete:
            term = construction.term(**dict(zip(fields, values, strict=True)))
            if not term.makes_sense() or (self._exact and not wording.suits(term)):
                continue
            key = construction.makes, stop
            if key not in self._made:
                self._made[key] = Either([])
                label = f"{{{construction.makes}}}"
                self._waiting.append(Edge(label, self._start, stop, self._made[key]))
            strain = (f"{STRAINED} {wording.words}",) if wording in construction.strains else ()
            self._made[key].options.append((term, liberties + strain))
        for at, skipped in self._resuming(stop) if state.next else ():
            for label, edges in self._starting[at].items():
                for edge in edges if label in state.next else ():
                    if self._exact or edge.stop - self._start <= _LONGEST_LOOSE:
                        longer = (*values, edge.value) if label[0] == "{" else values
                        taken = liberties + skipped + edge.liberties
                        self._extend(_Match(state.next[label], edge.stop, longer, taken))

    def _resuming(self, stop: int) -> list[tuple[int, Liberties]]:
        """Where a pattern may go on, with the price of the words that it passes over."""
        lattice = self._lattice
        found: list[tuple[int, Liberties]] = [(stop, ())]
        for at in range(stop, len(lattice.tokens)):
            skipped = found[-1][1]
            if lattice.skippable[at] and len(skipped) < _MOST_SKIPPED:
                skipped += (SKIPPED,)
            elif not lattice.optional[at]:
                break
            found.append((at + 1, skipped))
        return found
