"""A name that is used for what an outer declaration means, while an inner one hides that."""

from collections.abc import Container

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import Sentence, tr

# Translators: these fill {role} and {hidden}. Nothing else in a sentence may agree with them.
_ROLES = {
    "unit": Sentence("the name of the program or of a unit"),
    "function": Sentence("a function"),
    "procedure": Sentence("a procedure"),
    "parameter": Sentence("a parameter"),
    "field": Sentence("a field"),
    "typed constant": Sentence("a constant with a type"),
    "variable": Sentence("a variable"),
    "constant": Sentence("a constant"),
    "type": Sentence("a type"),
    "label": Sentence("a label"),
    "opaque": Sentence("a name"),
}


def describe_role(symbol: Symbol) -> str:
    """What the symbol is, as in "a constant"."""
    if symbol.role == "routine":
        return _ROLES["function" if symbol.signatures[-1].result else "procedure"]()
    return _ROLES[symbol.storage or ("parameter" if symbol.passing else symbol.role)]()


def report_if_hiding(
    analysis: Analysis, name: Lexeme, scope: Scope, symbol: Symbol, roles: Container[str]
) -> bool:
    """Report the use if `symbol` hides one of these roles, which is then surely what was meant."""
    outer = (level[name.key] for level in scope.levels() if name.key in level)
    hidden = next((other for other in outer if other is not symbol and other.role in roles), None)
    if hidden is None or symbol.declared is None:
        return False
    said, role = quoted(name.text), describe_role(symbol)
    if hidden.built_in:
        explanation = tr(
            "Here {name} is {role}. This hides {hidden} that Pascal already has with that name.",
            name=said,
            role=role,
            hidden=describe_role(hidden),
        )
    else:
        explanation = tr(
            "Here {name} is {role}. This hides {hidden} with the same name.",
            name=said,
            role=role,
            hidden=describe_role(hidden),
        )
    repair = tr("Choose another name in its declaration.")
    if symbol.role == "unit":
        repair = tr("Give the program another name.")
    analysis.add("hidden_name", name, explanation, repair, see=symbol)
    return True
