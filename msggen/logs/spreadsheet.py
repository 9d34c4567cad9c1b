"""Turns as CSV, one row each."""

import codecs
import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msggen.logs.records import Turn, timestamp
from msggen.operators.features import DEFAULT_COSTS
from msggen.output.terminal import displayable
from msggen.source import Program

MAX_TAG_COLUMNS = 1000
_COLUMNS = (
    *("user", "turn", "id", "said_at", "learner", "message", "targets", "target", "line"),
    *("column", "marks", "candidates", "probability", "seconds", "understood", "taught"),
    *("observation", "rephrases", "tags", "phrase", "condition", "explored", "skipped"),
    "file",
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# A spreadsheet that splits on semicolons or tabs sees new cells inside ours, quoted or not.
_INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=(?:"|[^\S\t\r\n])*[=+\-@＝＋－＠])')
_LONGEST_TARGET = 200


def csv_lines(
    turns: Callable[[], Iterable[Turn]], programs_of: Callable[[Turn], list[Program]]
) -> Iterator[bytes]:
    """The turns are read twice: first for the names of their features and tags."""
    features = dict.fromkeys(DEFAULT_COSTS)
    tags: dict[str, None] = {}
    for turn in turns():
        features.update(dict.fromkeys(turn.features))
        tags.update(dict.fromkeys(turn.tags or ()))
    tag_names = list(islice(tags, MAX_TAG_COLUMNS))
    heading = [*_COLUMNS, *features, *(f"tag_{name}" for name in tag_names)]
    yield codecs.BOM_UTF8 + csv_line(heading)  # Without the mark, Excel misreads UTF-8.
    for turn in turns():
        amounts = (turn.features.get(name, 0) for name in features)
        values = (_tag(turn, name) for name in tag_names)
        yield csv_line([*_cells(turn, programs_of), *amounts, *values])


def csv_line(cells: Iterable[object]) -> bytes:
    """One row, in which no text can run as a formula."""
    line = io.StringIO()
    csv.writer(line).writerow(spreadsheet_text(c) if isinstance(c, str) else c for c in cells)
    return line.getvalue().encode()


def spreadsheet_text(text: str) -> str:
    """Anyone's text for a CSV cell, with an apostrophe before whatever could run as a formula.

    Such a file is often shown in a terminal, so controls but tabs and line ends are made visible.
    """
    text = displayable(text, keep="\t\r\n")
    if text.lstrip().startswith(_FORMULA_STARTS):
        text = "'" + text
    return _INNER_FORMULA.sub("'", text)


def _cells(turn: Turn, programs_of: Callable[[Turn], list[Program]]) -> tuple[object, ...]:
    outcome, slots = turn.outcome, turn.slots
    first = programs_of(turn)[0].span(*slots[0].target) if slots else None
    return (
        *(turn.user, turn.number, turn.id, timestamp(turn.at), turn.learner, turn.text),
        len(slots),
        *((first.text[:_LONGEST_TARGET], first.line, first.column) if first else (None,) * 3),
        " ".join(mark.style for slot in slots for mark in slot.marks),
        sum(len(slot.candidates) for slot in slots),
        math.prod(slot.chosen.probability for slot in slots),
        *(outcome and getattr(outcome, n) for n in ("seconds", "understood", "taught", "number")),
        turn.rephrases,
        None if turn.tags is None else json.dumps(turn.tags, ensure_ascii=False),
        slots[0].chosen.phrase if slots else None,
        _tag(turn, "condition"),
        any(slot.explored for slot in slots),
        outcome and outcome.skipped,
        turn.name,
    )


def _tag(turn: Turn, name: str) -> object:
    value = turn.tags.get(name) if turn.tags else None
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value
