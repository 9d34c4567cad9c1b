"""Declare names in a scope, and turn the text of a type into a `Type`."""

from tutor_demo.checker.meaning.expressions import Expressions
from tutor_demo.checker.meaning.findings import Findings, Stranger
from tutor_demo.checker.meaning.kinds import INTEGER, ORDINAL, STRING, UNKNOWN, Symbol, Type, fits
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.undeclared import FOREIGN_TYPES, explain_foreign
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node


class Definitions:
    def __init__(self, notes: Findings, scope: Scope) -> None:
        self._notes = notes
        self._scope = scope
        self._expressions = Expressions(notes, scope)
        self._pointers: list[tuple[Type, Node]] = []

    def declare(
        self, name: Lexeme, role: str, type_: Type = UNKNOWN, into: dict[str, Symbol] | None = None
    ) -> Symbol:
        symbols = self._scope.symbols if into is None else into
        symbol = self._notes.bind(name, Symbol(role, name.text, type_, name))
        if name.key in symbols:
            self.duplicate(name, symbols[name.key])
            # Either meaning may be the one that later uses have in mind.
            symbol.role, symbol.type = "opaque", UNKNOWN
        self._notes.blank_names += not name.key
        if name.key:
            symbols[name.key] = symbol
            self._notes.declared.setdefault(name.key, symbol)
        return symbol

    def duplicate(self, name: Lexeme, first: Symbol) -> None:
        explanation = f"{quoted(name.text)} is already declared."
        if first.role == "unit":
            explanation = f"{quoted(name.text)} is already the name of the program or of a unit."
        elif first.name != name.text and first.declared:
            explanation += " Capital and small letters count as the same."
        repair = "Give it another name, or remove it."
        self._notes.add("duplicate_name", self._notes.span(name), explanation, repair, see=first)

    def settle_pointers(self) -> None:
        """Look up what pointers point to, which may be defined later in the same section."""
        for pointer, target in self._pointers:
            pointer.element = self.type(target)
        self._pointers.clear()

    def type(self, node: Node) -> Type:
        kind, children = node.kind, node.children
        if kind == "type_name":
            return self._named(node)
        if kind == "subrange":
            low = self._expressions.value(_as_expression(children[0]))
            self._notes.expect(low, ORDINAL)
            type_ = low.type if fits(low.type, ORDINAL) else UNKNOWN
            for bound in (low, self._expressions.expect(children[1], type_)):
                self._demand_constant(bound.first, bound.symbol)
            return type_
        if kind == "enumeration":
            enumeration = Type("enumeration", "a value of an enumerated type")
            for member in children:
                self.declare(member.children[0], "constant", enumeration)
            return enumeration
        if kind == "short_string":
            self._expressions.expect(children[0], INTEGER)
            return STRING
        if kind == "pointer":
            self._pointers.append((Type("pointer", "a pointer"), children[0]))
            return self._pointers[-1][0]
        if kind in ("array", "open_array"):
            *indexes, type_ = [self.type(child) for child in children] or [UNKNOWN]
            for index in reversed(indexes) if indexes else [None]:
                type_ = Type("array", "an array", type_, index)
            return type_
        if kind in ("set", "file"):
            return Type(kind, f"a {kind}", self.type(children[0]))
        if kind == "record":
            record = Type("record", "a record")
            self._fields(children[0], record)
            return record
        return UNKNOWN  # the type of a routine

    def _demand_constant(self, name: Lexeme, symbol: Symbol | None) -> None:
        if symbol and symbol.role == "variable":
            explanation = "The limits of a range are fixed, so they cannot be variables."
            repair = "Use a number or a constant."
            span = self._notes.span(name)
            self._notes.add("constant_needed", span, explanation, repair, see=symbol)

    def _named(self, node: Node) -> Type:
        name = node.first
        if name.terminal != "NAME":
            return STRING if name.key == "string" else Type("file", "a file")
        symbol = self._notes.find(name, self._scope, "type")
        if symbol.role in ("type", "opaque") or (symbol.role == "unit" and name is not node.last):
            return symbol.type
        if name.key in FOREIGN_TYPES and not symbol.declared:
            explain_foreign(
                self._notes, Stranger(name, self._scope, "type"), FOREIGN_TYPES[name.key]
            )
        else:
            explanation = f"{quoted(name.text)} is a {symbol.role}, and a type is needed here."
            repair = "Name a type, such as integer, or give a range, such as 1..10."
            self._notes.add("not_a_type", self._notes.span(name), explanation, repair, see=symbol)
        return UNKNOWN

    def _fields(self, fields: Node, record: Type) -> None:
        for part in fields.children:
            if part.kind == "field":
                type_ = self.type(part.children[1])
                for name in part.children[0].children:
                    self.declare(name, "variable", type_, record.fields)
                continue
            has_tag = isinstance(part.children[0], Lexeme)
            tag_type = self.type(part.children[has_tag])
            if has_tag:
                self.declare(part.children[0], "variable", tag_type, record.fields)
            for variant in part.children[has_tag + 1 :]:
                for choice in variant.children[0].children:
                    self._expressions.value(choice)
                self._fields(variant.children[1], record)


def _as_expression(bound: Node) -> Node | Lexeme:
    """A range's lower bound, which has a rule of its own to tell it from an enumeration."""
    parts = [
        Node("designator", [part], part, part)
        if isinstance(part, Lexeme) and part.terminal == "NAME"
        else part
        for part in bound.children
    ]
    parts = parts[bound.first.terminal == "SIGN" :]
    return parts[0] if len(parts) == 1 else Node("sum", parts, bound.first, bound.last)
