"""`msggen simulate`"""

from typing import Any

import click

from msggen.cli import options
from msggen.errors import UsageError
from msggen.search.threshold import DEFAULT_THRESHOLD

_FOR_BOTH = ("learners", "turns", "seed")
_FOR_PROBLEMS = ("alternatives", "dimension")


def _names(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    names = (name.strip().lower() for text in given for name in text.split(","))
    return tuple(dict.fromkeys(filter(None, names)))


@click.command()
@click.option(
    "--learner",
    "learners",
    multiple=True,
    callback=_names,
    metavar="NAME",
    help="Repeat it to compare. For listeners: robust-caw, fixed, caw, cau, crw, oful, "
    "or the kind of your own.",
)
@click.option(
    "--listener",
    "kinds",
    multiple=True,
    callback=_names,
    metavar="KIND",
    help="Any of typical, misses-colour, magnifier, no-line-numbers, counts-slowly and "
    "reads-slowly; by default all. A+B is both at once, and A:B changes halfway.",
)
@click.option(
    "--listeners",
    type=click.IntRange(1, 1000),
    default=4,
    show_default=True,
    metavar="N",
    help="How many of each kind.",
)
@click.option(
    "--messages",
    "--trials",
    "turns",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The length of a run.  [default: 100 messages, or 2000 trials of a problem]",
)
@click.option("--late", type=click.IntRange(0), default=0, metavar="N", help="Answer N turns late.")
@click.option("--noise", type=float, metavar="SD", help="Noise in log time.  [default: 0.375]")
@click.option("--file", metavar="FILE", help="Point into this program, not the built-in three.")
@options.channels_option
@options.grammar_option
@click.option(
    "--explore",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="SHARE",
    help="Pick at random on this share of turns, as in a log for evaluate.",
)
@click.option(
    "--threshold",
    type=float,
    default=DEFAULT_THRESHOLD,
    show_default=True,
    help="Choose among references that cost at most this multiple of the cheapest.",
)
@click.option("--log", metavar="FILE", help="Also write every turn to a new .jsonl or .csv file.")
@click.option(
    "--problem",
    metavar="NAME",
    help="Run a problem from the papers in place of listeners: realizable, agnostic, banner, "
    "sure-click, sparse, needle or slot-machines.",
)
@click.option("--alternatives", type=int, metavar="N", help="With --problem: rows in each trial.")
@click.option("--dimension", type=int, metavar="N", help="With --problem: features in each row.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32),
    default=0,
    metavar="N",
    help="The same seed gives the same run.  [default: 0]",
)
@click.option("--plot", metavar="FILE", help="Also draw the curves, as .png, .svg or .pdf.")
@options.import_option
@options.json_option
@click.pass_context
def simulate(
    context: click.Context, /, problem: str | None, plot: str | None, as_json: bool, **given: Any
) -> None:
    """Run learners on simulated listeners, or on the papers' problems.

    \b
    Examples:
      msggen simulate
      msggen simulate --listener misses-colour --learner robust-caw --learner cau
      msggen simulate --listener typical:magnifier --messages 300 --plot change.png
      msggen simulate --learner fixed --explore 0.2 --log simulated.jsonl
      msggen simulate --problem banner --learner bw --learner oful
    """
    from rich.console import Console
    from rich.progress import Progress

    from msggen.analysis.simulation import charts, reports

    for option in context.command.params:
        is_for_the_other = (option.name in _FOR_PROBLEMS) == (problem is None)
        if is_for_the_other and option.name in given and option.name not in _FOR_BOTH:
            del given[option.name]
            if context.get_parameter_source(option.name) != click.core.ParameterSource.DEFAULT:
                cause = "needs" if problem is None else "is for listeners, so it does not go with"
                raise UsageError(f"{option.opts[0]} {cause} --problem.")
    if plot is not None:
        charts.check_plot(plot)

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task("Simulating", total=None)

        def advance(total: int) -> None:
            progress.update(task, total=total, advance=1)

        if problem is None:
            report = reports.on_listeners(advance, **given)
        else:
            report = reports.on_problem(advance, problem.lower(), **given)

    if as_json:
        options.print_json(report.data)
    else:
        charts.show(report, Console())
    if plot is not None:
        charts.plot(report, plot)
