"""What earlier people teach: where a newcomer starts, and what is kept of each person for that."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from msggen.adapting.priors import new_learner, prior_covariance, start_of
from msggen.learners import Learner
from msggen.learners.checks import Array
from msggen.learners.timing.crowd import fit_typical, narrowed
from msggen.operators.vocabulary import Vocabulary

FEWEST_PEOPLE, MOST_PEOPLE = 5, 100
SAMPLE_SIZES = (5, 10, 20, 40, 70, 100)
"""A person's sample holds as many of their first times as the largest of these that they have."""

_QUICKEST_PERSON = 0.6  # Median seconds to read a message and find its place.
_STEADIEST_PERSON = 0.05  # Spread in log time. One time says as much as many that are all the same.
_ROUNDS = 6
_TIMES_OF_A_PERSON = 10
_HALF_TRUSTED = 12  # People.
_OPTIMISM = 0.7  # Standard deviations.
_SPARE_VARIETY, _VARIETY_OF_FEW = 0.1, 4.0


@dataclass(frozen=True)
class Crowd:
    """What the samples of some `people` show, for each feature of the vocabulary."""

    people: int
    times: int
    costs: dict[str, float]
    spreads: dict[str, float]
    variety: float

    @classmethod
    def of(cls, samples: Sequence[Array], vocabulary: Vocabulary) -> "Crowd":
        start = start_of(vocabulary.default_costs, vocabulary)
        typical = fit_typical(samples, start, prior_covariance(vocabulary), _ROUNDS)
        costs, spreads = (
            dict(zip(vocabulary.feature_names, values.tolist(), strict=True))
            for values in (typical.costs, typical.spreads)
        )
        return cls(len(samples), sum(map(len, samples)), costs, spreads, typical.variety)

    @property
    def _size(self) -> float:
        """In people, of whom those with very few times count as a part of one."""
        return min(self.people, self.times / _TIMES_OF_A_PERSON)

    def starting_costs(self, vocabulary: Vocabulary) -> dict[str, float]:
        """A few people may all be odd, so a small crowd moves a newcomer only part of the way.

        What the crowd has seldom met starts out cheap, so that someone tries it.
        """
        trust = self._size**2 / (self._size**2 + _HALF_TRUSTED**2)
        costs, spreads = (np.array(list(it.values())) for it in (self.costs, self.spreads))
        hopeful = costs * np.exp(-_OPTIMISM * spreads)
        start = start_of(vocabulary.default_costs, vocabulary) ** (1 - trust) * hopeful**trust
        return dict(zip(self.costs, start.tolist(), strict=True))

    def newcomer(self, learner: str, vocabulary: Vocabulary) -> Learner:
        """The more alike the crowd, the less one time moves a newcomer from it."""
        # Rounded, so that most profiles share their prior.
        variety = round(self.variety + _SPARE_VARIETY + _VARIETY_OF_FEW / self._size, 1)
        covariance = narrowed(prior_covariance(vocabulary), min(variety, 1))
        return new_learner(learner, self.starting_costs(vocabulary), vocabulary, covariance)


def worth_keeping(seconds: Sequence[float]) -> int:
    """How many of someone's first times belong in their sample. A script's teach nothing."""
    size = max((size for size in SAMPLE_SIZES if size <= len(seconds)), default=0)
    if not size or np.median(seconds[:size]) < _QUICKEST_PERSON:
        return 0
    return size if np.log(seconds[:size]).std() > _STEADIEST_PERSON else 1
