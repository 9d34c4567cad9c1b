"""Making a store from a log: the turns are copied, and each profile is learned afresh."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from msggen.errors import LearnerError, LogError, StoreError
from msggen.logs.checks import user_name
from msggen.logs.profile import Profile
from msggen.logs.records import Header, Record, Source, Start, Turn
from msggen.operators.selectors import MARK_STYLES
from msggen.output.message import SLOT
from msggen.store.location import Location, locate
from msggen.store.queries import Store
from msggen.store.reading import Log, Skipped, check_header

_DECODER: msgspec.json.Decoder[Record] = msgspec.json.Decoder(Record)


@dataclass(frozen=True)
class Rebuilt:
    store: str
    users: int
    turns: int
    skipped: Skipped


def rebuild(log: Location, into: Location, *, skip_bad: bool = False) -> Rebuilt:
    """Put all of a log into a store, or none of it. The store must not have its users already."""
    place = locate(into)
    is_new = isinstance(place, Path) and not os.path.lexists(place)
    with Log(log, skip_bad) as source:
        try:
            with Store(into, "create") as store, store.transaction(write=True):
                users, turns = load(source, store)
                for user in users:
                    for name in {start.learner for start in store.starts(user)}:
                        [(profile, _)] = deque(relearn(store, user, name), maxlen=1)
                        store.put_profile(profile, os.urandom(8).hex())
        except BaseException:
            if is_new:
                with suppress(OSError):
                    Path(place).unlink()
            raise
        return Rebuilt(store.label, len(users), turns, source.skipped)


def relearn(store: Store, user: str, name: str) -> Iterator[tuple[Profile, Turn | None]]:
    """A profile at each of its starts, and after each observation in the order they were made."""
    starts = [start for start in store.starts(user) if start.learner == name]
    profile = None
    try:
        for turn in store.observed(user, name):
            number = turn.outcome.number if turn.outcome else 0
            while starts and (profile is None or starts[0].after < number):
                yield (profile := Profile.of(starts.pop(0))), None
            if profile:
                profile.learn(turn)
                yield profile, turn
        for start in starts:
            yield Profile.of(start), None
    except LearnerError as error:
        raise LogError(f"The log of {user!r} cannot be learned from. {error}") from None


def load(log: Log, store: Store) -> tuple[set[str], int]:
    """Copy a log's records into a store, without profiles. Gives its users and count of turns."""
    if log.is_minimal():
        raise LogError(
            f"{log.label} is not msggen's own JSONL log. Only evaluate and fit read minimal rows."
        )
    present = set(store.users())
    lengths: dict[str | None, int] = {None: 0}
    started: set[tuple[str, str]] = set()

    def checked(line: bytes) -> Record:
        record = _DECODER.decode(line)
        if isinstance(record, Header):
            check_header(record)
        elif isinstance(record, Start):
            user_name(record.user)
            Profile.of(record)
        elif isinstance(record, Source):
            pass  # Decoding has checked it.
        elif (record.user, record.learner) not in started:
            raise ValueError("no earlier line has the start of this user's learner")
        elif record.program not in lengths:
            raise ValueError("no earlier line has this turn's program")
        elif store.turn(record.user, record.number):
            raise ValueError(f"an earlier line has this user's turn {record.number}")
        else:
            check_turn(record, lengths[record.program])
        return record

    turns = 0
    for record in log.read(checked):
        if isinstance(record, Source):
            lengths[record.digest] = len(record.text)
            store.add_program(record)
        elif isinstance(record, Start):
            if record.user in present:
                raise StoreError(
                    f"{store.label} has the user {record.user!r} already, and is left as it was. "
                    "Rebuild into a new store."
                )
            started.add((record.user, record.learner))
            store.put_start(record)
        elif isinstance(record, Turn):
            turns += 1
            store.put_turn(record)
    return {user for user, _ in started}, turns


def check_turn(turn: Turn, program_length: int) -> None:
    if turn.template.count(SLOT) != len(turn.slots) or bool(turn.slots) != bool(turn.program):
        raise ValueError("the turn's slots do not match its template and program")
    marks = [mark for slot in turn.slots for mark in slot.marks]
    if any(mark.style not in MARK_STYLES for mark in marks):
        raise ValueError(f"a mark's style is not one of {', '.join(MARK_STYLES)}")
    spans = [turn.previous, turn.visible, *(s.target for s in turn.slots), *(m.span for m in marks)]
    if any(span and not span[0] <= span[1] <= program_length for span in spans):
        raise ValueError("a span lies outside the program")
