"""CAW: continuous rewards, agnostic, choosing by how much worse an alternative looks."""

import math
from typing import Any

from msggen.learners import checks
from msggen.learners.base import Conditions, State
from msggen.learners.paper.gradient import InverseGapLearner


class CAW(InverseGapLearner):
    """For rewards within `eta` of linear, in total. Expected regret is at most (4/3)√(mn(3+2η)).

    Two options replace the paper's constants, and void the bound: `step`, and `sharpness`, with
    which the factor on the gap is sharpness·√m. Other options are those of `GradientLearner`.
    """

    kind = "caw"

    def __init__(
        self,
        dimension: int,
        horizon: int | None = None,
        *,
        eta: float = 0.0,
        step: float = 0.5,
        sharpness: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(dimension, horizon, **options)
        self.eta = checks.number("eta", eta, 0)
        self.step = checks.positive("step", step, 1)
        self.sharpness = None if sharpness is None else checks.number("sharpness", sharpness, 0)

    def regret_bound(self, run: Conditions) -> float | None:
        printed = self._as_printed(run) and self.step == 0.5 and self.sharpness is None
        if printed and run.noise == 0 and run.eta <= self.eta:
            return 4 / 3 * math.sqrt(run.trials * run.alternatives * (3 + 2 * self.eta))
        return None

    def _sharpness(self, m: int, n: int) -> float:
        if self.sharpness is not None:
            return self.sharpness * math.sqrt(m)
        # The paper prints 2mn here, but the constant of its Theorem 8 needs 4mn.
        kappa = math.sqrt(4 * m * n / (3 + 2 * self.eta))
        return 3 * kappa / 2 / self._gap_unit

    def _step(self, m: int, n: int, explored: bool) -> float:
        return self.step

    def arguments(self) -> State:
        own = {"eta": self.eta, "step": self.step, "sharpness": self.sharpness}
        return super().arguments() | own
