"""Value parameters that are given a value which nothing will ever see."""

from collections.abc import Iterator, Sequence

from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted, warning
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.warnings.routines import Routine
from tutor_demo.checker.warnings.steps import SETS, USES, Access, Action, Loop, accesses, flattened
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr


def lost_values(tree: TypedTree, routines: Sequence[Routine]) -> Iterator[Finding]:
    """Parameters that are read into or changed, and not used after that."""
    awaited = {parameter for routine in routines for parameter in _awaited_in(routine)}
    for routine in routines:
        for parameter in routine.parameters:
            if parameter.passing != "value" or _is_shared(parameter):
                continue
            setting = _unused_setting(routine, parameter)
            is_read_here = setting and setting.action is Action.INPUT and not setting.inner
            if setting and (is_read_here or parameter in awaited):
                yield lost_value(tree, setting)


def _awaited_in(caller: Routine) -> Iterator[Symbol]:
    """The value parameters that are set, and whose argument the caller goes on to use or owes."""
    used_later: set[Symbol] = {p for p in caller.parameters if p.passing in ("var", "out")}
    for access in reversed(accesses(caller.steps, USES | {Action.SET_COPY})):
        if access.action in USES:
            used_later.add(access.path.root)
        elif access.inner and access.path.root in used_later:
            yield access.inner.path.root


def _unused_setting(routine: Routine, parameter: Symbol) -> Access | None:
    own = [a for a in accesses(routine.steps, USES | SETS) if a.path.root is parameter]
    settings = [access for access in own if access.action in SETS]
    if not settings:
        return None
    first = next((access for access in settings if access.action is Action.INPUT), settings[0])
    loops = (step for step in flattened(routine.steps) if isinstance(step, Loop))
    around = next((loop for loop in loops if first in flattened(loop.steps)), None)
    repeated = set(map(id, accesses(around.steps, USES))) if around else set()
    next_setting = None
    has_passed_first = False
    for access in reversed(own):
        if access.action in SETS:
            next_setting, has_passed_first = access, has_passed_first or access is first
        elif not has_passed_first or id(access) in repeated:
            # In "n := n + 1" the use runs before the setting, though it stands after it.
            feeds_itself = next_setting and next_setting.first.start <= access.first.start
            if not feeds_itself or access.action is Action.FOLLOW:
                return None
    return first


def _is_shared(parameter: Symbol) -> bool:
    """The elements of a dynamic array are the caller's own, however it is passed."""
    return parameter.type.kind == "array" and not parameter.type.index


def lost_value(tree: TypedTree, setting: Access, use: Access | None = None) -> Finding:
    """`use` is where the caller needs the value."""
    parameter = setting.path.root
    declared = parameter.declared or setting.first
    name = quoted(parameter.name)
    if setting.action is Action.INPUT:
        explanation, note = tr("A value is read into {name}.", name=name), tr("It is read at {}.")
    else:
        explanation = tr("{name} is given a value.", name=name)
        note = tr("It is given a value at {}.")
    explanation += " " + tr(
        'But without "var" it is only a copy, '
        "so the code that calls the routine never gets the value."
    )
    see = (tree.span(setting.first, setting.last), note)
    if use:
        see = (tree.span(use.first, use.last), tr("That code needs the value at {}."))
    repair = tr('Make it a "var" parameter.')
    fix = _with_var(tree, declared)
    return warning("lost_parameter", tree.span(declared), explanation, repair, see=see, fix=fix)


def _with_var(tree: TypedTree, name: Lexeme) -> Edit | None:
    """Only for a name that has its type to itself, and whose heading is written once."""
    is_alone = tree.beside(name, -1).key in ("(", ";") and tree.beside(name, 1).key == ":"
    if is_alone and not any(node.kind == "forward" for node in tree.nodes):
        return Edit(tree.span(name), f"var {name.text}")
    return None
