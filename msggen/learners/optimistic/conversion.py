"""The online-to-confidence-set conversion (Pál, 2011)."""

import math
from typing import Any, Self

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import Choice, State
from msggen.learners.checks import Array
from msggen.learners.optimistic.optimism import OptimisticLearner
from msggen.learners.optimistic.predictors import PREDICTORS, OnlineLeastSquares, Predictor


class Conversion(OptimisticLearner):
    """Optimism over the weights that agree with what an online `predictor` has predicted.

    The set is Σ (ŷ − θ·x)² + λ‖θ‖² ≤ β + λS², with β from the predictor's regret bound. The terms
    in λ make it a bounded ellipsoid. The default predictor is `OnlineLeastSquares`; other options
    are those of `OptimisticLearner`.
    """

    kind = "conversion"

    def __init__(
        self,
        dimension: int,
        horizon: int | None = None,
        *,
        predictor: Predictor | None = None,
        **options: Any,
    ) -> None:
        super().__init__(dimension, horizon, **options)
        self.predictor = predictor or OnlineLeastSquares(dimension)
        if not isinstance(self.predictor, Predictor) or self.predictor.dimension != dimension:
            raise LearnerError(f"predictor must be a Predictor of {dimension} features.")

    @property
    def radius(self) -> float:
        return math.sqrt(max(0.0, self._widest_radius() ** 2 - self._ridge.loss))

    def _widest_radius(self) -> float:
        bound, noise = self.predictor.regret_bound(self.weight_norm), self.noise
        regret = checks.number("The predictor's regret bound", bound, -0.5, math.inf)
        risk = math.log((noise * math.sqrt(8) + math.sqrt(1 + regret)) / self.delta)
        beta = 1 + 2 * regret + 32 * noise**2 * risk
        return math.sqrt(beta + self._ridge.regularisation * self.weight_norm**2)

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        most = checks.LARGEST_LEARNED
        predicted = checks.number("The prediction", self.predictor.predict(row), -most, most)
        self.predictor.learn(row, reward)
        self._ridge.learn(row, predicted)

    def arguments(self) -> State:
        predictor = {"kind": PREDICTORS.kind_of(self.predictor), "state": self.predictor.state()}
        return super().arguments() | {"predictor": predictor}

    @classmethod
    def from_arguments(cls, arguments: State, seed: int) -> Self:
        saved = arguments["predictor"]
        predictor = PREDICTORS.find(saved["kind"]).from_state(saved["state"])
        return super().from_arguments(arguments | {"predictor": predictor}, seed)
