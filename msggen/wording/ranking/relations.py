"""How the places of each piece lie to each candidate.

Every relation is a window of the text in which a place must start, or end. So all of them are
found at once, from running counts of the places in order.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from msggen.operators.terms.layout import starting_at
from msggen.operators.terms.understood import ROUTINE
from msggen.source.index import Index
from msggen.source.items import Bounds
from msggen.source.per_text import per_text

Integers = NDArray[np.int64]
# A place is one number: its start, then its end. No text is this long.
_SHIFT = 1 << 26
_NOWHERE = (0, 0)
_FEW_LINES = 4
_FEW_TOKENS = 3


class LineWindows(NamedTuple):
    own_line: Bounds
    line_above: Bounds
    line_below: Bounds
    lines_above: Bounds
    lines_below: Bounds
    all_above: Bounds
    all_below: Bounds
    heads_it: Bounds
    heads_it_further_out: Bounds
    same_construct: Bounds
    under_its_line: Bounds
    heads_its_routine: Bounds
    around_that_heading: Bounds
    same_routine: Bounds


_OWN = (
    *("is it", "opens it", "is opened by it", "in its first line", "further in it"),
    *("right after it", "soon after it", "earlier on its line", "later on its line"),
    *("calls it", "closes it", "right before it", "soon before it", "holds it"),
)
RELATIONS = (*_OWN, *LineWindows._fields)
_FIRST_BY_END = _OWN.index("closes it")


def line_windows(index: Index, line: int) -> LineWindows:
    known = _known_lines(index)
    if line not in known:
        known[line] = _line_windows(index, line)
    return known[line]


@per_text
def _known_lines(index: Index) -> dict[int, LineWindows]:
    return {}


def _line_windows(index: Index, line: int) -> LineWindows:
    starts, tokens, size = index.lines.starts, index.tokens, len(index.text) + 1

    def lines(first: int, last: int) -> Bounds:
        stop = starts[last + 1] if last + 1 < len(starts) else size
        return (starts[max(first, 0)], stop) if first < len(starts) and last >= 0 else _NOWHERE

    def line_at(offset: int) -> Bounds:
        return lines(index.line_of(offset), index.line_of(offset))

    start, stop = own = lines(line, line)
    low, high = tokens.window(*own)
    first = max(tokens.starts[low], start) if low < high else start
    around = [held for _, held in index.structures("statement").holders(first, first + 1)]
    around += [held for _, held in index.structures("case_branch").holders(first, first + 1)[:1]]
    outer = sorted((held for held in around if held[0] < start), reverse=True)
    outer = [held for held in outer if not starting_at(index, "block", held[0])] or outer
    routines = ROUTINE.items(index, own).holders(first, first + 1)
    routines = routines or index.structures("class").holders(first, first + 1)
    routines = routines or index.structures("record").holders(first, first + 1)
    routine = routines[0][1] if routines else _NOWHERE
    heading = index.line_of(routine[0])
    headed = [held[1] for held in (*around, routine) if start <= held[0] < stop]
    return LineWindows(
        own,
        line_at(tokens.starts[low - 1]) if low else _NOWHERE,
        line_at(tokens.starts[high]) if high < tokens.size else _NOWHERE,
        lines(line - _FEW_LINES, line - 1),
        lines(line + 1, line + _FEW_LINES),
        (0, start),
        (stop, size),
        line_at(outer[0][0]) if outer else _NOWHERE,
        line_at(outer[1][0]) if outer[1:] else _NOWHERE,
        outer[0] if outer else _NOWHERE,
        (stop, max([stop, *headed])),
        lines(heading, heading) if routines else _NOWHERE,
        lines(heading - _FEW_LINES, heading + 1) if routines else _NOWHERE,
        routine,
    )


def _own_windows(index: Index, starts: Integers, ends: Integers, lines: Integers) -> Integers:
    """For each relation and candidate, the numbers between which a place must lie."""
    token_starts, token_ends, calls = _token_arrays(index)
    first, after = np.searchsorted(token_ends, starts, "right"), np.searchsorted(token_starts, ends)

    def token(offsets: Integers, at: Integers) -> Integers:
        return offsets.take(at, mode="clip")

    before_end = np.minimum(token(token_ends, first - 1), starts)
    next_start = np.maximum(token(token_starts, after), ends)
    line_start, line_stop = lines
    call = token(calls, first)
    own = starts * _SHIFT + ends
    by_start = np.array(
        [
            (starts + 1, np.minimum(ends, line_stop)),
            (line_stop, ends),
            (ends, next_start + 1),
            (next_start + 1, token(token_starts, after + _FEW_TOKENS) + 1),
            (line_start, starts),
            (ends, line_stop),
            (call, call + 1),
        ]
    )
    by_place = [(own, own + 1), (starts * _SHIFT, own), (own + 1, (starts + 1) * _SHIFT)]
    by_end = [
        (ends, ends + 1),
        (before_end, starts + 1),
        (token(token_ends, first - 1 - _FEW_TOKENS), before_end),
        (starts + 1, starts + 1),
    ]
    return np.concatenate([by_place, by_start * _SHIFT, by_end])


@per_text
def _token_arrays(index: Index) -> tuple[Integers, Integers, Integers]:
    """Each token's start and end, and where the name starts whose brackets it stands in."""
    tokens = index.tokens
    starts, ends = (np.array([0, *offsets], np.int64) for offsets in (tokens.starts, tokens.ends))
    calls = np.full(len(starts), -1, np.int64)
    opened: list[int] = []
    for at, text in enumerate(index.token_texts, 1):
        if text in ("(", "["):
            opened.append(starts[at - 1])
        calls[at] = opened[-1] if opened else -1
        if text in (")", "]") and opened:
            opened.pop()
    return starts, ends, calls


