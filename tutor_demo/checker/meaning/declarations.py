"""A block: its sections of labels, constants, types, variables and routines, then its body."""

from tutor_demo.checker.meaning.definitions import Definitions
from tutor_demo.checker.meaning.expressions import Expressions
from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import UNKNOWN, Parameter, Signature, Symbol, Type
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.statements import Statements
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node

_SECTIONS = ("constants", "types", "variables")
_HAVE_RESULT = (None, "objfpc", "delphi")
_RESERVE_FUNCTION_NAMES = (None, "fpc", "objfpc")
_MOST_OVERLOADS = 30


class Block:
    def __init__(self, notes: Findings, scope: Scope) -> None:
        self._notes = notes
        self._scope = scope
        self._definitions = Definitions(notes, scope)
        self._expressions = Expressions(notes, scope)
        self._forwards: dict[str, list[tuple[Lexeme, Scope]]] = {}

    def check(self, block: Node) -> None:
        *declarations, body = block.children
        for declaration in declarations:
            for node in declaration.children if declaration.kind in _SECTIONS else [declaration]:
                getattr(self, f"_{node.kind}")(node)
            self._definitions.settle_pointers()
        for waiting in self._forwards.values():
            for name, _ in waiting:
                explanation = f'{quoted(name.text)} is declared "forward", but never written.'
                repair = "Write the routine further down, with the same heading."
                self._notes.add("missing_body", self._notes.span(name), explanation, repair)
        Statements(self._notes, self._scope).check(body)

    def _labels(self, node: Node) -> None:
        for label in node.children:
            self._scope.symbols[label.key.lstrip("0") or "0"] = Symbol("label", label.text)

    def _constant(self, node: Node) -> None:
        name, value = node.children
        self._definitions.declare(name, "constant", self._expressions.value(value).type)

    def _typed_constant(self, node: Node) -> None:
        name, type_node, initial = node.children
        type_ = self._definitions.type(type_node)
        self._definitions.declare(name, "variable", type_)  # it can be assigned to
        self._initial(initial, type_)

    def _definition(self, node: Node) -> None:
        name, type_node = node.children
        self._definitions.declare(name, "type", self._definitions.type(type_node))

    def _variable(self, node: Node) -> None:
        names, type_node, *initials = node.children
        type_ = self._definitions.type(type_node)
        for name in names.children:
            self._definitions.declare(name, "variable", type_)
        for initial in initials:
            if not (isinstance(initial, Lexeme) and initial.terminal == "NAME"):  # absolute
                self._initial(initial, type_)

    def _initial(self, node: Node | Lexeme, type_: Type) -> None:
        if isinstance(node, Lexeme) or node.kind != "aggregate":
            # One element in parentheses reads like an expression.
            self._expressions.expect(node, UNKNOWN if type_.kind == "array" else type_)
            return
        for part in node.children:
            if isinstance(part, Node) and part.kind == "field_value":
                fields = Scope(None, type_.fields, type_.kind != "record")
                field = self._notes.find(part.children[0], fields, "field")
                self._initial(part.children[1], field.type)
            else:
                self._initial(part, type_.element or UNKNOWN)

    def _forward(self, node: Node) -> None:
        name = node.children[0].children[0]
        inner, signature = self._heading(node.children[0])
        self._declare_routine(node, signature)
        self._forwards.setdefault(name.key, []).append((name, inner))

    def _routine(self, node: Node) -> None:
        notes, heading = self._notes, node.children[0]
        name, is_function = heading.children[0], heading.first.terminal == "function"
        inner, signature = self._heading(heading)
        if waiting := self._forwards.get(name.key):
            _, promised = waiting.pop()
            symbol = self._scope.symbols.get(name.key) or Symbol("opaque", name.text)
            if not signature.parameters and len(symbol.signatures) == 1:
                inner, signature = promised, symbol.signatures[0]  # they need not be repeated
        else:
            symbol = self._declare_routine(node, signature)
            if is_function and len(heading.children) == 2:
                explanation = "A function's heading ends with a colon and the type of its result."
                span = notes.after(notes.beside(heading.last, -1))
                notes.add("missing_type", span, explanation, 'Add it, as in ": integer".')
        if is_function and notes.mode in _RESERVE_FUNCTION_NAMES and symbol.role == "routine":
            if (parameter := inner.symbols.get(name.key)) and parameter.declared:
                self._definitions.duplicate(parameter.declared, symbol)
            inner.symbols.setdefault(name.key, symbol)
        if is_function:
            self._reserve_result(inner, symbol, signature.result or UNKNOWN)
        notes.open_routines.append(notes.bind(name, symbol))
        Block(notes, inner).check(node.children[-1])
        notes.open_routines.pop()

    def _reserve_result(self, inner: Scope, function: Symbol, type_: Type) -> None:
        """Let `result` stand for the function's value, in the modes where it may."""
        mode = self._notes.mode
        if mode not in _HAVE_RESULT or function.name.lower() == "result":
            return
        ambiguous = mode is None and (outer := self._scope.find("result")) and outer.declared
        result = Symbol("variable", "result", UNKNOWN if ambiguous else type_, result_of=function)
        if mode is None:  # a variable of that name is then allowed, and wins
            inner.outer = Scope(inner.outer, {"result": result})
        else:
            inner.symbols.setdefault("result", result)

    def _heading(self, heading: Node) -> tuple[Scope, Signature]:
        """The routine's own scope, with its parameters declared, and its signature."""
        inner = Scope(self._scope)
        declare = Definitions(self._notes, inner).declare
        parameters = []
        for group in heading.children[1].children:
            if group.kind == "routine_parameter":
                declare(group.children[0], "variable")
                parameters.append(Parameter(UNKNOWN))
                continue
            passing, names, *rest = group.children
            type_ = self._definitions.type(rest[0]) if rest else UNKNOWN
            if not rest and not passing.children:
                explanation = "A parameter needs a colon and a type."
                span = self._notes.after(names.last)
                self._notes.add("missing_type", span, explanation, 'Add it, as in ": integer".')
            for default in rest[1:]:
                self._expressions.expect(default, type_)
            by_reference = any(mode.key in ("var", "out") for mode in passing.children)
            for name in names.children:
                symbol = declare(name, "variable", type_)
                symbol.passing = passing.first.key if passing.children else "value"
                parameters.append(Parameter(type_, by_reference, len(rest) > 1, name.text))
        result = UNKNOWN if heading.first.terminal == "function" else None
        if len(heading.children) > 2:
            result = self._definitions.type(heading.children[2])
        return inner, Signature(tuple(parameters), result)

    def _declare_routine(self, node: Node, signature: Signature) -> Symbol:
        heading, directives = node.children[:2]
        name, symbols = heading.children[0], self._scope.symbols
        known = symbols.get(name.key)
        if known and known.role == "routine" and len(known.signatures) < _MOST_OVERLOADS:
            if not signature.parameters and not all(s.parameters for s in known.signatures):
                self._definitions.duplicate(name, known)
            known.signatures += (signature,)
            return known
        if known and known.role in ("unit", "routine", "opaque"):
            del symbols[name.key]  # a routine may share the program's name
        overloads = any(word.key == "overload" for word in directives.children)
        unsure = (overloads and self._scope.find(name.key)) or (known and known.role != "unit")
        symbol = self._definitions.declare(name, "opaque" if unsure else "routine")
        symbol.signatures = (signature,)
        return symbol
