"""Starting costs for new users, from a log of many.

Each person's log costs are taken to be normal about the population's, and log times to have
Student-t noise. One regression over all turns would be biased: a learner stops saying what a
person is slow at, so each kind of reference is mostly timed on those who are good at it.
"""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.priors import FeatureTotals, Prior
from msggen.analysis.evaluation.trials import Trials
from msggen.analysis.student_t import t_hazard
from msggen.errors import LogError
from msggen.learners.checks import Array
from msggen.operators.features import MAX_COST
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.store.location import Location
from msggen.store.reading import Log

TURNS_PER_USER = 200
_NOISE, _DEGREES = 0.4, 4
_ROUNDS, _SETTLED = 30, 0.003
_LONGEST_STEP, _WIDEST_SHIFT = 1.0, 10.0


def fit(
    log: Location, *, skip_bad: bool = False, vocabulary: Vocabulary | None = None
) -> dict[str, float]:
    """Feature name to the seconds per unit of the log's typical person, for `Agent(costs=…)`."""
    with Log(log, skip_bad) as source:
        return fit_log(source, vocabulary)


def fit_log(log: Log, vocabulary: Vocabulary | None = None) -> dict[str, float]:
    prior, people = _read(Trials(log, checked_vocabulary(vocabulary)))
    spread, identity = prior.covariance, np.eye(len(prior.costs))
    # All costs here are logarithms of a multiple of the prior's.
    centre = np.zeros(len(identity))
    own = np.zeros((len(people), len(identity)))
    pulls = np.zeros_like(own)
    for _ in range(_ROUNDS):
        information = np.linalg.inv(spread)
        gradient = -information @ centre
        for person, turns in enumerate(people):
            curvature, evidence = _linearised(turns, prior, own[person])
            solved = np.linalg.solve(
                identity + curvature @ spread,
                np.column_stack((evidence - curvature @ centre, curvature)),
            )
            pulls[person] = solved[:, 0]
            information += solved[:, 1:]
        step = np.linalg.solve(information, gradient + pulls.sum(axis=0))
        moves = centre + pulls @ spread - own
        own = (own + moves.clip(-_LONGEST_STEP, _LONGEST_STEP)).clip(-_WIDEST_SHIFT, _WIDEST_SHIFT)
        centre = (centre + step.clip(-_LONGEST_STEP, _LONGEST_STEP)).clip(
            -_WIDEST_SHIFT, _WIDEST_SHIFT
        )
        if np.abs(step).max() < _SETTLED:
            break
    costs = np.minimum(prior.costs * np.exp(centre), MAX_COST)
    return {name: float(f"{cost:.4g}") for name, cost in zip(prior.features, costs, strict=True)}


def _linearised(turns: Array, prior: Prior, shift: Array) -> tuple[Array, Array]:
    """One person's weighted normal equations, with log time made linear about `shift`."""
    seconds, skipped = turns[:, 0], turns[:, 1] > 0
    parts = prior.rows(turns[:, 2:]) * (prior.costs * np.exp(shift))
    predicted = parts.sum(axis=1)
    shares = parts / predicted[:, None]
    errors = np.log(np.maximum(seconds, 1e-3) / predicted)
    weights = (_DEGREES + 1) / (_DEGREES * _NOISE**2 + errors**2)
    slopes = weights * errors
    # A lower bound's likelihood is the chance of a longer time, whose log has the hazard for slope.
    slopes[skipped] = t_hazard(errors[skipped] / _NOISE, _DEGREES) / _NOISE
    weights[skipped] = slopes[skipped] ** 2
    curvature = (shares.T * weights) @ shares
    return curvature, shares.T @ slopes + curvature @ shift


def _read(trials: Trials) -> tuple[Prior, list[Array]]:
    """Each user's first turns, as rows of the seconds, whether skipped, and the features."""
    totals, counts = FeatureTotals(), Counter[int]()
    pieces: defaultdict[int, list[Array]] = defaultdict(list)
    for batch in trials:
        totals.add(batch)
        table: Any = np.column_stack((batch.seconds, batch.skipped, batch.said)).astype(np.float32)
        order = batch.users.argsort(kind="stable")
        users, firsts = np.unique(batch.users[order], return_index=True)
        for user, turns in zip(users.tolist(), np.split(order, firsts[1:]), strict=True):
            if len(wanted := turns[: TURNS_PER_USER - counts[user]]):
                counts[user] += len(wanted)
                pieces[user].append(table[wanted])
    if not totals.turns:
        raise LogError(
            f"{trials.log.label} has no observed turn with one target, so nothing to fit."
        )
    width = 2 + len(trials.features)
    people = [
        np.concatenate([widened(piece, len(piece), width) for piece in pieces.pop(user)])
        for user in counts
    ]
    return totals.prior(trials), people
