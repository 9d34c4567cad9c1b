"""What the learners share whose reward is minus a person's seconds."""

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import COST_FLOOR, Learner
from msggen.learners.checks import Array, Numbers


class SecondsLearner(Learner):
    """Starts from positive costs, and refuses negative features and negative times."""

    def __init__(self, costs: Numbers, *, seed: int | None = None) -> None:
        self._start = np.maximum(checks.positive_vector("costs", costs, None), COST_FLOOR)
        self._costs: Array = self._start
        super().__init__(len(self._start), seed)

    @property
    def weights(self) -> Array:
        return -self._costs

    def _features(self, features: Numbers, *shape: int | None) -> Array:
        values = checks.array("features", features, *shape)
        if checks.least(values) < 0:
            raise LearnerError("features must not be negative: each is an amount that takes time.")
        return values

    def _reward(self, reward: float) -> float:
        return checks.number("The reward, which is minus the seconds,", reward, high=0)
