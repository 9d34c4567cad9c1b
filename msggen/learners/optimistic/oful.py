"""OFUL: optimism around the ridge estimate, with a choice of three radii (Pál, 2011)."""

import math
from typing import Any, Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import Choice, State
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.optimistic.optimism import OptimisticLearner
from msggen.learners.paper.gradient import doubled

CONFIDENCE_SETS = ("self-normalised", "dani", "rusmevichientong")

_NOISE_MARGIN = 5  # Sub-Gaussian noise passes this many R on under one trial in 100,000.


class OFUL(OptimisticLearner):
    """The optimistic learner for noisy linear rewards.

    `confidence` names the radius: the self-normalised one, or for comparison that of Dani et al.
    (2008) or of Rusmevichientong and Tsitsiklis (2010). `start` is the first estimate, and
    `weight_norm` bounds its distance from the truth; it doubles when a reward proves it too small.
    Other options are those of `OptimisticLearner`.
    """

    kind = "oful"

    def __init__(
        self,
        dimension: int,
        horizon: int | None = None,
        *,
        confidence: str = "self-normalised",
        start: Numbers | None = None,
        **options: Any,
    ) -> None:
        super().__init__(dimension, horizon, **options)
        if confidence not in CONFIDENCE_SETS:
            raise LearnerError(
                f"confidence must be one of {', '.join(CONFIDENCE_SETS)}, not {confidence!r}."
            )
        self.confidence = confidence
        self._start: Array = np.zeros(self.dimension)
        if start is not None:
            self._start += checks.array("start", start, self.dimension)
        self._weights += self._start
        self._provable = self.weight_norm >= 1 + math.sqrt(self._start.dot(self._start))

    @property
    def radius(self) -> float:
        d, lam, delta = self.dimension, self._ridge.regularisation, self.delta
        bias = self.weight_norm * math.sqrt(lam)
        if self.confidence == "self-normalised":
            return self.noise * math.sqrt(self._ridge.log_det - 2 * math.log(delta)) + bias
        t = max(2, self.updates)  # The older radii vanish at t = 1.
        log_t, log_risk = math.log(t), math.log(t**2 / delta)
        if self.confidence == "dani":
            return self.noise * max(math.sqrt(128 * d * log_t * log_risk), 8 / 3 * log_risk)
        kappa = 3 + 2 * math.log((1 + lam * d) / lam)
        return 2 * self.noise * kappa * math.sqrt(log_t * (d * log_t + log_risk)) + bias

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        beyond_noise = abs(reward - float(row.dot(self._start))) - _NOISE_MARGIN * self.noise
        if beyond_noise > 0 and (length := math.sqrt(row.dot(row))) > 1 / checks.LARGEST:
            self.weight_norm = doubled(self.weight_norm, beyond_noise / length)
        self._ridge.learn(row, reward)

    def arguments(self) -> State:
        return super().arguments() | {"confidence": self.confidence, "start": self._start.tolist()}

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        self._ridge.inherit(old._ridge, theirs, ours)
        self._start[ours] = old._start[theirs]
        self.weight_norm = old.weight_norm
