"""A store's log as JSONL, as CSV for a spreadsheet, or as Vowpal Wabbit's dsjson."""

import codecs
import csv
import io
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec

from msggen.errors import UsageError
from msggen.logs.records import Turn
from msggen.priors import FEATURE_NAMES
from msggen.source import Span
from msggen.store.location import Location
from msggen.store.queries import Store
from msggen.store.writing import write_file

_COLUMNS = (
    *("user", "turn", "id", "said_at", "learner", "message", "targets", "target", "line"),
    *("column", "marks", "candidates", "probability", "seconds", "understood", "taught"),
    *("observation", "rephrases", "tags", *FEATURE_NAMES),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_LONGEST_TARGET = 200


def export(
    store: Location, output: Location, format: str = "jsonl", *, user: str | None = None
) -> None:
    """Write the log of one user or of all to a file that only its owner can read."""
    with exported(store, format, user) as lines:
        write_file(output, lines, store)


@contextmanager
def exported(location: Location, format: str, user: str | None) -> Iterator[Iterator[bytes]]:
    """The lines of an export, from one moment of the store."""
    if format not in _WRITERS:
        raise UsageError(f"{format!r} is not a format. They are: {', '.join(_WRITERS)}.")
    with Store(location, "read") as store, store.transaction(write=False):
        if user is not None:
            store.require(user)
        yield _WRITERS[format](store, user)


def _jsonl(store: Store, user: str | None) -> Iterator[bytes]:
    return (line + b"\n" for line in store.lines(user))


def _turns(store: Store, user: str | None) -> Iterator[Turn]:
    for name in store.users() if user is None else [user]:
        yield from store.turns(name)


def _csv(store: Store, user: str | None) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _csv_line(_COLUMNS)  # Without the mark, Excel misreads UTF-8.
    program = store.programs()
    for turn in _turns(store, user):
        first = program(turn.program).span(*turn.slots[0].target) if turn.program else None
        yield _csv_line(_row(turn, first))


def _row(turn: Turn, first: Span | None) -> tuple[object, ...]:
    outcome = turn.outcome
    return (
        *(turn.user, turn.number, turn.id, timestamp(turn.at), turn.learner, turn.text),
        len(turn.slots),
        *((first.text[:_LONGEST_TARGET], first.line, first.column) if first else (None,) * 3),
        " ".join(mark.style for slot in turn.slots for mark in slot.marks),
        sum(len(slot.candidates) for slot in turn.slots),
        math.prod(slot.chosen.probability for slot in turn.slots),
        *(outcome and getattr(outcome, n) for n in ("seconds", "understood", "taught", "number")),
        turn.rephrases,
        None if turn.tags is None else json.dumps(turn.tags, ensure_ascii=False),
        *(turn.features.get(name, 0) for name in FEATURE_NAMES),
    )


def _csv_line(cells: tuple[object, ...]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_never_a_formula, cells))
    return line.getvalue().encode()


def _never_a_formula(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return "'" + cell
    return cell


def _dsjson(store: Store, user: str | None) -> Iterator[bytes]:
    for turn in _turns(store, user):
        if outcome := turn.outcome:
            cost = outcome.seconds if outcome.taught is None else outcome.taught
            yield msgspec.json.encode(_event(turn, cost)) + b"\n"


def _event(turn: Turn, cost: float) -> dict[str, Any]:
    """The choice for the first target. The rest of the message is context."""
    first = turn.slots[0] if turn.slots else None
    offered = [(c.features, c.probability) for c in first.candidates] if first else [({}, 1.0)]
    choice = first.choice if first else 0
    rest = {name: n - offered[choice][0].get(name, 0) for name, n in turn.features.items()}
    order = [choice, *(index for index in range(len(offered)) if index != choice)]
    # Vowpal Wabbit learns nothing, silently, unless the label comes before the context.
    return {
        "_label_cost": cost,
        "_label_probability": offered[choice][1],
        "_label_Action": choice + 1,
        "_labelIndex": choice,
        "Timestamp": timestamp(turn.at),
        "Version": "1",
        "EventId": turn.id,
        "a": [index + 1 for index in order],
        "c": {
            "User": {"name": turn.user},
            "Message": {name: n for name, n in rest.items() if n},
            "_multi": [{"Reference": features} for features, _ in offered],
        },
        "p": [offered[index][1] for index in order],
    }


def timestamp(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


_WRITERS = {"jsonl": _jsonl, "csv": _csv, "dsjson": _dsjson}
