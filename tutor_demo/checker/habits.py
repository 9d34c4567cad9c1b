"""Spellings that come from C, Python, mathematics or a word processor."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msggen import Program
from tutor_demo.checker.edits import Edit
from tutor_demo.checker.lexemes import ILLEGAL, line_around, made_up, read_fragment
from tutor_demo.checker.parsing import Parse
from tutor_demo.checker.report import Finding, quoted


class _Habit(NamedTuple):
    code: str
    pattern: str
    """Matched on the text from the start of a token. The group `at` narrows the place."""
    pascal: str | None
    """A template for what to write in its place."""
    explanation: str
    repair: str | None = None


_NAME = r"[a-z_]\w*"
_TYPES = "int|float|double|bool|char|long|integer|real|boolean|string"
_IN_VAR = 'Declare it in the "var" section above "begin", as in "var count: integer;".'
_ONE_WORD = "A name is one word of the letters A to Z, digits and underscores."
_HABITS = (
    _Habit("c_not_equal", r"!=|/=|~=|≠", "<>", 'Pascal writes "not equal" as "<>".'),
    _Habit("c_equals", r"===?", "=", 'Pascal compares with a single "=".'),
    _Habit("equals_for_assign", r"==|<-|=:|;=|::=", ":=", 'Pascal assigns with ":=".'),
    _Habit("c_and", r"&&?(?![a-z])|&&", " and ", 'Pascal joins conditions with the word "and".'),
    _Habit("c_or", r"\|\|?", " or ", 'Pascal joins conditions with the word "or".'),
    _Habit("c_not", r"!(?!=)", "not ", 'Pascal reverses a condition with the word "not".'),
    _Habit("c_modulo", r"%", " mod ", 'Pascal writes the remainder of a division as "mod".'),
    _Habit("c_increment", r"\+\+", " += 1", 'Pascal has no "++".', 'Write "n := n + 1" or "inc(n)".'),
    _Habit("c_increment", r"--", " -= 1", 'Pascal has no "--".', 'Write "n := n - 1" or "dec(n)".'),
    _Habit("c_comment", r"(?s)/\*([^{}]*?)\*/", r"{\1}", "A Pascal comment stands between braces."),
    _Habit("c_comment", r"(?P<at>#)(?![\d$])[^\r\n]*", "//", 'A one-line comment starts with "//".'),
    _Habit("else_if", r"(?:elif|elsif|elseif)\b", "else if", 'Pascal writes "else if" as two words.'),
    _Habit("end_word", r"end[ _]?(?:if|while|for|case)\b", "end", 'Every block ends with plain "end".'),
    _Habit("double_quotes", r'"([^"\'\r\n]*)["\']', r"'\1'", "Pascal puts text in single quotes."),
    _Habit("double_quotes", r'"[^"\r\n]*"', None, "Pascal puts text in single quotes.",
           "Use single quotes, and write an apostrophe inside the text twice."),
    _Habit("wrong_quotes", r"[‘’“”`´]([^‘’“”`´'\r\n]*)[‘’“”`´']", r"'\1'",
           "These are not the plain single quotes that Pascal puts round text."),
    _Habit("wrong_operator", r"=>|≥|>[ \t]+=", ">=", 'Pascal writes "at least" as ">=".'),
    _Habit("wrong_operator", r"=<|≤|<[ \t]+=", "<=", 'Pascal writes "at most" as "<=".'),
    _Habit("wrong_operator", r"<[ \t]+>|not[ \t]*=", "<>", 'Pascal writes "not equal" as "<>".'),
    _Habit("wrong_operator", r"×|·", "*", 'Pascal multiplies with "*".'),
    _Habit("wrong_operator", r"÷|\\", "/", 'Pascal divides with "/" or "div".'),
    _Habit("wrong_operator", r"[–−]", "-", "This dash is not the plain minus sign."),
    _Habit("wrong_operator", r"\^(?=[ \t]*[\w(])", None, 'In Pascal "^" does not raise to a power.',
           'Multiply, or use "sqr" for a square.'),
    _Habit("wrong_token", r":[ \t]+=", ":=", 'There is no space inside ":=".'),
    _Habit("wrong_token", r"\.\.\.|…", "..", "A range has exactly two dots."),
    _Habit("wrong_token", r"->", "^.", 'Pascal reaches a field through a pointer with "^.".'),
    _Habit("misspelt_keyword", r"down[ \t]+to\b", "downto", '"downto" is one word.'),
    _Habit("bad_number", r"(?<![\w.)\]])\.(\d+)", r"0.\1", "A number needs a digit before its point."),
    _Habit("bad_number", r"(?<![\w.])(\d+),(\d+)", r"\1.\2", "Pascal writes decimals with a point."),
    _Habit("c_return", r"return\b(?=[ \t]+[^ \t:;])", None, 'Pascal has no "return".',
           "Assign the result to the function's name."),
    _Habit("for_step", r"(?:step|by)[ \t]+-?\w+", None, 'A "for" loop always goes in steps of one.',
           'Remove the step, or use a "while" loop.'),
    _Habit("c_for", r"for[ \t]*(?P<at>\([^\r\n]*\))", None, "A Pascal loop has no parentheses here.",
           'Write it as "for i := 1 to 10 do".'),
    _Habit("c_declaration", rf"(?:{_TYPES})[ \t]+{_NAME}(?=[ \t]*[;,=:)])(?<!then)", None,
           "In Pascal the name comes first, then a colon and the type.", _IN_VAR),
    _Habit("misplaced_declaration", rf"(?P<at>var)\s+{_NAME}\s*[:,]", None,
           "Variables cannot be declared among the statements.", _IN_VAR),
    _Habit("bad_name", r"(?<=program )\w+(?:[ \t-]+\w+)+(?=[ \t]*;)", None, _ONE_WORD,
           "Join the parts into one word."),
    _Habit("bad_name", rf"\d+{_NAME}(?=[ \t]*(?:[,;(]|:(?!=)))", None,
           "A name cannot start with a digit.", "Start the name with a letter."),
)  # fmt: skip
_LOOK_BACK = 3
_COST = 0.6
# With no text to try, a habit is known by where the parser stopped.
_ONLY_AT_THE_ERROR = {"misplaced_declaration", "for_step", "c_for"}


def habit_edits(program: Program, parse: Parse) -> Iterator[Edit]:
    """Edits that turn a habit at the error into Pascal. One with no lexemes ends the check."""
    lexemes, error = parse.lexemes, parse.stop
    for index in range(max(0, error - _LOOK_BACK), min(error + 1, len(lexemes) - 1)):
        start = lexemes[index].start
        if start == lexemes[index].end:
            continue
        for habit in _HABITS:
            match = re.compile(habit.pattern, re.I).match(program.text, start, start + 2000)
            if not match or not _concerns_error(habit, match, parse, index):
                continue
            place = "at" if "at" in match.re.groupindex else 0
            span = program.span(*match.span(place))
            pascal = habit.pascal and _spaced(program.text, match.expand(habit.pascal), match)
            repair = habit.repair or f"Write {quoted((pascal or '').strip())} here."
            finding = Finding(habit.code, span, habit.explanation, repair, pascal)
            stop = index
            while stop < len(lexemes) - 1 and lexemes[stop].start < match.end():
                stop += 1
            if pascal is None:
                yield Edit(index, stop, [made_up(ILLEGAL)], _COST, finding)
            else:
                rest = program.text[span.end : lexemes[stop - 1].end]
                cost = _COST - 0.001 * min(len(match[0]), 3)
                yield Edit(index, stop, read_fragment(pascal + rest, start), cost, finding)


def _concerns_error(habit: _Habit, match: re.Match[str], parse: Parse, index: int) -> bool:
    lexemes, error = parse.lexemes, parse.stop
    at_error = lexemes[error].start
    if habit.code == "misplaced_declaration":
        before = [w.terminal for w in lexemes[:error] if w.terminal in ("begin", "end", "record")]
        is_open = before.count("begin") + before.count("record") > before.count("end")
        return index == error and is_open and before[-1:] != ["record"]
    if habit.code == "c_for":
        return index == error - 1
    if habit.code in _ONLY_AT_THE_ERROR:
        return index == error
    if habit.code == "c_declaration":
        return at_error < match.end() and lexemes[index - 1].key not in (":", "of", "=")
    if habit.code == "bad_name" and match[0][0].isdigit():
        return index == error
    if habit.pattern.startswith(r"\^"):
        return (
            index == error - 1
            and lexemes[index - 1].terminal in ("NAME", ")", "]")
            or (index == error and lexemes[index - 1].terminal == "NUMBER")
        )
    on_line = error in line_around(lexemes, index)
    return at_error < match.end() or (on_line and lexemes[error - 1].start < match.end())


def _spaced(text: str, pascal: str, match: re.Match[str]) -> str:
    """The replacement, without blanks that the text round it already has."""
    if text[match.start() - 1 : match.start()].isspace():
        pascal = pascal.lstrip(" ")
    return pascal.rstrip(" ") if text[match.end() : match.end() + 1].isspace() else pascal
