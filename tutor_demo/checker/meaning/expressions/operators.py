"""The types that Pascal's operators take and give."""

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import fits, is_textual
from tutor_demo.checker.meaning.demands import describe_pair, expect, mismatch
from tutor_demo.checker.meaning.expressions.constants import HIGHEST, LOWEST, fold
from tutor_demo.checker.meaning.kinds import (
    BOOLEAN,
    INTEGER,
    NUMBERS,
    ORDINAL,
    ORDINALS,
    REAL,
    STRING,
    UNKNOWN,
    Type,
    Value,
)
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import Sentence, tr

LOGICAL = ("and", "or", "xor")
_FOR_INTEGERS = ("div", "mod", "shl", "shr", "<<", ">>")
_NUMBER = Type("number")
_NOT_COMPARABLE = {
    "record": Sentence("Pascal cannot compare two whole records."),
    "array": Sentence("Pascal cannot compare two whole arrays."),
    "file": Sentence("Pascal cannot compare two whole files."),
}
_HOW_TO_COMPARE = {
    "record": Sentence("Compare their fields one by one."),
    "array": Sentence("Compare their elements one by one, in a loop."),
    "file": Sentence("Compare what you read from them."),
}


def combine(analysis: Analysis, left: Value, operator: Lexeme, right: Value) -> Value:
    """The value of `left operator right`, where the operator is not a comparison."""
    sign = operator.key.removesuffix("=")  # += is +
    type_ = _result(analysis, left, sign, operator, right)
    result = Value(type_, left.first, right.last, varying=left.varying or right.varying)
    if type_ is UNKNOWN:
        return result
    result.constant = fold(left, sign, right, type_.kind)
    if isinstance(result.constant, int) and not LOWEST <= result.constant <= HIGHEST:
        explanation = tr("The result of this calculation is too large for any integer type.")
        repair = tr('Use real numbers, as in "2.0".')
        analysis.add("out_of_range", result, explanation, repair)
        result.constant = None
    if type_ is REAL and all(v.type.kind == "integer" or v.divisions for v in (left, right)):
        slash = (operator,) if sign == "/" else ()
        result.divisions = (*left.divisions, *slash, *right.divisions)[:2]
    elif type_ is REAL and sign == "/":
        result.divisions = (operator, operator)  # "div" alone would not mend it
    return result


def _result(analysis: Analysis, left: Value, sign: str, operator: Lexeme, right: Value) -> Type:
    one, other = left.type, right.type
    if sign == "**" and "math" not in analysis.units and not analysis.unknown_units:
        explanation = tr('Pascal knows "**" only with the unit "math".')
        repair = tr('Multiply, use "sqr", or add "uses math;" after the program\'s heading.')
        analysis.add("wrong_operator", operator, explanation, repair)
    if sign in ("", "**", "as") or one is UNKNOWN or other is UNKNOWN:
        return UNKNOWN
    if sign in LOGICAL:
        if one.kind == other.kind and one.kind in ("boolean", "integer"):
            return BOOLEAN if one.kind == "boolean" else INTEGER
        return _refuse(analysis, right if one.kind == "boolean" else left, BOOLEAN)
    if sign in _FOR_INTEGERS:
        return _integer_result(analysis, left, operator, right)
    if one.kind in NUMBERS and other.kind in NUMBERS and sign != "><":
        return INTEGER if one.kind == other.kind == "integer" and sign != "/" else REAL
    if bracketed := _number_in_square_brackets(left, right):
        span = analysis.span_of(bracketed)
        explanation = tr("Square brackets make a set. A calculation is grouped with parentheses.")
        analysis.add(
            "wrong_brackets", span, explanation, tr('Use "(" and ")".'), f"({span.text[1:-1]})"
        )
        return UNKNOWN
    if one.kind == "set" and sign != "/":
        return _set_result(analysis, left, right)
    if sign in ("+", "-") and _moves_pointer(one, sign, other):
        pointer, step = (other, one) if one.kind == "integer" else (one, other)
        return pointer if (pointer.kind, step.kind) == ("pointer", "integer") else UNKNOWN
    if sign == "+" and is_textual(one):
        return STRING if is_textual(other) else _refuse(analysis, right, STRING)
    if sign == "+" and one.form == "dynamic" and analysis.mode == "delphi":
        return one
    if one.kind in ("char", "enumeration") and other.kind == "integer" and sign in "+-":
        explanation = tr("Pascal does not calculate with {given}.", given=one.said)
        repair = tr(
            'Use "succ" for the next value, "pred" for the one before, or "ord" for its code.'
        )
        analysis.add("type_mismatch", left, explanation, repair, see=left.symbol)
        return UNKNOWN
    return _refuse(analysis, right if one.kind in NUMBERS else left, _NUMBER)


