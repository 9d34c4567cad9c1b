"""How people differ: the prior of `RobustCAW`, checked and laid out as arrays."""

import functools
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks, packing
from msggen.learners.base import State
from msggen.learners.checks import Array, Numbers
from msggen.learners.prior import Delay, Difficulty
from msggen.learners.timing.model import PRACTICE_SPREAD, inverse, widened

MOST_DIFFICULTIES, MOST_DELAYS = 24, 120
DELAY_SPREAD = 1.5
"""The standard deviation in the logarithm of a delay's length, from person to person."""


class _Key(NamedTuple):
    """A prior in a form that can be hashed. The matrices are the bytes of their doubles."""

    dimension: int
    covariance: bytes
    added: bytes
    difficulties: tuple[tuple[str, float, float], ...]  # Name, chance and spread.
    delays: tuple[tuple[str, float], ...]  # Name and chance.


class Population:
    """It never changes, so learners with the same prior share one. Make it with `of`.

    A trait is a difficulty or a delay. The difficulties come first.
    """

    def __init__(self, key: _Key) -> None:
        d, self._key = key.dimension, key
        traits = [*key.difficulties, *((*delay, DELAY_SPREAD) for delay in key.delays)]
        self.names = [name for name, _, _ in traits]
        self.difficulty_count = len(key.difficulties)
        chances, self.spreads = np.reshape([trait[1:] for trait in traits], (-1, 2)).T
        self.log_odds: Array = np.log(chances / (1 - chances))
        self.added: Array = np.frombuffer(key.added).reshape(-1, d)
        """A row for each trait: the costs of a difficulty, or the shares of a delay."""

        of_costs = np.frombuffer(key.covariance).reshape(d, d)
        if not np.allclose(of_costs, of_costs.T):
            raise LearnerError("covariance must be symmetric.")
        self.covariance = widened((of_costs + of_costs.T) / 2, [*self.spreads, PRACTICE_SPREAD])
        """The prior covariance of the shifts."""
        require_positive_definite(self.covariance)
        self.precision = inverse(self.covariance)
        self._packed = packing.compress(self.covariance[:d, :d]), packing.compress(self.added)

    @staticmethod
    def of(
        d: int, covariance: Numbers, difficulties: Sequence[Difficulty], delays: Sequence[Delay]
    ) -> "Population":
        _require_list("difficulties", difficulties, Difficulty, MOST_DIFFICULTIES)
        _require_list("delays", delays, Delay, MOST_DELAYS)
        added = [checks.array("A difficulty's costs", each.costs, d) for each in difficulties]
        added += [checks.array("A delay's shares", each.shares, d) for each in delays]
        if np.min(added, initial=0) < 0:
            raise LearnerError("A difficulty's costs and a delay's shares must not be negative.")
        key = _Key(
            d,
            checks.array("covariance", covariance, d, d, largest=1e6).tobytes(),
            np.array(added).tobytes(),
            tuple(
                (*_name_and_chance(each), checks.number("A spread", each.spread, 0.001, 10))
                for each in difficulties
            ),
            tuple(map(_name_and_chance, delays)),
        )
        if len({trait[0] for trait in (*key.difficulties, *key.delays)}) < len(added):
            raise LearnerError("Each difficulty and delay needs a name of its own.")
        return _shared(key)

    def saved(self) -> State:
        covariance, added = self._packed
        return {
            "covariance": covariance,
            "added": added,
            "difficulties": [list(each) for each in self._key.difficulties],
            "delays": [list(each) for each in self._key.delays],
        }


# A server restores a learner for each request, and nearly all of them have the same prior.
_shared = functools.lru_cache(maxsize=8)(Population)
_decompressed = functools.lru_cache(maxsize=16)(packing.decompress)


def unpacked(saved: State, d: int) -> tuple[Array, list[Difficulty], list[Delay]]:
    """The covariance, difficulties and delays from which `Population.saved` came."""
    difficulties, delays = saved["difficulties"], saved["delays"]
    count = checks.whole("traits", len(difficulties + delays), 0, MOST_DIFFICULTIES + MOST_DELAYS)
    rows = iter(_decompressed("added", saved["added"], count, checks.matrix_side(d)))
    return (
        _decompressed("covariance", saved["covariance"], d, d),
        [Difficulty(name, chance, next(rows), spread) for name, chance, spread in difficulties],
        [Delay(name, chance, next(rows)) for name, chance in delays],
    )


def default_difficulties(start: Array) -> list[Difficulty]:
    return [Difficulty("slow at everything", 0.002, 7 * start, 1.0)]


def default_delays(d: int, chance: float) -> list[Delay]:
    """One on each feature, and on each pair if there is room. They divide `chance`.

    The first has half a share, so that a means which is always slow is blamed before a constant.
    """
    involved = [*combinations(range(min(d, MOST_DELAYS)), 1)]
    if d * (d + 1) / 2 <= MOST_DELAYS:
        involved += combinations(range(1, d), 2)
    return [
        Delay(
            f"delay on {' or '.join(map(str, features))}",
            chance / len(involved) / (2 if features == (0,) else 1),
            np.bincount(features, minlength=d).astype(float),
        )
        for features in involved
    ]


def require_positive_definite(covariance: Array) -> None:
    try:
        np.linalg.cholesky(covariance)
    except np.linalg.LinAlgError:
        raise LearnerError(
            "covariance must be positive definite. Give each feature some variance of its own."
        ) from None


def _require_list(name: str, given: Any, cls: type, most: int) -> None:
    if not (isinstance(given, Sequence) and all(isinstance(each, cls) for each in given)):
        raise LearnerError(f"{name} must be a list of msggen.learners.{cls.__name__}.")
    checks.whole(f"The number of {name}", len(given), 0, most)


def _name_and_chance(trait: Difficulty | Delay) -> tuple[str, float]:
    if not isinstance(trait.name, str):
        raise LearnerError(f"A name must be a str, not {trait.name!r:.60}.")
    return trait.name, checks.number(f"The chance of {trait.name!r}", trait.chance, 1e-12, 0.4)
