"""Starting costs for new users, from a log of many.

Each person's log costs are taken to be normal about the population's, and log times to have
Student-t noise. One regression over all turns would be biased: a learner stops saying what a
person is slow at, so each kind of reference is mostly timed on those who are good at it.
"""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.priors import Census, Prior
from msggen.analysis.evaluation.trials import Trials
from msggen.errors import LogError
from msggen.learners.checks import Array
from msggen.operators.features import MAX_COST
from msggen.store.location import Location
from msggen.store.reading import Log

TURNS_PER_USER = 200
_NOISE, _DEGREES = 0.4, 4.0
_ROUNDS, _SETTLED = 30, 0.003
_LONGEST_STEP, _WIDEST_SHIFT = 1.0, 10.0


def fit(log: Location, *, skip_bad: bool = False) -> dict[str, float]:
    """Feature name to the seconds per unit of the log's typical person, for `Agent(costs=…)`."""
    with Log(log, skip_bad) as source:
        return fit_log(source)


def fit_log(log: Log) -> dict[str, float]:
    prior, people = _read(log)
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
    parts = prior.rows(turns[:, 1:]) * (prior.costs * np.exp(shift))
    predicted = parts.sum(axis=1)
    shares = parts / predicted[:, None]
    errors = np.log(np.maximum(turns[:, 0], 1e-3) / predicted)
    weighted = shares.T * ((_DEGREES + 1) / (_DEGREES * _NOISE**2 + errors**2))
    return weighted @ shares, weighted @ (errors + shares @ shift)


def _read(log: Log) -> tuple[Prior, list[Array]]:
    """Each user's first turns, as rows of the seconds and then the features."""
    census, counts = Census(), Counter[int]()
    pieces: defaultdict[int, list[Array]] = defaultdict(list)
    for batch in (trials := Trials(log)):
        census.add(batch)
        table: Any = np.column_stack((batch.seconds, batch.said)).astype(np.float32)
        order = batch.users.argsort(kind="stable")
        users, firsts = np.unique(batch.users[order], return_index=True)
        for user, turns in zip(users.tolist(), np.split(order, firsts[1:]), strict=True):
            if len(wanted := turns[: TURNS_PER_USER - counts[user]]):
                counts[user] += len(wanted)
                pieces[user].append(table[wanted])
    if not census.turns:
        raise LogError(f"{log.label} has no observed turn with one target, so nothing to fit.")
    width = 1 + len(trials.features)
    people = [
        np.concatenate([widened(piece, len(piece), width) for piece in pieces.pop(user)])
        for user in counts
    ]
    return census.prior(trials), people
