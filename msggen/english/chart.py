"""Parsing a phrase in every way at once. Parses that share words share their nodes."""

from msggen.english.dictionary import patterns
from msggen.english.lattice import Lattice
from msggen.english.meanings.values import Derivation, Node
from msggen.english.patterns import State
from msggen.errors import LimitError

MAX_PARSING_STEPS = 60_000
_ALSO_SERVES_AS = {"{sort}": ("{kind}",)}


class Chart:
    """Works from the last word to the first, so all that follows a word is known when it is met.

    An `exact` chart has only msggen's own wordings, and only words that are not in doubt.
    """

    def __init__(self, lattice: Lattice, *, exact: bool) -> None:
        self._lattice = lattice
        self._exact = exact
        self._first_states = patterns(exact=exact)[0].next
        self._steps = 0
        self._starting: list[dict[str, list[Node]]] = [{} for _ in range(len(lattice.tokens) + 1)]
        for start in reversed(range(len(lattice.tokens))):
            self._fill(start)

    def phrases(self) -> list[Node]:
        """The parses of the whole phrase."""
        stops = self._lattice.stops()
        starting = (self._starting[start] for start in sorted(self._lattice.starts()))
        whole = (node for nodes in starting for node in nodes.get("{phrase}", ()))
        parses = list(dict.fromkeys(node for node in whole if node.stop in stops))
        if self._exact:
            # In "the heading of function ok", the last word is not talk that can be left off.
            longest = max((node.stop for node in parses), default=0)
            return [node for node in parses if node.stop == longest]
        return parses

    def _fill(self, start: int) -> None:
        position = self._lattice.positions[start]
        self._start = start
        self._made: dict[tuple[str, int], Node] = {}
        self._waiting = [node for node in position.nodes if not (self._exact and node.doubt > 0)]
        starting = self._starting[start]
        while self._waiting:
            node = self._waiting.pop()
            for label in (node.label, *_ALSO_SERVES_AS.get(node.label, ())):
                starting.setdefault(label, []).append(node)
                if state := self._first_states.get(label):
                    self._extend(state, node.stop, (node,) if label[0] == "{" else ())
        if position.optional:
            for label, nodes in self._starting[start + 1].items():
                starting[label] = [*starting.get(label, ()), *nodes]

    def _extend(self, state: State, stop: int, slots: tuple[Node, ...]) -> None:
        self._steps += 1
        if self._steps > MAX_PARSING_STEPS:
            raise LimitError("The phrase can be read in too many ways. Say it in fewer words.")
        for construction in state.complete:
            key = construction.category, stop
            if (node := self._made.get(key)) is None:
                node = self._made[key] = Node(construction.category, self._start, stop)
                self._waiting.append(node)
            node.derivations[Derivation(construction, slots)] = None
        following = self._starting[stop]
        # A set's order differs between processes, and the order of parses can decide a reading.
        for label in sorted(state.next.keys() & following.keys()):
            for node in following[label]:
                longer = (*slots, node) if label[0] == "{" else slots
                self._extend(state.next[label], node.stop, longer)
