"""Reading a course from TOML files, and checking it. Each fault is named with its line."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from itertools import chain, filterfalse
from pathlib import Path

import msgspec
import regex

from msggen import Error, Program
from tutor_demo.checker import check
from tutor_demo.compiler import compiler_available
from tutor_demo.course.flaws import variation_in, wrong_codes_in
from tutor_demo.course.judging import (
    find_code,
    first_failure,
    lacks_input,
    meets_goal,
    with_outputs,
)
from tutor_demo.course.lessons import BUILT_IN, Course, Lesson, Test
from tutor_demo.course.naming import named_by_path
from tutor_demo.course.toml_lines import KeyPath, line_of
from tutor_demo.editor.draft import LINE_END
from tutor_demo.locales import Sentence, tr
from tutor_demo.locales.library_errors import cannot_read, reason_for
from tutor_demo.memory.resilient_store import ResilientStore

BUILT_IN_FOLDER = Path(__file__).with_name("pascal")
_NO_LESSONS = Sentence("There are no lessons. Each one starts with a line [[lesson]].")
_ANYTHING = "^"
_LARGEST_NUMBER = 1e308
_FILE_NAME = re.compile(r"\w[\w .-]*")
# By the first word of what msgspec expected.
_KINDS = {
    "str": Sentence('"{key}" takes text in quotes.'),
    "int": Sentence('"{key}" takes a number in each place.'),
    "bool": Sentence('"{key}" takes true or false.'),
    "array": Sentence('"{key}" takes a list in [ ].'),
    "object": Sentence('"{key}" takes keys and values in { }.'),
}


class CourseError(Error):
    """A course's file has a fault. The message starts with the file and the line."""


class _Contents(msgspec.Struct, forbid_unknown_fields=True):
    lesson: list[Lesson]
    name: str = ""


@dataclass(frozen=True)
class _File:
    path: Path
    text: str

    def fault(self, key_path: KeyPath, problem: str, line_within: int = 0) -> CourseError:
        """An error about a value, or about one line of a value that is a program."""
        line = line_of(self.text, key_path)
        if self.text.split("\n")[line - 1].rstrip().endswith(('"""', "'''")):
            line += line_within
        return CourseError(f"{self.path}:{line}: {problem}")

    def parse(self) -> _Contents:
        try:
            return msgspec.convert(tomllib.loads(self.text), _Contents)
        except tomllib.TOMLDecodeError as error:
            found = re.search(r"at line (\d+)", str(error))
            line = found[1] if found else self.text.rstrip().count("\n") + 1
            problem = tr("This is not valid TOML: {reason}.", reason=error)
            raise CourseError(f"{self.path}:{line}: {problem}") from None
        except msgspec.ValidationError as error:
            problem, _, place = str(error).partition(" - at `$")
            keys = re.findall(r"\w+", place) + re.findall(r"unknown field `(.*)`", problem)
            key_path = [int(key) if key.isdecimal() else key for key in keys]
            raise self.fault(key_path, _in_plain_words(problem, keys)) from None


