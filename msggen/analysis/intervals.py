"""95% intervals for a ratio of sums, where the terms of one cluster may depend on each other."""

import math
from dataclasses import dataclass

import numpy as np

from msggen.analysis.student_t import t_quantile
from msggen.learners.checks import Array

# A sample that lacks the rare slow person looks both tighter and less skewed than its population.
# So each end of an interval allows for this much more skewness on its side than the sample has.
_UNSEEN_SKEWNESS = 2.0


@dataclass(frozen=True)
class Interval:
    """An estimate, and the ends of its 95% interval."""

    seconds: float
    low: float
    high: float

    def reaching(self, low: float, high: float) -> "Interval":
        """The same estimate, with an interval that reaches at least so low and so high."""
        return Interval(self.seconds, min(self.low, low), max(self.high, high))

    def widened(self, margin: float, limits: tuple[float, float]) -> "Interval":
        """The same estimate, with each end further out by the margin, but within the limits."""
        low, high = max(self.low - margin, limits[0]), min(self.high + margin, limits[1])
        return Interval(self.seconds, low, high)


def ratio_interval(
    tops: Array, bottoms: Array, limits: tuple[float, float], least_variance: float = 0.0
) -> Interval:
    """Σ tops / Σ bottoms, by the jackknife over clusters, which bears clusters of unequal size."""
    clusters, total = len(tops), float(bottoms.sum())
    ratio = float(tops.sum()) / total
    others = total - bottoms
    if others.min() <= 1e-9 * total:
        below = above = math.inf
    else:
        shifts = (tops - ratio * bottoms) / others
        squares = float(shifts.dot(shifts))
        error = math.sqrt(max((clusters - 1) / clusters * squares, least_variance))
        skewness = float(np.mean((shifts / math.sqrt(squares / clusters)) ** 3)) if squares else 0
        below = error * _reach(clusters, -skewness)
        above = error * _reach(clusters, skewness)
    return Interval(*np.clip([ratio, ratio - below, ratio + above], *limits).tolist())


def _reach(clusters: int, skewness: float) -> float:
    """How many standard errors an interval reaches towards a tail with this skewness.

    It is Student's t, plus the first Cornish-Fisher term of a studentised mean if that is positive.
    """
    t = t_quantile(clusters - 1)
    # The term is for large samples. With the huge t of two or three clusters it would run away.
    widening = (2 * min(t, 3.0) ** 2 + 1) / (6 * math.sqrt(clusters))
    return t + widening * max(skewness + _UNSEEN_SKEWNESS, 0)
