"""The search over each peer's settings, and the best that it found.

python -m benchmarks learning.tuning [--search PEER] [--family second|third]
"""

import argparse
import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.learning.cases import HARDER, TUNING_SEED, Case
from benchmarks.learning.families import FAMILIES
from benchmarks.learning.peers import LinUCB, Thompson, VowpalWabbit
from msggen.analysis.simulation.sessions import Player, simulate

BUDGET, FEW, MANY = 150, 1, 4
STEPS, FIRST_REFINING_SEED = 300, 1000
REFINING_CASES = [*[Case()] * 14, *HARDER.values()]

Settings = dict[str, float | str | bool]
Space = dict[str, tuple[float, float] | list]
"""A pair is a range, searched on a log scale. A list holds the choices."""

SHARED: Space = {
    "threshold": (1.05, 4),
    "own_pruning": [True, False],
    "floor": (0.02, 1),
    "cap": (5, 60),
    "clip_ratio": (1.3, 20),
    "by_cost": [0, 0.25, 0.5, 0.75, 1],
    "constant_scale": (0.3, 30),
    "tastes": (0.03, 10),
    "difficulties": (0.03, 10),
}
RIDGE: Space = SHARED | {"ridge": (0.01, 100), "width": (0.01, 5), "forget": (1e-4, 0.05)}
WABBIT: Space = SHARED | {
    "explorer": ["epsilon", "softmax", "squarecb"],
    "greed": (1, 3000),
    "rule": ["", "--sgd", "--adaptive", "--adaptive --invariant", "--normalized --invariant"],
    "rate": (0.003, 10),
    "power": [0, 0.25, 0.5],
    "weighted": [True, False],
}
PEERS = {"vw": (VowpalWabbit, WABBIT), "linucb": (LinUCB, RIDGE), "thompson": (Thompson, RIDGE)}
BEST_ON: dict[str, dict[str, Settings]] = json.loads(
    Path(__file__).with_name("peer_settings.json").read_text("utf-8")
)
"""By the family that they were tuned on, and by peer."""
BEST = BEST_ON["first"]


def _setting(options: tuple[float, float] | list, place: float) -> float | str | bool:
    if isinstance(options, list):
        return options[min(int(place * len(options)), len(options) - 1)]
    low, high = options
    return float(f"{low * (high / low) ** place:.3g}")


def _place(options: tuple[float, float] | list, setting: float | str | bool) -> float:
    if isinstance(options, list):
        return (options.index(setting) + 0.5) / len(options)
    low, high = options
    return math.log(float(setting) / low) / math.log(high / low)


def search(
    space: Space, loss: Callable[[Settings, int], float], budget: int, first: Settings
) -> Settings:
    """Try the `first` settings, random ones for a fifth of the budget, then ever nearer the best.

    Each meets a few listeners of every kind, and those that do well there meet many.
    """
    generator = np.random.default_rng(0)
    finalists: list[tuple[float, Settings, np.ndarray]] = []
    trials: list[float] = []
    for trial in range(budget):
        point = generator.random(len(space))
        if trial == 0:
            point = np.array([_place(options, first[name]) for name, options in space.items()])
        elif trial > budget / 5:
            parents = generator.integers(min(4, len(finalists)), size=2)
            mother, father = (finalists[parent][2] for parent in parents)
            moved = generator.random(len(space)) < 3 / len(space)
            step = generator.normal(0, 0.4 - 0.3 * trial / budget, len(space))
            point = (np.where(point < 0.5, mother, father) + moved * step).clip(0, 1)
        settings = dict(zip(space, map(_setting, space.values(), point), strict=True))
        trials.append(loss(settings, FEW))
        if trials[-1] <= np.quantile(trials, 0.12):
            finalists.append((loss(settings, MANY), settings, point))
            finalists.sort(key=lambda finalist: finalist[0])
    return finalists[0][1]


def refine(
    space: Space, loss: Callable[[Settings, int], float], steps: int, first: Settings
) -> Settings:
    """Move the numeric settings downhill, by simultaneous perturbation (SPSA).

    `loss` takes the settings and a seed. Each step meets new listeners, so luck is not fitted.
    """
    ranges = {name: options for name, options in space.items() if isinstance(options, tuple)}

    def at(point: np.ndarray) -> Settings:
        places = point.clip(0, 1).tolist()
        return first | dict(zip(ranges, map(_setting, ranges.values(), places), strict=True))

    generator = np.random.default_rng(0)
    path = [np.array([_place(options, first[name]) for name, options in ranges.items()])]
    for step in range(steps):
        nudge = generator.choice([-0.1, 0.1], len(ranges))
        up, down = (loss(at(path[-1] + way), FIRST_REFINING_SEED + step) for way in (nudge, -nudge))
        path.append((path[-1] - nudge * (up - down) / (up + down)).clip(0, 1))
    return at(np.mean(path[steps // 2 :], axis=0))


def entrant(name: str, case: Case, settings: Settings) -> Callable[[int], Player]:
    return partial(PEERS[name][0], **settings, added=case.scenario.timing.added)


def tune(name: str, budget: int) -> Settings:
    """The settings that lose least on the first family, with some weight on the harder cases."""

    def loss(settings: Settings, listeners: int) -> float:
        def lost(case: Case, count: int) -> float:
            return case.run(entrant(name, case, settings), count, TUNING_SEED).mean()

        first = lost(Case(), 4 * listeners)
        if listeners == FEW:
            return first
        return first + 0.3 * np.mean([lost(case, listeners // 2) for case in HARDER.values()])

    return search(PEERS[name][1], loss, budget, BEST[name])


def refine_on(cases: Sequence[Case], name: str, steps: int, first: Settings) -> Settings:
    """The steps take the cases in turn, each with six listeners."""

    def loss(settings: Settings, seed: int) -> float:
        case = cases[seed % len(cases)]
        prompts, count = case.prompts(TUNING_SEED), 6 // len(case.scenario.kinds)
        lost = simulate(entrant(name, case, settings), prompts, case.scenario, count, seed)
        return lost[..., -100:].mean()

    return refine(PEERS[name][1], loss, steps, first)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--search", choices=PEERS, help="search anew for this peer")
    parser.add_argument("--family", choices=BEST_ON, default="first", help="whom to tune it on")
    parser.add_argument("--budget", type=int, default=BUDGET, help="how many settings to try")
    parser.add_argument("--steps", type=int, default=STEPS, help="of refining the best")
    arguments = parser.parse_args()
    name, steps, family = arguments.search, arguments.steps, arguments.family
    if not name:
        found = BEST_ON[family]
    elif family != "first":
        found = refine_on([FAMILIES[family]], name, steps, BEST_ON[family][name])
    else:
        found = refine_on(REFINING_CASES, name, steps, tune(name, arguments.budget))
    print(json.dumps(found, indent=1))


if __name__ == "__main__":
    main()
