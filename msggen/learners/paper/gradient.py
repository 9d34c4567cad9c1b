"""What the gradient learners of Abe, Biermann and Long (2003) share."""

import math
from abc import abstractmethod
from typing import Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import Choice, Conditions, Learner, State
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.sampling import inverse_gap_probabilities

_FADE = 0.98  # A large error is half forgotten after 34 trials.


def doubled(guess: float, seen: float) -> float:
    """Double a guessed bound until it covers what was seen. Rounding error proves nothing."""
    while guess * (1 + 1e-9) < seen:
        guess *= 2
    return guess


class GradientLearner(Learner):
    """A weight vector that steps along each chosen row.

    With no `horizon`, the trial number takes its place. `feature_norm` and `weight_norm` are
    guesses at the length of a row and of the true weights; each doubles when the data prove it too
    small, so on the paper's admissible runs neither ever moves. `start` is the first weight vector;
    any but zeros voids the bound.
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
        if start is not None:
            self._weights += checks.array("start", start, self.dimension)
        # The proofs need a start within 1 of all weights that are at most 1 long. Only 0 is.
        self._provable = not self._weights.any() and feature_norm == weight_norm == 1
        self._half_range = self.feature_norm * self.weight_norm
        self._reward_range: list[float] = []
        self._recent_error = 0.0

    @property
    def _gap_unit(self) -> float:
        """What counts as a large gap. On an admissible run it is always 1.

        Rewards far from zero make every untried row look hopeless, so the unit is as large as the
        errors while those last. After that it is half the range of the rewards, not their size,
        against which every gap would look small for ever.
        """
        return max(self._half_range, self._recent_error)

    def _m(self, trial: int) -> int:
        return self.horizon or trial

    def _as_printed(self, run: Conditions) -> bool:
        """Whether the paper's theorems speak of this learner on the run."""
        never_doubled = self.feature_norm == self.weight_norm == 1
        return self._provable and never_doubled and self.horizon == run.trials

    def _estimates(self, rows: Array) -> Array:
        estimates: Array = rows.dot(self._weights)
        return estimates

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        self.feature_norm = doubled(self.feature_norm, math.sqrt(row.dot(row)))
        self.weight_norm = doubled(self.weight_norm, abs(reward) / self.feature_norm)
        low, high = self._reward_range or (reward, reward)
        low, high = self._reward_range = [min(low, reward), max(high, reward)]
        self._half_range = doubled(self._half_range, (high - low) / 2)
        error = reward - float(row.dot(self._weights))
        far_from_zero = abs(reward) > 2 * self._half_range
        self._recent_error = max(_FADE * self._recent_error, abs(error) if far_from_zero else 0.0)
        self._weights += self._move(error, choice) * row

    def _move(self, error: float, choice: Choice) -> float:
        """The multiple of the row to add to the weights: by default, the Widrow–Hoff rule."""
        step = self._step(self._m(choice.trial), len(choice.probabilities), choice.explored)
        return step * error / self.feature_norm**2

    @abstractmethod
    def _step(self, m: int, n: int, explored: bool) -> float:
        """The step size for m trials of n alternatives."""

    def arguments(self) -> State:
        return {"dimension": self.dimension, "horizon": self.horizon}

    def learned(self) -> State:
        return {
            "weights": self._weights.tolist(),
            "norms": [self.feature_norm, self.weight_norm, self._half_range],
            "recent_error": self._recent_error,
            "reward_range": self._reward_range.copy(),
        }

    def recall(self, learned: State) -> None:
        self._weights = checks.learned_array("weights", learned["weights"], self.dimension)
        self.feature_norm, self.weight_norm, self._half_range = (
            checks.number("A norm", norm, 1 / checks.LARGEST_LEARNED, checks.LARGEST_LEARNED)
            for norm in learned["norms"]
        )
        self._recent_error = checks.learned_amount("recent_error", learned["recent_error"])
        self._reward_range = [checks.number("A reward", end) for end in learned["reward_range"]]
        if len(self._reward_range) not in (0, 2):
            raise LearnerError("reward_range must have two ends or none.")

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        self._weights[ours] = old._weights[theirs]
        self.recall(old.learned() | {"weights": self._weights})


class ClickLearner(GradientLearner):
    """Learns the chance of a success, such as a click."""

    def checked_reward(self, reward: float) -> float:
        return checks.number("The reward, which is 1 for a success and 0 otherwise,", reward, 0, 1)

    def _estimates(self, rows: Array) -> Array:
        return np.minimum(np.maximum(super()._estimates(rows), 0.0), 1.0)


class InverseGapLearner(GradientLearner):
    """Picks an alternative the less often, the worse it looks."""

    def probabilities(self, rows: Array) -> Array:
        sharpness = self._sharpness(self._m(self.updates + 1), len(rows))
        return inverse_gap_probabilities(self._estimates(rows), sharpness)

    @abstractmethod
    def _sharpness(self, m: int, n: int) -> float:
        """The factor on the gap, for m trials of n alternatives."""
