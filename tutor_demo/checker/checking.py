"""One check from start to finish: the program, the units beside it, then the warnings."""

from os import PathLike

from msggen import Program
from tutor_demo.checker.examining import Examination, examine
from tutor_demo.checker.includes import Expanded
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.own_units import OwnUnits
from tutor_demo.checker.report import BeyondCheckerError, Finding, Report, quoted
from tutor_demo.checker.warnings import find_warnings
from tutor_demo.locales import tr

MAX_FINDINGS = 20


def check(program: Program, folder: str | PathLike[str] | None = None) -> Report:
    """Find a program's errors or, if it has none, its warnings.

    Units and include files are looked for in `folder`; with none, no file is read. It starts no
    other program, and is safe in any thread.
    """
    units = OwnUnits(folder)
    try:
        expanded = Expanded(program, folder)
        examination = examine(expanded.program, units.read)
        findings = [*units.errors, *examination.report.errors] or _warnings(examination)
    except BeyondCheckerError as reason:
        return Report(declined=str(reason))
    return Report(tuple(map(expanded.put_back, findings[:MAX_FINDINGS])))


def typed_tree(program: Program, folder: str | PathLike[str] | None = None) -> TypedTree | None:
    """The program's tree, or None if it does not parse or is beyond the checker."""
    try:
        return examine(program, OwnUnits(folder).read).analysis
    except BeyondCheckerError:
        return None


def _warnings(examination: Examination) -> list[Finding]:
    """The warnings of a program with no errors. One that could not be seen whole is declined."""
    analysis = examination.analysis
    assert analysis
    if analysis.unknown_units and analysis.undeclared:
        unit, uses = analysis.unknown_units[0], next(iter(analysis.undeclared.values()))
        raise BeyondCheckerError(
            tr(
                "The checker cannot read the unit {unit}, which may declare {name}.",
                unit=quoted(unit.text),
                name=quoted(uses[0].name.text),
            )
        )
    warnings = list(examination.report.findings)
    # The rules for warnings follow plain programs, not the exports of a unit or methods.
    if analysis.root.children[0].kind != "unit" and not analysis.has_objects:
        warnings += find_warnings(analysis)
    return sorted(warnings, key=lambda finding: finding.span.start)
