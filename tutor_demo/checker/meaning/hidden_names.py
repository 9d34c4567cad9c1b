"""A name that is used for what an outer declaration means, while an inner one hides that."""

from collections.abc import Container

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme


def describe_role(symbol: Symbol) -> str:
    """What the symbol is, as in "a constant"."""
    if symbol.role == "unit":
        return "the name of the program or of a unit"
    if symbol.role == "routine":
        return "a function" if symbol.signatures[-1].result else "a procedure"
    if symbol.storage:
        return f"a {symbol.storage}"
    return "a parameter" if symbol.passing else f"a {symbol.role}"


def report_if_hiding(
    analysis: Analysis, name: Lexeme, scope: Scope, symbol: Symbol, roles: Container[str]
) -> bool:
    """Report the use if `symbol` hides one of these roles, which is then surely what was meant."""
    outer = (level[name.key] for level in scope.levels() if name.key in level)
    hidden = next((other for other in outer if other is not symbol and other.role in roles), None)
    if hidden is None or symbol.declared is None:
        return False
    meant = describe_role(hidden).removeprefix("a ")
    meant = f"the standard {meant}" if hidden.built_in else f"the {meant}"
    explanation = f"Here {quoted(name.text)} is {describe_role(symbol)}, "
    explanation += f"which hides {meant} of the same name."
    own = "the program" if symbol.role == "unit" else f"the {describe_role(symbol)[2:]}"
    repair = f"Give {own} another name."
    analysis.add("hidden_name", analysis.span(name), explanation, repair, see=symbol)
    return True
