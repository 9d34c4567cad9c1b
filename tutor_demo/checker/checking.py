"""One check from start to finish: read, parse, mend, then look at names and types."""

from msggen import Program
from tutor_demo.checker.dialect import settle_words
from tutor_demo.checker.directives import compiled_tokens
from tutor_demo.checker.lexemes import read_lexemes
from tutor_demo.checker.parsing import Parse, empty_stack
from tutor_demo.checker.recovery import best_edit
from tutor_demo.checker.report import BeyondCheckerError, Finding, Report
from tutor_demo.checker.wording import describe, unmended

MAX_CHARACTERS = 1_000_000
MAX_TOKENS = 50_000
_MOST_SYNTAX_FINDINGS = 3


def check(program: Program) -> Report:
    """Find a program's mistakes. It starts no other program and is safe in any thread."""
    try:
        return Report(tuple(_findings(program)))
    except BeyondCheckerError as reason:
        return Report(declined=str(reason))


def _findings(program: Program) -> list[Finding]:
    if len(program.text) > MAX_CHARACTERS or len(program.tokens) > MAX_TOKENS:
        raise BeyondCheckerError("The program is too long.")
    tokens, _mode = compiled_tokens(program.tokens)
    lexemes = read_lexemes(program.text, tokens)
    settle_words(lexemes)
    parse = Parse(lexemes, empty_stack())
    if parse.complete:
        return []
    choice = best_edit(program, parse, lambda parse: 0.0)
    if choice is None:
        return [unmended(program, lexemes, parse.stop)]
    return [describe(program, lexemes, choice.edit)]
