"""What each statement asks of its names and types."""

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import fits, value_fits
from tutor_demo.checker.meaning.demands import check_range, expect, expect_changeable, mismatch
from tutor_demo.checker.meaning.expressions.evaluator import Expressions, is_parenthesised
from tutor_demo.checker.meaning.expressions.operators import combine
from tutor_demo.checker.meaning.expressions.suffixes import report_missing_caret
from tutor_demo.checker.meaning.hidden_names import describe_role, report_if_hiding
from tutor_demo.checker.meaning.kinds import BOOLEAN, ORDINAL, UNKNOWN, Symbol, Type, Value
from tutor_demo.checker.meaning.scopes import Scope, scope_of_fields
from tutor_demo.checker.meaning.statements.choices import Choices
from tutor_demo.checker.meaning.statements.empty_bodies import check_body
from tutor_demo.checker.meaning.statements.jumps import Jumps
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import tr

_HOLD_ONLY_STATEMENTS = words("compound statements otherwise empty unit_end")
# The compiler works these out in place, and so refuses to throw their results away.
_NEVER_STATEMENTS = words(
    """abs arctan chr concat copy cos exp frac high int length ln low ord pi pred round sin sizeof
    sqr sqrt succ trunc"""
)
_MOST_RECORDS_IN_WITH = 20


