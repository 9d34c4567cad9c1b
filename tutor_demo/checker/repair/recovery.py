"""Choose the edit that best explains a syntax error."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, takewhile

from msggen import Program
from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.repair.bodies import missing_main
from tutor_demo.checker.repair.completion import closing_words, finished_before
from tutor_demo.checker.repair.edits import (
    Choice,
    Trial,
    block_edits,
    near_edits,
    respellings,
    wrappings,
)
from tutor_demo.checker.repair.habits import habit_edits
from tutor_demo.checker.repair.layout import CLOSERS, OPENERS, misfits, shapes_layout, unmatched
from tutor_demo.checker.repair.prose import prose_edits
from tutor_demo.checker.repair.quotes import comment_edits, is_open_string, quote_edits
from tutor_demo.checker.repair.wording import is_open_comment
from tutor_demo.checker.syntax.lexemes import ILLEGAL, Lexeme, line_around, made_up
from tutor_demo.checker.syntax.parsing import Parse

_LEAST_PROGRESS = 3
"""How many lexemes past the error an edit must carry the parser to count at all."""
_FAR_ENOUGH = 25
"""From here on, an edit that falls short of the best may have met a second mistake."""
_COST_OF_FALLING_SHORT = 3.5
_COST_OF_A_MISFIT = 0.8
_MOST_BLOCK_PLACES = 70
_MOST_JUDGED = 7
_MOST_MISSING_ENDS = 6
_AFTER_A_BODY = ("procedure", "function", "var", ".", "$END")
_WIDEST_GAP = 4.0
"""Names and types never outweigh a greater difference in cost."""
_LIKELY = 3.2
_GUESS = 4.0
"""An edit this dear is offered only if the line that it makes has no fault."""
_COST_OF_SPOILING = 2.5
_MOST_PLACES_FOR_ENDS = 25
_PLAIN = 1.95
"""An edit this cheap is a better account than a habit for which there is no text to try."""
_COMMON = 2.1
"""An edit this cheap counts as soon as it gets past the error: the next mistake may be close."""
_REST_OF_A_STATEMENT = 12


class Faults:
    """What the names and types of a mended program say about the edit that made it."""

    def __init__(self, meaning: Callable[[Parse], Analysis]) -> None:
        self._meaning = meaning

    def doubt(self, mended: Parse) -> float:
        """The cost of all that is wrong in a program that parses."""
        return self._meaning(mended).doubt

    def in_line(self, mended: Parse, edit: Trial) -> bool:
        """Whether the edited line has a fault, or cannot even be read to its end."""
        lexemes = mended.lexemes
        index = edit.first - (edit.first > 0 and (edit.first == edit.stop or not edit.inserted))
        line = line_around(lexemes, min(index, len(lexemes) - 1))
        if mended.stop < line.stop and not mended.complete:
            return True
        whole = (
            mended if mended.complete else finished_before(mended, line.stop + _REST_OF_A_STATEMENT)
        )
        if whole is None:
            return False
        analysis = self._meaning(whole)
        starts = [
            finding.span.start for finding in analysis.findings if finding.severity == "error"
        ]
        if not analysis.unknown_units:
            starts += [uses[0].name.start for uses in analysis.undeclared.values()]
        return any(lexemes[line.start].start <= start <= lexemes[line[-1]].end for start in starts)


def best_edit(program: Program, parse: Parse, faults: Faults) -> Choice | None:
    """The likeliest edit, or None if no edit is better than a guess."""
    lexemes, error = parse.lexemes, parse.stop
    if is_open_comment(lexemes[error]):
        return None
    habits, layout = list(habit_edits(program, parse)), _Layout(parse)
    tried = [
        (edit, reach)
        for edit in chain(habits, _edits(program, parse, layout))
        if (reach := parse.reach(edit.first, edit.stop, edit.inserted))
        >= min(_least_reach(edit, error), len(lexemes))
        and not _undoes_the_end(parse, reach)
    ]
    if habit := _plain_habit(parse, habits, tried):
        return Choice(habit, None)
    enough = min(error + _FAR_ENOUGH, len(lexemes))
    mends = any(reach >= enough and edit.cost <= _LIKELY for edit, reach in tried)
    if not mends and (closer := _first_of_several_ends(parse, layout)):
        return Choice(closer, None)
    furthest = max((reach for _, reach in tried), default=0)
    scored = [
        (edit.cost + _COST_OF_FALLING_SHORT * (reach < furthest) + layout.cost(edit), edit)
        for edit, reach in tried
        if reach == furthest or reach > error + _FAR_ENOUGH or edit.cost <= _COMMON
    ]
    scored.sort(key=lambda entry: entry[0])
    return _judge(parse, scored[:_MOST_JUDGED], faults)


def _undoes_the_end(parse: Parse, reach: int) -> bool:
    """Whether an edit gets past the last `end.` only by making it no end of the program."""
    lexemes = parse.lexemes
    return reach == len(lexemes) - 1 > parse.stop and lexemes[-2].terminal == "."


def _first_of_several_ends(parse: Parse, layout: "_Layout") -> Trial | None:
    """Where a routine lacks more than one `end`, no single edit gets further.

    So some are tried at each place, with the others at the end of the routine.
    """
    lexemes, error = parse.lexemes, parse.stop
    last = error - 1 if lexemes[error].terminal == "." else error
    if lexemes[error].terminal not in _AFTER_A_BODY or not parse.stacks[last].after("end"):
        return None
    closers = [word for word in closing_words(parse.stacks[last]) or () if word != ";"]
    ends = len(list(takewhile(lambda word: word == "end", closers))) - (last < error)
    closer = [made_up("end"), made_up(";")]
    trials = [
        Trial(place, last, [*closer * here, *lexemes[place:last], *closer * (ends - here)], 0)
        for place in sorted({last, *layout.places()[:_MOST_PLACES_FOR_ENDS]}, reverse=True)
        for here in {1, ends}
        if place <= last and 1 < ends <= _MOST_MISSING_ENDS
    ]
    enough = error + (lexemes[error].terminal != "$END")
    trials = [t for t in trials if parse.reach(t.first, t.stop, t.inserted) >= enough]
    if not trials:
        return None
    place = min(trials, key=layout.cost).first
    return Trial(place, place, closer, 0)


def _least_reach(edit: Trial, error: int) -> int:
    progress = 1 if edit.cost <= _COMMON else _LEAST_PROGRESS
    return max(error + progress, edit.stop + (edit.cost > _COMMON))


def _edits(program: Program, parse: Parse, layout: "_Layout") -> Iterator[Trial]:
    yield from quote_edits(program, parse)
    yield from comment_edits(program, parse)
    yield from prose_edits(program, parse)
    yield from missing_main(program, parse)
    if is_open_string(parse.lexemes[line_around(parse.lexemes, parse.stop)[-1]]):
        return  # the line's tokens are not the ones that the learner meant
    places = layout.places()
    yield from near_edits(parse)
    yield from respellings(parse, range(layout.region.start, parse.stop + 1))
    yield from block_edits(parse, layout.region, places)
    yield from wrappings(parse, places)


def _judge(parse: Parse, scored: Sequence[tuple[float, Trial]], faults: Faults) -> Choice | None:
    """Of the cheapest edits, the one that leaves the names and types in best order."""
    best, lowest, least_doubt = None, float("inf"), None
    for rank, (score, edit) in enumerate(scored):
        if score >= min(lowest - (least_doubt or 0) / 2, scored[0][0] + _WIDEST_GAP):
            break
        mended = Parse(edit.apply(parse.lexemes), parse.stacks[0])
        is_guess = edit.cost >= _GUESS and not edit.finding
        rivals = (other for other, _ in scored[rank + 1 :])
        has_rival = rank > 0 or any(other < score + _COST_OF_SPOILING for other in rivals)
        spoils = (is_guess or (has_rival and not mended.complete)) and faults.in_line(mended, edit)
        if spoils and is_guess:
            continue
        if mended.complete:
            doubt = faults.doubt(mended)
            least_doubt = doubt if least_doubt is None else min(least_doubt, doubt)
        else:  # of the faults in a rival that parses, some may be of its own making
            doubt = (least_doubt or 0) / 2 + (_COST_OF_SPOILING if spoils else 0)
        if score + doubt < lowest:
            best, lowest = Choice(edit, mended if edit.cost <= _LIKELY else None), score + doubt
    return best


def _plain_habit(
    parse: Parse, habits: Sequence[Trial], tried: Sequence[tuple[Trial, int]]
) -> Trial | None:
    """A habit that is surely the mistake, although no text in its place mends the program."""
    if sure := next((edit for edit in habits if edit.cost == 0), None):
        return sure
    enough = min(parse.stop + _FAR_ENOUGH, len(parse.lexemes))
    if any(edit.cost < _PLAIN and (edit.finding or reach >= enough) for edit, reach in tried):
        return None
    block_is_open = unmatched(parse.lexemes)[0] > 0
    for edit in habits:
        if block_is_open and edit.finding and edit.finding.code == "misplaced_declaration":
            continue  # the declaration is in its place, and the block before it is not closed
        has_no_text = [lexeme.terminal for lexeme in edit.inserted] == [ILLEGAL]
        from_c = edit.finding is not None and edit.finding.code.startswith("c_")
        if has_no_text or (from_c and edit.first == parse.stop):
            return edit
    return None


def _changes_blocks(lexemes: Sequence[Lexeme], edit: Trial) -> bool:
    touched = chain(edit.inserted, lexemes[edit.first : edit.stop])
    return any(lexeme.terminal in OPENERS or lexeme.terminal in CLOSERS for lexeme in touched)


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
            or lexemes[index].terminal in ("begin", "end", "else")
            or lexemes[index - 1].terminal in ("then", "do", "else")
        ]
        signs = [lexeme.start for lexeme, weight in self._misfits if weight == 1][:3]
        signs.append(lexemes[self._error].start)
        places.sort(key=lambda index: min(abs(lexemes[index].start - sign) for sign in signs))
        return places[:_MOST_BLOCK_PLACES]

    def cost(self, edit: Trial) -> float:
        """How much worse the indentation fits after the edit: below zero if it fits better."""
        if edit.finding or not _changes_blocks(self._lexemes, edit):
            return 0.0
        first, stop = bisect_left(self._indexes, edit.first), bisect_left(self._indexes, edit.stop)
        shape = [*self._shape[:first], *edit.placed(self._lexemes), *self._shape[stop:]]
        change = sum(weight for _, weight in misfits(shape)) - self._unchanged
        return _COST_OF_A_MISFIT * change
