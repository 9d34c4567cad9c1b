"""Each person's sample, which is a copy of their first times, and the crowd that samples make.

A sample follows from the person's turns alone, and the crowd from the samples alone. So `forget`
leaves nothing of a person in the crowd, and a rebuilt store has the same crowd.
"""

from collections.abc import Sequence
from contextlib import closing, suppress
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import msgspec
import numpy as np

from msggen.adapting.crowd import FEWEST_PEOPLE, SAMPLE_SIZES, Crowd, worth_keeping
from msggen.errors import StoreError
from msggen.learners import packing
from msggen.learners.checks import Array
from msggen.logs.study import first_turns, reason_to_set_aside
from msggen.operators.vocabulary import Vocabulary
from msggen.store.tables import Tables

_MOST_FITTED = 8
_FITTED: dict[tuple[bytes, Vocabulary], Crowd] = {}


class _Time(NamedTuple):
    at: float
    seconds: float
    at_least: bool
    features: dict[str, float]


class _Sample(msgspec.Struct):
    """`table` has a row for each time: its seconds, 1 if it is a lower bound, and its features."""

    times: int
    features: list[str]
    table: list[str]


def take_sample(tables: Tables, user: str) -> None:
    """Bring a user's sample up to date. It is from whichever of their learners gives the most."""
    tables.delete_sample(user)
    if reason_to_set_aside(first_turns(tables.turns(user)).values()):
        return
    of_each = (_first_times(tables, user, learner) for learner in tables.learners(user))
    if times := max(of_each, key=len, default=[]):
        names = sorted({name for time in times for name in time.features})
        table = [[t.seconds, t.at_least, *(t.features.get(n, 0) for n in names)] for t in times]
        sample = _Sample(len(times), names, packing.pack_sparse(np.array(table, dtype=float)))
        tables.add_sample(user, len(times), times[-1].at, msgspec.json.encode(sample))


def take_all_samples(tables: Tables) -> None:
    for user in tables.users():
        with suppress(StoreError):  # One damaged turn must not keep the store from opening.
            take_sample(tables, user)


def _first_times(tables: Tables, user: str, learner: str) -> list[_Time]:
    with closing(tables.observed(user, learner)) as turns:
        taught = (
            _Time(outcome.at, outcome.taught, outcome.skipped, turn.features)
            for turn in turns
            if (outcome := turn.outcome) and outcome.taught and turn.slots
        )
        times = list(islice(taught, SAMPLE_SIZES[-1]))
    return times[: worth_keeping([time.seconds for time in times])]


def crowd_of(lines: Sequence[bytes], vocabulary: Vocabulary) -> Crowd | None:
    """The crowd of `Tables.samples`, or None if there are too few. Hold no lock for this."""
    if len(lines) < FEWEST_PEOPLE:
        return None
    key = blake2b(b"".join(lines)).digest(), vocabulary
    if (crowd := _FITTED.get(key)) is None:
        people = []
        for line in lines:
            with suppress(ValueError, TypeError):  # A damaged sample is passed over.
                people.append(_table(msgspec.json.decode(line, type=_Sample), vocabulary))
        if len(_FITTED) >= _MOST_FITTED:
            _FITTED.clear()
        if len(people) >= FEWEST_PEOPLE:
            crowd = _FITTED[key] = Crowd.of(people, vocabulary)
    return crowd


def _table(sample: _Sample, vocabulary: Vocabulary) -> Array:
    """With a column for each feature of the vocabulary."""
    kept = packing.unpack_sparse("A sample", sample.table, sample.times, 2 + len(sample.features))
    columns, zeros = dict(zip(sample.features, kept.T[2:], strict=True)), np.zeros(sample.times)
    table = np.column_stack(
        (kept[:, :2], *(columns.get(name, zeros) for name in vocabulary.feature_names))
    )
    if table.min() < 0 or not table[:, 2:].any(axis=1).all():
        raise ValueError("A time has negative features, or none.")
    return table
