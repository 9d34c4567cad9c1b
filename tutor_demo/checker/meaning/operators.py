"""The types that Pascal's operators take and give."""

from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import (
    BOOLEAN,
    INTEGER,
    NUMBERS,
    REAL,
    STRING,
    UNKNOWN,
    Type,
    Value,
    fits,
    is_textual,
)
from tutor_demo.checker.syntax.lexemes import Lexeme

LOGICAL = ("and", "or", "xor")
_WHOLE = ("div", "mod", "shl", "shr", "<<", ">>")
_ANY_SET = Type("set", "a set")
_NUMBER = Type("real", "a number")


def combine(notes: Findings, left: Value, operator: Lexeme, right: Value) -> Value:
    """The value of `left operator right`, where the operator is not a comparison."""
    key = operator.key.removesuffix("=")  # += is +
    result = Value(_result(notes, left, key, operator, right), left.first, right.last)
    if result.type is REAL and all(v.type is INTEGER or v.divisions for v in (left, right)):
        slash = (operator,) if key == "/" else ()
        result.divisions = (*left.divisions, *slash, *right.divisions)[:2]
    elif result.type is REAL and key == "/":
        result.divisions = (operator, operator)  # "div" alone would not mend it
    return result


def _result(notes: Findings, left: Value, key: str, operator: Lexeme, right: Value) -> Type:
    one, other = left.type, right.type
    if key == "**" and "math" not in notes.units:
        explanation = 'Pascal knows "**" only with the unit "math".'
        notes.add("wrong_operator", notes.span(operator), explanation, 'Multiply, or use "sqr".')
    if not key or key == "**" or UNKNOWN in (one, other) or "pointer" in (one.kind, other.kind):
        return UNKNOWN
    if key in LOGICAL:
        if one is other and one in (BOOLEAN, INTEGER):
            return one
        return _refuse(notes, right if one is BOOLEAN else left, BOOLEAN)
    if key in _WHOLE:
        return _whole_result(notes, left, operator, right)
    if one.kind in NUMBERS and other.kind in NUMBERS:
        return INTEGER if one is other is INTEGER and key != "/" else REAL
    if one.kind == "set" and key != "/":
        return one if fits(other, one) else _refuse(notes, right, one)
    if one.kind == "array" and is_textual(one) and other is INTEGER:
        return UNKNOWN  # an array of characters also serves as a pointer
    if key == "+" and is_textual(one):
        return STRING if is_textual(other) else _refuse(notes, right, STRING)
    if key == "+" and one.kind == "array" and not one.index and other.kind in ("array", "set"):
        return one
    return _refuse(notes, right if one.kind in NUMBERS else left, _NUMBER)


def _whole_result(notes: Findings, left: Value, operator: Lexeme, right: Value) -> Type:
    if left.type is right.type is INTEGER:
        return INTEGER
    odd = right if left.type is INTEGER else left
    if odd.type is REAL and operator.key == "mod" and "math" in notes.units:
        return UNKNOWN
    if odd.type is REAL and operator.key == "div" and not odd.divisions:
        explanation = '"div" divides whole numbers only, and here it has a real number.'
        repair = 'Use "/" to divide real numbers.'
        notes.add("type_mismatch", notes.span(operator), explanation, repair, "/", see=odd.symbol)
        return UNKNOWN
    return _refuse(notes, odd, INTEGER)


def _refuse(notes: Findings, value: Value, wanted: Type) -> Type:
    notes.mismatch(value, wanted)
    return UNKNOWN


def compare(notes: Findings, left: Value, operator: Lexeme, right: Value) -> Value:
    one, other = left.type, right.type
    if operator.key == "in":
        if other is not UNKNOWN and other.kind != "set":
            notes.mismatch(right, _ANY_SET)
        elif other.element and not fits(one, other.element):
            notes.mismatch(left, other.element)
    elif not fits(one, other) and not fits(other, one):
        literal_first = left.first is left.last and left.first.terminal in ("NUMBER", "TEXT")
        notes.mismatch(*((left, other) if literal_first else (right, one)))
    return Value(BOOLEAN, left.first, right.last)


def apply_prefix(notes: Findings, operator: Lexeme, operand: Value) -> Value:
    """The value of `not x`, `-x` or `+x`."""
    type_ = operand.type
    if operator.key == "not" and type_ not in (BOOLEAN, INTEGER, UNKNOWN):
        type_ = _refuse(notes, operand, BOOLEAN)
    elif operator.key != "not" and not fits(type_, REAL):
        type_ = _refuse(notes, operand, _NUMBER)
    return Value(type_, operator, operand.last, divisions=operand.divisions)
