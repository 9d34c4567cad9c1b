"""A course and its lessons, as data. docs/teaching.md describes each field."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

BUILT_IN = "built-in"
_Words = Annotated[str, Meta(pattern=r"\S")]


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    """`wrong` stands in the lesson's program where `right` should; `code` is the checker's."""

    code: str
    wrong: str
    right: str


class Test(Struct, frozen=True, forbid_unknown_fields=True):
    """One run of a learner's program, and what must come of it."""

    input: str = ""
    output: str | None = None
    """With neither this nor one of the next three, it is what the lesson's solution prints."""
    contains: tuple[_Words, ...] = ()
    numbers: tuple[int | float, ...] = ()
    pattern: str = ""
    change: dict[str, str] = {}
    """Code to replace before the run, so that a program that reads nothing meets other values."""
    files: dict[str, str] = {}
    files_after: dict[str, str] = {}

    @property
    def follows_solution(self) -> bool:
        return self.output is None and not (self.contains or self.numbers or self.pattern)


class Lesson(Struct, forbid_unknown_fields=True):
    name: _Words
    title: _Words
    task: _Words
    program: str
    teaching: str = ""
    solution: str = ""
    """If none is given, it is the program with its `mistakes` mended."""
    mistakes: tuple[Mistake, ...] = ()
    tests: tuple[Test, ...] = ()
    hints: tuple[str, ...] = ()
    goal: str = ""
    """A pattern that a right program's tokens match, in lower case and with spaces between."""
    goal_missed: str = ""
    practice: bool = False
    """A practice lesson is numbered after the one before it, as 3.1 is after 3."""
    words: tuple[str, ...] = ()
    """In the built-in course, the names and messages of its programs that are translated."""

    def __post_init__(self) -> None:
        if self.mistakes and not self.solution:
            self.solution = self.program
            for mistake in self.mistakes:
                self.solution = self.solution.replace(mistake.wrong, mistake.right, 1)


@dataclass(frozen=True)
class Course:
    name: str
    """Progress is kept under this name."""
    lessons: Sequence[Lesson]
    fingerprints: frozenset[str] = frozenset()
    """Digests that tell a course with no name of its own from others in files of the same name."""
    has_translations: bool = False
    """A teacher's course is shown as written, even if it shares the built-in one's progress."""

    def number_of(self, lesson: Lesson) -> str:
        return self._numbers[lesson.name]

    @cached_property
    def _numbers(self) -> dict[str, str]:
        numbers, main, practice = {}, 0, 0
        for lesson in self.lessons:
            main, practice = (main, practice + 1) if lesson.practice else (main + 1, 0)
            numbers[lesson.name] = f"{main}.{practice}" if practice else str(main)
        return numbers
