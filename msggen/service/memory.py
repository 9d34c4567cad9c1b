"""The programs and agents that the server keeps between calls, within a bound."""

import sys
import threading
from collections import OrderedDict, deque
from dataclasses import dataclass
from functools import lru_cache

from msggen.agent import Agent
from msggen.learners import Learner
from msggen.operators.features import DEFAULT_COSTS
from msggen.priors import new_learner
from msggen.source import Program
from msggen.store.history import REMEMBERED_MESSAGES
from msggen.store.store import Store

MOST_PROGRAMS = 64
MOST_USERS = 500
MOST_LEARNERS = 10_000
MOST_BYTES = 2**29
"""For the programs, and as many again for the agents."""
# What a program takes at most, once its indexes and its tree have been built.
_BYTES_PER_CHARACTER = 40
_BYTES_PER_TOKEN = 600


def _indexed_size(program: Program) -> int:
    return len(program.text) * _BYTES_PER_CHARACTER + program.index.tokens.size * _BYTES_PER_TOKEN


class Programs:
    """A text that is sent again gives the same `Program`, with the indexes that it has built."""

    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[str, str], Program] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, text: str, language: str) -> Program:
        with self._lock:
            program = self._recent.pop((text, language), None) or Program(text, language)
            self._recent[program.text, language] = program
            while len(self._recent) > 1 and self._is_full():
                self._recent.popitem(last=False)
            return program

    def _is_full(self) -> bool:
        size = sum(map(_indexed_size, self._recent.values()))
        return len(self._recent) > MOST_PROGRAMS or size > MOST_BYTES


@dataclass
class _Seat:
    """An agent holds its last program with the indexes, and in memory its messages' texts."""

    agent: Agent
    text_sizes: deque[int]
    last_program: Program | None = None
    size: int = 0


def _fresh_learner(_user: str) -> Learner:
    return new_learner("robust-caw", DEFAULT_COSTS)


class Agents:
    """One agent for each recent user. Dropping one loses nothing that it has learned."""

    def __init__(self, store: Store | None) -> None:
        self._store = store
        self._seats: OrderedDict[str, _Seat] = OrderedDict()
        self._size = 0
        self._learner_of = lru_cache(MOST_LEARNERS)(_fresh_learner)
        self._lock = threading.Lock()

    def get(self, user: str, program: Program | None = None) -> Agent:
        """The user's agent, which is about to speak of the program if one is given."""
        with self._lock:
            if (seat := self._seats.get(user)) is None:
                seat = self._seats[user] = self._new_seat(user)
            self._seats.move_to_end(user)
            if program is not None and program is not seat.last_program:
                self._weigh(seat, program)
            while len(self._seats) > MOST_USERS or (self._size > MOST_BYTES and self._seats):
                self._size -= self._seats.popitem(last=False)[1].size
            return seat.agent

    def _new_seat(self, user: str) -> _Seat:
        if self._store:
            return _Seat(Agent(user, store=self._store), deque(maxlen=0))
        agent = Agent(user, learner=self._learner_of(user))
        return _Seat(agent, deque(maxlen=2 * REMEMBERED_MESSAGES))

    def _weigh(self, seat: _Seat, program: Program) -> None:
        seat.last_program = program
        seat.text_sizes.append(sys.getsizeof(program.text))
        size = sum(seat.text_sizes) + min(_indexed_size(program), MOST_BYTES // 2)
        self._size += size - seat.size
        seat.size = size
