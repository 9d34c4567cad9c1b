"""What follows a name: `[index]`, `.field` and `^`, and what is wrong if it cannot."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.demands import expect
from tutor_demo.checker.meaning.kinds import INTEGER, UNKNOWN, Symbol, Type, Value
from tutor_demo.checker.meaning.scopes import scope_of_fields
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr

# How the names start of the methods that sysutils gives to numbers and strings.
_HELPER_STARTS = tuple(
    """to is try parse length size chars empty index last sub split trim pad starts ends contains
    compare copy count create dequoted quoted equals format get insert join lower upper remove
    replace max min exp frac mantissa sign special build bytes words nan epsilon positive negative
    set clear test""".split()  # noqa: SIM905
)


def select_element(analysis: Analysis, base: Value, indexes: Sequence[Value]) -> Type:
    type_ = base.type
    for position, index in enumerate(indexes):
        if type_.kind == "pointer" and analysis.mode == "delphi":
            return UNKNOWN
        if (
            type_ is UNKNOWN
            or type_.form == "class"
            or (type_.kind, base.varying) == ("char", None)
        ):
            return UNKNOWN
        if type_.kind not in ("array", "string", "pointer"):
            _not_an_array(analysis, base, indexes[position:] if position else ())
            return UNKNOWN
        expect(analysis, index, type_.index or INTEGER, base.symbol)
        if type_.kind == "string" and type_.form in ("long", "wide") and index.constant == 0:
            explanation = tr("The first character of a string has the index 1.")
            repair = tr('Start at 1. For the length, use "length" or "setlength".')
            analysis.add("out_of_range", index, explanation, repair)
        type_ = type_.element or UNKNOWN
    return type_


def _not_an_array(analysis: Analysis, base: Value, extra_indexes: Sequence[Value]) -> None:
    if extra_indexes:
        span = analysis.span(extra_indexes[0].first, extra_indexes[-1].last)
        explanation = tr("There are more indexes here than the array has dimensions.")
        repair = tr("Remove this index, or give the array another range.")
    else:
        span = analysis.span_of(base)
        explanation = tr(
            "This is {given}, not an array, so it cannot have an index.", given=base.type.said
        )
        repair = tr("Remove the index, or declare it as an array.")
        arrays = [field for field in base.type.fields.values() if field.type.kind == "array"]
        if arrays:
            repair = tr(
                'First write the field that is an array, as in ".{name}".', name=arrays[0].name
            )
    analysis.add("not_an_array", span, explanation, repair, see=base.symbol)


def select_field(analysis: Analysis, base: Value, selector: Node) -> Symbol | None:
    """The field or method that the selector names, or None if that is not known."""
    type_, name = base.type, selector.last
    target = type_.element or UNKNOWN
    if type_.kind == "pointer" and target.kind == "record":
        if analysis.mode != "delphi":
            report_missing_caret(analysis, base)
        type_ = target
    if type_.kind == "record":
        return analysis.find(name, scope_of_fields(type_), "field")
    # With sysutils, simple values have methods, as in `n.ToString`.
    has_helpers = "sysutils" in analysis.units and type_.kind not in ("array", "file", "set")
    has_helpers = has_helpers and type_.form != "short"
    if type_ is UNKNOWN or (type_.element is UNKNOWN and type_.kind == "pointer"):
        return None
    if (has_helpers and name.key.startswith(_HELPER_STARTS)) or (
        type_.kind == "enumeration" and name.key in type_.fields
    ):
        return None
    is_variable = any(s.name.lower() == name.key and not s.storage for s in analysis.symbols)
    is_argument = is_variable and analysis.beside(name, 1).key in (",", ")")
    if name.start > selector.first.end or is_argument:
        _stray_full_stop(analysis, selector)
        return None
    explanation = tr(
        "This is {given}, not a record, so it has no field {name}.",
        given=type_.said,
        name=quoted(name.text),
    )
    repair = tr("Remove the field, or declare this as a record.")
    if type_.kind == "array" and target.kind in ("record", "pointer"):
        repair = tr("Give it an index first, to choose one of its records.")
    elif name.key in ("length", "size", "count") and type_.kind in ("array", "string"):
        repair = tr('Write "length({name})".', name=analysis.span_of(base).text)
    analysis.add("not_a_record", base, explanation, repair, see=base.symbol)
    return None


def report_missing_caret(analysis: Analysis, pointer: Value) -> None:
    explanation = tr('This is a pointer, and "^" is needed to reach what it points to.')
    analysis.add("missing_caret", analysis.after(pointer.last), explanation, tr('Add "^".'), "^")


def _stray_full_stop(analysis: Analysis, selector: Node) -> None:
    meant = ";" if selector.last.leads else ","
    explanation = tr('Pascal needs "{code}" here, not a dot.', code=meant)
    analysis.correct("wrong_token", selector.first, explanation, meant)


def select_after_procedure(analysis: Analysis, selector: Node) -> None:
    """A procedure gives nothing to select from, so the mark after it is a slip."""
    if selector.kind == "member_of":
        _stray_full_stop(analysis, selector)
    elif selector.kind == "index":
        wrong_brackets(analysis, selector, tr("Arguments go in parentheses."), "()")
    elif selector.kind == "arguments" and not selector.first.leads:
        explanation = tr("All the arguments of a call go in one pair of parentheses.")
        span = analysis.span(analysis.beside(selector.first, -1), selector.first)
        analysis.add("wrong_token", span, explanation, tr("Write a comma here."), ", ")
    else:
        explanation = tr("A semicolon is needed to separate this from what comes next.")
        span = analysis.after(analysis.beside(selector.first, -1))
        analysis.add("missing_semicolon", span, explanation, tr('Add ";".'), ";")


def select_target(analysis: Analysis, base: Value, selector: Node) -> Type:
    kind = base.type.kind
    if kind in ("pointer", "unknown") or (kind == "file" and analysis.mode == "iso"):
        return base.type.element or UNKNOWN
    explanation = tr('"^" follows a pointer, but this is {given}.', given=base.type.said)
    following = analysis.beside(selector.first, 1)
    field = analysis.beside(following, 1).key if following.key == "." else None
    if kind == "array" and base.type.element and base.type.element.kind == "pointer":
        repair, replacement = tr("Give the array an index first."), None
    elif field is None or field in base.type.fields:
        repair, replacement = tr('Remove the "^".'), ""
    else:
        repair, replacement = tr('Remove the "^", or declare this as a pointer.'), None
    analysis.add("not_a_pointer", selector.first, explanation, repair, replacement, see=base.symbol)
    return UNKNOWN


def refuse_arguments(analysis: Analysis, base: Value, selector: Node) -> None:
    """Explain parentheses after something that is not a routine."""
    if base.type.kind in ("array", "string") and selector.children:
        wrong_brackets(analysis, selector, tr("An index goes in square brackets."), "[]")
    elif base.type.kind in ("integer", "real") and len(selector.children) == 1:
        explanation = tr("An operator is needed between this value and the parenthesis.")
        span = analysis.after(base.last)
        analysis.add("missing_operator", span, explanation, tr('Add an operator, such as "*".'))
    else:
        explanation = tr(
            "This is {given}, not a routine, so it takes no arguments.", given=base.type.said
        )
        reads = base.first.key == "input"
        repair = tr('To read a value, use "readln".') if reads else tr("Remove them.")
        fix = None if selector.children else Edit(analysis.span_of(selector), "")
        analysis.add("not_a_routine", base, explanation, repair, fix, see=base.symbol)


def wrong_brackets(analysis: Analysis, selector: Node, rule: str, pair: str) -> None:
    inside = analysis.span_of(selector).text[1:-1]
    analysis.correct("wrong_brackets", selector, rule, inside.join(pair))
