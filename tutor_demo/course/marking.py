"""Running a stranger's hand-in on a lesson's tests."""

import shutil
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from msggen import Program, SourceError
from tutor_demo.checker import Finding
from tutor_demo.checker.unit_files import units_beside
from tutor_demo.compiler import CompilerError, Executable, prepare
from tutor_demo.compiler.confinement import confined, unconfined
from tutor_demo.course.judging import Verdict, failures, goal_missed, meets_goal
from tutor_demo.course.lessons import Lesson
from tutor_demo.locales import tr
from tutor_demo.locales.library_errors import cannot_read
from tutor_demo.tracing.reading import SPOILT

_MOST_BYTES_INCLUDED = 1_000_000


@dataclass(frozen=True)
class Result:
    tests: int
    tests_passed: int
    failures: tuple[Finding, ...]
    """A program that passes every test may still miss the lesson's goal."""


def obstacle_to_confinement() -> str:
    """Why a program cannot be compiled and run inside bubblewrap here, or "" if it can."""
    if not shutil.which("bwrap"):
        return tr("bubblewrap (bwrap) is not installed")
    try:
        trial = prepare(Program("begin write('works') end."), confine=confined, traced=False)
    except CompilerError as error:
        return " ".join(str(error).split()).rstrip(".")
    output = trial.run().output if isinstance(trial, Executable) else trial.explanation
    return "" if output == "works" else " ".join(output.split()) or "bwrap"


def mark(
    lesson: Lesson, program: Program, folder: Path, *, confine: bool, explain: bool = False
) -> Result:
    """Of the hand-in's `folder`, it gets only the units and the .inc files that it names."""
    units = units_beside(program, folder).values()
    texts = "\n".join([program.text, *(Program.read(unit).text for unit in units)]).lower()
    included = [
        path
        for path in folder.resolve().iterdir()
        if path.suffix.lower() == ".inc" and path.stem.lower() in texts and path.is_file()
        if path.stat().st_size <= _MOST_BYTES_INCLUDED
    ]
    for path in filter(Path.is_symlink, [*units, *included]):  # It may lead to anyone's work.
        raise SourceError(cannot_read(str(path), tr("it is a link")))
    way = partial(confined, readable=included) if confine else unconfined
    compile, tests = cache(partial(prepare, folder=folder, confine=way)), len(lesson.tests)
    try:
        if isinstance(refusal := compile(Program(program.text), traced=False), Finding):
            return Result(tests, 0, (refusal,))
        verdicts = [verdict for _, verdict in failures(lesson, program, compile, explain=explain)]
    except CompilerError as error:
        return Result(tests, 0, (Finding("compiler_error", program.span(0, 0), str(error), ""),))
    except SPOILT:  # One program must not end the check of a whole class.
        detail = tr("The program damaged the file in which I note how it runs.")
        return Result(tests, 0, (Finding("did_not_finish", program.span(0, 0), detail, ""),))
    tests_passed = tests - len(verdicts)
    if not meets_goal(lesson, program):
        verdicts.append(goal_missed(lesson))
    return Result(tests, tests_passed, tuple(_as_finding(each, program) for each in verdicts))


def _as_finding(verdict: Verdict, program: Program) -> Finding:
    """A failure with no place of its own lies at the start of the program."""
    if printer := verdict.printer:
        return replace(printer, explanation=f"{verdict.detail}\n{printer.explanation}")
    if finding := verdict.finding:
        return replace(finding, explanation=f"{verdict.detail} {finding.explanation}")
    return Finding(verdict.code, program.span(0, 0), verdict.detail, "")
