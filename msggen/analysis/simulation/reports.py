"""The two kinds of run that `msggen simulate` makes, each gathered into a report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msggen.agent import Agent
from msggen.analysis import problems
from msggen.analysis.listeners import KINDS, Timing, make_listener
from msggen.analysis.simulation.prompts import make_prompts
from msggen.analysis.simulation.sessions import AgentPlayer, Scenario, mean_and_margin, simulate
from msggen.errors import LimitError, UsageError
from msggen.learners.checks import Array
from msggen.plurals import plural
from msggen.reference import DEFAULT_CHANNELS
from msggen.source import Program
from msggen.store.exporting import export
from msggen.store.store import Store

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
    explore: float,
    threshold: float,
    log: str | None,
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
    new_agent = partial(
        Agent,
        channels=prompts[0].channels,
        grammar=grammar,
        explore=explore,
        threshold=threshold,
        crowd=False,
    )
    # A misspelt name is refused now, not when its turn comes.
    for name in learners:
        new_agent(learner=name)
    for kind in kinds:
        for stage in kind.split(":", 1):
            make_listener(stage)

    with _logging_to(log) as store:
        lost = {
            name: simulate(
                _players(partial(new_agent, learner=name, store=store), name, kinds, listeners),
                prompts,
                scenario,
                listeners,
                seed,
                partial(advance, sessions),
            )
            for name in learners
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


def _players(
    new_agent: Callable[..., Agent], learner: str, kinds: Sequence[str], listeners: int
) -> Callable[[int], AgentPlayer]:
    """Gives the players in the order in which `simulate` asks, each with a user of its own."""
    people = product(kinds, range(1, listeners + 1))

    def new_player(seed: int) -> AgentPlayer:
        kind, number = next(people)
        agent = new_agent(f"{kind} {number} with {learner}", seed=seed)
        return AgentPlayer(agent, {"simulated": True, "listener": kind})

    return new_player


@contextmanager
def _logging_to(log: str | None) -> Iterator[Store | None]:
    """A store for the agents, whose turns are written to the log at the end."""
    if log is None:
        yield None
        return
    path = Path(log)
    if path.is_file() or path.is_dir():
        raise UsageError(f"{log} exists, and simulated turns never replace a file. Name a new one.")
    if not path.parent.is_dir():
        raise UsageError(f"Cannot write {log}: there is no folder {path.parent}.")
    with TemporaryDirectory() as folder, Store(Path(folder, "simulated.db")) as store:
        yield store
        export(store, path, "csv" if path.suffix.lower() == ".csv" else "jsonl")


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