class CourseFiles:
    """A course as read from one file, or from the .toml files of a folder in order of name."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = [_File(path, _text_of(path)) for path in _files_at(path)]
        contents = [file.parse() for file in self._files]
        self._entries = [
            (file, index, lesson)
            for file, content in zip(self._files, contents, strict=True)
            for index, lesson in enumerate(content.lesson)
        ]
        self.lessons = [lesson for _, _, lesson in self._entries]
        if not self.lessons:
            raise CourseError(f"{path}: {_NO_LESSONS()}")
        named = next((content.name for content in contents if content.name), "")
        # To add lessons to version 0.1, one edited its course.toml. Such a file keeps its progress.
        extends_built_in = path.name == "course.toml" and self.lessons[0].name == "statements"
        self._name = named or (BUILT_IN if extends_built_in else "")

    def course_for(self, store: ResilientStore, say: Callable[[str], object]) -> Course:
        """It is checked first, unless this user has had the very same files checked before."""
        texts = "\0".join(file.text for file in self._files)
        key = f"tutor/checked/{blake2b(texts.encode(), digest_size=16).hexdigest()}"
        if not store.get(key) and self.check(say, strict=False):
            store.update(key, lambda _: True)
        if self._name:
            return Course(self._name, self.lessons)
        return named_by_path(self._path, self.lessons, store)

    def check(self, say: Callable[[str], object], *, strict: bool = True) -> bool:
        """Raise CourseError for the first fault. False if the solutions could not be run.

        Flaws leave a course fit to take, so unless `strict` they are only said.
        """
        self.check_lessons()
        if not compiler_available():
            say(tr("The solutions were not run, because Free Pascal (fpc) is not installed."))
            return False
        say(tr("I am checking the course, by running the solution of each lesson."))
        for entry in self._entries:
            _run_solution(*entry)
        flaws = "\n".join(self.flaws())
        if flaws and strict:
            raise CourseError(flaws)
        say(flaws or tr("The course has no faults."))
        return True

    def flaws(self) -> Iterator[str]:
        for file, index, lesson in self._entries:
            for key_path, problem in chain(wrong_codes_in(lesson), variation_in(lesson)):
                yield str(file.fault(("lesson", index, *key_path), problem))

    def assignment(self, name: str) -> Lesson:
        """The lesson of this name or number, once it is checked and found fit to mark others by."""
        course = Course("", self.lessons)
        entries = [entry for entry in self._entries if entry[2].name == name]
        entries += [entry for entry in self._entries if course.number_of(entry[2]) == name]
        if not entries:
            names = ", ".join(lesson.name for lesson in self.lessons)
            raise CourseError(
                tr('There is no lesson "{name}". Choose one of {names}.', name=name, names=names)
            )
        file, index, lesson = entries[0]
        self.check_lessons()
        _run_solution(file, index, lesson)
        if lacks_input(lesson):
            problem = tr("The solution reads input, so the lesson needs tests that give it some.")
            raise file.fault(("lesson", index), problem)
        for key_path, problem in variation_in(lesson):
            raise file.fault(("lesson", index, *key_path), problem)
        return with_outputs(lesson)

    def check_lessons(self) -> None:
        """Raise CourseError for the first fault that can be found without running anything."""
        names: set[str] = set()
        for file, index, lesson in self._entries:
            if lesson.name in names:
                problem = tr('An earlier lesson has the name "{name}" too.', name=lesson.name)
                raise file.fault(("lesson", index, "name"), problem)
            names.add(lesson.name)
            for key_path, problem in _faults_in(lesson):
                raise file.fault(("lesson", index, *key_path), problem)
            for error in check(Program(lesson.solution)).errors:
                problem = tr('The solution of "{name}" has a mistake.', name=lesson.name)
                problem += f" {error.explanation}"
                raise file.fault(("lesson", index, "solution"), problem, error.span.line)


def _run_solution(file: _File, index: int, lesson: Lesson) -> None:
    """Raise CourseError if it fails a test. Whether its output varies is a matter of flaws."""
    tests = tuple(
        msgspec.structs.replace(test, pattern=_ANYTHING) if test.follows_solution else test
        for test in lesson.tests or (Test(),)
    )
    lenient = msgspec.structs.replace(lesson, tests=tests)
    if failure := first_failure(lenient, Program(lesson.solution)):
        number, verdict = failure
        problem = tr('The solution of "{name}" does not pass.', name=lesson.name)
        problem += f"\n{verdict.detail}"
        if verdict.finding:
            problem += f" {verdict.finding.explanation}"
            raise file.fault(("lesson", index, "solution"), problem, verdict.finding.span.line)
        raise file.fault(("lesson", index, "tests", number, "output"), problem)


@cache
def built_in_course() -> Course:
    lessons = CourseFiles(BUILT_IN_FOLDER).lessons
    return Course(BUILT_IN, lessons, has_translations=True)


def _files_at(path: Path) -> list[Path]:
    """Hidden files are left out, such as the `._loops.toml` that macOS adds to an archive."""
    try:
        if not path.is_dir():
            return [path]
        paths = sorted(
            each for each in path.iterdir() if re.fullmatch(r"(?i)[^.].*\.toml", each.name)
        )
        for other in filterfalse(Path.is_file, paths):  # To read a pipe might never end.
            raise CourseError(cannot_read(other, tr("it is not a plain file")))
    except OSError as error:
        raise CourseError(cannot_read(path, reason_for(error))) from None
    return paths


def _text_of(path: Path) -> str:
    return LINE_END.sub("\n", Program.read(path).text.rstrip("\x1a"))


def _in_plain_words(problem: str, keys: list[str]) -> str:
    if found := re.search(r"unknown field `(.*)`", problem):
        return tr('A course has no key "{key}" in this place. Check its spelling.', key=found[1])
    if found := re.search(r"missing required field `(.*)`", problem):
        if found[1] == "lesson":
            return _NO_LESSONS()
        return tr('The key "{key}" is missing from the table that starts here.', key=found[1])
    key = next(key for key in reversed(keys) if not key.isdecimal())
    if "matching regex" in problem:
        return tr('"{key}" is empty.', key=key)
    found = re.search(r"Expected `(\w+)", problem)
    return _KINDS[found[1]](key=key) if found and found[1] in _KINDS else f'"{key}": {problem}.'


def _faults_in(lesson: Lesson) -> Iterator[tuple[KeyPath, str]]:
    if not lesson.solution.strip():
        yield (), tr('This lesson needs a "solution", or a list of "mistakes".')
    for index, mistake in enumerate(lesson.mistakes):
        if mistake.wrong not in lesson.program:
            problem = tr('The program does not contain "{code}".', code=mistake.wrong)
            yield ("mistakes", index), problem
    solution = Program(lesson.solution)
    try:
        if not meets_goal(lesson, solution):
            yield ("goal",), tr("The solution does not match this goal.")
    except re.error as error:
        yield ("goal",), tr("This is not a regular expression: {reason}.", reason=error)
    for index, test in enumerate(lesson.tests):
        try:
            regex.compile(test.pattern)
        except regex.error as error:
            problem = tr("This is not a regular expression: {reason}.", reason=error)
            yield ("tests", index, "pattern"), problem
        if not all(abs(number) < _LARGEST_NUMBER for number in test.numbers):
            yield ("tests", index, "numbers"), tr("This is not a number that Pascal can print.")
        for code in test.change:
            if find_code(solution, code) is None:
                problem = tr('The solution does not contain "{code}".', code=code)
                yield ("tests", index, "change"), problem
        for key, files in (("files", test.files), ("files_after", test.files_after)):
            for name in files:
                if not _FILE_NAME.fullmatch(name):
                    problem = tr('"{name}" is not a plain file name.', name=name)
                    yield ("tests", index, key), problem
