"""A person's learner, set up over the named features."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from msggen.errors import UsageError
from msggen.learners import COST_FLOOR, Learner, for_times
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY, Vocabulary

DEFAULT_THRESHOLD = 1.3
"""The learner chooses among references that cost up to this many times the cheapest."""
NOT_UNDERSTOOD_PENALTY = 10.0
"""The seconds added to the time of a message that was not understood."""

FEATURE_NAMES = BUILT_IN_VOCABULARY.feature_names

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
_LEAST_START = 0.005
_WIDENING = 4.0


@lru_cache(maxsize=16)
def prior_covariance(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> NDArray[np.float64]:
    """How the logarithms of the costs vary from person to person."""
    features = vocabulary.features
    covariance = np.diag([_OWN.get(f.name, _OWN.get(f.family, _OTHER_OWN)) ** 2 for f in features])
    for (row, one), (column, other) in product(enumerate(features), repeat=2):
        if one.skill and one.skill == other.skill:
            covariance[row, column] += _BY_SKILL.get(one.skill, _BY_OTHER_SKILL) ** 2
        if one.family == other.family:
            covariance[row, column] += _BY_FAMILY.get(one.family, 0) ** 2
    return covariance + _BY_ALL**2


def new_learner(
    learner: str | Learner,
    costs: Mapping[str, float],
    vocabulary: Vocabulary = BUILT_IN_VOCABULARY,
) -> Learner:
    """The learner of a name, starting from the costs; or an instance, if it fits the features."""
    features = vocabulary.features
    if isinstance(learner, str):
        start = np.maximum([costs[feature.name] for feature in features], COST_FLOOR)
        marks = np.array([feature.family == "marks" for feature in features])
        if learner == "robust-caw":
            start = np.maximum(start, _LEAST_START * marks)
        defaults = np.array([feature.cost for feature in features])
        shortfall = np.log(np.maximum(defaults / start, 1)) * marks
        covariance = prior_covariance(vocabulary) + _WIDENING * np.diag(shortfall**2)
        typical = [feature.typical for feature in features]
        return for_times(learner, start, typical=typical, covariance=covariance, seed=0)
    if not isinstance(learner, Learner):
        raise UsageError(f"The learner is a name or one of msggen.learners, not {learner!r}.")
    if learner.dimension != len(features):
        raise UsageError(
            f"The learner has {learner.dimension} features, and the agent has {len(features)}: "
            "one for each feature of its vocabulary, which by default are msggen.FEATURES."
        )
    return learner


def costs_of(learner: Learner, vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> dict[str, float]:
    return dict(zip(vocabulary.feature_names, learner.costs.tolist(), strict=True))


def feature_rows(
    features: Sequence[Mapping[str, float]], vocabulary: Vocabulary = BUILT_IN_VOCABULARY
) -> NDArray[np.float64]:
    """A row for each mapping, with a column for each feature of the vocabulary."""
    columns = _columns(vocabulary.feature_names)
    rows = np.zeros((len(features), len(columns)))
    for row, values in enumerate(features):
        for name, value in values.items():
            rows[row, columns[name]] = value
    return rows


@lru_cache(maxsize=16)
def _columns(names: tuple[str, ...]) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}
