"""What the learners share whose reward is minus a person's seconds."""

from typing import Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import COST_FLOOR, Learner, State
from msggen.learners.checks import Array, Numbers
from msggen.learners.prior import Prior


class SecondsLearner(Learner):
    """Starts from the positive costs `start`, and refuses negative features and negative times."""

    def __init__(self, costs: Numbers, *, seed: int | None = None) -> None:
        self.start: Array = np.maximum(checks.positive_vector("costs", costs, None), COST_FLOOR)
        super().__init__(len(self.start), seed)
        self._weights -= self.start

    @classmethod
    def from_prior(cls, prior: Prior, seed: int | None) -> Self:
        return cls(prior.costs, seed=seed)

    def arguments(self) -> State:
        return {"costs": self.start.tolist()}

    def checked_features(self, features: Numbers, *shape: int | None) -> Array:
        values = checks.array("features", features, *shape)
        if checks.least(values) < 0:
            raise LearnerError("features must not be negative: each is an amount that takes time.")
        return values

    def checked_reward(self, reward: float) -> float:
        return checks.number("The reward, which is minus the seconds,", reward, high=0)
