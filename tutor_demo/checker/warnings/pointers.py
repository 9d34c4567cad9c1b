"""Pointers that are followed when they are sure to be nil or disposed of."""

from collections.abc import Iterator, Sequence

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted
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
from tutor_demo.checker.warnings.warning import warning
from tutor_demo.locales import tr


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
