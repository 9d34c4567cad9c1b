"""Playing a log back, turn by turn."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec

from msggen.analysis.replaying.rebuilding import load, relearn
from msggen.errors import UsageError
from msggen.logs.records import Turn
from msggen.output.message import mark_to_dict, span_to_dict
from msggen.reference import Mark
from msggen.source import Span
from msggen.store.location import Location
from msggen.store.reading import Log
from msggen.store.store import Store
from msggen.store.tables import Tables, list_users

if TYPE_CHECKING:
    from rich.console import Group

_Change: TypeAlias = tuple[dict[str, float] | None, dict[str, float] | None]


@dataclass(frozen=True)
class Frame:
    """One turn: its record, its places, and the user's costs before and after it was observed.

    A turn that was never observed has no costs. `rich.print(frame)` draws it.
    """

    turn: Turn
    targets: tuple[Span, ...]
    marks: tuple[Mark, ...]
    costs_before: dict[str, float] | None
    costs: dict[str, float] | None

    def to_dict(self) -> dict[str, Any]:
        return {
            **msgspec.to_builtins(self.turn),
            "outcome": msgspec.to_builtins(self.turn.outcome),
            "targets": [span_to_dict(target) for target in self.targets],
            "marks": [mark_to_dict(mark) for mark in self.marks],
            "costs": self.costs,
        }

    def __rich__(self) -> "Group":
        from msggen.analysis.replaying.view import draw

        return draw(self.turn, self.targets, self.marks, self.costs_before, self.costs)


def replay(
    log: Store | Location, *, user: str | None = None, skip_bad: bool = False
) -> Iterator[Frame]:
    """The turns of a store or a JSONL log, user by user, each user's in the order said."""
    with Log(log, skip_bad) as source:
        yield from frames(source, user)


def frames(log: Log, user: str | None) -> Generator[Frame, None, None]:
    # A file's turns are not in the order observed. A scratch store sorts them on disk.
    tables = log.tables or log.scratch()
    users = tables.users() if log.tables else sorted(load(log, tables)[0])
    if user is not None and user not in users:
        raise UsageError(f"{log.label} has no user {user!r}. {list_users(users)}")
    for name in users if user is None else [user]:
        yield from _frames_of(tables, name)


def _frames_of(tables: Tables, user: str) -> Iterator[Frame]:
    """Each learner is taught again only as far as the turn on show needs."""
    lessons: dict[str, Iterator[tuple[int, _Change]]] = {}
    changes: dict[int, _Change] = {}
    for turn in tables.turns(user):
        if turn.learner not in lessons:
            lessons[turn.learner] = _changes(tables, user, turn.learner)
        while turn.observed and turn.number not in changes:
            number, change = next(lessons[turn.learner], (turn.number, (None, None)))
            changes[number] = change
        programs = tables.programs_of(turn)
        slots = [(slot, programs[slot.file]) for slot in turn.slots]
        yield Frame(
            turn,
            tuple(program.span(*slot.target) for slot, program in slots),
            tuple(Mark(m.style, program.span(*m.span)) for s, program in slots for m in s.marks),
            *changes.pop(turn.number, (None, None)),
        )


def _changes(tables: Tables, user: str, learner: str) -> Iterator[tuple[int, _Change]]:
    """The number of each turn in the order observed, with the costs before and after that."""
    before = None
    for profile, turn in relearn(tables, user, learner):
        after = profile.costs
        if turn:
            yield turn.number, (before, after)
        before = after
