"""One replayed turn in a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log
from typing import ClassVar, cast

from rich.console import ConsoleOptions, Group
from rich.text import Text

from msggen.logs.records import Candidate, Slot, Turn, timestamp
from msggen.output.terminal import (
    CONTEXT_LINES,
    WHOLE_LINE_CHARACTERS,
    Excerpt,
    displayable,
    plain_text,
)
from msggen.reference import Mark
from msggen.source import Span

_LISTED_CANDIDATES = 4
_LISTED_CHANGES = 3
_LEAST_CHANGE = 0.005
_REMEMBERED_LINES = 10_000


class _Nearby(Excerpt):
    """Only the lines around the places, even of a short program, so that a turn fits a screen."""

    # The lines around a mark come back turn after turn, and drawing them is most of a replay.
    _drawn: ClassVar[dict[tuple[str, int, str], list[Text]]] = {}

    def _rows_of(self, line: int, styled: bool, room: int, encoding: str) -> Iterable[Text]:
        start, end = self._index.lines.bounds(line)
        is_plain = end < self._edges[0] or start > self._edges[-1]
        if not is_plain or end - start > WHOLE_LINE_CHARACTERS:
            return super()._rows_of(line, styled, room, encoding)
        key = self._index.text[start:end], room, encoding
        if (rows := self._drawn.get(key)) is None:
            if len(self._drawn) > _REMEMBERED_LINES:
                self._drawn.clear()
            rows = self._drawn[key] = list(super()._rows_of(line, styled, room, encoding))
        return rows

    def _lines(self) -> list[int]:
        wanted = {self._index.line_of(edge) for edge in self._edges}
        return [n for n in super()._lines() if min(abs(n - m) for m in wanted) <= CONTEXT_LINES]


def draw(
    turn: Turn,
    targets: Sequence[Span],
    marks: Sequence[Mark],
    before: Mapping[str, float] | None,
    after: Mapping[str, float] | None,
) -> Group:
    parts: list[Text | Excerpt] = [_line(title_of(turn), "dim"), plain_text(turn.text, "bold")]
    parts += _Nearby.for_each_file(targets, marks, "en", is_titled=bool(turn.other_files))
    for target, slot in zip(targets, turn.slots, strict=True):
        parts += _candidates(target, slot)
    parts.append(_line(outcome_of(turn), "bold"))
    if before and after:
        parts += _changes(before, after)
    return Group(*parts)


def without_styles(drawn: Group, options: ConsoleOptions) -> str:
    """A drawn turn as plain lines. With nothing to colour or wrap, rich's layout is spared."""
    rows: list[Text] = []
    for part in drawn.renderables:
        rows += (
            part.rows(options, styled=False) if isinstance(part, Excerpt) else [cast(Text, part)]
        )
    return "\n".join([row.plain for row in rows])


def _line(text: str, style: str = "") -> Text:
    return Text(displayable(text), style)


def _candidates(target: Span, slot: Slot) -> Iterator[Text]:
    yield _line(f"  Chance  Seconds  Ways to point at {target.line}:{target.column}", "dim")
    listed = listed_candidates(slot, _LISTED_CANDIDATES)
    for way in listed:
        said = way is slot.chosen
        row = f"{'>' if said else ' '} {way.probability:6.1%}  {way.cost:7.2f}  {way.phrase}"
        yield _line(row, "" if said else "dim")
    if more := len(slot.candidates) - len(listed):
        yield _line(f"{'':19}and {more} more", "dim")


def listed_candidates(slot: Slot, cheapest: int) -> list[Candidate]:
    """The cheapest few, and the one that was said."""
    return slot.candidates[:cheapest] + [slot.chosen] * (slot.choice >= cheapest)


def title_of(turn: Turn) -> str:
    when = timestamp(turn.at)[:19].replace("T", " ")
    title = f"{turn.user}, turn {turn.number}  {when} UTC  {turn.learner}"
    return f"{title}  (said again)" if turn.rephrases else title


def outcome_of(turn: Turn) -> str:
    if (outcome := turn.outcome) is None:
        return "Never observed."
    if outcome.skipped:
        return f"Skipped after {outcome.seconds:.2f} s, so it would have taken at least that."
    if outcome.taught is None:
        return f"Took {outcome.seconds:.2f} s: too quick to learn from."
    if not outcome.understood:
        return f"Not understood after {outcome.seconds:.2f} s; counted as {outcome.taught:.2f} s."
    return f"Took {outcome.seconds:.2f} s."


def moved_costs(before: Mapping[str, float], after: Mapping[str, float]) -> list[str]:
    """The features whose costs moved, by the largest factor first."""
    moved = {name: abs(log(cost / before[name])) for name, cost in after.items()}
    return sorted((name for name in moved if moved[name] >= _LEAST_CHANGE), key=lambda n: -moved[n])


def _changes(before: Mapping[str, float], after: Mapping[str, float]) -> Iterator[Text]:
    for name in moved_costs(before, after)[:_LISTED_CHANGES]:
        change = after[name] / before[name] - 1
        yield _line(f"  {name:<22}{before[name]:.3f} -> {after[name]:.3f} s  ({change:+.0%})")
