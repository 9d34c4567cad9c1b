"""Recognise a habit from elsewhere at the place where parsing stopped."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from msggen import Program, Span
from tutor_demo.checker.repair.edits import Trial
from tutor_demo.checker.repair.habit_list import HABITS, Habit
from tutor_demo.checker.report import Finding, as_code
from tutor_demo.checker.syntax.lexemes import ILLEGAL, line_around, made_up, read_fragment
from tutor_demo.checker.syntax.parsing import Parse
from tutor_demo.locales import tr

_LOOK_BACK = 12
_LONGEST = 400
_COST = 0.6


def habit_edits(program: Program, parse: Parse) -> Iterator[Trial]:
    """Edits that turn a habit into Pascal. Where no text would do, they insert an illegal token."""
    lexemes, error = parse.lexemes, parse.stop
    for index in range(max(0, error - _LOOK_BACK), min(error + 1, len(lexemes) - 1)):
        start = lexemes[index].start
        if start == lexemes[index].end:
            continue
        for habit, pattern in _patterns():
            match = pattern.match(program.text, start, start + _LONGEST)
            if not match or not _concerns_error(habit, match, parse, index):
                continue
            span = program.span(*match.span("at" if "at" in pattern.groupindex else 0))
            pascal = _pascal_for(habit, match, span)
            code = as_code(_made(habit.example, match, span) if habit.example else pascal or "")
            repair = (
                habit.repair(code=code) if habit.repair else tr("Write {code} here.", code=code)
            )
            finding = Finding(habit.code, span, habit.explanation(), repair, pascal)
            stop = index
            while stop < len(lexemes) - 1 and lexemes[stop].start < match.end():
                stop += 1
            if pascal is None:
                yield Trial(index, stop, [made_up(ILLEGAL)], 0 if habit.is_sure else _COST, finding)
            else:
                text = program.text
                mended = text[start : span.start] + pascal + text[span.end : lexemes[stop - 1].end]
                cost = _COST - 0.001 * min(len(match[0]), 3)
                yield Trial(index, stop, read_fragment(mended, start), cost, finding)


def _concerns_error(habit: Habit, match: re.Match[str], parse: Parse, index: int) -> bool:
    lexemes, error = parse.lexemes, parse.stop
    if habit.starts_statement and not parse.stacks[index].after("if"):
        return False
    if habit.after and lexemes[index - 1].key not in habit.after.split():
        return False
    if habit.read is not None:
        return error - index == habit.read
    on_line = error in line_around(lexemes, index)
    return lexemes[error].start < match.end() or (
        on_line and lexemes[error - 1].start < match.end()
    )


def _pascal_for(habit: Habit, match: re.Match[str], place: Span) -> str | None:
    """The replacement, without blanks that the text round the place already has."""
    if habit.pascal is None:
        return None
    pascal = _made(habit.pascal, match, place)
    text = place.program.text
    if text[place.start - 1 : place.start].isspace():
        pascal = pascal.lstrip(" ")
    return pascal.rstrip(" ") if text[place.end : place.end + 1].isspace() else pascal


def _made(form: str | Callable[[str], str], match: re.Match[str], place: Span) -> str:
    return form(place.text) if callable(form) else match.expand(form)


@cache
def _patterns() -> list[tuple[Habit, re.Pattern[str]]]:
    return [(habit, re.compile(habit.pattern, re.IGNORECASE)) for habit in HABITS]
