"""Finding out, before anything is stored, whether a learner comes back from its state whole."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from msggen.errors import LearnerError
from msggen.learners.base import Learner, restore
from msggen.learners.sampling import uniform

_TRIALS, _ALTERNATIVES = 6, 3
_DEEPEST = 6  # Attributes may refer to each other in a circle.


def faithful_copy(learner: Learner) -> Learner:
    """The learner as a store would give it back, or `LearnerError` if that is not the same.

    One copy plays a few made-up trials, and is saved and compared after each. The learner that is
    given does not change.
    """
    try:
        player = _checked_twin(learner)
        for trial in range(_TRIALS):
            amounts = [uniform(trial, count) for count in range(_ALTERNATIVES * learner.dimension)]
            choice = player.choose(np.reshape(amounts, (_ALTERNATIVES, -1)), 0.5)
            player.update(choice, -(2.0**trial))
            _checked_twin(player)
    except AttributeError as error:
        raise LearnerError(f"{type(learner).__name__} cannot be stored: {error}.") from error
    return _twin(learner)


def _twin(learner: Learner) -> Learner:
    state = learner.state()
    try:
        text = json.dumps(state, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise LearnerError(
            f"{type(learner).__name__} cannot be stored: arguments() and learned() must give "
            f"plain data for JSON. {error}."
        ) from None
    return restore(json.loads(text))


def _checked_twin(learner: Learner) -> Learner:
    twin, name = _twin(learner), type(learner).__name__
    if type(twin) is not type(learner):
        raise LearnerError(f"{name} cannot be stored: its state comes back as another class.")
    for attribute, value in vars(learner).items():
        if attribute not in vars(twin) or not _alike(value, vars(twin)[attribute], _DEEPEST):
            raise LearnerError(
                f"{name} cannot be stored: its {attribute!r} does not come back from its state. "
                "Save it in arguments(), or in learned() and recall()."
            )
    return twin


def _alike(one: Any, other: Any, depth: int) -> bool:
    """Whether two values hold the same data. Of a lock or a function, only the type counts."""
    if one is other or depth == 0:
        return True
    if isinstance(one, set | frozenset):
        return bool(one == other)
    if isinstance(one, np.ndarray | np.generic | int | float | str | bytes):
        return np.array_equal(one, other)
    if isinstance(one, Mapping):
        same_keys = isinstance(other, Mapping) and one.keys() == other.keys()
        return same_keys and all(_alike(one[key], other[key], depth - 1) for key in one)
    if isinstance(one, list | tuple):
        same_length = isinstance(other, list | tuple) and len(one) == len(other)
        return same_length and all(_alike(a, b, depth - 1) for a, b in zip(one, other, strict=True))
    return type(one) is type(other) and _alike(_contents(one), _contents(other), depth - 1)


def _contents(value: Any) -> Any:
    """What `copy` and `pickle` would take of an object, or `None` if they would refuse it."""
    try:
        parts = value.__reduce_ex__(2)
    except TypeError:
        return None
    return [list(part) if hasattr(part, "__next__") else part for part in parts[1:]]
