"""Where learning starts for a log's features: msggen's defaults, or a guess for foreign names."""

from dataclasses import dataclass

import numpy as np

from msggen.analysis.feature_table import widened
from msggen.analysis.trials import Batch, Trials
from msggen.learners import COST_FLOOR, Learner, for_times
from msggen.learners.checks import Array, Positions
from msggen.operators.features import DEFAULT_COSTS
from msggen.profile import FEATURE_NAMES, new_learner, prior_covariance

_OWN_SPREAD, _SHARED_SPREAD = 0.7, 0.4


@dataclass(frozen=True)
class Prior:
    """`columns` picks `features` out of a batch's rows. `typical` is None for msggen's own."""

    features: list[str]
    columns: Positions
    costs: Array
    covariance: Array
    typical: Array | None

    def rows(self, chosen: Array) -> Array:
        width = max(chosen.shape[1], int(self.columns.max()) + 1)
        rows = widened(chosen, len(chosen), width)[:, self.columns].astype(float)
        rows[:, self.features.index("constant")] = 1
        return rows

    def learner(self, name: str) -> Learner:
        if self.typical is None:
            return new_learner(name, DEFAULT_COSTS)
        return for_times(name, self.costs, typical=self.typical, covariance=self.covariance, seed=0)


class Census:
    """What one pass over the trials shows of their features."""

    def __init__(self) -> None:
        self.turns = self._candidates = 0
        self.present = np.zeros(0)
        self._amounts = np.zeros(0)
        self._log_seconds = 0.0

    def add(self, batch: Batch) -> None:
        width = batch.rows.shape[1]
        self.turns += len(batch.seconds)
        self.present = widened(self.present, width) + np.count_nonzero(batch.rows, axis=0)
        self._amounts = widened(self._amounts, width) + batch.rows.sum(axis=0)
        self._log_seconds += float(np.log(np.maximum(batch.seconds, 1e-3)).sum())
        self._candidates += len(batch.rows)

    def prior(self, trials: Trials) -> Prior:
        known = len(FEATURE_NAMES)
        if not trials.minimal or not self.present[known:].any():
            costs = np.maximum([DEFAULT_COSTS[name] for name in FEATURE_NAMES], COST_FLOOR)
            return Prior(list(FEATURE_NAMES), np.arange(known), costs, prior_covariance(), None)
        # Nothing is known of foreign features, so each starts with an equal share of the time.
        constant = trials.features["constant"]
        present, amounts = self.present.copy(), self._amounts.copy()
        present[constant] = amounts[constant] = self._candidates
        columns = np.flatnonzero(present)
        typical = np.maximum(amounts[columns] / present[columns], 1e-9)
        share = np.exp(self._log_seconds / self.turns) * self._candidates / present.sum()
        names = list(trials.features)
        return Prior(
            [names[column] for column in columns],
            columns,
            np.clip(share / typical, 1e-12, 1e12),
            _OWN_SPREAD**2 * np.eye(len(columns)) + _SHARED_SPREAD**2,
            typical,
        )
