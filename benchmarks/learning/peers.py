"""Vowpal Wabbit, LinUCB and linear Thompson sampling, set up to time a person.

Each has msggen's features, and as much of its prior as it can take: the default costs, how costs
vary together, and the direction of each difficulty. Each learns from clipped times, and prunes a
wide pool of references by its own costs or by the default ones.
"""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from msggen.adapting.priors import (
    NOT_UNDERSTOOD_PENALTY,
    Spreads,
    feature_rows,
    new_learner,
)
from msggen.analysis.simulation.prompts import Prompt
from msggen.analysis.simulation.sessions import Array
from msggen.learners import Choice
from msggen.operators.features import DEFAULT_COSTS, FEATURES
from msggen.reference import Reference
from msggen.toolkit import DEFAULT_THRESHOLD

COSTS = np.array([feature.cost for feature in FEATURES])
TYPICAL = np.array([feature.typical for feature in FEATURES], dtype=float)
CONSTANT = np.array([feature.name == "constant" for feature in FEATURES])
# The peers' prior, which suits the first family. A difficulty has a chance, a multiple of the costs
# of some skills or families, and seconds for single features.
_SPREADS = Spreads(
    of_all=0.3,
    by_family={"marks": 0.3, "nouns": 0.2},
    by_skill={"counting": 0.6, "scanning": 0.5, None: 0.4},
    own={"constant": 0.5, "nouns": 0.15, None: 0.3},
)
_DIFFICULTIES = [
    (0.15, 7, {"highlight"}, {}),
    (0.03, 10, {"arrow"}, {}),
    (0.03, 10, {"blink"}, {}),
    (0.15, 0.5, {"marks", "scanning"}, {"mark_distance": 0.25}),
    (0.15, 0.5, {"numbers"}, {"lines_above": 0.25}),
    (0.1, 2.5, {"counting"}, {}),
    (0.1, 1.5, {"reading"}, {}),
    (0.01, 7, {feature.skill for feature in FEATURES}, {}),
]
# Each column of these two, times a standard normal number, is one way in which people differ.
_VARIANCES, _AXES = np.linalg.eigh(np.outer(COSTS, COSTS) * _SPREADS.covariance(FEATURES))
TASTES = (_AXES * np.sqrt(_VARIANCES))[:, ::-1]
DIFFICULTIES = np.array(
    [
        [
            math.sqrt(chance)
            * (multiple * f.cost * bool(groups & {f.skill, f.family}) + own.get(f.name, 0))
            for chance, multiple, groups, own in _DIFFICULTIES
        ]
        for f in FEATURES
    ]
)


@cache
def pooled_rows(prompt: Prompt) -> tuple[Array, Array]:
    """The features of each reference in the pool, and those that the template adds."""
    words = sum(any(map(str.isalnum, word)) for word in prompt.template.split())
    rows = feature_rows([reference.features for reference in prompt.pool])
    return rows, feature_rows([{"template_words": words}])[0]


def within(rows: Array, costs: Array, threshold: float) -> Array:
    """As in msggen, the threshold applies to the cost less the constant."""
    seconds = rows.dot(costs * ~CONSTANT)
    return np.flatnonzero(seconds <= threshold * seconds.min())


class Pooled:
    """A learner of msggen on the peers' pool, which shows that the pool costs them nothing."""

    def __init__(self, name: str, seed: int) -> None:
        self.learner = new_learner(name, DEFAULT_COSTS)
        self.generator = np.random.default_rng(seed)

    def say(self, prompt: Prompt) -> tuple[Choice, Reference]:
        rows, template = pooled_rows(prompt)
        kept = within(rows, self.learner.costs, DEFAULT_THRESHOLD)
        choice = self.learner.choose(rows[kept], self.generator.random())
        return replace(choice, features=choice.features + template), prompt.pool[kept[choice.index]]

    def observe(self, choice: Choice, seconds: float, understood: bool) -> None:
        self.learner.update(choice, -seconds - NOT_UNDERSTOOD_PENALTY * (not understood))


@dataclass(frozen=True)
class Shared:
    """The settings that every peer has."""

    threshold: float
    own_pruning: bool
    """Whether it prunes by the costs that it has learned."""
    floor: float
    """In pruning, no cost counts as less than this share of its default."""
    cap: float
    clip_ratio: float
    """A time counts as at most `cap` seconds, and at most this multiple of the prediction."""
    by_cost: float
    """A feature's unit is its default cost at 1, and the inverse of its typical size at 0."""
    constant_scale: float
    tastes: float
    difficulties: float
    """The weights of those parts of msggen's prior, beside each feature's own unit."""
    added: float = 0.0
    """The scale of the seconds added to every time. It widens the clipping and the constant's unit.
    msggen is not told."""


