"""95% intervals for a ratio of sums, where the terms of one cluster may depend on each other."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from msggen.learners.checks import Array

# A sample that lacks the rare slow person looks both tighter and less skewed than its population.
# So each end of an interval allows for this much more skewness on its side than the sample has.
_UNSEEN_SKEWNESS = 2.0
_STEPS = 20_000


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


@lru_cache(maxsize=8)
def t_quantile(degrees: int) -> float:
    """The 97.5% point of Student's t. SciPy has it, but is twice the size of NumPy to install.

    With t = √degrees · tan(angle), the angle has a density proportional to cos^(degrees − 1).
    That is smooth and has a finite range, so a plain sum integrates it to six figures.
    """
    # With many degrees nearly all the mass is at small angles, so the steps are spent there.
    reach = min(np.pi / 2, 12 / degrees**0.5)
    angles = -reach + 2 * reach / _STEPS * (np.arange(_STEPS) + 0.5)
    masses = np.cos(angles) ** (degrees - 1)
    masses /= masses.sum()
    return float(np.interp(0.975, masses.cumsum() - masses / 2, degrees**0.5 * np.tan(angles)))
