"""Find the errors of one file: read it, parse it, mend it, then look at its names and types."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from msggen import Program
from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.programs import UnitReader, read_meaning
from tutor_demo.checker.meaning.undeclared import explain_undeclared
from tutor_demo.checker.repair.bodies import missing_body
from tutor_demo.checker.repair.completion import finished_before
from tutor_demo.checker.repair.native_words import native_repair
from tutor_demo.checker.repair.prose import pasted_numbers
from tutor_demo.checker.repair.recovery import Faults, best_edit
from tutor_demo.checker.repair.wording import after_the_end, describe, unmended
from tutor_demo.checker.report import BeyondCheckerError, Finding, Report
from tutor_demo.checker.syntax.characters import long_strings, stars_as_comment, unusual_spaces
from tutor_demo.checker.syntax.dialect import settle_words
from tutor_demo.checker.syntax.directives import CompiledTokens
from tutor_demo.checker.syntax.lexemes import read_lexemes
from tutor_demo.checker.syntax.parsing import Parse, empty_stack
from tutor_demo.checker.syntax.unsupported import decline_unsupported
from tutor_demo.locales import tr

MAX_CHARACTERS = 1_000_000
MAX_TOKENS = 50_000
_MOST_SYNTAX_FINDINGS = 3
_MOST_MISSING_BODIES = 12
_MOST_NATIVE_FINDINGS = 12
# Each of these could itself be the result of a wrong guess about an earlier mistake.
_NEVER_SECOND = ("missing_begin", "missing_end", "extra_begin", "extra_end")
# What these miss may stand in the part of the program that could not be read.
_NEED_THE_WHOLE = ("missing_body", "missing_label")


class Examination(NamedTuple):
    report: Report
    analysis: Analysis | None
    """None unless the text parses as it is."""


def examine(program: Program, read_unit: UnitReader) -> Examination:
    if len(program.text) > MAX_CHARACTERS or len(program.tokens) > MAX_TOKENS:
        raise BeyondCheckerError(
            tr(
                "The program is too long: the checker reads up to {characters} characters and "
                "{tokens} words and signs.",
                characters=MAX_CHARACTERS,
                tokens=MAX_TOKENS,
            )
        )
    compiled = CompiledTokens(program.tokens)
    lexemes = settle_words(read_lexemes(program.text, compiled.tokens), compiled.settings)
    lexical = [*compiled.findings, *unusual_spaces(program)]
    lexical += long_strings(program, lexemes, compiled.settings)
    comments = (token for token in program.tokens if token.text[:2] == "(*" and token.closed)
    lexical += filter(None, (stars_as_comment(comment, "warning") for comment in comments))
    meaning = cache(partial(read_meaning, program, compiled.settings, read_unit))
    with empty_stack() as bottom:
        first = Parse(lexemes, bottom)
        found, parse, sound = _mend(program, first, compiled.settings.mode, meaning)
        if parse.complete:
            after = parse.lexemes[parse.stop]
            mended_lines = {finding.span.line for finding in found}
            named = [f for f in _findings_of(meaning(parse)) if f.span.line not in mended_lines]
            found += after_the_end(program, parse)
            # A compiler reads no further than the first token after the last full stop.
            found += [f for f in lexical if not after.text or f.span.start < after.start]
        else:
            named = _findings_before(parse, sound, found, meaning)
            found += lexical
    findings = sorted([*found, *named], key=lambda finding: finding.span.start)
    return Examination(Report(tuple(findings)), meaning(first) if first.complete else None)


def _mend(
    program: Program, parse: Parse, mode: str | None, meaning: Callable[[Parse], Analysis]
) -> tuple[list[Finding], Parse, int]:
    """Mend syntax errors for as long as their repairs are likely.

    Give the findings, the last parse, and how many of its lexemes are before any unmended error.
    """
    found: list[Finding] = []
    slips = 0
    faults = Faults(meaning)
    while not parse.complete:
        if numbers := pasted_numbers(program, parse):
            return [*found, numbers], parse, parse.stop
        decline_unsupported(program, parse, mode)
        if len(found) < _MOST_NATIVE_FINDINGS and (native := native_repair(program, parse)):
            finding, parse = native
            found.append(finding)
            continue
        if len(found) < _MOST_MISSING_BODIES and (
            choice := missing_body(program, parse, faults.doubt)
        ):
            finding = describe(program, parse.lexemes, choice.edit)
        elif slips == _MOST_SYNTAX_FINDINGS:
            return found, parse, 0
        elif choice := best_edit(program, parse, faults):
            finding = describe(program, parse.lexemes, choice.edit)
            slips += 1
            if slips > 1 and (not choice.mended or finding.code in _NEVER_SECOND):
                return found, parse, choice.edit.first
        else:
            return found or [unmended(program, parse)], parse, parse.stop
        found.append(finding)
        if not choice.mended:
            return found, parse, choice.edit.first
        parse = choice.mended
    return found, parse, parse.stop


def _findings_of(analysis: Analysis) -> list[Finding]:
    explain_undeclared(analysis)
    return analysis.findings


def _findings_before(
    parse: Parse, sound: int, found: Sequence[Finding], meaning: Callable[[Parse], Analysis]
) -> list[Finding]:
    """What is wrong with the names and types above the first syntax error."""
    first = min(finding.span.start for finding in found)
    count = sum(lexeme.end <= first for lexeme in parse.lexemes[: sound or parse.stop])
    beginning = finished_before(parse, count)
    if beginning is None:
        return []
    analysis = meaning(beginning)
    analysis.undeclared = {
        key: uses
        for key, uses in analysis.undeclared.items()
        if analysis.beside(uses[0].name, -1).key != "^"  # its type may be defined further down
    }
    line = min(finding.span.line for finding in found)
    return [
        finding
        for finding in _findings_of(analysis)
        if finding.span.line < line and finding.code not in _NEED_THE_WHOLE
    ]