class Tally:
    """Counts of the places of each piece, by where they start and by where they end."""

    def __init__(self, places: Sequence[Sequence[Bounds]]) -> None:
        owners = np.repeat(np.arange(len(places)), list(map(len, places)))
        flat = [offset for each in places for place in each for offset in place]
        starts, ends = np.array(flat, np.int64).reshape(-1, 2).T
        self._by_start = self._running(starts * _SHIFT + ends, owners, len(places))
        self._by_end = self._running(ends, owners, len(places))

    @staticmethod
    def _running(
        keys: Integers, owners: Integers, pieces: int
    ) -> tuple[Integers, NDArray[np.int16]]:
        order = keys.argsort()
        counts = np.zeros((len(keys) + 1, pieces), np.int16)
        counts[np.arange(1, len(keys) + 1), owners[order]] = 1
        return keys[order], counts.cumsum(axis=0, dtype=np.int16)

    def started(self, offsets: Integers) -> NDArray[np.int16]:
        """How many places of each piece start before each offset."""
        return self._below(self._by_start, offsets * _SHIFT)

    def ended(self, offsets: Integers) -> NDArray[np.int16]:
        return self._below(self._by_end, offsets)

    @staticmethod
    def _below(running: tuple[Integers, NDArray[np.int16]], keys: Integers) -> NDArray[np.int16]:
        return running[1].take(np.searchsorted(running[0], keys), axis=0)

    def relations(self, index: Index, candidates: Sequence[Bounds]) -> NDArray[np.bool_]:
        """Whether each relation holds, for each candidate and piece."""
        starts, ends = np.array(candidates, np.int64).reshape(-1, 2).T
        numbers = [index.line_of(start) for start, _ in candidates]
        lines = {line: at for at, line in enumerate(dict.fromkeys(numbers))}
        line_of = [lines[line] for line in numbers]
        by_line = np.array([line_windows(index, line) for line in lines], np.int64)
        by_line = by_line.reshape(-1, len(LineWindows._fields), 2).transpose(1, 2, 0)
        own = _own_windows(index, starts, ends, by_line[0][:, line_of])
        begun = self._below(self._by_start, own[:_FIRST_BY_END])
        ended = self.ended(own[_FIRST_BY_END:])
        ended[-1, 1] = self.started(starts + 1)  # What has started and not ended holds it.
        on_lines = self.started(by_line)
        in_window = [counts[:, 1] > counts[:, 0] for counts in (begun, ended, on_lines)]
        return np.concatenate([*in_window[:2], in_window[2][:, line_of]])
