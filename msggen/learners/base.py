"""What all learners share: the choice, its sampling, and saved state."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from msggen.errors import LearnerError, UnknownKindError
from msggen.learners import checks
from msggen.learners.checks import Array, Numbers, Positions
from msggen.learners.hooks import check_hooks
from msggen.learners.kinds import Kinds
from msggen.learners.prior import Prior
from msggen.learners.sampling import sample, uniform

State: TypeAlias = dict[str, Any]

COST_FLOOR = 1e-4
"""The least cost, in seconds per unit. Pruning a search needs every cost to be positive."""

_FORMAT = 3
_SEEDS = 2**53  # Any JSON reader keeps a whole number below this exactly.
KINDS: Kinds["Learner"] = Kinds("learner")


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
    """Picks one of n feature rows, and learns from the reward of that row alone.

    A subclass sets `kind`, and writes `probabilities` and `learn`. The other hooks, from `pick`
    on, have defaults that suit a learner whose `weights` are all that it learns.
    """

    kind: ClassVar[str]
    """The name under which `restore` finds the class."""

    def __init_subclass__(cls) -> None:
        KINDS.add(cls)
        check_hooks(cls)

    def __init__(self, dimension: int, seed: int | None = None) -> None:
        self.dimension = checks.whole("dimension", dimension, 1, checks.MOST_FEATURES)
        self.updates = 0
        self._weights: Array = np.zeros(self.dimension)
        if seed is None:
            seed = int.from_bytes(os.urandom(8))
        self._seed = checks.whole("seed", seed, -np.inf, np.inf) % _SEEDS
        self._draws = 0
        self._provable = True  # Whether its start and its lessons are such as its theorem assumes.

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.dimension} features, {self.updates} updates>"

    @property
    def weights(self) -> Array:
        """The estimated reward per unit of each feature. It is a copy: assign a whole array."""
        return self._weights.copy()

    @weights.setter
    def weights(self, weights: Numbers) -> None:
        self._weights[:] = checks.learned_array("weights", weights, self.dimension)

    @property
    def costs(self) -> Array:
        """Seconds per unit of each feature, where the reward is minus the seconds."""
        return np.maximum(-self.weights, COST_FLOOR)

    @costs.setter
    def costs(self, costs: Numbers) -> None:
        self.weights = -checks.learned_array("costs", costs, self.dimension)

    @property
    def cost_spread(self) -> Array | None:
        """The standard deviation of each log cost, or `None` with no such belief."""
        return None

    def chance_above(self, row: Numbers, seconds: float) -> float | None:
        """The chance that a row usually takes longer than `seconds`, or `None` with no belief."""
        return None

    def choose(self, features: Numbers, draw: float | None = None) -> Choice:
        """Pick a row of the n × d `features`.

        `draw` is a uniform number in [0, 1). With one, nothing in the learner changes; without,
        the learner's seeded generator moves on a step.
        """
        rows = self.checked_features(features, None, self.dimension)
        if draw is None:
            draw = uniform(self._seed, self._draws)
            self._draws += 1
        elif (draw := checks.number("draw", draw, 0, 1)) == 1:
            raise LearnerError("draw must be below 1.")
        index, probabilities, explored = self.pick(rows, draw)
        return Choice(index, probabilities, rows[index].copy(), self.updates + 1, explored)

    def update(self, choice: Choice, reward: float, *, censored: bool = False) -> None:
        """Learn from the reward of a choice. Choices may come back late and in any order.

        `censored` says that the true reward was at most this one: the time was at least so long.
        """
        if not isinstance(choice, Choice):
            raise LearnerError(f"update needs the Choice that choose gave, not {choice!r:.60}.")
        row = self.checked_features(choice.features, self.dimension)
        checks.whole("A choice's trial", choice.trial, 1)
        try:
            checks.whole("A choice's index", choice.index, 0, len(choice.probabilities) - 1)
        except TypeError:
            raise LearnerError("A choice needs a probability for each alternative.") from None
        step = self.learn_censored if censored else self.learn
        step(row, self.checked_reward(reward), choice)
        self.updates += 1
        self._provable &= not censored

    def regret_bound(self, run: Conditions) -> float | None:
        """The regret that theory promises on the run just made, or `None` if it promises none."""
        return None

    def state(self) -> State:
        """Plain data for JSON, from which `restore` makes a learner that goes on as this one."""
        return {
            "format": _FORMAT,
            "kind": KINDS.kind_of(self),
            "dimension": self.dimension,
            "settings": self.arguments(),
            "generator": {"seed": self._seed, "draws": self._draws},
            "updates": self.updates,
            "provable": self._provable,
            "learned": self.learned(),
        }

    def probabilities(self, rows: Array) -> Array:
        """The chance of picking each row. It must not change the learner."""
        raise LearnerError(f"{type(self).__name__} must override probabilities or pick.")

    @abstractmethod
    def learn(self, row: Array, reward: float, choice: Choice) -> None:
        """Take one step. `update` calls it, with arguments that are already checked."""

    def pick(self, rows: Array, draw: float) -> tuple[int, Array, bool]:
        """The index, the distribution that it came from, and whether a coin said to explore."""
        probabilities = self.probabilities(rows)
        return sample(probabilities, draw), probabilities, False

    def learn_censored(self, row: Array, reward: float, choice: Choice) -> None:
        """Take one step from a reward that was at most this one.

        By default it is news only if more was expected, and then counts as the reward itself.
        """
        if row.dot(self.weights) > reward:
            self.learn(row, reward, choice)

    def checked_features(self, features: Numbers, *shape: int | None) -> Array:
        """The features as floats, or `LearnerError` if this learner cannot take them."""
        return checks.array("features", features, *shape)

    def checked_reward(self, reward: float) -> float:
        """The reward as a float, or `LearnerError` if this learner cannot take it."""
        return checks.number("reward", reward)

    @classmethod
    def from_prior(cls, prior: Prior, seed: int | None) -> Self:
        """A learner for a new person. It is called when the learner is asked for by its kind."""
        learner = cls(len(prior.costs), seed=seed)
        learner.costs = prior.costs
        return learner

    def arguments(self) -> State:
        """Plain data from which `from_arguments` makes a new learner like this one."""
        return {"dimension": self.dimension}

    @classmethod
    def from_arguments(cls, arguments: State, seed: int) -> Self:
        return cls(**arguments, seed=seed)

    def learned(self) -> State:
        """Plain data for all that updates have changed."""
        return {"weights": self._weights.tolist()}

    def recall(self, learned: State) -> None:
        """The inverse of `learned`."""
        self.weights = learned["weights"]

    def inherit(self, old: Self, theirs: Positions, ours: Positions) -> None:
        """Take what `old` knows of its features `theirs` as knowledge of our features `ours`."""
        if not isinstance(learned := old.learned(), dict) or learned.keys() != {"weights"}:
            raise LearnerError(
                f"What {self.kind} has learned holds only for its own list of features."
            )
        self._weights[ours] = old._weights[theirs]

    @classmethod
    def from_old_format(cls, format: int, arguments: State, learned: State) -> tuple[State, State]:
        """What an earlier msggen saved, as `from_arguments` and `recall` take it now."""
        return arguments, learned


def restore(state: Mapping[str, Any]) -> Learner:
    """Make the learner that `Learner.state` described."""
    try:
        if state["format"] not in range(1, _FORMAT + 1):
            raise LearnerError(
                f"it has format {state['format']!r:.20}; this msggen reads 1 to {_FORMAT}."
            )
        cls, arguments, learned = KINDS.find(state["kind"]), state["settings"], state["learned"]
        if state["format"] < _FORMAT:
            arguments, learned = cls.from_old_format(state["format"], arguments, learned)
        seed = checks.whole("seed", state["generator"]["seed"], 0, _SEEDS)
        learner = cls.from_arguments(arguments, seed)
        if learner.dimension != state["dimension"]:
            raise LearnerError("its settings do not fit its dimension.")
        learner._draws = checks.whole("draws", state["generator"]["draws"])
        learner.updates = checks.whole("updates", state["updates"])
        learner.recall(learned)
        # Format 1 does not say where a learner started.
        learner._provable = state["format"] > 1 and bool(
            checks.whole("provable", state["provable"], 0, 1)
        )
    except KeyError as error:
        raise LearnerError(f"Cannot restore the saved learner: it lacks {error}.") from None
    except (TypeError, ValueError) as error:
        kind = UnknownKindError if isinstance(error, UnknownKindError) else LearnerError
        raise kind(f"Cannot restore the saved learner: {error}") from None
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
    if type(old) is not type(fresh):
        raise LearnerError(f"What {old!r} has learned cannot be carried over to {fresh!r}.")
    heir = restore(fresh.state())
    heir.inherit(old, theirs, ours)
    heir.updates = old.updates
    heir._provable = False
    return heir
