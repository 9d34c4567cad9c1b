"""The simulated problems of Abe, Biermann and Long (2003) and Pál (2011), and runs on them.

In all of them, each row and the true weights are at most 1 long.
"""

import inspect
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

import numpy as np

from msggen.errors import LearnerError, UsageError
from msggen.learners import (
    BU,
    BW,
    CAU,
    CAW,
    CRO,
    CRW,
    OFUL,
    Conditions,
    Conversion,
    Learner,
    SeqSEW,
)
from msggen.learners.checks import MOST_CORRELATED_FEATURES, Array, number, whole

MOST_TRIALS = 10_000_000
MOST_ALTERNATIVES = 1_000

_Entry = TypeVar("_Entry")
_Rows: TypeAlias = Callable[[np.random.Generator, int], Array]


@dataclass(frozen=True, eq=False)
class Problem:
    """A fixed sequence of trials, the same for every learner that is run on it."""

    conditions: Conditions
    weights: Array
    rows: _Rows
    """Gives the n × d features of a trial, counted from 0."""
    seed: int

    def __iter__(self) -> Iterator[tuple[Array, Array, Array]]:
        """Each trial's rows, their expected rewards, and the rewards that they would really pay."""
        run = self.conditions
        generator = np.random.default_rng([self.seed, 1])
        bend = run.eta / (run.trials * run.alternatives)
        for trial in range(run.trials):
            rows = self.rows(generator, trial)
            expected = rows.dot(self.weights)
            if bend:
                # The errors make the better half of the rows worse, and the worse half better.
                expected -= np.copysign(bend, expected)
            if run.clicks:
                yield rows, expected, 1.0 * (generator.random(len(rows)) < expected)
            elif run.noise:
                yield rows, expected, generator.normal(expected, run.noise)
            else:
                yield rows, expected, expected


@dataclass(frozen=True, eq=False)
class Result:
    """Regret is expected over each trial's pick and noise, and summed up to each trial."""

    regret: Array
    random_regret: Array
    """The regret of a policy that picks uniformly."""
    bound: float | None
    """What theory promises for the last value of `regret`, if it speaks of this run."""


def _generator(trials: int, alternatives: int, dimension: int, seed: int) -> np.random.Generator:
    whole("trials", trials, 1, MOST_TRIALS)
    whole("alternatives", alternatives, 2, MOST_ALTERNATIVES)
    whole("dimension", dimension, 2, MOST_CORRELATED_FEATURES)
    return np.random.default_rng([whole("seed", seed, 0, math.inf), 0])


def _directions(generator: np.random.Generator, count: int, dimension: int) -> Array:
    points = generator.standard_normal((count, dimension))
    directions: Array = points / np.sqrt(np.vecdot(points, points))[:, None]
    return directions


def _on_the_sphere(run: Conditions, dimension: int, used: int, seed: int) -> Problem:
    generator = _generator(run.trials, run.alternatives, dimension, seed)
    weights = np.zeros(dimension)
    places = generator.choice(dimension, whole("sparsity", used, 1, dimension), replace=False)
    weights[places] = _directions(generator, 1, used)[0]
    return Problem(run, weights, lambda g, _: _directions(g, run.alternatives, dimension), seed)


def realizable(trials: int, alternatives: int = 5, dimension: int = 8, *, seed: int = 0) -> Problem:
    """Random directions, and rewards that are exactly linear."""
    return _on_the_sphere(Conditions(trials, alternatives), dimension, dimension, seed)


def agnostic(
    trials: int, alternatives: int = 5, dimension: int = 8, *, eta: float = 10.0, seed: int = 0
) -> Problem:
    """Random directions. Each reward is off the linear one by its share of `eta`, at most 1."""
    most = whole("trials", trials, 1) * whole("alternatives", alternatives, 2)
    run = Conditions(trials, alternatives, eta=min(number("eta", eta, 0), most))
    return _on_the_sphere(run, dimension, dimension, seed)


def sparse(
    trials: int,
    alternatives: int = 10,
    dimension: int = 32,
    *,
    sparsity: int = 2,
    noise: float = 0.1,
    seed: int = 0,
) -> Problem:
    """Random directions and Gaussian noise. Only `sparsity` of the true weights are not zero."""
    run = Conditions(trials, alternatives, noise=number("noise", noise, 0, 1e6))
    return _on_the_sphere(run, dimension, sparsity, seed)


def _clicks(trials: int, alternatives: int) -> Conditions:
    return Conditions(trials, alternatives, noise=0.5, clicks=True)


def _with_constant(directions: Array) -> Array:
    """Two unit vectors so extended have a product in [0, 1]."""
    return np.concatenate((np.ones((len(directions), 1)), directions), axis=1) * math.sqrt(0.5)


def banner(trials: int, alternatives: int = 5, dimension: int = 4, *, seed: int = 0) -> Problem:
    """Banner ads, each clicked the more often, the closer it lies to the visitors' taste."""
    taste = _directions(_generator(trials, alternatives, dimension, seed), 1, dimension - 1)

    def rows(generator: np.random.Generator, trial: int) -> Array:
        return _with_constant(_directions(generator, alternatives, dimension - 1))

    return Problem(_clicks(trials, alternatives), _with_constant(taste)[0], rows, seed)


def sure_click(trials: int, alternatives: int = 3, dimension: int = 4, *, seed: int = 0) -> Problem:
    """One ad of each trial is always clicked and the others never: the worst case for guessing."""
    taste = _directions(_generator(trials, alternatives, dimension, seed), 1, dimension - 1)
    liked, disliked = _with_constant(taste), _with_constant(-taste)

    def rows(generator: np.random.Generator, trial: int) -> Array:
        ads = disliked.repeat(alternatives, axis=0)
        ads[generator.integers(alternatives)] = liked[0]
        return ads

    return Problem(_clicks(trials, alternatives), liked[0], rows, seed)


