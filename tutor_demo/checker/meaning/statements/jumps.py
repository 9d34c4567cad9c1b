"""Labels and `goto`."""

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.hidden_names import describe_role
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import tr


def label_key(label: Lexeme) -> str:
    """Its name in a scope. The labels 1 and 01 are the same."""
    return label.key.lstrip("0") or "0"


class Jumps:
    """The labels and jumps in the body of one routine, or of the main program."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._placed: set[Symbol] = set()
        self._targets: dict[Symbol, Lexeme] = {}

    def place(self, label: Lexeme, scope: Scope) -> None:
        symbol = self._find(label, scope)
        if symbol in self._placed:
            explanation = tr(
                "Another statement already has the label {name}.", name=quoted(label.text)
            )
            self._analysis.add("duplicate_name", label, explanation, tr("Use another label here."))
        elif symbol:
            self._placed.add(symbol)

    def jump(self, label: Lexeme, scope: Scope) -> None:
        analysis, symbol = self._analysis, self._find(label, scope)
        routine = analysis.routine
        if symbol and symbol.owner is routine:
            self._targets.setdefault(symbol, label)
        elif symbol and analysis.mode != "iso":
            explanation = tr('"goto" cannot jump out of a routine.')
            repair = tr('Use "exit" to leave the routine, or put the label inside it.')
            analysis.add("missing_label", label, explanation, repair, see=symbol)

    def report_missing_labels(self) -> None:
        for symbol, label in self._targets.items():
            if symbol not in self._placed:
                explanation = tr("No statement has the label {name}.", name=quoted(label.text))
                repair = tr('Put "{name}:" before the statement to jump to.', name=label.text)
                self._analysis.add("missing_label", label, explanation, repair)

    def _find(self, label: Lexeme, scope: Scope) -> Symbol | None:
        symbol = scope.find(label_key(label))
        if not label.key or (symbol and symbol.role in ("label", "opaque")):
            return symbol if symbol and symbol.role == "label" else None
        explanation = tr("The label {name} is not declared.", name=quoted(label.text))
        if symbol:
            explanation = tr(
                "{name} is {role}, not a label.",
                name=quoted(label.text),
                role=describe_role(symbol),
            )
        repair = tr('Declare a label in a "label" section, before "begin".')
        self._analysis.add("undeclared_name", label, explanation, repair)
        scope.symbols.setdefault(label_key(label), Symbol("opaque", label.text))
        return None
