"""A sparse online predictor after SeqSEW (Gerchinovitz, 2011)."""

import math
from typing import Self

import numpy as np

from msggen.learners import checks
from msggen.learners.base import State
from msggen.learners.checks import Array
from msggen.learners.optimistic.predictors import Predictor
from msggen.learners.packing import pack, unpack

# The values that one weight may take, in [-1, 1], closest together where the prior is steepest.
_STEPS = np.linspace(-1, 1, 129)
_GRID = _STEPS * np.abs(_STEPS)


class SeqSEW(Predictor):
    """Exponential weights under the heavy-tailed prior ∏ (1 + |θⱼ|/τ)⁻⁴, with clipped predictions.

    It is for true weights in [−1, 1] of which at most `sparsity` are not zero. τ is 1/√(dm) for the
    `horizon` m. The integral over θ has no closed form, so the posterior is taken as a product
    of one factor per weight (mean field), each on a grid, and its mean takes one step per trial.
    `regret_bound` is that of the exact integral: for this approximation it is measured, not proved.
    """

    kind = "seqsew"

    def __init__(self, dimension: int, sparsity: int, horizon: int = 10_000) -> None:
        self.dimension = d = checks.matrix_side(dimension)
        self.sparsity = checks.whole("sparsity", sparsity, 1, d)
        self.horizon = checks.whole("horizon", horizon, 1)
        self._tau = 1 / math.sqrt(d * self.horizon)
        self._log_prior = np.log(np.gradient(_GRID)) - 4 * np.log1p(np.abs(_GRID) / self._tau)
        self._gram: Array = np.zeros((d, d))
        self._moments: Array = np.zeros(d)
        self._mean: Array = np.zeros(d)
        self._clip = 0.0  # The largest reward so far, in size.

    def predict(self, row: Array) -> float:
        return min(max(float(row.dot(self._mean)), -self._clip), self._clip)

    def learn(self, row: Array, reward: float) -> None:
        self._gram += np.outer(row, row)
        self._moments += reward * row
        self._clip = max(self._clip, abs(reward))
        if self._clip > 1 / checks.LARGEST:
            self._refine(rate=1 / (8 * self._clip**2))

    def _refine(self, rate: float) -> None:
        squares = self._gram.diagonal()
        # The squared error as a function of one weight, with the others at their means.
        pull = self._moments - self._gram.dot(self._mean) + squares * self._mean
        errors = np.outer(squares, _GRID**2) - 2 * np.outer(pull, _GRID)
        logs = self._log_prior - rate * errors
        masses = np.exp(logs - logs.max(axis=1, keepdims=True))
        move = masses.dot(_GRID) / masses.sum(axis=1) - self._mean
        # All weights move at once, so correlated ones would overshoot without this brake.
        alone, together = squares.dot(move**2), move.dot(self._gram).dot(move)
        self._mean += move * (alone / together if together > alone else 1)

    def regret_bound(self, weight_norm: float) -> float:
        typical_weight = min(1.0, weight_norm / math.sqrt(self.sparsity))
        divergence = 4 * self.sparsity * math.log1p(typical_weight / self._tau)
        return 8 * self._clip**2 * divergence + self._tau**2 * float(self._gram.trace())

    def state(self) -> State:
        return {
            "sparsity": self.sparsity,
            "horizon": self.horizon,
            "gram": pack(self._gram),
            "moments": self._moments.tolist(),
            "mean": self._mean.tolist(),
            "clip": self._clip,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        d = len(state["mean"])
        predictor = cls(d, state["sparsity"], state["horizon"])
        predictor._gram = unpack("gram", state["gram"], d)
        checks.learned_amount("The least square in gram", predictor._gram.diagonal().min())
        predictor._moments = checks.learned_array("moments", state["moments"], d)
        predictor._mean = checks.learned_array("mean", state["mean"], d)
        predictor._clip = checks.number("clip", state["clip"], 0)
        return predictor
