"""Playing a log back, turn by turn."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec

from msggen.analysis.replaying.rebuilding import load, relearn
from msggen.errors import UsageError
from msggen.learners.checks import Array
from msggen.logs.records import Turn
from msggen.output.message import mark_to_dict, span_to_dict
from msggen.reference import Mark
from msggen.source import Span
from msggen.store.location import Location
from msggen.store.queries import Store, list_users
from msggen.store.reading import Log

if TYPE_CHECKING:
    from rich.console import RenderableType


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

    def __rich__(self) -> "RenderableType":
        from msggen.analysis.replaying.view import draw

        return draw(self.turn, self.targets, self.marks, self.costs_before, self.costs)


def replay(log: Location, *, user: str | None = None, skip_bad: bool = False) -> Iterator[Frame]:
    """The turns of a store or a JSONL log, user by user, each user's in the order said."""
    with Log(log, skip_bad) as source:
        yield from frames(source, user)


def frames(log: Log, user: str | None) -> Generator[Frame, None, None]:
    with ExitStack() as exits:
        if store := log.store:
            users = store.users()
        else:
            # A file's turns are not in the order observed. A scratch store sorts them on disk.
            store = exits.enter_context(Store(None, "create"))
            exits.enter_context(store.transaction(write=True))
            users = sorted(load(log, store)[0])
        if user is not None and user not in users:
            raise UsageError(f"{log.label} has no user {user!r}. {list_users(users)}")
        program = store.programs()
        for name in users if user is None else [user]:
            changes = _changes(store, name)
            for turn in store.turns(name):
                slots = [(program(turn.program or ""), slot) for slot in turn.slots]
                features, *costs = changes.pop(turn.number, ((), None, None))
                before, after = (
                    None if it is None else dict(zip(features, it.tolist(), strict=True))
                    for it in costs
                )
                yield Frame(
                    turn,
                    tuple(text.span(*slot.target) for text, slot in slots),
                    tuple(Mark(m.style, text.span(*m.span)) for text, s in slots for m in s.marks),
                    before,
                    after,
                )


def _changes(store: Store, user: str) -> dict[int, tuple[tuple[str, ...], Array, Array]]:
    """By turn number: the feature names, and the costs before and after its observation."""
    changes = {}
    for learner in {start.learner for start in store.starts(user)}:
        before = None
        for profile, turn in relearn(store, user, learner):
            after = profile.learner.costs
            if turn and before is not None:
                changes[turn.number] = profile.features, before, after
            before = after
    return changes
