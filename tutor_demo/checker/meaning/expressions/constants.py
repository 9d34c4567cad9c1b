"""Work out the value of a constant expression, as the compiler does."""

import math
import operator
import re
from collections.abc import Callable

from tutor_demo.checker.meaning.kinds import CHAR, INTEGER, REAL, STRING, UNKNOWN, Constant, Value
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme

LOWEST, HIGHEST = -(2**63), 2**64 - 1
CONSTANT_FUNCTIONS = words(
    """abs arctan chr concat cos exp frac hi int ln lo odd ord pi pred ptr round sin sqr sqrt succ
    swap trunc"""
)
"""Those whose result is a constant if their arguments are."""
_BASES = {"$": 16, "%": 2, "&": 8}
_MOST_DIGITS = 70
_STRING_PIECE = re.compile(r"'((?:[^']|'')*)'|#(\$?\w+)|\^(.)")


def _truncated_quotient(left: int, right: int) -> int:
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": _truncated_quotient,
    "mod": lambda left, right: left - right * _truncated_quotient(left, right),
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}
_ON_REALS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "abs": abs,
    "chr": lambda number: number % 256,
    "ord": lambda number: number,
    "pred": lambda number: number - 1,
    "succ": lambda number: number + 1,
    "sqr": lambda number: number * number,
    "round": round,
    "trunc": math.trunc,
}


def literal_value(literal: Lexeme, *, utf8_bytes: bool) -> Value:
    """The value of a number or a string. With `utf8_bytes`, a letter like é takes two bytes."""
    key = literal.key
    if not key:
        return Value(UNKNOWN, literal, literal)
    if literal.terminal == "NUMBER":
        number = _number(key)
        return Value(
            INTEGER if isinstance(number, int) else REAL, literal, literal, constant=number
        )
    text = "".join(_characters(*piece) for piece in _STRING_PIECE.findall(literal.text))
    if len(text) != 1 or (utf8_bytes and not key.isascii()):
        return Value(STRING, literal, literal, constant=text)
    return Value(CHAR, literal, literal, constant=ord(text) if key.isascii() else None)


def _number(key: str) -> int | float:
    if len(key) > _MOST_DIGITS:
        return math.inf
    if key[0] in _BASES:
        number = int(key[1:], _BASES[key[0]])
        return number - 2**64 if 2**63 <= number <= HIGHEST else number
    return int(key) if key.isdigit() and int(key) <= HIGHEST else float(key)


def _characters(plain: str, code: str, control: str) -> str:
    if code:
        number = _number(code) if re.fullmatch(r"\d+|\$[\da-fA-F]+", code) else 0
        return chr(int(min(max(number, 0), 0xFFFF)))
    return chr(ord(control.upper()[0]) ^ 64) if control else plain.replace("''", "'")


def fold(left: Value, sign: str, right: Value, kind: str) -> Constant | None:
    """The value of `left sign right`, whose type is of this kind, if it can be worked out."""
    one, other = left.constant, right.constant
    if one is None or other is None or (sign in ("div", "mod", "/") and other == 0):
        return None
    if kind == "string":
        text = "".join(chr(p) if isinstance(p, int) else str(p) for p in (one, other))
        return text if len(text) < 1000 else None
    if isinstance(one, str) or isinstance(other, str):
        return None
    if kind == "real":
        return _ON_REALS[sign](one, other) if sign in _ON_REALS else None
    if isinstance(one, int) and isinstance(other, int) and sign in _ON_INTEGERS:
        return _ON_INTEGERS[sign](one, other)
    return None


def fold_call(name: str, argument: Constant | None) -> Constant | None:
    """The value of a built-in function for a constant, if it can be worked out."""
    if name not in _FUNCTIONS or argument is None or isinstance(argument, str):
        return None
    return _FUNCTIONS[name](argument) if abs(argument) < 2**31 else None
