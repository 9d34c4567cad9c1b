"""Which traits best explain a person's times. A refit takes small steps, and cannot find them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from msggen.learners.checks import Array, Flags, Positions
from msggen.learners.timing.model import SHORTEST_SECONDS, WIDEST_SHIFT, speeding
from msggen.learners.timing.noise import likelihoods
from msggen.learners.timing.population import Population
from msggen.learners.timing.times import Times

_MOST_AT_ONCE = 3
_FITTING_A_SIZE = 1.0  # The log odds that a trait gains merely by having its size chosen to fit.


class Explanation(NamedTuple):
    log_chance: float
    shifts: Array
    has: Flags
    began: dict[int, Positions]
    """For the part of each trait, the times that came before it began."""


@dataclass(frozen=True)
class Evidence:
    """`strays` is the likelihood of each time if it says nothing of the person, and `sizes` are the
    present shifts of the traits. A trait is `change` times as likely to begin at a later time."""

    population: Population
    times: Times
    noise: float
    strays: Array
    sizes: Array
    change: float

    @property
    def _d(self) -> int:
        return int(self.population.added.shape[1])

    def explanation(self, start: Array) -> Explanation:
        """From these shifts and no trait, add the likeliest while its odds are better than even."""
        d, newest_first = self._d, np.argsort(-self.times.practice, kind="stable")
        shifts, has, began = start.copy(), np.arange(len(start) - 1) < d, {}
        shifts[d:-1] = 0
        log_chance = self.times.weights.dot(self._log_likelihoods(shifts, has))
        log_chance -= shifts.dot(self.population.precision).dot(shifts) / 2
        for _ in range(min(_MOST_AT_ONCE, len(self.sizes))):
            sizes, by_prior, by_time = self._log_odds(shifts, has)
            odds = by_prior[..., None] + by_time[..., newest_first].cumsum(axis=-1)
            odds[..., :-1] += math.log(self.change)
            odds[has[d:]] = -math.inf
            best = trait, size, oldest = np.unravel_index(odds.argmax(), odds.shape)
            if odds[best] <= 0:
                break
            has[d + trait], shifts[d + trait] = True, sizes[trait, size]
            began[int(d + trait)] = newest_first[oldest + 1 :]
            log_chance += odds[best]
        return Explanation(log_chance, shifts, has, began)

    def chance(self, trait: int, shifts: Array, has: Flags) -> float:
        """The chance of one trait, at its likelier size and beside the others in `has`."""
        odds = self.population.log_odds[trait]
        if len(self.times.weights):
            others = has & (np.arange(len(has)) != self._d + trait)
            _, by_prior, by_time = self._log_odds(shifts, others)
            odds = (by_prior + by_time.sum(axis=-1))[trait].max()
        return (1 + math.tanh(odds / 2)) / 2

    def _log_odds(self, shifts: Array, has: Flags) -> tuple[Array, Array, Array]:
        """Two sizes for each trait, and its log odds at each: by the prior, and by each time.

        The sizes are the one that it has now, and the one that would explain the latest time.
        """
        times, population = self.times, self.population
        latest = times.amounts[times.latest]
        unpractised = math.exp((times.log_seconds + speeding(times.practice, shifts))[times.latest])
        excess = max(unpractised - latest.dot(np.exp(shifts[:-1]) * has), SHORTEST_SECONDS)
        fitting = np.log(excess / np.maximum(latest[self._d :], SHORTEST_SECONDS))
        sizes = np.column_stack((self.sizes, fitting)).clip(-WIDEST_SHIFT, WIDEST_SHIFT)
        by_prior = population.log_odds[:, None] - (sizes / population.spreads[:, None]) ** 2 / 2
        added = np.exp(sizes)[..., None] * times.amounts.T[self._d :, None]
        gains = self._log_likelihoods(shifts, has, added) - self._log_likelihoods(shifts, has)
        return sizes, by_prior - _FITTING_A_SIZE, times.weights * gains

    def _log_likelihoods(self, shifts: Array, has: Flags, added: Array | float = 0.0) -> Array:
        times = self.times
        expected = np.log(times.amounts.dot(np.exp(shifts[:-1]) * has) + added)
        errors = times.log_seconds - expected + speeding(times.practice, shifts)
        found: Array = np.log(likelihoods(errors, self.noise, times.at_least) + self.strays)
        return found
