"""What the gradient learners of Abe, Biermann and Long (2003) share."""

import math
from abc import abstractmethod
from typing import Self

import numpy as np

from msggen.learners import checks
from msggen.learners.base import Choice, Conditions, Learner, State
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.sampling import inverse_gap_probabilities


def doubled(guess: float, seen: float) -> float:
    """Double a guessed bound until it covers what was seen. Rounding error proves nothing."""
    while guess * (1 + 1e-9) < seen:
        guess *= 2
    return guess


class GradientLearner(Learner):
    """A weight vector that steps along each chosen row.

    With no `horizon`, the trial number takes its place. `feature_norm` and `weight_norm` are
    guesses at the length of a row and of the true weights; each doubles when the data prove it too
    small, so on the paper's admissible runs neither ever moves. `start` is the first weight vector.
    """

    def __init__(
        self,
        dimension: int,
        horizon: int | None = None,
        *,
        feature_norm: float = 1.0,
        weight_norm: float = 1.0,
        start: Numbers | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(dimension, seed)
        self.horizon = None if horizon is None else checks.whole("horizon", horizon, 1)
        self.feature_norm = checks.positive("feature_norm", feature_norm)
        self.weight_norm = checks.positive("weight_norm", weight_norm)
        self._weights = np.zeros(self.dimension)
        if start is not None:
            self._weights += checks.array("start", start, self.dimension)
        # Gaps are measured against the range of the rewards, not their size: otherwise rewards
        # far from zero would make every gap look small, and every choice nearly uniform.
        self._gap_unit = self.feature_norm * self.weight_norm
        self._reward_range: list[float] = []

    def _m(self, trial: int) -> int:
        return self.horizon or trial

    def _as_printed(self, run: Conditions) -> bool:
        """Whether the paper's theorems speak of this learner on the run."""
        return self.horizon == run.trials and self.feature_norm == self.weight_norm == 1

    def _estimates(self, rows: Array) -> Array:
        estimates: Array = rows.dot(self._weights)
        return estimates

    def _learn(self, row: Array, reward: float, choice: Choice) -> None:
        self.feature_norm = doubled(self.feature_norm, math.sqrt(row.dot(row)))
        self.weight_norm = doubled(self.weight_norm, abs(reward) / self.feature_norm)
        low, high = min([reward, *self._reward_range]), max([reward, *self._reward_range])
        self._reward_range = [low, high]
        self._gap_unit = doubled(self._gap_unit, (high - low) / 2)
        self._weights += self._move(reward - float(row.dot(self._weights)), choice) * row

    def _move(self, error: float, choice: Choice) -> float:
        """The multiple of the row to add to the weights: by default, the Widrow–Hoff rule."""
        step = self._step(self._m(choice.trial), len(choice.probabilities), choice.explored)
        return step * error / self.feature_norm**2

    @abstractmethod
    def _step(self, m: int, n: int, explored: bool) -> float:
        """The step size for m trials of n alternatives."""

    def _settings(self) -> State:
        return {"dimension": self.dimension, "horizon": self.horizon}

    def _learned(self) -> State:
        return {
            "weights": self._weights.tolist(),
            "norms": [self.feature_norm, self.weight_norm, self._gap_unit],
            "reward_range": self._reward_range.copy(),
        }

    def _recall(self, learned: State) -> None:
        self._weights = checks.learned_array("weights", learned["weights"], self.dimension)
        self.feature_norm, self.weight_norm, self._gap_unit = (
            checks.number("A norm", norm, 1 / checks.LARGEST_LEARNED, checks.LARGEST_LEARNED)
            for norm in learned["norms"]
        )
        self._reward_range = [checks.number("A reward", end) for end in learned["reward_range"]]

    def _inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        self._weights[ours] = old._weights[theirs]
        self._recall(old._learned() | {"weights": self._weights})


class ClickLearner(GradientLearner):
    """Learns the chance of a success, such as a click."""

    def _reward(self, reward: float) -> float:
        return checks.number("The reward, which is 1 for a success and 0 otherwise,", reward, 0, 1)

    def _estimates(self, rows: Array) -> Array:
        return np.minimum(np.maximum(super()._estimates(rows), 0.0), 1.0)


class InverseGapLearner(GradientLearner):
    """Picks an alternative the less often, the worse it looks."""

    def _probabilities(self, rows: Array) -> Array:
        sharpness = self._sharpness(self._m(self.updates + 1), len(rows))
        return inverse_gap_probabilities(self._estimates(rows), sharpness)

    @abstractmethod
    def _sharpness(self, m: int, n: int) -> float:
        """The factor on the gap, for m trials of n alternatives."""
