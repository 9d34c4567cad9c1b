"""RobustCAW: CAW's rule of choice over a belief about log costs that outliers barely move."""

import functools
import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import COST_FLOOR, Choice, State
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.packing import pack_symmetric, unpack_symmetric
from msggen.learners.sampling import inverse_gap_probabilities
from msggen.learners.seconds import SecondsLearner

_WIDEST_SHIFT = math.log(1e6)  # No cost moves further than this factor from its prior.
_SHORTEST_SECONDS = 1e-3  # Zero has no logarithm.


@dataclass(frozen=True)
class RobustSettings:
    """The constants of `RobustCAW`."""

    noise: float = 0.4
    """The scale of the Student-t noise in log time."""
    degrees: float = 4.0
    """Its degrees of freedom. The fewer, the less an outlier counts."""
    sharpness: float = 100.0
    """The factor on the relative gap is this times √t."""
    reach: float = 1.3
    """Only rows within this multiple of the cheapest are ever picked."""
    long_seconds: float = 20.0
    """A longer time may be a walk-away."""
    long_ratio: float = 1.5
    """Such a time counts as at most this multiple of the prediction."""
    patience: float = 3.0
    """After this many long times in a row, the next ones are believed."""
    drift: float = 0.003
    """The share of the way back to the prior that the belief moves after each update."""
    own_spread: float = 0.6
    """With no covariance given: the prior standard deviation of each log cost alone."""
    shared_spread: float = 0.4
    """With no covariance given: the prior standard deviation that all log costs share."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low, high = _SETTING_RANGES.get(name, (0, 1e6))
            object.__setattr__(self, name, checks.number(name, value, low, high))


_SETTING_RANGES = {
    "noise": (0.01, 100),
    "degrees": (0.01, 1e6),
    "reach": (1, 1e6),
    "long_ratio": (1, 1e6),
    "drift": (0, 1),
    "own_spread": (0.001, 10),
    "shared_spread": (0, 10),
}
_DEFAULTS = RobustSettings()


class RobustCAW(SecondsLearner):
    """Learns a person's seconds per unit of each feature from a few dozen noisy timings.

    `costs` are the positive prior costs, and `covariance` is the prior over their logarithms.
    The reward is minus the seconds.
    """

    kind = "robust-caw"

    def __init__(
        self,
        costs: Numbers,
        *,
        covariance: Numbers | None = None,
        settings: RobustSettings = _DEFAULTS,
        seed: int | None = None,
    ) -> None:
        super().__init__(costs, seed=seed)
        d = checks.matrix_side(self.dimension)
        if covariance is None:
            covariance = settings.own_spread**2 * np.eye(d) + settings.shared_spread**2
        self.settings = settings
        given = checks.array("covariance", covariance, d, d, largest=1e6)
        self._prior, self._packed_prior = _checked_prior(given.tobytes(), d)
        self._shift: Array = np.zeros(d)  # The mean of log(cost / prior cost).
        self._covariance = self._prior
        self._prior_pull = settings.drift * self._prior
        self._long_run = 0

    @property
    def covariance(self) -> Array:
        """The covariance of the present belief over log costs."""
        return self._covariance.copy()

    @property
    def cost_spread(self) -> Array:
        return np.sqrt(self._covariance.diagonal())

    def _probabilities(self, rows: Array) -> Array:
        seconds = rows.dot(self._costs)
        cheapest = checks.least(seconds)
        gamma = self.settings.sharpness * math.sqrt(self.updates + 1)
        return inverse_gap_probabilities(
            -seconds, gamma / max(cheapest, _SHORTEST_SECONDS), -cheapest * self.settings.reach
        )

    def _learn(self, row: Array, reward: float, choice: Choice) -> None:
        settings = self.settings
        predicted = float(row.dot(self._costs))
        if predicted < 1 / checks.LARGEST:
            return  # An empty row says nothing of any cost.
        error = math.log(self._believed(-reward, predicted) / predicted)

        # One Kalman step, with log time linearised: its gradient is each feature's share of it.
        shares = row * self._costs / predicted
        direction = self._covariance.dot(shares)
        doubt = float(shares.dot(direction))
        surprise = error**2 / (doubt + settings.noise**2)
        weight = (settings.degrees + 1) / (settings.degrees + surprise)
        variance = doubt + settings.noise**2 / weight
        shift = self._shift + direction * (error / variance)
        covariance = self._covariance - direction[:, None].dot(direction[None]) / variance

        kept = 1 - settings.drift
        self._believe(kept * shift, kept * covariance + self._prior_pull)

    def _believed(self, seconds: float, predicted: float) -> float:
        """The time to learn from: a long one is cut short, unless long ones are the rule."""
        self._long_run = self._long_run + 1 if seconds > self.settings.long_seconds else 0
        if 0 < self._long_run <= self.settings.patience:
            return min(seconds, self.settings.long_ratio * predicted)
        return max(seconds, _SHORTEST_SECONDS)

    def _believe(self, shift: Array, covariance: Array) -> None:
        far = shift.dot(shift) > _WIDEST_SHIFT**2
        self._shift = shift.clip(-_WIDEST_SHIFT, _WIDEST_SHIFT) if far else shift
        self._covariance = covariance
        self._costs = np.maximum(self._start * np.exp(self._shift), COST_FLOOR)

    def _settings(self) -> State:
        return {
            "costs": self._start.tolist(),
            "covariance": self._packed_prior,
            "constants": vars(self.settings).copy(),
        }

    @classmethod
    def _build(cls, settings: State, seed: int) -> Self:
        costs = settings["costs"]
        prior = _unpacked_prior(settings["covariance"], len(costs))
        same = settings["constants"] == vars(_DEFAULTS)
        constants = _DEFAULTS if same else RobustSettings(**settings["constants"])
        return cls(costs, covariance=prior, settings=constants, seed=seed)

    def _learned(self) -> State:
        return {
            "shift": self._shift.tolist(),
            "covariance": pack_symmetric(self._covariance),
            "long_run": self._long_run,
        }

    def _recall(self, learned: State) -> None:
        shift = checks.array("shift", learned["shift"], self.dimension)
        covariance = unpack_symmetric("covariance", learned["covariance"], self.dimension)
        _require_positive_definite(covariance)
        self._long_run = checks.whole("long_run", learned["long_run"])
        self._believe(shift, covariance)

    def _inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        # New features follow the shared ones as far as the prior says that they are alike.
        shared = np.ix_(ours, ours)
        follow = np.linalg.solve(self._prior[shared], self._prior[ours]).T
        shift = follow @ np.log(old._costs[theirs] / self._start[ours])
        change = old._covariance[np.ix_(theirs, theirs)] - self._prior[shared]
        covariance = self._prior + follow @ change @ follow.T
        self._believe(shift, (covariance + covariance.T) / 2)
        self._long_run = old._long_run


def _require_positive_definite(covariance: Array) -> None:
    try:
        np.linalg.cholesky(covariance)
    except np.linalg.LinAlgError:
        raise LearnerError(
            "covariance must be positive definite. Give each feature some variance of its own."
        ) from None


# A server restores a learner for each request, and nearly all of them have the same prior.
@functools.lru_cache(maxsize=4)
def _checked_prior(doubles: bytes, dimension: int) -> tuple[Array, str]:
    given = np.frombuffer(doubles).reshape(dimension, dimension)
    if not np.allclose(given, given.T):
        raise LearnerError("covariance must be symmetric.")
    prior = (given + given.T) / 2
    _require_positive_definite(prior)
    prior.flags.writeable = False
    return prior, pack_symmetric(prior)


@functools.lru_cache(maxsize=4)
def _unpacked_prior(text: str, dimension: int) -> Array:
    return unpack_symmetric("covariance", text, dimension)
