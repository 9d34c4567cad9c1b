"""Say why a name has no declaration: a slip, a habit, a missing unit or the wrong scope."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.analysis import Analysis, UndeclaredUse
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol
from tutor_demo.checker.meaning.library import COMMON_UNITS, unit_symbols
from tutor_demo.checker.meaning.near_names import name_meant, suits
from tutor_demo.checker.report import BeyondCheckerError, Fix, as_code, quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme, line_end

FOREIGN_NAMES = {
    **dict.fromkeys(["print", "println", "puts", "printf", "writeline"], "writeln"),
    **dict.fromkeys(["scanf", "readline"], "readln"),
    **dict.fromkeys(["null", "none"], "nil"),
    **{"len": "length", "strlen": "length", "rand": "random", "return": "exit"},
    **{"log": "ln", "atan": "arctan", "arctg": "arctan", "fabs": "abs", "toupper": "upcase"},
    **{"cls": "clrscr", "getch": "readkey", "pow": "power", "tg": "tan"},
}
FOREIGN_TYPES = {
    **{"int": "integer", "long": "longint", "float": "real", "bool": "boolean"},
    **{"str": "string", "character": "char", "chr": "char"},
}
_ONLY_WITH_CLASSES = {"assignfile": "assign", "closefile": "close"}
_TURBO_ONLY = words("mem memw meml port portw memavail maxavail mark release prefixseg")
_MOST_EXPLAINED = 20


def explain_undeclared(analysis: Analysis) -> None:
    """Add one finding for each name, however often it is used."""
    for key, uses in list(analysis.undeclared.items())[:_MOST_EXPLAINED]:
        is_address = key in ("mem", "port") and analysis.beside(uses[0].name, 2).key[:1] == "$"
        if is_address or (key in _TURBO_ONLY and analysis.mode == "tp"):
            raise BeyondCheckerError(f"The checker does not know Turbo Pascal's {quoted(key)}.")
        if not analysis.unknown_units or uses[0].purpose == "field":
            _explain(analysis, uses)


def _explain(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> None:
    use = uses[0]
    if later := use.scope.find(use.name.key):
        _explain_too_early(analysis, use, later)
        return
    meant = name_meant(analysis, uses)
    if meant and not meant.built_in:
        _explain_slip(analysis, uses, meant)
    elif use.purpose == "field":
        _explain_field(analysis, use)
    elif not (_explain_habit(analysis, uses) or _explain_missing_unit(analysis, uses)):
        if meant:
            _explain_slip(analysis, uses, meant)
        else:
            _explain_absent(analysis, uses)


def _explain_too_early(analysis: Analysis, use: UndeclaredUse, later: Symbol) -> None:
    explanation = f"{quoted(use.name.text)} is used here, but it is declared only further down."
    repair = "Move its declaration above this place."
    if later.role == "routine":
        repair = 'Move the routine above this one, or announce it there with "forward".'
    elif later.role == "variable" and use.routine is not later.owner:
        repair = 'Declare it in the "var" section of this routine, or pass it as a parameter.'
    elif later.role == "type" and analysis.beside(use.name, -1).key == "^":
        repair = 'Define both types in one "type" section.'
    analysis.add("undeclared_name", analysis.span(use.name), explanation, repair, see=later)


def _explain_slip(analysis: Analysis, uses: Sequence[UndeclaredUse], meant: Symbol) -> None:
    name = uses[0].name
    said, other = quoted(name.text), quoted(meant.name)
    if meant.declared and len(uses) > 1 and meant not in analysis.used:
        explanation = f"{other} is declared here, but the program uses {said}."
        span = analysis.span(meant.declared)
        analysis.add("misspelt_name", span, explanation, f'Write "{name.text}".', name.text)
        return
    explanation, repair = f"{said} is not declared, but {other} is.", f'Write "{meant.name}".'
    if meant.built_in:
        explanation = f"Pascal does not know {said}, but it knows {other}."
    elif uses[0].purpose == "field":
        explanation = f"This record has no field {said}, but it has {other}."
    else:
        repair = f'Write "{meant.name}" if you meant that. Otherwise, declare {said}.'
    code = "misspelt_keyword" if meant.role == "keyword" else "misspelt_name"
    analysis.add(code, analysis.span(name), explanation, repair, meant.name, see=meant)


def _explain_field(analysis: Analysis, use: UndeclaredUse) -> None:
    name, fields = use.name, use.scope.symbols.values()
    explanation = f"This record has no field {quoted(name.text)}."
    holders = [
        field for field in fields if name.key in field.type.fields and field.type.kind == "record"
    ]
    if len(holders) == 1 and analysis.beside(name, -1).key == ".":
        mended = f"{holders[0].name}.{name.text}"
        explanation += f" Its field {quoted(holders[0].name)} has one."
        analysis.add(
            "unknown_field", analysis.span(name), explanation, f'Write "{mended}".', mended
        )
        return
    listed = ", ".join(field.name for field in fields)
    repair = "Use one of its fields, or add this one to the record."
    if 0 < len(listed) <= 80:
        repair = f"Use one of its fields ({listed}), or add this one to the record."
    analysis.add("unknown_field", analysis.span(name), explanation, repair)


def _explain_habit(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> bool:
    """Report a name that another language or another mode has."""
    use, name = uses[0], uses[0].name
    span = analysis.span(name)
    if use.purpose == "type":
        if name.key in FOREIGN_TYPES:
            explain_foreign(analysis, name, FOREIGN_TYPES[name.key])
        return name.key in FOREIGN_TYPES
    if name.key == "result" and use.routine and use.routine.signatures[-1].result:
        explanation = f'In the mode "{analysis.mode}", a function\'s result goes by its name.'
        own = use.routine.name
        analysis.add("foreign_name", span, explanation, f'Write "{own}".', own)
        return True
    if plain := _ONLY_WITH_CLASSES.get(name.key):
        explanation = f"Pascal knows {quoted(name.text)} only in the modes objfpc and delphi."
        analysis.add("foreign_name", span, explanation, f'Write "{plain}".', plain)
        return True
    pascal = FOREIGN_NAMES.get(name.key)
    if pascal == "nil":
        is_habit = all(other.purpose == "value" for other in uses)
    else:
        symbols = [
            use.scope.find(pascal or ""),
            *(unit_symbols(u).get(pascal or "") for u in ("crt", "math")),
        ]
        is_habit = any(s and s.built_in and suits(analysis, s, use) for s in symbols)
    if pascal and is_habit:
        explain_foreign(analysis, name, pascal)
    return bool(pascal and is_habit)


def explain_foreign(analysis: Analysis, name: Lexeme, pascal: str) -> None:
    explanation = f'Where other languages have {quoted(name.text)}, Pascal has "{pascal}".'
    analysis.add("foreign_name", analysis.span(name), explanation, f'Write "{pascal}".', pascal)


def _explain_missing_unit(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> bool:
    name = uses[0].name
    for unit in COMMON_UNITS:
        symbol = unit_symbols(unit).get(name.key)
        if not symbol or not all(suits(analysis, symbol, use) for use in uses):
            continue
        if _points_to_unit(uses[0], symbol, unit):
            explanation = f'{quoted(name.text)} comes from the unit "{unit}", '
            explanation += "which the program does not use."
            fix = _add_unit(analysis, unit)
            repair = f'Add "uses {unit};" just after the program\'s heading.'
            if "uses" not in fix.text:
                repair = f'Add {unit} to the "uses" line.'
            analysis.add("missing_unit", analysis.span(name), explanation, repair, fix=fix)
            return True
    return False


def _points_to_unit(use: UndeclaredUse, symbol: Symbol, unit: str) -> bool:
    """Whether the unit's symbol is surely meant, and not a name that the learner made up."""
    if use.name.key == "exception":
        return True
    if symbol.role == "opaque":
        return use.purpose == "type" and len(use.name.key) > 5
    return symbol.role == "routine" or use.purpose == "type" or unit == "crt"


