"""Choose the edit that best explains a syntax error."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from msggen import Program
from tutor_demo.checker.edits import Edit, block_edits, near_edits, respellings, wrappings
from tutor_demo.checker.habits import habit_edits
from tutor_demo.checker.layout import CLOSERS, OPENERS, misfits, shapes_layout
from tutor_demo.checker.lexemes import ILLEGAL, Lexeme, line_around
from tutor_demo.checker.parsing import Parse
from tutor_demo.checker.quotes import comment_edits, is_open_string, quote_edits
from tutor_demo.checker.wording import is_open_comment

_LEAST_PROGRESS = 3
"""How many lexemes past the error an edit must carry the parser to count at all."""
_FAR_ENOUGH = 25
"""From here on, an edit that falls short of the best may have met a second mistake."""
_COST_OF_FALLING_SHORT = 3.5
_COST_OF_A_MISFIT = 0.8
_MOST_BLOCK_PLACES = 70
_MOST_JUDGED = 7


class Choice(NamedTuple):
    edit: Edit
    sure: bool
    """Whether the mended program is a sound base for looking further."""


def best_edit(program: Program, parse: Parse, doubt: Callable[[Parse], float]) -> Choice | None:
    """The likeliest edit. `doubt` is the cost of all that is wrong in a program that parses."""
    lexemes, error = parse.lexemes, parse.stop
    if is_open_comment(lexemes[error]):
        return None
    habits = list(habit_edits(program, parse))
    layout = _Layout(parse)
    edits = chain(habits, quote_edits(program, parse), comment_edits(program, parse))
    if not is_open_string(lexemes[line_around(lexemes, error)[-1]]):
        region = range(layout.region.start, error + 1)
        places = layout.places()
        near = chain(near_edits(parse), respellings(parse, region))
        edits = chain(edits, near, block_edits(parse, places), wrappings(parse, places))
    tried = [
        (edit, reach)
        for edit in edits
        if (reach := parse.reach(edit.first, edit.stop, edit.inserted))
        >= min(max(error + _LEAST_PROGRESS, edit.stop + 1), len(lexemes))
    ]
    furthest = max((reach for _, reach in tried), default=0)
    if (habit := _plain_habit(parse, habits, tried)) is not None:
        return Choice(habit, False)
    scored = []
    for edit, reach in tried:
        if reach == furthest or reach > error + _FAR_ENOUGH or edit.finding:
            shortfall = _COST_OF_FALLING_SHORT * (reach < furthest)
            scored.append((edit.cost + shortfall + layout.cost(edit), edit, reach))
    scored.sort(key=lambda entry: entry[0])
    best, lowest, least_doubt = None, float("inf"), float("inf")
    for score, edit, reach in scored[:_MOST_JUDGED]:
        if score >= lowest:
            break
        if reach == len(lexemes):
            remaining = doubt(Parse(edit.apply(lexemes), parse.stacks[0]))
            least_doubt = min(least_doubt, remaining)
            score += remaining
        elif furthest == len(lexemes):
            score += min(least_doubt, _COST_OF_FALLING_SHORT)
        if score < lowest:
            best, lowest = Choice(edit, edit.cost <= 3.2), score
    return best


def _plain_habit(
    parse: Parse, habits: Sequence[Edit], tried: Sequence[tuple[Edit, int]]
) -> Edit | None:
    """A habit that is surely the mistake, although no text in its place mends the program."""
    if any(edit.finding for edit, _ in tried):
        return None
    for edit in habits:
        has_no_text = [lexeme.terminal for lexeme in edit.inserted] == [ILLEGAL]
        from_c = edit.finding is not None and edit.finding.code.startswith("c_")
        if has_no_text or (from_c and edit.first == parse.stop):
            return edit
    return None


class _Layout:
    """The indentation of the routine in which parsing stopped."""

    def __init__(self, parse: Parse) -> None:
        lexemes, error = self._lexemes, self._error = parse.lexemes, parse.stop
        headings = [i for i, w in enumerate(lexemes) if w.terminal in ("procedure", "function")]
        # One heading further back, since a routine may hold another.
        after = bisect_left(headings, error)
        first = headings[after - 2] if after > 1 else 0
        stop = next((i for i in headings[after:] if i > error), len(lexemes) - 1)
        self.region = range(first, stop)
        self._indexes = [i for i in self.region if shapes_layout(lexemes[i], lexemes[i + 1])]
        self._shape = [lexemes[index] for index in self._indexes]
        self._misfits = misfits(self._shape)
        self._unchanged = sum(weight for _, weight in self._misfits)

    def places(self) -> list[int]:
        """Where a block could start or end, nearest first to the error or an early misfit."""
        lexemes = self._lexemes
        places = [
            index
            for index in range(self.region.start, self._error + 1)
            if lexemes[index].leads
            or lexemes[index].terminal in ("begin", "end")
            or lexemes[index - 1].terminal in ("then", "do", "else")
        ]
        signs = [lexeme.start for lexeme, weight in self._misfits if weight == 1][:3]
        signs.append(lexemes[self._error].start)
        places.sort(key=lambda index: min(abs(lexemes[index].start - sign) for sign in signs))
        return places[:_MOST_BLOCK_PLACES]

    def cost(self, edit: Edit) -> float:
        """How much worse the indentation fits after the edit: below zero if it fits better."""
        touched: list[Lexeme] = [*edit.inserted, *self._lexemes[edit.first : edit.stop]]
        if edit.finding or not any(w.terminal in OPENERS or w.terminal in CLOSERS for w in touched):
            return 0.0
        first, stop = bisect_left(self._indexes, edit.first), bisect_left(self._indexes, edit.stop)
        shape = [*self._shape[:first], *edit.placed(self._lexemes), *self._shape[stop:]]
        change = sum(weight for _, weight in misfits(shape)) - self._unchanged
        return _COST_OF_A_MISFIT * change
