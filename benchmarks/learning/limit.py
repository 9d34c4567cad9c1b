"""Two limits: a learner that knows the true formulas and population, and a person known in full.

The learner's belief is a cloud of people, each made from a vector of standard normal numbers. When
few still fit the times, it draws the cloud again from those, and spreads it by Metropolis steps.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from benchmarks.learning.cases import Case
from benchmarks.learning.peers import COSTS, pooled_rows
from msggen.analysis import listeners
from msggen.analysis.listeners import Formulas, Listener, Timing, reading
from msggen.analysis.simulation.prompts import Prompt
from msggen.analysis.simulation.sessions import Array
from msggen.reference import Reference

_STEPS = 8


@dataclass(frozen=True)
class Family:
    """`rates` turns rows of `size` standard normal numbers into rows of seconds per effort.

    The first two efforts are reacting to a message and reading.
    """

    formulas: Formulas
    size: int
    rates: Callable[[Array], Array]


def first_family(kinds: Sequence[str] = tuple(listeners.KINDS)) -> Family:
    """The people of `make_listener`, with each kind equally likely."""
    usual = np.array([[*(listeners.TYPICAL_RATES | listeners.KINDS[k]).values()] for k in kinds])
    cuts = [NormalDist().inv_cdf(rank / len(kinds)) for rank in range(1, len(kinds))]

    def rates(normals: Array) -> Array:
        own = listeners.SPEED_SPREAD * normals[:, 1:2] + listeners.TASTE_SPREAD * normals[:, 2:]
        return usual[np.searchsorted(cuts, normals[:, 0])] * np.exp(own)

    return Family(listeners.efforts, 2 + usual.shape[1], rates)


def log_likelihoods(means: Array, seconds: Array, timing: Timing) -> Array:
    """The log density of each log time under `Timing.draw`. A slip is taken as log-normal."""

    def normal(centre: float, variance: float) -> Array:
        return np.exp(-((errors - centre) ** 2) / (2 * variance)) / math.sqrt(
            2 * math.pi * variance
        )

    errors = np.log(seconds / means) + timing.noise**2 / 2
    slip = timing.noise**2 + 0.26**2
    real = (1 - timing.outliers) * normal(0, timing.noise**2)
    real += timing.outliers * (0.75 * normal(1.22, slip) + 0.25 * normal(-1.22, slip))
    away = seconds / 280 * (seconds > 20)
    return np.log((1 - timing.walk_aways) * real + timing.walk_aways * away + 1e-12)


class Limit:
    """Says what is quickest on average over its belief, less `optimism` standard deviations."""

    def __init__(
        self, seed: int, *, family: Family, timing: Timing, optimism: float, people: int = 600
    ) -> None:
        self.family, self.timing, self.optimism = family, timing, optimism
        self.generator = np.random.default_rng([seed, 7])
        self.normals = self.generator.standard_normal((people, family.size))
        self.rates, self.weights = family.rates(self.normals), np.full(people, 1 / people)
        self.efforts: list[Array] = []
        self.seconds: list[float] = []

    def say(self, prompt: Prompt) -> tuple[Array, Reference]:
        pool = prompt.pool_efforts(self.family.formulas)
        mean = self.weights.dot(self.rates)
        centred = self.rates - mean
        covariance = (centred.T * self.weights).dot(centred)
        beside_best = pool - pool[pool.dot(mean).argmin()]
        doubt = np.sqrt(np.vecdot(beside_best.dot(covariance), beside_best).clip(0))
        index = (pool.dot(mean) - self.optimism * doubt).argmin()
        whole = pool[index].copy()
        whole[:2] += 1, reading(prompt.template.replace("{}", " "))
        return whole, prompt.pool[index]

    def observe(self, efforts: Array, seconds: float, understood: bool) -> None:
        efforts = efforts * self.timing.practised(len(self.efforts) + 1)[-1]
        self.efforts.append(efforts)
        self.seconds.append(seconds)
        self.weights *= np.exp(log_likelihoods(self.rates.dot(efforts), seconds, self.timing))
        self.weights /= self.weights.sum()
        if 1 / self.weights.dot(self.weights) < len(self.weights) / 2:
            self._renew()

    def _fit(self, normals: Array) -> Array:
        means = self.family.rates(normals).dot(np.transpose(self.efforts))
        return log_likelihoods(means, np.array(self.seconds), self.timing).sum(axis=1)

    def _renew(self) -> None:
        count, generator = len(self.weights), self.generator
        normals = self.normals[generator.choice(count, count, p=self.weights)]
        fit = self._fit(normals)
        for _ in range(_STEPS):
            # Such a step keeps the prior as it is, so the likelihood alone decides on it.
            stride = generator.choice([0.2, 0.5, 1], (count, 1))
            stride = stride * (generator.random(normals.shape) < 0.3)
            fresh = generator.standard_normal(normals.shape)
            moved = np.sqrt(1 - stride**2) * normals + stride * fresh
            moved_fit = self._fit(moved)
            taken = np.log(generator.random(count)) < moved_fit - fit
            normals[taken], fit[taken] = moved[taken], moved_fit[taken]
        self.normals, self.rates = normals, self.family.rates(normals)
        self.weights = np.full(count, 1 / count)


# What the features lose even when nothing is left to learn about a person.

_FITTING_STEPS, _LONGEST_STEP, _RIDGE = 12, 0.7, 0.5


def fitted_costs(listener: Listener, prompts: list[Prompt]) -> Array:
    """The costs that best fit the logarithms of the person's true times, with no noise in them.

    The fit is to their four quickest references for each prompt, and to every seventh of the rest.
    """
    rates, rows, times = list(listener.rates.values()), [], []
    for prompt in prompts:
        seconds = prompt.pool_efforts(listener.formulas).dot(rates)
        ranked = seconds.argsort()
        taken = np.union1d(ranked[:4], ranked[::7])
        pool, template = pooled_rows(prompt)
        rows.append(pool[taken] + template)
        times.append(seconds[taken] + listener.overhead(prompt.template))
    rows, times, shifts = np.vstack(rows), np.concatenate(times), np.zeros(len(COSTS))
    for _ in range(_FITTING_STEPS):  # Gauss-Newton.
        parts = rows * COSTS * np.exp(shifts)
        predicted = parts.sum(axis=1)
        slopes = parts / predicted[:, None]
        step = np.linalg.solve(
            slopes.T.dot(slopes) + _RIDGE * np.eye(len(COSTS)),
            slopes.T.dot(np.log(times / predicted)) - _RIDGE * shifts,
        )
        shifts += step.clip(-_LONGEST_STEP, _LONGEST_STEP)
    return COSTS * np.exp(shifts)


class Told:
    """Says the cheapest reference by the costs that it is given."""

    def __init__(self, costs: Array) -> None:
        self.costs = costs

    def say(self, prompt: Prompt) -> tuple[None, Reference]:
        return None, prompt.pool[pooled_rows(prompt)[0].dot(self.costs).argmin()]

    def observe(self, handle: None, seconds: float, understood: bool) -> None:
        """It has nothing to learn."""


def with_people_known(case: Case, listeners: int) -> Array:
    """As `case.run`, with each listener's fitted costs from the first message on."""
    kinds = iter(np.repeat(case.scenario.kinds, listeners).tolist())

    def new_player(seed: int) -> Told:
        return Told(fitted_costs(case.scenario.make_listener(next(kinds), seed), case.prompts()))

    return case.run(new_player, listeners)
