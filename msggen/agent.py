"""One user's loop: prune, choose, say, observe."""

import math
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from numbers import Real
from os import PathLike
from typing import Any, Self
from weakref import WeakKeyDictionary

from msggen.errors import AlreadyObservedError, UnknownMessageError, UsageError
from msggen.learners import Choice, Learner
from msggen.operators.features import costs_with
from msggen.operators.grammar import load_grammar
from msggen.output.message import SLOT, Message
from msggen.profile import costs_of, feature_rows, new_learner
from msggen.reference import DEFAULT_CHANNELS, Reference, channel_set
from msggen.source import Span
from msggen.speaker import Attempt, Decision, Request, Speaker

DEFAULT_THRESHOLD = 1.3
NOT_UNDERSTOOD_PENALTY = 10.0
SHORTEST_REACTION = 0.2
REMEMBERED_MESSAGES = 1000


@dataclass(slots=True)
class _Turn:
    id: str
    request: Request
    decisions: list[Decision]
    tags: Mapping[str, Any] | None
    said_at: float
    observed: bool = False


class Agent:
    """Points at places for one user, and learns from how long they take."""

    def __init__(
        self,
        user: str = "default",
        *,
        store: str | PathLike[str] | None = None,
        learner: str | Learner = "robust-caw",
        channels: Iterable[str] = DEFAULT_CHANNELS,
        grammar: str | PathLike[str] = "full",
        costs: Mapping[str, float] | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        explore: float = 0.0,
        seed: int | None = None,
    ) -> None:
        if not isinstance(user, str) or not user:
            raise UsageError(f"The user is a name, not {user!r}.")
        if not isinstance(threshold, Real) or not float(threshold) >= 1:
            raise UsageError(
                f"The threshold is a multiple of the cheapest cost, 1 or more, not {threshold!r}."
            )
        if not isinstance(explore, Real) or not 0 <= float(explore) <= 1:
            raise UsageError(f"explore is a share of turns, from 0 to 1, not {explore!r}.")
        if seed is not None and not isinstance(seed, int):
            raise UsageError(f"The seed is a whole number or None, not {seed!r}.")
        if store is not None:
            raise UsageError("There is no store yet.")
        self.user = user
        self._speaker = Speaker(channel_set(channels), load_grammar(grammar), threshold, explore)
        self._learner = new_learner(learner, costs_with(costs))
        self._nonce = os.urandom(8).hex()
        self._seed = self._nonce if seed is None else seed
        self._lock = threading.RLock()
        self._turns = 0
        self._open: OrderedDict[str, _Turn] = OrderedDict()
        self._closed: OrderedDict[str, _Turn] = OrderedDict()
        self._held: WeakKeyDictionary[Message, _Turn] = WeakKeyDictionary()

    @property
    def costs(self) -> dict[str, float]:
        """Feature name to this user's seconds per unit."""
        return costs_of(self._learner)

    def candidates(
        self, target: Span, *, previous: Span | None = None, visible: Span | None = None
    ) -> list[Reference]:
        """The pruned list that the learner would choose from, cheapest first."""
        return self._speaker.candidates(target, self.costs, previous, visible)

    def say(
        self,
        template: str,
        *targets: Span,
        previous: Span | None = None,
        visible: Span | None = None,
        tags: Mapping[str, Any] | None = None,
    ) -> Message:
        """Put a reference to each target in its `{}`."""
        if not isinstance(template, str):
            raise UsageError(f'The template is a str such as "Look at {{}}.", not {template!r}.')
        if (slots := template.count(SLOT)) != len(targets):
            raise UsageError(
                f"The template has {slots} slot{'s' * (slots != 1)} {{}} for "
                f"{len(targets)} target{'s' * (len(targets) != 1)}."
            )
        if len(targets) > 1 and len({getattr(target, "program", None) for target in targets}) > 1:
            raise UsageError("The targets of one message must be spans of one program.")
        return self._say(Request(template, targets, previous, visible, ((),) * slots), tags)

    def observe(
        self, message: Message | str, seconds: float | None = None, understood: bool = True
    ) -> None:
        """Learn from how long the user took over a message. With no `seconds`, since `say`."""
        if seconds is not None and not (isinstance(seconds, Real) and 0 <= seconds < math.inf):
            raise UsageError(f"The seconds must be finite and not negative, not {seconds!r}.")
        with self._lock:
            turn = self._find(message)
            if turn.observed:
                raise AlreadyObservedError(f"Message {turn.id} has been observed already.")
            spent = time.monotonic() - turn.said_at if seconds is None else float(seconds)
            spent += NOT_UNDERSTOOD_PENALTY * (not understood)
            if spent >= SHORTEST_REACTION and turn.decisions:
                self._learner.update(_whole_message(turn), -spent)
            turn.observed = True
            self._open.pop(turn.id, None)
            _remember(self._closed, turn)

    def rephrase(self, message: Message | str) -> Message:
        """Say a message again by other means. If it is open, it counts as not understood."""
        with self._lock:
            turn = self._find(message)
            if not turn.observed:
                self.observe(message, understood=False)
            tried = tuple(
                (*earlier, Attempt(said.phrase, tuple(step.selector for step in said.steps)))
                for earlier, decision in zip(turn.request.tried, turn.decisions, strict=True)
                for said in [decision.reference]
            )
            return self._say(replace(turn.request, tried=tried), turn.tags)

    def close(self) -> None:
        """Let go of the store."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _say(self, request: Request, tags: Mapping[str, Any] | None) -> Message:
        with self._lock:
            number = self._turns + 1
            decisions = self._speaker.decide(
                request, self._learner, self.costs, lambda slot: _draw(self._seed, number, slot)
            )
            self._turns = number
            said = [decision.reference for decision in decisions]
            message = Message(f"{self._nonce}-{number}", request.template, said)
            turn = self._held[message] = _Turn(
                message.id, request, decisions, tags, time.monotonic()
            )
            _remember(self._open, turn)
            return message

    def _find(self, message: Message | str) -> _Turn:
        if isinstance(message, Message):
            turn = self._held.get(message)
        else:
            turn = self._open.get(str(message)) or self._closed.get(str(message))
        if turn is None:
            raise UnknownMessageError(
                f"This agent has no message {getattr(message, 'id', message)!r}. With no store it "
                f"knows only its own newest {REMEMBERED_MESSAGES:,} by id."
            )
        return turn


def _remember(turns: OrderedDict[str, _Turn], turn: _Turn) -> None:
    turns[turn.id] = turn
    if len(turns) > REMEMBERED_MESSAGES:
        turns.popitem(last=False)


def _draw(seed: int | str, turn: int, slot: int) -> float:
    digest = blake2b(f"{seed}/{turn}/{slot}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def _whole_message(turn: _Turn) -> Choice:
    """One choice for the summed features, with `constant` once and the template's own words."""
    words = sum(any(map(str.isalnum, word)) for word in turn.request.template.split())
    extra = {"template_words": words, "constant": 1 - len(turn.decisions)}
    features = feature_rows([extra])[0]
    for decision in turn.decisions:
        features += decision.choice.features
    return replace(turn.decisions[0].choice, features=features)
