"""Student's t distribution. SciPy has it, but would be twice the size of NumPy to install.

With t = √degrees · tan(angle), the angle has a density proportional to cos(angle)^(degrees − 1).
That is smooth and has a finite range, so a plain sum integrates it to six figures.
"""

from functools import lru_cache

import numpy as np

_STEPS = 20_000


@lru_cache(maxsize=8)
def t_quantile(degrees: int) -> float:
    """The 97.5% point: a 95% interval reaches this many standard errors to each side."""
    # With many degrees nearly all the mass is at small angles, so the steps are spent there.
    reach = min(np.pi / 2, 12 / degrees**0.5)
    angles = -reach + 2 * reach / _STEPS * (np.arange(_STEPS) + 0.5)
    masses = np.cos(angles) ** (degrees - 1)
    masses /= masses.sum()
    return float(np.interp(0.975, masses.cumsum() - masses / 2, degrees**0.5 * np.tan(angles)))
