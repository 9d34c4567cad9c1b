"""A log's observed choices as arrays, a batch at a time, from msggen's turns or minimal rows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from msggen.analysis.evaluation.defaults import LoggedDefaults
from msggen.analysis.evaluation.feature_table import FeatureTable, numbering
from msggen.learners.checks import Array, Flags, Positions
from msggen.logs.reading import check_header
from msggen.logs.records import MAX_AMOUNT, Amount, Count, Header, Probability, Source
from msggen.operators.features import MAX_COST, Feature
from msggen.operators.vocabulary import Vocabulary
from msggen.store.reading import Log

MAX_CANDIDATES = 10_000
LEAST_PROBABILITY = 1e-15
TIE = 1 + 1e-9
"""Costs within this ratio count as equal."""
_BATCH_CANDIDATES = 8192
_BATCH_BYTES = 1 << 23
# Logs round their probabilities.
_ROUNDING = 0.02
# Every turn of version 0.1 has this digest of the default costs, and no later one has.
_DEFAULTS_OF_0_1 = "cfc17d5f"

_SOME = Meta(min_length=1, max_length=MAX_CANDIDATES)


# These name only the fields that are needed. Passing over the others is most of the speed.
class _Candidate(Struct, gc=False):
    features: Raw
    probability: Probability


class _Slot(Struct, gc=False):
    candidates: Annotated[list[_Candidate], _SOME]
    choice: Count


class _Outcome(Struct, gc=False):
    seconds: Amount
    taught: Amount | None
    skipped: bool = False


class _Template(Struct, gc=False):
    template_words: Amount = 0.0


class _Settings(Struct, gc=False):
    explore: float
    defaults: str
    seed: str | None = None


class _Tags(Struct, gc=False):
    sitting: Any = None


class _Turn(Struct, tag="turn", gc=False):
    id: str
    user: str
    number: Count
    settings: _Settings
    slots: list[_Slot]
    features: _Template
    rephrases: str | None = None
    tags: _Tags | None = None
    outcome: _Outcome | None = None


class _Start(Struct, tag="start"):
    features: list[str]
    host_features: tuple[Feature, ...] = ()


class _Edit(Struct, tag="edit"):
    pass


class _Document(Struct, tag="document"):
    pass


class _Row(Struct, gc=False):
    """Another system's turn."""

    user: str | int
    candidates: Annotated[list[Raw], _SOME]
    choice: Count
    seconds: Amount | None
    probability: Probability | None = None
    probabilities: list[Probability] | None = None
    skipped: bool = False


_OWN: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    Header | Source | _Edit | _Document | _Start | _Turn
)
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
    chances_unknown: Flags
    """Whether the log gives only the chosen candidate's chance."""
    seconds: Array
    skipped: Flags
    """Whether `seconds` is only a lower bound."""
    users: Positions
    defaults: Positions
    """The number in `Trials.digests` of the agent's default costs."""
    explores: Flags
    old_draws: Positions
    """The turn's number if version 0.1 drew it from a seed, or else 0."""
    lines: list[bytes]


