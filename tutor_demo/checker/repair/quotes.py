"""Edits for a line on which a quote or a brace is missing, or an apostrophe ends a string."""

import re
from collections.abc import Container, Iterator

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
_END_OF_CODE = re.compile(r"\) *(?:;|(?:and|or|then|do)\b)|;$", re.IGNORECASE)
_ARGUMENT = re.compile(r", *\(*(\w+) *(?:[-+*/^.:()\[]|$)")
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

    names = {lexeme.key for lexeme in lexemes[: line.start]}
    if bare := _BARE_TEXT.search(text, start, end):
        is_code = any(lexemes[i].key in names and lexemes[i].start == bare.start(1) for i in line)
        explanation = tr("Without quotes, Pascal reads these words as names.")
        span, repair = program.span(*bare.span(1)), tr("Put them in quotes.")
        finding = Finding("missing_quotes", span, explanation, repair, f"'{span.text}'")
        yield edit(list(bare.span(1)), 3.0 + 3.0 * is_code, finding)
    apostrophes = [match.start() for match in _APOSTROPHE.finditer(text, start, end)]
    for chosen in [*([offset] for offset in apostrophes[:_MOST_TRIES]), apostrophes]:
        if chosen and strings and strings[0].start < chosen[0]:
            explanation = tr("Pascal reads this apostrophe as the quote that ends the text.")
            span, repair = program.span(chosen[0], chosen[0] + 1), tr("Write the apostrophe twice.")
            finding = Finding("apostrophe_in_string", span, explanation, repair, "''")
            yield edit(chosen, 0.4 + 0.1 * len(chosen), finding)
    if not strings or not is_open_string(strings[-1]):
        return
    for string in strings[:_MOST_TRIES]:
        ends = [
            m.start() for m in _WHERE_A_STRING_ENDS.finditer(text, string.start + 1, string.end)
        ]
        # A string that starts like the code between two strings is likely to be just that.
        inverted = re.match(r"'\s*(?:[,+]\s*\w+[^ ]*\s*[,+)]|\)+;?\s*$|;\s*$)", string.text)
        ends = [offset for offset in ends if offset < string.end or is_open_string(string)]
        for rank, offset in enumerate(
            sorted({*ends[:3], *ends[-_MOST_TRIES // 2 :]}, reverse=True)
        ):
            mended = f"{text[string.start : offset]}'{text[offset : string.end]}"
            swallowed = _code_inside(text[string.start : offset], names)
            cost = 1.0 + 0.02 * rank + bool(inverted) + swallowed
            yield edit([offset], cost, unclosed_string(program, string, mended))
    openings = [
        lexemes[index]
        for index in line
        if index <= parse.stop
        and (index == line.start or lexemes[index - 1].key in _BEFORE_A_STRING)
    ]
    for opening in openings[-_MOST_TRIES:]:
        cost = 1.4 + 0.3 * (opening.text[:1] == "'") - 0.001 * (opening.start - start)
        explanation = tr("A text ends with a quote, but the quote that should start it is missing.")
        repair = tr("Put a single quote where the text starts.")
        span = program.span(opening.start, opening.start)
        finding = Finding("unopened_string", span, explanation, repair, "'")
        yield edit([opening.start], cost, finding)


def _code_inside(string: str, names: Container[str]) -> float:
    """A cost for a string that would swallow an argument or the end of its statement."""
    arguments = sum(name.lower() in names for name in _ARGUMENT.findall(string))
    return 0.3 * (arguments + len(_END_OF_CODE.findall(string)))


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
