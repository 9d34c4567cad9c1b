"""Say why a name has no declaration: a slip, a habit, a missing unit or the wrong scope."""

import re
from collections.abc import Sequence

from tutor_demo.checker.meaning.analysis import Analysis, UndeclaredUse
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol
from tutor_demo.checker.meaning.library import COMMON_UNITS, unit_symbols
from tutor_demo.checker.meaning.near_names import is_lacking, is_shortened, name_meant, suits
from tutor_demo.checker.native import FOREIGN_TYPES, translation_finding
from tutor_demo.checker.report import BeyondCheckerError, advise_writing, as_code, quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme, line_end
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import nodes_around
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import Sentence, tr
from tutor_demo.locales.pascal import native_words

FOREIGN_NAMES = {
    **dict.fromkeys(["print", "println", "puts", "printf", "writeline"], "writeln"),
    **dict.fromkeys(["scanf", "readline"], "readln"),
    **dict.fromkeys(["null", "none"], "nil"),
    **{"len": "length", "strlen": "length", "rand": "random", "return": "exit"},
    **{"log": "ln", "atan": "arctan", "arctg": "arctan", "fabs": "abs", "toupper": "upcase"},
    **{"cls": "clrscr", "getch": "readkey", "pow": "power", "tg": "tan"},
}
_ONLY_WITH_CLASSES = {"assignfile": "assign", "closefile": "close"}
_TURBO_ONLY = words("mem memw meml port portw memavail maxavail mark release prefixseg")
_MOST_EXPLAINED = 20
_IF_MEANT = Sentence('Write "{code}" if you meant that. If not, declare {name}.')


def explain_undeclared(analysis: Analysis) -> None:
    """Add one finding for each name, however often it is used."""
    for key, uses in list(analysis.undeclared.items())[:_MOST_EXPLAINED]:
        is_address = key in ("mem", "port") and analysis.beside(uses[0].name, 2).key[:1] == "$"
        if is_address or (key in _TURBO_ONLY and analysis.mode == "tp"):
            raise BeyondCheckerError(
                tr("The checker does not know Turbo Pascal's {name}.", name=quoted(key))
            )
        start = analysis.beside(uses[0].name, -2)
        if start.key in analysis.undeclared and _range_of_letters(analysis, start):
            continue  # the range has one finding, at its start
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
    explanation = tr(
        "{name} is used here, but it is declared only later.", name=quoted(use.name.text)
    )
    repair = tr("Move its declaration above this place.")
    if later.role == "routine":
        repair = tr('Move the routine above this one, or declare it there with "forward".')
    elif later.role == "variable" and use.routine is not later.owner:
        repair = tr('Declare it in the "var" section of this routine, or pass it as a parameter.')
    elif later.role == "type" and analysis.beside(use.name, -1).key == "^":
        repair = tr('Define both types in one "type" section.')
    analysis.add("undeclared_name", use.name, explanation, repair, see=later)


def _explain_slip(analysis: Analysis, uses: Sequence[UndeclaredUse], meant: Symbol) -> None:
    name = uses[0].name
    said, other = quoted(name.text), quoted(meant.name)
    if meant.declared and len(uses) > 1 and meant not in analysis.used:
        explanation = tr(
            "{other} is declared here, but the program uses {name}.", other=other, name=said
        )
        analysis.correct("misspelt_name", meant.declared, explanation, name.text)
        return
    explanation = tr("{name} is not declared, but {other} is.", name=said, other=other)
    repair = advise_writing(meant.name)
    if meant.built_in:
        explanation = tr(
            "Pascal does not know {name}, but it knows {other}.", name=said, other=other
        )
    elif uses[0].purpose == "field":
        explanation = tr(
            "This record has no field {name}, but it has {other}.", name=said, other=other
        )
    else:
        repair = _IF_MEANT(code=meant.name, name=said)
    code = "misspelt_keyword" if meant.role == "keyword" else "misspelt_name"
    analysis.add(code, name, explanation, repair, meant.name, see=meant)


def _explain_field(analysis: Analysis, use: UndeclaredUse) -> None:
    name, fields = use.name, use.scope.symbols.values()
    explanation = tr("This record has no field {name}.", name=quoted(name.text))
    holders = [
        field for field in fields if name.key in field.type.fields and field.type.kind == "record"
    ]
    if len(holders) == 1 and analysis.beside(name, -1).key == ".":
        mended = f"{holders[0].name}.{name.text}"
        explanation += " " + tr("Its field {name} has one.", name=quoted(holders[0].name))
        analysis.correct("unknown_field", name, explanation, mended)
        return
    listed = ", ".join(field.name for field in fields)
    repair = tr("Use one of its fields, or add this one to the record.")
    if 0 < len(listed) <= 80:
        repair = tr("Use one of its fields ({names}), or add this one to the record.", names=listed)
    analysis.add("unknown_field", name, explanation, repair)


