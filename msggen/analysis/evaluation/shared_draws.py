"""The error that users have in common if they all explored on the same turns.

In version 0.1 a draw depended only on the seed and the turn's number. Users with one seed then
had the same luck, which no comparison between users can show.
"""

import math

import numpy as np

from msggen.analysis.evaluation.trials import Batch
from msggen.learners.checks import Array

_CLUSTERS = 50


class SharedDraws:
    """Sums the part of an estimate that depends on the draws, over turns of the same number."""

    def __init__(self) -> None:
        self._sums = np.zeros(_CLUSTERS)
        self._squares = 0.0

    def add(self, batch: Batch, errors: Array) -> None:
        """`errors` has each turn's share of that part, whose mean is about zero."""
        errors = errors * (batch.old_draws > 0)
        self._sums += np.bincount(batch.old_draws % _CLUSTERS, errors, _CLUSTERS)
        self._squares += float(errors.dot(errors))

    def margin(self, turns: float) -> float:
        """Two standard errors of a mean, from the covariance between turns of the same number."""
        covariance = float(self._sums.dot(self._sums)) - self._squares
        return 2 * math.sqrt(max(covariance, 0)) / turns
