"""`msggen-tutor check`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor_demo.cli.garbage import loaded_for_good
from tutor_demo.cli.guard import Guarded, Refusal, safe
from tutor_demo.cli.help import option
from tutor_demo.cli.options import ENCODING, FILE, LOCALE
from tutor_demo.locales import Sentence, tr

if TYPE_CHECKING:
    from tutor_demo.cli.hand_ins import HandIn, Marker


@click.command(
    cls=Guarded,
    about=[
        Sentence("List the mistakes in Pascal files, the likeliest first."),
        Sentence(
            "A PATH is a file, a folder, or - for standard input. Several files get a summary."
        ),
        Sentence(
            "Only --lesson compiles and runs them. It does so inside bubblewrap, away from your "
            "files and the network. A failed test counts as an error."
        ),
        Sentence(
            "Exits 0 if there are no errors, even with warnings; 1 on errors; 2 on bad input; and "
            "3 if a program is beyond the checker."
        ),
    ],
    examples=[
        "msggen-tutor check hello.pas",
        "msggen-tutor check hand-ins/ --json",
        "msggen-tutor check hand-ins/ --lessons loops.toml --lesson sum --csv > marks.csv",
    ],
)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@option("--lesson", metavar="NAME", help=Sentence("Also run each program on this lesson's tests."))
@option(
    "--lessons",
    type=FILE,
    metavar="FILE",
    help=Sentence("The course that has the lesson. [default: the built-in one]"),
)
@option(
    "--risk-my-files-and-network",
    "at_own_risk",
    is_flag=True,
    help=Sentence(
        "Where bubblewrap does not work, run the programs with your rights. They can then read, "
        "change or send any of your files."
    ),
)
@ENCODING
@LOCALE
@option("--json", "as_json", is_flag=True, help=Sentence("Print the mistakes as JSON."))
@option("--csv", "as_csv", is_flag=True, help=Sentence("Print a row of CSV for each file."))
def check(
    paths: tuple[str, ...],
    lesson: str | None,
    lessons: Path | None,
    at_own_risk: bool,
    encoding: str | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    if as_csv and as_json:
        raise Refusal(tr("Choose either --csv or --json."))
    if lesson is None and (lessons or at_own_risk):
        raise Refusal(tr("Say which lesson to test, with --lesson NAME."))
    with loaded_for_good():
        from tutor_demo.cli.hand_ins import check_all
        from tutor_demo.cli.inputs import inputs_at

    # A link that a student hands in could stand for another's work.
    inputs = inputs_at(paths, follow_links=lesson is None)
    explain = as_json or len(inputs) == 1  # It would double the time for a class.
    marker = None if lesson is None else _marker(lessons, lesson, at_own_risk, explain)
    hand_ins = check_all(inputs, encoding, marker)
    if len(hand_ins) == 1 and hand_ins[0].unreadable:
        raise Refusal(hand_ins[0].unreadable)
    if as_json:
        _print_json(hand_ins)
    elif as_csv:
        _print_csv(hand_ins)
    else:
        _print_text(hand_ins)
    sys.exit(_exit_code(hand_ins))


def _marker(course: Path | None, name: str, at_own_risk: bool, explain: bool) -> "Marker":
    from tutor_demo.compiler import compiler_available
    from tutor_demo.course.loading import BUILT_IN_FOLDER, CourseFiles
    from tutor_demo.course.marking import mark, obstacle_to_confinement
    from tutor_demo.course.translating import translated

    if not compiler_available():
        raise Refusal(tr("Running a program needs Free Pascal. Install fpc, and try again."))
    if obstacle := obstacle_to_confinement():
        problem = tr("I cannot keep the programs away from your files: {reason}.", reason=obstacle)
        if not at_own_risk:
            advice = tr(
                "Nothing was run. Use Linux with bubblewrap 0.8 or later. Or, if you trust every "
                "program, add --risk-my-files-and-network."
            )
            raise Refusal(safe(f"{problem} {advice}"))
        click.echo(safe(f"{problem} " + tr("They run with your rights.")), err=True)
    lesson = CourseFiles(course or BUILT_IN_FOLDER).assignment(name)
    return lambda program, folder: mark(
        lesson if course else translated(lesson, program.text),
        program,
        folder,
        confine=not obstacle,
        explain=explain,
    )


def _print_csv(hand_ins: Sequence["HandIn"]) -> None:
    from tutor_demo.course.class_tables import csv_of

    rows = [hand_in.row for hand_in in hand_ins]
    click.echo(csv_of([rows[0], *(row.values() for row in rows)]), nl=False)


def _print_json(hand_ins: Sequence["HandIn"]) -> None:
    from tutor_demo.cli.findings import Row, row_of
    from tutor_demo.cli.hand_ins import distinct_findings

    rows = [row_of(finding, name) for finding, name in distinct_findings(hand_ins, failures=None)]
    rows += [
        Row(
            code="unreadable_file",
            line=1,
            column=1,
            length=0,
            text=hand_in.unreadable,
            file=hand_in.name,
            severity="error",
            replacement=None,
        )
        for hand_in in hand_ins
        if hand_in.unreadable
    ]
    click.echo(json.dumps(sorted(rows, key=lambda row: row["severity"] != "error"), indent=2))
    _print_unchecked(hand_ins, err=True)


def _print_text(hand_ins: Sequence["HandIn"]) -> None:
    from tutor_demo.cli.findings import print_finding
    from tutor_demo.cli.hand_ins import Standing, distinct_findings, summary

    findings = list(distinct_findings(hand_ins, failures=1))
    for finding, name in sorted(findings, key=lambda pair: pair[0].severity != "error"):
        print_finding(finding, name)
    _print_unchecked(hand_ins, err=False)
    if len(hand_ins) > 1 or hand_ins[0].result:
        table = "\n".join(summary(hand_ins))
        click.echo(f"\n{table}" if findings else table.lstrip("\n"))
    elif hand_ins[0].standing is Standing.CLEAN:
        click.echo(safe(tr("{name}: no mistakes found.", name=hand_ins[0].name)))


def _print_unchecked(hand_ins: Sequence["HandIn"], *, err: bool) -> None:
    for hand_in in hand_ins:
        if hand_in.unreadable:
            click.echo(safe(tr("Error: {problem}", problem=hand_in.unreadable)), err=True)
        elif hand_in.report.declined and not hand_in.result:
            remark = tr("{name}: not checked.", name=hand_in.name)
            click.echo(safe(f"{remark} {hand_in.report.declined}"), err=err)


def _exit_code(hand_ins: Sequence["HandIn"]) -> int:
    if any(hand_in.unreadable for hand_in in hand_ins):
        return 2
    if any(hand_in.report.errors or hand_in.failures for hand_in in hand_ins):
        return 1
    return 3 if any(hand_in.report.declined and not hand_in.result for hand_in in hand_ins) else 0
