"""Variables that are used before anything can have set them, and pointers to nothing."""

from collections.abc import Iterator, Sequence

from tutor_demo.checker.meaning.demands import ordinal_text
from tutor_demo.checker.meaning.kinds import UNKNOWN, Type
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted, warning
from tutor_demo.checker.warnings.parameters import lost_value
from tutor_demo.checker.warnings.routines import Routine
from tutor_demo.checker.warnings.steps import (
    ELEMENT,
    HEAP,
    SETS,
    Access,
    Action,
    Choice,
    Loop,
    Path,
    Step,
    accesses,
)
from tutor_demo.locales import tr


def uses_before_setting(tree: TypedTree, routines: Sequence[Routine]) -> Iterator[Finding]:
    """One for each variable, at its first such use."""
    # The fields of a variant record share their memory, so setting one sets another.
    has_variants = any(node.kind == "variants" for node in tree.nodes)
    for routine in routines:
        waiting = {*routine.variables, routine.symbol}
        for need in routine.needs.found:
            path = need.access.path
            if path.root not in waiting or _starts_empty(path):
                continue
            if has_variants and set(path.parts) - {ELEMENT}:
                continue
            waiting.remove(path.root)
            if need.set_copy and need.set_copy.inner:
                yield lost_value(tree, need.set_copy.inner, need.access)
            else:
                yield _unset(tree, need.access, routine)


def _types_along(path: Path) -> list[Type]:
    root = path.root
    types = [(root.signatures[-1].result or UNKNOWN) if root.signatures else root.type]
    for part in path.parts:
        field = types[-1].fields.get(part)
        types.append(field.type if field else types[-1].element or UNKNOWN)
    return types


def _starts_empty(path: Path) -> bool:
    """A dynamic array does, and a type that the checker does not know may."""
    return any(
        type_.kind in ("unknown", "file") or (type_.kind == "array" and not type_.index)
        for type_ in _types_along(path)
    )


def _unset(tree: TypedTree, use: Access, routine: Routine) -> Finding:
    span = tree.span(use.first, use.last)
    name, inner = quoted(span.text), use
    while inner.inner:
        inner = inner.inner
    see = None
    if inner is not use:
        see = (tree.span(inner.first, inner.last), tr("The routine that gets it uses it at {}."))
    if use.path.root is routine.symbol:
        explanation = tr(
            "Here {name} means the function's result, which has no value yet.", name=name
        )
        repair = tr("Give the result a value first. To call the function again, add parentheses.")
        return warning("unset_result", span, explanation, repair, see=see)
    is_whole = not use.inner or not use.inner.path.parts
    if use.action is Action.FOLLOW and is_whole:
        explanation = tr("The pointer {name} does not point at anything yet.", name=name)
        repair = tr(
            "Call {code} first, or give it another pointer's value.",
            code=quoted(f"new({span.text})"),
        )
        return warning("unset_pointer", span, explanation, repair, see=see)
    if not is_whole:
        fields = [part for part in use.path.parts if part != ELEMENT]
        explanation = tr("An element of {name} is used before it has a value.", name=name)
        if fields:
            explanation = tr(
                "The field {field} of {name} is used before it has a value.",
                field=quoted(fields[-1]),
                name=name,
            )
        return warning("unset_variable", span, explanation, tr("Give it a value first."), see=see)
    explanation = tr("{name} is used before it has a value.", name=name)
    value = _first_value(tree, inner, _types_along(use.path)[-1])
    repair = tr("Read it or give it a value first.")
    if value and not use.path.parts:
        code = quoted(f"{span.text} := {value}")
        repair = tr("Read it or give it a value first, as in {code}.", code=code)
    return warning("unset_variable", span, explanation, repair, see=see)


def _first_value(tree: TypedTree, use: Access, type_: Type) -> str | None:
    """The start that its first use calls for. A 0 would spoil a minimum, a divisor or an index."""
    before = [tree.beside(use.first, -distance) for distance in (1, 2)]
    after = tree.beside(use.last, 1).key
    if type_.kind == "pointer":
        return "nil"
    if before[0].key == "[" and after in ("]", ","):
        index = array.type.index if (array := tree.symbol_of(before[1])) else None
        return ordinal_text(index.bounds[0], index) if index and index.bounds else None
    is_updated = before[0].key == ":=" and before[1].key == use.last.key
    sign = after if is_updated or after in ("+=", "*=") else "+" * (before[1].key == "inc")
    if type_.kind == "string":
        return "''" if sign[:1] == "+" else None
    value = {"+": "0", "*": "1"}.get(sign[:1])
    return value if not type_.bounds or type_.bounds[0] <= 0 else None


def empty_pointers(tree: TypedTree, routines: Sequence[Routine]) -> Iterator[Finding]:
    for routine in routines:
        for emptying, use in _follows(routine.steps, {}):
            span = tree.span(use.first, use.last)
            where = tree.span(emptying.first, emptying.last)
            if emptying.action is Action.DISPOSE:
                explanation = tr(
                    '"dispose" has already freed the memory that {name} pointed to.',
                    name=quoted(span.text),
                )
                see = (where, tr("That happens at {}."))
                repair = tr('Take what you need from it before "dispose".')
            else:
                explanation = tr("The pointer {name} is nil here.", name=quoted(span.text))
                see = (where, tr("It is set to nil at {}."))
                repair = tr("Call {code} first.", code=quoted(f"new({span.text})"))
            yield warning("unset_pointer", span, explanation, repair, see=see)


def _follows(steps: Sequence[Step], empty: dict[Path, Access]) -> Iterator[tuple[Access, Access]]:
    """Pairs of where a pointer is emptied and where it is then followed. It changes `empty`."""
    for step in steps:
        if isinstance(step, Choice | Loop):
            _forget(empty, accesses([step], SETS) if empty else [])
            for inner in step.branches if isinstance(step, Choice) else [step.steps]:
                yield from _follows(inner, dict(empty))
        elif isinstance(step, Access):
            if step.action is Action.FOLLOW and step.path in empty and not step.inner:
                yield empty.pop(step.path), step
            elif step.action in (Action.SET_NIL, Action.DISPOSE):
                if step.path != HEAP and ELEMENT not in step.path.parts:
                    empty[step.path] = step
            elif step.action in SETS or step.action is Action.USE:  # a use may be a test for nil
                _forget(empty, [step])


def _forget(empty: dict[Path, Access], changes: Sequence[Access]) -> None:
    for path in [path for path in empty if any(change.path.overlaps(path) for change in changes)]:
        del empty[path]
