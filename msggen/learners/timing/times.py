"""The times that a learner keeps of one person, each with a weight that fades."""

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks, packing
from msggen.learners.base import State
from msggen.learners.checks import Array, Flags

MOST_TIMES = 128


class Times:
    """Once it is full, a new time takes the place of the one with the least weight.

    `amounts` has a row for each time: the seconds of each of its parts, by the starting costs.
    """

    def __init__(self, parts: int) -> None:
        self._amounts = np.zeros((MOST_TIMES, parts))
        self._columns = np.zeros((4, MOST_TIMES))
        self._show(0)

    def _show(self, count: int) -> None:
        self.amounts = self._amounts[:count]
        self.log_seconds, self.weights, self.practice, self._at_least = self._columns[:, :count]

    @property
    def at_least(self) -> Flags:
        flags: Flags = self._at_least > 0
        return flags

    @property
    def latest(self) -> int:
        """The latest time is the one whose weight has not yet faded."""
        return int(self.weights.argmax())

    def add(self, amounts: Array, log_seconds: float, practice: float, at_least: bool) -> None:
        if (place := len(self.amounts)) < MOST_TIMES:
            self._show(place + 1)
        else:
            place = int(self.weights.argmin())
        self._amounts[place] = amounts.astype(np.float32)  # As they are saved.
        self._columns[:, place] = log_seconds, 1, practice, at_least

    def saved(self) -> State:
        count = len(self.amounts)
        return {
            "count": count,
            "amounts": packing.pack_sparse(self.amounts),
            "columns": packing.pack(self._columns[:, :count]),
        }

    def recall(self, saved: State) -> None:
        count = checks.whole("The count of times", saved["count"], 0, MOST_TIMES)
        amounts = packing.unpack_sparse("amounts", saved["amounts"], count, self._amounts.shape[1])
        columns = packing.unpack_vector("columns", saved["columns"], 4 * count).reshape(4, count)
        is_sound = (amounts >= 0).all() and amounts.any(axis=1).all()
        if not (is_sound and (columns[1:] >= 0).all() and (columns[1:] <= 1).all()):
            raise LearnerError("its times are not such as it could have kept.")
        self._amounts[:count], self._columns[:, :count] = amounts, columns
        self._show(count)
