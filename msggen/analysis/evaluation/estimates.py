"""What a policy of fixed costs would have cost, estimated from choices that another one made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.prediction import Prediction
from msggen.analysis.evaluation.trials import LEAST_PROBABILITY, Batch
from msggen.analysis.intervals import Interval, ratio_interval
from msggen.learners.checks import Array, Positions

LEAST_COVERAGE = 0.95
LEAST_SAMPLE = 10
_FOLDS = 5
_LONE_USER_CLUSTERS = 50
_TIE = 1 + 1e-9


@dataclass(frozen=True)
class Estimate:
    """Mean seconds a message, doubly robust. With no figure, `reason` says why."""

    seconds: float | None = None
    low: float | None = None
    high: float | None = None
    coverage: float | None = None
    """The share of turns on which the logged policy could have made this policy's choice."""
    effective_sample_size: float | None = None
    self_normalised: Interval | None = None
    difference: Interval | None = None
    """This policy less the logged one, turn by turn. Above zero, the logged one is faster."""
    prediction: Prediction | None = None
    reason: str | None = None


class TimeModel:
    """Ridge regression of time on features. No turn is predicted by a fit that has seen it."""

    def __init__(self) -> None:
        self._moments = np.zeros((_FOLDS, 0, 0))

    def predict(self, batch: Batch, seconds: Array) -> Array:
        """Take in the batch, and give the time of each of its candidates."""
        data = np.column_stack((seconds, np.ones(len(seconds)), batch.said))
        size = data.shape[1]
        self._moments = widened(self._moments, _FOLDS, size, size)
        for fold in range(_FOLDS):
            self._moments[fold] += data[fold::_FOLDS].T @ data[fold::_FOLDS]
        others = np.tensordot(1 - np.eye(_FOLDS), self._moments, 1)
        gram = others[:, 1:, 1:]
        # The second term keeps the system solvable whatever the features' scale.
        ridge = np.eye(size - 1) * (1 + 1e-9 * gram)
        ridge[:, 0, 0] = 1e-3
        weights = np.linalg.solve(gram + ridge, others[:, 1:, :1])[:, :, 0]
        predicted: Array = batch.rows @ weights[:, 1:].T + weights[:, 0]
        return predicted[np.arange(len(predicted)), batch.turns % _FOLDS]


class ClusterSums:
    """Sums by user. A log of one user is split by turn instead, and speaks for that user alone."""

    def __init__(self, terms: int) -> None:
        self._by_user = np.zeros((terms, 0))
        self._by_turn = np.zeros((terms, _LONE_USER_CLUSTERS))
        self._users = 0

    def add(self, users: Positions, *terms: Array) -> None:
        self._users = max(self._users, int(users.max()) + 1)
        if self._users > self._by_user.shape[1]:
            self._by_user = widened(self._by_user, len(terms), 2 * self._users)
        for row, term in enumerate(terms):
            np.add.at(self._by_user[row], users, term)
            if self._users == 1:
                np.add.at(self._by_turn[row], np.arange(len(users)) % _LONE_USER_CLUSTERS, term)

    @property
    def sums(self) -> Array:
        """A row for each term, the first of which counts turns, and a column for each cluster."""
        if self._users == 1:
            return self._by_turn[:, self._by_turn[0] > 0]
        return self._by_user[:, : self._users]


class FixedPolicy:
    """Always says a reference that is cheapest under `costs`."""

    def __init__(self, costs: Mapping[str, float], cap: float) -> None:
        self.costs = costs
        self._cap = cap
        self._clusters = ClusterSums(5)
        self._covered = self._squares = self._expected_squares = self._residuals = 0.0

    def add(self, batch: Batch, features: Sequence[str], seconds: Array, model: Array) -> None:
        price = batch.rows @ np.array([self.costs.get(name, 0.0) for name in features])
        wanted = np.minimum.reduceat(price, batch.firsts)
        price[batch.chances < LEAST_PROBABILITY] = np.inf
        possible = np.minimum.reduceat(price, batch.firsts)
        best = price <= (possible * _TIE)[batch.turns]
        shares = best / np.bincount(batch.turns, best)[batch.turns]
        weight = shares[batch.chosen] / batch.probability
        residual = seconds - model[batch.chosen]
        robust = np.bincount(batch.turns, shares * model) + weight * residual
        ones = np.ones(len(seconds))
        self._clusters.add(batch.users, ones, robust, robust - seconds, weight, weight * seconds)
        self._covered += int(np.count_nonzero(possible <= wanted * _TIE))
        self._squares += float(weight.dot(weight))
        self._expected_squares += float(np.nansum(shares[best] ** 2 / batch.chances[best]))
        self._residuals += float(residual.dot(residual))

    def estimate(self, audited: float | None) -> Estimate:
        """`audited` is the coverage that searching again found, or None for minimal rows."""
        turns, robust, gaps, weights, weighted = self._clusters.sums
        n, mass = float(turns.sum()), float(weights.sum())
        # A rare choice that never came up leaves the weights looking even, so expect it too.
        squares = max(self._squares, self._expected_squares)
        sample = min(mass**2 / self._squares, n**2 / squares) if mass else 0.0
        if audited is None:
            # The weights' mean is the coverage, give or take their spread.
            coverage = min(mass / n, 1.0)
            covered = mass + 3 * max(squares - mass, 0) ** 0.5 >= LEAST_COVERAGE * n
        else:
            coverage = min(self._covered / n, audited)
            covered = coverage >= LEAST_COVERAGE
        if not covered or sample < LEAST_SAMPLE:
            reason = _too_small(sample) if covered else _uncovered(coverage)
            return Estimate(coverage=coverage, effective_sample_size=sample, reason=reason)
        # The few turns with large weights may happen to hold no long time, and then the clusters
        # agree too well. So no variance is taken to be less than all the residuals imply.
        noise, cap = self._residuals / n**3, self._cap
        mean = ratio_interval(robust, turns, (0, cap), noise * squares)
        return Estimate(
            mean.seconds,
            mean.low,
            mean.high,
            coverage,
            sample,
            ratio_interval(weighted, weights, (0, cap), self._residuals / n / sample),
            ratio_interval(gaps, turns, (-cap, cap), noise * (squares - n)),
        )


def _uncovered(coverage: float) -> str:
    return (
        f"The log could have made this policy's choice on only {int(100 * coverage)}% of turns, "
        f"and {LEAST_COVERAGE:.0%} are needed. Log with explore above 0; for costs other than the "
        "defaults, also with a higher threshold."
    )


def _too_small(sample: float) -> str:
    return (
        f"The log is worth only {sample:.1f} turns of this policy, and {LEAST_SAMPLE} are needed. "
        "Log more turns, or explore more."
    )
