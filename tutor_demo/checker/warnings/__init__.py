"""Warnings about a program that compiles and is probably wrong."""

from itertools import islice

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding
from tutor_demo.checker.warnings import (
    indentation,
    line_ends,
    loops,
    parameters,
    reals,
    results,
    unset,
)
from tutor_demo.checker.warnings.routines import routines_of

_MOST_OF_A_KIND = 20


def find_warnings(tree: TypedTree) -> list[Finding]:
    """The warnings in the order of the text, except that those about formats come last."""
    routines = routines_of(tree)
    missing_begins = list(islice(indentation.missing_begins(tree), _MOST_OF_A_KIND))
    kinds = (
        missing_begins,
        loops.unchanging_conditions(tree, routines, missing_begins),
        parameters.lost_values(tree, routines),
        unset.uses_before_setting(tree, routines),
        results.unset_results(tree, routines),
        unset.empty_pointers(tree, routines),
        line_ends.leftover_line_ends(tree, routines),
        reals.exact_comparisons(tree),
        reals.whole_divisions(tree),
    )
    by_place: dict[int, Finding] = {}
    for kind in kinds:
        for finding in islice(kind, _MOST_OF_A_KIND):
            by_place.setdefault(finding.span.start, finding)
    formats = islice(reals.unformatted(tree), _MOST_OF_A_KIND)
    return [*(by_place[start] for start in sorted(by_place)), *formats]
