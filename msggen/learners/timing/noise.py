"""How log times scatter: Student's t with 4 degrees of freedom, so a long break counts for little.

`errors` are log seconds less the forecast, and `noise` is their scale. `at_least` marks the times
that are only lower bounds.
"""

from typing import TypeVar

import numpy as np

from msggen.learners.checks import Array, Flags

_Errors = TypeVar("_Errors", float, Array)


def density(errors: Array, noise: float) -> Array:
    closeness = 1 / (1 + errors**2 / (4 * noise**2))
    found: Array = 3 / (8 * noise) * closeness**2 * np.sqrt(closeness)
    return found


def chance_of_more(errors: Array, noise: float) -> Array:
    sine = errors / np.sqrt(errors**2 + 4 * noise**2)
    found: Array = (1 - sine) ** 2 * (2 + sine) / 4
    return found


def likelihoods(errors: Array, noise: float, at_least: Flags) -> Array:
    if at_least.any():
        return np.where(at_least, chance_of_more(errors, noise), density(errors, noise))
    return density(errors, noise)


def firmness(errors: _Errors, noise: float) -> _Errors:
    """The weight of each exact time in least squares. Times its error, it is its pull."""
    return 5 / (4 * noise**2 + errors**2)


def pulls_and_firmness(errors: Array, noise: float, at_least: Flags) -> tuple[Array, Array]:
    """The slope of each log likelihood in the forecast, and a positive stand-in for its bend."""
    firm = firmness(errors, noise)
    pulls = firm * errors
    if at_least.any():
        bounds = errors[at_least]
        pulls[at_least] = density(bounds, noise) / chance_of_more(bounds, noise)
        firm[at_least] = pulls[at_least] ** 2
    return pulls, firm
