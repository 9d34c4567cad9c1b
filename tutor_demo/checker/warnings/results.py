"""Functions that can end with no result."""

from collections.abc import Iterator, Sequence

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted
from tutor_demo.checker.warnings.routines import Routine
from tutor_demo.checker.warnings.steps import (
    SETS,
    Access,
    Choice,
    Loop,
    Step,
    accesses,
    flattened,
)
from tutor_demo.checker.warnings.warning import warning
from tutor_demo.locales import tr


def unset_results(tree: TypedTree, routines: Sequence[Routine]) -> Iterator[Finding]:
    for routine in routines:
        function = routine.symbol
        if not (function and function.declared and function.signatures[-1].result):
            continue
        if routine.may_halt or len(function.signatures) > 1 or _address_is_taken(tree, routine):
            continue
        settings = [a for a in accesses(routine.steps, SETS) if a.path.root is function]
        span, name = tree.span(function.declared), quoted(function.name)
        if not settings:
            explanation = tr("The function {name} never sets its result.", name=name)
            repair = tr(
                'Before its "end", write {code} and the result.', code=quoted(f"{function.name} :=")
            )
            yield warning("unset_result", span, explanation, repair)
        elif len(settings) == 1 and _may_be_skipped(routine.steps, settings[0]):
            explanation = tr(
                "The function {name} sets its result only when a condition is true.", name=name
            )
            see = (tree.span(settings[0].first, settings[0].last), tr("It does that at {}."))
            repair = tr("Give it a result for the other case too.")
            yield warning("unset_result", span, explanation, repair, see=see)


def _address_is_taken(tree: TypedTree, routine: Routine) -> bool:
    return any(access.first.key == "@" for access in accesses(routine.steps, SETS))


def _may_be_skipped(steps: Sequence[Step], setting: Access) -> bool:
    """A `while` or a `repeat` may well go on until the condition holds, so it excuses one."""
    for step in steps:
        if any(inner is setting for inner in flattened([step])):
            if isinstance(step, Loop):
                return step.node.kind == "for" and _may_be_skipped(step.body, setting)
            return isinstance(step, Choice)
    return False
