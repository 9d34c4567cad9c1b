"""How well an adaptive learner foretells each logged time, from that user's earlier ones."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from msggen.analysis.evaluation.priors import Prior
from msggen.analysis.evaluation.trials import Trials
from msggen.learners import Choice, Learner

_FIRST_TURNS = (1, 2, 6, 11, 21, 51, 101)
_CERTAIN = np.ones(1)


@dataclass(frozen=True)
class Stretch:
    """The errors on each user's turns `first` to `last`, which is None for all the rest."""

    first: int
    last: int | None
    turns: int
    error: float
    starting_error: float


@dataclass(frozen=True)
class Prediction:
    """Mean absolute errors in capped seconds: the learner's, and that of its starting costs."""

    error: float
    starting_error: float
    by_turn: list[Stretch]


def predict(
    trials: Trials, model: str | Learner, prior: Prior, counts: list[int], cap: float
) -> Prediction | None:
    """None if every time is only a lower bound, which teaches the learner but cannot judge it.

    `counts` holds each user's number of turns, so that a learner is dropped after its last.
    """
    learners: dict[int, tuple[Learner, int]] = {}  # By user, with the number of their next turn.
    starting_costs = prior.learner(model).costs
    totals = np.zeros((len(_FIRST_TURNS), 3))
    for batch in trials:
        rows = prior.rows(batch.said)
        starting = np.minimum(rows @ starting_costs, cap).tolist()
        columns = batch.users.tolist(), batch.seconds.tolist(), batch.skipped.tolist(), starting
        for row, user, seconds, skipped, start in zip(rows, *columns, strict=True):
            learner, turn = learners.pop(user) if user in learners else (prior.learner(model), 1)
            if not skipped:
                capped = min(seconds, cap)
                error = abs(min(float(row.dot(learner.costs)), cap) - capped)
                totals[bisect_right(_FIRST_TURNS, turn) - 1] += 1, error, abs(start - capped)
            # The choice was not this learner's own, so to it every turn is an exploration.
            choice = Choice(0, _CERTAIN, row, learner.updates + 1, explored=True)
            learner.update(choice, -seconds, censored=skipped)
            if user < len(counts) and turn < counts[user]:
                learners[user] = learner, turn + 1
    lasts = [*(first - 1 for first in _FIRST_TURNS[1:]), None]
    by_turn = [
        Stretch(first, last, int(n), error / n, start / n)
        for first, last, (n, error, start) in zip(_FIRST_TURNS, lasts, totals.tolist(), strict=True)
        if n
    ]
    n, error, start = totals.sum(axis=0).tolist()
    return Prediction(error / n, start / n, by_turn) if n else None
