"""What an agent needs of its memory, and the memory that lives and dies with it."""

import time
from collections import OrderedDict
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

from msggen.choosing import Attempt, Decision, Request
from msggen.errors import UnknownMessageError
from msggen.learners import Choice, Learner
from msggen.output.message import Message
from msggen.priors import feature_rows
from msggen.reference import Reference, View
from msggen.source.items import Bounds
from msggen.source.program import Program, Span, bounds_in

REMEMBERED_MESSAGES = 1000


@dataclass(slots=True)
class Said:
    """A turn as the agent has just made it."""

    id: str
    number: int
    request: Request
    decisions: list[Decision]
    tags: dict[str, Any] | None
    rephrases: str | None

    def features(self) -> dict[str, float]:
        """Those of the whole message: summed, with `constant` once and the template's words."""
        total: dict[str, float] = {}
        for decision in self.decisions:
            for name, value in decision.reference.features.items():
                total[name] = total.get(name, 0.0) + value
        total["constant"] = 1.0
        if words := sum(any(map(str.isalnum, word)) for word in self.request.template.split()):
            total["template_words"] = float(words)
        return total


class Remembered(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def observed(self) -> bool: ...


T = TypeVar("T", bound=Remembered)


class History(Protocol[T]):
    """One user's learner and turns. All calls but `close` are made inside `transaction`."""

    def transaction(self, write: bool) -> AbstractContextManager[object]:
        """With `write`, no other worker changes this user until it ends."""

    def learner(self) -> Learner:
        """The agent's learner, with all that any worker has taught it."""

    def next_number(self) -> int: ...

    def add(self, message: Message, said: Said) -> None: ...

    def find(self, message: Message | str) -> T: ...

    def age(self, turn: T) -> float:
        """The seconds since the turn was said."""

    def settle(self, turn: T, seconds: float, understood: bool, taught: float | None) -> None:
        """Close a turn. The learner that chose it takes it to have cost `taught` seconds."""

    def again(self, turn: T) -> tuple[Request, dict[str, Any] | None]:
        """The turn's request, with what it said counted as tried, and its tags."""

    def close(self) -> None: ...


def attempt_of(reference: Reference) -> Attempt:
    return Attempt(reference.phrase, reference.selectors)


@dataclass(slots=True)
class _Kept:
    """A turn in memory. It holds the program's text but not the program, whose indexes are some
    forty times as large, and which a host may make anew for each turn."""

    id: str
    clock: float
    choice: Choice | None
    template: str
    text: str
    places: list[Bounds | None]  # previous, visible, then the targets
    tried: tuple[tuple[Attempt, ...], ...]
    tags: dict[str, Any] | None
    features: dict[str, float]
    observed: bool = False


class MemoryHistory:
    """Knows its newest turns by id, and any turn for as long as the host holds its message."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._turns = 0
        self._program = Program("")
        self._open: OrderedDict[str, _Kept] = OrderedDict()
        self._closed: OrderedDict[str, _Kept] = OrderedDict()
        self._held: WeakKeyDictionary[Message, _Kept] = WeakKeyDictionary()

    def transaction(self, write: bool) -> AbstractContextManager[object]:
        return nullcontext()

    def learner(self) -> Learner:
        return self._learner

    def next_number(self) -> int:
        return self._turns + 1

    def add(self, message: Message, said: Said) -> None:
        request = said.request
        if request.targets and request.targets[0].program != self._program:
            self._program = request.targets[0].program
        spans = (request.view.previous, request.view.visible, *request.targets)
        slots = zip(request.tried, message.references, strict=True)
        turn = self._held[message] = _Kept(
            said.id,
            time.monotonic(),
            said.decisions[0].choice if said.decisions else None,
            request.template,
            self._program.text,
            [bounds_in(self._program, span) for span in spans],
            tuple([(*earlier, attempt_of(reference)) for earlier, reference in slots]),
            said.tags,
            said.features(),
        )
        self._turns = said.number
        _remember(self._open, turn)

    def find(self, message: Message | str) -> _Kept:
        if isinstance(message, Message):
            turn = self._held.get(message)
            message = message.id
        else:
            turn = None
        if turn := turn or self._open.get(message) or self._closed.get(message):
            return turn
        raise UnknownMessageError(
            f"This agent has no message {message!r:.80}. With no store it knows only its own "
            f"newest {REMEMBERED_MESSAGES:,} by id."
        )

    def age(self, turn: _Kept) -> float:
        return time.monotonic() - turn.clock

    def settle(self, turn: _Kept, seconds: float, understood: bool, taught: float | None) -> None:
        if taught is not None and (first := turn.choice):
            row = feature_rows([turn.features])[0]
            choice = Choice(first.index, first.probabilities, row, first.trial, first.explored)
            self._learner.update(choice, -taught)
        turn.observed = True
        self._open.pop(turn.id, None)
        _remember(self._closed, turn)

    def again(self, turn: _Kept) -> tuple[Request, dict[str, Any] | None]:
        program = self._program if self._program.text == turn.text else Program(turn.text)
        previous, visible, *spans = (at and Span(program, *at) for at in turn.places)
        targets = tuple(filter(None, spans))
        return Request(turn.template, targets, View(previous, visible), turn.tried), turn.tags

    def close(self) -> None:
        self._open.clear()
        self._closed.clear()
        self._held.clear()


def _remember(turns: OrderedDict[str, _Kept], turn: _Kept) -> None:
    turns[turn.id] = turn
    if len(turns) > REMEMBERED_MESSAGES:
        turns.popitem(last=False)
