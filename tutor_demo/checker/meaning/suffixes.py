"""What follows a name: `[index]`, `.field` and `^`, and what is wrong if it cannot."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import INTEGER, UNKNOWN, Type, Value
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.syntax.parsing import Node


def select_element(notes: Findings, base: Value, indexes: Sequence[Value]) -> Type:
    type_ = base.type
    for position, index in enumerate(indexes):
        if type_ is UNKNOWN or type_.kind == "pointer":
            return UNKNOWN
        if type_.kind not in ("array", "string"):
            if position:
                span = notes.span(index.first, indexes[-1].last)
                explanation, repair = "The array has fewer dimensions.", "Remove this index."
            else:
                span = notes.span(base.first, base.last)
                explanation = f"This is {type_.said}, not an array, so it cannot have an index."
                repair = "Remove the index, or declare it as an array."
            notes.add("not_an_array", span, explanation, repair, see=base.symbol)
            return UNKNOWN
        notes.expect(index, type_.index or INTEGER, base.symbol)
        type_ = type_.element or UNKNOWN
    return type_


def select_field(notes: Findings, base: Value, selector: Node) -> Type:
    type_ = base.type
    target = type_.element or UNKNOWN
    if type_.kind == "pointer" and target.kind in ("record", "unknown"):
        if notes.mode != "delphi" and target is not UNKNOWN:
            explanation = 'This is a pointer, and "^" is needed to reach what it points to.'
            notes.add("missing_caret", notes.after(base.last), explanation, 'Add "^".', "^")
        type_ = target
    if type_.kind == "record":
        return notes.find(selector.children[0], Scope(None, type_.fields), "field").type
    # With sysutils, simple values have methods, as in `n.ToString`.
    has_helpers = "sysutils" in notes.units and type_.kind not in ("array", "file", "set")
    if type_ is UNKNOWN or has_helpers:
        return UNKNOWN
    if selector.last.start > selector.first.end:
        _stray_full_stop(notes, selector)
    else:
        explanation = f"This is {type_.said}, not a record, so it has no fields."
        repair = "Give it an index first." if type_.kind == "array" else "Remove the field."
        span = notes.span(base.first, base.last)
        notes.add("not_a_record", span, explanation, repair, see=base.symbol)
    return UNKNOWN


def _stray_full_stop(notes: Findings, selector: Node) -> None:
    meant = ";" if selector.last.leads else ","
    explanation = f'Pascal needs "{meant}" here, not a full stop.'
    notes.add("wrong_token", notes.span(selector.first), explanation, f'Write "{meant}".', meant)


def select_after_procedure(notes: Findings, selector: Node) -> None:
    """A procedure gives nothing to select from, so the mark after it is a slip."""
    if selector.kind == "member_of":
        _stray_full_stop(notes, selector)
    elif selector.kind == "index":
        wrong_brackets(notes, selector, "Arguments stand in parentheses", "()")
    else:
        explanation = "A semicolon is needed to separate this from what comes next."
        span = notes.after(notes.beside(selector.first, -1))
        notes.add("missing_semicolon", span, explanation, 'Add ";".', ";")


def select_target(notes: Findings, base: Value, selector: Node) -> Type:
    if base.type.kind in ("pointer", "file", "unknown"):
        return base.type.element or UNKNOWN
    explanation = f'"^" follows a pointer, but this is {base.type.said}.'
    span = notes.span(selector.first)
    notes.add("not_a_pointer", span, explanation, "Remove it.", "", see=base.symbol)
    return UNKNOWN


def refuse_arguments(notes: Findings, base: Value, selector: Node) -> None:
    """Explain parentheses after something that is not a routine."""
    if base.type.kind in ("array", "string") and selector.children:
        wrong_brackets(notes, selector, "An index stands in square brackets", "[]")
    elif base.type.kind in ("integer", "real", "boolean") and len(selector.children) == 1:
        explanation = "An operator is needed between this value and the parenthesis."
        notes.add("missing_operator", notes.after(base.last), explanation, 'Add one, such as "*".')
    else:
        explanation = f"This is {base.type.said}, not a routine, so it takes no arguments."
        repair = 'To read a value, use "readln".' if base.first.key == "input" else "Remove them."
        span = notes.span(base.first, base.last)
        notes.add("not_a_routine", span, explanation, repair, see=base.symbol)


def wrong_brackets(notes: Findings, selector: Node, rule: str, pair: str) -> None:
    span = notes.span(selector.first, selector.last)
    mended = pair[0] + span.text[1:-1] + pair[1]
    notes.add("wrong_brackets", span, f"{rule}.", f'Use "{pair[0]}" and "{pair[1]}".', mended)
