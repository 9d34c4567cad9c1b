"""CAU: continuous rewards, agnostic, exploring uniformly."""

import math
from typing import Any

from msggen.learners import checks
from msggen.learners.base import Choice, Conditions, State
from msggen.learners.checks import Array
from msggen.learners.paper.gradient import GradientLearner
from msggen.learners.sampling import greedy_probabilities, sample_with_coin


class CAU(GradientLearner):
    """Steps by the sign of the error alone. Expected regret is at most η + 3(nm)^(2/3).

    With the paper's constants it learns nothing until m passes n². Three options replace them, and
    void the bound: `explore`, the chance of heads; `step`, the length of every step; and
    `explore_step`, that of a step after heads. Other options are those of `GradientLearner`.
    """

    kind = "cau"

    def __init__(
        self,
        dimension: int,
        horizon: int | None = None,
        *,
        explore: float | None = None,
        step: float | None = None,
        explore_step: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(dimension, horizon, **options)
        self.explore = None if explore is None else checks.positive("explore", explore, 1)
        self.step = None if step is None else checks.positive("step", step)
        self.explore_step = (
            None if explore_step is None else checks.positive("explore_step", explore_step)
        )

    def regret_bound(self, run: Conditions) -> float | None:
        printed = self._as_printed(run) and not (self.step or self.explore or self.explore_step)
        if printed and run.noise == 0:
            return run.eta + 3 * math.cbrt(run.alternatives * run.trials) ** 2
        return None

    def _heads(self, m: int, n: int) -> float:
        return self.explore or min(1.0, math.cbrt(n * n / m))

    def pick(self, rows: Array, draw: float) -> tuple[int, Array, bool]:
        n = len(rows)
        p = self._heads(self._m(self.updates + 1), n) if n > 1 else 0.0
        greedy = greedy_probabilities(self._estimates(rows))
        return sample_with_coin((1 - p) * greedy, p / max(n - 1, 1) * (1 - greedy), draw)

    def _step(self, m: int, n: int, explored: bool) -> float:
        if explored and self.explore_step is not None:
            return self.explore_step
        if self.step is not None:
            return self.step
        p = self._heads(m, n)
        beta = math.sqrt(p) / (n * math.sqrt(m))
        alpha = (n - 1) * beta * (1 - p) / p
        return (alpha if explored else beta) * self.weight_norm

    def _move(self, error: float, choice: Choice) -> float:
        step = self._step(self._m(choice.trial), len(choice.probabilities), choice.explored)
        return step * ((error > 0) - (error < 0)) / self.feature_norm

    def arguments(self) -> State:
        own = {"explore": self.explore, "step": self.step, "explore_step": self.explore_step}
        return super().arguments() | own
