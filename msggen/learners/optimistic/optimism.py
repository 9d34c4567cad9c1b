"""Optimism in the face of uncertainty, over an ellipsoid of weights (Pál, 2011)."""

import math
from abc import abstractmethod

import numpy as np

from msggen.learners import checks
from msggen.learners.base import Conditions, Learner, State
from msggen.learners.checks import Array, Numbers
from msggen.learners.optimistic.ridge import Ridge
from msggen.learners.sampling import greedy_probabilities


class OptimisticLearner(Learner):
    """Picks the row that earns most under the kindest weights in its confidence set.

    If the noise is `noise`-sub-Gaussian and the true weights are at most `weight_norm` long, the
    set holds them on all trials at once with probability at least 1 − `delta`. It takes a
    `horizon` like the others, and has no use for it.
    """

    def __init__(
        self,
        dimension: int,
        horizon: int | None = None,
        *,
        noise: float = 0.5,
        weight_norm: float = 1.0,
        regularisation: float = 1.0,
        delta: float = 0.05,
        seed: int | None = None,
    ) -> None:
        super().__init__(dimension, seed)
        self.noise = checks.number("noise", noise, 0)
        self.weight_norm = checks.positive("weight_norm", weight_norm, checks.LARGEST_LEARNED)
        self.delta = checks.positive("delta", delta, 1)
        self._ridge = Ridge(self.dimension, regularisation)
        self._weights = self._ridge.weights  # One array, which the ridge changes in place.
        self._provable = self.weight_norm >= 1

    @property
    @abstractmethod
    def radius(self) -> float:
        """The set is all θ within this distance of `weights`, in the norm of V = XᵀX + λI."""

    def covers(self, weights: Numbers) -> bool:
        """Whether the confidence set holds these weights."""
        return self._ridge.distance(checks.array("weights", weights, self.dimension)) <= self.radius

    def regret_bound(self, run: Conditions) -> float | None:
        if run.eta > 0 or run.noise > self.noise or not self._provable:
            return None
        # A trial loses at most twice the set's width along its row, and the squared widths at
        # radius 1 sum to at most twice the log determinant. It holds with probability 1 − δ.
        return 2 * max(1.0, self._widest_radius()) * math.sqrt(2 * run.trials * self._ridge.log_det)

    def _widest_radius(self) -> float:
        """No earlier radius was larger than this."""
        return self.radius

    def probabilities(self, rows: Array) -> Array:
        bonuses = self.radius * np.sqrt(self._ridge.variances(rows))
        return greedy_probabilities(rows.dot(self._weights) + bonuses)

    def arguments(self) -> State:
        return {
            "dimension": self.dimension,
            "noise": self.noise,
            "weight_norm": self.weight_norm,
            "regularisation": self._ridge.regularisation,
            "delta": self.delta,
        }

    def learned(self) -> State:
        return self._ridge.learned()

    def recall(self, learned: State) -> None:
        self._ridge.recall(learned)
