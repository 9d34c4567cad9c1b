"""What `RobustCAW` believes of one person, and how a time changes that.

docs/learners.md gives the same formulas under the same numbers.
"""

import math
from typing import NamedTuple

import numpy as np

from msggen.learners.checks import Array
from msggen.learners.timing.population import Population
from msggen.learners.timing.settings import RobustSettings

SHORTEST_SECONDS = 1e-3  # Zero has no logarithm.
WIDEST_SHIFT = math.log(1e6)  # No cost moves further than this factor from its prior.
LEAST_NOISE, MOST_NOISE = 0.01, 100.0
_LEAST_NOISE_RATE = 0.01
_LONGEST_STRAY = 1000.0  # Seconds.

_erfc = np.vectorize(math.erfc, otypes=[float])


class Forecast(NamedTuple):
    """The time that a row takes in each state. Its parts are the ordinary seconds, the seconds
    that each difficulty would add, and the delay."""

    seconds: Array
    doubt: Array
    """The variance in their logarithm that comes from not knowing the shifts."""
    noise: Array
    """The variance in their logarithm that comes from the person's noise."""
    delay_noise: Array
    """The variance in their logarithm that comes from the delay's."""
    slopes: Array
    """For each part and state: how the log seconds grow with that part."""
    links: Array
    """For each part and shift: their covariance."""


class Evidence(NamedTuple):
    """What a time says in each state."""

    likelihood: Array
    """Its likelihood if it is real."""
    pull: Array
    """The slope of the log likelihood in the forecast's log seconds."""
    firmness: Array
    """Minus its second derivative."""
    stray: float
    """Its likelihood as a stray time, which is the same in all states."""


