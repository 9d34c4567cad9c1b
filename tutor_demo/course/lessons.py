"""The lessons, what passes one, and each learner's progress."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path

from msggen import Program


@dataclass(frozen=True)
class Mistake:
    """`wrong` stands in the lesson's program where `right` should; `code` is the checker's."""

    code: str
    wrong: str
    right: str


@dataclass(frozen=True)
class Lesson:
    """`goal` is a pattern that the mended program's tokens match, in lower case and spaced."""

    number: int
    name: str
    title: str
    teaching: str
    task: str
    program: str
    mistakes: tuple[Mistake, ...]
    goal: str = ""
    goal_missed: str = ""

    @property
    def solution(self) -> str:
        text = self.program
        for mistake in self.mistakes:
            text = text.replace(mistake.wrong, mistake.right, 1)
        return text

    def shortfall(self, program: Program) -> str:
        """Why a program that has no mistakes still does not pass, if it does not."""
        needed = _substance(Program(self.program)) & _substance(Program(self.solution))
        if needed - _substance(program):
            return "Part of the program has gone. Mend the mistakes without taking out its work."
        tokens = " ".join(t.text.lower() for t in program.tokens if t.kind != "comment")
        return "" if re.search(self.goal, tokens) else self.goal_missed


def _substance(program: Program) -> Counter[str]:
    """Names and values count only by kind, so that a learner is free to change them."""
    return Counter(
        token.text.lower() if token.kind == "keyword" else token.kind
        for token in program.tokens
        if token.kind not in ("punctuation", "unknown")
    )


@cache
def lessons() -> tuple[Lesson, ...]:
    text = files("tutor_demo.course").joinpath("course.toml").read_text(encoding="utf-8")
    return tuple(
        Lesson(number, **entry | {"mistakes": tuple(Mistake(**m) for m in entry["mistakes"])})
        for number, entry in enumerate(tomllib.loads(text)["lesson"], 1)
    )


class Progress:
    """One folder for each learner, with their version of a lesson and a mark once it is passed."""

    def __init__(self, root: Path, user: str) -> None:
        # Any name will do for a user, and two may differ only in case.
        digest = blake2b(user.encode(), digest_size=4).hexdigest()
        self.folder = root / f"{re.sub('[^A-Za-z0-9]', '_', user)[:40]}-{digest}"
        self._passed: set[str] = set()
        self.storage_problem = ""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._passed = {path.stem for path in self.folder.glob("*.passed")}
        except OSError as error:
            self._failed(error)

    def path_of(self, lesson: Lesson) -> Path:
        return self.folder / f"{lesson.name}.pas"

    def has_passed(self, lesson: Lesson) -> bool:
        return lesson.name in self._passed

    def record(self, lesson: Lesson) -> None:
        self._passed.add(lesson.name)
        try:
            self.path_of(lesson).with_suffix(".passed").touch()
        except OSError as error:
            self._failed(error)

    def next_after(self, number: int) -> Lesson | None:
        """The next lesson that is still to be passed, going round to any that were skipped."""
        in_turn = lessons()[number:] + lessons()[:number]
        return next((lesson for lesson in in_turn if not self.has_passed(lesson)), None)

    def _failed(self, error: OSError) -> None:
        self.storage_problem = f"Your progress cannot be kept in {self.folder}: {error.strerror}."
