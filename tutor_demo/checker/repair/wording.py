"""Put an edit, or a syntax error that no edit mends, into a beginner's words."""

from collections.abc import Sequence
from dataclasses import replace

from msggen import Program, Span
from tutor_demo.checker.native import bad_name
from tutor_demo.checker.repair.edits import OTHER_REPLACEMENT, Trial, keyword_like
from tutor_demo.checker.repair.habit_list import UNTIL_ADVICE
from tutor_demo.checker.repair.layout import CLOSERS, OPENERS, innermost_open
from tutor_demo.checker.repair.quotes import is_open_string, unclosed_string
from tutor_demo.checker.report import Finding, quoted, reserved_word
from tutor_demo.checker.syntax.characters import stars_as_comment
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
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import Sentence, tr

_MISSING = {
    ";": ("semicolon", Sentence("A semicolon is needed to separate this from what comes next.")),
    ",": ("comma", Sentence("The items of a list need a comma between them.")),
    ":": ("colon", Sentence("A colon is needed before what follows.")),
    ".": ("period", Sentence("A dot is needed here.")),
    "(": ("open_paren", Sentence('A later ")" has no "(" before it.')),
    ")": ("close_paren", Sentence("A parenthesis was opened and is not closed.")),
    "[": ("open_bracket", Sentence('A later "]" has no "[" before it.')),
    "]": ("close_bracket", Sentence("A square bracket was opened and is not closed.")),
    ":=": ("assign", Sentence('A variable gets its value with ":=".')),
    "=": ("operator", Sentence('An "=" or another comparison is needed here.')),
    "SIGN": ("operator", Sentence("There is no operator between these two values.")),
    "TIMES": ("operator", Sentence("There is no operator between these two values.")),
    "NAME": ("operand", Sentence("A name or a value is needed here.")),
    "NUMBER": ("operand", Sentence("A value is needed here.")),
    "begin": ("begin", Sentence('The statements that follow need a "begin" before them.')),
    "end": ("end", Sentence('A block was opened and has no "end".')),
    "until": ("until", Sentence('A "repeat" loop ends with "until" and a condition.')),
    "then": ("then", Sentence('The condition of an "if" is followed by "then".')),
    "do": ("do", Sentence('The word "do" is needed before the statement that follows.')),
    "of": ("of", Sentence('The word "of" is needed here.')),
    "var": ("var", Sentence('Variables are declared after the word "var".')),
}
_EXTRA = {
    ";": (
        "extra_semicolon",
        Sentence("A semicolon cannot go here, because the part before it is not complete."),
    ),
    ")": ("extra_close_paren", Sentence("This parenthesis closes nothing.")),
    "(": ("extra_open_paren", Sentence("This parenthesis is never closed.")),
    "end": ("extra_end", Sentence('This "end" has no "begin".')),
    "begin": ("extra_begin", Sentence('This "begin" has no "end".')),
    ILLEGAL: (
        "illegal_character",
        Sentence("Pascal does not use this outside strings and comments."),
    ),
}
_WRONG = {
    ("=", ":="): (
        "equals_for_assign",
        Sentence('"=" compares two values. To assign one, Pascal uses ":=".'),
    ),
    (":=", "="): (
        "assign_for_equals",
        Sentence('":=" assigns to a variable. To compare or define, use "=".'),
    ),
    (";", "."): (
        "missing_period",
        Sentence('The last "end" of a program is followed by a dot.'),
    ),
    (".", ";"): (
        "wrong_token",
        Sentence('Only the last "end" of a program is followed by a dot.'),
    ),
    (":", "/"): (
        "wrong_operator",
        Sentence('Pascal divides with "/", or with "div" for integers.'),
    ),
    (",", "and"): ("wrong_operator", Sentence('Pascal joins conditions with "and" or "or".')),
    ("procedure", "function"): (
        "wrong_token",
        Sentence("A routine that gives a result is a function."),
    ),
}
_PAIRS = {
    ")": (words("("), words(")")),
    "]": (words("["), words("]")),
    "end": (OPENERS, CLOSERS),
    "until": (OPENERS, CLOSERS),
}
# The first of these terminals that can come next says what the parser is waiting for.
_EXPECTED = {
    "if": Sentence("Pascal expects a statement here."),
    "procedure": Sentence('Pascal expects a declaration or "begin" here.'),
    "NUMBER": Sentence("Pascal expects a value here."),
    "NAME": Sentence("Pascal expects a name here."),
    **dict.fromkeys(
        [")", "]", "then", "do", "of", "to", ":=", ";", ":", "=", "."],
        Sentence('Pascal expects "{word}" here.'),
    ),
}
_SECTIONS = ("uses", "const", "type", "var", "label")
_AFTER_A_SECTION = (*_SECTIONS, "begin", "procedure", "function")
_EVEN_ODDS = 4.0
# For an edit with a stand-in, which has no text. The key is its first terminal.
_ADD = {
    "NAME": Sentence("Add a name or a value."),
    "NUMBER": Sentence("Add a value."),
    "SIGN": Sentence("Add an operator."),
    "until": Sentence('Add "until" and a condition.'),
    "to": Sentence('Add "to" and a last value.'),
    ":=": Sentence('Add ":=" and a value.'),
    ":": Sentence('Add ":" and a type.'),
    "of": Sentence('Add "of" and a type.'),
}
_WRITE = {
    "NAME": Sentence("Write a name or a value in its place."),
    "NUMBER": Sentence("Write a value in its place."),
    "SIGN": Sentence("Write an operator in its place."),
    "until": Sentence('Write "until" and a condition in its place.'),
}


