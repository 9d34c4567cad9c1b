"""Measure simulated regret beside each bound, the confidence sets, and sparsity as d grows.

python -m benchmarks learning.bounds [regret] [coverage] [sparsity] [crossing]
"""

import math
import sys

import numpy as np

from msggen.analysis.problems import make_learner, make_problem, run
from msggen.learners import Conversion
from msggen.learners.optimistic.optimism import OptimisticLearner

SEEDS = 3
RUNS = [
    ("crw", "realizable", 10_000, {}),
    ("crw", "needle", 10_000, {}),
    ("cro", "realizable", 10_000, {}),
    ("cro", "needle", 10_000, {}),
    ("caw", "agnostic", 10_000, {}),
    ("caw", "needle", 10_000, {}),
    ("cau", "agnostic", 30_000, {}),
    ("bw", "banner", 100_000, {}),
    ("bw", "sure-click", 10_000, {}),
    ("bw", "slot-machines", 10_000, {}),
    ("bu", "sure-click", 300_000, {}),
    ("bu", "slot-machines", 10_000, {}),
    ("oful", "sparse", 10_000, {"dimension": 8}),
    ("oful-dani", "sparse", 10_000, {"dimension": 8}),
    ("oful-rusmevichientong", "sparse", 10_000, {"dimension": 8}),
    ("conversion", "sparse", 30_000, {"dimension": 2}),
]
OPTIMISTS = ("oful", "oful-dani", "oful-rusmevichientong", "conversion", "sparse")


def table_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table_head(*titles: str) -> None:
    print()
    table_row(*titles)
    print("|" + "---|" * len(titles))


def mean_regret(name: str, problem_name: str, trials: int, **options: object) -> list[str]:
    """The learner's regret, its bound, and the regret of guessing."""
    problems = [make_problem(problem_name, trials, seed=seed, **options) for seed in range(SEEDS)]
    results = [run(make_learner(name, problem, problem.seed), problem) for problem in problems]
    figures = [(result.regret[-1], result.bound, result.random_regret[-1]) for result in results]
    return [f"{mean:,.0f}" for mean in np.mean(figures, axis=0)]


def regret() -> None:
    table_head("Learner", "Problem", "m", "n", "d", "Regret", "Bound", "Random")
    for name, problem_name, trials, options in RUNS:
        problem = make_problem(problem_name, trials, **options)
        sizes = f"{trials:,}", problem.conditions.alternatives, len(problem.weights)
        table_row(name, problem_name, *sizes, *mean_regret(name, problem_name, trials, **options))


def watch_confidence(name: str, seed: int) -> tuple[bool, float, float]:
    """Whether the set always held θ, its last radius, and the predictor's worst regret over B."""
    problem = make_problem("sparse", 300, dimension=16, noise=0.3, seed=seed)
    learner = make_learner(name, problem, seed)
    assert isinstance(learner, OptimisticLearner)
    covered, excess, worst = True, 0.0, -np.inf
    for rows, expected, paid in problem:
        choice = learner.choose(rows)
        reward = paid[choice.index]
        if isinstance(learner, Conversion):
            predicted = learner.predictor.predict(choice.features)
            excess += (reward - predicted) ** 2 - (reward - expected[choice.index]) ** 2
        learner.update(choice, reward)
        covered &= learner.covers(problem.weights)
        if isinstance(learner, Conversion):
            worst = max(worst, excess / learner.predictor.regret_bound(1.0))
    return covered, learner.radius, worst


def coverage() -> None:
    table_head("Learner", "Runs that always held θ", "Last radius", "Worst predictor regret / B")
    for name in OPTIMISTS:
        covered, radii, shares = zip(*(watch_confidence(name, s) for s in range(100)), strict=True)
        share = f"{max(shares):.2f}" if np.isfinite(max(shares)) else ""
        table_row(name, f"{sum(covered)} of {len(covered)}", f"{np.mean(radii):.1f}", share)


def sparsity() -> None:
    names = ("oful", "conversion", "sparse")
    table_head("d", *names, "Random")
    for dimension in (8, 32, 128, 256):
        figures = [mean_regret(name, "sparse", 3_000, dimension=dimension) for name in names]
        table_row(dimension, *(figure[0] for figure in figures), figures[0][2])


def radii(d: int, m: int, noise: float) -> tuple[float, float]:
    """OFUL's radius and the sparse one, from their formulas, for 2 weights that are not zero.

    The m rows are taken to be spread evenly over the sphere, which is OFUL's worst case. The
    largest reward is taken to be 1 + R√(2 ln m).
    """
    delta, sparsity = 0.05, 2
    oful = noise * math.sqrt(d * math.log1p(m / d) - 2 * math.log(delta)) + 1
    largest, tau = 1 + noise * math.sqrt(2 * math.log(m)), 1 / math.sqrt(d * m)
    regret = 32 * largest**2 * sparsity * math.log1p(1 / math.sqrt(sparsity) / tau) + tau**2 * m
    risk = math.log((noise * math.sqrt(8) + math.sqrt(1 + regret)) / delta)
    return oful, math.sqrt(2 + 2 * regret + 32 * noise**2 * risk)


def crossing() -> None:
    """The least d, to within 1%, at which the sparse radius is the smaller one."""
    lengths = [10**power for power in range(4, 9)]
    table_head("Noise R", *(f"m = {m:,}" for m in lengths))
    dimensions = np.geomspace(2, 1e12, 3000).astype(int).tolist()
    for noise in (0.1, 0.3, 1.0):
        cells = []
        for m in lengths:
            wins = (d for d in dimensions if (both := radii(d, m, noise))[1] < both[0])
            least = next(wins, None)
            cells.append("never" if least is None else f"{float(f'{least:.2g}'):,.0f}")
        table_row(noise, *cells)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (regret, coverage, sparsity, crossing)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
