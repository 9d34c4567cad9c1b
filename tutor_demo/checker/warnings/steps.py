"""What a routine does to its variables, as steps that the flow analyses walk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node

ELEMENT = "[]"
"""In a path, any element of an array. Elements are not told apart."""


class Path(NamedTuple):
    """A variable or a part of one: `v[i].age` has the root `v` and the parts `[]` and `age`."""

    root: Symbol
    parts: tuple[str, ...] = ()

    def extended(self, *parts: str) -> "Path":
        return self if self == HEAP else Path(self.root, self.parts + parts)

    def overlaps(self, other: "Path") -> bool:
        """Whether one holds the other."""
        if self.root is not other.root:
            return ANYTHING in (self, other)
        return all(mine == theirs for mine, theirs in zip(self.parts, other.parts, strict=False))


HEAP = Path(Symbol("opaque", "all that pointers point to"))
OUTSIDE = Path(Symbol("opaque", "files, the clock and the keyboard"))
ANYTHING = Path(Symbol("opaque", "whatever an unknown routine may change"))


class Action(Enum):
    USE = auto()
    FOLLOW = auto()
    """A pointer is used with `^`."""
    COPY = auto()
    """The value is only passed on to another variable."""
    MAY_USE = auto()
    SET = auto()
    INPUT = auto()
    """It is set by `read` or `readln`."""
    UPDATE = auto()
    """It is set from its own earlier value."""
    MAY_SET = auto()
    SET_NIL = auto()
    DISPOSE = auto()
    SET_COPY = auto()
    """A routine sets the value parameter that it is passed to, and so leaves it as it is."""


NEEDS = frozenset([Action.USE, Action.FOLLOW, Action.COPY])
USES = NEEDS | {Action.MAY_USE}
SETS = frozenset([Action.SET, Action.INPUT, Action.UPDATE, Action.MAY_SET, Action.SET_NIL])


@dataclass(frozen=True, slots=True, eq=False)
class Access:
    action: Action
    path: Path
    first: Lexeme
    last: Lexeme
    inner: "Access | None" = None
    """For an argument: what the routine does with its parameter."""


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """One of the branches runs."""

    branches: "list[list[Step]]"


@dataclass(frozen=True, slots=True, eq=False)
class Loop:
    node: Node
    condition: "list[Step]"
    body: "list[Step]"

    @property
    def steps(self) -> "list[Step]":
        """One turn of the loop."""
        if self.node.kind == "repeat":
            return self.body + self.condition
        return self.condition + self.body


@dataclass(frozen=True, slots=True)
class Jump:
    word: str
    """break, continue, exit, halt, raise or goto."""


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """A call of any routine. Its accesses are steps of their own."""

    routine: Symbol
    node: Node


Step = Access | Choice | Loop | Jump | Call


def perhaps(steps: list[Step]) -> Choice:
    return Choice([steps, []])


def flattened(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and all steps inside them, in the order in which they first run."""
    waiting = list(steps)[::-1]
    while waiting:
        yield (step := waiting.pop())
        if isinstance(step, Choice):
            waiting += [inner for branch in step.branches for inner in branch][::-1]
        elif isinstance(step, Loop):
            waiting += step.steps[::-1]


def accesses(steps: Iterable[Step], actions: Iterable[Action]) -> list[Access]:
    wanted = tuple(actions)
    return [s for s in flattened(steps) if isinstance(s, Access) and s.action in wanted]


class Paths:
    """A set of paths that tells quickly whether one of them overlaps another path."""

    def __init__(self, paths: Iterable[Path] = ()) -> None:
        self._whole: set[Path] = set()
        self._partly: set[Path] = set()
        for path in paths:
            self.add(path)

    def add(self, path: Path) -> None:
        self._whole.add(path)
        self._partly.update(_holders(path))

    def update(self, other: "Paths") -> None:
        self._whole |= other._whole
        self._partly |= other._partly

    def overlaps(self, path: Path) -> bool:
        if path in self._partly or ANYTHING in self._whole:
            return True
        return not self._whole.isdisjoint(_holders(path))


def _holders(path: Path) -> list[Path]:
    return [Path(path.root, path.parts[:length]) for length in range(len(path.parts) + 1)]
