"""Edits for a line on which a quote or a brace is missing, or an apostrophe ends a string."""

import re
from collections.abc import Iterator

from msggen import Program
from tutor_demo.checker.repair.edits import Trial
from tutor_demo.checker.report import Finding
from tutor_demo.checker.syntax.lexemes import ILLEGAL, Lexeme, line_around, read_fragment
from tutor_demo.checker.syntax.parsing import Parse
from tutor_demo.locales import tr

_LONGEST_LINE, _MOST_TRIES = 400, 12
_APOSTROPHE = re.compile(r"(?<=[^\W_])'(?=[^\W_]| \w)")
_WHERE_A_STRING_ENDS = re.compile(r"(?=[,);:\]+]| (?:then|do|else|or|and)\b)|$", re.IGNORECASE)
_BARE_TEXT = re.compile(r"""\bwrite(?:ln)? *\(([^'"()]*[^\W\d][^'"()]*)\)""", re.IGNORECASE)
_CODE = r"(?i)\) *(?:;|and\b|or\b|then\b|do\b)|, *[a-z_][\w^.\[\]]*(?::\d+)* *\)?$|;$"
_BEFORE_A_STRING = frozenset(["(", ",", ":=", "=", "+", "<>", "[", "..", "of"])


def is_open_string(lexeme: Lexeme) -> bool:
    return lexeme.terminal == ILLEGAL and lexeme.text.startswith(("'", "#")) and "'" in lexeme.text


def unclosed_string(program: Program, string: Lexeme, replacement: str | None = None) -> Finding:
    return Finding(
        "unclosed_string",
        program.span(string.start, string.end),
        tr("This text starts with a quote, but the quote that should end it is missing."),
        tr("Put a single quote where the text ends, on the same line."),
        replacement,
    )


def quote_edits(program: Program, parse: Parse) -> Iterator[Trial]:
    lexemes = parse.lexemes
    line = line_around(lexemes, parse.stop)
    if not line or lexemes[line[-1]].end - lexemes[line[0]].start > _LONGEST_LINE:
        return
    start, end = lexemes[line[0]].start, lexemes[line[-1]].end
    text = program.text
    strings = [lexemes[index] for index in line if "'" in lexemes[index].text]

    def edit(offsets: list[int], cost: float, finding: Finding) -> Trial:
        cuts = zip([start, *offsets], [*offsets, end], strict=True)
        mended = "'".join(text[left:right] for left, right in cuts)
        return Trial(line.start, line.stop, read_fragment(mended, start), cost, finding)

    if bare := _BARE_TEXT.search(text, start, end):
        names = {lexemes[index].key for index in line if lexemes[index].start == bare.start(1)}
        is_code = any(lexeme.key in names for lexeme in lexemes[: line.start])
        yield edit(list(bare.span(1)), 3.0 + 3.0 * is_code, _unquoted(program, *bare.span(1)))
    apostrophes = [match.start() for match in _APOSTROPHE.finditer(text, start, end)]
    for chosen in [*([offset] for offset in apostrophes[:_MOST_TRIES]), apostrophes]:
        if chosen and strings and strings[0].start < chosen[0]:
            yield edit(chosen, 0.4 + 0.1 * len(chosen), _apostrophe(program, chosen[0]))
    if not strings or not is_open_string(strings[-1]):
        return
    for string in strings[:_MOST_TRIES]:
        ends = [
            m.start() for m in _WHERE_A_STRING_ENDS.finditer(text, string.start + 1, string.end)
        ]
        # A string that starts like the code between two strings is likely to be just that.
        inverted = re.match(r"'\s*(?:[,+]\s*\w+[^ ]*\s*[,+)]|\)+;?\s*$|;\s*$)", string.text)
        ends = [offset for offset in ends if offset < string.end or is_open_string(string)]
        for rank, offset in enumerate(reversed(ends[-_MOST_TRIES // 2 :])):
            mended = f"{text[string.start : offset]}'{text[offset : string.end]}"
            cost = 1.0 + 0.02 * rank + bool(inverted) + _code_inside(text[string.start : offset])
            yield edit([offset], cost, unclosed_string(program, string, mended))
    openings = [
        lexemes[index]
        for index in line
        if index <= parse.stop
        and (index == line.start or lexemes[index - 1].key in _BEFORE_A_STRING)
    ]
    for opening in openings[-_MOST_TRIES:]:
        cost = 1.4 + 0.3 * (opening.text[:1] == "'") - 0.001 * (opening.start - start)
        yield edit([opening.start], cost, _unopened(program, opening.start))


def _code_inside(string: str) -> float:
    """A cost for a string that would swallow what looks like the end of its statement."""
    return 0.3 * len(re.findall(_CODE, string))


def _apostrophe(program: Program, offset: int) -> Finding:
    return Finding(
        "apostrophe_in_string",
        program.span(offset, offset + 1),
        tr("Pascal reads this apostrophe as the quote that ends the text."),
        tr("Write the apostrophe twice."),
        "''",
    )


def _unopened(program: Program, offset: int) -> Finding:
    return Finding(
        "unopened_string",
        program.span(offset, offset),
        tr("A text ends with a quote, but the quote that should start it is missing."),
        tr("Put a single quote where the text starts."),
        "'",
    )


def _unquoted(program: Program, start: int, end: int) -> Finding:
    span = program.span(start, end)
    explanation = tr("Without quotes, Pascal reads these words as names.")
    return Finding("missing_quotes", span, explanation, tr("Put them in quotes."), f"'{span.text}'")


def comment_edits(program: Program, parse: Parse) -> Iterator[Trial]:
    """Edits for a line with a `}` that closes no comment."""
    lexemes = parse.lexemes
    line = line_around(lexemes, parse.stop)
    closer = next((index for index in line if lexemes[index].key == "}"), line.start)
    for index in range(line.start, min(closer, parse.stop + 1)):
        if index == line.start or lexemes[index - 1].key in (";", "begin", "then", "do", "else"):
            span = program.span(lexemes[index].start, lexemes[index].start)
            explanation = tr(
                'A comment ends with "}", but the "{" that should start it is missing.'
            )
            finding = Finding("unopened_comment", span, explanation, tr('Add "{".'), "{")
            yield Trial(index, closer + 1, (), 2.1 - 0.001 * (index - line.start), finding)
