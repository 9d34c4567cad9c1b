"""Real numbers that are compared exactly, lose their fraction, or are printed with no format."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, as_code, quoted, warning
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import arguments_of, ends_of, nodes_in
from tutor_demo.locales import tr

_ROUNDING = words("sqrt sin cos tan arctan exp ln pi power")
# A "div" by one of these takes out digits, or whole hours or days, on purpose.
_UNITS = (10, 100, 1000, 10000, 24, 60, 3600, 365)
_POWERS_OF_TWO = words("2 4 8 16")
_PASSES = 3  # a value may flow back up the text, in a loop or into a routine
_MAKE_WHOLE = words("round trunc int frac floor ceil")


def exact_comparisons(tree: TypedTree) -> Iterator[Finding]:
    """Only where a side may have been rounded: a typed -1 that ends the input is exact."""
    comparisons = [
        node
        for node in tree.nodes
        if node.kind == "expression"
        and node.children[1].key in ("=", "<>")
        and "real" in (tree.type_of(side).kind for side in node.children[:3:2])
    ]
    rounded = _rounded_names(tree) if comparisons else {}
    markers = _marker_values(tree) if comparisons else set()
    for node in comparisons:
        left, operator, right = node.children[:3]
        lexemes = tree.between(*ends_of(node))
        if any(word.key in _MAKE_WHOLE for word in lexemes):  # a test for a whole number
            continue
        if 0 in (tree.constant_of(left), tree.constant_of(right)) and not _ends_a_loop(tree, node):
            continue  # it guards a division
        if markers & {tree.constant_of(left), tree.constant_of(right)}:
            continue
        one, other = (_roundings(tree, side, rounded) for side in (left, right))
        # Two stored values that were rounded in the same way, such as two means, tie exactly.
        if one != other or any(_calculates(tree, side) for side in (left, right)):
            explanation = tr(
                "Real numbers are rounded when they are stored and calculated, "
                "so two that should be equal can be a little different."
            )
            sign = "<" if operator.key == "=" else ">"
            first, second = (tree.span_of(side).text for side in (left, right))
            if isinstance(right, Node) and right.kind in ("sum", "signed"):
                second = f"({second})"
            code = as_code(f"abs({first} - {second}) {sign} 0.000001")
            repair = tr("Compare their difference, as in {code}.", code=code)
            yield warning("real_equality", tree.span(node.first, node.last), explanation, repair)


def _marker_values(tree: TypedTree) -> set[float]:
    """The negative constants that the program assigns, as in `mean := -1` for "there is none"."""
    assigned = (tree.constant_of(n.children[-1]) for n in tree.nodes if n.kind == "assignment")
    return {value for value in assigned if isinstance(value, int | float) and value < 0}


def _calculates(tree: TypedTree, side: Node | Lexeme) -> bool:
    sums = (node for node in nodes_in(side) if node.kind in ("sum", "term"))
    return any(
        tree.type_of(node).kind == "real" and tree.constant_of(node) is None and not _doubles(node)
        for node in sums
    )


def _doubles(node: Node) -> bool:
    """Whether it only multiplies or divides by a power of two, which never rounds."""
    if len(node.children) != 3:
        return False
    left, operator, right = node.children
    if operator.key == "*":
        return _is_power_of_two(left) or _is_power_of_two(right)
    return operator.key == "/" and _is_power_of_two(right)


def _is_power_of_two(operand: Node | Lexeme) -> bool:
    return isinstance(operand, Lexeme) and operand.key.removesuffix(".0") in _POWERS_OF_TWO


def _ends_a_loop(tree: TypedTree, comparison: Node) -> bool:
    before = tree.beside(comparison.first, -1)
    return (tree.beside(before, -1) if before.key == "(" else before).key in ("while", "until")


def _rounds(tree: TypedTree, word: Lexeme) -> bool:
    """Whether it is `/`, a function such as `sqrt`, or a number with no exact binary form."""
    if word.terminal == "NUMBER" and "." in word.key and "e" not in word.key:
        return Fraction(word.key[:40]).denominator.bit_count() > 1
    if word.key == "/":
        return not _is_power_of_two(tree.beside(word, 1))
    symbol = tree.symbol_of(word)
    return word.key in _ROUNDING and not (symbol and symbol.declared)


def _roundings(tree: TypedTree, part: Node | Lexeme, names: dict[Symbol, set[str]]) -> set[str]:
    """The signs, functions and numbers whose rounding can reach the value of an expression."""
    found = set()
    for word in tree.between(*ends_of(part)):
        if _rounds(tree, word):
            found.add(word.key)
        elif symbol := tree.symbol_of(word):
            found |= names.get(symbol, set())
    return found


def _rounded_names(tree: TypedTree) -> dict[Symbol, set[str]]:
    """The same for each variable, constant and function, through its assignments."""
    kinds, names = ("assignment", "update", "constant"), defaultdict[Symbol, set[str]](set)
    settings = [node.children for node in tree.nodes if node.kind in kinds]
    for target, *_, value in settings * _PASSES:
        first, last = ends_of(target)
        symbol = tree.symbol_of(last if last.terminal == "NAME" else first)
        if symbol and tree.type_of(value).kind == "real":
            names[symbol.result_of or symbol] |= _roundings(tree, value, names)
    return names


def whole_divisions(tree: TypedTree) -> Iterator[Finding]:
    """`1 div k` and `2 div 3`, and a `div` whose result goes straight into a real variable."""
    into_reals = {
        id(node.children[1])
        for node in tree.nodes
        if node.kind == "assignment" and tree.type_of(node.children[0]).kind == "real"
    }
    takes_remainders = any(word.key == "mod" for word in tree.lexemes)  # then "div" is meant
    for term in (node for node in tree.nodes if node.kind == "term"):
        dividend, operator, divisor = term.children[:3]
        if operator.key != "div":
            continue
        span = tree.span(operator)
        text = quoted(tree.span(term.first, ends_of(divisor)[1]).text)
        top, bottom = tree.constant_of(dividend), tree.constant_of(divisor)
        explanation = ""
        if isinstance(top, int) and isinstance(bottom, int):
            if 0 < top < bottom and isinstance(dividend, Lexeme):
                explanation = tr('"div" drops the fraction, so {text} is 0.', text=text)
        elif top == 1 and isinstance(dividend, Lexeme):
            explanation = tr(
                '"div" drops the fraction, so {text} is 0 for every divisor above 1.', text=text
            )
        elif id(term) in into_reals and not takes_remainders and bottom not in _UNITS:
            explanation = tr(
                '"div" drops the fraction, so the real variable gets only a whole number.'
            )
        if explanation:
            repair = tr('Write "/" to keep the fraction, and keep the result in a real variable.')
            fix = "/" if _is_used_as_real(tree, term) else None
            yield warning("lost_fraction", span, explanation, repair, fix=fix)


def _is_used_as_real(tree: TypedTree, term: Node) -> bool:
    """Whether the statement would still compile with `/`."""
    assignments = (node for node in tree.nodes if node.kind == "assignment")
    around = next((a for a in assignments if a.first.start < term.first.start < a.last.end), None)
    if around is None or tree.type_of(around.children[0]).kind != "real":
        return False
    keys = [word.key for word in tree.between(*ends_of(around.children[1]))]
    return keys.count("div") == 1 and not {"mod", "[", ","} & set(keys)


def unformatted(tree: TypedTree) -> Iterator[Finding]:
    for call in (node.children[0] for node in tree.nodes if node.kind == "call"):
        routine = tree.symbol_of(call.first)
        if call.first.key not in ("write", "writeln") or (routine and routine.declared):
            continue
        arguments = arguments_of(call)
        if arguments and tree.type_of(arguments[0]).kind in ("file", "unknown"):
            continue  # a file may be meant for a program to read
        for argument in arguments:
            is_formatted = isinstance(argument, Node) and argument.kind == "formatted"
            parts = argument.children if isinstance(argument, Node) and is_formatted else [argument]
            if len(parts) < 3 and tree.type_of(parts[0]).kind == "real":
                span = tree.span_of(argument)
                added = ":2" if is_formatted else ":0:2"
                explanation = tr(
                    "If you give no decimal places, a real number is printed like 2.5000000E+001."
                )
                repair = tr('Add "{code}" to print it with two decimal places.', code=added)
                yield warning("unformatted_real", span, explanation, repair, fix=span.text + added)