class Statements:
    """Checks the statements in one scope."""

    def __init__(self, analysis: Analysis, scope: Scope, jumps: Jumps) -> None:
        self._analysis = analysis
        self._scope = scope
        self._jumps = jumps
        self._expressions = Expressions(analysis, scope)

    def check(self, node: Node) -> None:
        if node.kind in _HOLD_ONLY_STATEMENTS:
            for child in node.children:
                self.check(child)
        else:
            getattr(self, f"_{node.kind}")(node)

    def _assignment(self, node: Node) -> None:
        target_node, value_node = node.children
        target = self._target(target_node)
        value = self._expressions.value_for(value_node, [target.type])
        if _is_for_its_target(value, target.type):
            report_missing_caret(self._analysis, target)
        else:
            expect(self._analysis, value, target.type, target.symbol)
        if target.first is target.last and (use := self._analysis.undeclared_use(target.first)):
            use.type = value.type
        self._analysis.oddities += is_parenthesised(value_node)

    def _update(self, node: Node) -> None:
        target, operator, value = node.children
        left, right = self._target(target), self._expressions.value(value)
        result = combine(self._analysis, left, operator, right)
        if not fits(result.type, left.type):
            whole = Value(
                result.type, operator if operator.key == "/=" else right.first, right.last
            )
            mismatch(self._analysis, whole, left.type, left.symbol)

    def _target(self, node: Node) -> Value:
        analysis, name = self._analysis, node.first
        target = self._expressions.value(node, "target")
        symbol = analysis.symbol_of(name)
        if target.assignable:
            expect_changeable(analysis, target)
            return target
        if symbol and report_if_hiding(analysis, name, self._scope, symbol, ["variable"]):
            return Value(UNKNOWN, name, node.last)
        span, said = analysis.span(name), quoted(name.text)
        repair = tr('Assign to a variable, declared in a "var" section.')
        if symbol is None or symbol.role == "variable":
            span = analysis.span_of(target)
            explanation = tr("This is not a variable, so it cannot be given a value.")
        elif symbol.role == "routine" and symbol in analysis.open_routines:
            explanation = tr("{name} is a procedure, so it has no result.", name=said)
            repair = tr('Make it a function, or give it a "var" parameter for the value.')
            if symbol.signatures[-1].result:
                explanation = tr(
                    "A function's result is given to its name alone, with no arguments."
                )
                span, repair = analysis.span_of(target), tr("Write only {name}.", name=said)
                analysis.add("variable_needed", span, explanation, repair, name.text)
                return Value(UNKNOWN, name, node.last)
        else:
            explanation = tr(
                "{name} is {role}, so it cannot be given a value here.",
                name=said,
                role=describe_role(symbol),
            )
            if symbol.role == "constant" and symbol.declared:
                repair = tr('To change it, declare it under "var" and not under "const".')
            elif symbol.role == "routine" and not symbol.signatures[-1].result:
                repair = tr('To call it, put its arguments in parentheses, with no ":=".')
            elif symbol.role == "routine" and symbol.built_in:
                repair = tr('Declare a variable of this name under "var", or use another variable.')
            elif symbol.role == "routine" and analysis.open_routines:
                routine = analysis.open_routines[-1]
                if routine.signatures[-1].result:
                    repair = tr(
                        "To set this function's result, assign to {name}.",
                        name=quoted(routine.name),
                    )
        analysis.add("variable_needed", span, explanation, repair, see=symbol)
        return Value(UNKNOWN, name, node.last)

    def _call(self, node: Node) -> None:
        analysis, earlier = self._analysis, len(self._analysis.findings)
        value = self._expressions.value(node.children[0], "statement")
        symbol, span = value.symbol, analysis.span_of(node)
        if len(analysis.findings) > earlier or value.type.kind == "routine":
            return
        if symbol and symbol.role == "routine" and not value.assignable:
            if not symbol.built_in:
                return
            if symbol.name == "new":
                self._refuse_type_in_new(node)
            elif symbol.name in ("break", "continue") and not analysis.open_loops:
                explanation = tr('"{name}" works only inside a loop.', name=symbol.name)
                repair = tr(
                    'Remove it, or check that the loop has "begin" and "end" around its body.'
                )
                analysis.add("outside_loop", span, explanation, repair)
            elif symbol.name in _NEVER_STATEMENTS and not (
                symbol.name == "sqr" and value.type.kind == "integer"
            ):
                explanation = tr(
                    '"{name}" gives a value, and nothing is done with it here.', name=symbol.name
                )
                repair = tr('Assign it to a variable with ":=", or print it.')
                analysis.add("not_a_statement", span, explanation, repair)
        elif value.type is not UNKNOWN:
            explanation = tr("This is only a value, and a statement must do something.")
            repair = tr('Assign to it with ":=", or remove it.')
            analysis.add("not_a_statement", span, explanation, repair)

    def _refuse_type_in_new(self, call: Node) -> None:
        """`new(type)` gives a pointer, so as a statement it needs a variable."""
        name, after = (self._analysis.beside(call.first, offset) for offset in (2, 3))
        symbol = self._analysis.symbol_of(name)
        if symbol and symbol.role == "type" and after.key in (")", ","):
            said = quoted(name.text)
            explanation = tr('{name} is a type, but "new" needs a variable.', name=said)
            repair = tr("Give it a variable of this type.")
            self._analysis.add("variable_needed", name, explanation, repair, see=symbol)

    def _labelled(self, node: Node) -> None:
        analysis = self._analysis
        label, statement = node.children
        symbol = self._scope.find(label.key)
        called = self._scope.find(statement.first.key) if statement.kind == "call" else None
        names_type = called and called.role == "type" and statement.first is statement.last
        if names_type and not (symbol and symbol.role == "label"):
            explanation = tr("Variables cannot be declared between statements.")
            repair = tr('Declare it in the "var" section above "begin".')
            analysis.add("misplaced_declaration", label, explanation, repair)
            self._scope.symbols.setdefault(label.key, Symbol("opaque", label.text))
        elif label.terminal == "NAME" and symbol and symbol.role in ("routine", "variable"):
            is_result = symbol in analysis.open_routines and not statement.first.leads
            meant = ";" if symbol.role == "routine" and not is_result else ":="
            explanation = tr('Pascal needs "{code}" here, not ":".', code=meant)
            analysis.correct("wrong_token", analysis.beside(label, 1), explanation, meant)
        else:
            self._jumps.place(label, self._scope)
            self.check(statement)

    def _goto(self, node: Node) -> None:
        self._jumps.jump(node.children[0], self._scope)

    def _if(self, node: Node) -> None:
        self._expressions.expect(node.children[0], BOOLEAN)
        check_body(self._analysis, self._scope, node, node.children[-1])
        for branch in node.children[1:]:
            self.check(branch)

    def _case(self, node: Node) -> None:
        selector = self._expressions.value(node.children[0])
        choices = Choices(self._analysis, self._expressions, selector)
        for branch in node.children[1:]:
            if branch.kind != "branch":
                self.check(branch)
                continue
            for choice in branch.children[0].children:
                choices.check(choice)
            self.check(branch.children[1])

    def _while(self, node: Node) -> None:
        self._expressions.expect(node.children[0], BOOLEAN)
        self._loop_body(node, node.children[1], None)

    def _repeat(self, node: Node) -> None:
        self._loop_body(node, node.children[0], None)
        self._expressions.expect(node.children[1], BOOLEAN)

    def _for(self, node: Node) -> None:
        analysis = self._analysis
        name, start, stop, body = node.children
        counter = self._counter(name)
        wanted = counter.type
        if not fits(wanted, ORDINAL):
            explanation = tr(
                'This is {given}, but the counter of a "for" loop must be an integer or another '
                "value that can be counted.",
                given=wanted.said,
            )
            repair = tr('Count with an integer variable, or use a "while" loop.')
            analysis.add("type_mismatch", name, explanation, repair, see=counter.symbol)
            wanted = UNKNOWN
        for bound in (start, stop):
            value = self._expressions.value(bound)
            if value.type is not UNKNOWN and fits(value.type, wanted):
                check_range(analysis, value, wanted, counter.symbol, fatal=True)
            else:
                expect(analysis, value, wanted)
            if (use := analysis.undeclared_use(name)) and value.type is not UNKNOWN:
                use.purpose, use.type = "counter", value.type
        self._loop_body(node, body, counter.whole)

    def _counter(self, name: Lexeme) -> Value:
        analysis = self._analysis
        counter = self._target(Node("designator", [name], name, name))
        symbol = counter.whole
        routine = analysis.routine
        if symbol is None:
            return counter
        if symbol.passing in ("var", "out"):
            role = tr('a "{word}" parameter', word=symbol.passing)
        elif symbol.storage and analysis.mode != "tp":
            role = describe_role(symbol)
        elif symbol.owner not in (None, routine) and not symbol.storage:
            role = tr("a variable of an outer routine")
        else:
            return counter
        explanation = tr(
            '{name} is {role}, so it cannot be the counter of a "for" loop.',
            name=quoted(name.text),
            role=role,
        )
        repair = tr('Declare a counter in the "var" section of this routine, and count with that.')
        analysis.add("invalid_counter", name, explanation, repair, see=symbol)
        return counter

    def _for_in(self, node: Node) -> None:
        name, source_node, body = node.children
        counter = self._target(Node("designator", [name], name, name))
        source = self._expressions.value_for(source_node, [UNKNOWN])
        if source.type.kind in ("array", "set", "string"):
            element = source.type.element or UNKNOWN
            if element.kind != "array" and not fits(element, counter.type):
                mismatch(self._analysis, counter, element)
        elif source.type.kind not in ("unknown", "record", "char"):
            mismatch(self._analysis, source, Type("sequence"))
        self._loop_body(node, body, counter.whole)

    def _loop_body(self, loop: Node, body: Node, counter: Symbol | None) -> None:
        check_body(self._analysis, self._scope, loop, body)
        self._analysis.open_loops.append(counter)
        self.check(body)
        self._analysis.open_loops.pop()

    def _with(self, node: Node) -> None:
        analysis, scope = self._analysis, self._scope
        for position, record in enumerate(node.children[:-1]):
            value = Expressions(analysis, scope).value(record)
            type_ = value.type
            if type_.kind not in ("record", "unknown"):
                explanation = tr('"with" needs a record, and this is {given}.', given=type_.said)
                span, repair, replacement = analysis.span_of(value), tr("Use a record here."), None
                if type_.kind == "pointer" and type_.element and type_.element.kind == "record":
                    repair, replacement = tr('Add "^" after it.'), f"{span.text}^"
                elif type_.kind == "array":
                    repair = tr("Give it an index, to choose one of its records.")
                analysis.add(
                    "not_a_record", span, explanation, repair, replacement, see=value.symbol
                )
            known = type_.kind == "record" and position < _MOST_RECORDS_IN_WITH
            scope = Scope(scope_of_fields(type_ if known else UNKNOWN, scope))
        check_body(analysis, scope, node, node.children[-1])
        Statements(analysis, scope, self._jumps).check(node.children[-1])

    def _try(self, node: Node) -> None:
        if self._analysis.mode in ("fpc", "tp", "iso"):
            explanation = tr('The mode "{mode}" has no "try".', mode=self._analysis.mode)
            self._analysis.add(
                "wrong_directive", node.first, explanation, tr('Use "{$mode objfpc}".')
            )
        for child in node.children:
            self.check(child)

    def _raise(self, node: Node) -> None:
        for exception in node.children:
            self._expressions.value(exception)

    def _handler(self, node: Node) -> None:
        *names, type_name, statement = node.children
        self._analysis.find(type_name.first, self._scope, "type")
        scope = Scope(self._scope, {name.key: Symbol("opaque", name.text) for name in names})
        Statements(self._analysis, scope, self._jumps).check(statement)


def _is_for_its_target(value: Value, pointer: Type) -> bool:
    """Whether the value fits only what the pointer points to. A 0 may be meant as `nil`."""
    if pointer.kind != "pointer" or value_fits(value, pointer) or value.constant == 0:
        return False
    return pointer.element not in (None, UNKNOWN) and value_fits(value, pointer.element or UNKNOWN)
