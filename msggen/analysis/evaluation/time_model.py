"""A model of the time of every candidate, for the doubly robust estimate."""

import numpy as np

from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.trials import Batch
from msggen.learners.checks import Array

_FOLDS = 5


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
