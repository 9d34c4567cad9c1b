"""CRW: continuous rewards, realizable, choosing by how much worse an alternative looks."""

import math

from msggen.learners.base import Conditions
from msggen.learners.paper.gradient import InverseGapLearner


class CRW(InverseGapLearner):
    """For rewards that are exactly linear. Expected regret is at most √(2mn)."""

    kind = "crw"

    def regret_bound(self, run: Conditions) -> float | None:
        if run.exact and self._as_printed(run):
            return math.sqrt(2 * run.trials * run.alternatives)
        return None

    def _sharpness(self, m: int, n: int) -> float:
        kappa = math.sqrt(m * n / 2)
        return 4 * kappa / self._gap_unit

    def _step(self, m: int, n: int, explored: bool) -> float:
        return 1.0
