"""Turn what a caller or a saved state gives into numbers and arrays, or refuse it."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from msggen.errors import LearnerError

Array: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Positions: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]
Flags: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
Numbers: TypeAlias = Array | Sequence[float] | Sequence[Sequence[float]] | Sequence[Array]

LARGEST = 1e15
"""The largest reward, and the greatest length of a feature array. No product of them overflows."""

LARGEST_LEARNED = 1e100
MOST_FEATURES = 10_000_000
MOST_CORRELATED_FEATURES = 5_000

_NOT_NUMBERS = (str, bytes, np.ndarray, np.complexfloating)  # Though float() takes them.


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    try:
        if not isinstance(value, _NOT_NUMBERS) and low <= float(value) <= high:
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise LearnerError(f"{name} must be a number from {low:g} to {high:g}, not {value!r:.60}.")


def positive(name: str, value: Any, high: float = LARGEST) -> float:
    return number(name, value, 1 / LARGEST, high)


def whole(name: str, value: Any, low: float = 0, high: float = LARGEST) -> int:
    if isinstance(value, (int, np.integer)) and low <= value <= high:
        return int(value)
    raise LearnerError(
        f"{name} must be a whole number from {low:g} to {high:g}, not {value!r:.60}."
    )


def matrix_side(dimension: Any) -> int:
    """The number of features of a learner that keeps a d × d matrix."""
    return whole("The number of features", dimension, 1, MOST_CORRELATED_FEATURES)


def learned_amount(name: str, value: Any) -> float:
    return number(name, value, 0, LARGEST_LEARNED)


def array(name: str, values: Any, *shape: int | None, largest: float = LARGEST) -> Array:
    """Give `values` as floats, without a copy. A first length of `None` is any but 0."""
    try:
        given = np.asarray(values)
    except (TypeError, ValueError):
        raise LearnerError(f"{name} must be numbers, in rows of equal length.") from None
    if given.dtype.kind not in "fiub":
        raise LearnerError(f"{name} must be real numbers, not {values!r:.60}.")
    if given.shape != shape and not (
        shape[0] is None and given.ndim and given.size and given.shape[1:] == shape[1:]
    ):
        wanted = " × ".join("n" if length is None else str(length) for length in shape)
        found = " × ".join(map(str, given.shape)) or "a single number"
        rule = " with n at least 1" if None in shape else ""
        raise LearnerError(f"{name} must have the shape {wanted}{rule}, not {found}.")
    floats: Array = given.astype(np.float64, copy=False)
    # One quiet call finds NaN, infinity and overflow alike.
    if not math.sqrt(np.vdot(floats, floats)) <= largest:
        raise LearnerError(f"{name} must be finite (no NaN or infinity) and below {largest:g}.")
    return floats


def positive_vector(name: str, values: Any, length: int | None) -> Array:
    vector = array(name, values, length)
    if least(vector) < 1 / LARGEST:
        raise LearnerError(f"{name} must all be positive; number {vector.argmin()} is not.")
    return vector.copy()


def learned_array(name: str, values: Any, *shape: int) -> Array:
    return array(name, values, *shape, largest=LARGEST_LEARNED).copy()


def positions(name: str, values: Any, dimension: int) -> Positions:
    try:
        found = [whole(f"Each of {name}", value, 0, dimension - 1) for value in values]
    except TypeError:
        raise LearnerError(f"{name} must be a list of feature numbers.") from None
    if len(set(found)) < len(found):
        raise LearnerError(f"{name} must not name a feature twice.")
    return np.array(found, dtype=np.intp)


def least(values: Array) -> float:
    """The same as `values.min()`, in a fifth of its time on a small array."""
    return values.item(values.argmin())
