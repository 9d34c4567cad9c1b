"""Checking many files, and summing up the results for a teacher."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from msggen import Error
from tutor_demo.checker import Finding, Report, check
from tutor_demo.cli.guard import safe_line
from tutor_demo.cli.inputs import Input
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.locales.library_errors import explained

_COMMONEST = 8


class Standing(Enum):
    # Translators: these five stand beside a file's name, and also after a number of files.
    UNREADABLE = Sentence("not readable")
    DECLINED = Sentence("not checked")
    ERRORS = Sentence("with errors")
    WARNINGS = Sentence("with warnings only")
    CLEAN = Sentence("clean")


@dataclass(frozen=True)
class HandIn:
    """One file and what the checker made of it."""

    name: str
    report: Report
    unreadable: str | None = None
    """Why the file could not be read."""

    @property
    def standing(self) -> Standing:
        if self.unreadable:
            return Standing.UNREADABLE
        if self.report.declined:
            return Standing.DECLINED
        if self.report.errors:
            return Standing.ERRORS
        return Standing.WARNINGS if self.report.findings else Standing.CLEAN


def check_all(inputs: Sequence[Input], encoding: str | None) -> list[HandIn]:
    """A file that cannot be read does not stop the others from being checked."""
    hand_ins = []
    for given in _with_progress(inputs):
        try:
            hand_ins.append(HandIn(given.name, check(given.read(encoding), given.folder)))
        except Error as error:
            hand_ins.append(HandIn(given.name, Report(), explained(error)))
    return hand_ins


def _with_progress(inputs: Sequence[Input]) -> Iterable[Input]:
    if len(inputs) < 2 or not sys.stderr.isatty():
        return inputs
    from rich.console import Console
    from rich.progress import track

    return track(inputs, tr("Checking"), console=Console(stderr=True), transient=True)


def distinct_findings(hand_ins: Iterable[HandIn]) -> Iterator[tuple[Finding, str]]:
    """Each finding with its file's name. One in a unit that many programs use comes only once."""
    seen = set()
    for hand_in in hand_ins:
        for finding in hand_in.report.findings:
            key = (os.path.realpath(finding.file or hand_in.name), finding.span, finding.code)
            if key not in seen:
                seen.add(key)
                yield finding, hand_in.name


def summary(hand_ins: Sequence[HandIn]) -> Iterator[str]:
    """A line for each file, the commonest mistakes, and the totals."""
    results = [_result(hand_in) for hand_in in hand_ins]
    width = max(map(len, results))
    for result, hand_in in zip(results, hand_ins, strict=True):
        yield f"{result:<{width}}  {safe_line(hand_in.name)}"
    files_with = Counter(
        code
        for hand_in in hand_ins
        for code in dict.fromkeys(finding.code for finding in hand_in.report.findings)
    )
    if files_with:
        yield "\n" + tr("The commonest mistakes:")
        for code, count in files_with.most_common(_COMMONEST):
            yield f"{_files(count):>12}  {code}"
    standings = Counter(hand_in.standing for hand_in in hand_ins)
    totals = ", ".join(f"{count} {each.value()}" for each, count in standings.most_common())
    yield f"\n{_files(len(hand_ins))}: {totals}."


def _result(hand_in: HandIn) -> str:
    counts, parts = Counter(finding.severity for finding in hand_in.report.findings), []
    if counts["error"]:
        parts.append(tr_plural("{count} error", "{count} errors", counts["error"]))
    if counts["warning"]:
        parts.append(tr_plural("{count} warning", "{count} warnings", counts["warning"]))
    return ", ".join(parts) or hand_in.standing.value()


def _files(count: int) -> str:
    return tr_plural("{count} file", "{count} files", count)