def _explain_habit(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> bool:
    """Report a name that another language or another mode has."""
    use, name = uses[0], uses[0].name
    span = analysis.span(name)
    if _explain_translation(analysis, uses):
        return True
    if use.purpose == "type":
        if name.key in FOREIGN_TYPES:
            explain_foreign(analysis, name, FOREIGN_TYPES[name.key])
        return name.key in FOREIGN_TYPES
    if name.key == "result" and use.routine and use.routine.signatures[-1].result:
        explanation = tr(
            'In the mode "{mode}", a function\'s result has the name of the function.',
            mode=analysis.mode,
        )
        own = use.routine.name
        analysis.correct("foreign_name", span, explanation, own)
        return True
    if plain := _ONLY_WITH_CLASSES.get(name.key):
        explanation = tr(
            "Pascal knows {name} only in the modes objfpc and delphi.", name=quoted(name.text)
        )
        analysis.correct("foreign_name", span, explanation, plain)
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


def _explain_translation(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> bool:
    """Report a standard name in the student's own language, such as `escreva`."""
    use = uses[0]
    if use.purpose == "statement" and use.arguments is None:
        return False  # `leer;` is more likely a procedure that is still to be written
    for pascal in native_words().get(use.name.key, ()):
        symbol = use.scope.find(pascal)
        if pascal == "string" and use.purpose == "type":
            symbol = Symbol("keyword", pascal)
        if symbol and symbol.built_in and all(suits(analysis, symbol, other) for other in uses):
            changes = [Edit(analysis.span(other.name), pascal) for other in uses]
            analysis.findings.append(translation_finding(changes))
            return True
    return False


def explain_foreign(analysis: Analysis, name: Lexeme, pascal: str) -> None:
    explanation = tr(
        'Where other languages have {name}, Pascal has "{pascal}".',
        name=quoted(name.text),
        pascal=pascal,
    )
    analysis.correct("foreign_name", name, explanation, pascal)


def _explain_missing_unit(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> bool:
    name = uses[0].name
    for unit in COMMON_UNITS:
        symbol = unit_symbols(unit).get(name.key)
        could_be = symbol and all(
            _fits_call(symbol, u, unit) or suits(analysis, symbol, u) for u in uses
        )
        if symbol and could_be and _points_to_unit(uses[0], symbol, unit):
            explanation = tr(
                '{name} comes from the unit "{unit}", which the program does not use.',
                name=quoted(name.text),
                unit=unit,
            )
            fix = _add_unit(analysis, unit)
            repair = tr('Add "uses {unit};" just after the program\'s heading.', unit=unit)
            if "uses" not in fix.text:
                repair = tr('Add {unit} to the "uses" line.', unit=unit)
            analysis.add("missing_unit", name, explanation, repair, fix)
            return True
    return False


def _fits_call(symbol: Symbol, use: UndeclaredUse, unit: str) -> bool:
    """A rare name or a long list of arguments is no chance, even if their types are wrong."""
    count = len(use.arguments or ())
    is_telling = count > 2 or (count > 0 and (unit == "crt" or len(symbol.name) > 6))
    return is_telling and any(signature.takes(count) for signature in symbol.signatures)


def _points_to_unit(use: UndeclaredUse, symbol: Symbol, unit: str) -> bool:
    """Whether the unit's symbol is surely meant, and not a name that the learner made up."""
    if use.name.key == "exception":
        return True
    if symbol.role == "opaque":
        return use.purpose == "type" and len(use.name.key) > 5
    return symbol.role == "routine" or use.purpose == "type" or unit == "crt"


def _add_unit(analysis: Analysis, unit: str) -> Edit:
    root = analysis.root.children[0]
    uses = root.children[-2].children[0] if root.kind == "unit" else analysis.root.children[1]
    if uses.children:
        return Edit(analysis.after(uses.children[0].last), f", {unit}")
    newline = line_end(analysis.program.text)
    if uses.first is analysis.lexemes[0]:
        start = uses.first.start
        return Edit(analysis.program.span(start, start), f"uses {unit};{newline}")
    return Edit(analysis.after(analysis.beside(uses.first, -1)), f"{newline}uses {unit};")


def _explain_absent(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> None:
    use, name = uses[0], uses[0].name
    span, said = analysis.span(name), quoted(name.text)
    explanation = tr("{name} is not declared.", name=said)
    namesakes = [
        s for s in analysis.symbols if s.name.lower() == name.key and suits(analysis, s, use)
    ]
    elsewhere = namesakes[0] if namesakes else None
    is_only_read = all(other.purpose == "value" and other.arguments is None for other in uses)
    wanted = use.type.kind if use.type else _kind_of_member(analysis, name)
    before = analysis.beside(name, -2)
    letters = _range_of_letters(analysis, name) or _range_of_letters(analysis, before)
    replacement: str | Edit | None = None
    if use.purpose == "type":
        repair = tr('Define it in a "type" section above this place, or check its spelling.')
    elif use.purpose == "statement" and analysis.beside(name, 1).key not in ("[", ".", "^"):
        repair = tr("Write this procedure above the place where it is called, or check its name.")
        if name.key in ("endif", "endwhile", "endfor", "endcase"):
            repair = tr('Remove it. Only "begin" needs to be closed, and only with "end".')
    elif use.arguments is not None:
        repair = tr("Write this function above the place where it is called, or check its name.")
    elif letters:
        replacement, repair = letters, advise_writing(letters.text)
    elif (
        is_only_read
        and (wanted == "string" or (wanted == "char" and len(name.text) == 1))
        and not elsewhere
    ):
        replacement = f"'{name.text}'"
        repair = tr(
            "If it is text, write {code}. If it is a variable, declare it.",
            code=as_code(replacement),
        )
    elif analysis.beside(name, 1).key == ".." or (
        analysis.beside(name, -1).key == ".." and (use.routine is None or is_only_read)
    ):
        repair = tr(
            'Define it in a "const" section above this place, as in "{name} = 100;".',
            name=name.text,
        )
    elif perhaps := _perhaps_meant(analysis, uses):  # too unsure for a repair
        repair = _IF_MEANT(code=perhaps.name, name=said)
    else:
        repair = _advise_declaring(analysis, uses)
    if elsewhere and elsewhere.storage == "field":
        explanation = tr("{name} is a field of a record, and cannot be used alone.", name=said)
        repair = tr("Put the record's variable and a dot before it, or declare a variable.")
    elif elsewhere and elsewhere.owner:
        owner = quoted(elsewhere.owner.name)
        explanation = tr(
            "{name} is not declared here. The one in {owner} is known only there.",
            name=said,
            owner=owner,
        )
        if elsewhere.role != "variable":
            repair = tr("Move its declaration out of {owner}.", owner=owner)
        elif is_only_read and use.routine:  # a new variable would have no value
            repair = tr("Pass the value to {name} as a parameter.", name=quoted(use.routine.name))
        elif is_only_read:
            repair = tr('Declare it in the "var" section of the program, and give it a value.')
    analysis.add("undeclared_name", span, explanation, repair, replacement, see=elsewhere)


def _kind_of_member(analysis: Analysis, name: Lexeme) -> str | None:
    """In `c in [A, E]`, that of `c`."""
    for node in reversed(nodes_around(analysis.root, name.start)):
        if [getattr(child, "key", "") for child in node.children[1:-1]] == ["in"]:
            member, _, members = node.children
            is_listed = isinstance(members, Node) and members.first.key == "["
            return analysis.type_of(member).kind if is_listed else None
    return None


def _range_of_letters(analysis: Analysis, first: Lexeme) -> Edit | None:
    """Quotes for `A..F` or `a..'z'`. In `a..b` and `m..n`, the letters may well be constants."""
    if analysis.position(first) + 2 >= len(analysis.lexemes):
        return None
    _, dots, last = ends = analysis.between(first, analysis.beside(first, 2))
    letters = re.fullmatch(r"'?([A-Za-z])'?\.\.'?([A-Za-z])'?", "".join(e.text for e in ends))
    bare = [end for end in (first, last) if "'" not in end.text]
    if not letters or not bare or any(analysis.symbol_of(end) for end in bare):
        return None
    low, high = letters.groups()
    is_alphabet = low in "Aa" and high.lower() not in "bmn"
    if low < high and low.isupper() == high.isupper() and (is_alphabet or len(bare) == 1):
        return Edit(analysis.span(first, last), f"'{low}'{dots.text}'{high}'")
    return None


def _perhaps_meant(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> Symbol | None:
    """The routine's one variable that lacks what the name has, or else that starts as it does."""
    key = uses[0].name.key
    fitting = [
        symbol
        for symbol in uses[0].scope.symbols.values()
        if symbol.role == "variable" and symbol in analysis.used
        if all(suits(analysis, symbol, use) for use in uses)
    ]
    found = [symbol for symbol in fitting if is_lacking(analysis, symbol, uses)]
    if not found and len(uses) == 1:
        found = [symbol for symbol in fitting if is_shortened(key, symbol.name.lower())]
    return found[0] if len(found) == 1 else None


def _advise_declaring(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> str:
    use = uses[0]
    types = [other.type for other in uses if other.type and other.type is not UNKNOWN]
    kinds = {type_.kind for type_ in types}
    type_name = "real" if kinds == {"integer", "real"} else None
    if len(kinds) == 1 and (types[0].name or types[0].kind in ("integer", "real", "string")):
        type_name = (
            types[0].name if types[0].name not in ("", "int64", "extended") else types[0].kind
        )
    place = tr('Declare it in the "var" section.')
    if use.routine:
        place = tr('Declare it in the "var" section of {name}.', name=quoted(use.routine.name))
    if type_name and use.purpose in ("target", "counter"):
        code = f"{use.name.text}: {type_name};"
        return place + " " + tr('For example, write "{code}".', code=code)
    if (
        len(uses) == 1
        and use.purpose == "value"
        and analysis.beside(use.name, -2).key.startswith("write")
    ):
        return place + " " + tr("If it is text, put it in quotes.")
    return place + " " + tr("Or check its spelling.")
