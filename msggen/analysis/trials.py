"""A log's observed choices as arrays, a batch at a time, from msggen's turns or minimal rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any, TypeAlias

import msgspec
import numpy as np
from msgspec import Meta, Struct

from msggen.errors import LimitError
from msggen.learners.checks import Array, Positions
from msggen.profile import FEATURE_NAMES
from msggen.records.log import Line, Log, check_header
from msggen.records.schema import Amount, Count, Header, Probability

MAX_FEATURES = 200
MAX_CANDIDATES = 10_000
LEAST_PROBABILITY = 1e-15
_BATCH_CANDIDATES = 4096
_BATCH_BYTES = 1 << 23

Features: TypeAlias = dict[str, Amount]
_SOME = Meta(min_length=1, max_length=MAX_CANDIDATES)


# These name only the fields that are needed. Passing over the others is most of the speed.
class _Candidate(Struct, gc=False):
    features: Features
    probability: Probability


class _Slot(Struct, gc=False):
    candidates: Annotated[list[_Candidate], _SOME]
    choice: Count


class _Outcome(Struct, gc=False):
    taught: Amount | None


class _Template(Struct, gc=False):
    template_words: Amount = 0.0


class _Turn(Struct, tag="turn", gc=False):
    user: str
    slots: list[_Slot]
    features: _Template
    rephrases: str | None = None
    outcome: _Outcome | None = None


class _Source(Struct, tag="program"):
    pass


class _Start(Struct, tag="start"):
    pass


class _Row(Struct, gc=False):
    """Another system's turn."""

    user: str | int
    candidates: Annotated[list[Features | list[Amount]], _SOME]
    choice: Count
    probability: Probability
    seconds: Amount | None = None


_OWN: msgspec.json.Decoder[Any] = msgspec.json.Decoder(Header | _Source | _Start | _Turn)
_MINIMAL = msgspec.json.Decoder(_Row)
# The user, candidates, choice, its probability, seconds, words of the template, and the line.
_Trial: TypeAlias = tuple[str | int, list[_Candidate], int, float, float, float, Line]


@dataclass(frozen=True)
class Batch:
    """`rows`, `chances` and `turns` have an entry for each candidate; the rest, for each turn."""

    rows: Array
    chances: Array
    """NaN where the log does not say."""
    turns: Positions
    firsts: Positions
    chosen: Positions
    probability: Array
    seconds: Array
    users: Positions
    lines: tuple[Line, ...]


class _Numbering(dict[Any, int]):
    def __missing__(self, key: object) -> int:
        self[key] = number = len(self)
        return number


class Trials:
    """Iterate to read the log. The columns of `rows` are `features`, which grow as names come."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.minimal = log.is_minimal()
        self.features = _Numbering({name: column for column, name in enumerate(FEATURE_NAMES)})
        self.users = _Numbering()
        self.left_out: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Batch]:
        self.left_out.clear()
        held: list[_Trial] = []
        candidates = size = 0
        for trial in self.log.read(self._row if self.minimal else self._turn):
            if trial:
                held.append(trial)
                candidates += len(trial[1])
                size += len(trial[6])
                if candidates >= _BATCH_CANDIDATES or size >= _BATCH_BYTES:
                    yield self._batch(held)
                    held, candidates, size = [], 0, 0
        if held:
            yield self._batch(held)

    def _turn(self, line: Line) -> _Trial | None:
        turn = _OWN.decode(line)
        if type(turn) is not _Turn:
            if isinstance(turn, Header):
                check_header(turn)
            return None
        if turn.outcome is None:
            reason = "unobserved"
        elif len(turn.slots) != 1:
            reason = "multi_target" if turn.slots else "no_target"
        elif turn.rephrases is not None:
            reason = "rephrased"
        elif (seconds := turn.outcome.taught) is None:
            reason = "too_quick"
        else:
            offered, choice = turn.slots[0].candidates, turn.slots[0].choice
            if choice >= len(offered) or offered[choice].probability < LEAST_PROBABILITY:
                raise ValueError(_IMPOSSIBLE)
            chance, words = offered[choice].probability, turn.features.template_words
            return turn.user, offered, choice, chance, seconds, words, line
        self.left_out[reason] += 1
        return None

    def _row(self, line: Line) -> _Trial | None:
        row = _MINIMAL.decode(line)
        if row.choice >= len(row.candidates) or row.probability < LEAST_PROBABILITY:
            raise ValueError(_IMPOSSIBLE)
        if row.seconds is None:
            self.left_out["unobserved"] += 1
            return None
        offered = [_Candidate(_named(features), np.nan) for features in row.candidates]
        return row.user, offered, row.choice, row.probability, row.seconds, 0.0, line

    def _batch(self, held: list[_Trial]) -> Batch:
        users, offered, choices, probability, seconds, words, lines = zip(*held, strict=True)
        candidates = list(chain.from_iterable(offered))
        features = [candidate.features for candidate in candidates]
        sizes = np.fromiter(map(len, features), np.intp, len(features))
        total = int(sizes.sum())
        names = map(self.features.__getitem__, chain.from_iterable(features))
        columns = np.fromiter(names, np.intp, total)
        if len(self.features) > len(FEATURE_NAMES) + MAX_FEATURES:
            raise LimitError(f"{self.log.label} names more than {MAX_FEATURES} features.")
        rows = np.zeros((len(candidates), len(self.features)))
        values = np.fromiter(chain.from_iterable(map(dict.values, features)), float, total)
        rows[np.arange(len(rows)).repeat(sizes), columns] = values
        counts = np.fromiter(map(len, offered), np.intp, len(held))
        rows[:, self.features["template_words"]] += np.repeat(words, counts)
        firsts = counts.cumsum() - counts
        return Batch(
            rows,
            np.array([candidate.probability for candidate in candidates]),
            np.arange(len(held)).repeat(counts),
            firsts,
            firsts + np.array(choices),
            np.array(probability),
            np.array(seconds),
            np.fromiter(map(self.users.__getitem__, users), np.intp, len(held)),
            lines,
        )


_IMPOSSIBLE = "choice must be a candidate's position, from 0, with a probability above 0"


def _named(features: Features | list[float]) -> Features:
    return features if isinstance(features, dict) else {str(k): n for k, n in enumerate(features)}


def widened(array: Array, *shape: int) -> Array:
    """The array in the corner of one of zeros, as users and features turn up."""
    if array.shape == shape:
        return array
    return np.pad(array, [(0, new - old) for old, new in zip(array.shape, shape, strict=True)])
