"""A block: its sections of labels, constants, types, variables and routines, then its body."""

from collections.abc import Iterable

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.declarations.initial_values import check_initial_value
from tutor_demo.checker.meaning.declarations.names import declare
from tutor_demo.checker.meaning.declarations.objects import define_object
from tutor_demo.checker.meaning.declarations.routines import Routines
from tutor_demo.checker.meaning.declarations.types import Types
from tutor_demo.checker.meaning.demands import expect_constant
from tutor_demo.checker.meaning.expressions.evaluator import Expressions
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.statements.jumps import Jumps, label_key
from tutor_demo.checker.meaning.statements.walker import Statements
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import tr

_SECTIONS = ("constants", "types", "variables")
_LARGEST_LOCAL_VARIABLE = 2**31 - 1


class Block:
    def __init__(self, analysis: Analysis, scope: Scope) -> None:
        self._analysis = analysis
        self._scope = scope
        self._types = Types(analysis, scope)
        self._routines = Routines(analysis, scope)

    def check(self, parts: Iterable[Node]) -> None:
        """Check the declarations and then the body, which is the last of the parts."""
        *declarations, body = parts
        self._routines.expect_bodies(node for node in declarations if node.kind == "routine")
        self.declare(declarations)
        self._routines.report_missing_bodies()
        jumps = Jumps(self._analysis)
        Statements(self._analysis, self._scope, jumps).check(body)
        jumps.report_missing_labels()

    def declare(self, declarations: Iterable[Node]) -> None:
        for declaration in declarations:
            for node in declaration.children if declaration.kind in _SECTIONS else [declaration]:
                getattr(self, f"_{node.kind}")(node)
            self._types.settle_pointers()

    def _labels(self, node: Node) -> None:
        for label in node.children:
            if label.terminal == "NAME":
                declare(self._analysis, self._scope.symbols, label, "label")
            else:
                owner = self._analysis.routine
                symbol = Symbol("label", label.text, declared=label, owner=owner)
                self._scope.symbols[label_key(label)] = symbol

    def _constant(self, node: Node) -> None:
        name, expression = node.children
        value = Expressions(self._analysis, self._scope).value(expression)
        repair = tr(
            'Declare {name} under "var", and calculate it after "begin".', name=quoted(name.text)
        )
        expect_constant(
            self._analysis, value, tr("A constant is fixed before the program runs."), repair
        )
        role = "opaque" if value.varying else "constant"
        symbol = declare(self._analysis, self._scope.symbols, name, role, value.type)
        symbol.constant = value.constant

    def _typed_constant(self, node: Node) -> None:
        name, type_node, initial = node.children
        type_ = self._types.read(type_node)
        symbol = declare(self._analysis, self._scope.symbols, name, "variable", type_)
        symbol.storage = "typed constant"
        check_initial_value(self._analysis, self._scope, initial, type_)

    def _definition(self, node: Node) -> None:
        if node.children[1].kind == "object":
            define_object(self._analysis, self._scope, self._types, self._routines, node)
        else:
            self._types.define(*node.children)

    def _variable(self, node: Node) -> None:
        analysis = self._analysis
        names, type_node, *initials = node.children
        # The names come first, so in `node: node` the variable already hides the type.
        symbols = [declare(analysis, self._scope.symbols, n, "variable") for n in names.children]
        type_ = self._types.read(type_node)
        for symbol in symbols:
            symbol.type = type_
            if type_ is UNKNOWN and symbol.name.lower() == type_node.first.key:
                symbol.role = "opaque"  # later uses may mean either
        span = analysis.span_of(names)
        if analysis.open_routines and (type_.size or 0) > _LARGEST_LOCAL_VARIABLE:
            explanation = tr("This variable is too large to be declared inside a routine.")
            analysis.add("invalid_type", span, explanation, tr("Give the array a smaller range."))
        for initial in initials:
            if isinstance(initial, Lexeme) and initial.terminal == "NAME":  # after "absolute"
                analysis.find(initial, self._scope)
                continue
            if len(symbols) > 1:
                explanation = tr("Only one variable at a time can be given a first value.")
                analysis.add(
                    "wrong_length", span, explanation, tr("Declare each of them separately.")
                )
            check_initial_value(analysis, self._scope, initial, type_)

    def _forward(self, node: Node) -> None:
        self._routines.announce(node, self._scope.symbols)

    _announcement = _forward

    def _routine(self, node: Node) -> None:
        symbol, inner = self._routines.enter(node)
        self._analysis.open_routines.append(symbol)
        Block(self._analysis, inner).check(node.children[-1].children)
        self._analysis.open_routines.pop()
