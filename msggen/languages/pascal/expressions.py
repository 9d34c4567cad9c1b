"""Pascal's calculations and comparisons, each found by spreading out from its sign."""

from collections.abc import Iterable, Iterator

from msggen.languages.nesting import outermost
from msggen.languages.pascal.code import OPERANDS, Code
from msggen.source.items import Nest

_ARITHMETIC = frozenset({"+", "-", "*", "/", "**", "div", "mod"})
_COMPARING = frozenset({"=", "<>", "<", ">", "<=", ">=", "in"})
_IN_A_CALCULATION = _ARITHMETIC | {".", "^", "@", "nil", "not", "shl", "shr"}
# These bind more tightly than a comparison does.
_IN_A_COMPARISON = _IN_A_CALCULATION | {"and", "or", "xor"}


def calculations(code: Code, partners: dict[int, int]) -> Nest:
    signs = (at for at, word in enumerate(code.words) if word in _ARITHMETIC)
    return Nest(outermost(_around(code, partners, signs, _IN_A_CALCULATION)))


def comparisons(code: Code, partners: dict[int, int], bodies: dict[int, int]) -> Nest:
    """Only those in bodies, since `=` elsewhere declares. The `in` of `for x in` is none."""
    signs = (
        at
        for first, after in bodies.items()
        for at in range(first, after)
        if code.words[at] in _COMPARING and code.words[at - 2] != "for"
    )
    return Nest(_around(code, partners, signs, _IN_A_COMPARISON))


def _around(
    code: Code, partners: dict[int, int], signs: Iterable[int], joining: frozenset[str]
) -> Iterator[tuple[int, int, int]]:
    """Each sign that has two sides, with those sides."""
    passed: set[int] = set()

    def spread(token: int, step: int) -> int:
        while True:
            beside = token + step
            left, right = sorted((token, beside))
            if code.ends_operand(left) and code.kinds[right] in OPERANDS:
                return token  # a semicolon is missing
            if code.kinds[beside] in OPERANDS or code.words[beside] in joining:
                token = beside
                passed.add(token)
            elif (partners.get(beside, beside) - beside) * step > 0:
                token = partners[beside]
            else:
                return token

    for sign in signs:
        if sign not in passed and code.ends_operand(sign - 1):
            first, last = spread(sign, -1), spread(sign, 1)
            if first < sign < last and code.ends_operand(last):
                yield code.starts[first], code.ends[last], 0