def describe(program: Program, lexemes: Sequence[Lexeme], edit: Trial) -> Finding:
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
        text = _text(edit.inserted)
        guess = tr('Maybe you meant "{code}".', code=text) if text else finding.repair
        explanation = tr("{text} does not fit here.", text=quoted(old.text))
        return replace(finding, explanation=explanation, repair=guess, change=None)
    return _extra(program, lexemes, edit)


def _extra(program: Program, lexemes: Sequence[Lexeme], edit: Trial) -> Finding:
    """The finding for an edit that only removes lexemes. Its place is the first of them."""
    old = lexemes[edit.first]
    span = program.span(old.start, old.end)
    remove_all = Edit(program.span(old.start, lexemes[edit.stop - 1].end), "")
    if old.terminal == ";" and lexemes[edit.stop].terminal == "else":
        explanation = tr('A semicolon ends the whole "if", so the "else" after it has no "if".')
        return Finding("semicolon_before_else", span, explanation, tr("Remove the semicolon."), "")
    if edit.stop == edit.first + 3:  # `end; begin`
        explanation = tr('This "end" closes the main program, but more statements follow.')
        repair = tr('Remove it together with the "begin" after it.')
        return Finding("extra_end", span, explanation, repair, remove_all)
    code, explanation = "extra_token", tr("{text} does not belong here.", text=quoted(old.text))
    if old.terminal in _EXTRA:
        code, sentence = _EXTRA[old.terminal]
        explanation = sentence()
    if old.terminal in _SECTIONS and lexemes[edit.stop].terminal in _AFTER_A_SECTION:
        explanation = tr("Nothing is declared after this {text}.", text=quoted(old.text))
        return Finding(code, span, explanation, tr("Remove it, or declare something after it."), "")
    if old.terminal in ("NAME", "NUMBER", "TEXT") and edit.cost > _EVEN_ODDS:
        # The program would compile without it, but might no longer do what was meant.
        return Finding(code, span, explanation, tr("Remove it, or add what is missing beside it."))
    if edit.stop == edit.first + 1 or _leaves_empty_statement(lexemes, edit):
        before, after = program.text[old.start - 1 : old.start], program.text[old.end : old.end + 1]
        replacement = " " * (before.isalnum() and after.isalnum() and old.terminal != ILLEGAL)
        return Finding(code, span, explanation, tr("Remove it."), replacement)
    return Finding(code, span, explanation, tr("Remove it, with its semicolon."), remove_all)


