"""Text that the lexer accepts and a compiler reads otherwise: odd spaces, stars, long strings."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msggen import Program, Span
from tutor_demo.checker.report import Finding, Severity, advise_writing, code_point
from tutor_demo.checker.syntax.directives import Settings
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.editor.edits import Edit, joined
from tutor_demo.locales import tr

# All of Unicode's white space that is not ASCII, and a byte order mark after the start.
_UNUSUAL_SPACES = re.compile(r"(?:[^\S\x00-\x7f]|(?<!^)\ufeff)+")
_STARS = re.compile(r"\((\*+|\*\*[^'()\r\n]*\*)\)")
_LONGEST_SHORT_STRING = 255


def unusual_spaces(program: Program) -> Iterator[Finding]:
    """One finding for all the no-break spaces that copying from a web page leaves in the code."""
    text = program.text
    runs = [match.span() for match in _UNUSUAL_SPACES.finditer(text)]
    if not runs:
        return
    starts = [token.start for token in program.tokens]
    ends = [token.end for token in program.tokens]
    # A run is outside every token if as many tokens have ended before it as have started.
    in_code = [run for run in runs if bisect_right(starts, run[0]) == bisect_right(ends, run[0])]
    if not in_code:
        return
    spaces = [Edit(program.span(start, end), " " * (end - start)) for start, end in in_code]
    explanation = tr(
        "This looks like a space, "
        "but it is a special character ({number}) that Pascal cannot read.",
        number=code_point(spaces[0].span.text[0]),
    )
    repair = tr("Type a normal space here.")
    if len(spaces) > 1:
        repair = tr("Type a normal space here, and in each later place that has this character.")
    yield Finding("illegal_character", spaces[0].span, explanation, repair, joined(spaces))


def stars_as_comment(comment: Span, severity: Severity) -> Finding | None:
    """The finding for `writeln(*****)`, if the comment is such a row of stars."""
    program, stars = comment.program, _STARS.match(comment.text)
    before = program.text[max(comment.start - 12, 0) : comment.start]
    if not stars or not before.rstrip(" ").lower().endswith(("write", "writeln")):
        return None
    span, text = program.span(comment.start + 1, comment.start + stars.end(1)), f"'{stars[1]}'"
    explanation = tr('Pascal reads "(*" as the start of a comment, so the stars are not printed.')
    repair = advise_writing(text)
    return Finding("missing_quotes", span, explanation, repair, text, severity=severity)


def long_strings(
    program: Program, lexemes: Sequence[Lexeme], settings: Settings
) -> Iterator[Finding]:
    if settings.long_strings or "+" in settings.switches.get("h", ()):
        return
    for lexeme in lexemes:
        if lexeme.terminal == "TEXT" and len(lexeme.text) > _LONGEST_SHORT_STRING // 2:
            inside = "".join(re.findall(r"'((?:[^']|'')*)'", lexeme.text)).replace("''", "'")
            stored = inside.encode("utf-8", "replace") if program.encoding == "utf-8" else inside
            if len(stored) > _LONGEST_SHORT_STRING:
                explanation = tr("This text is longer than the 255 bytes that a string can hold.")
                repair = tr(
                    'Split it into shorter texts, or put "{$H+}" at the top of the program.'
                )
                yield Finding(
                    "out_of_range", program.span(lexeme.start, lexeme.end), explanation, repair
                )