class Trials:
    """Iterate to read the log. The columns of `rows` are `features`, which grow as names come."""

    def __init__(self, log: Log, vocabulary: Vocabulary) -> None:
        self.log = log
        self.minimal = log.is_minimal()
        self.defaults = LoggedDefaults(vocabulary)
        self._table = FeatureTable(vocabulary.feature_names)
        self.features = self._table.features
        self.users = numbering()
        self.digests = numbering()
        self.left_out: Counter[str] = Counter()
        self.has_study = False
        self.shares_draws = False
        """Whether version 0.1 gave two users one seed."""
        self._first_with_seed: dict[str, str] = {}

    def always_offered(self, batch: Batch, costs: Mapping[str, float]) -> Flags:
        """The turns that surely list the choice of these costs.

        An agent that explores always offers the choice of its own default costs.
        """
        digests = self.defaults.digests_of(costs) & self.digests.keys()
        return batch.explores & np.isin(batch.defaults, [self.digests[each] for each in digests])

    def __iter__(self) -> Iterator[Batch]:
        self.left_out.clear()
        self._is_observed: dict[int, bool] = {}  # By a hash, which takes less room than an id.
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
            elif isinstance(turn, _Start):
                self._start(turn)
            return 0
        if self._is_repeat(turn):
            return 0
        if turn.tags and turn.tags.sitting is not None:
            self.has_study = True
        if (outcome := turn.outcome) is None:
            reason = "unobserved"
        elif len(turn.slots) != 1:
            reason = "multi_target" if turn.slots else "no_target"
        elif turn.rephrases is not None:
            reason = "rephrased"
        elif (seconds := outcome.seconds if outcome.skipped else outcome.taught) is None:
            reason = "too_quick"
        else:
            slot, settings = turn.slots[0], turn.settings
            self._hold(line, turn.user, slot.candidates, slot.choice, seconds, outcome.skipped)
            words = turn.features.template_words
            draw = 0 if settings.seed is None else self._old_draw(turn, settings.seed)
            self._turns += words, self.digests[settings.defaults], settings.explore, draw
            return len(line)
        self.left_out[reason] += 1
        return 0

    def _is_repeat(self, turn: _Turn) -> bool:
        """Joined exports may overlap. A turn that is open in one may be observed in the next."""
        key, is_observed = hash((turn.user, turn.id)), turn.outcome is not None
        if key in self._is_observed:
            if self._is_observed[key] or not is_observed:
                return True
            self.left_out -= Counter(unobserved=1)
        self._is_observed[key] = is_observed
        return False

    def _old_draw(self, turn: _Turn, seed: str) -> int:
        if turn.settings.defaults != _DEFAULTS_OF_0_1:
            return 0
        self.shares_draws |= self._first_with_seed.setdefault(seed, turn.user) != turn.user
        return turn.number

    def _start(self, start: _Start) -> None:
        for feature in start.host_features:
            if not (0 <= feature.cost <= MAX_COST and 0 < feature.typical <= MAX_AMOUNT):
                raise ValueError(f"the feature {feature.name!r:.60} has an impossible cost or size")
        self._table.columns([*start.features, *(each.name for each in start.host_features)])
        self.defaults.add(start.features, start.host_features)

    def _row(self, line: bytes) -> int:
        row = _MINIMAL.decode(line)
        if row.seconds is None:
            self.left_out["unobserved"] += 1
            return 0
        offered = list(map(_Candidate, row.candidates, _chances(row)))
        self._hold(line, row.user, offered, row.choice, row.seconds, row.skipped)
        self._turns += 0, self.digests[None], 0, 0
        return len(line)

    def _hold(
        self,
        line: bytes,
        user: str | int,
        offered: list[_Candidate],
        choice: int,
        seconds: float,
        skipped: bool,
    ) -> None:
        """Keep what both kinds of line have. The caller adds the turn's last four numbers."""
        if choice >= len(offered) or offered[choice].probability < LEAST_PROBABILITY:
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
        self._turns += self.users[user], first, choice, seconds, skipped
        self._lines.append(line)

    def _batch(self) -> Batch:
        columns = np.fromiter(self._turns, float).reshape(len(self._lines), -1).T
        users, firsts, choices = columns[:3].astype(np.intp)
        seconds, skipped, words, defaults, explore, old_draws = columns[3:]
        rows = self._table.take(np.fromiter(self._rows, np.intp))
        turns = np.arange(len(firsts)).repeat(np.diff(firsts, append=len(rows)))
        rows[:, self.features["template_words"]] += words[turns]
        chances, chosen, lines = np.fromiter(self._chances, float), firsts + choices, self._lines
        self._begin()
        return Batch(
            rows=rows,
            chances=chances,
            turns=turns,
            firsts=firsts,
            chosen=chosen,
            said=rows.take(chosen, axis=0),
            probability=chances[chosen],
            chances_unknown=np.isnan(np.add.reduceat(chances, firsts)),
            seconds=seconds,
            skipped=skipped > 0,
            users=users,
            defaults=defaults.astype(np.intp),
            explores=explore > 0,
            old_draws=old_draws.astype(np.intp),
            lines=lines,
        )


def _chances(row: _Row) -> list[float]:
    """Each candidate's chance, or NaN where the row neither gives nor implies it."""
    count = len(row.candidates)
    if row.choice >= count:
        raise ValueError(_IMPOSSIBLE)
    if (listed := row.probabilities) is not None:
        if len(listed) != count or abs(sum(listed) - 1) > _ROUNDING:
            raise ValueError("probabilities needs a number for each candidate, with a sum of 1")
        if row.probability is not None and abs(row.probability - listed[row.choice]) > _ROUNDING:
            raise ValueError("probability is not the chosen candidate's entry in probabilities")
        return listed
    if row.probability is None:
        raise ValueError("it has neither probability nor probabilities")
    # The others share what is left. That settles their chances if it is nothing, or there is one.
    rest = max(1 - row.probability, 0)
    chances = [rest if count == 2 or not rest else np.nan] * count
    chances[row.choice] = row.probability
    return chances


_IMPOSSIBLE = "choice must be a candidate's position, from 0, with a probability above 0"
