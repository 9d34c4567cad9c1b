"""The typical person of a crowd, fitted to the first times of many people.

Each person's shifts are normal about the crowd's. One regression over all times would be biased:
a learner stops saying what a person is slow at, so each kind of reference is mostly timed on those
who are good at it. And one busy person would outweigh the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from msggen.learners.checks import Array
from msggen.learners.timing.model import (
    PRACTICE_SPREAD,
    SHORTEST_SECONDS,
    forecast,
    inverse,
    practice_after,
    stepped,
    widened,
)
from msggen.learners.timing.noise import pulls_and_firmness

_NOISE = 0.35
_SPEED_SPREAD = 0.35  # However alike people are in what suits them, they differ in speed.
_CLOCK_SPREAD = 1.0  # A whole crowd may be quicker or slower at everything, by how it is timed.
_FIRST_VARIETY, _LEAST_VARIETY = 0.3, 0.05
_ODDNESS = 4  # The degrees of freedom of a t distribution of people: an odd one counts for less.
_SETTLED = 0.01
_AT_ONCE = 100  # People.


class Typical(NamedTuple):
    costs: Array
    """The typical person's costs, before any practice."""
    spreads: Array
    """The standard deviation in the logarithm of each, which is wide if the crowd seldom met it."""
    variety: float
    """How much people differ, as a share of the prior covariance."""


def narrowed(covariance: Array, variety: float) -> Array:
    """How log costs vary among people who differ by that share of the prior `covariance`."""
    return variety * covariance + (1 - variety) * _SPEED_SPREAD**2


def fit_typical(people: Sequence[Array], start: Array, covariance: Array, rounds: int) -> Typical:
    """Each person has a row for each time: its seconds, 1 if it is a lower bound, and its features.

    In the prior, the typical person's log costs have the `covariance` about those of `start`.
    """
    groups = [_Group(people[at : at + _AT_ONCE], start) for at in range(0, len(people), _AT_ONCE)]
    prior = inverse(widened(covariance + _CLOCK_SPREAD**2, [PRACTICE_SPREAD]))
    tastes = widened(covariance, [0])
    centre, variety = np.zeros(len(prior)), _FIRST_VARIETY
    for round in range(rounds):
        precision = inverse(widened(narrowed(covariance, variety), [PRACTICE_SPREAD]))
        sums = zip(*(group.refit(centre, precision) for group in groups), strict=True)
        slope, bend, scatter = map(np.add.reduce, sums)
        uncertainty = inverse(prior + bend)
        step = uncertainty.dot(slope - prior.dot(centre))
        centre = stepped(centre, step)
        if abs(step).max() < _SETTLED:
            break
        if round:  # At first the people are scattered about the wrong centre.
            seen, expected = np.vdot(scatter, tastes), np.vdot(bend, tastes)
            variety = min(max(variety * float(seen / expected), _LEAST_VARIETY), 1)
    return Typical(start * np.exp(centre[:-1]), np.sqrt(uncertainty.diagonal()[:-1]), variety)


class _Group:
    """Some people, who are refitted together, and their shifts."""

    def __init__(self, people: Sequence[Array], start: Array) -> None:
        self._people, self._start = people, start
        self._shifts = np.zeros((len(people), len(start) + 1))

    def refit(self, centre: Array, precision: Array) -> tuple[Array, Array, Array]:
        """Take a Gauss-Newton step for each person, whose prior has this centre and precision.

        Gives the slope and the bend, in the centre, of the log likelihood of all their times, and
        the scatter of the people's slopes. That equals the bend if the precision is right.
        """
        counts = np.array([len(times) for times in self._people])
        is_real = np.arange(counts.max()) < counts[:, None]
        table = np.ones((*is_real.shape, 2 + len(self._start)))
        table[is_real] = np.concatenate(self._people)
        amounts, practice = table[..., 2:] * self._start, practice_after(np.arange(counts.max()))
        expected, slopes = forecast(amounts, practice, self._shifts[:, None])
        errors = np.log(np.maximum(table[..., 0], SHORTEST_SECONDS)) - expected
        pulls, firm = pulls_and_firmness(errors, _NOISE, is_real & (table[..., 1] > 0))

        slopes *= is_real[..., None]
        covariances = np.linalg.inv(precision + (slopes.mT * firm[:, None]) @ slopes)
        gradients = (pulls[:, None] @ slopes)[:, 0] - (self._shifts - centre) @ precision
        steps = np.vecdot(covariances, gradients[:, None])
        own = self._shifts + steps - centre
        self._shifts = stepped(self._shifts, steps)

        tugs = own @ precision
        usual_distance = len(centre) - np.tensordot(covariances, precision)
        weights = np.minimum((_ODDNESS + usual_distance) / (_ODDNESS + np.vecdot(tugs, own)), 1)
        unknown = precision @ np.tensordot(weights, covariances, 1) @ precision
        return weights @ tugs, weights.sum() * precision - unknown, (tugs.T * weights) @ tugs
