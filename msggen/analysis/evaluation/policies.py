"""What a caller asks to have judged: fixed costs, or an adaptive learner."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from msggen.errors import UsageError
from msggen.learners import Learner, faithful_copy, timing_names
from msggen.operators.vocabulary import checked_costs
from msggen.store.location import Location

MAX_COSTS_BYTES = 1_000_000

Policy: TypeAlias = Location | Mapping[str, float] | Learner


def checked_policies(learners: Any) -> dict[str, str | Learner | dict[str, float]]:
    """By label: an adaptive learner or its name, or the costs that override the defaults."""
    if not isinstance(learners, Mapping):
        listed = isinstance(learners, Iterable) and not isinstance(learners, str)
        learners = _labelled(learners if listed else [learners])
    return {label: _checked(label, learner) for label, learner in learners.items()}


def _labelled(learners: Iterable[object]) -> dict[str, object]:
    labelled: dict[str, object] = {}
    for learner in learners:
        label = learner.kind if isinstance(learner, Learner) else str(learner)
        if labelled.setdefault(label, learner) != learner:
            raise UsageError(f"Two learners are called {label}. Pass a mapping that names each.")
    return labelled


def _checked(label: str, learner: object) -> str | Learner | dict[str, float]:
    if isinstance(learner, Learner):
        return faithful_copy(learner)
    if isinstance(learner, str) and learner in timing_names():
        return {} if learner == "fixed" else learner
    costs = _read_costs(learner) if isinstance(learner, str | os.PathLike) else learner
    return checked_costs(costs, f"{label}: ")


def _read_costs(path: Location) -> object:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_COSTS_BYTES + 1)
    except (OSError, ValueError):
        raise UsageError(
            f"{os.fspath(path)!r} is neither a learner ({', '.join(timing_names())}) nor a "
            "readable file of costs."
        ) from None
    if len(data) > MAX_COSTS_BYTES:
        raise UsageError(f"{path} is larger than 1 MB, the limit for a file of costs.")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON, as fit writes it: {error}.") from None
