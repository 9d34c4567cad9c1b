"""The values that some steps use before anything among those steps can have set them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutor_demo.checker.warnings.steps import (
    ELEMENT,
    NEEDS,
    SETS,
    Access,
    Action,
    Choice,
    Jump,
    Loop,
    Path,
    Paths,
    Step,
)


@dataclass(frozen=True)
class Need:
    access: Access
    conditions: int
    """How many conditions must hold for the use to be reached."""
    set_copy: Access | None
    """An earlier call that would have set it, had its parameter been `var`."""


@dataclass
class Needs:
    """Walks steps once. A loop is followed through its first turn.

    A use under a condition may be meant for later turns, as in `if i > 1 then write(previous)`.
    It is excused if the loop gives the variable a value that does not rest on the missing one.
    """

    found: list[Need] = field(default_factory=list)
    fresh: list[Path] = field(default_factory=list)
    """What is set without having been used unset on the way there."""
    _set: list[Paths] = field(default_factory=lambda: [Paths()])
    _used_unset: list[Paths] = field(default_factory=lambda: [Paths()])
    _set_copies: list[Access] = field(default_factory=list)
    _conditions: int = 0

    def walk(self, steps: Sequence[Step]) -> "Needs":
        for step in steps:
            if isinstance(step, Access):
                self._access(step)
            elif isinstance(step, Choice):
                self._choice(step)
            elif isinstance(step, Loop):
                self._loop(step)
            elif isinstance(step, Jump):
                self._conditions += 1  # what follows may be skipped
        return self

    def _access(self, access: Access) -> None:
        path = access.path
        if access.action in NEEDS and not _any_overlap(self._set, path):
            copy = next((a for a in self._set_copies if a.path.overlaps(path)), None)
            self.found.append(Need(access, self._conditions, copy))
            if access.action is not Action.COPY:
                self._used_unset[-1].add(path)
        elif access.action in SETS:
            self._set[-1].add(path)
            if access.action is not Action.UPDATE and not _any_overlap(self._used_unset, path):
                self.fresh.append(path)
        elif access.action is Action.SET_COPY:
            self._set_copies.append(access)

    def _choice(self, choice: Choice) -> None:
        """What any branch sets counts as set afterwards, but not in the other branches."""
        set_somewhere = Paths()
        self._conditions += 1
        for branch in choice.branches:
            self._set.append(Paths())
            self._used_unset.append(Paths())
            self.walk(branch)
            self._used_unset.pop()
            set_somewhere.update(self._set.pop())
        self._conditions -= 1
        self._set[-1].update(set_somewhere)

    def _loop(self, loop: Loop) -> None:
        first_need, first_fresh = len(self.found), len(self.fresh)
        self._conditions += 1
        in_every_turn = self._conditions
        self._used_unset.append(Paths())
        self.walk(loop.steps)
        self._used_unset.pop()
        self._conditions -= 1
        # A search may cover only the elements that are filled so far, which is none at first.
        for need in self.found[first_need:]:
            if need.conditions == in_every_turn and ELEMENT not in need.access.path.parts:
                self._used_unset[-1].add(need.access.path)
        fresh = Paths(self.fresh[first_fresh:])
        self.found[first_need:] = [
            need
            for need in self.found[first_need:]
            if need.conditions == in_every_turn or not fresh.overlaps(need.access.path)
        ]


def _any_overlap(levels: Sequence[Paths], path: Path) -> bool:
    return any(level.overlaps(path) for level in levels)
