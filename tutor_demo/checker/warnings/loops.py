"""Loops whose condition nothing in them changes."""

from collections.abc import Iterator, Sequence

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted, warning
from tutor_demo.checker.warnings.routines import Routine
from tutor_demo.checker.warnings.steps import (
    HEAP,
    SETS,
    USES,
    Jump,
    Loop,
    Paths,
    accesses,
    flattened,
)
from tutor_demo.locales import tr, tr_plural


def unchanging_conditions(
    tree: TypedTree, routines: Sequence[Routine], missing_begins: Sequence[Finding]
) -> Iterator[Finding]:
    """A loop that lacks its `begin` or its body is left out, since that is the cause."""
    explained = {finding.related.start for finding in missing_begins if finding.related}
    for routine in routines:
        for loop in flattened(routine.steps):
            if not isinstance(loop, Loop) or loop.node.first.start in explained:
                continue
            is_empty = loop.node.kind == "while" and loop.node.children[1].kind == "empty"
            if not is_empty and _never_changes(loop):
                yield _finding(tree, loop)


def _never_changes(loop: Loop) -> bool:
    tested = accesses(loop.condition, USES)
    if not tested or any(
        isinstance(step, Jump) and step.word != "continue" for step in flattened(loop.steps)
    ):
        return False
    changed = Paths(access.path for access in accesses(loop.steps, SETS))
    return not any(changed.overlaps(access.path) for access in tested)


def _finding(tree: TypedTree, loop: Loop) -> Finding:
    is_while = loop.node.kind == "while"
    span = tree.span_of(loop.node.children[0 if is_while else 1])
    tested = (a for a in accesses(loop.condition, USES) if a.path != HEAP)
    names = list(dict.fromkeys(quoted(tree.span(a.first, a.last).text) for a in tested))
    explanation = tr("Nothing in the loop changes what this condition tests.")
    if 0 < len(names) <= 3:
        explanation = tr_plural(
            "Nothing in the loop changes {names}.",
            "Nothing in the loop changes any of these: {names}.",
            len(names),
            names=", ".join(names),
        )
    if is_while:
        explanation += " " + tr("So if the loop starts, it never ends.")
    else:
        explanation += " " + tr("So the loop runs only once, or it never ends.")
    repair = tr("Inside the loop, read or change what the condition tests.")
    return warning("endless_loop", span, explanation, repair)
