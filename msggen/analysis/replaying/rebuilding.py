"""Making a store from a log: the turns are copied, and each profile is learned again."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from msggen.errors import LearnerError, LogError, StoreError, UnknownKindError
from msggen.learners import NAMES
from msggen.logs.checks import document_key, user_name
from msggen.logs.profile import Profile
from msggen.logs.reading import Skipped, check_header
from msggen.logs.records import Document, Edited, Header, Record, Source, Start, Turn
from msggen.output.message import SLOT
from msggen.source.changes import edited
from msggen.store.location import Location, locate
from msggen.store.reading import Log
from msggen.store.samples import take_sample
from msggen.store.store import Store, opened
from msggen.store.tables import Tables

_DECODER: msgspec.json.Decoder[Record] = msgspec.json.Decoder(Record)


@dataclass(frozen=True)
class Rebuilt:
    store: str
    users: int
    turns: int
    skipped: Skipped


def rebuild(log: Store | Location, into: Store | Location, *, skip_bad: bool = False) -> Rebuilt:
    """Put all of a log into a store, or none of it. The store must not have its users already."""
    place = None if isinstance(into, Store) else locate(into)
    new_file = place if isinstance(place, Path) and not os.path.lexists(place) else None
    with Log(log, skip_bad) as source:
        if (present := _users_if_old(into)) is not None:
            # Opening it would migrate it, so a rebuild that fails must do so before that.
            _fill(source.scratch(), source, present)
        try:
            with opened(into, "create") as store, store.writing(None) as tables:
                users, turns = _fill(tables, source, tables.users())
        except BaseException:
            if new_file:
                with suppress(OSError):
                    new_file.unlink()
            raise
        return Rebuilt(store.label, len(users), turns, source.skipped)


def _users_if_old(store: Store | Location) -> list[str] | None:
    with suppress(StoreError), opened(store, "read") as it, it.reading() as tables:
        return None if tables.is_current else tables.users()
    return None  # Whoever opens it for writing makes it, or meets the error.


def _fill(tables: Tables, log: Log, present: Iterable[str]) -> tuple[set[str], int]:
    users, turns = load(log, tables, present)
    for user in users:
        for name in {start.learner for start in tables.starts(user)}:
            [(profile, _)] = deque(relearn(tables, user, name), maxlen=1)
            tables.put_profile(profile)
        take_sample(tables, user)
    return users, turns


def relearn(tables: Tables, user: str, name: str) -> Iterator[tuple[Profile, Turn | None]]:
    """A profile at each of its starts, and after each observation in the order they were made."""
    starts = [start for start in tables.starts(user) if start.learner == name]
    profile = None
    try:
        for turn in tables.observed(user, name):
            if (outcome := turn.outcome) is None:
                continue
            while starts and (profile is None or starts[0].after < outcome.number):
                yield (profile := Profile.of(starts.pop(0))), None
            if profile and profile.observations < outcome.number:
                profile.learn(turn, outcome)
                yield profile, turn
        for start in starts:
            yield Profile.of(start), None
    except LearnerError as error:
        raise LogError(f"The log of {user!r} cannot be learned from. {error}") from None


def load(log: Log, tables: Tables, present: Iterable[str] = ()) -> tuple[set[str], int]:
    """Copy a log's records into a store, without profiles. Gives its users and count of turns.

    It must have none of the users who are `present` in the store.
    """
    if log.is_minimal():
        raise LogError(
            f"{log.label} is not msggen's own JSONL log. Only evaluate and fit read minimal rows."
        )
    loader = _Loader(tables, present)
    turns = sum(isinstance(record, Turn) for record in log.read(loader.take))
    return loader.users, turns


class _Loader:
    """Copies one line at a time. A `ValueError` says that it does not fit those before it."""

    def __init__(self, tables: Tables, present: Iterable[str]) -> None:
        self.users: set[str] = set()
        self._tables = tables
        self._present = set(present)
        self._started: set[tuple[str, str]] = set()
        # The length of each text, by its digest and the user whose edits made it, if any did.
        self._lengths: dict[tuple[str, str | None], int] = {}

    def take(self, line: bytes) -> Record:
        match record := _DECODER.decode(line):
            case Header():
                check_header(record)
            case Source():
                self._tables.add_whole(record)
                self._lengths[record.digest, None] = len(record.text)
            case Edited():
                self._take_edits(record)
            case Start():
                _check_start(record)
                self._admit(record.user)
                self._tables.put_start(record)
                self._started.add((record.user, record.learner))
            case Document():
                document_key(record.key)
                self._admit(record.user)
                self._tables.put_document(record)
            case Turn():
                self._take_turn(record)
        return record

    def _admit(self, user: str) -> None:
        if user_name(user) in self._present:
            raise StoreError(
                f"The store has the user {user!r} already, and is left as it was. "
                "Rebuild into a new store."
            )
        self.users.add(user)

    def _length(self, digest: str, user: str) -> int | None:
        return self._lengths.get((digest, user), self._lengths.get((digest, None)))

    def _take_edits(self, record: Edited) -> None:
        tables, user = self._tables, user_name(record.user)
        if self._length(record.base, user) is None:
            raise ValueError("no earlier line has the program that this one edits")
        text = edited(tables.text(user, record.base), record.edits)
        whole = Source(record.digest, text)  # This checks the text against its digest.
        self._admit(user)
        tables.add_text(whole, record)
        self._lengths[record.digest, user] = len(text)

    def _take_turn(self, turn: Turn) -> None:
        if (turn.user, turn.learner) not in self._started:
            raise ValueError("no earlier line has the start of this user's learner")
        lengths = [self._length(file.program, turn.user) for file in turn.files]
        if None in lengths:
            raise ValueError("no earlier line has this turn's program")
        if self._tables.turn(turn.user, turn.number):
            raise ValueError(f"an earlier line has this user's turn {turn.number}")
        _check_turn(turn, [length or 0 for length in lengths] or [0])
        self._tables.put_turn(turn)


def _check_start(start: Start) -> None:
    """A host's learner may only lack its module. To skip its line would drop sound turns."""
    try:
        Profile.of(start)
    except UnknownKindError as error:
        if start.learner in NAMES:  # It needs no module, so the line is damaged.
            raise
        raise LogError(f"The log of {start.user!r} cannot be learned from. {error}") from None


def _check_turn(turn: Turn, lengths: list[int]) -> None:
    numbers = set(range(turn.template.count(SLOT)))
    fits = numbers >= turn.literals.keys() and len(numbers) == len(turn.slots) + len(turn.literals)
    if not fits or bool(turn.slots) != bool(turn.program):
        raise ValueError("the turn's slots do not match its template and program")
    in_view = turn.previous, turn.visible, turn.cursor
    spans = list(zip(in_view, turn.view_files or (0, 0, 0), strict=True))
    for slot in turn.slots:
        drawn = *(mark.span for mark in slot.marks), *(step.span for step in slot.steps)
        spans += [(span, slot.file) for span in (slot.target, *drawn)]
    if any(span and not span[0] <= span[1] <= lengths[file] for span, file in spans):
        raise ValueError("a span lies outside the program")
