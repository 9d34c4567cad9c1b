"""Which turns are a study's answers, and whose answers are not to be trusted.

The report and the crowd share this rule. It has no settings and never looks at a message's
condition, so nobody can bend it towards a result.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import msgspec

from msggen.logs.records import Turn

Condition: TypeAlias = Literal["adaptive", "fixed"]
Reason: TypeAlias = Literal["too fast", "mostly wrong"]

_FEWEST_FAULTS = 5
# The least seconds in which a person gets to a place. The tutor's clock leaves out the reaching.
_TO_READ, _TO_REACH_A_MARK, _TO_SEE_A_MARK = 0.6, 0.4, 0.1


@dataclass(frozen=True)
class StudyPlace:
    """One place of a study. Its fields are the tags of the turns that name the place."""

    sitting: str
    """It tells one run of the study from the person's others."""
    pair: int
    condition: Condition


def place_of(turn: Turn) -> StudyPlace | None:
    try:
        return msgspec.convert(turn.tags, StudyPlace) if turn.tags else None
    except msgspec.ValidationError:
        return None


def first_turns(turns: Iterable[Turn]) -> dict[tuple[str, StudyPlace], Turn]:
    """The first message to each user about each place, which is the only one that counts."""
    firsts: dict[tuple[str, StudyPlace], Turn] = {}
    for turn in turns:
        if place := place_of(turn):
            first = firsts.setdefault((turn.user, place), turn)
            if turn.number < first.number or (turn.number == first.number and turn.outcome):
                firsts[turn.user, place] = turn
    return firsts


def was_found(turn: Turn) -> bool:
    return bool(turn.outcome and turn.outcome.understood and not turn.outcome.skipped)


def faults_of(turn: Turn) -> Iterator[Reason]:
    if turn.outcome and turn.outcome.seconds < _least_seconds(turn):
        yield "too fast"
    if turn.outcome and not was_found(turn):
        yield "mostly wrong"


def reason_to_set_aside(firsts: Collection[Turn]) -> Reason | None:
    """The fault of most of one person's answers. An answer with no fault never brings one about."""
    faults = Counter(fault for turn in firsts for fault in faults_of(turn))
    enough = max(sum(turn.observed for turn in firsts) // 2 + 1, _FEWEST_FAULTS)
    return next((reason for reason in get_args(Reason) if faults[reason] >= enough), None)


def _least_seconds(turn: Turn) -> float:
    if not any(slot.marks for slot in turn.slots):
        return _TO_READ
    return _TO_SEE_A_MARK if (turn.tags or {}).get("clock") == "reach" else _TO_REACH_A_MARK