def _number_in_square_brackets(left: Value, right: Value) -> Value | None:
    for value, other in ((left, right), (right, left)):
        is_literal = value.type.form == "literal" and value.first.key + value.last.key == "[]"
        if is_literal and other.type.kind in NUMBERS and fits(value.type.element or UNKNOWN, REAL):
            return value if value.type.element is not UNKNOWN else None
    return None


def _moves_pointer(one: Type, sign: str, other: Type) -> bool:
    """Whether this is arithmetic on addresses. An array of characters also serves as one."""
    first, second = (
        type_.kind == "pointer" or (type_.kind == "array" and is_textual(type_))
        for type_ in (one, other)
    )
    if sign == "-":
        return first and (second or other.kind == "integer")
    return (first and other.kind == "integer") or (second and one.kind == "integer")


def _set_result(analysis: Analysis, left: Value, right: Value) -> Type:
    if right.type.kind in ORDINALS and fits(right.type, left.type.element or UNKNOWN):
        span = analysis.span_of(right)
        explanation = tr(
            "This is {given}, but a set can be joined only with another set.", given=right.type.said
        )
        analysis.add(
            "type_mismatch", span, explanation, tr("Put it in square brackets."), f"[{span.text}]"
        )
        return UNKNOWN
    if not fits(right.type, left.type):
        return _refuse(analysis, right, left.type)
    return right.type if left.type.element is UNKNOWN else left.type


def _integer_result(analysis: Analysis, left: Value, operator: Lexeme, right: Value) -> Type:
    if left.type.kind == right.type.kind == "integer":
        if right.constant == 0 and operator.key in ("div", "mod"):
            explanation = tr("This is zero, and nothing can be divided by zero.")
            repair = tr("Divide by another number.")
            analysis.add("division_by_zero", right, explanation, repair)
        return INTEGER
    odd = right if left.type.kind == "integer" else left
    numbers = left.type.kind in NUMBERS and right.type.kind in NUMBERS
    if numbers and operator.key == "mod" and "math" in analysis.units:
        return REAL
    if numbers and operator.key == "div" and not odd.divisions:
        explanation = tr('"div" divides integers only, and here it has a real number.')
        repair = tr('Use "/" to divide real numbers, or declare the variable as an integer.')
        slash = None if analysis.beside(right.last, 1).key in _FOR_INTEGERS else "/"
        analysis.add("type_mismatch", operator, explanation, repair, slash, see=odd.symbol)
        return UNKNOWN
    if numbers and not odd.divisions:
        explanation = tr(
            'This is a real number, but "{word}" works on integers only.', word=operator.key
        )
        repair = tr('Declare it as an integer, or use "round" or "trunc".')
        analysis.add("type_mismatch", odd, explanation, repair, see=odd.symbol)
        return UNKNOWN
    return _refuse(analysis, odd, INTEGER)


def _refuse(analysis: Analysis, value: Value, wanted: Type) -> Type:
    mismatch(analysis, value, wanted)
    return UNKNOWN