def _lone_else(span: Span) -> Finding:
    explanation = tr(
        'This "else" has no "if". Each "if" can have one "else", just after its statement.'
    )
    repair = tr(
        'Check the "if" above it, and put "begin" and "end" around any group of statements.'
    )
    return Finding("unexpected_token", span, explanation, repair)


def _leaves_empty_statement(lexemes: Sequence[Lexeme], edit: Trial) -> bool:
    """Whether the semicolon of a removed `end;` can stay: it can among statements."""
    return innermost_open(lexemes[: edit.first], OPENERS, CLOSERS) is not None and (
        lexemes[edit.stop].terminal not in ("begin", "procedure", "function", "else")
    )


def _missing(program: Program, lexemes: Sequence[Lexeme], edit: Trial) -> Finding:
    offset = lexemes[edit.first - 1].end if edit.first else lexemes[0].start
    span, word = program.span(offset, offset), edit.inserted[0].terminal
    if edit.wraps:
        return _missing_pair(span, lexemes, edit)
    if word == ";" and lexemes[edit.first - 1].key.endswith("."):  # `n := 1.` reads as a real
        return _wrong(program.span(offset - 1, offset), made_up("."), edit.inserted)
    kind = "keyword" if word.isalpha() else "token"
    name, sentence = _MISSING.get(word, (kind, Sentence('"{word}" is needed here.')))
    if word == "." and lexemes[edit.first].terminal == END_OF_TEXT:
        _, sentence = _WRONG[";", "."]
    explanation, text = sentence(word=word), _text(edit.inserted)
    repair = tr('Add "{code}".', code=text) if text else _ADD[word]()
    opener = innermost_open(lexemes[: edit.first], *_PAIRS[word]) if word in _PAIRS else None
    if text and text[0].isalpha():
        text = _gap_before(program, lexemes, edit, opener) + text if edit.first else f"{text} "
    if text and text[-1].isalpha() and program.text[offset : offset + 1].isalnum():
        text += " "
    if word == ":" and text is None:
        name, explanation = "type", tr("A colon and a type are needed here.")
    finding = Finding(f"missing_{name}", span, explanation, repair, text)
    if opener:
        related = program.span(opener.start, opener.end)
        return replace(finding, related=related, related_note=tr("It starts at {}."))
    return finding


