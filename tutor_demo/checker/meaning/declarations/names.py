"""Enter a name into a scope, unless it is taken or reserved."""

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.hidden_names import describe_role
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol, Type
from tutor_demo.checker.report import quoted, reserved_word
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import tr

# The lexer takes each of these for a name where a program declares it, but some modes forbid that.
_IN_TURBO = words("otherwise library exports threadvar resourcestring bitpacked")
_IN_FPC = _IN_TURBO | words("initialization finalization property")
_WITH_CLASSES = words("class try except finally raise is as dispinterface")
_RESERVED = {
    None: _IN_FPC | {"operator"},
    "fpc": _IN_FPC | {"operator"},
    "objfpc": _IN_FPC | _WITH_CLASSES | {"operator"},
    "delphi": _IN_FPC | _WITH_CLASSES,
    "tp": _IN_TURBO,
    "iso": frozenset(),
}


def declare(
    analysis: Analysis, symbols: dict[str, Symbol], name: Lexeme, role: str, type_: Type = UNKNOWN
) -> Symbol:
    owner = analysis.routine
    symbol = analysis.bind(name, Symbol(role, name.text, type_, name, owner=owner))
    if not name.key:
        analysis.blank_names += 1
        return symbol
    check_not_reserved(analysis, name)
    if name.key in symbols:
        report_duplicate(analysis, name, symbols[name.key])
        # Either meaning may be the one that later uses have in mind.
        symbols[name.key] = Symbol("opaque", name.text, declared=name)
    else:
        symbols[name.key] = symbol
    analysis.symbols.append(symbol)
    return symbol


def check_not_reserved(analysis: Analysis, name: Lexeme) -> None:
    if name.key in _RESERVED[analysis.mode] and name.text[0] != "&":
        analysis.findings.append(reserved_word(analysis.span(name)))


def report_duplicate(analysis: Analysis, name: Lexeme, first: Symbol) -> None:
    said = quoted(name.text)
    explanation = tr("{name} is already declared, as {role}.", name=said, role=describe_role(first))
    repair = tr("Give one of the two another name, or remove one.")
    if first.role == "opaque":
        explanation = tr("{name} is already declared.", name=said)
    elif first.role == "unit":
        explanation = tr("{name} is already the name of the program or of a unit.", name=said)
        repair = tr("Give one of the two another name.")
    elif first.result_of:
        explanation = tr("In this mode, {name} already means the function's result.", name=said)
        repair = tr("Remove this declaration, or choose another name.")
    elif first.role == "routine" and first in analysis.open_routines:
        explanation = tr("{name} is the name of this function, and means its result.", name=said)
        repair = tr("Give this one another name.")
    elif first.passing:
        repair = tr("Remove this declaration to use the parameter, or choose another name.")
    if first.name != name.text and first.declared:
        explanation += " " + tr("For Pascal, capital and small letters are the same.")
    analysis.add("duplicate_name", name, explanation, repair, see=first)
