"""Whether a program passes a lesson. It is run on the lesson's tests."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from msggen import Error, Program, Span
from tutor_demo.checker import Finding
from tutor_demo.compiler import Executable, Outcome, compiler_available, prepare
from tutor_demo.course.differences import (
    difference,
    fault_in_output,
    printer_of_fault,
    under_conditions,
)
from tutor_demo.course.lessons import Lesson, Test
from tutor_demo.locales import tr

TIME_LIMIT = 5.0
OUTPUT_LIMIT = 200_000

_Compile = Callable[[Program], Executable | Finding]


@dataclass(frozen=True)
class Verdict:
    passed: bool | None
    """None if it cannot be told."""
    detail: str = ""
    """Why the program did not pass, in a few lines."""
    code: str = ""
    """The kind of failure, for a teacher's report."""
    finding: Finding | None = None
    """Where the program failed, if it failed to compile or to finish."""
    printer: Finding | None = None
    """The statement that printed the first wrong line."""
    outcome: Outcome | None = None
    """The run that failed, unless the test had changed the program."""


class _FailedError(Error):
    """Ends a test at the first thing that goes wrong."""

    def __init__(
        self,
        detail: str,
        code: str,
        finding: Finding | None = None,
        printer: Finding | None = None,
        outcome: Outcome | None = None,
    ) -> None:
        super().__init__(detail)
        self.verdict = Verdict(False, detail, code, finding, printer, outcome)


class _Result(NamedTuple):
    outcome: Outcome
    files: dict[str, str]


def judge(lesson: Lesson, program: Program) -> Verdict:
    """This compiles and runs the program, unless it is the lesson's own solution."""
    solution = Program(lesson.solution)
    if _essentials(program) == _essentials(solution):
        return Verdict(True)
    if compiler_available() and (failure := first_failure(lesson, program)):
        return failure[1]
    if not meets_goal(lesson, program):
        return goal_missed(lesson)
    if not compiler_available():
        return Verdict(
            None, tr("It is not like my solution, and I need Free Pascal (fpc) to test it.")
        )
    if lacks_input(lesson):
        return Verdict(None, tr("It is not like my solution, and the lesson has no input to try."))
    return Verdict(True)


def first_failure(lesson: Lesson, program: Program) -> tuple[int, Verdict] | None:
    """The index of the first test that a program fails, and how it fails."""
    return next(failures(lesson, program), None)


def failures(
    lesson: Lesson, program: Program, compile: _Compile = prepare
) -> Iterator[tuple[int, Verdict]]:
    """Each test that a program fails. `compile` is for the program, and not for the solution."""
    compile, compile_solution = cache(compile), cache(prepare)
    for index, written in enumerate(lesson.tests or (Test(),)):
        try:
            test = _settled(lesson, written, compile_solution)
            result = _run(program, test, compile)
            if found := fault_in_output(test, result.outcome.output):
                wrong = tr("The output is not right.")
                detail = under_conditions(test, f"{wrong} {found}")
                printer = printer_of_fault(test, result.outcome)
                raise _FailedError(detail, "wrong_output", None, printer, result.outcome)
            for name, text in test.files_after.items():
                _compare_file(test, name, text, result.files[name])
        except _FailedError as failure:
            yield index, _placed_in(program, failure.verdict)


def with_outputs(lesson: Lesson) -> Lesson:
    """The lesson with its solution's output written into the tests. The solution must pass them."""
    compile = cache(prepare)
    tests = tuple(_settled(lesson, test, compile) for test in lesson.tests or (Test(),))
    return msgspec.structs.replace(lesson, tests=tests)


def _settled(lesson: Lesson, test: Test, compile: _Compile) -> Test:
    if not test.follows_solution:
        return test
    output = _run(Program(lesson.solution), test, compile).outcome.output
    return msgspec.structs.replace(test, output=output)


def lacks_input(lesson: Lesson) -> bool:
    """A run with no input proves little of a program that reads."""
    words = _essentials(Program(lesson.solution))
    return not lesson.tests and ("read" in words or "readln" in words)


def goal_missed(lesson: Lesson) -> Verdict:
    detail = lesson.goal_missed or tr("It is not written in the way that the lesson asks for.")
    return Verdict(False, detail, "goal_missed")


