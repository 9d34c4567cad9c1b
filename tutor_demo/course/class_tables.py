"""A class's report as tables for the terminal, or as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import astuple, fields
from datetime import datetime
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from msggen import displayable
from msggen.toolkit import spreadsheet_text
from tutor_demo.course.class_report import ClassReport, LearnerRow, MistakeRow
from tutor_demo.course.lessons import BUILT_IN
from tutor_demo.course.translating import prose
from tutor_demo.editor.draft import LINE_END
from tutor_demo.locales import tr, tr_in

_MOST_MISTAKES = 10
_PIPE_WIDTH = 200


def show(report: ClassReport, *, only_mistakes: bool) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    if not report.learners:
        console.print(_text(tr("Nobody has used this store yet.")))
        return
    if not only_mistakes:
        by_course = sorted(report.learners, key=lambda row: (row.course is None, row.course))
        for course, rows in groupby(by_course, key=lambda row: row.course):
            if course is None:
                users = ", ".join(row.user for row in rows)
                console.print(_text(tr("No lesson opened: {users}", users=users)))
                console.print()
            else:
                _show_course(console, course, sorted(rows, key=lambda row: -row.tries))
    if report.mistakes:
        shown = report.mistakes if only_mistakes else report.mistakes[:_MOST_MISTAKES]
        console.print(_mistakes_table(shown))
    else:
        console.print(_text(tr("No mistakes have been recorded.")))


def as_csv(report: ClassReport, *, mistakes: bool) -> bytes:
    headings = [field.name for field in fields(MistakeRow if mistakes else LearnerRow)]
    return csv_of([headings, *map(astuple, report.mistakes if mistakes else report.learners)])


def csv_of(rows: Iterable[Iterable[object]]) -> bytes:
    """It starts with a byte order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        cells = (", ".join(cell) if isinstance(cell, tuple) else cell for cell in row)
        writer.writerow(spreadsheet_text(_text(cell).plain) for cell in cells)
    return text.getvalue().encode("utf-8-sig")


def _show_course(console: Console, course: str, rows: list[LearnerRow]) -> None:
    console.print(_learners_table(course, rows), "")
    for row in rows:
        if row.stuck_on:
            console.print(_text(_where_stuck(row)), "", sep="\n")


def _where_stuck(row: LearnerRow) -> str:
    return tr(
        "{user}, in lesson {number} ({title}): {explanation}",
        user=row.user,
        number=row.lesson,
        title=prose(row.title) if row.title and row.course == BUILT_IN else row.title,
        explanation=row.explanation or tr("It has not been checked yet."),
    )


def listing(row: LearnerRow, code: str | None) -> Iterator[str]:
    """What a learner was last told, and their program with its lines numbered."""
    yield displayable(_where_stuck(row))
    if code is None:
        yield tr("The program is still as the lesson gave it.")
    for number, line in enumerate(LINE_END.split(code.rstrip()) if code else (), 1):
        yield f"{number:>5} | {displayable(line.expandtabs(4))}"


def _learners_table(course: str, rows: list[LearnerRow]) -> Table:
    table = _table(
        tr("Course: {name}", name=course),
        tr_in("column", "Learner"),
        tr_in("column", "Passed"),
        tr_in("column", "On"),
        tr_in("column", "Tries"),
        tr_in("column", "Stuck on"),
        tr_in("column", "Last seen"),
    )
    for row in rows:
        total = len(row.passed) + len(row.not_passed)
        passed = tr("{passed} of {total}", passed=len(row.passed), total=total)
        if row.passed and row.not_passed:
            passed += f": {_runs(row)}"
        seen = (
            row.last_active
            and f"{datetime.fromisoformat(row.last_active).astimezone():%Y-%m-%d %H:%M}"
        )
        cells = row.user, passed, row.lesson, row.tries or "", row.stuck_on, seen
        table.add_row(*map(_text, cells))
    return table


def _mistakes_table(rows: list[MistakeRow]) -> Table:
    table = _table(
        tr("Commonest mistakes"),
        tr_in("column", "Mistake"),
        tr_in("column", "Learners"),
        tr_in("column", "Times"),
        tr_in("column", "Self-made"),
        tr_in("column", "Example"),
    )
    for row in rows:
        *counts, example = map(_text, astuple(row))
        example.no_wrap, example.overflow = True, "ellipsis"
        table.add_row(*counts, example)
    return table


def _table(title: str, *headings: str) -> Table:
    table = Table(title=_text(title), title_justify="left", box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def _runs(row: LearnerRow) -> str:
    """The lessons passed, with those that follow one another joined, as in "1-3.1, 5"."""
    numbers = sorted(row.passed + row.not_passed, key=lambda n: [*map(int, n.split("."))])
    runs = [list(run) for passed, run in groupby(numbers, key=row.passed.__contains__) if passed]
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _text(value: object) -> Text:
    return Text("" if value is None else displayable(str(value)))
