"""Student's t distribution. SciPy has it, but would be twice the size of NumPy to install.

With t = √degrees · tan(angle), the angle has a density proportional to cos(angle)^(degrees − 1).
That is smooth and has a finite range, so a plain sum integrates it to six figures.
"""

from functools import lru_cache

import numpy as np

from msggen.learners.checks import Array

_STEPS = 20_000


def t_quantile(degrees: int) -> float:
    """The 97.5% point: a 95% interval reaches this many standard errors to each side."""
    points, shares_below, _ = _table(degrees)
    return float(np.interp(0.975, shares_below, points))


def t_hazard(values: Array, degrees: int) -> Array:
    """The density at each value, divided by the chance of a larger one."""
    points, shares_below, density = _table(degrees)
    above = np.maximum(1 - shares_below, 1e-12)
    return np.interp(values, points, density / above)


@lru_cache(maxsize=8)
def _table(degrees: int) -> tuple[Array, Array, Array]:
    """Points of t, with the distribution function and the density at each."""
    # With many degrees nearly all the mass is at small angles, so the steps are spent there.
    reach = min(np.pi / 2, 12 / degrees**0.5)
    step = 2 * reach / _STEPS
    angles = -reach + step * (np.arange(_STEPS) + 0.5)
    masses = np.cos(angles) ** (degrees - 1)
    masses /= masses.sum()
    density = masses / step * np.cos(angles) ** 2 / degrees**0.5
    return degrees**0.5 * np.tan(angles), masses.cumsum() - masses / 2, density
