"""The learner (Appendix A.4): it picks one of the references, and learns from the seconds taken.

Each reference is a row of features. `probabilities` nearly always picks the one that it expects to
be quickest, by the rule of the paper's CAW. `learn` corrects the cost of each feature, and the next
search uses the new costs.

Times are noisy, and some include a break. The paper's system bore that with CAU, whose steps have a
fixed length (`paper/cau.py`). This learner keeps a belief that stray times barely move
(`belief.py`).
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Self

import numpy as np

from msggen.learners import checks
from msggen.learners.base import COST_FLOOR, Choice, State
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.prior import Delay, Difficulty, Prior
from msggen.learners.sampling import inverse_gap_probabilities
from msggen.learners.timing import old_states
from msggen.learners.timing.base import SecondsLearner
from msggen.learners.timing.belief import Belief
from msggen.learners.timing.model import SHORTEST_SECONDS
from msggen.learners.timing.population import (
    Population,
    default_delays,
    default_difficulties,
    unpacked,
)
from msggen.learners.timing.settings import RobustSettings

_DEFAULTS = RobustSettings()


class RobustCAW(SecondsLearner):
    """Learns a person's seconds per unit of each feature from a few dozen noisy timings.

    `costs` are the positive prior costs, and `covariance` is the prior over their logarithms.
    `difficulties` and `delays` are the large ways in which a few people differ. The reward is minus
    the seconds. If one feature is 1 in every row, it should come first.
    """

    kind = "robust-caw"

    def __init__(
        self,
        costs: Numbers,
        *,
        covariance: Numbers | None = None,
        difficulties: Sequence[Difficulty] | None = None,
        delays: Sequence[Delay] | None = None,
        settings: RobustSettings = _DEFAULTS,
        seed: int | None = None,
    ) -> None:
        super().__init__(costs, seed=seed)
        d = checks.matrix_side(self.dimension)
        if covariance is None:
            covariance = settings.own_spread**2 * np.eye(d) + settings.shared_spread**2
        if difficulties is None:
            difficulties = default_difficulties(self.start)
        if delays is None:
            delays = default_delays(d, 0.5**settings.patience)
        self.settings = settings
        self._belief = Belief(
            self.start, Population.of(d, covariance, difficulties, delays), settings
        )

    def probabilities(self, rows: Array) -> Array:
        """A row gets 1 / (n + γ·gap), and the cheapest gets the rest. γ grows with experience."""
        estimates = rows.dot(self._weights)
        cheapest = -estimates.item(estimates.argmax())
        gamma = self.settings.sharpness * math.sqrt(self.updates + 1)
        return inverse_gap_probabilities(
            estimates, gamma / max(cheapest, SHORTEST_SECONDS), -cheapest * self.settings.reach
        )

    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        self._observe(row, -reward, at_least=False)

    def learn_censored(self, row: Array, reward: float, choice: Choice) -> None:
        self._observe(row, -reward, at_least=True)

    def _observe(self, row: Array, seconds: float, *, at_least: bool) -> None:
        if not self._is_empty(row):
            self._belief.observe(row, seconds, at_least=at_least)
            self._read_costs()

    def _is_empty(self, row: Array) -> bool:
        return bool(row.dot(self.start) < 1 / checks.LARGEST)

    def _read_costs(self) -> None:
        self._weights = -np.maximum(self._belief.costs(), COST_FLOOR)

    # What it can tell of the person.

    @property
    def covariance(self) -> Array:
        """The covariance of the present belief over log costs."""
        return self._belief.cost_covariance()

    @property
    def traits(self) -> dict[str, float]:
        """The name of each difficulty and delay, and the chance that this person has it."""
        return self._belief.trait_chances()

    @property
    def cost_spread(self) -> Array:
        return np.sqrt(self.covariance.diagonal())

    def chance_above(self, row: Numbers, seconds: float) -> float:
        amounts = self.checked_features(row, self.dimension)
        seconds = checks.positive("seconds", seconds)
        if self._is_empty(amounts):
            return 0.0
        expected, slopes = self._belief.expect(amounts)
        spread = math.sqrt(slopes.dot(self._belief.covariance).dot(slopes))
        return NormalDist().cdf((expected - math.log(seconds)) / spread)

    # Making, saving and restoring it.

    @classmethod
    def from_prior(cls, prior: Prior, seed: int | None) -> Self:
        return cls(
            prior.costs,
            covariance=prior.covariance,
            difficulties=prior.difficulties,
            delays=prior.delays,
            seed=seed,
        )

    def arguments(self) -> State:
        constants = vars(self.settings).copy()
        return super().arguments() | self._belief.population.saved() | {"constants": constants}

    @classmethod
    def from_arguments(cls, arguments: State, seed: int) -> Self:
        costs, constants = arguments["costs"], arguments["constants"]
        covariance, difficulties, delays = unpacked(arguments, len(costs))
        settings = _DEFAULTS if constants == vars(_DEFAULTS) else RobustSettings(**constants)
        return cls(
            costs,
            covariance=covariance,
            difficulties=difficulties,
            delays=delays,
            settings=settings,
            seed=seed,
        )

    def learned(self) -> State:
        return self._belief.saved()

    def recall(self, learned: State) -> None:
        self._belief.recall(learned)
        self._read_costs()

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        if len(ours):
            shifts = np.log(old.costs[theirs] / self.start[ours])
            covariance = old.covariance[np.ix_(theirs, theirs)]
            self._belief.adopt(ours, shifts, covariance, old._belief.noise, old._belief.count)
            self._read_costs()

    @classmethod
    def from_old_format(cls, format: int, arguments: State, learned: State) -> tuple[State, State]:
        return old_states.upgraded(format, arguments, learned)
