"""A study's features and times as CSV, with nothing that says who took part or what they read."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msggen.analysis.study.answers import StudyAnswer
from msggen.logs.records import Turn
from msggen.logs.spreadsheet import csv_line
from msggen.logs.study import Reason

_COLUMNS = ("person", "sitting", "pair", "order", "condition", "channels", "seconds", "found")


def anonymous_csv(
    answers: Mapping[StudyAnswer, Turn], set_aside: Mapping[str, Reason]
) -> Iterator[bytes]:
    """A line for each answer. It has no names, phrases, places, dates, ids or other tags."""
    features = sorted({name for turn in answers.values() for name in turn.features})
    yield csv_line((*_COLUMNS, *features, "set_aside"))
    own: defaultdict[str, list[StudyAnswer]] = defaultdict(list)
    for answer in sorted(answers, key=lambda answer: answers[answer].number):
        own[answer.user].append(answer)
    people = list(own.values())
    random.SystemRandom().shuffle(people)  # In any fixed order, a class list would name them.
    for person, given in enumerate(people, 1):
        sittings: dict[str, int] = {}
        for order, answer in enumerate(given, 1):
            turn, place = answers[answer], answer.place
            sitting = sittings.setdefault(place.sitting, len(sittings) + 1)
            channels = " ".join(turn.settings.channels)
            labels = person, sitting, place.pair, order, place.condition, channels
            amounts = (round(turn.features.get(name, 0), 4) for name in features)
            outcome = round(answer.seconds, 3), int(answer.found)
            yield csv_line((*labels, *outcome, *amounts, set_aside.get(answer.user, "")))
