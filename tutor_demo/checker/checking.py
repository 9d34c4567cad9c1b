"""One check from start to finish: read, parse, mend, then look at names and types."""

from functools import cache, partial
from os import PathLike

from msggen import Program
from tutor_demo.checker.meaning.analysis import (
    decline_unknown_units,
    doubt,
    findings_of,
    read_meaning,
)
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.repair.recovery import best_edit
from tutor_demo.checker.repair.wording import describe, unmended
from tutor_demo.checker.report import BeyondCheckerError, Finding, Report
from tutor_demo.checker.syntax.dialect import settle_words
from tutor_demo.checker.syntax.directives import compiled_tokens
from tutor_demo.checker.syntax.lexemes import Lexeme, read_lexemes
from tutor_demo.checker.syntax.parsing import Parse, empty_stack
from tutor_demo.checker.syntax.unsupported import decline_rarities
from tutor_demo.checker.warnings import find_warnings

MAX_CHARACTERS = 1_000_000
MAX_TOKENS = 50_000
MAX_FINDINGS = 20
_MOST_SYNTAX_FINDINGS = 3
# Each of these could itself be the result of a wrong guess about an earlier mistake.
_NEVER_SECOND = ("missing_begin", "missing_end", "extra_begin", "extra_end")


def check(program: Program, folder: str | PathLike[str] | None = None) -> Report:
    """Find a program's errors or, if it has none, its warnings.

    Units are looked for in `folder`; with none, no file is read. It starts no other program, and
    is safe in any thread.
    """
    try:
        lexemes, mode = _read(program)
        with empty_stack() as bottom:
            findings = _findings(program, Parse(lexemes, bottom), mode)
        return Report(tuple(findings[:MAX_FINDINGS]))
    except BeyondCheckerError as reason:
        return Report(declined=str(reason))


def typed_tree(program: Program, folder: str | PathLike[str] | None = None) -> TypedTree | None:
    """The program's tree, or None if it does not parse or is beyond the checker."""
    try:
        lexemes, mode = _read(program)
        with empty_stack() as bottom:
            parse = Parse(lexemes, bottom)
            return read_meaning(program, mode, parse) if parse.complete else None
    except BeyondCheckerError:
        return None


def _read(program: Program) -> tuple[list[Lexeme], str | None]:
    if len(program.text) > MAX_CHARACTERS or len(program.tokens) > MAX_TOKENS:
        raise BeyondCheckerError(
            f"The program is too long: the checker reads up to {MAX_CHARACTERS:,} characters "
            f"and {MAX_TOKENS:,} tokens."
        )
    tokens, mode = compiled_tokens(program.tokens)
    lexemes = read_lexemes(program.text, tokens)
    settle_words(lexemes, mode)
    decline_unknown_units(lexemes)
    return lexemes, mode


def _findings(program: Program, parse: Parse, mode: str | None) -> list[Finding]:
    """Syntax errors in the order of the text, then what is wrong with names and types."""
    found: list[Finding] = []
    meaning = cache(partial(read_meaning, program, mode))
    while not parse.complete:
        decline_rarities(program, parse, mode)
        choice = best_edit(program, parse, lambda mended: doubt(meaning(mended)))
        if choice is None:
            return found or [unmended(program, parse.lexemes, parse.stop)]
        finding = describe(program, parse.lexemes, choice.edit)
        if found and (not choice.mended or finding.code in _NEVER_SECOND):
            return found
        found.append(finding)
        if not choice.mended or len(found) == _MOST_SYNTAX_FINDINGS:
            return found
        parse = choice.mended
    mended_lines = {finding.span.line for finding in found}
    meanings = findings_of(meaning(parse))
    found += [finding for finding in meanings if finding.span.line not in mended_lines]
    return found or find_warnings(meaning(parse))
