"""The model of a person's times. docs/learners.md gives the formulas.

A time is the sum of its parts: one for each feature, and one for each trait that the person has.
Each part has a shift, the logarithm of a multiple of its starting size. One last shift is for how
much faster practice makes the person.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from msggen.learners.checks import Array

SHORTEST_SECONDS = 1e-3  # Zero has no logarithm.
WIDEST_SHIFT = float(np.log(1e6))  # No cost moves further than this factor from its start.
PRACTICE_SPREAD = 0.35
_USUAL_PRACTICE = 0.3  # Real people were 7%, 28% and 45% faster after 60 to 100 trials.
_HALF_PRACTISED = 30  # Times.
_LONGEST_STEP = 1.0  # The model is nearly linear only this far.


def practice_after(count: Any) -> Any:
    """The share of all practice that someone has had after `count` times."""
    return count / (count + _HALF_PRACTISED)


def speeding(practice: Any, shifts: Array) -> Any:
    """The logarithm of how much faster that share of practice makes the person."""
    return practice * (_USUAL_PRACTICE + shifts[..., -1])


def forecast(amounts: Array, practice: Any, shifts: Array) -> tuple[Array, Array]:
    """The log seconds of each row, and their slope in each shift.

    `amounts` are the starting seconds of each part. The last axis runs over the parts, and any
    other axes are broadcast.
    """
    slopes = np.empty((*amounts.shape[:-1], shifts.shape[-1]))
    parts = amounts * np.exp(shifts[..., :-1])
    seconds = parts.sum(axis=-1)
    slopes[..., :-1] = parts / seconds[..., None]
    slopes[..., -1] = -practice
    return np.log(seconds) - speeding(practice, shifts), slopes


def stepped(shifts: Array, step: Array) -> Array:
    """The shifts after a step, which is cut short if it is too long to trust."""
    excess = np.maximum(abs(step).max(axis=-1, keepdims=True) / _LONGEST_STEP, 1)
    moved: Array = (shifts + step / excess).clip(-WIDEST_SHIFT, WIDEST_SHIFT)
    return moved


def widened(covariance: Array, spreads: Sequence[float]) -> Array:
    """The covariance of some shifts, with further shifts that are independent of them."""
    whole = np.diag(np.square([*[0.0] * len(covariance), *spreads]))
    whole[: len(covariance), : len(covariance)] = covariance
    return whole


def inverse(matrix: Array) -> Array:
    """The inverse of a symmetric matrix, without the asymmetry that rounding leaves."""
    found = np.linalg.inv(matrix)
    symmetric: Array = (found + found.T) / 2
    return symmetric