def _add_unit(analysis: Analysis, unit: str) -> Fix:
    root = analysis.root.children[0]
    uses = root.children[-2].children[0] if root.kind == "unit" else analysis.root.children[1]
    if uses.children:
        return Fix(analysis.after(uses.children[0].last), f", {unit}")
    newline = line_end(analysis.program.text)
    if uses.first is analysis.lexemes[0]:
        start = uses.first.start
        return Fix(analysis.program.span(start, start), f"uses {unit};{newline}")
    return Fix(analysis.after(analysis.beside(uses.first, -1)), f"{newline}uses {unit};")


def _explain_absent(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> None:
    use, name = uses[0], uses[0].name
    span, said = analysis.span(name), quoted(name.text)
    explanation = f"{said} is not declared."
    namesakes = [
        s for s in analysis.symbols if s.name.lower() == name.key and suits(analysis, s, use)
    ]
    elsewhere = namesakes[0] if namesakes else None
    is_only_read = all(other.purpose == "value" and other.arguments is None for other in uses)
    wanted = use.type.kind if use.type else None
    replacement = None
    if use.purpose == "type":
        repair = 'Use a type such as integer, or define this one in a "type" section.'
    elif use.purpose == "statement" and analysis.beside(name, 1).key not in ("[", ".", "^"):
        repair = "Write this procedure above the place where it is called, or check its name."
        if name.key in ("endif", "endwhile", "endfor", "endcase"):
            repair = 'Remove it. Only "begin" is closed, and with plain "end".'
    elif use.arguments is not None:
        repair = "Write this function above the place where it is called, or check its name."
    elif (
        is_only_read
        and (wanted == "string" or (wanted == "char" and len(name.text) == 1))
        and not elsewhere
    ):
        replacement = f"'{name.text}'"
        repair = f"If it is text, write {as_code(replacement)}. If it is a variable, declare it."
    elif analysis.beside(name, 1).key == ".." or (
        analysis.beside(name, -1).key == ".." and (use.routine is None or is_only_read)
    ):
        repair = f'Define it in a "const" section above this place, as in "{name.text} = 100;".'
    else:
        repair = _advise_declaring(analysis, uses)
    if elsewhere and elsewhere.storage == "field":
        explanation = f"{said} is a field of a record, and is not known by itself."
        repair = "Put the record's variable and a full stop before it, or declare a variable."
    elif elsewhere and elsewhere.owner:
        owner = quoted(elsewhere.owner.name)
        explanation = f"{said} is not declared here. The one in {owner} is known only there."
        if elsewhere.role != "variable":
            repair = f"Move its declaration out of {owner}."
    analysis.add("undeclared_name", span, explanation, repair, replacement, see=elsewhere)


def _advise_declaring(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> str:
    use = uses[0]
    section = 'the "var" section'
    if use.routine:
        section += f" of {quoted(use.routine.name)}"
    types = [other.type for other in uses if other.type and other.type is not UNKNOWN]
    kinds = {type_.kind for type_ in types}
    type_name = "real" if kinds == {"integer", "real"} else None
    if len(kinds) == 1 and (types[0].name or types[0].kind in ("integer", "real", "string")):
        type_name = (
            types[0].name if types[0].name not in ("", "int64", "extended") else types[0].kind
        )
    if type_name and use.purpose in ("target", "counter"):
        return f'Declare it in {section}, as in "{use.name.text}: {type_name};".'
    if (
        len(uses) == 1
        and use.purpose == "value"
        and analysis.beside(use.name, -2).key.startswith("write")
    ):
        return f"Declare it in {section}, or put it in quotes if it is text."
    return f"Declare it in {section}, or check its spelling."
