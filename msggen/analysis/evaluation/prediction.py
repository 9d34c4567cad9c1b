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


def predict(trials: Trials, name: str, prior: Prior, counts: list[int], cap: float) -> Prediction:
    """`counts` holds each user's number of turns, so that a learner is dropped after its last."""
    learners: dict[int, Learner] = {}
    totals = np.zeros((len(_FIRST_TURNS), 3))
    for batch in trials:
        rows = prior.rows(batch.said)
        starting = np.minimum(rows @ prior.costs, cap).tolist()
        turns = zip(batch.users.tolist(), rows, batch.seconds.tolist(), starting, strict=True)
        for user, row, seconds, start in turns:
            learner = learners.pop(user, None) or prior.learner(name)
            turn, capped = learner.updates + 1, min(seconds, cap)
            error = abs(min(float(row.dot(learner.costs)), cap) - capped)
            totals[bisect_right(_FIRST_TURNS, turn) - 1] += 1, error, abs(start - capped)
            # The choice was not this learner's own, so to it every turn is an exploration.
            learner.update(Choice(0, _CERTAIN, row, turn, explored=True), -seconds)
            if user < len(counts) and turn < counts[user]:
                learners[user] = learner
    lasts = [*(first - 1 for first in _FIRST_TURNS[1:]), None]
    by_turn = [
        Stretch(first, last, int(n), error / n, start / n)
        for first, last, (n, error, start) in zip(_FIRST_TURNS, lasts, totals.tolist(), strict=True)
        if n
    ]
    n, error, start = totals.sum(axis=0).tolist()
    return Prediction(error / n, start / n, by_turn)
