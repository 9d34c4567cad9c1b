"""BU: binary rewards, exploring uniformly."""

import math

import numpy as np

from msggen.learners.base import Conditions
from msggen.learners.checks import Array
from msggen.learners.paper.gradient import ClickLearner
from msggen.learners.sampling import greedy_probabilities, sample_with_coin


def _kappa(m: int, n: int) -> float:
    return math.pow(m, 4 / 5) * math.pow(n, 2 / 5)


def _heads(m: int, n: int) -> float:
    return min(1.0, math.sqrt(n) / math.pow(3 * _kappa(m, n), 1 / 4))


class BU(ClickLearner):
    """For a chance of success that is linear. Expected regret is at most 5 n^(2/5) m^(4/5)."""

    kind = "bu"

    def regret_bound(self, run: Conditions) -> float | None:
        if run.clicks and run.eta == 0 and self._as_printed(run):
            return 5 * _kappa(run.trials, run.alternatives)
        return None

    def pick(self, rows: Array, draw: float) -> tuple[int, Array, bool]:
        n = len(rows)
        p = _heads(self._m(self.updates + 1), n) if n > 1 else 0.0
        greedy = greedy_probabilities(self._estimates(rows))
        return sample_with_coin((1 - p) * greedy, np.full(n, p / n), draw)

    def _step(self, m: int, n: int, explored: bool) -> float:
        kappa = _kappa(m, n)
        if explored:
            # The proof assumes α ≤ 1/2, which fails only where p has been capped.
            return min(1.0, math.cbrt(n) / math.cbrt(_heads(m, n) * kappa) ** 2) / 2
        return 1 / (2 * math.cbrt(kappa) ** 2)
