"""The two kinds of run that `msggen simulate` makes, each gathered into a report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msggen.analysis import problems
from msggen.analysis.listeners import KINDS, Timing, make_listener
from msggen.analysis.simulation.prompts import make_prompts
from msggen.analysis.simulation.sessions import (
    AgentPlayer,
    Array,
    Scenario,
    mean_and_margin,
    simulate,
)
from msggen.errors import LimitError, UsageError
from msggen.plurals import plural
from msggen.reference import DEFAULT_CHANNELS
from msggen.source import Program

MOST_MESSAGES = 10_000_000
MOST_NOISE = 3.0
MOST_CHARACTERS = 200_000
_PROMPTS = 100
_USUAL_LEARNERS = {
    "realizable": ("crw", "cro", "oful"),
    "agnostic": ("caw", "cau"),
    "banner": ("bw", "bu", "oful"),
    "sure-click": ("bw", "bu", "oful"),
    "sparse": ("oful", "conversion", "sparse"),
    "needle": ("crw", "cro", "caw"),
    "slot-machines": ("bw", "bu"),
}

Advance = Callable[[int], object]
"""Called after each piece of work, with the number of pieces in all."""


@dataclass(frozen=True)
class Report:
    """Curves with a value for each `unit`, a table whose first row is its head, and JSON data."""

    title: str
    unit: str
    measure: str
    curves: dict[str, Array]
    table: list[list[str]]
    data: dict[str, Any]
    points: int = 500
    """How many points a drawn curve has. The fewer, the smoother."""


def on_listeners(
    advance: Advance,
    *,
    learners: Sequence[str],
    kinds: Sequence[str],
    listeners: int,
    turns: int | None,
    late: int,
    noise: float | None,
    file: str | None,
    channels: Sequence[str] | None,
    grammar: str,
    seed: int,
) -> Report:
    """Real agents, each with a simulated listener."""
    learners, kinds = learners or ("robust-caw", "fixed"), tuple(kinds or KINDS)
    messages, sessions = turns or 100, len(learners) * len(kinds) * listeners
    if sessions * messages > MOST_MESSAGES:
        raise LimitError(
            f"That is {sessions * messages:,} messages in all, and the limit is "
            f"{MOST_MESSAGES:,}. Ask for fewer listeners or messages."
        )
    if noise is not None and not 0 <= noise <= MOST_NOISE:
        raise UsageError(f"The noise is from 0 to {MOST_NOISE:g} in log time, not {noise}.")
    timing = Timing() if noise is None else Timing(noise)
    scenario = Scenario(kinds, messages, timing, change_at=messages // 2, late=late)
    prompts = make_prompts(
        _PROMPTS,
        programs=() if file is None else [_read(file)],
        channels=DEFAULT_CHANNELS if channels is None else channels,
        grammar=grammar,
        seed=seed,
    )
    players = {name: partial(AgentPlayer.new, name, prompts[0]) for name in learners}
    # A misspelt name is refused now, not when its turn comes.
    for new_player in players.values():
        new_player(seed)
    for kind in kinds:
        for stage in kind.split(":", 1):
            make_listener(stage)

    lost = {
        name: simulate(new_player, prompts, scenario, listeners, seed, partial(advance, sessions))
        for name, new_player in players.items()
    }
    curves = {name: lost[name].mean(axis=(0, 1)) for name in learners}
    results: dict[str, dict[str, Any]] = {
        name: {
            **_estimate(lost[name]),
            "kinds": {kind: _estimate(lost[name][[row]]) for row, kind in enumerate(kinds)},
            "curve": curves[name].round(4).tolist(),
        }
        for name in learners
    }
    table = [["Listener", *learners]]
    table += [[kind, *(_cell(r["kinds"][kind]) for r in results.values())] for kind in kinds]
    if len(kinds) > 1:
        table.append(["all", *map(_cell, results.values())])
    people = len(kinds) * listeners
    return Report(
        f"{plural(people, 'simulated listener')}, against their best references",
        "message",
        "Seconds lost per message",
        curves,
        table,
        {"messages": messages, "listeners": people, "seed": seed, "learners": results},
        points=20,
    )


def _read(file: str) -> Program:
    program = Program.read(file)
    if len(program.text) > MOST_CHARACTERS:
        raise LimitError(
            f"{file} has {len(program.text):,} characters, and simulated listeners read at most "
            f"{MOST_CHARACTERS:,}. Use a part of it."
        )
    return program


def _estimate(lost: Array) -> dict[str, float | None]:
    mean, margin = mean_and_margin(lost)
    return {"seconds_lost": mean, "margin": margin}


def _cell(estimate: dict[str, Any]) -> str:
    margin = "" if estimate["margin"] is None else f" ± {estimate['margin']:.2f}"
    return f"{estimate['seconds_lost']:.2f}{margin}"


def on_problem(
    advance: Advance,
    name: str,
    *,
    learners: Sequence[str],
    turns: int | None,
    seed: int,
    **sizes: int | None,
) -> Report:
    """The papers' learners, on one of the papers' problems."""
    trials = turns or 2000
    given = {option: size for option, size in sizes.items() if size is not None}
    problem = problems.make_problem(name, trials, seed=seed, **given)
    entrants = {
        learner: problems.make_learner(learner, problem, seed)
        for learner in learners or _USUAL_LEARNERS[name]
    }
    runs = {
        learner: problems.run(entrant, problem, partial(advance, trials * len(entrants)))
        for learner, entrant in entrants.items()
    }
    regrets = {learner: (run.regret, run.bound) for learner, run in runs.items()}
    regrets["random"] = next(iter(runs.values())).random_regret, None
    table = [["Learner", "Regret", "Bound"]]
    table += [
        [learner, f"{regret[-1]:,.1f}", "none" if bound is None else f"{bound:,.1f}"]
        for learner, (regret, bound) in regrets.items()
    ]
    results = {
        learner: {"regret": float(regret[-1]), "bound": bound, "curve": regret.round(4).tolist()}
        for learner, (regret, bound) in regrets.items()
    }
    alternatives, dimension = problem.conditions.alternatives, len(problem.weights)
    shape = {"trials": trials, "alternatives": alternatives, "dimension": dimension}
    return Report(
        f"The simulated problem {name}, with {alternatives} alternatives and {dimension} features",
        "trial",
        "Regret so far",
        {learner: regret for learner, (regret, _) in regrets.items()},
        table,
        {"problem": name, **shape, "seed": seed, "learners": results},
    )