def meets_goal(lesson: Lesson, program: Program) -> bool:
    tokens = " ".join(token.text.lower() for token in program.tokens if token.kind != "comment")
    return re.search(lesson.goal, tokens) is not None


def find_code(program: Program, code: str) -> Span | None:
    """The first place where some code stands, however it is spaced or capitalised."""
    wanted = [_spelling(token.text) for token in Program(code).tokens]
    tokens = [token for token in program.tokens if token.kind != "comment"]
    spellings = [_spelling(token.text) for token in tokens]
    for at in range(len(tokens) if wanted else 0):
        if spellings[at : at + len(wanted)] == wanted:
            return program.span(tokens[at].start, tokens[at + len(wanted) - 1].end)
    return None


@contextmanager
def folder_for(test: Test) -> Iterator[Path]:
    """A temporary folder that holds a test's files."""
    with TemporaryDirectory(prefix="msggen-", ignore_cleanup_errors=True) as folder:
        for name, text in test.files.items():
            Path(folder, name).write_text(text, "utf-8")
        yield Path(folder)


def files_after(test: Test, folder: Path) -> dict[str, str]:
    """The text of each file that a test looks at. A missing file counts as empty."""
    return {name: _beginning_of(folder / name) for name in test.files_after}


def _run(program: Program, test: Test, compile: _Compile) -> _Result:
    executable = compile(_changed(program, test))
    if isinstance(executable, Finding):
        detail = under_conditions(test, tr("The program does not compile."))
        raise _FailedError(detail, executable.code, executable)
    with folder_for(test) as folder:
        outcome = executable.run(
            test.input if test.input.endswith("\n") else f"{test.input}\n",
            folder=folder,
            time_limit=TIME_LIMIT,
            output_limit=OUTPUT_LIMIT,
        )
        files = files_after(test, folder)
    unfinished = under_conditions(test, tr("The program did not finish."))
    if outcome.finding:
        raise _FailedError(unfinished, outcome.finding.code, outcome.finding, None, outcome)
    if outcome.exit_code is None:
        raise _FailedError(f"{unfinished} {outcome.summary}", "did_not_finish")
    return _Result(outcome, files)


def _changed(program: Program, test: Test) -> Program:
    replacements = []
    for old, new in test.change.items():
        place = find_code(program, old)
        if place is None:
            detail = tr(
                'Please keep "{old}" in your program. I test it by changing that part.', old=old
            )
            raise _FailedError(detail, "given_code_removed")
        replacements.append((place.start, place.end, new))
    text = program.text
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return Program(text)


def _compare_file(test: Test, name: str, expected: str, actual: str) -> None:
    found = difference(expected, actual)
    if not found and expected.endswith("\n") and not actual.endswith("\n"):
        found = tr("Its last line has no line end.")
    if found:
        wrong = tr("The file {name} is not right.", name=name)
        raise _FailedError(under_conditions(test, f"{wrong} {found}"), "wrong_file")


def _placed_in(program: Program, verdict: Verdict) -> Verdict:
    """Move a verdict's finding from the changed copy that was run to the program itself."""
    finding, printer = verdict.finding, verdict.printer
    if verdict.outcome and verdict.outcome.trace and verdict.outcome.trace.tree.program != program:
        place = printer and program.follow(printer.span)
        printer = replace(printer, span=place) if printer and place else None
        verdict = replace(verdict, printer=printer, outcome=None)
    if finding is None or finding.file or finding.span.program == program:
        return verdict
    place = program.follow(finding.span)
    if place is None:
        return replace(verdict, detail=f"{verdict.detail} {finding.explanation}", finding=None)
    related = None if finding.related is None else program.follow(finding.related)
    moved = replace(finding, span=place, related=related, change=finding.replacement)
    return replace(verdict, finding=moved)


def _beginning_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            return file.read(OUTPUT_LIMIT)
    except OSError:
        return ""


def _essentials(program: Program) -> list[str]:
    """A program's tokens, without what cannot change its meaning."""
    spellings = [
        _spelling(token.text)
        for token in program.tokens
        if token.kind != "comment" or token.text.startswith(("{$", "(*$"))
    ]
    return [
        spelling
        for spelling, following in zip(spellings, [*spellings[1:], ""], strict=False)
        if spelling != ";" or following not in ("end", "until")
    ]


def _spelling(token: str) -> str:
    return token if "'" in token else token.lower()
