"""`msggen-tutor run`."""

import json
import math
import os
import shutil
import sys
from typing import TYPE_CHECKING

import click

from tutor_demo.cli.garbage import loaded_for_good
from tutor_demo.cli.guard import Guarded, Refusal, safe
from tutor_demo.cli.help import option
from tutor_demo.cli.options import ENCODING, LOCALE
from tutor_demo.locales import Sentence, tr

if TYPE_CHECKING:
    from tutor_demo.compiler import Executable, Outcome
    from tutor_demo.compiler.running import Folder
    from tutor_demo.tracing import Trace


@click.command(
    cls=Guarded,
    about=[
        Sentence(
            "Compile FILE with Free Pascal, run it on standard input, and point at any failure."
        ),
        Sentence(
            "The program runs in its own folder with your rights, so run only programs that you "
            "trust."
        ),
        Sentence("Exits 0 if the program ends with code 0, 1 if it does not, and 2 on bad input."),
    ],
    examples=[
        "echo 3 4 | msggen-tutor run add.pas --time-limit 2",
        "msggen-tutor run add.pas --trace",
    ],
)
@click.argument("file")
@option(
    "--time-limit",
    metavar="S",
    type=float,
    help=Sentence("Stop the program after so many seconds. [default: 10, or none at a keyboard]"),
)
@option("--trace", is_flag=True, help=Sentence("Then show each step, and what changed."))
@option("--fast", is_flag=True, help=Sentence("Record no steps, so that a long run is faster."))
@ENCODING
@LOCALE
@option("--json", "as_json", is_flag=True, help=Sentence("Print {output, exit_code, finding}."))
def run(
    file: str,
    time_limit: float | None,
    trace: bool,
    fast: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    with loaded_for_good():
        from tutor_demo.cli.findings import print_finding, row_of
        from tutor_demo.cli.inputs import Input
        from tutor_demo.compiler import Executable, Outcome, prepare
        from tutor_demo.tracing.table import table_of
        from tutor_demo.tracing.telling import NOT_TRACED

    if time_limit is not None and (math.isnan(time_limit) or time_limit <= 0):
        raise Refusal(tr("The time limit must be a number of seconds above 0."))
    given = Input(file)
    prepared = prepare(given.read(encoding), given.folder, traced=trace or not fast)
    if isinstance(prepared, Executable):
        outcome = _outcome_of(prepared, given.folder, time_limit, keep_output=as_json)
    else:
        outcome = Outcome(prepared.explanation, None, prepared)
    if trace and isinstance(prepared, Executable) and not outcome.trace:
        click.echo(safe(f"{file}: {NOT_TRACED()}"), err=True)
    elif trace and outcome.trace and not as_json:
        table = table_of(outcome.trace, shutil.get_terminal_size((100, 0)).columns)
        click.echo(safe("\n".join(["", *table])))
    if as_json:
        finding = outcome.finding and row_of(outcome.finding, file)
        result = {"output": outcome.output, "exit_code": outcome.exit_code, "finding": finding}
        click.echo(json.dumps(result | (_as_json(outcome.trace) if trace else {}), indent=2))
    elif outcome.finding:
        print_finding(outcome.finding, file, err=True)
    if outcome.exit_code != 0 and not outcome.finding:
        click.echo(safe(f"{file}: {outcome.summary}"), err=True)
    sys.exit(0 if outcome.exit_code == 0 else 1)


def _as_json(trace: "Trace | None") -> dict[str, object]:
    if trace is None:
        return {"trace": None, "trace_gap": None}
    steps = [
        {"line": step.span.line, "values": step.changes} for step in trace.steps if step.is_finished
    ]
    gap = None if trace.gap is None else {"at": trace.gap, "steps": trace.left_out}
    return {"trace": steps, "trace_gap": gap}


def _outcome_of(
    prepared: "Executable", folder: "Folder", time_limit: float | None, *, keep_output: bool
) -> "Outcome":
    from tutor_demo.compiler.running import TIME_LIMIT
    from tutor_demo.compiler.terminal import keyboard_lent

    if time_limit is None and not os.isatty(0):
        time_limit = TIME_LIMIT
    if keep_output:
        with keyboard_lent() as interrupted:
            return prepared.run(None, folder=folder, time_limit=time_limit, interrupted=interrupted)
    outcome = prepared.run_in_terminal(folder=folder, time_limit=time_limit)
    if outcome.exit_code != 0:
        click.echo(err=True)  # the program may have stopped in the middle of a line
    return outcome
