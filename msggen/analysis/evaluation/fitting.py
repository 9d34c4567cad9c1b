"""Starting costs for new users, from a log of many."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.priors import FeatureTotals, Prior
from msggen.analysis.evaluation.trials import Trials
from msggen.analysis.study.answers import answers_in, people_to_set_aside, turns_in
from msggen.errors import LogError
from msggen.learners.checks import Array
from msggen.learners.timing.crowd import fit_typical
from msggen.operators.features import MAX_COST
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.store.location import Location
from msggen.store.reading import Log

TURNS_PER_USER = 200
_ROUNDS = 30


def fit(
    log: Location, *, skip_bad: bool = False, vocabulary: Vocabulary | None = None
) -> dict[str, float]:
    """Feature name to the seconds per unit of the log's typical person, for `Agent(costs=…)`."""
    with Log(log, skip_bad) as source:
        return fit_log(source, vocabulary)


def fit_log(log: Log, vocabulary: Vocabulary | None = None) -> dict[str, float]:
    prior, people = _read(Trials(log, checked_vocabulary(vocabulary)))
    for person, turns in enumerate(people):
        people[person] = np.hstack((turns[:, :2], prior.rows(turns[:, 2:]))).astype(turns.dtype)
    costs = np.minimum(fit_typical(people, prior.costs, prior.covariance, _ROUNDS).costs, MAX_COST)
    return {name: float(f"{cost:.4g}") for name, cost in zip(prior.features, costs, strict=True)}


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
    if trials.has_study:
        for name in people_to_set_aside(answers_in(turns_in(trials.log))):
            del counts[trials.users[name]]
    if not counts:
        raise LogError(
            f"{trials.log.label} has no observed turn with one target, so nothing to fit."
            + " Those whom a study sets aside do not count." * trials.has_study
        )
    width = 2 + len(trials.features)
    people = [
        np.concatenate([widened(piece, len(piece), width) for piece in pieces.pop(user)])
        for user in counts
    ]
    return totals.prior(trials), people
