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
from msggen.learners.prior import Prior
from msggen.learners.sampling import inverse_gap_probabilities
from msggen.learners.timing.base import SecondsLearner
from msggen.learners.timing.long_times import LongTimes

_WIDEST_SHIFT = math.log(1e6)  # No cost moves further than this factor from its prior.
_SHORTEST_SECONDS = 1e-3  # Zero has no logarithm.


@dataclass(frozen=True)
class RobustSettings:
    """The constants of `RobustCAW`."""

    noise: float = 0.4
    """The scale of the Student-t noise in log time."""
    degrees: float = 10.0
    """Its degrees of freedom. The fewer, the less an outlier counts."""
    sharpness: float = 400.0
    """The factor on the relative gap is this times √t."""
    reach: float = 1.3
    """Only rows within this multiple of the cheapest are ever picked."""
    long_seconds: float = 7.0
    """A time this far above the prediction is long. See `LongTimes`."""
    away_seconds: float = 15.0
    """One this far above it may be a walk-away, and does not move the belief."""
    patience: float = 3.0
    """More long times in a row than this are no walk-aways."""
    drift: float = 0.005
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
    "drift": (0, 1),
    "own_spread": (0.001, 10),
    "shared_spread": (0, 10),
}
_DEFAULTS = RobustSettings()


class RobustCAW(SecondsLearner):
    """Learns a person's seconds per unit of each feature from a few dozen noisy timings.

    `costs` are the positive prior costs, and `covariance` is the prior over their logarithms.
    The reward is minus the seconds. If one feature is 1 in every row, it should come first.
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
        self._believed = self._steering = self.start
        self._blame = self.start * self._prior.diagonal()
        self._long_times = LongTimes(
            d, settings.long_seconds, settings.away_seconds, settings.patience
        )

    @property
    def covariance(self) -> Array:
        """The covariance of the present belief over log costs."""
        return self._covariance.copy()

    @property
    def cost_spread(self) -> Array:
        return np.sqrt(self._covariance.diagonal())

    def probabilities(self, rows: Array) -> Array:
        seconds = rows.dot(self._steering)
        cheapest = checks.least(seconds)
        gamma = self.settings.sharpness * math.sqrt(self.updates + 1)
        return inverse_gap_probabilities(
            -seconds, gamma / max(cheapest, _SHORTEST_SECONDS), -cheapest * self.settings.reach
        )

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        settings = self.settings
        predicted = float(row.dot(self._believed))
        if predicted < 1 / checks.LARGEST:
            return  # An empty row says nothing of any cost.
        seconds = self._long_times.screen(row, -reward, predicted, self._blame)
        if seconds is None:
            self._believe(self._shift, self._covariance)
            return
        error = math.log(max(seconds, _SHORTEST_SECONDS) / predicted)

        # One Kalman step, with log time linearised: its gradient is each feature's share of it.
        shares = row * self._believed / predicted
        direction = self._covariance.dot(shares)
        doubt = float(shares.dot(direction))
        surprise = error**2 / (doubt + settings.noise**2)
        weight = (settings.degrees + 1) / (settings.degrees + surprise)
        variance = doubt + settings.noise**2 / weight
        shift = self._shift + direction * (error / variance)
        learned = direction / math.sqrt(variance)
        covariance = self._covariance - learned[:, None].dot(learned[None])

        # Drifting back toward the prior follows a person who changes.
        shift *= 1 - settings.drift
        covariance *= 1 - settings.drift
        covariance += self._prior_pull
        self._believe(shift, covariance)

    def _believe(self, shift: Array, covariance: Array) -> None:
        far = shift.dot(shift) > _WIDEST_SHIFT**2
        self._shift = shift.clip(-_WIDEST_SHIFT, _WIDEST_SHIFT) if far else shift
        self._covariance = covariance
        self._believed = np.maximum(self.start * np.exp(self._shift), COST_FLOOR)
        self._steering = self._believed
        self._weights = -self._believed
        if self._long_times.in_force:
            # An offset is in every row alike, and would only make each gap look small.
            self._steering = self._believed + self._long_times.surcharge
            self._weights = -self._steering * self._long_times.pace - self._long_times.offset

    @classmethod
    def from_prior(cls, prior: Prior, seed: int | None) -> Self:
        return cls(prior.costs, covariance=prior.covariance, seed=seed)

    def arguments(self) -> State:
        return {
            "costs": self.start.tolist(),
            "covariance": self._packed_prior,
            "constants": vars(self.settings).copy(),
        }

    @classmethod
    def from_arguments(cls, arguments: State, seed: int) -> Self:
        costs = arguments["costs"]
        prior = _unpacked_prior(arguments["covariance"], len(costs))
        same = arguments["constants"] == vars(_DEFAULTS)
        constants = _DEFAULTS if same else RobustSettings(**arguments["constants"])
        return cls(costs, covariance=prior, settings=constants, seed=seed)

    def learned(self) -> State:
        return {
            "shift": self._shift.tolist(),
            "covariance": pack_symmetric(self._covariance),
            "long_times": self._long_times.state(),
        }

    def recall(self, learned: State) -> None:
        shift = checks.array("shift", learned["shift"], self.dimension)
        covariance = unpack_symmetric("covariance", learned["covariance"], self.dimension)
        _require_positive_definite(covariance)
        self._long_times.recall(learned["long_times"])
        self._believe(shift, covariance)

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        # New features follow the shared ones as far as the prior says that they are alike.
        shared = np.ix_(ours, ours)
        follow = np.linalg.solve(self._prior[shared], self._prior[ours]).T
        shift = follow @ np.log(old._believed[theirs] / self.start[ours])
        change = old._covariance[np.ix_(theirs, theirs)] - self._prior[shared]
        covariance = self._prior + follow @ change @ follow.T
        self._long_times.inherit(old._long_times, theirs, ours)
        self._believe(shift, (covariance + covariance.T) / 2)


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