def _gap_before(
    program: Program, lexemes: Sequence[Lexeme], edit: Trial, opener: Lexeme | None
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


def _missing_pair(point: Span, lexemes: Sequence[Lexeme], edit: Trial) -> Finding:
    program = point.program
    first, last = lexemes[edit.first], lexemes[edit.stop - 1]
    inside = program.text[first.start : last.end]
    span = program.span(point.start, last.end)
    if edit.inserted[0].terminal == "(":
        explanation = tr("The arguments of a routine go in parentheses.")
        repair = tr('Put "(" and ")" around them.')
        return Finding("missing_open_paren", point, explanation, repair, Edit(span, f"({inside})"))
    new_line = line_end(program.text) + margin_at(program.text, point.start)
    gap = new_line if "\n" in span.text else " "
    explanation = tr("Only one statement can go here, so several statements need a block.")
    fix = Edit(span, f" begin{span.text if span.text[0].isspace() else ' ' + span.text}{gap}end")
    return Finding(
        "missing_begin", point, explanation, tr('Put "begin" and "end" around them.'), fix
    )


def _wrong(span: Span, old: Lexeme, inserted: Sequence[Lexeme]) -> Finding:
    new, text = inserted[0], _text(inserted)
    if text and text[0].isalpha() and not old.key.isalnum():  # as in `1..9` for `1 to 9`
        text = f" {text} "
    if old.terminal == "NAME" and len(inserted) == 2 and old.key.startswith(new.key):
        text = f"{old.text[: len(new.key)]} {old.text[len(new.key) :]}"
        explanation = tr("A space is missing between two words.")
        return Finding(
            "missing_space", span, explanation, tr("Write {code}.", code=quoted(text)), text
        )
    repair = (
        _WRITE[new.terminal]()
        if text is None
        else tr('Write "{code}" in its place.', code=text.strip())
    )
    if (old.key, new.key) == ("while", "until"):  # the word alone would turn the loop round
        return Finding("wrong_token", span, _MISSING["until"][1](), UNTIL_ADVICE())
    if old.terminal in ("NAME", ILLEGAL) and new.key in keyword_like(old.key[:40]):
        explanation = tr(
            '{text} looks like "{word}" with a spelling mistake.',
            text=quoted(old.text),
            word=new.key,
        )
        return Finding("misspelt_keyword", span, explanation, repair, text)
    if new.terminal == "NAME" and old.terminal == ILLEGAL and old.key[0].isalpha():
        return illegal_token(span.program, old)
    if new.terminal == "NAME" and old.key.isalpha():
        return reserved_word(span)
    code, explanation = "wrong_token", tr("{text} does not fit here.", text=quoted(old.text))
    if (old.key, new.key) in _WRONG:
        code, sentence = _WRONG[old.key, new.key]
        explanation = sentence()
    elif text:
        explanation = tr(
            'Pascal needs "{code}" here, not {text}.', code=text.strip(), text=quoted(old.text)
        )
    return Finding(code, span, explanation, repair, text)


def _text(inserted: Sequence[Lexeme]) -> str | None:
    if not all(lexeme.key for lexeme in inserted):
        return None
    return "".join(" " * lexeme.key.isalpha() + lexeme.key for lexeme in inserted).lstrip()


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
        return reserved_word(span)
    awaited = (sentence(word=word) for word, sentence in _EXPECTED.items() if stack.after(word))
    expected = next(awaited, tr("Pascal expects something else here."))
    if lexeme.terminal == END_OF_TEXT:
        explanation = tr("The text stops before the program is complete.")
        repair = expected + " " + tr("Write the rest of the program.")
        return Finding("unfinished_program", span, explanation, repair)
    explanation = expected + " " + tr("It cannot continue with {text}.", text=quoted(lexeme.text))
    return Finding(
        "unexpected_token", span, explanation, tr("Check this line and the one before it.")
    )


def after_the_end(program: Program, parse: Parse) -> list[Finding]:
    """A compiler reads one token after the last full stop, and that must be a legal one."""
    lexeme = parse.lexemes[parse.stop]
    if lexeme.terminal != ILLEGAL or (lexeme.text[0].isascii() and lexeme.text[0].isalpha()):
        return []
    if is_open_comment(lexeme):
        return [illegal_token(program, lexeme)]
    span = program.span(lexeme.start, len(program.text.rstrip()))
    explanation = tr('Pascal cannot read the text after the last "end.".')
    repair = tr('Remove it, or put it between "{" and "}".')
    is_plain = not {"{", "}"} & set(span.text)
    fix = Edit(span, f"{{ {span.text} }}" if len(span.text) > 1 else "") if is_plain else None
    span = program.span(lexeme.start, lexeme.end)
    return [Finding("illegal_character", span, explanation, repair, fix)]


def illegal_token(program: Program, lexeme: Lexeme) -> Finding:
    span = program.span(lexeme.start, lexeme.end)
    if is_open_comment(lexeme):
        if stars := stars_as_comment(span, "error"):
            return stars
        opener, closer = ("{", "}") if lexeme.text[0] == "{" else ("(*", "*)")
        span = program.span(lexeme.start, lexeme.start + len(opener))
        explanation = tr("This comment is never closed, so all the text after it is part of it.")
        repair = tr('Put "{closer}" where it ends.', closer=closer)
        return Finding("unclosed_comment", span, explanation, repair)
    if is_open_string(lexeme):
        return unclosed_string(program, lexeme)
    if lexeme.key[0].isalpha() or lexeme.key[0] == "_":
        return bad_name([span])
    code, sentence = _EXTRA[ILLEGAL]
    return Finding(code, span, sentence(), tr("Remove it, or put it inside quotes."))


def is_open_comment(lexeme: Lexeme) -> bool:
    return lexeme.terminal == ILLEGAL and lexeme.text.startswith(("{", "(*"))
