"""Text that stands among the code: notes with no comment marks, and pasted line numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msggen import Program
from tutor_demo.checker.repair.edits import Trial
from tutor_demo.checker.report import Finding
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import ILLEGAL, Lexeme, line_around
from tutor_demo.checker.syntax.parsing import Parse
from tutor_demo.editor.edits import Edit, joined
from tutor_demo.locales import tr

_BEFORE_A_NOTE = words("; begin then do else var const type record of repeat")
_OF_CODE = words(":= begin end then until procedure function")
_STARTS_PROSE = frozenset(["NAME", "NUMBER", ILLEGAL, "SIGN", "TIMES"])
_STARTS_OTHER_TEXT = _STARTS_PROSE | words(".. .")
_LINE_NUMBER = re.compile(r"(\d{1,4})(?:[.:)]|(?=\s))(?![\d.]) ?")
_MOST_LINES = 40
_LONGEST_LINE = 200
_COST_OF_PROSE, _COST_OF_OTHER_TEXT = 2.0, 3.15


def pasted_numbers(program: Program, parse: Parse) -> Finding | None:
    """One finding for all the line numbers that were copied with the code."""
    lexemes, first = parse.lexemes, line_around(parse.lexemes, parse.stop).start
    if parse.stop > first + 1 or lexemes[first - 1].key in ("of", ",", "("):
        return None
    starts = (word.start for word in lexemes[first:] if word.leads)
    lines = [_LINE_NUMBER.match(program.text, start) for start in starts]
    numbers = [line for line in lines if line]
    is_label = first > 0 and lexemes[first + 1 : first + 2] and lexemes[first + 1].key == ":"
    if is_label or len(numbers) < 3 or not all(lines[:3]):
        return None
    rising = numbers[:1]
    for number in numbers:
        if 0 < int(number[1]) - int(rising[-1][1]) <= _MOST_LINES:
            rising.append(number)
    if rising[:3] != numbers[:3]:
        return None
    explanation = tr("These lines start with line numbers, which are not part of Pascal.")
    repair = tr("Remove the number at the start of each line.")
    fix = joined(Edit(program.span(*number.span()), "") for number in rising)
    span = program.span(lexemes[first].start, lexemes[first].end)
    return Finding("stray_text", span, explanation, repair, fix)


def prose_edits(program: Program, parse: Parse) -> Iterator[Trial]:
    lexemes, error = parse.lexemes, parse.stop
    heading = next((i for i, w in enumerate(lexemes) if w.key == "program" and w.leads), 0)
    if heading >= max(error, 1) and not parse.stacks[0].after(lexemes[0].terminal):
        yield _comment_out(program, lexemes, 0, heading, 1.2 if heading > 1 else 3.0)
    uses = Counter(lexeme.key for lexeme in lexemes)
    # A note of one word is read as a call, so parsing may stop only on the next line.
    for index in {error, error - 1} & set(range(len(lexemes) - 1)):
        line = line_around(lexemes, index, _LONGEST_LINE)
        starts = [i for i in line if i == line.start or lexemes[i - 1].terminal in _BEFORE_A_NOTE]
        for first in [i for i in starts if i <= index][-2:]:
            stop = line.stop
            cost = _cost(lexemes[first:stop], uses)
            if cost is None:
                continue
            for _ in range(_MOST_LINES):
                yield _comment_out(program, lexemes, first, stop, cost)
                following = line_around(lexemes, stop, _LONGEST_LINE)
                if stop >= len(lexemes) - 1 or not _cost(lexemes[stop : following.stop], uses):
                    break
                stop = following.stop


def _cost(line: Sequence[Lexeme], uses: Counter[str]) -> float | None:
    """What it costs to take the line for a note, or None if it looks like code."""
    terminals = [lexeme.terminal for lexeme in line]
    if not line or _OF_CODE.intersection(terminals) or line[0].key.startswith(("write", "read")):
        return None
    is_word = [lexeme.text[:1].isalpha() for lexeme in line]
    in_a_row = any(all(is_word[at : at + 3]) for at in range(len(line) - 2))
    if in_a_row and terminals[0] in _STARTS_PROSE:
        rare = sum(uses[w.key] <= 2 and w.terminal in ("NAME", ILLEGAL) for w in line)
        if rare >= 2 and terminals[-1] not in (";", "do", "of"):
            return _COST_OF_PROSE
    if terminals[-1] == ";" or terminals[0] not in _STARTS_OTHER_TEXT or len(line) == 1:
        return None
    if terminals[0] == "NAME":
        is_text = all(is_word[:2]) and uses[line[0].key] <= 2 and ":" not in terminals
    else:
        is_text = terminals[1] != ":"
    return _COST_OF_OTHER_TEXT if is_text else None


def _comment_out(
    program: Program, lexemes: Sequence[Lexeme], first: int, stop: int, cost: float
) -> Trial:
    span = program.span(lexemes[first].start, lexemes[stop - 1].end)
    pairs = [("{ ", " }"), ("(* ", " *)")]
    usable = [(o, c) for o, c in pairs if o.strip() not in span.text and c.strip() not in span.text]
    finding = Finding(
        "stray_text",
        span,
        tr("This is not Pascal, and it is not in a comment."),
        tr('If it is a note, put it between "{" and "}". If not, remove it.'),
        span.text.join(usable[0]) if usable else None,
    )
    return Trial(first, stop, (), cost, finding)
