"""Sums over turns that may err alike, and the means and intervals that they give."""

import math

import numpy as np

from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.trials import Batch
from msggen.analysis.intervals import Interval, ratio_interval
from msggen.learners.checks import Array, Positions

_TURN_CLUSTERS = 50


class ClusterSums:
    """Sums by user. A log of one user is split by turn instead, and speaks for that user alone.

    The term "turns" counts the turns. Every call to `add` gives the same other terms.
    """

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._by_user = np.zeros((0, 0))
        self._by_turn = np.zeros((0, _TURN_CLUSTERS))
        self._users = 0

    def add(self, users: Positions, **terms: Array) -> None:
        terms["turns"] = np.ones(len(users))
        self._rows = {name: row for row, name in enumerate(terms)}
        self._users = max(self._users, int(users.max()) + 1)
        if self._users > self._by_user.shape[1]:
            self._by_user = widened(self._by_user, len(terms), 2 * self._users)
        self._by_turn = widened(self._by_turn, len(terms), _TURN_CLUSTERS)
        for row, term in enumerate(terms.values()):
            np.add.at(self._by_user[row], users, term)
            if self._users == 1:
                np.add.at(self._by_turn[row], np.arange(len(users)) % _TURN_CLUSTERS, term)

    def __getitem__(self, term: str) -> Array:
        """The term's sum in each cluster."""
        if self._users == 1:
            filled = self._by_turn[self._rows["turns"]] > 0
            return np.compress(filled, self._by_turn[self._rows[term]])
        return self._by_user[self._rows[term], : self._users]


def bounded_mean(
    sums: Array,
    counts: Array,
    limits: tuple[float, float],
    *,
    down: Array | float = 0.0,
    up: Array | float = 0.0,
    least_variance: float = 0.0,
) -> Interval:
    """Σ sums / Σ counts, with an interval that allows for what the log does not show.

    `down` and `up` are the changes in the sums if all of that is at its least and at its most.
    """
    least, most = (ratio_interval(sums + change, counts, limits) for change in (down, up))
    return ratio_interval(sums, counts, limits, least_variance).reaching(least.low, most.high)


class SharedDraws:
    """Sums the part of an estimate that depends on the draws, over turns of the same number.

    In version 0.1, users with one seed all explored on the same turns. They then had the same luck,
    which no comparison between users can show.
    """

    def __init__(self) -> None:
        self._sums = np.zeros(_TURN_CLUSTERS)
        self._squares = 0.0

    def add(self, batch: Batch, errors: Array) -> None:
        """`errors` has each turn's share of that part, whose mean is about zero."""
        errors = errors * (batch.old_draws > 0)
        self._sums += np.bincount(batch.old_draws % _TURN_CLUSTERS, errors, _TURN_CLUSTERS)
        self._squares += float(errors.dot(errors))

    def margin(self, turns: float) -> float:
        """Two standard errors of a mean, from the covariance between turns of the same number."""
        covariance = float(self._sums.dot(self._sums)) - self._squares
        return 2 * math.sqrt(max(covariance, 0)) / turns