class Peer:
    """Its weights correct the default costs along the columns of `basis`."""

    def __init__(self, shared: Shared, tastes: int) -> None:
        self.shared = shared
        self.units = COSTS**shared.by_cost / TYPICAL ** (1 - shared.by_cost)
        self.units[CONSTANT] *= shared.constant_scale + shared.added
        prior = shared.tastes * TASTES[:, :tastes], shared.difficulties * DIFFICULTIES
        self.basis = np.hstack((np.diag(self.units), *prior))
        self.floor = shared.floor * COSTS

    def say(self, prompt: Prompt) -> tuple[tuple[Array, float], Reference]:
        rows, template = pooled_rows(prompt)
        costs = np.maximum(self.costs(), self.floor) if self.shared.own_pruning else COSTS
        kept = within(rows, costs, self.shared.threshold)
        candidates = rows[kept] + template
        index, chance = self.choose(candidates) if len(kept) > 1 else (0, 1.0)
        return (candidates[index], chance), prompt.pool[kept[index]]

    def observe(self, handle: tuple[Array, float], seconds: float, understood: bool) -> None:
        (row, chance), shared = handle, self.shared
        predicted = max(row.dot(self.costs()) - shared.added, row.dot(self.floor))
        longest = shared.added + min(shared.cap, shared.clip_ratio * predicted)
        seconds += NOT_UNDERSTOOD_PENALTY * (not understood)
        self.learn(row, min(seconds, longest), chance)

    def costs(self) -> Array:
        raise NotImplementedError

    def choose(self, rows: Array) -> tuple[int, float]:
        raise NotImplementedError

    def learn(self, row: Array, seconds: float, chance: float) -> None:
        raise NotImplementedError


class Ridge(Peer):
    """Ridge regression about the default costs, which may discount old times."""

    def __init__(self, seed: int, *, ridge: float, width: float, forget: float, **shared) -> None:
        super().__init__(Shared(**shared), len(COSTS))
        self.generator = np.random.default_rng(seed)
        self.width, self.forget = width, forget
        self.lessons: list[tuple[Array, float]] = []
        self.start_from(COSTS, self.basis.dot(self.basis.T) / ridge)

    def start_from(self, costs: Array, prior: Array) -> None:
        self.start, self.prior = costs, prior
        self.inverse, self.mean = prior.copy(), costs.copy()

    def costs(self) -> Array:
        return self.mean

    def learn(self, row: Array, seconds: float, chance: float) -> None:
        self.lessons.append((row, seconds))
        direction = self.inverse.dot(row)
        gain = direction / (1 + row.dot(direction))
        self.mean += gain * (seconds - row.dot(self.mean))
        self.inverse -= np.outer(gain, direction)
        self.mean += self.forget * (self.start - self.mean)
        self.inverse += self.forget * (self.prior - self.inverse)


class LinUCB(Ridge):
    def choose(self, rows: Array) -> tuple[int, float]:
        doubt = np.sqrt(np.vecdot(rows.dot(self.inverse), rows))
        return int((rows.dot(self.mean) - self.width * doubt).argmin()), 1.0


class Thompson(Ridge):
    def choose(self, rows: Array) -> tuple[int, float]:
        noise = np.linalg.cholesky(self.inverse).dot(self.generator.standard_normal(len(COSTS)))
        return int(rows.dot(self.mean + self.width * noise).argmin()), 1.0


@lru_cache(maxsize=20_000)
def _wabbit_features(doubles: bytes, first: int) -> str:
    values = np.frombuffer(doubles).tolist()
    return " ".join([f"{i}:{value:.5g}" for i, value in enumerate(values, first) if value])


class VowpalWabbit(Peer):
    """`--cb_explore_adf`, with its weights set to the default costs before the first message."""

    def __init__(
        self,
        seed: int,
        *,
        explorer: str,
        greed: float,
        rule: str,
        rate: float,
        power: float,
        weighted: bool,
        **shared,
    ) -> None:
        import vowpalwabbit

        super().__init__(Shared(**shared), 6)
        exploration = {
            "epsilon": f"--epsilon {min(1 / greed, 1)}",
            "softmax": f"--softmax --lambda {greed} --epsilon 0",
            "squarecb": f"--squarecb --gamma_scale {greed}",
        }[explorer]
        self.workspace = vowpalwabbit.Workspace(
            f"--cb_explore_adf {exploration} {rule} -l {rate} --power_t {power} "
            "--noconstant -b 14 --min_prediction -1000 --max_prediction 1000 --quiet"
        )
        for feature, weight in enumerate(COSTS / self.units):
            self.workspace.set_weight(feature, 0, weight)
        self.weighted = weighted
        self.generator = np.random.default_rng(seed)
        self.mean = COSTS
        self.own, self.first_own = 0.0, 0

    def meet(self, own: float) -> None:
        """Go on with a new user, whose own features are this multiple of the shared ones."""
        self.own, self.first_own = own, self.first_own + self.basis.shape[1]
        self._read_costs()

    def costs(self) -> Array:
        return self.mean

    def _line(self, row: Array) -> str:
        shared = row.dot(self.basis)
        own = _wabbit_features((self.own * shared).tobytes(), self.first_own) if self.own else ""
        return f"| {_wabbit_features(shared.tobytes(), 0)} {own}"

    def choose(self, rows: Array) -> tuple[int, float]:
        chances = np.array(self.workspace.predict([self._line(row) for row in rows]))
        totals = chances.cumsum()
        index = int(totals.searchsorted(self.generator.random() * totals[-1], "right"))
        return index, min(chances[index], 1.0)

    def learn(self, row: Array, seconds: float, chance: float) -> None:
        self.workspace.learn([f"0:{seconds}:{chance if self.weighted else 1} {self._line(row)}"])
        self._read_costs()

    def _read_costs(self) -> None:
        features, weight = range(self.basis.shape[1]), self.workspace.get_weight
        weights = np.array([weight(feature, 0) for feature in features])
        if self.own:
            weights += self.own * np.array([weight(self.first_own + it, 0) for it in features])
        if math.isfinite(weights.sum()):
            self.mean = self.basis.dot(weights)
