"""BW: binary rewards, choosing by how much worse an alternative looks."""

import math

from msggen.learners.base import Conditions
from msggen.learners.paper.gradient import ClickLearner, InverseGapLearner


class BW(ClickLearner, InverseGapLearner):
    """For a chance of success that is linear. Expected regret is at most (2+o(1)) √n m^(3/4)."""

    kind = "bw"

    def regret_bound(self, run: Conditions) -> float | None:
        if not (run.clicks and run.eta == 0 and self._as_printed(run)):
            return None
        root = math.sqrt(run.trials)
        nearly_two = (24 * root - 4 - 1 / root) / (12 * root - 6)
        return nearly_two * math.pow(run.trials, 3 / 4) * math.sqrt(run.alternatives)

    def _sharpness(self, m: int, n: int) -> float:
        kappa = math.pow(m, 3 / 4) * math.sqrt(n) / 2
        alpha = self._step(m, n, explored=False)
        # The paper prints α − α² here, but its proof of Lemma 15 uses α − α²/2.
        return 4 * kappa * (alpha - alpha**2 / 2)

    def _step(self, m: int, n: int, explored: bool) -> float:
        return 1 / math.sqrt(m)
