"""Checking many files, and summing up the results for a teacher."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msggen import Error, Program
from tutor_demo.checker import Finding, Report, check
from tutor_demo.checker.unit_files import is_unit
from tutor_demo.cli.guard import safe_line
from tutor_demo.cli.inputs import Input
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.locales.library_errors import explained

if TYPE_CHECKING:
    from tutor_demo.course.marking import Result

Marker = Callable[[Program, Path], "Result"]
"""Runs a program, whose units are in the folder, on a lesson's tests."""
_COMMONEST = 8
_MOST_AT_ONCE = 4


class Standing(Enum):
    # Translators: these stand beside a file's name, and also after a number of files.
    UNREADABLE = Sentence("not readable")
    DECLINED = Sentence("not checked")
    ERRORS = Sentence("with errors")
    WARNINGS = Sentence("with warnings only")
    CLEAN = Sentence("clean")
    PASSED = Sentence("passed")
    FAILED = Sentence("not passed")


@dataclass(frozen=True)
class HandIn:
    """One file and what the checker made of it."""

    name: str
    report: Report
    unreadable: str | None = None
    """Why the file could not be read."""
    result: "Result | None" = None
    """What came of a lesson's tests, if it was run."""

    @property
    def failures(self) -> tuple[Finding, ...]:
        return self.result.failures if self.result else ()

    @property
    def row(self) -> dict[str, object]:
        """For a spreadsheet, with the gravest finding."""
        result, report = self.result, self.report
        first = next(iter(self.failures + report.findings), None)
        return {
            "file": self.name,
            "result": self.standing.name.lower(),
            "tests_passed": result and result.tests_passed,
            "tests": result and result.tests,
            "errors": len(report.errors),
            "warnings": len(report.findings) - len(report.errors),
            "code": first and first.code,
            "line": first.span.line if first and first.span.end else None,
            "explanation": " ".join(first.explanation.split())
            if first
            else self.unreadable or report.declined,
        }

    @property
    def standing(self) -> Standing:
        if self.unreadable:
            return Standing.UNREADABLE
        if self.result:
            return Standing.FAILED if self.failures else Standing.PASSED
        if self.report.declined:
            return Standing.DECLINED
        if self.report.errors:
            return Standing.ERRORS
        return Standing.WARNINGS if self.report.findings else Standing.CLEAN


def check_all(inputs: Sequence[Input], encoding: str | None, mark: Marker | None) -> list[HandIn]:
    check_one = partial(_check_one, encoding=encoding, mark=mark)
    if mark is None:
        return list(_with_progress(map(check_one, inputs), len(inputs)))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        return list(_with_progress(pool.map(check_one, inputs), len(inputs)))


def _check_one(given: Input, encoding: str | None, mark: Marker | None) -> HandIn:
    """A file that cannot be read does not stop the others from being checked."""
    try:
        program = given.read(encoding)
        result = mark(program, given.folder) if mark and not is_unit(program) else None
        return HandIn(given.name, check(program, given.folder), result=result)
    except Error as error:
        return HandIn(given.name, Report(), explained(error))


def _with_progress(hand_ins: Iterable[HandIn], total: int) -> Iterable[HandIn]:
    if total < 2 or not sys.stderr.isatty():
        return hand_ins
    from rich.console import Console
    from rich.progress import track

    return track(hand_ins, tr("Checking"), total, console=Console(stderr=True), transient=True)


def distinct_findings(
    hand_ins: Iterable[HandIn], *, failures: int | None
) -> Iterator[tuple[Finding, str]]:
    """Each finding with its file's name, and at most so many of its failed tests.

    One in a unit that many programs use comes only once, as does one that also fails to compile.
    """
    seen = set()
    for hand_in in hand_ins:
        for finding in hand_in.report.findings + hand_in.failures[:failures]:
            file = os.path.realpath(finding.file or hand_in.name)
            if (key := (file, finding.span.start, finding.explanation)) not in seen:
                seen.add(key)
                yield finding, hand_in.name


def summary(hand_ins: Sequence[HandIn]) -> Iterator[str]:
    """A line for each file that is not simply clean, the commonest mistakes, and the totals."""
    rows = [(_result(one), one.name) for one in hand_ins if one.standing is not Standing.CLEAN]
    width = max((len(result) for result, _ in rows), default=0)
    for result, name in rows:
        yield f"{result:<{width}}  {safe_line(name)}"
    files_with = Counter(
        code
        for hand_in in hand_ins
        for code in dict.fromkeys(one.code for one in hand_in.failures + hand_in.report.findings)
    )
    if files_with:
        yield "\n" + tr("The commonest mistakes:")
        for code, count in files_with.most_common(_COMMONEST):
            yield f"{_files(count):>12}  {code}"
    standings = Counter(hand_in.standing for hand_in in hand_ins)
    totals = ", ".join(f"{count} {each.value()}" for each, count in standings.most_common())
    yield f"\n{_files(len(hand_ins))}: {totals}."


def _result(hand_in: HandIn) -> str:
    if result := hand_in.result:
        standings = (Standing.PASSED.value(), Standing.FAILED.value())
        score = tr("{passed} of {total}", passed=result.tests_passed, total=result.tests)
        code = result.failures[0].code if result.failures else ""
        return f"{hand_in.standing.value():<{max(map(len, standings))}}  {score}  {code}".rstrip()
    counts, parts = Counter(finding.severity for finding in hand_in.report.findings), []
    if counts["error"]:
        parts.append(tr_plural("{count} error", "{count} errors", counts["error"]))
    if counts["warning"]:
        parts.append(tr_plural("{count} warning", "{count} warnings", counts["warning"]))
    return ", ".join(parts) or hand_in.standing.value()


def _files(count: int) -> str:
    return tr_plural("{count} file", "{count} files", count)
