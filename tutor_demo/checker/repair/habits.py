"""Recognise a habit from elsewhere at the place where parsing stopped."""

import re
from collections.abc import Iterator

from msggen import Program
from tutor_demo.checker.repair.edits import Edit
from tutor_demo.checker.repair.habit_list import HABITS, Habit
from tutor_demo.checker.report import Finding, quoted
from tutor_demo.checker.syntax.lexemes import ILLEGAL, line_around, made_up, read_fragment
from tutor_demo.checker.syntax.parsing import Parse

_LOOK_BACK = 3
_LONGEST = 400
_COST = 0.6


def habit_edits(program: Program, parse: Parse) -> Iterator[Edit]:
    """Edits that turn a habit into Pascal. Where no text would do, they insert an illegal token."""
    lexemes, error = parse.lexemes, parse.stop
    for index in range(max(0, error - _LOOK_BACK), min(error + 1, len(lexemes) - 1)):
        start = lexemes[index].start
        if start == lexemes[index].end:
            continue
        for habit in HABITS:
            match = re.compile(habit.pattern, re.I).match(program.text, start, start + _LONGEST)
            if not match or not _concerns_error(habit, match, parse, index):
                continue
            place = "at" if "at" in match.re.groupindex else 0
            span = program.span(*match.span(place))
            pascal = habit.pascal and _spaced(program.text, match.expand(habit.pascal), match)
            shown = quoted((pascal or "").strip())
            # Double quotes round a string would look like part of the repair.
            shown = shown[1:-1] if shown[1] == "'" else shown
            repair = habit.repair or f"Write {shown} here."
            finding = Finding(habit.code, span, habit.explanation, repair, pascal)
            stop = index
            while stop < len(lexemes) - 1 and lexemes[stop].start < match.end():
                stop += 1
            if pascal is None:
                yield Edit(index, stop, [made_up(ILLEGAL)], _COST, finding)
            else:
                text = program.text
                mended = text[start : span.start] + pascal + text[span.end : lexemes[stop - 1].end]
                cost = _COST - 0.001 * min(len(match[0]), 3)
                yield Edit(index, stop, read_fragment(mended, start), cost, finding)


def _concerns_error(habit: Habit, match: re.Match[str], parse: Parse, index: int) -> bool:
    lexemes, error = parse.lexemes, parse.stop
    if habit.code == "misplaced_declaration" and not parse.stacks[index].after("if"):
        return False
    follows_colon = lexemes[index - 1].key in (":", "of", "=")
    if habit.code == "c_declaration" and follows_colon != match[0].endswith("]"):
        return False
    if habit.read is not None:
        return error - index == habit.read
    on_line = error in line_around(lexemes, index)
    return lexemes[error].start < match.end() or (
        on_line and lexemes[error - 1].start < match.end()
    )


def _spaced(text: str, pascal: str, match: re.Match[str]) -> str:
    """The replacement, without blanks that the text round it already has."""
    if text[match.start() - 1 : match.start()].isspace():
        pascal = pascal.lstrip(" ")
    return pascal.rstrip(" ") if text[match.end() : match.end() + 1].isspace() else pascal
