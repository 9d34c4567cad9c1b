"""A person's learner, set up over the named features."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from msggen.errors import UsageError
from msggen.learners import COST_FLOOR, Delay, Difficulty, Learner, for_times
from msggen.learners.checks import Array
from msggen.operators.features import Feature
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY, Vocabulary

NOT_UNDERSTOOD_PENALTY = 10.0
"""The seconds added to the time of a message that was not understood."""


class Spreads(NamedTuple):
    """The standard deviations of the independent parts of a log cost. None stands for any other."""

    of_all: float
    by_family: Mapping[str, float]
    by_skill: Mapping[str | None, float]
    own: Mapping[str | None, float]
    """By name, or else by family."""

    def covariance(self, features: Sequence[Feature]) -> Array:
        own = [self.own.get(f.name, self.own.get(f.family, self.own[None])) for f in features]
        covariance: Array = np.diag(np.square(own)) + self.of_all**2
        for (row, one), (column, other) in product(enumerate(features), repeat=2):
            if one.skill and one.skill == other.skill:
                covariance[row, column] += self.by_skill.get(one.skill, self.by_skill[None]) ** 2
            if one.family == other.family:
                covariance[row, column] += self.by_family.get(one.family, 0) ** 2
        return covariance


# They are wide because the default costs are partly guesses, as well as because people differ.
_SPREADS = Spreads(
    of_all=0.4,
    by_family={"marks": 0.3, "nouns": 0.2},
    by_skill={"reading": 0.45, None: 0.9},
    own={"constant": 0.4, "phrase_words": 0.35, "template_words": 0.3, "nouns": 0.3, None: 0.7},
)
# The chance that someone never finds what a skill or a family stands for, and gives up. It is so
# small that three walk-aways do not outweigh it. Other work in every time is less likely still, so
# that a means that is always used and always slow gets a rival.
_DELAYS = {
    "never finds a highlight": (0.003, "highlight"),
    "never finds an arrow": (0.003, "arrow"),
    "never finds blinking": (0.003, "blink"),
    "never finds a mark": (0.002, "marks"),
    "never finds a numbered line": (0.002, "numbers"),
    "is timed with other work": (0.0015, "constant"),
}


@lru_cache(maxsize=16)
def prior_covariance(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> Array:
    """How far the logarithms of a new person's costs may be from the defaults."""
    return _SPREADS.covariance(vocabulary.features)


@lru_cache(maxsize=16)
def difficulties(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> tuple[Difficulty, ...]:
    """Each takes seconds for what is nearly free to others, which no refit would soon find."""
    hunting = [12 * f.cost * (f.skill == "highlight") for f in vocabulary.features]
    counting = [
        2 * f.cost * (f.skill == "numbers") + 0.25 * (f.name == "lines_above")
        for f in vocabulary.features
    ]
    return (
        Difficulty("misses highlights", 0.15, hunting),
        Difficulty("counts the way to a line", 0.08, counting),
    )


@lru_cache(maxsize=16)
def delays(vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> tuple[Delay, ...]:
    """The delays that bear on some feature. A typical use of one skill shows the whole wait."""
    features = vocabulary.features
    costs = start_of(vocabulary.default_costs, vocabulary)
    usual: dict[str, float] = defaultdict(float)
    for feature, cost in zip(features, costs, strict=True):
        usual[feature.skill or feature.name] += cost * feature.typical
    shares = costs / [usual[feature.skill or feature.name] for feature in features]
    return tuple(
        Delay(name, chance, shares * involved)
        for name, (chance, group) in _DELAYS.items()
        if any(involved := [group in (f.name, f.skill, f.family) for f in features])
    )


def new_learner(
    learner: str | Learner,
    costs: Mapping[str, float],
    vocabulary: Vocabulary = BUILT_IN_VOCABULARY,
    covariance: Array | None = None,
) -> Learner:
    """The learner of a name, starting from the costs; or an instance, if it fits the features."""
    features = vocabulary.features
    if isinstance(learner, str):
        return for_times(
            learner,
            start_of(costs, vocabulary),
            typical=[feature.typical for feature in features],
            covariance=prior_covariance(vocabulary) if covariance is None else covariance,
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


def start_of(costs: Mapping[str, float], vocabulary: Vocabulary) -> Array:
    return np.maximum([costs[name] for name in vocabulary.feature_names], COST_FLOOR)


def costs_of(learner: Learner, vocabulary: Vocabulary = BUILT_IN_VOCABULARY) -> dict[str, float]:
    return dict(zip(vocabulary.feature_names, learner.costs.tolist(), strict=True))


def feature_rows(
    features: Sequence[Mapping[str, float]], vocabulary: Vocabulary = BUILT_IN_VOCABULARY
) -> Array:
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