class Belief:
    """A chance for each state, a normal distribution over the shifts, and a level of noise."""

    def __init__(self, start: Array, population: Population, settings: RobustSettings) -> None:
        self.start, self.population, self._settings = start, population, settings
        self.chances = population.chances
        self.shifts: Array = np.zeros(len(population.covariance))
        self.covariance = population.covariance
        self.noise = settings.noise

    def costs(self) -> Array:
        """Formula 8."""
        return self.ordinary_costs() + self.added_costs()

    def ordinary_costs(self) -> Array:
        costs: Array = self.start * np.exp(self.shifts[: len(self.start)])
        return costs

    def added_costs(self) -> Array:
        """Only states that are nearly as likely as the likeliest count.

        So a means that is merely under suspicion is still tried, which settles the question.
        """
        weights = self.chances - self._settings.window * self.chances.item(self.chances.argmax())
        [likely] = (weights > 0).nonzero()
        weights = weights[likely]
        shares = self.population.has.take(likely, axis=1).dot(weights) / sum(weights.tolist())
        costs: Array = (shares * self.sizes()).dot(self.population.added)
        return costs

    def sizes(self) -> Array:
        """For each trait, what its row of `Population.added` is multiplied by."""
        sizes: Array = np.exp(self.shifts)
        sizes[-1] *= self._settings.long_seconds
        return sizes.take(self.population.shift_of_trait)

    def forecast(self, row: Array) -> Forecast:
        """Formulas 1 and 2. Each part is taken as linear in the shifts, about their mean."""
        population, count = self.population, self.population.difficulty_count
        amounts = population.added.dot(row)
        terms = np.concatenate((row * self.start, amounts[:count], [self._settings.long_seconds]))
        gradients = population.shifts_of_part * (terms * np.exp(self.shifts))

        included = population.parts_of_state.copy()
        involved = np.concatenate(([0], np.sign(amounts[count:])))
        included[-1] = involved[population.delay_of_state]
        parts = gradients.sum(axis=1)
        seconds = parts.dot(included)
        slopes = included / seconds

        links = gradients.dot(self.covariance)
        doubt = np.einsum("ps,ps->s", links.dot(gradients.T).dot(slopes), slopes)
        delayed = parts[-1] * slopes[-1]  # The delay's share of the time.
        noise = (self.noise * (1 - delayed)) ** 2
        delay_noise = (population.delay_noise * delayed) ** 2
        return Forecast(seconds, doubt, noise, delay_noise, slopes, links)

    def observe(self, row: Array, seconds: float, *, at_least: bool, count: int) -> None:
        """Take in the time of a row. `count` times have come before it."""
        forecast = self.forecast(row)
        seconds = max(seconds, SHORTEST_SECONDS)
        errors = np.log(seconds / forecast.seconds)
        variances = forecast.doubt + forecast.noise + forecast.delay_noise
        weigh = self._lower_bound if at_least else self._exact
        evidence = weigh(seconds, errors, variances)

        # Formula 4 is Bayes' rule over the states.
        real = self.chances * evidence.likelihood
        total = real.sum() + evidence.stray
        real /= total
        self.chances = real + self.chances * (evidence.stray / total)

        # Formula 5 merges the Kalman steps of all states into one mean and one covariance.
        slopes, links = forecast.slopes, forecast.links
        surprise = real * (evidence.pull**2 - evidence.firmness)
        step = slopes.dot(real * evidence.pull)
        widening = (slopes * surprise).dot(slopes.T) - step[:, None] * step
        self.shifts = self.shifts + step.dot(links)
        self.covariance = self.covariance + links.T.dot(widening).dot(links)

        # Formula 6: the noise grows with errors that are larger than it led us to expect.
        rate = max(1 / (self._settings.degrees + count + 1), _LEAST_NOISE_RATE)
        growth = 1 + rate * float(surprise.dot(forecast.noise))
        self.noise = min(max(self.noise * math.sqrt(growth), LEAST_NOISE), MOST_NOISE)
        self._drift(evidence.stray / total)

    def _exact(self, seconds: float, errors: Array, variances: Array) -> Evidence:
        """Formula 3."""
        settings, pull = self._settings, errors / variances
        likelihood = np.exp(-0.5 * errors * pull) / np.sqrt(2 * math.pi * variances)
        stray = settings.stray + settings.walk_away * (seconds > settings.away_seconds)
        return Evidence(likelihood, pull, 1 / variances, stray)

    def _lower_bound(self, seconds: float, errors: Array, variances: Array) -> Evidence:
        """Formula 3 for a time that was at least so long: the chance of all longer times."""
        exact, deviations = self._exact(seconds, errors, variances), np.sqrt(variances)
        likelihood = np.maximum(_erfc(errors / deviations / math.sqrt(2)) / 2, 1e-300)
        pull = exact.likelihood / likelihood
        stray = exact.stray * max(math.log(_LONGEST_STRAY / seconds), 1)
        return Evidence(likelihood, pull, pull * (pull - exact.pull), stray)

    def _drift(self, stray_chance: float) -> None:
        """Formula 7. Moving back toward the prior follows a person who changes."""
        population, settings = self.population, self._settings
        change = min(settings.change + settings.jolt * stray_chance, 1)
        drift = min(settings.drift + settings.jolt * stray_chance, 1)
        self.chances = (1 - change) * self.chances + change * population.chances
        self.shifts = (1 - drift) * self.shifts
        if self.shifts.dot(self.shifts) > WIDEST_SHIFT**2:
            self.shifts = self.shifts.clip(-WIDEST_SHIFT, WIDEST_SHIFT)
        # Adding the transpose removes the asymmetry that rounding leaves.
        both_ways = self.covariance + self.covariance.T
        self.covariance = (1 - drift) / 2 * both_ways + drift * population.covariance

    def chance_above(self, row: Array, seconds: float) -> float:
        """The chance that the row takes this person longer than `seconds`, noise apart."""
        forecast = self.forecast(row)
        errors = np.log(seconds / forecast.seconds)
        return float(self.chances.dot(_erfc(errors / np.sqrt(2 * forecast.doubt))) / 2)

    def spread(self, row: Array) -> float:
        """The standard deviation in the logarithm of the row's seconds, noise apart."""
        forecast = self.forecast(row)
        logarithms = np.log(forecast.seconds)
        between_states = (logarithms - self.chances.dot(logarithms)) ** 2
        return math.sqrt(self.chances.dot(forecast.doubt + between_states))
