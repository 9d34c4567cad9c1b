"""95% intervals for a ratio of sums, where the terms of one cluster may depend on each other."""

import math
from dataclasses import dataclass

import numpy as np

from msggen.learners.checks import Array

_Z = 1.959964
_FEW_DEGREES = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706, 6: 2.4469}


@dataclass(frozen=True)
class Interval:
    """An estimate, and the ends of its 95% interval."""

    seconds: float
    low: float
    high: float


def t_quantile(degrees: int) -> float:
    """The 97.5% point of Student's t: a table, then the Cornish-Fisher series."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _FEW_DEGREES.get(degrees) or sum(term / degrees**k for k, term in enumerate(terms))


def ratio_interval(
    tops: Array, bottoms: Array, limits: tuple[float, float], least_variance: float = 0.0
) -> Interval:
    """Σ tops / Σ bottoms, by the jackknife over clusters, which bears clusters of unequal size."""
    clusters, total = len(tops), float(bottoms.sum())
    ratio = float(tops.sum()) / total
    others = total - bottoms
    if others.min() <= 1e-9 * total:
        margin = math.inf
    else:
        shifts = (tops - ratio * bottoms) / others
        variance = (clusters - 1) / clusters * float(shifts.dot(shifts))
        margin = t_quantile(clusters - 1) * math.sqrt(max(variance, least_variance))
    return Interval(*np.clip([ratio, ratio - margin, ratio + margin], *limits).tolist())
