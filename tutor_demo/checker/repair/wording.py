"""Put an edit, or a syntax error that no edit mends, into a beginner's words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from msggen import Program, Span
from tutor_demo.checker.repair.edits import OTHER_REPLACEMENT, Edit, keyword_like
from tutor_demo.checker.repair.habit_list import without_accents
from tutor_demo.checker.repair.layout import CLOSERS, OPENERS, innermost_open
from tutor_demo.checker.repair.quotes import is_open_string, unclosed_string
from tutor_demo.checker.report import Finding, Fix, quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import (
    END_OF_TEXT,
    ILLEGAL,
    Lexeme,
    line_end,
    made_up,
    margin_at,
)
from tutor_demo.checker.syntax.parsing import Parse

_MISSING = {
    ";": ("semicolon", "A semicolon is needed to separate this from what comes next."),
    ",": ("comma", "The items of a list need a comma between them."),
    ":": ("colon", "A colon is needed before what follows."),
    ".": ("period", "A full stop is needed here."),
    "(": ("open_paren", "A closing parenthesis further on has no opening one."),
    ")": ("close_paren", "A parenthesis was opened and is not closed."),
    "[": ("open_bracket", "A closing square bracket further on has no opening one."),
    "]": ("close_bracket", "A square bracket was opened and is not closed."),
    ":=": ("assign", 'A variable gets its value with ":=".'),
    "=": ("operator", 'An "=" or another comparison is needed here.'),
    "SIGN": ("operator", "Two values stand side by side with no operator between them."),
    "TIMES": ("operator", "Two values stand side by side with no operator between them."),
    "NAME": ("operand", "A name or a value is needed here."),
    "NUMBER": ("operand", "A value is needed here."),
    "begin": ("begin", 'The statements that follow need a "begin" before them.'),
    "end": ("end", 'A block was opened and has no "end".'),
    "until": ("until", 'A "repeat" loop ends with "until" and a condition.'),
    "then": ("then", 'The condition of an "if" is followed by "then".'),
    "do": ("do", 'The word "do" is needed before the statement that follows.'),
    "of": ("of", 'The word "of" is needed here.'),
    "var": ("var", 'Variables are declared after the word "var".'),
}
_EXTRA = {
    ";": ("extra_semicolon", "A semicolon cannot stand here: what it ends is not finished."),
    ")": ("extra_close_paren", "This parenthesis closes nothing."),
    "(": ("extra_open_paren", "This parenthesis is never closed."),
    "end": ("extra_end", 'This "end" has no "begin" to go with it.'),
    "begin": ("extra_begin", 'This "begin" has no "end" to go with it.'),
    ILLEGAL: ("illegal_character", "Pascal does not use this outside strings and comments."),
}
_WRONG = {
    ("=", ":="): ("equals_for_assign", '"=" compares two values. To assign one, Pascal uses ":=".'),
    (":=", "="): (
        "assign_for_equals",
        '":=" assigns to a variable. To compare or define, use "=".',
    ),
    (";", "."): ("missing_period", 'The last "end" of a program is followed by a full stop.'),
    (".", ";"): ("wrong_token", 'Only the last "end" of a program is followed by a full stop.'),
    (":", "/"): ("wrong_operator", 'Pascal divides with "/", or with "div" for integers.'),
    (",", "and"): ("wrong_operator", 'Pascal joins conditions with "and" or "or".'),
    ("procedure", "function"): ("wrong_token", "A routine that gives a result is a function."),
}
_PAIRS = {
    ")": (words("("), words(")")),
    "]": (words("["), words("]")),
    "end": (OPENERS, CLOSERS),
    "until": (OPENERS, CLOSERS),
}
# The first of these terminals that can come next says what the parser is waiting for.
_EXPECTED = (
    ("if", "a statement"),
    ("procedure", 'a declaration or "begin"'),
    ("NUMBER", "a value"),
    ("NAME", "a name"),
    *(
        (word, f'"{word}"')
        for word in (")", "]", "then", "do", "of", "to", ":=", ";", ":", "=", ".")
    ),
)
_SECTIONS = ("uses", "const", "type", "var", "label")
_AFTER_A_SECTION = (*_SECTIONS, "begin", "procedure", "function")
_EVEN_ODDS = 4.0
_STAND_INS = {"NAME": "a name or a value", "NUMBER": "a value", "SIGN": "an operator"}


def describe(program: Program, lexemes: Sequence[Lexeme], edit: Edit) -> Finding:
    if edit.finding:
        return edit.finding
    if edit.first == edit.stop or edit.wraps:
        return _missing(program, lexemes, edit)
    span = program.span(lexemes[edit.first].start, lexemes[edit.stop - 1].end)
    old = lexemes[edit.first]
    if old.terminal == "else" and edit.cost > _EVEN_ODDS:
        return _lone_else(span)
    if edit.inserted:
        finding = _wrong(span, old, edit.inserted)
        if edit.cost < OTHER_REPLACEMENT or finding.code != "wrong_token":
            return finding
        guess = f"Perhaps you meant {_said(edit.inserted)}."
        explanation = f"{quoted(old.text)} does not fit here."
        return replace(finding, explanation=explanation, repair=guess, replacement=None)
    return _extra(program, lexemes, edit)


def _extra(program: Program, lexemes: Sequence[Lexeme], edit: Edit) -> Finding:
    """The finding for an edit that only removes lexemes. Its place is the first of them."""
    old = lexemes[edit.first]
    span = program.span(old.start, old.end)
    remove_all = Fix(program.span(old.start, lexemes[edit.stop - 1].end), "")
    if old.terminal == ";" and lexemes[edit.stop].terminal == "else":
        explanation = 'A semicolon ends the whole "if", so the "else" after it belongs to nothing.'
        return Finding("semicolon_before_else", span, explanation, "Remove the semicolon.", "")
    if edit.stop == edit.first + 3:  # `end; begin`
        explanation = 'This "end" closes the main program, but more statements follow.'
        repair = 'Remove it together with the "begin" after it.'
        return Finding("extra_end", span, explanation, repair, wider_fix=remove_all)
    general = ("extra_token", f"{quoted(old.text)} does not belong here.")
    code, explanation = _EXTRA.get(old.terminal, general)
    if old.terminal in _SECTIONS and lexemes[edit.stop].terminal in _AFTER_A_SECTION:
        explanation = f"Nothing is declared after this {quoted(old.text)}."
        return Finding(code, span, explanation, "Remove it, or declare something after it.", "")
    if edit.stop == edit.first + 1 or _leaves_empty_statement(lexemes, edit):
        between_words = (
            program.text[old.start - 1 : old.start].isalnum()
            and program.text[old.end : old.end + 1].isalnum()
        )
        replacement = " " if between_words and old.terminal != ILLEGAL else ""
        return Finding(code, span, explanation, "Remove it.", replacement)
    return Finding(code, span, explanation, "Remove it, with its semicolon.", wider_fix=remove_all)


def _lone_else(span: Span) -> Finding:
    explanation = (
        'This "else" belongs to no "if". Each "if" can have one, straight after its statement.'
    )
    repair = 'Check the "if" above it, and put "begin" and "end" round any group of statements.'
    return Finding("unexpected_token", span, explanation, repair)


def _leaves_empty_statement(lexemes: Sequence[Lexeme], edit: Edit) -> bool:
    """Whether the semicolon of a removed `end;` can stay: it can among statements."""
    return innermost_open(lexemes[: edit.first], OPENERS, CLOSERS) is not None and (
        lexemes[edit.stop].terminal not in ("begin", "procedure", "function", "else")
    )


def _missing(program: Program, lexemes: Sequence[Lexeme], edit: Edit) -> Finding:
    offset = lexemes[edit.first - 1].end if edit.first else lexemes[0].start
    span, word = program.span(offset, offset), edit.inserted[0].terminal
    if edit.wraps:
        return _missing_pair(span, lexemes, edit)
    if word == ";" and lexemes[edit.first - 1].key.endswith("."):  # `n := 1.` reads as a real
        return _wrong(program.span(offset - 1, offset), made_up("."), edit.inserted)
    kind = "keyword" if word.isalpha() else "token"
    name, explanation = _MISSING.get(word, (kind, f'"{word}" is needed here.'))
    if word == "." and lexemes[edit.first].terminal == END_OF_TEXT:
        explanation = _WRONG[";", "."][1]
    text = _text(edit.inserted)
    opener = innermost_open(lexemes[: edit.first], *_PAIRS[word]) if word in _PAIRS else None
    if text and text[0].isalpha():
        text = _gap_before(program, lexemes, edit, opener) + text if edit.first else f"{text} "
    if text and text[-1].isalpha() and program.text[offset : offset + 1].isalnum():
        text += " "
    if word == ":" and text is None:
        name, explanation = "type", "A colon and a type are needed here."
    finding = Finding(f"missing_{name}", span, explanation, f"Add {_said(edit.inserted)}.", text)
    if opener:
        related = program.span(opener.start, opener.end)
        return replace(finding, related=related, related_note="For where it starts, see {}.")
    return finding


def _gap_before(
    program: Program, lexemes: Sequence[Lexeme], edit: Edit, opener: Lexeme | None
) -> str:
    """A space, or a new line for an `end` or a `begin` that people give a line of its own."""
    word, previous = edit.inserted[0].terminal, lexemes[edit.first - 1]
    starts_body = word in ("begin", "var", "const", "type") and previous.terminal == ";"
    if (
        not lexemes[edit.first].leads
        or not (starts_body or word == "end")
        or lexemes[edit.first].key in (";", ".")
    ):
        return " "
    return line_end(program.text) + (margin_at(program.text, opener.start) if opener else "")


def _missing_pair(point: Span, lexemes: Sequence[Lexeme], edit: Edit) -> Finding:
    program = point.program
    first, last = lexemes[edit.first], lexemes[edit.stop - 1]
    inside = program.text[first.start : last.end]
    span = program.span(point.start, last.end)
    if edit.inserted[0].terminal == "(":
        explanation = "The arguments of a routine stand in parentheses."
        repair = 'Put "(" and ")" round them.'
        return Finding(
            "missing_open_paren", point, explanation, repair, wider_fix=Fix(span, f"({inside})")
        )
    gap = (
        line_end(program.text) + margin_at(program.text, point.start)
        if last.start > first.start and "\n" in span.text
        else " "
    )
    explanation = "Only one statement can stand here, so several must be made into a block."
    fix = Fix(span, f" begin{span.text if span.text[0].isspace() else ' ' + span.text}{gap}end")
    return Finding(
        "missing_begin", point, explanation, 'Put "begin" and "end" round them.', wider_fix=fix
    )


def _wrong(span: Span, old: Lexeme, inserted: Sequence[Lexeme]) -> Finding:
    new, text = inserted[0], _text(inserted)
    repair = f"Write {_said(inserted)} in its place."
    if text and text[0].isalpha() and not old.key.isalnum():  # as in `1..9` for `1 to 9`
        text = f" {text} "
    if old.terminal == "NAME" and len(inserted) == 2 and old.key.startswith(new.key):
        text = f"{old.text[: len(new.key)]} {old.text[len(new.key) :]}"
        explanation = "Two words have run together."
        return Finding("missing_space", span, explanation, f"Write {quoted(text)}.", text)
    if old.terminal == "NAME" and new.key in keyword_like(old.key[:40]):
        explanation = f'{quoted(old.text)} looks like a misspelling of "{new.key}".'
        return Finding("misspelt_keyword", span, explanation, repair, text)
    if new.terminal == "NAME" and old.terminal == ILLEGAL and old.key[0].isalpha():
        return illegal_token(span.program, old)
    if new.terminal == "NAME" and old.key.isalpha():
        return _reserved_word(span)
    general = ("wrong_token", f"Pascal needs {_said(inserted)} here, not {quoted(old.text)}.")
    code, explanation = _WRONG.get((old.key, new.key), general)
    return Finding(code, span, explanation, repair, text)


def _reserved_word(span: Span) -> Finding:
    explanation = f"Pascal keeps the word {quoted(span.text)} for itself, so it is not a name."
    return Finding("reserved_word", span, explanation, "Choose another name.")


def _text(inserted: Sequence[Lexeme]) -> str | None:
    if not all(lexeme.key for lexeme in inserted):
        return None
    return "".join(" " * lexeme.key.isalpha() + lexeme.key for lexeme in inserted).lstrip()


def _said(inserted: Sequence[Lexeme]) -> str:
    if text := _text(inserted):
        return f'"{text}"'
    if inserted[0].terminal in _STAND_INS:
        return _STAND_INS[inserted[0].terminal]
    rest = {"until": "a condition", "to": "a last value", ":=": "a value"}.get(
        inserted[0].key, "a type"
    )
    return f'"{inserted[0].key}" and {rest}'


def unmended(program: Program, parse: Parse) -> Finding:
    """The finding at the place where parsing stopped, when no small edit gets past it."""
    lexeme, stack = parse.lexemes[parse.stop], parse.stacks[parse.stop]
    span = program.span(lexeme.start, lexeme.end)
    if lexeme.terminal == ILLEGAL:
        return illegal_token(program, lexeme)
    if lexeme.terminal == "else":
        return _lone_else(span)
    following = parse.lexemes[min(parse.stop + 1, len(parse.lexemes) - 1)]
    if lexeme.key.isalpha() and stack.after("NAME") and following.key in (",", ":", ":=", "="):
        return _reserved_word(span)
    expected = next(
        (said for terminal, said in _EXPECTED if stack.after(terminal)), "something else"
    )
    if lexeme.terminal == END_OF_TEXT:
        explanation = "The text stops before the program is complete."
        repair = f"Write the rest of the program, starting with {expected}."
        return Finding("unfinished_program", span, explanation, repair)
    explanation = f"Pascal expects {expected} here, and cannot go on with {quoted(lexeme.text)}."
    return Finding("unexpected_token", span, explanation, "Check this line and the one before it.")


def after_the_end(program: Program, parse: Parse) -> list[Finding]:
    """A compiler reads one token after the last full stop, and that must be a legal one."""
    lexeme = parse.lexemes[parse.stop]
    if lexeme.terminal != ILLEGAL or (lexeme.text[0].isascii() and lexeme.text[0].isalpha()):
        return []
    if is_open_comment(lexeme):
        return [illegal_token(program, lexeme)]
    span = program.span(lexeme.start, len(program.text.rstrip()))
    explanation = 'Pascal cannot read what stands after the last "end.".'
    repair = 'Remove it, or put it between "{" and "}".'
    is_plain = not {"{", "}"} & set(span.text)
    fix = Fix(span, f"{{ {span.text} }}" if len(span.text) > 1 else "") if is_plain else None
    span = program.span(lexeme.start, lexeme.end)
    return [Finding("illegal_character", span, explanation, repair, wider_fix=fix)]


def illegal_token(program: Program, lexeme: Lexeme) -> Finding:
    span = program.span(lexeme.start, lexeme.end)
    if is_open_comment(lexeme):
        opener, closer = ("{", "}") if lexeme.text[0] == "{" else ("(*", "*)")
        span = program.span(lexeme.start, lexeme.start + len(opener))
        explanation = "This comment is never closed, so it swallows all the text after it."
        return Finding("unclosed_comment", span, explanation, f'Put "{closer}" where it ends.')
    if is_open_string(lexeme):
        return unclosed_string(program, lexeme)
    if lexeme.key[0].isalpha() or lexeme.key[0] == "_":
        explanation = "A name can have only the letters A to Z, digits and underscores."
        # A letter of another script may look just like a Latin one.
        odd = next((c for c in lexeme.text if not c.isascii()), lexeme.text[0])
        repair = f"Replace the {unicodedata.name(odd, 'odd letter').lower()} with a plain letter."
        plain = without_accents(lexeme.text)
        return Finding("bad_name", span, explanation, repair, plain if plain.isascii() else None)
    code, explanation = _EXTRA[ILLEGAL]
    return Finding(code, span, explanation, "Remove it, or put it inside quotes.")


def is_open_comment(lexeme: Lexeme) -> bool:
    return lexeme.terminal == ILLEGAL and lexeme.text.startswith(("{", "(*"))
