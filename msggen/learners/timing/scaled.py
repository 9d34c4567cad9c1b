"""Fit a learner that expects short rows and small rewards to a person's seconds."""

import math
import statistics
from typing import Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import COST_FLOOR, Choice, Learner, State, carry_over, restore
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.timing.base import SecondsLearner

_MOST_SURPRISE = 2.5  # A time counts as at most this multiple of the prediction.
_LEAST_SHARE = 0.1  # No cost falls below this share of its start.
_WINDOW = 12  # Other work is judged from this many of the latest times.
_LEAST_OTHER_WORK = 6.0  # Seconds. Less than this may as well be the person's own.


class Scaled(SecondsLearner):
    """Drives `inner` on features divided by their `typical` size.

    `inner` must start from the weights -costs * typical. It chooses among rows divided by the
    cheapest one's seconds, so that its gaps are relative. It learns from a row and a reward that
    are both divided by the row's length, which keeps them linear and makes each step alike.

    Where the clock also times other work, `inner` would spread those seconds over all features,
    in small steps. So they are taken off each time first, and shown in the first feature's cost.
    """

    kind = "scaled"

    def __init__(
        self, inner: Learner, costs: Numbers, typical: Numbers, *, seed: int | None = None
    ) -> None:
        super().__init__(costs, seed=seed)
        self._typical = checks.positive_vector("typical", typical, self.dimension)
        self._excesses: list[float] = []  # The latest times, less what the starting costs predict.
        self._adopt(inner)

    def _adopt(self, inner: Learner) -> None:
        if inner.dimension != self.dimension or isinstance(inner, SecondsLearner):
            raise LearnerError(f"{inner!r} is not a plain learner of {self.dimension} features.")
        self.inner = inner
        self._ceiling = -np.maximum(_LEAST_SHARE * self.start, COST_FLOOR) * self._typical
        self._read_costs()

    def _read_costs(self) -> None:
        np.minimum(self.inner._weights, self._ceiling, out=self.inner._weights)
        self._own_costs = np.maximum(-self.inner._weights / self._typical, COST_FLOOR)
        self._weights = -self._own_costs
        self._weights[0] -= self._other_work()

    def _other_work(self) -> float:
        """The median excess, which one long time does not move."""
        median = statistics.median_low(self._excesses) if len(self._excesses) > 2 else 0.0
        return median if median > _LEAST_OTHER_WORK else 0.0

    def pick(self, rows: Array, draw: float) -> tuple[int, Array, bool]:
        cheapest = max(checks.least(rows.dot(self._own_costs)), COST_FLOOR)
        return self.inner.pick(rows / (self._typical * cheapest), draw)

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        seconds = -reward
        if row[0] == 1:
            self._excesses = [*self._excesses[1 - _WINDOW :], seconds - float(row.dot(self.start))]
            seconds = max(seconds - self._other_work(), 0)
        scaled = row / self._typical
        length = math.sqrt(scaled.dot(scaled))
        if length > 0:
            most = min(_MOST_SURPRISE * float(row.dot(self._own_costs)), checks.LARGEST * length)
            self.inner.learn(scaled / length, -min(seconds, most) / length, choice)
            self._read_costs()
        self.inner.updates += 1

    def learn_censored(self, row: Array, reward: float, choice: Choice) -> None:
        super().learn_censored(row, reward, choice)
        self.inner.updates = self.updates + 1

    def arguments(self) -> State:
        own = {"typical": self._typical.tolist(), "inner": self.inner.state()}
        return super().arguments() | own

    @classmethod
    def from_arguments(cls, arguments: State, seed: int) -> Self:
        return cls(restore(arguments["inner"]), arguments["costs"], arguments["typical"], seed=seed)

    def learned(self) -> State:
        return {"excesses": self._excesses.copy()}  # The rest is in the state of `inner`.

    def recall(self, learned: State) -> None:
        most = checks.LARGEST_LEARNED
        excesses = learned["excesses"]
        self._excesses = [checks.number("An excess", it, -most, most) for it in excesses]
        self._read_costs()

    @classmethod
    def from_old_format(cls, format: int, arguments: State, learned: State) -> tuple[State, State]:
        return arguments, learned | {"excesses": []} if format == 1 else learned

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        # The inner weights are in units of the old typical sizes, so those come along.
        self._typical[ours] = old._typical[theirs]
        if (0, 0) in zip(theirs, ours, strict=True):
            self._excesses = old._excesses.copy()
        self._adopt(carry_over(old.inner, self.inner, theirs, ours))
