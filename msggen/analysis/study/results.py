"""How much time adapting saved, judged by the coins that ordered each pair.

People learn and tire, and the learner's choices depend on earlier answers, so the times are far
from independent. The coins are independent, though, and the interval rests on them alone.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from msggen.analysis.intervals import Interval, ratio_interval
from msggen.analysis.study.answers import StudyAnswer
from msggen.analysis.study.wording import Wording
from msggen.learners.checks import Array
from msggen.logs.study import Reason
from msggen.wording.locale import LocaleName

LEAST_PAIRS = 8
# No place counts for more than this many times the median of its sitting, or these seconds if
# they are more. The limit ignores the conditions, so it cannot favour one.
_LIMIT_IN_MEDIANS = 3
_LEAST_LIMIT = 5.0
# With the real coins there are 4,000 outcomes, of which 100 are in each 2.5% tail.
_REDRAWS, _IN_EACH_TAIL = 3999, 100


class Pair(NamedTuple):
    """The seconds that each of two matched places counts for, and whether each was missed."""

    adaptive: float
    fixed: float
    adaptive_missed: bool
    fixed_missed: bool


@dataclass(frozen=True)
class StudyResult:
    """The mean seconds a place under each condition, and the places that were not found at once."""

    pairs: int
    unpaired: int
    """The answers that were left out because the other place of the pair has none."""
    adaptive_seconds: float | None
    fixed_seconds: float | None
    adaptive_missed: int
    fixed_missed: int
    gain: Interval | None
    """Fixed less adaptive, so above zero adapting helps. It is None with too few pairs."""

    @property
    def verdict(self) -> Literal["faster", "slower", "unclear", "too few"]:
        """What can be said of the adaptive messages."""
        if self.gain is None:
            return "too few"
        if self.gain.low > 0:
            return "faster"
        return "slower" if self.gain.high < 0 else "unclear"

    def lines(self, locale: LocaleName = "en") -> list[str]:
        return list(Wording(locale).of_result(self))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"verdict": self.verdict}


@dataclass(frozen=True)
class StudyReport:
    pooled: StudyResult
    """For these people, over all their pairs."""
    by_user: dict[str, StudyResult]
    gain_for_others: Interval | None
    """For other people like these. It takes people as the sample, so it needs at least two."""
    set_aside: dict[str, Reason] = field(default_factory=dict)
    """The users whose answers count nowhere above, and why."""

    def lines(self, locale: LocaleName = "en") -> list[str]:
        return list(Wording(locale).of_report(self))

    def to_dict(self) -> dict[str, Any]:
        return {
            "pooled": self.pooled.to_dict(),
            "by_user": {user: result.to_dict() for user, result in self.by_user.items()},
            "gain_for_others": self.gain_for_others and asdict(self.gain_for_others),
            "set_aside": self.set_aside,
        }


def study_result(answers: Iterable[StudyAnswer]) -> StudyResult:
    """Compare the conditions, over the answers of one person or of many."""
    answers = list(answers)
    return _result(_pairs(answers), len(answers))


def pool(answers: Iterable[StudyAnswer], set_aside: Mapping[str, Reason] = {}) -> StudyReport:
    own: defaultdict[str, list[StudyAnswer]] = defaultdict(list)
    for answer in answers:
        if answer.user not in set_aside:
            own[answer.user].append(answer)
    pairs = {user: _pairs(given) for user, given in own.items()}
    by_user = {user: _result(pairs[user], len(own[user])) for user in sorted(own)}
    all_pairs = [pair for each in pairs.values() for pair in each]
    pooled = _result(all_pairs, sum(map(len, own.values())))
    gains = [_gains(each) for each in pairs.values() if each]
    for_others = None
    if pooled.gain and len(gains) > 1:
        totals, counts = np.array([(each.sum(), len(each)) for each in gains]).T
        for_others = ratio_interval(totals, counts, (-np.inf, np.inf))
    return StudyReport(pooled, by_user, for_others, dict(set_aside))


def _pairs(answers: Sequence[StudyAnswer]) -> list[Pair]:
    """The whole pairs. A miss counts as the limit, so giving up quickly never looks like speed."""
    sittings: defaultdict[tuple[str, str], list[StudyAnswer]] = defaultdict(list)
    for answer in answers:
        sittings[answer.user, answer.place.sitting].append(answer)
    pairs = []
    for sitting in sittings.values():
        limit = time_limit([answer.seconds for answer in sitting if answer.found])
        fixed = {each.place.pair: each for each in sitting if each.place.condition == "fixed"}
        for one in sorted(sitting, key=lambda answer: answer.place.pair):
            if one.place.condition == "adaptive" and (other := fixed.get(one.place.pair)):
                counted = _counted(one, limit), _counted(other, limit)
                pairs.append(Pair(*counted, not one.found, not other.found))
    return pairs


def time_limit(times: Sequence[float]) -> float:
    """The most that one place counts for, in a sitting whose places were found in these times."""
    return max(_LIMIT_IN_MEDIANS * statistics.median(times or [0]), _LEAST_LIMIT)


def _counted(answer: StudyAnswer, limit: float) -> float:
    return min(answer.seconds, limit) if answer.found else limit


def _gains(pairs: Sequence[Pair]) -> Array:
    return np.array([pair.fixed - pair.adaptive for pair in pairs])


def _result(pairs: Sequence[Pair], answers: int) -> StudyResult:
    telling = sum(not (pair.adaptive_missed and pair.fixed_missed) for pair in pairs)
    return StudyResult(
        pairs=len(pairs),
        unpaired=answers - 2 * len(pairs),
        adaptive_seconds=statistics.fmean(pair.adaptive for pair in pairs) if pairs else None,
        fixed_seconds=statistics.fmean(pair.fixed for pair in pairs) if pairs else None,
        adaptive_missed=sum(pair.adaptive_missed for pair in pairs),
        fixed_missed=sum(pair.fixed_missed for pair in pairs),
        gain=_randomisation_interval(_gains(pairs)) if telling >= LEAST_PAIRS else None,
    )


def _randomisation_interval(gains: Array) -> Interval:
    """The mean gain, and the gains that tossing the coins again does not reject at 5%.

    Had a pair's coin fallen the other way, its gain less the true one would change sign. So a
    redraw gives a larger total than the real coins just when the pairs that it flips have a mean
    below the true gain, and the ends of the interval are quantiles of such means.
    """
    generator = np.random.default_rng(0)  # The same answers always give the same interval.
    gains = np.sort(gains)
    means: list[float] = []
    for redraws in np.array_split(range(_REDRAWS), 1 + len(gains) // 100):  # To bound the memory.
        flips = generator.random((len(redraws), len(gains))) < 0.5
        flips = flips[flips.any(axis=1)]
        means += ((flips * gains).sum(axis=1) / flips.sum(axis=1)).tolist()
    # A redraw that flips nothing ties with the real coins, and takes a place in both tails.
    rank = _IN_EACH_TAIL - (_REDRAWS - len(means))
    means.sort()
    return Interval(float(gains.mean()), float(means[rank - 1]), float(means[-rank]))