def _stages(trials: int, alternatives: int, length: int) -> tuple[int, _Rows]:
    """The dimension, and one-hot rows whose features are new in each stage. Feature 0 is unused.

    Trials that do not fill a stage lengthen the last one.
    """
    stages = max(1, trials // length)
    dimension = stages * alternatives + 1

    def rows(generator: np.random.Generator, trial: int) -> Array:
        return np.eye(alternatives, dimension, 1 + min(trial // length, stages - 1) * alternatives)

    return dimension, rows


def needle(trials: int, alternatives: int = 4, *, seed: int = 0) -> Problem:
    """The lower-bound construction for exact rewards (Lemma 6), with d near √(mn).

    Row 0 always pays √(1/5). The others are new in each stage and pay nothing, but for one, in one
    stage, that pays double. The lemma hides it where a given learner looks least; here the seed
    hides it.
    """
    generator = _generator(trials, alternatives, 2, seed)
    dimension, fresh = _stages(trials, alternatives, math.ceil(math.sqrt(trials * alternatives)))
    weights = np.zeros(whole("dimension", dimension, 2, MOST_CORRELATED_FEATURES))
    stage = generator.integers(dimension // alternatives)
    weights[0] = math.sqrt(1 / 5)
    weights[1 + stage * alternatives + generator.integers(1, alternatives)] = 2 * weights[0]

    def rows(generator: np.random.Generator, trial: int) -> Array:
        return np.concatenate((np.eye(1, dimension), fresh(generator, trial)[1:]))

    return Problem(Conditions(trials, alternatives), weights, rows, seed)


def slot_machines(trials: int, alternatives: int = 4, *, seed: int = 0) -> Problem:
    """The lower-bound construction for clicks (Theorem 19).

    Each stage of r trials brings new machines. One pays with chance 1/2 + √(n/r)/4, the rest 1/2.
    """
    generator = _generator(trials, alternatives, 2, seed)
    # The paper's r = √(mn)/4 would make the weights √2.5 long; twice that keeps them within 1.
    length = max(alternatives, math.ceil(math.sqrt(trials * alternatives) / 2))
    dimension, fresh = _stages(trials, alternatives, length)
    weights = np.zeros(whole("dimension", dimension, 2, MOST_CORRELATED_FEATURES))
    firsts = np.arange(1, dimension, alternatives)
    lucky = firsts + generator.integers(alternatives, size=len(firsts))
    weights[0] = math.sqrt(1 / 2)
    weights[lucky] = math.sqrt(2) / 4 * math.sqrt(alternatives / length)

    def rows(generator: np.random.Generator, trial: int) -> Array:
        return _with_constant(fresh(generator, trial)[:, 1:])

    return Problem(_clicks(trials, alternatives), weights, rows, seed)


PROBLEMS: dict[str, Callable[..., Problem]] = {
    "realizable": realizable,
    "agnostic": agnostic,
    "banner": banner,
    "sure-click": sure_click,
    "sparse": sparse,
    "needle": needle,
    "slot-machines": slot_machines,
}


LEARNERS: dict[str, Callable[..., Learner]] = {
    **{learner.kind: learner for learner in (CRW, CRO, CAW, CAU, BW, BU, OFUL)},
    "oful-dani": partial(OFUL, confidence="dani"),
    "oful-rusmevichientong": partial(OFUL, confidence="rusmevichientong"),
    "conversion": Conversion,
    "sparse": Conversion,
}


def _named(what: str, table: dict[str, _Entry], name: str) -> _Entry:
    if name not in table:
        raise UsageError(f"The papers have no {what} {name!r}. Use one of {', '.join(table)}.")
    return table[name]


def make_problem(name: str, trials: int, **options: Any) -> Problem:
    """One of `PROBLEMS`, with the options of its function."""
    make = _named("problem", PROBLEMS, name)
    if unknown := options.keys() - inspect.signature(make).parameters:
        raise UsageError(f"The problem {name} has no option {min(unknown)}.")
    return make(trials, **options)


def make_learner(name: str, problem: Problem, seed: int = 0) -> Learner:
    """One of `LEARNERS`, told what its theorem lets it know: the horizon, η, R or the sparsity."""
    make = _named("learner", LEARNERS, name)
    run, dimension = problem.conditions, len(problem.weights)
    told: dict[str, Any] = {}
    if name in ("bw", "bu") and not run.clicks:
        raise LearnerError(f"{name} needs rewards of 0 or 1. Run it on a problem such as banner.")
    if name == "caw":
        told["eta"] = run.eta
    if name.startswith(("oful", "conversion", "sparse")):
        told["noise"] = run.noise
    if name == "sparse":
        told["predictor"] = SeqSEW(dimension, int(np.count_nonzero(problem.weights)), run.trials)
    return make(dimension, run.trials, seed=seed, **told)


def run(learner: Learner, problem: Problem, on_trial: Callable[[], Any] | None = None) -> Result:
    """Let the learner play every trial, and call `on_trial` after each."""
    losses = np.empty((2, problem.conditions.trials))
    for trial, (rows, expected, paid) in enumerate(problem):
        choice = learner.choose(rows)
        learner.update(choice, paid[choice.index])
        gaps = expected.max() - expected
        losses[:, trial] = gaps.dot(choice.probabilities), gaps.mean()
        if on_trial is not None:
            on_trial()
    regret, random_regret = losses.cumsum(axis=1)
    return Result(regret, random_regret, learner.regret_bound(problem.conditions))
