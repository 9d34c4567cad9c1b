"""Online predictors, from which `Conversion` builds its confidence sets."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from msggen.learners import checks
from msggen.learners.base import State
from msggen.learners.checks import Array
from msggen.learners.kinds import Kinds
from msggen.learners.optimistic.ridge import Ridge

PREDICTORS: Kinds["Predictor"] = Kinds("predictor")


class Predictor(ABC):
    """Predicts each reward before it sees it, and bounds its own regret in squared error.

    A subclass sets a `kind` of its own, by which `restore` finds it.
    """

    kind: ClassVar[str]
    dimension: int

    def __init_subclass__(cls) -> None:
        PREDICTORS.add(cls)

    @abstractmethod
    def predict(self, row: Array) -> float:
        """The reward expected of a row. This changes nothing."""

    @abstractmethod
    def learn(self, row: Array, reward: float) -> None:
        """Take in a row and its reward."""

    @abstractmethod
    def regret_bound(self, weight_norm: float) -> float:
        """B: how far its squared error so far can pass that of true weights of this length."""

    @abstractmethod
    def state(self) -> State:
        """Plain data for `from_state`."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: State) -> Self:
        """A predictor that goes on as the one that gave `state`."""


class OnlineLeastSquares(Predictor):
    """The forecaster of Vovk and of Azoury and Warmuth (2001), with B = λS² + Σ y² xᵀV⁻¹x."""

    kind = "least-squares"

    def __init__(self, dimension: int, *, regularisation: float = 1.0) -> None:
        self._ridge = Ridge(dimension, regularisation)
        self.dimension = self._ridge.dimension
        self._excess = 0.0

    def predict(self, row: Array) -> float:
        # The same as ridge regression that has already seen this row with the reward 0.
        return float(row.dot(self._ridge.weights)) / (1 + float(self._ridge.variances(row)))

    def learn(self, row: Array, reward: float) -> None:
        self._ridge.learn(row, reward)
        self._excess += reward**2 * float(self._ridge.variances(row))

    def regret_bound(self, weight_norm: float) -> float:
        return self._ridge.regularisation * weight_norm**2 + self._excess

    def state(self) -> State:
        own = {"regularisation": self._ridge.regularisation, "excess": self._excess}
        return own | self._ridge.learned()

    @classmethod
    def from_state(cls, state: State) -> Self:
        predictor = cls(len(state["weights"]), regularisation=state["regularisation"])
        predictor._ridge.recall(state)
        predictor._excess = checks.learned_amount("excess", state["excess"])
        return predictor
