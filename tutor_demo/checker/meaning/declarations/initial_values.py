"""The value that a typed constant or a variable is given where it is declared."""

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import is_textual
from tutor_demo.checker.meaning.demands import expect_constant
from tutor_demo.checker.meaning.expressions.evaluator import Expressions, is_parenthesised
from tutor_demo.checker.meaning.expressions.suffixes import wrong_brackets
from tutor_demo.checker.meaning.kinds import UNKNOWN, Type
from tutor_demo.checker.meaning.scopes import Scope, scope_of_fields
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import ends_of
from tutor_demo.locales import tr, tr_plural


def check_initial_value(analysis: Analysis, scope: Scope, node: Node | Lexeme, type_: Type) -> None:
    if isinstance(node, Node) and node.kind == "aggregate":
        if node.children and getattr(node.children[0], "kind", "") == "field_value":
            _check_fields(analysis, scope, node, type_)
        else:
            _check_elements(analysis, scope, node, node.children, type_)
    elif isinstance(node, Node) and type_.kind == "array" and is_parenthesised(node):
        # One element in parentheses reads like an expression.
        _check_elements(analysis, scope, node, node.children[0].children, type_)
    elif isinstance(node, Node) and node.kind == "set_value" and type_.form == "fixed":
        wrong_brackets(analysis, node, tr("The elements of an array go in parentheses."), "()")
    else:
        value = Expressions(analysis, scope).expect(node, type_)
        repair = tr('Use numbers and constants, or assign the value after "begin".')
        if type_.kind != "pointer":  # the address of a variable is a constant
            expect_constant(
                analysis, value, tr("This value is needed before the program runs."), repair
            )
        length, text = _length(type_), value.constant
        if length and is_textual(type_) and isinstance(text, str) and len(text) > length:
            explanation = tr_plural(
                "The array holds {count} character, and this has {given}.",
                "The array holds {count} characters, and this has {given}.",
                length,
                given=len(text),
            )
            repair = tr("Make the text shorter, or the array longer.")
            analysis.add("wrong_length", value, explanation, repair)


def _length(array: Type) -> int | None:
    return array.index.value_count if array.index else None


def _check_elements(
    analysis: Analysis, scope: Scope, node: Node, elements: list[Node | Lexeme], type_: Type
) -> None:
    span, length = analysis.span_of(node), _length(type_)
    if type_.kind == "set":
        wrong_brackets(analysis, node, tr("The members of a set go in square brackets."), "[]")
        return
    if type_.kind not in ("array", "unknown") and elements:
        explanation = tr(
            "This is a list of values, but {needed} is needed here.", needed=type_.said
        )
        repair = tr("Give one value, or declare an array.")
        if type_.kind == "record":
            code = "; ".join(f"{field.name}: ..." for field in type_.fields.values())
            repair = tr("Name each field, as in {code}.", code=quoted(f"({code})"))
        analysis.add("type_mismatch", span, explanation, repair)
        return
    inner = type_.element or UNKNOWN
    if (
        inner.kind == "array"
        and not is_textual(inner)
        and any(isinstance(element, Lexeme) for element in elements)
    ):
        explanation = tr(
            "This array has more than one dimension, so each row needs its own parentheses."
        )
        analysis.add("wrong_length", span, explanation, tr('Write it as in "((1, 2), (3, 4))".'))
        return
    if length is not None and len(elements) != length:
        explanation = tr_plural(
            "The array has {count} element, but the list has {given}.",
            "The array has {count} elements, but the list has {given}.",
            length,
            given=len(elements),
        )
        if len(elements) > length:
            span = analysis.span(ends_of(elements[length])[0], ends_of(elements[-1])[1])
        elif elements:
            span = analysis.after(ends_of(elements[-1])[1])
        repair = tr("Give one value for each element, or change the array's range.")
        analysis.add("wrong_length", span, explanation, repair)
    for element in elements:
        check_initial_value(analysis, scope, element, inner)


def _check_fields(analysis: Analysis, scope: Scope, node: Node, record: Type) -> None:
    if record.kind not in ("record", "unknown"):
        explanation = tr(
            "This is the value of a record, but {needed} is needed here.", needed=record.said
        )
        analysis.add("type_mismatch", node, explanation, tr("Change the value or the type."))
        return
    # The fields of a record with variants have no one order, and its size is not known.
    expected = list(record.fields.values()) if record.size else []
    for position, part in enumerate(node.children):
        name, value = part.children
        field = analysis.find(name, scope_of_fields(record), "field")
        if field in expected and expected.index(field) != position:
            explanation = tr("The fields must be given in the order of their declaration.")
            due = expected[min(position, len(expected) - 1)]
            repair = tr("Give a value for {name} here.", name=quoted(due.name))
            analysis.add("wrong_order", name, explanation, repair, see=due)
            expected = []
        check_initial_value(analysis, scope, value, field.type)
