"""Functions that can end with no result."""

from collections.abc import Iterator, Sequence

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted, warning
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.walking import nodes_around
from tutor_demo.checker.warnings.routines import Routine
from tutor_demo.checker.warnings.steps import (
    SETS,
    USES,
    Access,
    Choice,
    Loop,
    Step,
    accesses,
    flattened,
)
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr


def unset_results(tree: TypedTree, routines: Sequence[Routine]) -> Iterator[Finding]:
    statements = {id(node.first) for node in tree.nodes if node.kind == "call"}
    for routine in routines:
        function = routine.symbol
        if not (function and function.declared and function.signatures[-1].result):
            continue
        if routine.may_halt or len(function.signatures) > 1 or _address_is_taken(tree, routine):
            continue
        settings = [a for a in accesses(routine.steps, SETS) if a.path.root is function]
        span, name = tree.span(function.declared), quoted(function.name)
        if not settings:
            uses = [word for word in tree.lexemes if tree.symbol_of(word) is function][1:]
            explanation = tr("The function {name} never sets its result.", name=name)
            code, fix = quoted(f"{function.name} :="), None
            repair = tr('Before its "end", write {code} and the result.', code=code)
            if not uses:
                repair += " " + tr("If it gives no result, make it a procedure.")
            elif all(id(word) in statements for word in uses):
                repair = tr('Nothing uses the result, so write "procedure" and remove the type.')
                fix = _as_procedure(tree, function.declared)
            yield warning("unset_result", span, explanation, repair, fix=fix)
        elif len(settings) == 1 and _may_be_skipped(routine.steps, settings[0]):
            explanation = tr(
                "The function {name} sets its result only when a condition is true.", name=name
            )
            see = (tree.span(settings[0].first, settings[0].last), tr("It does that at {}."))
            repair = tr("Give it a result for the other case too.")
            yield warning("unset_result", span, explanation, repair, see=see)


def _as_procedure(tree: TypedTree, name: Lexeme) -> Edit:
    heading = nodes_around(tree.root, name.start)[-1]
    result = heading.children[-1]
    kept = tree.program.span(heading.first.end, tree.beside(result.first, -2).end)
    return Edit(tree.span(heading.first, result.last), f"procedure{kept.text}")


def _address_is_taken(tree: TypedTree, routine: Routine) -> bool:
    return any(access.first.key == "@" for access in accesses(routine.steps, SETS))


def _may_be_skipped(steps: Sequence[Step], setting: Access) -> bool:
    """A `while` or a `repeat` may well go on until the condition holds, so it excuses one."""
    for step in steps:
        if any(inner is setting for inner in flattened([step])):
            if isinstance(step, Loop):
                is_for = step.node.kind == "for"
                return is_for and not _keeps_best(step) and _may_be_skipped(step.body, setting)
            return isinstance(step, Choice)
    return False


def _keeps_best(loop: Loop) -> bool:
    """Whether a branch sets what its condition tests, as a search for the largest does."""
    tested = {step.path for step in loop.body if isinstance(step, Access) and step.action in USES}
    choices = [step for step in loop.body if isinstance(step, Choice)]
    return any(access.path in tested for access in accesses(choices, SETS))
