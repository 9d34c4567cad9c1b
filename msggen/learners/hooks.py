"""Checking what the hooks of a host's learner give, before msggen builds on it."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.checks import Array

_ROUNDING = 1e-4


def _probabilities(given: Any, learner: Any, rows: Array, *_: Any) -> Array:
    chances = checks.array("The probabilities", given, len(rows))
    if checks.least(chances) < 0 or abs(chances.sum() - 1) > _ROUNDING:
        raise LearnerError("The probabilities must not be negative, and must add up to 1.")
    return chances


def _pick(given: Any, learner: Any, rows: Array, *_: Any) -> tuple[int, Array, bool]:
    try:
        index, chances, explored = given
        explored = bool(explored)
    except (TypeError, ValueError):
        raise LearnerError("It must be the index, the probabilities and a bool.") from None
    index = checks.whole("The index", index, 0, len(rows) - 1)
    return index, _probabilities(chances, learner, rows), explored


def _instance(given: Any, cls: type, *_: Any) -> Any:
    if not isinstance(given, cls):
        raise LearnerError(f"It must be a {cls.__name__}.")
    return given


def _each_feature(given: Any, learner: Any) -> Array:
    return checks.array("It", given, learner.dimension, largest=checks.LARGEST_LEARNED)


def _or_none(check: Callable[..., Any]) -> Callable[..., Any]:
    return lambda given, *arguments: None if given is None else check(given, *arguments)


# Each takes the result and then the hook's own arguments, and gives the result in its usual type.
_CHECKS: dict[str, Callable[..., Any]] = {
    "probabilities": _probabilities,
    "pick": _pick,
    "from_prior": _instance,
    "from_arguments": _instance,
    "weights": _each_feature,
    "costs": _each_feature,
    "cost_spread": _or_none(_each_feature),
    "chance_above": _or_none(lambda given, *_: checks.number("It", given, 0, 1)),
    "regret_bound": _or_none(lambda given, *_: checks.number("It", given, 0, float("inf"))),
    "checked_features": lambda given, _, __, *shape: checks.array("It", given, *shape),
    "checked_reward": lambda given, *_: checks.number("It", given),
}


def check_hooks(cls: type) -> None:
    """Wrap each hook that was written outside msggen. Built-in learners are spared the time."""
    for name, check in _CHECKS.items():
        owner = next(base for base in cls.__mro__ if name in vars(base))
        if owner.__module__.startswith("msggen."):
            continue
        hook, label = vars(owner)[name], f"{cls.__name__}.{name}"
        if isinstance(hook, property) and hook.fget:
            setattr(cls, name, hook.getter(_checked(hook.fget, check, label)))
        elif isinstance(hook, classmethod):
            setattr(cls, name, classmethod(_checked(hook.__func__, check, label)))
        elif inspect.isfunction(hook):
            setattr(cls, name, _checked(hook, check, label))


def _checked(hook: Callable[..., Any], check: Callable[..., Any], label: str) -> Any:
    signature = inspect.signature(hook)

    @wraps(hook)
    def checked(*arguments: Any, **named: Any) -> Any:
        given = hook(*arguments, **named)
        if named:
            arguments = signature.bind(*arguments, **named).args
        try:
            return check(given, *arguments)
        except LearnerError as error:
            raise LearnerError(f"{label} gave {given!r:.60}. {error}") from None

    return checked
