"""A person's learner, set up over the named features."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from msggen.errors import UsageError
from msggen.learners import COST_FLOOR, Learner, for_times
from msggen.operators.features import DEFAULT_COSTS, FEATURES

DEFAULT_THRESHOLD = 1.3
"""The learner chooses among references that cost up to this many times the cheapest."""
NOT_UNDERSTOOD_PENALTY = 10.0
"""The seconds added to the time of a message that was not understood."""

FEATURE_NAMES = tuple(feature.name for feature in FEATURES)
_COLUMNS = {name: column for column, name in enumerate(FEATURE_NAMES)}
_DEFAULTS = np.array([feature.cost for feature in FEATURES])
_MARKS = np.array([feature.family == "marks" for feature in FEATURES])
_TYPICAL = np.array([feature.typical for feature in FEATURES], dtype=float)

# Standard deviations of a person's log costs. People differ a little in everything, but an aid
# such as colour or line numbers works for most of them and fails tenfold for a few.
_BY_ALL = 0.3
_BY_FAMILY = {"marks": 1.0, "nouns": 0.2}
_BY_SKILL = {"highlight": 1.4, "blink": 1.0, "numbers": 1.5, "reading": 0.5, "relating": 0.4}
_BY_OTHER_SKILL = 0.7
_OWN = {"constant": 0.8, "nouns": 0.15}  # By name, or else by family.
_OTHER_OWN = 0.3
# A belief about a logarithm cannot lift a cost from nothing, so a mark starts no lower than this,
# and its variance grows by this much for each squared unit by which it starts below its default.
_LEAST_START = 0.005 * _MARKS
_WIDENING = 4.0


@cache
def prior_covariance() -> NDArray[np.float64]:
    """How the logarithms of the costs vary from person to person."""
    covariance = np.diag([_OWN.get(f.name, _OWN.get(f.family, _OTHER_OWN)) ** 2 for f in FEATURES])
    for (row, one), (column, other) in product(enumerate(FEATURES), repeat=2):
        if one.skill and one.skill == other.skill:
            covariance[row, column] += _BY_SKILL.get(one.skill, _BY_OTHER_SKILL) ** 2
        if one.family == other.family:
            covariance[row, column] += _BY_FAMILY.get(one.family, 0) ** 2
    return covariance + _BY_ALL**2


def _widened_prior(start: NDArray[np.float64]) -> NDArray[np.float64]:
    """A mark that starts out nearly free may still fail someone, by as many seconds as any."""
    shortfall: NDArray[np.float64] = np.log(np.maximum(_DEFAULTS / start, 1)) * _MARKS
    return prior_covariance() + _WIDENING * np.diag(shortfall**2)


def new_learner(learner: str | Learner, costs: Mapping[str, float]) -> Learner:
    """The learner of a name, starting from the costs; or an instance, if it fits the features."""
    if isinstance(learner, str):
        start = np.maximum([costs[name] for name in FEATURE_NAMES], COST_FLOOR)
        if learner == "robust-caw":
            start = np.maximum(start, _LEAST_START)
        covariance = prior_covariance() if costs == DEFAULT_COSTS else _widened_prior(start)
        return for_times(learner, start, typical=_TYPICAL, covariance=covariance, seed=0)
    if not isinstance(learner, Learner):
        raise UsageError(f"The learner is a name or one of msggen.learners, not {learner!r}.")
    if learner.dimension != len(FEATURES):
        raise UsageError(
            f"The learner has {learner.dimension} features, and the agent has {len(FEATURES)}: "
            "one for each of msggen.FEATURES."
        )
    return learner


def costs_of(learner: Learner) -> dict[str, float]:
    return dict(zip(FEATURE_NAMES, learner.costs.tolist(), strict=True))


def feature_rows(features: Sequence[Mapping[str, float]]) -> NDArray[np.float64]:
    rows = np.zeros((len(features), len(FEATURES)))
    for row, values in enumerate(features):
        for name, value in values.items():
            rows[row, _COLUMNS[name]] = value
    return rows
