"""One user's profile and turns, kept in memory. `StoredHistory` has the same members."""

import time
from collections import OrderedDict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msggen.adapting.choosing import Request
from msggen.errors import UnknownMessageError
from msggen.logs.profile import Observation, Profile
from msggen.logs.records import Turn
from msggen.logs.turns import place_in_files, program_of
from msggen.operators.vocabulary import Vocabulary
from msggen.output.message import Message
from msggen.source import Program

REMEMBERED_MESSAGES = 1000


class Present(NamedTuple):
    """What the next turn starts from. `vocabulary` has all of the profile's features."""

    profile: Profile
    vocabulary: Vocabulary
    next_number: int


class MemoryHistory:
    """Knows its newest turns by id, and any turn for as long as the host holds its message.

    A turn's `program` is here the text itself. A `Program` with its indexes is some forty times
    as large, and a host may make one anew for each turn, so only the last turn's are kept.
    """

    logs_candidates = False

    def __init__(self, profile: Profile, vocabulary: Vocabulary) -> None:
        self._profile = profile
        self._vocabulary = vocabulary
        self._turns = 0
        self._programs: list[Program] = []
        self._open: OrderedDict[str, Turn] = OrderedDict()
        self._closed: OrderedDict[str, Turn] = OrderedDict()
        self._held: WeakKeyDictionary[Message, Turn] = WeakKeyDictionary()

    def present(self) -> Present:
        return Present(self._profile, self._vocabulary, self._turns + 1)

    def now(self) -> float:
        return time.monotonic()

    def add(self, message: Message, turn: Turn, request: Request) -> None:
        # Equal texts are held once, however often the host reads its file.
        held = {program: program.text for program in self._programs}
        programs = message.programs
        place_in_files(turn, request, programs, lambda program: held.get(program, program.text))
        self._programs = [
            program_of(file, file.program, [*self._programs, *programs]) for file in turn.files
        ] or self._programs
        self._turns = turn.number
        self._held[message] = turn
        _remember(self._open, turn)

    def find(self, message: Message | str) -> tuple[Turn, list[Program]]:
        turn = self._turn(message)
        return turn, [program_of(file, file.program, self._programs) for file in turn.files]

    def observe(self, message: Message | str, seen: Observation) -> None:
        turn = self._turn(message)
        self._profile.observe(turn, seen, self.now())
        self._open.pop(turn.id, None)
        _remember(self._closed, turn)

    def close(self) -> None:
        self._open.clear()
        self._closed.clear()
        self._held.clear()

    def _turn(self, message: Message | str) -> Turn:
        held = self._held.get(message) if isinstance(message, Message) else None
        id = id_of(message)
        if turn := held or self._open.get(id) or self._closed.get(id):
            return turn
        raise UnknownMessageError(
            f"This agent has no message {id!r:.80}. With no store it knows only its own "
            f"newest {REMEMBERED_MESSAGES:,} by id."
        )


def id_of(message: Message | str) -> str:
    return message.id if isinstance(message, Message) else message


def _remember(turns: OrderedDict[str, Turn], turn: Turn) -> None:
    turns[turn.id] = turn
    if len(turns) > REMEMBERED_MESSAGES:
        turns.popitem(last=False)
