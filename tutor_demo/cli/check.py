"""`msggen-tutor check`."""

import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from tutor_demo.cli.garbage import loaded_for_good
from tutor_demo.cli.guard import Guarded, Refusal, safe
from tutor_demo.cli.help import option
from tutor_demo.cli.options import ENCODING, LOCALE
from tutor_demo.locales import Sentence, tr

if TYPE_CHECKING:
    from tutor_demo.cli.hand_ins import HandIn


@click.command(
    cls=Guarded,
    about=[
        Sentence(
            "List the mistakes in Pascal files, the likeliest first. No other program is started."
        ),
        Sentence(
            "A PATH is a file, a folder, or - for standard input. Several files get a summary."
        ),
        Sentence(
            "Exits 0 if there are no errors, even with warnings; 1 on errors; 2 on bad input; and "
            "3 if a program is beyond the checker."
        ),
    ],
    examples=["msggen-tutor check hello.pas", "msggen-tutor check hand-ins/ --json"],
)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@ENCODING
@LOCALE
@option("--json", "as_json", is_flag=True, help=Sentence("Print the mistakes as JSON."))
def check(paths: tuple[str, ...], encoding: str | None, as_json: bool) -> None:
    with loaded_for_good():
        from tutor_demo.cli.hand_ins import check_all
        from tutor_demo.cli.inputs import inputs_at

    hand_ins = check_all(inputs_at(paths), encoding)
    if len(hand_ins) == 1 and hand_ins[0].unreadable:
        raise Refusal(hand_ins[0].unreadable)
    if as_json:
        _print_json(hand_ins)
    else:
        _print_text(hand_ins)
    sys.exit(_exit_code(hand_ins))


def _print_json(hand_ins: Sequence["HandIn"]) -> None:
    from tutor_demo.cli.findings import Row, row_of
    from tutor_demo.cli.hand_ins import distinct_findings

    rows = [row_of(finding, name) for finding, name in distinct_findings(hand_ins)]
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

    findings = sorted(distinct_findings(hand_ins), key=lambda pair: pair[0].severity != "error")
    for finding, name in findings:
        print_finding(finding, name)
    _print_unchecked(hand_ins, err=False)
    if len(hand_ins) > 1:
        click.echo("\n".join(["", *summary(hand_ins)]))
    elif hand_ins[0].standing is Standing.CLEAN:
        click.echo(safe(tr("{name}: no mistakes found.", name=hand_ins[0].name)))


def _print_unchecked(hand_ins: Sequence["HandIn"], *, err: bool) -> None:
    for hand_in in hand_ins:
        if hand_in.unreadable:
            click.echo(safe(tr("Error: {problem}", problem=hand_in.unreadable)), err=True)
        elif hand_in.report.declined:
            remark = tr("{name}: not checked.", name=hand_in.name)
            click.echo(safe(f"{remark} {hand_in.report.declined}"), err=err)


def _exit_code(hand_ins: Sequence["HandIn"]) -> int:
    if any(hand_in.unreadable for hand_in in hand_ins):
        return 2
    if any(hand_in.report.errors for hand_in in hand_ins):
        return 1
    return 3 if any(hand_in.report.declined for hand_in in hand_ins) else 0
