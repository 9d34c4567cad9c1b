"""Fit a learner that expects short rows and small rewards to a person's seconds."""

import math
from typing import Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import COST_FLOOR, Choice, Learner, State, carry_over, restore
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.timing.base import SecondsLearner

_MOST_SURPRISE = 2.5  # A time counts as at most this multiple of the prediction.
_LEAST_SHARE = 0.1  # No cost falls below this share of its start.


class Scaled(SecondsLearner):
    """Drives `inner` on features divided by their `typical` size.

    `inner` must start from the weights -costs * typical. It chooses among rows divided by the
    cheapest one's seconds, so that its gaps are relative. It learns from a row and a reward that
    are both divided by the row's length, which keeps them linear and makes each step alike.
    """

    kind = "scaled"

    def __init__(
        self, inner: Learner, costs: Numbers, typical: Numbers, *, seed: int | None = None
    ) -> None:
        super().__init__(costs, seed=seed)
        self._typical = checks.positive_vector("typical", typical, self.dimension)
        self._adopt(inner)

    def _adopt(self, inner: Learner) -> None:
        if inner.dimension != self.dimension or isinstance(inner, SecondsLearner):
            raise LearnerError(f"{inner!r} is not a plain learner of {self.dimension} features.")
        self.inner = inner
        self._ceiling = -np.maximum(_LEAST_SHARE * self.start, COST_FLOOR) * self._typical
        self._read_costs()

    def _read_costs(self) -> None:
        np.minimum(self.inner._weights, self._ceiling, out=self.inner._weights)
        self._weights = np.minimum(self.inner._weights / self._typical, -COST_FLOOR)

    def pick(self, rows: Array, draw: float) -> tuple[int, Array, bool]:
        cheapest = max(checks.least(-rows.dot(self._weights)), COST_FLOOR)
        return self.inner.pick(rows / (self._typical * cheapest), draw)

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        scaled = row / self._typical
        length = math.sqrt(scaled.dot(scaled))
        if length > 0:
            seconds = min(
                -reward, _MOST_SURPRISE * -float(row.dot(self._weights)), checks.LARGEST * length
            )
            self.inner.learn(scaled / length, -seconds / length, choice)
            self._read_costs()
        self.inner.updates += 1

    def learn_censored(self, row: Array, reward: float, choice: Choice) -> None:
        super().learn_censored(row, reward, choice)
        self.inner.updates = self.updates + 1

    def arguments(self) -> State:
        return {
            "costs": self.start.tolist(),
            "typical": self._typical.tolist(),
            "inner": self.inner.state(),
        }

    @classmethod
    def from_arguments(cls, arguments: State, seed: int) -> Self:
        return cls(restore(arguments["inner"]), arguments["costs"], arguments["typical"], seed=seed)

    def learned(self) -> State:
        return {}  # It is all in the state of `inner`.

    def recall(self, learned: State) -> None:
        if learned != {}:
            raise LearnerError(f"{self.kind} keeps nothing under 'learned'.")

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        # The inner weights are in units of the old typical sizes, so those come along.
        self._typical[ours] = old._typical[theirs]
        self._adopt(carry_over(old.inner, self.inner, theirs, ours))
