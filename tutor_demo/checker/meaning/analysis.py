"""Check the names and types of a program that parses."""

from collections.abc import Sequence

from msggen import Program
from tutor_demo.checker.meaning.declarations import Block
from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.library import units
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.undeclared import explain_strangers
from tutor_demo.checker.report import BeyondCheckerError, Finding, quoted
from tutor_demo.checker.spelling import slips
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Parse

_COST_OF_A_FINDING, _COST_OF_AN_ODDITY = 3.0, 1.2
_UNITS_MAY_BE_HIDDEN = ("delphi", "iso")


def decline_unknown_units(lexemes: Sequence[Lexeme]) -> None:
    """Another unit can declare anything, so no name of such a program can be judged."""
    start = next((i for i, lexeme in enumerate(lexemes[:60]) if lexeme.key == "uses"), len(lexemes))
    for index in range(start + 1, len(lexemes) - 1, 2):
        name, following = lexemes[index], lexemes[index + 1]
        if name.terminal != "NAME":
            return
        if (
            (name.key not in units() and not _unit_meant(name.key))
            or following.key == "in"
            or (following.key == "." and not lexemes[index + 2].leads)
        ):
            raise BeyondCheckerError(f"The checker does not know the unit {quoted(name.text)}.")
        if following.key != ",":
            return


def _unit_meant(key: str) -> str | None:
    if key in ("crt", "ctr", "rct", "cr", "crtt", "ct", "rt", "crrt", "ccrt"):
        return "crt"
    return next((unit for unit in ("math", "sysutils") if slips(key, unit, 1) == 1), None)


def read_meaning(program: Program, mode: str | None, parse: Parse) -> Findings:
    notes = Findings(program, parse.lexemes, parse.tree(), mode)
    header, uses, block = notes.root.children
    library, unit_names = Scope(None, dict(units()["system"])), {"system": Symbol("unit", "system")}
    for name in uses.children[0].children if uses.children else ():
        unit = name.key if name.key in units() else _unit_meant(name.key)
        if unit is None:
            library.hides_anything = True
            continue
        if unit != name.key:
            explanation = f'There is no unit {quoted(name.text)}, but there is "{unit}".'
            notes.add("misspelt_name", notes.span(name), explanation, f'Write "{unit}".', unit)
        notes.units.add(unit)
        # A later unit's routine may add to an earlier one's, so neither signature is the whole.
        shared = {key: Symbol("opaque", key) for key in units()[unit].keys() & library.symbols}
        library.symbols |= {**units()[unit], **shared}
        unit_names[unit] = Symbol("unit", name.text, declared=name)
    if not any(lexeme.key in ("variant", "olevariant") for lexeme in parse.lexemes):
        del library.symbols["null"]  # it is for variants, and a beginner means `nil`
    for name in header.children[:1]:
        unit_names[name.key] = Symbol("unit", name.text, declared=name)
    outer = Scope(library, {k: s for k, s in unit_names.items() if k not in library.symbols})
    dotted = any(isinstance(part, Lexeme) for part in header.children[1:])
    taken = {} if mode in _UNITS_MAY_BE_HIDDEN or dotted else dict(outer.symbols)
    taken.pop("system", None)
    Block(notes, Scope(outer, taken)).check(block)
    return notes


def doubt(notes: Findings) -> float:
    """How much speaks against a mended program being what the learner meant."""
    faults = len(notes.findings) + max(0, len(notes.strangers) - notes.blank_names)
    return _COST_OF_A_FINDING * faults + _COST_OF_AN_ODDITY * notes.oddities


def findings_of(notes: Findings) -> list[Finding]:
    """The findings in the order of the text."""
    explain_strangers(notes)
    return sorted(notes.findings, key=lambda finding: finding.span.start)
