"""What each statement asks of its names and types."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.empty_bodies import check_body
from tutor_demo.checker.meaning.expressions import Expressions, is_parenthesised
from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import BOOLEAN, ORDINAL, UNKNOWN, Symbol, Value, fits
from tutor_demo.checker.meaning.operators import combine
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node

_HOLD_ONLY_STATEMENTS = ("compound", "statements", "try", "otherwise", "empty")


class Statements:
    """Checks statements in one scope. `loops` has the counter, or None, of each loop round them."""

    def __init__(self, notes: Findings, scope: Scope, loops: Sequence[Symbol | None] = ()) -> None:
        self._notes = notes
        self._scope = scope
        self._loops = loops
        self._expressions = Expressions(notes, scope)

    def check(self, node: Node) -> None:
        if node.kind in _HOLD_ONLY_STATEMENTS:
            for child in node.children:
                self.check(child)
        else:
            getattr(self, f"_{node.kind}")(node)

    def _assignment(self, node: Node) -> None:
        target = self._target(node.children[0])
        self._expressions.expect(node.children[1], target.type, target.symbol)
        self._notes.oddities += is_parenthesised(node.children[1])

    def _update(self, node: Node) -> None:
        target, operator, value = node.children
        left = self._target(target)
        result = combine(self._notes, left, operator, right := self._expressions.value(value))
        if not fits(result.type, left.type):
            self._notes.mismatch(
                Value(result.type, right.first, right.last), left.type, left.symbol
            )

    def _target(self, node: Node) -> Value:
        notes, name = self._notes, node.first
        symbol = self._scope.find(name.key)
        if symbol and symbol.role == "routine" and len(node.children) == 1:
            is_result = symbol in notes.open_routines and symbol.signatures[-1].result
            target = self._expressions.designator(node) if is_result else Value(UNKNOWN, name, name)
        else:
            target = self._expressions.designator(node)
        if (
            not target.assignable
            and (symbol and symbol.role != "variable")
            and "^" not in node.last.key
        ):
            what = (
                f"a {symbol.role}" if symbol.role in ("constant", "routine") else "not a variable"
            )
            explanation = f"{quoted(name.text)} is {what}, so it cannot be given a value here."
            repair = 'Assign to a variable, declared in a "var" section.'
            notes.add("variable_needed", notes.span(name), explanation, repair, see=symbol)
            return Value(UNKNOWN, name, node.last)
        self._protect_counter(name, target.symbol)
        return target

    def _protect_counter(self, name: Lexeme, symbol: Symbol | None) -> None:
        if symbol and symbol in self._loops and self._notes.mode != "tp":
            explanation = f'{quoted(name.text)} counts a "for" loop, and cannot change inside it.'
            repair = 'Use another variable, or a "while" loop.'
            self._notes.add("loop_counter_changed", self._notes.span(name), explanation, repair)

    def _call(self, node: Node) -> None:
        notes, earlier = self._notes, len(self._notes.findings)
        value = self._expressions.designator(node.children[0], called=True)
        symbol, span = value.symbol, notes.span(node.first, node.last)
        if symbol and symbol.role == "routine":
            if symbol.name in ("break", "continue") and not symbol.declared and not self._loops:
                explanation = f'"{symbol.name}" works only inside a loop.'
                notes.add("outside_loop", span, explanation, "Move it into the loop, or remove it.")
        elif value.type is not UNKNOWN and len(notes.findings) == earlier:
            explanation = "This is only a value, and a statement must do something."
            notes.add("not_a_statement", span, explanation, 'Assign to it with ":=", or remove it.')

    def _labelled(self, node: Node) -> None:
        label, statement = node.children
        symbol = self._scope.find(label.key)
        if label.terminal == "NAME" and symbol and symbol.role in ("routine", "variable"):
            meant = ";" if symbol.role == "routine" else ":="
            colon = self._notes.span(self._notes.beside(label, 1))
            explanation = f'Pascal needs "{meant}" here, not ":".'
            self._notes.add("wrong_token", colon, explanation, f'Write "{meant}".', meant)
        elif not symbol and statement.kind == "call" and self._names_type(statement):
            explanation = "Variables cannot be declared among the statements."
            repair = 'Declare it in the "var" section above "begin".'
            self._notes.add("misplaced_declaration", self._notes.span(label), explanation, repair)
            self._scope.symbols[label.key] = Symbol("opaque", label.text)
        else:
            self._goto(node)
            self.check(statement)

    def _names_type(self, call: Node) -> bool:
        symbol = self._scope.find(call.first.key)
        return symbol is not None and symbol.role == "type"

    def _goto(self, node: Node) -> None:
        label = node.children[0]
        symbol = self._scope.find(label.key.lstrip("0") or "0")
        if label.key and not (symbol and symbol.role in ("label", "opaque")):
            explanation = f"The label {quoted(label.text)} is not declared."
            repair = 'Declare it in a "label" section.'
            self._notes.add("undeclared_name", self._notes.span(label), explanation, repair)
            self._scope.symbols.setdefault(label.key, Symbol("opaque", label.text))

    def _if(self, node: Node) -> None:
        self._expressions.expect(node.children[0], BOOLEAN)
        check_body(self._notes, self._scope, node, node.children[-1])
        for branch in node.children[1:]:
            self.check(branch)

    def _case(self, node: Node) -> None:
        notes = self._notes
        selector = self._expressions.value(node.children[0])
        wanted = selector.type
        if wanted.kind != "string" and not fits(wanted, ORDINAL):
            notes.mismatch(selector, ORDINAL)
            wanted = UNKNOWN
        seen: set[str] = set()
        for branch in node.children[1:]:
            if branch.kind != "branch":
                self.check(branch)
                continue
            for choice in branch.children[0].children:
                value = self._expressions.expect(choice, wanted, selector.symbol)
                if value.first is value.last and value.first.key:
                    self._check_choice(value, seen)
            self.check(branch.children[1])

    def _check_choice(self, choice: Value, seen: set[str]) -> None:
        lexeme, span = choice.first, self._notes.span(choice.first)
        text = lexeme.text if lexeme.terminal == "TEXT" else lexeme.key
        if choice.symbol and choice.symbol.role == "variable":
            explanation = 'A choice of a "case" must be a constant, not a variable.'
            self._notes.add("constant_needed", span, explanation, 'Use a constant, or an "if".')
        elif text == "default" and choice.symbol and not choice.symbol.declared:
            explanation = 'A Pascal "case" has "else", with no colon, for all other values.'
            self._notes.add("foreign_name", span, explanation, 'Write "else".')
        elif text in seen:
            explanation = f'{quoted(lexeme.text)} is already a choice of this "case".'
            self._notes.add("duplicate_choice", span, explanation, "Change or remove it.")
        seen.add(text)

    def _while(self, node: Node) -> None:
        self._expressions.expect(node.children[0], BOOLEAN)
        self._loop_body(node, None)

    def _repeat(self, node: Node) -> None:
        Statements(self._notes, self._scope, [*self._loops, None]).check(node.children[0])
        self._expressions.expect(node.children[1], BOOLEAN)

    def _for(self, node: Node) -> None:
        name, *bounds, _ = node.children
        counter = self._target(Node("designator", [name], name, name))
        wanted = counter.type
        if not fits(wanted, ORDINAL):
            self._notes.mismatch(counter, ORDINAL)
            wanted = UNKNOWN
        for bound in bounds:
            self._expressions.expect(bound, wanted)
        self._loop_body(node, counter.symbol)

    def _for_in(self, node: Node) -> None:
        self._notes.find(node.children[0], self._scope)
        self._expressions.value(node.children[1], loosely=True)
        self._loop_body(node, None)

    def _loop_body(self, loop: Node, counter: Symbol | None) -> None:
        check_body(self._notes, self._scope, loop, loop.children[-1])
        Statements(self._notes, self._scope, [*self._loops, counter]).check(loop.children[-1])

    def _with(self, node: Node) -> None:
        notes, scope = self._notes, self._scope
        for position, record in enumerate(node.children[:-1]):
            value = Expressions(notes, scope).value(record)
            known = value.type.kind == "record"
            if not known and value.type is not UNKNOWN:
                explanation = f'"with" needs a record, and this is {value.type.said}.'
                span = notes.span(value.first, value.last)
                notes.add("not_a_record", span, explanation, "Name a record.", see=value.symbol)
            scope = Scope(scope, dict(value.type.fields), not known or position > 20)
        check_body(notes, scope, node, node.children[-1])
        Statements(notes, scope, self._loops).check(node.children[-1])

    def _raise(self, node: Node) -> None:
        for exception in node.children:
            self._expressions.value(exception)

    def _handler(self, node: Node) -> None:
        *names, type_name, statement = node.children
        self._notes.find(type_name.first, self._scope, "type")
        scope = Scope(self._scope, {name.key: Symbol("opaque", name.text) for name in names})
        Statements(self._notes, scope, self._loops).check(statement)
