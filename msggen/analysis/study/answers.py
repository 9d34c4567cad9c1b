"""What people did in a study, and how that is read back from a store or a log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import msgspec

from msggen.logs.reading import check_header
from msggen.logs.records import Header, Record, Turn
from msggen.logs.study import Reason, StudyPlace, first_turns, reason_to_set_aside, was_found
from msggen.store.reading import Log

_DECODER: msgspec.json.Decoder[Record] = msgspec.json.Decoder(Record)


@dataclass(frozen=True)
class StudyAnswer:
    """How the first message about a place ended. `found` means at once and with no help."""

    user: str
    place: StudyPlace
    seconds: float
    found: bool


def turns_in(log: Log) -> Iterator[Turn]:
    for record in log.read(_DECODER.decode):
        if isinstance(record, Header):
            check_header(record)
        elif isinstance(record, Turn):
            yield record


def answers_in(turns: Iterable[Turn]) -> dict[StudyAnswer, Turn]:
    """Each answer, with the turn that it answers. Other turns are passed over."""
    return {
        StudyAnswer(user, place, turn.outcome.seconds, was_found(turn)): turn
        for (user, place), turn in first_turns(turns).items()
        if turn.outcome
    }


def people_to_set_aside(answers: Mapping[StudyAnswer, Turn]) -> dict[str, Reason]:
    own: defaultdict[str, list[Turn]] = defaultdict(list)
    for turn in answers.values():
        own[turn.user].append(turn)
    return {user: why for user in sorted(own) if (why := reason_to_set_aside(own[user]))}
