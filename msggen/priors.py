"""A person's learner, set up over the named features."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from msggen.errors import UsageError
from msggen.learners import COST_FLOOR, Delay, Difficulty, Learner, for_times
from msggen.operators.features import Feature
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY, Vocabulary

DEFAULT_THRESHOLD = 1.3
"""The learner chooses among references that cost up to this many times the cheapest."""
NOT_UNDERSTOOD_PENALTY = 10.0
"""The seconds added to the time of a message that was not understood."""

# People differ a little in everything. These are standard deviations of their log costs.
_BY_ALL = 0.3
_BY_FAMILY = {"marks": 0.3, "nouns": 0.2}
_BY_SKILL = {"counting": 0.6, "scanning": 0.5}
_BY_OTHER_SKILL = 0.4
_OWN = {"constant": 0.5, "nouns": 0.15}  # By name, or else by family.
_OTHER_OWN = 0.3


class _Trait(NamedTuple):
    """A difficulty, described for any vocabulary. The fields are those of `Difficulty`.

    It adds a multiple of the default cost to each feature of a skill or a family, and seconds to
    the features that it names.
    """

    chance: float
    spread: float
    multiples: Mapping[str, float]
    seconds: Mapping[str, float] = {}

    def added(self, feature: Feature) -> float:
        groups = {feature.skill, feature.family, "all"}
        multiple = sum(self.multiples.get(group, 0.0) for group in sorted(groups))
        return multiple * feature.cost + self.seconds.get(feature.name, 0.0)


# A few people differ greatly in one thing or another.
_TRAITS = {
    "misses highlights": _Trait(0.15, 0.8, {"highlight": 7}),
    "misses arrows": _Trait(0.03, 1.2, {"arrow": 10}),
    "misses blinking": _Trait(0.03, 1.2, {"blink": 10}),
    "sees little at once": _Trait(
        0.15, 0.6, {"marks": 0.5, "scanning": 0.5}, {"mark_distance": 0.25}
    ),
    "counts the way to a line": _Trait(0.15, 0.6, {"numbers": 0.5}, {"lines_above": 0.25}),
    "counts slowly": _Trait(0.1, 0.6, {"counting": 2.5}),
    "reads slowly": _Trait(0.1, 0.6, {"reading": 1.5}),
    "is slow at everything": _Trait(0.01, 1.0, {"all": 7}),
}
# The chance that someone never finds what a skill, a family or a feature stands for, and gives up.
_DELAYS = {
    "never finds a highlight": (0.02, {"highlight"}),
    "never finds an arrow": (0.015, {"arrow"}),
    "never finds blinking": (0.015, {"blink"}),
    "never finds a mark": (0.015, {"marks"}),
    "never finds a numbered line": (0.015, {"numbers"}),
    "needs words alone": (0.015, {"marks", "numbers"}),
    "is timed with other work": (0.04, {"constant"}),
}


@lru_cache(maxsize=16)
def ordinary_covariance(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> NDArray[np.float64]:
    """How the logarithms of the costs vary among people who have no difficulty."""
    features = vocabulary.features
    covariance = np.diag([_OWN.get(f.name, _OWN.get(f.family, _OTHER_OWN)) ** 2 for f in features])
    for (row, one), (column, other) in product(enumerate(features), repeat=2):
        if one.skill and one.skill == other.skill:
            covariance[row, column] += _BY_SKILL.get(one.skill, _BY_OTHER_SKILL) ** 2
        if one.family == other.family:
            covariance[row, column] += _BY_FAMILY.get(one.family, 0) ** 2
    return covariance + _BY_ALL**2


@lru_cache(maxsize=16)
def difficulties(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> tuple[Difficulty, ...]:
    """The difficulties that bear on some feature of the vocabulary."""
    found = []
    for name, trait in _TRAITS.items():
        costs = np.array([trait.added(feature) for feature in vocabulary.features])
        if costs.any():
            found.append(Difficulty(name, trait.chance, costs, trait.spread))
    return tuple(found)


@lru_cache(maxsize=16)
def delays(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> tuple[Delay, ...]:
    """The delays that bear on some feature. A typical use of one skill shows the whole wait."""
    usual: dict[str, float] = defaultdict(float)
    for feature in vocabulary.features:
        usual[feature.skill or feature.name] += max(feature.cost, COST_FLOOR) * feature.typical
    found = []
    for name, (chance, groups) in _DELAYS.items():
        shares = [
            0
            if groups.isdisjoint({f.name, f.skill, f.family})
            else f.cost / usual[f.skill or f.name]
            for f in vocabulary.features
        ]
        if any(shares):
            found.append(Delay(name, chance, np.array(shares)))
    return tuple(found)


@lru_cache(maxsize=16)
def prior_covariance(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> NDArray[np.float64]:
    """How the logarithms of the costs vary among all people, for a model with no difficulties."""
    costs = np.maximum([feature.cost for feature in vocabulary.features], COST_FLOOR)
    covariance = ordinary_covariance(vocabulary).copy()
    for difficulty in difficulties(vocabulary):
        shift = np.log1p(np.divide(difficulty.costs, costs))
        covariance += difficulty.chance * (1 - difficulty.chance) * np.outer(shift, shift)
    return covariance


def new_learner(
    learner: str | Learner,
    costs: Mapping[str, float],
    vocabulary: Vocabulary = BUILT_IN_VOCABULARY,
) -> Learner:
    """The learner of a name, starting from the costs; or an instance, if it fits the features."""
    features = vocabulary.features
    if isinstance(learner, str):
        start = np.maximum([costs[feature.name] for feature in features], COST_FLOOR)
        return for_times(
            learner,
            start,
            typical=[feature.typical for feature in features],
            covariance=ordinary_covariance(vocabulary),
            difficulties=difficulties(vocabulary),
            delays=delays(vocabulary),
            seed=0,
        )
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
