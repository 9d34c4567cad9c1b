"""One user's loop: prune, choose, say, observe."""

import math
import os
import threading
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from numbers import Real
from os import PathLike
from typing import Any, Self
from weakref import WeakValueDictionary

from msggen.choosing import Chooser, Request
from msggen.errors import AlreadyObservedError, UsageError
from msggen.learners import Learner
from msggen.logs.checks import plain_tags, user_name
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY
from msggen.output.message import SLOT, Message
from msggen.plurals import plural
from msggen.priors import DEFAULT_THRESHOLD, NOT_UNDERSTOOD_PENALTY, costs_of, new_learner
from msggen.reference import DEFAULT_CHANNELS, Reference, View, channel_set
from msggen.search.grammar import load_grammar
from msggen.source import Program, Span
from msggen.store.history import History, MemoryHistory, Said

SHORTEST_REACTION = 0.2
MAX_SECONDS = 1e11
_LONG_PROGRAM = 50_000
_INDEXED: WeakValueDictionary[int, Program] = WeakValueDictionary()


class Agent:
    """Points at places for one user, and learns from how long they take.

    `store` is a file's path or a postgresql:// URL; with none, nothing is written. `costs` are a
    new user's starting costs. Candidates cost at most `threshold` times the cheapest, and a share
    `explore` of turns picks among them uniformly. Threads may share an agent.
    """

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
        self.user = user_name(user)
        if not _is_number(threshold, 1, math.inf):
            raise UsageError(
                f"The threshold is a multiple of the cheapest cost, 1 or more, not {threshold!r}."
            )
        if not _is_number(explore, 0, 1):
            raise UsageError(f"explore is a share of turns, from 0 to 1, not {explore!r}.")
        if seed is not None and not hasattr(seed, "__index__"):
            raise UsageError(f"The seed is a whole number or None, not {seed!r}.")
        self._chooser = Chooser(
            channel_set(channels),
            load_grammar(grammar, BUILT_IN_VOCABULARY),
            float(threshold),
            float(explore),
        )
        fresh = new_learner(learner, BUILT_IN_VOCABULARY.costs_with(costs))
        self._seed = os.urandom(8).hex() if seed is None else seed
        self._shared = store is not None
        self._lock = threading.Lock()
        self._history: History[Any] | None
        if store is None:
            self._history = MemoryHistory(fresh)
        else:
            from msggen.store.stored_history import StoredHistory, settings_of

            name = learner if isinstance(learner, str) else None
            settings = settings_of(self._chooser, grammar, seed)
            self._history = StoredHistory(store, self.user, name, fresh, settings)

    @property
    def costs(self) -> dict[str, float]:
        """Feature name to this user's seconds per unit."""
        with self._lock, (history := self._open()).transaction(write=False):
            return costs_of(history.learner())

    def candidates(
        self,
        target: Span,
        *,
        previous: Span | None = None,
        visible: Span | None = None,
        cursor: Span | None = None,
    ) -> list[Reference]:
        """The pruned list that the learner would choose from, cheapest first."""
        return self._chooser.candidates(target, self.costs, View(previous, visible, cursor))

    def say(
        self,
        template: str,
        *targets: Span,
        previous: Span | None = None,
        visible: Span | None = None,
        cursor: Span | None = None,
        tags: Mapping[str, Any] | None = None,
    ) -> Message:
        """Put a reference to each target in its `{}`. `tags` are JSON data for the log."""
        if not isinstance(template, str):
            raise UsageError(f'The template is a str such as "Look at {{}}.", not {template!r}.')
        if (slots := template.count(SLOT)) != len(targets):
            raise UsageError(
                f"The template has {plural(slots, 'slot')} {{}} for "
                f"{plural(len(targets), 'target')}."
            )
        if slots > 1 and len({t.program for t in targets if isinstance(t, Span)}) > 1:
            raise UsageError("The targets of one message must be spans of one program.")
        request = Request(template, targets, View(previous, visible, cursor), ((),) * slots)
        logged = None if tags is None else plain_tags(tags)
        if self._shared and slots:
            self._index_ahead(targets[0])
        with self._lock, (history := self._open()).transaction(write=True):
            return self._say(history, request, logged, None)

    def observe(
        self, message: Message | str, seconds: float | None = None, understood: bool = True
    ) -> None:
        """Learn from how long the user took over a message. With no `seconds`, since `say`."""
        if seconds is not None and not _is_number(seconds, 0, MAX_SECONDS):
            raise UsageError(
                f"The seconds must be a finite number, not negative and at most {MAX_SECONDS:g}, "
                f"not {seconds!r:.60}."
            )
        if understood not in (True, False):
            raise UsageError(f"understood is True or False, not {understood!r:.60}.")
        with self._lock, (history := self._open()).transaction(write=True):
            turn = history.find(_message_or_id(message))
            if turn.observed:
                raise AlreadyObservedError(f"Message {turn.id} has been observed already.")
            _settle(history, turn, seconds, bool(understood))

    def rephrase(self, message: Message | str) -> Message:
        """Say a message again by other means. If it is open, it counts as not understood."""
        with self._lock, (history := self._open()).transaction(write=True):
            turn = history.find(_message_or_id(message))
            if not turn.observed:
                _settle(history, turn, None, understood=False)
            return self._say(history, *history.again(turn), turn.id)

    def close(self) -> None:
        """Let go of the store. Every turn is in it already. The agent cannot be used again."""
        with self._lock:
            if self._history:
                self._history.close()
            self._history = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Agent for {self.user!r}>"

    def _open(self) -> History[Any]:
        if self._history is None:
            raise UsageError(f"The agent for {self.user!r} is closed. Make a new one.")
        return self._history

    def _index_ahead(self, target: Span) -> None:
        """Indexing a long program takes seconds, for which other workers should not wait."""
        program = target.program if isinstance(target, Span) else None
        if program and len(program.text) > _LONG_PROGRAM and id(program) not in _INDEXED:
            self.candidates(target)
            _INDEXED[id(program)] = program

    def _say(
        self,
        history: History[Any],
        request: Request,
        tags: dict[str, Any] | None,
        rephrases: str | None,
    ) -> Message:
        number, learner = history.next_number(), history.learner()
        decisions = self._chooser.decide(
            request, learner, costs_of(learner), lambda slot: _draw(self._seed, number, slot)
        )
        id = f"{os.urandom(6).hex()}-{number}"
        message = Message(id, request.template, [decision.reference for decision in decisions])
        said = Said(id, number, request, decisions, tags, rephrases)
        history.add(message, said)
        return message


def _settle(history: History[Any], turn: Any, seconds: float | None, understood: bool) -> None:
    spent = history.age(turn) if seconds is None else float(seconds)
    counted = spent if understood else spent + NOT_UNDERSTOOD_PENALTY
    history.settle(turn, spent, understood, counted if counted >= SHORTEST_REACTION else None)


def _is_number(value: Any, low: float, high: float) -> bool:
    return type(value) is not bool and issubclass(type(value), Real) and bool(low <= value <= high)


def _message_or_id(message: object) -> Message | str:
    if not isinstance(message, Message | str):
        raise UsageError(f"Give the Message that say returned, or its id, not {message!r:.60}.")
    return message


def _draw(seed: int | str, turn: int, slot: int) -> float:
    digest = blake2b(f"{seed}/{turn}/{slot}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
