"""`msggen profile`"""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from msggen.cli import options
from msggen.cli.logs.options import say, store_option
from msggen.errors import UsageError
from msggen.plurals import plural

if TYPE_CHECKING:
    from msggen.store.tables import Tables


@click.command()
@store_option
@click.option("--user", metavar="NAME", help='[default: the only user, or else "default"]')
@click.option("--learner", metavar="NAME", help="Which of their profiles, if they have several.")
@click.option("--crowd", is_flag=True, help="Show what all the users teach a new one.")
@options.import_option
@options.json_option
def profile(store: str, user: str | None, learner: str | None, crowd: bool, as_json: bool) -> None:
    """Show what has been learned about one person, or about the crowd.

    \b
    Examples:
      msggen profile --store tutor.db --user ada
      msggen profile --store tutor.db --crowd
    """
    from msggen.store.store import Store

    if crowd and (user, learner) != (None, None):
        raise UsageError("--crowd is about everyone. It goes with neither --user nor --learner.")
    with Store(store, "read") as opened, opened.reading() as tables:
        summary = _crowd_summary(tables) if crowd else _summary(tables, user, learner)
    if as_json:
        options.print_json(summary)
    elif crowd:
        _show_crowd(summary)
    else:
        _show(summary)


def _summary(tables: "Tables", user: str | None, name: str | None) -> dict[str, Any]:
    import numpy as np

    from msggen.adapting.paces import pace_of
    from msggen.logs.profile import Profile
    from msggen.operators.features import FEATURES

    if user is None:
        user = users[0] if len(users := tables.users()) == 1 else "default"
    tables.require(user)
    if not (names := tables.learners(user)):
        raise UsageError(f"Nothing has been said to {user!r} yet, so they have no profile.")
    if name is None:
        name = "robust-caw" if "robust-caw" in names else names[0]
    elif name not in names:
        raise UsageError(f"{user!r} has no profile under {name!r}, only: {', '.join(names)}.")
    found = tables.profile(user, name)
    # A feature that came later starts in a later record. What was learned by then is no start.
    starting_costs = dict(found.costs)
    for start in reversed(tables.starts(user)):
        if start.learner == name:
            first = Profile.of(start).costs
            starting_costs |= {
                feature: first[feature] for feature in first if feature in found.costs
            }
    ranges = None
    if (spread := found.learner.cost_spread) is not None:
        ranges = _ranges(found.costs, spread)
    expected = np.array(list(starting_costs.values()))
    verdicts = {
        feature: pace_of(found.learner, unit, expected).verdict
        for feature, unit in zip(found.features, np.eye(len(expected)), strict=True)
    }
    return {
        "user": user,
        "learner": name,
        "other_learners": [other for other in names if other != name],
        "turns": len(tables.turn_numbers(user)),
        "observations": found.observations,
        "taught": found.learner.updates,
        "costs": found.costs,
        "ranges": ranges,
        "verdicts": verdicts,
        "starting_costs": starting_costs,
        "meanings": {
            f.name: f.meaning for f in (*FEATURES, *found.host_features) if f.name in found.costs
        },
    }


def _crowd_summary(tables: "Tables") -> dict[str, Any]:
    from msggen.operators.vocabulary import BUILT_IN_VOCABULARY as vocabulary
    from msggen.store.samples import crowd_of

    samples = tables.samples()
    crowd = crowd_of(samples, vocabulary)
    return {
        "people": crowd.people if crowd else len(samples),
        "times": crowd.times if crowd else 0,
        "costs": crowd and crowd.costs,
        "ranges": crowd and _ranges(crowd.costs, crowd.spreads.values()),
        "starting_costs": crowd.starting_costs(vocabulary) if crowd else vocabulary.default_costs,
        "default_costs": vocabulary.default_costs,
        "meanings": {feature.name: feature.meaning for feature in vocabulary.features},
    }


def _ranges(costs: dict[str, float], spreads: Iterable[float]) -> dict[str, list[float]]:
    return {
        feature: [cost * math.exp(z * min(spread, 100)) for z in (-1.96, 1.96)]
        for (feature, cost), spread in zip(costs.items(), spreads, strict=True)
    }


def _show_crowd(summary: dict[str, Any]) -> None:
    from msggen.adapting.crowd import FEWEST_PEOPLE, SAMPLE_SIZES

    if not summary["costs"]:
        say(
            f"New users start from the default costs. A crowd needs {FEWEST_PEOPLE} people with "
            f"{SAMPLE_SIZES[0]} times each, and this store has {summary['people']}."
        )
        return
    say(f"The crowd: {summary['people']} people, and {summary['times']:,} of their times.")
    say()
    say("Seconds  95% range    Default  New user  For")
    for name, cost in summary["costs"].items():
        shown = "{:.2f}-{:.2f}".format(*summary["ranges"][name])
        default, start = summary["default_costs"][name], summary["starting_costs"][name]
        say(f"{cost:7.2f}  {shown:<11}  {default:7.2f}  {start:8.2f}  {summary['meanings'][name]}")
    say()
    say("New users start near the defaults while the crowd is small, and try what it seldom met.")


def _show(summary: dict[str, Any]) -> None:
    meanings = summary["meanings"]
    say(
        f"{summary['user']}: {plural(summary['turns'], 'message')}; "
        f"{summary['learner']} has observed {summary['observations']:,}, "
        f"and learned from {summary['taught']:,}."
    )
    say()
    say("Seconds  95% range    At first  For")
    for name, cost in summary["costs"].items():
        start = summary["starting_costs"][name]
        shown, verdict = "unknown", summary["verdicts"][name]
        if summary["ranges"]:
            low, high = summary["ranges"][name]
            shown = f"{low:.2f}-{high:.2f}"
        meaning = meanings.get(name, name) + (f" ({verdict})" if verdict else "")
        say(f"{cost:7.2f}  {shown:<11}  {start:8.2f}  {meaning}")
    say()
    if summary["ranges"]:
        say("A cost is called slower or faster only when the times leave little doubt.")
    else:
        say(f"{summary['learner']} keeps no measure of its uncertainty.")
    if others := summary["other_learners"]:
        say(f"Other profiles, shown with --learner: {', '.join(others)}.")
