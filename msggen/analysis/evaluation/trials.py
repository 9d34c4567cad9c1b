"""A log's observed choices as arrays, a batch at a time, from msggen's turns or minimal rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from msggen.analysis.evaluation.feature_table import FeatureTable, Numbering
from msggen.learners.checks import Array, Positions
from msggen.logs.records import Amount, Count, Header, Probability, Source
from msggen.store.reading import Log, check_header

MAX_CANDIDATES = 10_000
LEAST_PROBABILITY = 1e-15
_BATCH_CANDIDATES = 8192
_BATCH_BYTES = 1 << 23

_SOME = Meta(min_length=1, max_length=MAX_CANDIDATES)


# These name only the fields that are needed. Passing over the others is most of the speed.
class _Candidate(Struct, gc=False):
    features: Raw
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


class _Start(Struct, tag="start"):
    pass


class _Row(Struct, gc=False):
    """Another system's turn."""

    user: str | int
    candidates: Annotated[list[Raw], _SOME]
    choice: Count
    probability: Probability
    seconds: Amount | None


_OWN: msgspec.json.Decoder[Any] = msgspec.json.Decoder(Header | Source | _Start | _Turn)
_MINIMAL = msgspec.json.Decoder(_Row, strict=False)  # Data frames write 1 as 1.0.


@dataclass(frozen=True)
class Batch:
    """`rows`, `chances` and `turns` have an entry for each candidate; the rest, for each turn."""

    rows: Array
    chances: Array
    """NaN where the log does not say."""
    turns: Positions
    firsts: Positions
    chosen: Positions
    said: Array
    """The chosen rows."""
    probability: Array
    seconds: Array
    users: Positions
    lines: list[bytes]


class Trials:
    """Iterate to read the log. The columns of `rows` are `features`, which grow as names come."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.minimal = log.is_minimal()
        self._table = FeatureTable()
        self.features = self._table.features
        self.users = Numbering()
        self.left_out: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Batch]:
        self.left_out.clear()
        self._begin()
        size = 0
        for length in self.log.read(self._row if self.minimal else self._turn):
            size += length
            if len(self._rows) >= _BATCH_CANDIDATES or size >= _BATCH_BYTES:
                yield self._batch()
                size = 0
        if self._lines:
            yield self._batch()

    def _begin(self) -> None:
        # Flat lists of numbers: a list for each turn would keep the garbage collector busy.
        self._rows: list[int] = []
        self._chances: list[float] = []
        self._turns: list[float] = []
        self._lines: list[bytes] = []

    def _turn(self, line: bytes) -> int:
        """Take in a line, and give the count of bytes that this holds on to."""
        turn = _OWN.decode(line)
        if type(turn) is not _Turn:
            if isinstance(turn, Header):
                check_header(turn)
            return 0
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
            chance = offered[choice].probability if choice < len(offered) else 0.0
            words = turn.features.template_words
            return self._hold(line, turn.user, offered, choice, chance, seconds, words)
        self.left_out[reason] += 1
        return 0

    def _row(self, line: bytes) -> int:
        row = _MINIMAL.decode(line)
        if row.seconds is None:
            self.left_out["unobserved"] += 1
            return 0
        offered = [_Candidate(features, np.nan) for features in row.candidates]
        return self._hold(line, row.user, offered, row.choice, row.probability, row.seconds, 0.0)

    def _hold(
        self,
        line: bytes,
        user: str | int,
        offered: list[_Candidate],
        choice: int,
        chance: float,
        seconds: float,
        words: float,
    ) -> int:
        if choice >= len(offered) or chance < LEAST_PROBABILITY:
            raise ValueError(_IMPOSSIBLE)
        table, rows, chances = self._table, self._rows, self._chances
        first = len(rows)
        try:
            for candidate in offered:
                rows.append(table[b"" + candidate.features])  # Twice as quick as bytes().
                chances.append(candidate.probability)
        except (ValueError, RecursionError):
            del rows[first:], chances[first:]
            raise
        self._turns += self.users[user], first, choice, chance, seconds, words
        self._lines.append(line)
        return len(line)

    def _batch(self) -> Batch:
        columns = np.fromiter(self._turns, float).reshape(len(self._lines), -1).T
        users, firsts, choices = columns[:3].astype(np.intp)
        probability, seconds, words = columns[3:]
        rows = self._table.take(np.fromiter(self._rows, np.intp))
        turns = np.arange(len(firsts)).repeat(np.diff(firsts, append=len(rows)))
        rows[:, self.features["template_words"]] += words[turns]
        chances, chosen, lines = np.fromiter(self._chances, float), firsts + choices, self._lines
        self._begin()
        said = rows.take(chosen, axis=0)
        return Batch(rows, chances, turns, firsts, chosen, said, probability, seconds, users, lines)


_IMPOSSIBLE = "choice must be a candidate's position, from 0, with a probability above 0"
