"""CRO: continuous rewards, realizable, optimistic where it is ignorant."""

import numpy as np

from msggen.learners import checks
from msggen.learners.base import Choice, Conditions, Learner, State
from msggen.learners.checks import Array
from msggen.learners.packing import pack, unpack
from msggen.learners.sampling import greedy_probabilities

# A row is in the span if less than this share of its squared length lies outside.
_IN_SPAN = 1e-16


class CRO(Learner):
    """For rewards that are exactly linear, with no noise at all. Regret is at most 2d.

    It tries a row outside the span of those it has seen, if there is one, and otherwise knows
    every reward. It takes a `horizon` like the others, and has no use for it.
    """

    kind = "cro"

    def __init__(
        self, dimension: int, horizon: int | None = None, *, seed: int | None = None
    ) -> None:
        super().__init__(checks.matrix_side(dimension), seed)
        self._outside: Array = np.eye(self.dimension)  # Projects away the span of the rows seen.

    def regret_bound(self, run: Conditions) -> float | None:
        return 2.0 * self.dimension if run.exact and self._provable else None

    def _unseen(self, rows: Array) -> Array:
        """1 for each row that is outside the span, and 0 for the others."""
        parts = rows.dot(self._outside)
        unseen: Array = 1.0 * (np.vecdot(parts, parts) > _IN_SPAN * np.vecdot(rows, rows))
        return unseen

    def probabilities(self, rows: Array) -> Array:
        unseen = self._unseen(rows)
        return greedy_probabilities(unseen if np.count_nonzero(unseen) else rows.dot(self._weights))

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        if not self._unseen(row) or row.dot(row) < checks.LARGEST**-2:
            return
        # Projecting twice removes what rounding left of the span.
        part = self._outside.dot(self._outside.dot(row))
        direction = part / np.linalg.norm(part)
        self._weights += (reward - row.dot(self._weights)) / row.dot(direction) * direction
        self._outside -= np.outer(direction, direction)

    def learn_censored(self, row: Array, reward: float, choice: Choice) -> None:
        """It would take the bound as exact, for good, so it learns nothing from one."""

    def learned(self) -> State:
        return {"weights": self._weights.tolist(), "outside": pack(self._outside)}

    def recall(self, learned: State) -> None:
        self.weights = learned["weights"]
        self._outside = unpack("outside", learned["outside"], self.dimension)