def compare(analysis: Analysis, left: Value, operator: Lexeme, right: Value) -> Value:
    """The value of a comparison, or of `in`."""
    if operator.key == "in":
        _check_membership(analysis, left, right)
    elif left.type is UNKNOWN or right.type is UNKNOWN:
        unknown, known = (left, right) if left.type is UNKNOWN else (right, left)
        expect(analysis, unknown, known.type)
    elif operator.key != "is":
        _check_comparison(analysis, left, operator, right)
    return Value(BOOLEAN, left.first, right.last, varying=left.varying or right.varying)


def _check_membership(analysis: Analysis, left: Value, right: Value) -> None:
    if right.type is UNKNOWN:
        return
    if right.type.kind != "set":
        explanation = tr('This is {given}, but "in" needs a set after it.', given=right.type.said)
        repair = tr("List the values in square brackets, as in [1, 2, 5..9].")
        if right.type.kind == "string":
            repair = tr('Use "pos" to look for something in a string.')
        analysis.add("type_mismatch", right, explanation, repair, see=right.symbol)
    elif not fits(left.type, ORDINAL):
        explanation = tr(
            'This is {given}, but "in" works only on integers, '
            "characters and other values that can be counted.",
            given=left.type.said,
        )
        repair = tr('Use comparisons joined with "and" or "or", or change its type.')
        analysis.add("type_mismatch", left, explanation, repair, see=left.symbol)
    elif left.type is INTEGER and left.constant is None:
        return  # Free Pascal lets the result of a calculation be looked for in any set
    elif right.type.element and not fits(left.type, right.type.element):
        given, held = describe_pair(left.type, right.type.element)
        explanation = tr(
            "This is {given}, but each member of the set is {held}.", given=given, held=held
        )
        repair = tr("Give both the same type. Characters are in quotes, and numbers are not.")
        analysis.add("type_mismatch", left, explanation, repair, see=left.symbol)


def _check_comparison(analysis: Analysis, left: Value, operator: Lexeme, right: Value) -> None:
    one, other = left.type, right.type
    if is_textual(one) and is_textual(other):
        return
    if not fits(one, other) and not fits(other, one):
        means_nil = analysis.mode == "delphi" and 0 in (left.constant, right.constant)
        if means_nil and "pointer" in (one.kind, other.kind):
            return
        # A literal is blamed before a variable, and a whole record or array before a simple value.
        literal_first = left.first is left.last and left.first.terminal in ("NUMBER", "TEXT")
        compound_first = one.kind in (*_NOT_COMPARABLE, "pointer") and one.kind != other.kind
        blamed, model = (left, right) if literal_first or compound_first else (right, left)
        mismatch(analysis, blamed, model.type, model.symbol)
    elif one.kind in _NOT_COMPARABLE and not {one.form, other.form} & {"dynamic", "class"}:
        explanation, repair = _NOT_COMPARABLE[one.kind](), _HOW_TO_COMPARE[one.kind]()
        analysis.add("type_mismatch", analysis.span(left.first, right.last), explanation, repair)
    elif one.kind == "set" and operator.key in ("<", ">"):
        explanation = tr('Pascal cannot compare two sets with "{word}".', word=operator.key)
        meant = f"{operator.key}="
        analysis.add(
            "wrong_operator", operator, explanation, tr('Use "{code}".', code=meant), meant
        )


def apply_prefix(analysis: Analysis, operator: Lexeme, operand: Value) -> Value:
    """The value of `not x`, `-x` or `+x`."""
    type_, constant = operand.type, operand.constant
    if operator.key == "not":
        constant = None
        if type_.kind not in ("boolean", "integer", "unknown"):
            type_ = _refuse(analysis, operand, BOOLEAN)
    elif not fits(type_, REAL):
        type_, constant = _refuse(analysis, operand, _NUMBER), None
    elif operator.key == "-" and isinstance(constant, int | float):
        constant = -constant
    if type_.kind == "integer":
        type_ = INTEGER
    result = Value(type_, operator, operand.last, constant=constant, varying=operand.varying)
    result.divisions = operand.divisions
    return result
