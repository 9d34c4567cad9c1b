"""Comparisons that are joined without parentheses, as in `a > 0 and b > 0` or `1 < x < 9`."""

from collections.abc import Sequence
from itertools import pairwise

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.expressions.operators import LOGICAL
from tutor_demo.checker.report import advise_writing
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import ends_of
from tutor_demo.locales import tr

_RELATIONS = ("COMPARE", "=", "in")
_LONGEST_SHOWN = 100


def explain_ungrouped(analysis: Analysis, comparison: Node, earlier: int) -> None:
    """Put one finding in place of the mismatches that a lack of parentheses caused.

    `earlier` is how many findings there were before the comparison.
    """
    codes = {finding.code for finding in analysis.findings[earlier:]}
    if not codes & {"type_mismatch", "real_division"}:
        return
    lexemes = analysis.between(comparison.first, comparison.last)
    outer = _outside_brackets(lexemes)
    joiners = [lexeme for lexeme in outer if lexeme.key in LOGICAL]
    if not joiners and len(comparison.children) == 3 and comparison.first.key != "not":
        return
    del analysis.findings[earlier:]
    code = "missing_parentheses"
    mended: str | None
    if joiners:
        mended = _grouped(analysis.program.text, outer, joiners)
        explanation = tr(
            'Pascal calculates "{word}" before it compares, '
            "so each comparison must be complete and in parentheses.",
            word=joiners[0].key,
        )
    elif len(comparison.children) > 3:
        code, explanation = "chained_comparison", tr("Pascal compares only two values at a time.")
        pairs = pairwise(ends_of(operand) for operand in comparison.children[::2])
        mended = " and ".join(f"({analysis.span(a[0], b[1]).text})" for a, b in pairs)
    else:
        mended = f"{lexemes[0].text} ({analysis.span(lexemes[1], comparison.last).text})"
        explanation = tr('Pascal calculates "not" before it compares.')
    if not mended:
        repair = tr("Repeat the variable in each comparison, and put each in parentheses.")
    elif len(mended) > _LONGEST_SHOWN:
        repair = tr("Put each comparison in parentheses.")
    else:
        repair = advise_writing(mended)
    analysis.add(code, comparison, explanation, repair, mended)


def _outside_brackets(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """The lexemes that no bracket holds, with the outermost brackets themselves."""
    outer, depth = [], 0
    for lexeme in lexemes:
        depth -= lexeme.terminal in (")", "]")
        if depth == 0:
            outer.append(lexeme)
        depth += lexeme.terminal in ("(", "[")
    return outer


def _grouped(text: str, outer: Sequence[Lexeme], joiners: Sequence[Lexeme]) -> str | None:
    """The condition with its parentheses, or None if a part is not a condition at all."""
    parts: list[list[Lexeme]] = [[]]
    for lexeme in outer:
        if lexeme.key in LOGICAL:
            parts.append([])
        else:
            parts[-1].append(lexeme)
    pieces: list[str] = []
    for part, joiner in zip(parts, [*joiners, None], strict=True):
        piece = text[part[0].start : part[-1].end]
        if any(lexeme.terminal in _RELATIONS for lexeme in part):
            piece = f"({piece})"
        elif part[0].terminal in ("NUMBER", "TEXT"):
            # `c = 'y' or 'Y'` has only one meaning, which `c <> 'y' or 'Y'` has not.
            sign = next((word for word in parts[0] if word.key == "="), None)
            if not sign or any(word.key != "or" for word in joiners):
                return None
            piece = f"({text[parts[0][0].start : sign.end]} {piece})"
        pieces += [piece, joiner.text] if joiner else [piece]
    return " ".join(pieces)
