"""Reading the states that msggen 0.1 and 0.2 saved for `RobustCAW`, with the same costs."""

import math
from typing import NamedTuple

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks, packing
from msggen.learners.base import COST_FLOOR, State
from msggen.learners.checks import Array
from msggen.learners.timing.belief import Belief
from msggen.learners.timing.model import WIDEST_SHIFT
from msggen.learners.timing.population import (
    Population,
    default_delays,
    default_difficulties,
    require_positive_definite,
    unpacked,
)
from msggen.learners.timing.settings import LEAST_NOISE, MOST_NOISE, RobustSettings

_OLD_DEFAULTS = {
    ("noise", 0.4),
    ("degrees", 10.0),
    ("drift", 0.005),
    ("drift", 0.0005),
    ("stray", 0.004),
    ("walk_away", 0.015),
    ("change", 0.005),
    ("long_seconds", 7.0),
}
_MOST_STATES = 500


class _Old(NamedTuple):
    """`ordinary` are the costs without what long times had added, and `covariance` is theirs."""

    population: Population
    costs: Array
    ordinary: Array
    covariance: Array
    noise: float


def upgraded(format: int, arguments: State, learned: State) -> tuple[State, State]:
    """What long times had added becomes part of the costs, which are the less sure for it."""
    start = checks.positive_vector("costs", arguments["costs"], None)
    constants = {
        name: value
        for name, value in dict(arguments["constants"]).items()
        if hasattr(RobustSettings, name) and (name, value) not in _OLD_DEFAULTS
    }
    old = (_format_1 if format == 1 else _format_2)(start, arguments, learned)
    belief = Belief(start, old.population, RobustSettings(**constants))
    require_positive_definite(old.covariance)
    covariance = old.covariance + np.diag(np.log(old.costs / old.ordinary) / 2) ** 2
    belief.adopt(np.arange(len(start)), np.log(old.costs / start), covariance, old.noise, count=0)
    return arguments | old.population.saved() | {"constants": constants}, learned | belief.saved()


def _format_1(start: Array, arguments: State, learned: State) -> _Old:
    """Long times gave each feature a surcharge and an offset, and all of them one pace."""
    d = checks.matrix_side(len(start))
    shifts = checks.array("shift", learned["shift"], d).clip(-WIDEST_SHIFT, WIDEST_SHIFT)
    costs = ordinary = np.maximum(start * np.exp(shifts), COST_FLOOR)
    if (long_times := learned["long_times"]) is not None:
        records = checks.learned_array("long times", long_times["features"], 4, d)
        checks.learned_amount("Each record of long times", checks.least(records))
        _, _, surcharge, offset = records
        costs = (ordinary + surcharge) * checks.number("pace", long_times["pace"], 1) + offset
    prior, covariance = (
        packing.unpack_symmetric("covariance", part["covariance"], d)
        for part in (arguments, learned)
    )
    delays = default_delays(d, 0.5**RobustSettings.patience)
    population = Population.of(d, prior, default_difficulties(start), delays)
    return _Old(population, costs, ordinary, covariance, RobustSettings.noise)


def _format_2(start: Array, arguments: State, learned: State) -> _Old:
    """A state was a set of difficulties and at most one delay. The likeliest added to the costs."""
    d, constants = len(start), arguments["constants"]
    prior, difficulties, delays = unpacked(arguments, d)
    population = Population.of(d, prior, difficulties, delays)
    size = d + len(difficulties) + 1
    shifts = checks.array("shifts", learned["shifts"], size).clip(-WIDEST_SHIFT, WIDEST_SHIFT)

    states = _states([it.chance for it in difficulties], [it.chance for it in delays])
    chances = packing.unpack_vector("chances", learned["chances"], states.shape[1])
    if checks.least(chances) < 0 or not math.isclose(chances.sum(), 1):
        raise LearnerError("chances must not be negative, and must sum to 1.")
    window = checks.number("window", constants["window"], 0, 0.99)
    weights = np.maximum(chances - window * chances.max(), 0)
    sizes = np.exp(shifts[d + np.minimum(np.arange(len(states)), len(difficulties))])
    sizes[len(difficulties) :] *= checks.number("long_seconds", constants["long_seconds"], 0)
    ordinary = start * np.exp(shifts[:d])
    return _Old(
        population,
        ordinary + (states.dot(weights) / weights.sum() * sizes).dot(population.added),
        ordinary,
        packing.unpack_symmetric("covariance", learned["covariance"], size)[:d, :d],
        checks.number("noise", learned["noise"], LEAST_NOISE, MOST_NOISE),
    )


def _states(difficulties: list[float], delays: list[float]) -> Array:
    """From the chance of each trait, a column for each state that format 2 kept, in its order."""
    count, halves = len(delays), [chance / 2 for chance in delays]
    states = np.hstack((np.zeros((count, 1)), np.eye(count), np.eye(count)))
    chances = np.array([1 - 2 * sum(halves), *halves, *halves])
    for chance in reversed(difficulties):
        states = np.vstack((np.repeat([0, 1], len(chances)), np.tile(states, 2)))
        chances = np.concatenate((chances * (1 - chance), chances * chance))
        if len(chances) > _MOST_STATES:
            kept = chances > np.sort(chances)[-_MOST_STATES - 1] * (1 + 1e-9)
            states, chances = states[:, kept], chances[kept]
    return states
