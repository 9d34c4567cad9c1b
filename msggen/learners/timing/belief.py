"""What `RobustCAW` believes of one person, and how a time changes that.

docs/learners.md gives the same formulas under the same numbers.
"""

import math

import numpy as np

from msggen.learners import checks, packing
from msggen.learners.base import State
from msggen.learners.checks import Array, Flags, Positions
from msggen.learners.timing.model import (
    SHORTEST_SECONDS,
    WIDEST_SHIFT,
    forecast,
    inverse,
    practice_after,
    speeding,
    stepped,
)
from msggen.learners.timing.noise import firmness, likelihoods, pulls_and_firmness
from msggen.learners.timing.population import Population, require_positive_definite
from msggen.learners.timing.settings import LEAST_NOISE, MOST_NOISE, RobustSettings
from msggen.learners.timing.times import Times
from msggen.learners.timing.traits import Evidence

_SURPRISING = 2.5  # An error of this many times the noise.
_ALWAYS_REFITTED, _YOUNG, _REFIT_EVERY = 4, 16, 12  # Counts of times.
_OUTDATING = 0.012  # The share of its weight that a time loses to a later one just like it.
_KEPT_AFTER_A_CHANGE = 0.4
_LONGEST_STRAY = 1000.0  # Seconds.


class Belief:
    """A normal distribution over the shifts, the traits that the person has, and their noise.

    A learner that was carried over has a `legacy`: its belief then, which counts as its prior
    until it has faded. That is a precision matrix, and the product of that and the mean.
    """

    def __init__(self, start: Array, population: Population, settings: RobustSettings) -> None:
        self.population, self._settings = population, settings
        self._d = len(start)
        self._basis = np.vstack((np.diag(start), population.added))
        self._first_delay = len(start) + population.difficulty_count
        self._basis[self._first_delay :] *= settings.long_seconds
        self.times = Times(len(self._basis))
        self.count = 0
        """How many exact times there have been."""
        self.shifts: Array = np.zeros(len(population.covariance))
        self.covariance = population.covariance
        self.has: Flags = np.arange(len(self._basis)) < self._d
        """Which parts this person's times have."""
        self.noise = settings.noise
        self.legacy: tuple[Array, Array] | None = None
        self._was_quick = False

    def costs(self) -> Array:
        """The seconds for a unit of each feature, at the person's present pace."""
        pace = speeding(practice_after(self.count), self.shifts)
        costs: Array = (np.exp(self.shifts[:-1] - pace) * self.has).dot(self._basis)
        return costs

    def _amounts(self, row: Array) -> Array:
        """The starting seconds of each part. A delay is whole, however little of it is involved."""
        amounts: Array = self._basis.dot(row)
        delays = amounts[self._first_delay :]
        delays[delays > 0] = self._settings.long_seconds
        return amounts

    def expect(self, row: Array) -> tuple[float, Array]:
        """Formula 1 for the next time: its logarithm, and its slope in each shift."""
        amounts = self._amounts(row) * self.has
        log_seconds, slopes = forecast(amounts, practice_after(self.count), self.shifts)
        return float(log_seconds), slopes

    def observe(self, row: Array, seconds: float, *, at_least: bool) -> None:
        log_seconds = math.log(max(seconds, SHORTEST_SECONDS))
        amounts, practice = self._amounts(row), practice_after(self.count)
        expected, slopes = forecast(amounts * self.has, practice, self.shifts)
        error = log_seconds - float(expected)
        is_slow = error > _SURPRISING * self.noise
        is_quick = error < -_SURPRISING * self.noise and not at_least
        self._fade(amounts, has_changed=is_quick and self._was_quick)
        self._was_quick = is_quick
        self.times.add(amounts, log_seconds, practice, at_least)
        self.count += not at_least
        is_due = self.count <= _ALWAYS_REFITTED or self.count % _REFIT_EVERY == 0
        if is_slow or is_quick or (is_due and (self.count <= _YOUNG or self.has[self._d :].any())):
            self._choose_traits()
        if is_slow or is_quick or is_due or at_least:
            self._refit()
        else:
            self._step(slopes, error)

    def _fade(self, latest: Array, *, has_changed: bool) -> None:
        """Formula 2. A time fades as later ones cover its ground, so a rare one is kept longest.

        A long time may be a break, but two very short ones in a row show that the past misleads.
        """
        kept = (1 - self._settings.drift) * (_KEPT_AFTER_A_CHANGE if has_changed else 1)
        sizes, amounts = np.exp(self.shifts[:-1]) * self.has, self.times.amounts
        shared = amounts.dot(sizes * np.sign(latest)) / amounts.dot(sizes)
        self.times.weights *= kept - kept * _OUTDATING * shared
        if self.legacy:
            precision, anchor = self.legacy
            self.legacy = kept * precision + (1 - kept) * self.population.precision, kept * anchor

    def _step(self, slopes: Array, error: float) -> None:
        """Formula 5: a Kalman step, which stands in until the next refit."""
        direction = self.covariance.dot(slopes)
        gain = 1 / (slopes.dot(direction) + 1 / firmness(error, self.noise))
        self.shifts = self.shifts + gain * error * direction
        scaled = math.sqrt(gain) * direction
        self.covariance = self.covariance - scaled[:, None] * scaled

    def _refit(self) -> None:
        """Formula 4: a Gauss-Newton step over all the times, and then the noise."""
        times, settings = self.times, self._settings
        expected, slopes = forecast(times.amounts * self.has, times.practice, self.shifts)
        errors, at_least = times.log_seconds - expected, times.at_least
        pulls, firm = pulls_and_firmness(errors, self.noise, at_least)
        real = likelihoods(errors, self.noise, at_least)
        weights = times.weights * real / (real + self._strays())
        precision, anchor = self.legacy or (self.population.precision, 0.0)
        self.covariance = inverse(precision + (slopes.T * (weights * firm)).dot(slopes))
        gradient = (weights * pulls).dot(slopes) + anchor - precision.dot(self.shifts)
        self.shifts = stepped(self.shifts, self.covariance.dot(gradient))

        exact = weights * ~at_least
        squares = settings.degrees * settings.noise**2 + self.noise**2 * exact.dot(pulls * errors)
        noise = math.sqrt(squares / (settings.degrees + exact.sum()))
        self.noise = min(max(noise, LEAST_NOISE), MOST_NOISE)

    def _strays(self) -> Array:
        """The likelihood of each time, if it says nothing of the person."""
        times, settings = self.times, self._settings
        is_long = np.exp(times.log_seconds) > settings.away_seconds
        longer = np.maximum(math.log(_LONGEST_STRAY) - times.log_seconds, 1)
        densities: Array = settings.stray + settings.walk_away * is_long
        return np.where(times.at_least, densities * longer, densities)

    def _choose_traits(self) -> None:
        """Formula 3. Early times may have moved the costs for what was really a trait."""
        starts = [self.shifts]
        if self.count <= _YOUNG and self.legacy is None:
            starts.append(np.where(np.arange(len(self.shifts)) < self._d, 0, self.shifts))
        best = max(map(self._evidence().explanation, starts), key=lambda it: it.log_chance)
        self.shifts, self.has = best.shifts, best.has
        for part, earlier in best.began.items():
            self.times.amounts[earlier, part] = 0

    def _evidence(self) -> Evidence:
        sizes, change = self.shifts[self._d : -1], self._settings.change
        return Evidence(self.population, self.times, self.noise, self._strays(), sizes, change)

    def trait_chances(self) -> dict[str, float]:
        evidence, names = self._evidence(), enumerate(self.population.names)
        return {name: evidence.chance(trait, self.shifts, self.has) for trait, name in names}

    def cost_covariance(self) -> Array:
        """The covariance of the logarithms of `costs`."""
        slopes = np.array([self.expect(unit)[1] for unit in np.eye(self._d)])
        both = slopes.dot(self.covariance).dot(slopes.T)
        covariance: Array = (both + both.T) / 2
        return covariance

    def adopt(
        self, features: Positions, shifts: Array, covariance: Array, noise: float, count: int
    ) -> None:
        """Give a fresh belief what is known of some of its features.

        The others follow those, as far as the prior says that they are alike.
        """
        prior = self.population.covariance
        shared = prior[np.ix_(features, features)]
        follow = np.linalg.solve(shared, prior[features]).T
        self.shifts = follow.dot(shifts).clip(-WIDEST_SHIFT, WIDEST_SHIFT)
        self.shifts[: self._d] += speeding(practice_after(count), self.shifts)
        whole = prior + follow.dot(covariance - shared).dot(follow.T)
        whole[-1, -1] *= (1 - practice_after(count)) ** 2  # The practice so far is in the costs.
        precision = inverse(whole)
        self.covariance, self.noise, self.count = inverse(precision), noise, count
        self.legacy = precision, precision.dot(self.shifts)

    def saved(self) -> State:
        return {
            "count": self.count,
            "shifts": self.shifts.tolist(),
            "covariance": packing.pack_symmetric(self.covariance),
            "has": self.has[self._d :].tolist(),
            "noise": self.noise,
            "was_quick": self._was_quick,
            "times": self.times.saved(),
            "legacy": self.legacy
            and [packing.pack_symmetric(self.legacy[0]), self.legacy[1].tolist()],
        }

    def recall(self, saved: State) -> None:
        size = len(self.shifts)
        self.count = checks.whole("count", saved["count"])
        shifts = checks.array("shifts", saved["shifts"], size)
        self.shifts = shifts.clip(-WIDEST_SHIFT, WIDEST_SHIFT)
        self.covariance = packing.unpack_symmetric("covariance", saved["covariance"], size)
        require_positive_definite(self.covariance)
        self.has[self._d :] = checks.array("has", saved["has"], len(self.has) - self._d)
        self.noise = checks.number("noise", saved["noise"], LEAST_NOISE, MOST_NOISE)
        self._was_quick = bool(checks.whole("was_quick", saved["was_quick"], 0, 1))
        self.times.recall(saved["times"])
        self.legacy = None
        if saved["legacy"] is not None:
            packed, anchor = saved["legacy"]
            require_positive_definite(precision := packing.unpack_symmetric("legacy", packed, size))
            self.legacy = precision, checks.learned_array("legacy", anchor, size)
