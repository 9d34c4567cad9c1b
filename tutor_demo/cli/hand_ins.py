"""Checking many files, and summing up the results for a teacher."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msggen import Error, plural
from tutor_demo.checker import Finding, Report, check
from tutor_demo.cli.guard import safe_line
from tutor_demo.cli.inputs import Input

_COMMONEST = 8


@dataclass(frozen=True)
class HandIn:
    """One file and what the checker made of it."""

    name: str
    report: Report
    unreadable: str | None = None
    """Why the file could not be read."""

    @property
    def standing(self) -> str:
        if self.unreadable:
            return "not readable"
        if self.report.declined:
            return "not checked"
        if self.report.errors:
            return "with errors"
        return "with warnings only" if self.report.findings else "clean"


def check_all(inputs: Sequence[Input], encoding: str | None) -> list[HandIn]:
    """A file that cannot be read does not stop the others from being checked."""
    hand_ins = []
    for given in _with_progress(inputs):
        try:
            hand_ins.append(HandIn(given.name, check(given.read(encoding), given.folder)))
        except Error as error:
            hand_ins.append(HandIn(given.name, Report(), str(error)))
    return hand_ins


def _with_progress(inputs: Sequence[Input]) -> Iterable[Input]:
    if len(inputs) < 2 or not sys.stderr.isatty():
        return inputs
    from rich.console import Console
    from rich.progress import track

    return track(inputs, "Checking", console=Console(stderr=True), transient=True)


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
        yield "\nThe commonest mistakes:"
        for code, count in files_with.most_common(_COMMONEST):
            yield f"{plural(count, 'file'):>10}  {code}"
    standings = Counter(hand_in.standing for hand_in in hand_ins)
    totals = ", ".join(f"{count} {standing}" for standing, count in standings.most_common())
    yield f"\n{plural(len(hand_ins), 'file')}: {totals}."


def _result(hand_in: HandIn) -> str:
    counts = Counter(finding.severity for finding in hand_in.report.findings)
    return ", ".join(plural(count, kind) for kind, count in counts.items()) or hand_in.standing
