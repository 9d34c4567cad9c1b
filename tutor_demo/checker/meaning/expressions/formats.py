"""The arguments of `write`: their widths, and a plus that should be a comma."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.demands import expect
from tutor_demo.checker.meaning.kinds import INTEGER, Value
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr


def check_format(analysis: Analysis, value: Value, widths: Sequence[Value]) -> None:
    """Check `value:width` or `value:width:decimals`."""
    for width in widths:
        expect(analysis, width, INTEGER)
    if len(widths) == 2 and value.type.kind not in ("real", "unknown"):
        if report_decimal_comma(analysis, value):
            return
        span = analysis.span(analysis.beside(widths[1].first, -1), widths[1].last)
        explanation = tr(
            "Only a real number has decimal places, and this is {given}.", given=value.type.said
        )
        repair = tr("Remove the number of decimal places.")
        analysis.add("wrong_format", span, explanation, repair, "", see=value.symbol)


def report_decimal_comma(analysis: Analysis, argument: Value) -> bool:
    """Report an argument that starts with the decimals of the one before it, as in `sqrt(2,5)`."""
    whole, decimals = analysis.beside(argument.first, -2), argument.first
    if not (whole.key.isdigit() and decimals.key.isdigit() and whole.end + 1 == decimals.start):
        return False
    number, span = f"{whole.text}.{decimals.text}", analysis.span(whole, decimals)
    explanation = tr("Pascal writes decimals with a point, not with a comma.")
    analysis.correct("bad_number", span, explanation, number)
    return True


def refuse_format(analysis: Analysis, value: Value, formatted: Node) -> None:
    """Report a colon in an argument of a routine that takes no widths."""
    colon = analysis.beside(value.last, 1)
    explanation = tr('A width after a colon works only in "write", "writeln" and "str".')
    fix = Edit(analysis.span(colon, formatted.last), "")
    analysis.add("wrong_format", colon, explanation, tr("Remove the width."), fix)


def refuse_type(analysis: Analysis, value: Value, formatted: Node) -> None:
    """Report `name: type` in a call, which was copied from the heading."""
    span = analysis.span(analysis.beside(value.last, 1), formatted.last)
    explanation = tr("A call has only its arguments. Their types go in the routine's heading.")
    analysis.add("extra_token", span, explanation, tr("Remove the colon and the type."), "")


def explain_plus(analysis: Analysis, argument: Node | Lexeme, earlier: int) -> None:
    """In `writeln('Sum: ' + n)` it is the plus that must change.

    `earlier` is how many findings there were before the argument.
    """
    if len(analysis.findings) == earlier or isinstance(argument, Lexeme):
        return
    chain = argument.children[0] if argument.kind == "formatted" else argument
    finding = analysis.findings[earlier]
    if isinstance(chain, Lexeme) or chain.kind != "sum" or finding.code != "type_mismatch":
        return
    operands, signs = chain.children[::2], chain.children[1::2]
    textual = [analysis.type_of(operand).kind in ("string", "char") for operand in operands]
    for sign, left, right in zip(signs, textual, textual[1:], strict=False):
        if sign.key == "+" and left != right:
            del analysis.findings[earlier:]
            explanation = tr('"+" cannot join a string and a value of another type.')
            analysis.add("type_mismatch", sign, explanation, tr("Write a comma."), ",")
            return
