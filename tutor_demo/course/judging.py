"""Whether a program passes a lesson. It is run on the lesson's tests."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from msggen import Program, Span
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

# A run that had to be stopped shows its values as well in a short time.
_SECONDS_TO_EXPLAIN_A_STOP = 0.5

_Compile = Callable[..., Executable | Finding]
"""Like `prepare`, it takes a program and `traced`."""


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
    lesson: Lesson, program: Program, compile: _Compile = prepare, *, explain: bool = True
) -> Iterator[tuple[int, Verdict]]:
    """Each test that a program fails. `compile` is for the program, and not for the solution.

    Tracing slows a program, so it decides no test. To `explain` a failure, it is repeated traced.
    """
    compile = cache(compile)
    for index, test in enumerate(_settled_tests(lesson)):
        if isinstance(test, Verdict):
            yield index, _placed_in(program, test)
        elif verdict := _failure(program, test, compile):
            verdict = _explained(verdict, program, test, compile) if explain else verdict
            yield index, _placed_in(program, verdict) if test.change else verdict


def with_outputs(lesson: Lesson) -> Lesson:
    """The lesson with its solution's output written into the tests. The solution must pass them."""
    tests = tuple(test for test in _settled_tests(lesson) if isinstance(test, Test))
    return msgspec.structs.replace(lesson, tests=tests)


def _settled_tests(lesson: Lesson) -> Iterator[Test | Verdict]:
    """A verdict stands for a test that needs the solution's output, if the solution gives none."""
    compile = cache(prepare)
    for test in lesson.tests or (Test(),):
        if not test.follows_solution:
            yield test
        elif isinstance(run := _run(Program(lesson.solution), test, compile), Verdict):
            yield run
        else:
            yield msgspec.structs.replace(test, output=run[0].output)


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
            _file_in(Path(folder), name).write_text(text, "utf-8")
        yield Path(folder)


def files_after(test: Test, folder: Path) -> dict[str, str]:
    """The text of each file that a test looks at. A missing file counts as empty."""
    return {name: _beginning_of(_file_in(folder, name)) for name in test.files_after}


def _file_in(folder: Path, name: str) -> Path:
    """A compiled program has the name in UTF-8, whatever the system's encoding."""
    return folder / os.fsdecode(name.encode())


def _explained(verdict: Verdict, program: Program, test: Test, compile: _Compile) -> Verdict:
    """The verdict of a traced run, if that fails in the same way."""
    traced = _failure(program, test, compile, verdict.outcome) if verdict.outcome else None
    if traced is None:
        return verdict
    old, new = ((each.code, each.finding and each.finding.span) for each in (verdict, traced))
    gains_a_place = traced.finding and verdict.code == "did_not_finish"
    return traced if old == new or gains_a_place else verdict


def _failure(
    program: Program, test: Test, compile: _Compile, untraced: Outcome | None = None
) -> Verdict | None:
    if isinstance(run := _run(program, test, compile, untraced), Verdict):
        return run
    outcome, files = run
    if found := fault_in_output(test, outcome.output):
        wrong = tr("The output is not right.")
        detail = under_conditions(test, f"{wrong} {found}")
        printer = printer_of_fault(test, outcome)
        return Verdict(False, detail, "wrong_output", None, printer, outcome)
    for name, expected in test.files_after.items():
        found = difference(expected, files[name])
        if not found and expected.endswith("\n") and not files[name].endswith("\n"):
            found = tr("Its last line has no line end.")
        if found:
            wrong = tr("The file {name} is not right.", name=name)
            return Verdict(False, under_conditions(test, f"{wrong} {found}"), "wrong_file")
    return None


def _run(
    program: Program, test: Test, compile: _Compile, untraced: Outcome | None = None
) -> tuple[Outcome, dict[str, str]] | Verdict:
    """A finished run with the files that it left. It is traced if it repeats an `untraced` one."""
    if isinstance(changed := _changed(program, test), Verdict):
        return changed
    executable = compile(changed, traced=untraced is not None)
    if isinstance(executable, Finding):
        detail = under_conditions(test, tr("The program does not compile."))
        return Verdict(False, detail, executable.code, executable)
    why = untraced.why_stopped if untraced else ""
    with folder_for(test) as folder:
        outcome = executable.run(
            test.input if test.input.endswith("\n") else f"{test.input}\n",
            folder=folder,
            time_limit=TIME_LIMIT,
            output_limit=OUTPUT_LIMIT,
            known_end=(_SECONDS_TO_EXPLAIN_A_STOP, why) if why else None,
        )
        files = files_after(test, folder)
    unfinished = under_conditions(test, tr("The program did not finish."))
    if outcome.finding:
        return Verdict(False, unfinished, outcome.finding.code, outcome.finding, None, outcome)
    if outcome.exit_code is None or outcome.has_failed:
        return Verdict(False, f"{unfinished} {outcome.summary}", "did_not_finish", outcome=outcome)
    return outcome, files


def _changed(program: Program, test: Test) -> Program | Verdict:
    replacements = []
    for old, new in test.change.items():
        place = find_code(program, old)
        if place is None:
            detail = tr(
                'Please keep "{old}" in your program. I test it by changing that part.', old=old
            )
            return Verdict(False, detail, "given_code_removed")
        replacements.append((place.start, place.end, new))
    text = program.text
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return Program(text)


def _placed_in(program: Program, verdict: Verdict) -> Verdict:
    """Move a verdict's finding from the changed copy that was run to the program itself."""
    finding, printer = verdict.finding, verdict.printer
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
