"""The nonadaptive mode of Abe, Biermann and Long (2003)."""

from typing import Self

from msggen.errors import LearnerError
from msggen.learners.base import Choice, State
from msggen.learners.checks import Array, Positions
from msggen.learners.sampling import greedy_probabilities
from msggen.learners.timing.base import SecondsLearner


class Fixed(SecondsLearner):
    """Always picks a cheapest row. It counts updates, and its costs never change."""

    kind = "fixed"

    def probabilities(self, rows: Array) -> Array:
        return greedy_probabilities(rows.dot(self._weights))

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        pass

    def learned(self) -> State:
        return {}

    def recall(self, learned: State) -> None:
        if learned != {}:
            raise LearnerError(f"{self.kind} keeps nothing under 'learned'.")

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        pass
