"""The programs and agents that the server keeps between calls, within a bound."""

import sys
import threading
from collections import OrderedDict, deque
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from msggen.adapting.priors import new_learner
from msggen.agent import Agent
from msggen.errors import UsageError
from msggen.logs.checks import checked_name, user_name
from msggen.operators.features import DEFAULT_COSTS
from msggen.source import Program
from msggen.source.catalogue import language_of_file
from msggen.store.history import REMEMBERED_MESSAGES
from msggen.store.store import Store

EVERYONE = "default"
"""What is opened for this user is there for any other who has no file of that name."""
MOST_PROGRAMS = 64
MOST_DROPPED_NAMES = 10_000
MOST_USERS = 500
MOST_LEARNERS = 10_000
MOST_BYTES = 2**29
"""For the programs, and as many again for the agents."""
# What a program takes at most, once its indexes and its tree have been built.
_BYTES_PER_CHARACTER = 40
_BYTES_PER_TOKEN = 600


def _indexed_size(program: Program) -> int:
    return len(program.text) * _BYTES_PER_CHARACTER + program.index.tokens.size * _BYTES_PER_TOKEN


class _File(NamedTuple):
    user: str
    name: str


class Programs:
    """Open files, and texts with no name. Each stays one `Program`, with its indexes."""

    def __init__(self) -> None:
        self._recent: OrderedDict[_File | Program, Program] = OrderedDict()
        self._dropped: OrderedDict[_File, int] = OrderedDict()
        self._lock = threading.RLock()

    def get(self, text: str, language: str) -> Program:
        program = Program(text, language)
        return self._keep(program, program)

    def open(self, user: str, name: str, text: str, language: str | None) -> Program:
        file = _File(user_name(user), checked_name("A file's name", name))
        earlier = self._recent.get(file)
        language = language or (earlier.language if earlier else language_of_file(name, ""))
        if not language:
            raise UsageError(
                f'The name {name!r} does not tell the "language". Add it: "text" fits any.'
            )
        return self._keep(file, Program(text, language, name))

    def named(self, user: str, name: str) -> Program:
        with self._lock:
            if program := self._recent.get(file := self._file(user, name)):
                return self._keep(file, program)
            raise UsageError(
                f"{name!r:.260} is not open, or was dropped from memory. Open it again, with its "
                f"text. {self.listed(user)}"
            )

    def open_for(self, user: str) -> list[Program]:
        with self._lock:
            files = [file for file in self._recent if isinstance(file, _File)]
            return [self._recent[file] for file in files if file == self._file(user, file.name)]

    def listed(self, user: str) -> str:
        names = [repr(program.name) for program in reversed(self.open_for(user))]
        return f"The newest open: {', '.join(names[:10])}." if names else "Nothing is open."

    def refuse_if_edits_were_dropped(self, user: str, shown: Program) -> None:
        """A message has its own text to go on with, unless the person now sees another."""
        with self._lock:
            last = self._dropped.get(self._file(user, shown.name or ""))
            if last is not None and last != hash(shown):
                self.named(user, shown.name or "")

    def _file(self, user: str, name: str) -> _File:
        own = _File(user, name)
        return own if own in self._recent or own in self._dropped else _File(EVERYONE, name)

    def _keep(self, key: _File | Program, program: Program) -> Program:
        with self._lock:
            if self._recent.get(key) != program:
                self._recent[key] = program
            self._recent.move_to_end(key)
            program = self._recent[key]
            while len(self._recent) > 1 and self._is_full():
                oldest, dropped = self._recent.popitem(last=False)
                if isinstance(oldest, _File):
                    self._dropped[oldest] = hash(dropped)
            while len(self._dropped) > MOST_DROPPED_NAMES:
                self._dropped.popitem(last=False)
            return program

    def _is_full(self) -> bool:
        size = sum(map(_indexed_size, self._recent.values()))
        return len(self._recent) > MOST_PROGRAMS or size > MOST_BYTES


@dataclass
class _Seat:
    """An agent holds its last programs with the indexes, and in memory its messages' texts."""

    agent: Agent
    text_sizes: deque[int]
    last_programs: tuple[Program, ...] = ()
    size: int = 0


class Agents:
    """One agent for each recent user. Dropping one loses nothing that it has learned."""

    def __init__(self, store: Store | None, learner: str = "robust-caw") -> None:
        self._store = store
        self._learner = learner
        self._seats: OrderedDict[str, _Seat] = OrderedDict()
        self._size = 0
        self._learner_of = lru_cache(MOST_LEARNERS)(lambda _: new_learner(learner, DEFAULT_COSTS))
        self._lock = threading.Lock()

    def get(self, user: str, *programs: Program) -> Agent:
        """The user's agent. Give the programs of its newest message, which it holds."""
        with self._lock:
            if (seat := self._seats.get(user)) is None:
                seat = self._seats[user] = self._new_seat(user)
            self._seats.move_to_end(user)
            if programs and programs != seat.last_programs:
                self._weigh(seat, programs)
            while len(self._seats) > MOST_USERS or (self._size > MOST_BYTES and self._seats):
                self._size -= self._seats.popitem(last=False)[1].size
            return seat.agent

    def _new_seat(self, user: str) -> _Seat:
        if self._store:
            return _Seat(Agent(user, store=self._store, learner=self._learner), deque(maxlen=0))
        agent = Agent(user, learner=self._learner_of(user))
        return _Seat(agent, deque(maxlen=2 * REMEMBERED_MESSAGES))

    def _weigh(self, seat: _Seat, programs: tuple[Program, ...]) -> None:
        seat.last_programs = programs
        seat.text_sizes.append(sum(sys.getsizeof(program.text) for program in programs))
        size = sum(seat.text_sizes) + min(sum(map(_indexed_size, programs)), MOST_BYTES // 2)
        self._size += size - seat.size
        seat.size = size
