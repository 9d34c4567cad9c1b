"""What all learners share: the choice, its sampling, and saved state."""

import copy
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.sampling import sample, uniform

State: TypeAlias = dict[str, Any]

COST_FLOOR = 1e-4
"""The least cost, in seconds per unit. Pruning a search needs every cost to be positive."""

_FORMAT = 1
_SEEDS = 2**53  # Any JSON reader keeps a whole number below this exactly.
_KINDS: dict[str, type["Learner"]] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """One pick, with all that the update needs. Lists may stand in for the arrays."""

    index: int
    probabilities: Array
    """The exact distribution that `index` was drawn from."""
    features: Array
    """A copy of the chosen row."""
    trial: int
    explored: bool = False
    """Whether the coin of CAU or BU said to explore."""


@dataclass(frozen=True)
class Conditions:
    """What a regret bound needs to know of a run whose rows and true weights are at most 1 long."""

    trials: int
    alternatives: int
    eta: float = 0.0
    """The total distance of all expected rewards from the linear ones."""
    noise: float = 0.0
    """The R for which the noise in a reward is R-sub-Gaussian."""
    clicks: bool = False
    """Whether each reward is 0 or 1."""

    @property
    def exact(self) -> bool:
        return self.eta == 0 and self.noise == 0


class Learner(ABC):
    """Picks one of n feature rows, and learns from the reward of that row alone."""

    kind: ClassVar[str]
    """The name under which `restore` finds the class."""

    _weights: Array

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls

    def __init__(self, dimension: int, seed: int | None = None) -> None:
        self.dimension = checks.whole("dimension", dimension, 1, checks.MOST_FEATURES)
        self.updates = 0
        if seed is None:
            seed = int.from_bytes(os.urandom(8))
        self._seed = checks.whole("seed", seed, -np.inf, np.inf) % _SEEDS
        self._draws = 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.dimension} features, {self.updates} updates>"

    @property
    def weights(self) -> Array:
        """The estimated reward per unit of each feature."""
        return self._weights.copy()

    @property
    def costs(self) -> Array:
        """Seconds per unit of each feature, where the reward is minus the seconds."""
        return np.maximum(-self.weights, COST_FLOOR)

    @property
    def cost_spread(self) -> Array | None:
        """The standard deviation of each log cost, or `None` with no such belief."""
        return None

    def choose(self, features: Numbers, draw: float | None = None) -> Choice:
        """Pick a row of the n × d `features`.

        `draw` is a uniform number in [0, 1). With one, nothing in the learner changes; without,
        the learner's seeded generator moves on a step.
        """
        rows = self._features(features, None, self.dimension)
        if draw is None:
            draw = uniform(self._seed, self._draws)
            self._draws += 1
        elif (draw := checks.number("draw", draw, 0, 1)) == 1:
            raise LearnerError("draw must be below 1.")
        index, probabilities, explored = self._pick(rows, draw)
        return Choice(index, probabilities, rows[index].copy(), self.updates + 1, explored)

    def update(self, choice: Choice, reward: float) -> None:
        """Learn from the reward of a choice. Choices may come back late and in any order."""
        if not isinstance(choice, Choice):
            raise LearnerError(f"update needs the Choice that choose gave, not {choice!r:.60}.")
        row = self._features(choice.features, self.dimension)
        checks.whole("A choice's trial", choice.trial, 1)
        try:
            checks.whole("A choice's index", choice.index, 0, len(choice.probabilities) - 1)
        except TypeError:
            raise LearnerError("A choice needs a probability for each alternative.") from None
        self._learn(row, self._reward(reward), choice)
        self.updates += 1

    def regret_bound(self, run: Conditions) -> float | None:
        """The regret that theory promises on the run just made, or `None` if it promises none."""
        return None

    def state(self) -> State:
        """Plain data for JSON, from which `restore` makes a learner that goes on as this one."""
        return {
            "format": _FORMAT,
            "kind": self.kind,
            "dimension": self.dimension,
            "settings": self._settings(),
            "generator": {"seed": self._seed, "draws": self._draws},
            "updates": self.updates,
            "learned": self._learned(),
        }

    def _features(self, features: Numbers, *shape: int | None) -> Array:
        return checks.array("features", features, *shape)

    def _reward(self, reward: float) -> float:
        return checks.number("reward", reward)

    def _pick(self, rows: Array, draw: float) -> tuple[int, Array, bool]:
        """The index, the distribution that it came from, and whether a coin said to explore."""
        probabilities = self._probabilities(rows)
        return sample(probabilities, draw), probabilities, False

    def _probabilities(self, rows: Array) -> Array:
        """The chance of each row. A learner overrides either this or `_pick`."""
        raise NotImplementedError

    @abstractmethod
    def _learn(self, row: Array, reward: float, choice: Choice) -> None:
        """Take one step. The arguments are already checked."""

    @abstractmethod
    def _settings(self) -> State:
        """What `_build` needs to make this learner afresh."""

    @classmethod
    def _build(cls, settings: State, seed: int) -> Self:
        return cls(**settings, seed=seed)

    def _learned(self) -> State:
        """All that updates have changed, beyond what the settings hold."""
        return {}

    def _recall(self, learned: State) -> None:
        """The inverse of `_learned`."""
        if learned != {}:
            raise LearnerError(f"{self.kind} keeps nothing under 'learned'.")

    def _inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        """Take what `old` knows of its features `theirs` as knowledge of our features `ours`."""
        raise LearnerError(f"What {self.kind} has learned holds only for its own list of features.")


def restore(state: Mapping[str, Any]) -> Learner:
    """Make the learner that `Learner.state` described."""
    try:
        if state["format"] != _FORMAT:
            raise LearnerError(
                f"it has format {state['format']!r:.20}; this msggen reads {_FORMAT}."
            )
        if state["kind"] not in _KINDS:
            raise LearnerError(f"no learner is of the kind {state['kind']!r:.60}.")
        seed = checks.whole("seed", state["generator"]["seed"], 0, _SEEDS)
        learner = _KINDS[state["kind"]]._build(state["settings"], seed)
        if learner.dimension != state["dimension"]:
            raise LearnerError("its settings do not fit its dimension.")
        learner._draws = checks.whole("draws", state["generator"]["draws"])
        learner.updates = checks.whole("updates", state["updates"])
        learner._recall(state["learned"])
    except KeyError as error:
        raise LearnerError(f"Cannot restore the saved learner: it lacks {error}.") from None
    except (TypeError, ValueError) as error:
        raise LearnerError(f"Cannot restore the saved learner: {error}") from None
    return learner


def carry_over(
    old: Learner, fresh: Learner, old_positions: Iterable[int], fresh_positions: Iterable[int]
) -> Learner:
    """A copy of `fresh` that has the update count of `old`, and its knowledge of shared features.

    Feature `old_positions[i]` of `old` is feature `fresh_positions[i]` of `fresh`.
    """
    theirs = checks.positions("old_positions", old_positions, old.dimension)
    ours = checks.positions("fresh_positions", fresh_positions, fresh.dimension)
    if len(theirs) != len(ours):
        raise LearnerError("old_positions and fresh_positions must be equally long.")
    if old.kind != fresh.kind:
        raise LearnerError(f"What {old.kind} has learned cannot be carried over to {fresh.kind}.")
    heir = copy.deepcopy(fresh)
    heir._inherit(old, theirs, ours)
    heir.updates = old.updates
    return heir
