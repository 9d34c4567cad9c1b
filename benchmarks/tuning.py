"""The search over each peer's settings, and the best that it found.

python -m benchmarks.tuning [--search PEER] [--second-family]
"""

import argparse
import math
from collections.abc import Callable
from functools import partial
from pprint import pprint

import numpy as np

from benchmarks.cases import HARDER, TUNING_SEED, Case
from benchmarks.peers import LinUCB, Thompson, VowpalWabbit
from msggen.analysis.simulation.sessions import Player

BUDGET, FEW, MANY = 150, 1, 4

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
BEST: dict[str, Settings] = {
    "vw": {
        "threshold": 1.05,
        "own_pruning": True,
        "floor": 0.319,
        "cap": 9.65,
        "clip_ratio": 1.57,
        "by_cost": 0,
        "constant_scale": 5.02,
        "tastes": 1.0,
        "difficulties": 1.0,
        "explorer": "squarecb",
        "greed": 655.0,
        "rule": "--adaptive",
        "rate": 0.23,
        "power": 0.5,
        "weighted": False,
    },
    "linucb": {
        "threshold": 1.2,
        "own_pruning": True,
        "floor": 0.855,
        "cap": 8.33,
        "clip_ratio": 11.2,
        "by_cost": 0,
        "constant_scale": 1.37,
        "tastes": 1.0,
        "difficulties": 1.0,
        "ridge": 5.0,
        "width": 0.0353,
        "forget": 0.00421,
    },
    "thompson": {
        "threshold": 3.0,
        "own_pruning": False,
        "floor": 0.576,
        "cap": 9.53,
        "clip_ratio": 2.51,
        "by_cost": 0.25,
        "constant_scale": 2.33,
        "tastes": 1.0,
        "difficulties": 1.0,
        "ridge": 5.0,
        "width": 0.0946,
        "forget": 0.00504,
    },
}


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


def entrant(name: str, case: Case, settings: Settings) -> Callable[[int], Player]:
    return partial(PEERS[name][0], **settings, added=case.scenario.timing.added)


def tune(name: str, budget: int) -> Settings:
    """The settings that lose least at first, with a third of the weight on the harder cases."""

    def loss(settings: Settings, listeners: int) -> float:
        def lost(case: Case, count: int) -> float:
            return case.run(entrant(name, case, settings), count, TUNING_SEED).mean()

        first = lost(Case(), 4 * listeners)
        if listeners == FEW:
            return first
        return first + 0.3 * np.mean([lost(case, listeners // 2) for case in HARDER.values()])

    return search(PEERS[name][1], loss, budget, BEST[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--search", choices=PEERS, help="search anew for this peer")
    parser.add_argument("--budget", type=int, default=BUDGET, help="how many settings to try")
    arguments = parser.parse_args()
    pprint(tune(arguments.search, arguments.budget) if arguments.search else BEST, sort_dicts=False)


if __name__ == "__main__":
    main()
