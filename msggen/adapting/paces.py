"""What may fairly be said of a person: at what they are clearly slower or faster than expected."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from msggen.learners import COST_FLOOR, Learner
from msggen.learners.checks import Array
from msggen.operators.vocabulary import Vocabulary

# A verdict needs this chance that the difference is more than this factor.
_SURE, _NOTABLE = 0.975, 1.2
_FAR = 2.5  # Standard deviations.
_FEWEST_TIMES = 5  # Two long ones are enough to change the phrases, but not to judge a person.


@dataclass(frozen=True, slots=True)
class Pace:
    """A person's time for something, as a multiple of the time that was expected.

    `ratio` is the learner's guess, however little it has seen. Tell a person only the `verdict`,
    which is None until the evidence supports one.
    """

    ratio: float
    verdict: Literal["slower", "faster"] | None


def pace_of(learner: Learner, row: Array, expected: Array) -> Pace:
    """The pace at a row of features, beside the `expected` costs."""
    usual = float(row.dot(np.maximum(expected, COST_FLOOR)))
    ratio = float(row.dot(learner.costs)) / usual
    slow, not_fast = (learner.chance_above(row, usual * by) for by in (_NOTABLE, 1 / _NOTABLE))
    if learner.updates < _FEWEST_TIMES:
        return Pace(ratio, None)
    if slow is not None and slow >= _SURE and _is_far_above(slow, ratio / _NOTABLE):
        return Pace(ratio, "slower")
    if not_fast is not None and 1 - not_fast >= _SURE:
        return Pace(ratio, "faster")
    return Pace(ratio, None)


def _is_far_above(chance: float, multiple: float) -> bool:
    """Whether the excess is clear in seconds too, and not only in their logarithm.

    A learner feels surest of a cost that it has raised, even if another cost was to blame.
    """
    deviations = NormalDist().inv_cdf(min(chance, 1 - 1e-15))
    return multiple > 1 and deviations * (1 - 1 / multiple) / math.log(multiple) >= _FAR


def paces_by_skill(learner: Learner, vocabulary: Vocabulary) -> dict[str, Pace]:
    """For each skill, the pace at a typical use of all its features, beside the default costs."""
    features = vocabulary.features
    defaults = np.array([feature.cost for feature in features], dtype=float)
    paces = {}
    for skill in dict.fromkeys(feature.skill for feature in features if feature.skill):
        row = np.array([f.typical if f.skill == skill else 0 for f in features], dtype=float)
        paces[skill] = pace_of(learner, row, defaults)
    return paces
