"""`msggen-tutor study`."""

import json
import math
from functools import partial
from typing import Any

import click

from tutor_demo.cli.guard import Guarded, Refusal
from tutor_demo.cli.help import option
from tutor_demo.cli.options import LANGUAGE, session_options
from tutor_demo.locales import Sentence, current_locale, tr


@click.command(
    cls=Guarded,
    about=[
        Sentence("Measure whether messages that adapt to you are faster than fixed ones."),
        Sentence(
            "For about ten minutes you find places in FILE, or in a sample. Adaptive and fixed "
            "messages are mixed at random, and the difference is given at the end."
        ),
    ],
    examples=[
        "msggen-tutor study --user ada --store class.db",
        "msggen-tutor study --report --store class.db --output times.csv",
    ],
)
@click.argument("file", required=False)
@session_options
@option(
    "--minutes",
    type=click.FloatRange(0, 120, min_open=True),
    default=10,
    show_default=True,
    help=Sentence("How long the study lasts."),
)
@option(
    "--rounds",
    type=click.IntRange(2),
    default=300,
    show_default=True,
    help=Sentence("End sooner, after this many places."),
)
@option("--seed", type=int, help=Sentence("Repeat the same places. The mixing is always new."))
@LANGUAGE
@option("--report", is_flag=True, help=Sentence("Run no study, and pool those in the store."))
@option(
    "--output",
    "-o",
    metavar="FILE",
    help=Sentence("With --report: write features and times as CSV, with no names or programs."),
)
@option(
    "--plot",
    metavar="FILE",
    help=Sentence("With --report: draw each person's gain in a .png, .svg or .pdf file."),
)
@option("--json", "as_json", is_flag=True, help=Sentence("With --report: print JSON."))
def study(
    file: str | None,
    minutes: float,
    rounds: int,
    seed: int | None,
    language: str | None,
    report: bool,
    output: str | None,
    plot: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    if report:
        _refuse_session_options()
        _report(options["store"], output, plot, as_json)
    elif output or plot or as_json:
        raise Refusal(tr("--output, --plot and --json belong to the report. Add --report."))
    elif math.isnan(minutes):
        raise Refusal(tr("--minutes is a number above 0."))
    else:
        from tutor_demo.cli.launch import Launch
        from tutor_demo.study.session import Study

        sitting = partial(Study, minutes=minutes, rounds=rounds, seed=seed)
        # The report takes people to be independent, so nobody starts from what others taught.
        Launch(**options, crowd=False).search(sitting, file, language)


def _refuse_session_options() -> None:
    """A report that passed over FILE or --user would seem to be about them."""
    context = click.get_current_context()
    for name in ("file", "user"):
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise Refusal(
                tr(
                    "The report is about everyone in a store, so it takes no FILE and no --user. "
                    "Name the store with --store."
                )
            )


def _report(store: str | None, output: str | None, plot: str | None, as_json: bool) -> None:
    from msggen import default_store, displayable, study_report

    report = study_report(default_store() if store is None else store, output=output, plot=plot)
    if as_json:
        click.echo(json.dumps(report.to_dict(), indent=2))
    else:
        for line in report.lines(current_locale()):
            click.echo(displayable(line))
    for path in filter(None, (output, plot)):
        click.echo(tr("Wrote {path}.", path=displayable(path)), err=True)
