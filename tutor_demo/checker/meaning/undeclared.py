"""Say why a name has no declaration: a slip, a habit, a missing unit or the wrong scope."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.findings import Findings, Stranger
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.library import units
from tutor_demo.checker.report import BeyondCheckerError, quoted
from tutor_demo.checker.spelling import closest
from tutor_demo.checker.syntax.dialect import words

FOREIGN_NAMES = {
    **dict.fromkeys(["print", "println", "puts", "printf", "writeline"], "writeln"),
    **dict.fromkeys(["scanf", "readline"], "readln"),
    **dict.fromkeys(["null", "none"], "nil"),
    **{"len": "length", "strlen": "length", "rand": "random", "return": "exit"},
}
FOREIGN_TYPES = {
    **{"int": "integer", "long": "longint", "float": "real", "bool": "boolean"},
    **{"str": "string", "character": "char", "chr": "char"},
}
_TURBO_ONLY = words("mem memw meml port portw memavail maxavail mark release prefixseg")
_KEYWORDS = {"value": ("not", "nil"), "type": ("string", "file"), "field": ()}
_MOST_EXPLAINED = 20


def explain_strangers(notes: Findings) -> None:
    """Add one finding for each name, however often it is used."""
    for key, uses in list(notes.strangers.items())[:_MOST_EXPLAINED]:
        if key in _TURBO_ONLY and (notes.mode == "tp" or key[:3] in ("mem", "por")):
            raise BeyondCheckerError(f"The checker does not know Turbo Pascal's {quoted(key)}.")
        _explain(notes, uses)


def _explain(notes: Findings, uses: Sequence[Stranger]) -> None:
    name, scope, purpose = uses[0]
    span, said = notes.span(name), quoted(name.text)
    following = notes.beside(name, 1).key
    if later := scope.find(name.key):
        explanation = f"{said} is used before it is declared."
        notes.add("undeclared_name", span, explanation, "Move its declaration up.", see=later)
        return
    foreign = (FOREIGN_TYPES if purpose == "type" else FOREIGN_NAMES).get(name.key)
    if foreign and (purpose == "type" or following == "(" or foreign in ("nil", "exit")):
        explain_foreign(notes, uses[0], foreign)
        return
    unit = next((unit for unit, symbols in units().items() if name.key in symbols), None)
    meant = _meant(uses[0])
    if unit and purpose != "field" and not (meant and meant.declared):
        routine = units()[unit][name.key].role == "routine" and following != ":="
        if following == "(" or unit == "crt" or (routine and unit != "math"):
            explanation = f'{said} comes from the unit "{unit}", which the program does not use.'
            repair = (
                f'Add {unit} to the "uses" line, which comes just after the program\'s heading.'
            )
            notes.add("missing_unit", span, explanation, repair)
            return
    if meant and meant.declared and len(uses) > 1 and meant not in notes.used:
        explanation = f"{quoted(meant.name)} is declared here, but the program uses {said}."
        notes.add(
            "misspelt_name", notes.span(meant.declared), explanation, f"Write {said}.", name.text
        )
    elif meant and (meant.declared or following != ":="):  # nobody assigns to a built-in
        explanation = f"{said} is not declared, but {quoted(meant.name)} is."
        if meant.declared is None:
            explanation = f"Pascal does not know {said}, but it knows {quoted(meant.name)}."
        code = "misspelt_keyword" if meant.role == "keyword" else "misspelt_name"
        notes.add(code, span, explanation, f"Write {quoted(meant.name)}.", meant.name, see=meant)
    elif purpose == "field":
        explanation = f"This record has no field {said}."
        notes.add("unknown_field", span, explanation, "Use one of its fields, or add this one.")
    elif elsewhere := notes.declared.get(name.key):
        explanation = f"{said} is declared inside a routine or record, and is not known here."
        repair = "Declare it where this part of the program can see it."
        notes.add("undeclared_name", span, explanation, repair, see=elsewhere)
    else:
        repair = 'Declare it in a "var" section, or put it in quotes if it is text.'
        if purpose == "type":
            repair = 'Use a type such as integer, or define this one in a "type" section.'
        elif following == "(":
            repair = "Declare the routine above this place, or check its name."
        notes.add("undeclared_name", span, f"{said} is not declared.", repair)


def explain_foreign(notes: Findings, use: Stranger, pascal: str) -> None:
    explanation = f'Where other languages have {quoted(use.name.text)}, Pascal has "{pascal}".'
    notes.add("foreign_name", notes.span(use.name), explanation, f'Write "{pascal}".', pascal)


def _meant(use: Stranger) -> Symbol | None:
    """The visible name that this one is a slip for. The learner's own names come first."""
    key = use.name.key
    if not 2 <= len(key) <= 60:
        return None
    likely: dict[str, Symbol] = {}
    obscure: dict[str, Symbol] = {}
    for symbols in use.scope.levels():
        for other, symbol in symbols.items():
            if symbol.role == "opaque" and symbol.declared is None:
                obscure.setdefault(other, symbol)
            elif symbol.role != "unit" and (use.purpose != "type" or symbol.role == "type"):
                likely.setdefault(other, symbol)
    likely |= {word: Symbol("keyword", word) for word in _KEYWORDS[use.purpose]}
    if len(key) < 4:  # so short a name is near to too many others
        likely = {
            k: s for k, s in likely.items() if len(k) > 2 and (s.declared or set(key) <= set(k))
        }
    if word := closest(key, likely):
        return likely[word]
    return obscure[word] if len(key) > 6 and (word := closest(key, obscure)) else None
