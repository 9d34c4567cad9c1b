"""What people did in a study, and how that is read back from a store or a log."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import msgspec

from msggen.errors import LogError
from msggen.logs.reading import check_header
from msggen.logs.records import Header, Outcome, Record, Turn
from msggen.store.reading import Log

Condition: TypeAlias = Literal["adaptive", "fixed"]

_DECODER: msgspec.json.Decoder[Record] = msgspec.json.Decoder(Record)


@dataclass(frozen=True)
class StudyPlace:
    """One place of a study. Its fields are the tags of the turns that name the place."""

    sitting: str
    """It tells one run of the study from the person's others."""
    pair: int
    condition: Condition


@dataclass(frozen=True)
class StudyAnswer:
    """How the first message about a place ended. `found` means at once and with no help."""

    user: str
    place: StudyPlace
    seconds: float
    found: bool


def read_answers(log: Log) -> dict[StudyAnswer, Turn]:
    """Each answer in a log, with the turn that it answers. Other turns are passed over."""
    firsts: dict[tuple[str, StudyPlace], Turn] = {}
    for record in log.read(_DECODER.decode):
        if isinstance(record, Header):
            check_header(record)
        elif isinstance(record, Turn) and (place := _place_of(record)):
            first = firsts.setdefault((record.user, place), record)
            if record.number < first.number or (record.number == first.number and record.outcome):
                firsts[record.user, place] = record
    if not firsts:
        raise LogError(f'{log.label} holds no study. Run "msggen-tutor study" with this store.')
    return {
        StudyAnswer(user, place, turn.outcome.seconds, _found(turn.outcome)): turn
        for (user, place), turn in firsts.items()
        if turn.outcome
    }


def _place_of(turn: Turn) -> StudyPlace | None:
    try:
        return msgspec.convert(turn.tags, StudyPlace)
    except msgspec.ValidationError:
        return None


def _found(outcome: Outcome) -> bool:
    return outcome.understood and not outcome.skipped
