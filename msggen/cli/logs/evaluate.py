"""`msggen evaluate`"""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from msggen.cli import options
from msggen.cli.logs.options import log_named, report_skipped, say, skip_bad_option
from msggen.plurals import plural

if TYPE_CHECKING:
    from msggen.analysis import Estimate, Evaluation, Interval

_LEFT_OUT = {
    "multi_target": "with several targets",
    "rephrased": "said again",
    "no_target": "with no target",
    "too_quick": "too quick to be real",
}


@click.command()
@click.argument("log")
@click.option(
    "--learner",
    "learners",
    multiple=True,
    metavar="NAME",
    help="fixed, a JSON file of costs, or an adaptive learner. May be repeated.  [default: fixed]",
)
@click.option(
    "--cap",
    type=float,
    default=20.0,
    show_default=True,
    metavar="SECONDS",
    help="Longer times count as this, so that walk-aways do not swamp the mean.",
)
@options.import_option
@skip_bad_option
@options.json_option
def evaluate(
    log: str, learners: tuple[str, ...], cap: float, skip_bad: bool, as_json: bool
) -> None:
    """Estimate what another learner would have done on a log.

    LOG is a store, a JSONL log, or another system's rows of user, candidates, choice,
    probability and seconds. - is standard input.

    \b
    Example:
      msggen evaluate log.jsonl --learner fixed --learner costs.json
    """
    from msggen import analysis

    with log_named(log) as path:
        result = analysis.evaluate(path, learners or ["fixed"], cap=cap, skip_bad=skip_bad)
    report_skipped(result.skipped)
    if as_json:
        options.print_json(result.to_dict())
    else:
        for line in _report(result):
            say(line)


def _report(result: "Evaluation") -> Iterator[str]:
    yield (
        f"{plural(result.turns, 'observed turn')} ({result.unobserved:,} never observed). "
        f"Used: {result.used:,}, from {plural(result.users, 'user')}."
    )
    if left := [f"{n:,} {_LEFT_OUT[why]}" for why, n in result.left_out.items() if n]:
        yield f"Left out: {', '.join(left)}."
    yield f"Times are capped at {result.cap:g} s, which cut {result.capped:,} of them."
    if result.lower_bounds:
        yield from _wrapped(
            f"The person skipped ahead on {plural(result.lower_bounds, 'turn')}. The intervals "
            "allow for those times being anything up to the cap."
        )
    if result.other_version:
        yield from _wrapped(
            f"Another version or vocabulary wrote {plural(result.other_version, 'turn')}. On "
            "those, a policy chooses among the phrases that it had."
        )
    scope = "speak for this one user" if result.users == 1 else "treat users as clusters"
    yield f"Figures are seconds a message. The 95% intervals {scope}."
    if result.logged:
        yield from ("", "The logged policy", _figure("mean", result.logged))
    for name, estimate in result.estimates.items():
        yield from ("", name, *_estimate(estimate))


def _estimate(estimate: "Estimate") -> Iterator[str]:
    if estimate.self_normalised and (gap := estimate.difference):
        verdict = "slower" if gap.low > 0 else "faster" if gap.high < 0 else "no clear difference"
        yield _figure("doubly robust", estimate)
        yield _figure("self-normalised", estimate.self_normalised)
        yield f"{_figure('less the logged', gap, '+')}  {verdict}"
    if estimate.coverage is not None:
        yield f"  {'coverage':<16}{estimate.coverage:7.1%}"
        yield f"  {'effective turns':<16}{estimate.effective_sample_size:7,.0f}"
    if estimate.caveat:
        yield from _wrapped(estimate.caveat, "  ")
    if estimate.reason:
        yield from _wrapped(f"No estimate. {estimate.reason}", "  ")
    if prediction := estimate.prediction:
        yield "  A user's turns    Count  Mean error  With no learning"
        for part in prediction.by_turn:
            last = "" if part.last == part.first else f"-{part.last}" if part.last else " on"
            errors = f"{part.error:10.2f}  {part.starting_error:16.2f}"
            yield f"  {f'{part.first}{last}':<14}{part.turns:9,}  {errors}"
        yield f"  {'all':<23}  {prediction.error:10.2f}  {prediction.starting_error:16.2f}"


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 78, initial_indent=indent, subsequent_indent=indent)


def _figure(label: str, it: "Interval | Estimate", sign: str = "") -> str:
    return f"  {label:<16}{it.seconds:{sign}7.2f}  ({it.low:{sign}.2f} to {it.high:{sign}.2f})"
