"""The type of each expression, and the names in it."""

import re
from dataclasses import replace

from tutor_demo.checker.meaning import suffixes
from tutor_demo.checker.meaning.calls import check_call, signature_for
from tutor_demo.checker.meaning.conditions import explain_ungrouped
from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import (
    CHAR,
    INTEGER,
    POINTER,
    REAL,
    STRING,
    UNKNOWN,
    WRITABLE,
    Symbol,
    Type,
    Value,
)
from tutor_demo.checker.meaning.library import units
from tutor_demo.checker.meaning.operators import apply_prefix, combine, compare
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node

_ONE_CHARACTER = re.compile(r"'(?:[^']|'')'|#\$?\w+")
_SIMPLE = {"nil": POINTER, "string_cast": STRING, "control_character": CHAR}


class Expressions:
    """Evaluates expressions in one scope."""

    def __init__(self, notes: Findings, scope: Scope) -> None:
        self.notes = notes
        self.scope = scope

    def expect(self, node: Node | Lexeme, wanted: Type, see: Symbol | None = None) -> Value:
        value = self.value(node, loosely=wanted is UNKNOWN)
        self.notes.expect(value, wanted, see)
        return value

    def value(self, node: Node | Lexeme, *, loosely: bool = False) -> Value:
        """`loosely` lets the name of a type or a routine stand for itself, as in `sizeof(t)`."""
        return self.notes.record(node, self._evaluate(node, loosely))

    def _evaluate(self, node: Node | Lexeme, loosely: bool) -> Value:
        if isinstance(node, Lexeme):
            return Value(_literal_type(node), node, node)
        kind, children, notes = node.kind, node.children, self.notes
        if kind == "designator":
            return self.designator(node, loosely=loosely)
        if kind in ("sum", "term", "expression"):
            earlier, join = len(notes.findings), compare if kind == "expression" else combine
            left = self.value(children[0])
            for place in range(1, len(children), 2):
                left = join(notes, left, children[place], self.value(children[place + 1]))
            if kind == "expression":
                explain_ungrouped(notes, node, earlier)
            return left
        if kind in ("not", "signed"):
            return apply_prefix(notes, node.first, self.value(children[-1]))
        if kind == "range":
            low = self.value(children[0])
            high = self.expect(children[1], STRING if low.type is CHAR else low.type)
            textual = low.type is CHAR and high.type is STRING
            return Value(STRING if textual else low.type, node.first, node.last)
        if kind == "set_value":
            types = {self.value(child, loosely=True).type for child in children}
            element = types.pop() if len(types) == 1 else UNKNOWN
            return Value(Type("set", "a set", element), node.first, node.last)
        if kind == "formatted":
            return self._formatted(node)
        if kind == "control_character" and len(children[0].key) > 1:
            explanation = 'The "^" goes after a pointer\'s name, not before it.'
            notes.add("wrong_token", notes.span(node.first), explanation, "Move it.")
            return Value(UNKNOWN, node.first, node.last)
        if kind in ("address", "string_cast"):
            self.value(children[0], loosely=True)
        return Value(_SIMPLE.get(kind, UNKNOWN), node.first, node.last)

    def _formatted(self, node: Node) -> Value:
        value, *widths = [self.value(child) for child in node.children]
        for width in widths:
            self.notes.expect(width, INTEGER)
        if len(widths) == 2 and value.type not in (REAL, UNKNOWN):
            self.notes.add(
                "wrong_format",
                self.notes.span(self.notes.beside(widths[1].first, -1), node.last),
                f"Only a real number has decimal places, and this is {value.type.said}.",
                "Remove the number of decimal places.",
                "",
                see=value.symbol,
            )
        return value

    def designator(self, node: Node, *, loosely: bool = False, called: bool = False) -> Value:
        """A name or a parenthesis with all that follows it. `called` is for a whole statement."""
        notes = self.notes
        head, *rest = node.children
        if isinstance(head, Node):
            inner = head.children[0]
            notes.oddities += isinstance(inner, Lexeme) or inner.kind == "designator"
            value = replace(self.value(inner, loosely=loosely), first=head.first, last=head.last)
        elif head.terminal == "TEXT":
            value = Value(STRING, head, head)
        else:
            value = self._named(head, rest, loosely, called)
        for selector in rest:
            assignable = value.assignable or selector.kind == "dereference"
            value = Value(self._select(value, selector), node.first, selector.last, assignable)
        return notes.record(node, value)

    def _named(self, name: Lexeme, rest: list[Node], loosely: bool, called: bool) -> Value:
        """The value of a name. What belongs to it, such as arguments, is taken out of `rest`."""
        notes, last = self.notes, name
        symbol = notes.find(name, self.scope)
        if symbol.role == "unit" and rest and rest[0].kind == "member_of":
            last = rest.pop(0).last
            exported = units().get(name.key)
            home = Scope(None, dict(exported)) if exported else self.scope
            symbol = notes.find(last, home) if exported else Symbol("opaque", last.text)
        role = symbol.role
        if role in ("variable", "constant", "opaque"):
            return Value(symbol.type, name, last, role != "constant", symbol)
        arguments = rest.pop(0) if rest and rest[0].kind == "arguments" else None
        if role == "routine":
            result = symbol.signatures[-1].result
            if not arguments and result and symbol in notes.open_routines:
                known = len(symbol.signatures) == 1
                return Value(result if known else UNKNOWN, name, last, True, symbol)
            if not arguments and loosely and (not rest or rest[0].kind == "dereference"):
                return Value(UNKNOWN, name, last)
            return self._call(symbol, Value(UNKNOWN, name, last), arguments, rest, called)
        if role == "type" and arguments:
            self._arguments(arguments, None)
            return Value(symbol.type, name, arguments.last, True)
        if not (role in ("type", "label") and (loosely or rest)):
            what = "the name of the program or of a unit" if role == "unit" else f"a {role}"
            explanation = f"{quoted(name.text)} is {what}, not a variable or a value."
            repair = "Use a variable, and give it a name of its own."
            notes.add("not_a_value", notes.span(name), explanation, repair, see=symbol)
        return Value(UNKNOWN, name, last, True)

    def _call(
        self, routine: Symbol, name: Value, arguments: Node | None, rest: list[Node], called: bool
    ) -> Value:
        notes, last = self.notes, arguments.last if arguments else name.last
        if not arguments and rest and rest[0].kind == "index" and routine.signatures[0].parameters:
            suffixes.select_after_procedure(notes, rest[0])
            rest.clear()
            return name
        values = self._arguments(arguments, routine) if arguments else []
        result = check_call(notes, routine, values, last)
        if result is None and rest:
            suffixes.select_after_procedure(notes, rest[0])
        elif result is None and not called:
            explanation = f"{quoted(routine.name)} is a procedure, so it gives no value."
            repair = "Call it as a statement of its own, or make it a function."
            notes.add("not_a_value", notes.span(name.last), explanation, repair, see=routine)
        return Value(result or UNKNOWN, name.first, last, bool(rest), routine)

    def _arguments(self, node: Node, routine: Symbol | None) -> list[Value]:
        signature = signature_for(routine, len(node.children)) if routine else None
        values = []
        for position, child in enumerate(node.children):
            parameter = signature.parameter(position) if signature else None
            wanted = parameter.type if parameter else UNKNOWN
            earlier = len(self.notes.findings)
            values.append(self.value(child, loosely=wanted is UNKNOWN))
            self.notes.oddities += is_parenthesised(child)
            if wanted is WRITABLE:
                self._explain_plus(child, earlier)
            elif parameter and isinstance(child, Node) and child.kind == "formatted":
                colon = self.notes.span(self.notes.beside(values[-1].last, 1))
                explanation = 'A width after a colon works only in "write", "writeln" and "str".'
                self.notes.add("wrong_format", colon, explanation, "Remove the width.")
        return values

    def _explain_plus(self, argument: Node | Lexeme, earlier: int) -> None:
        """In `writeln('Sum: ' + n)` it is the plus that must change."""
        notes = self.notes
        if len(notes.findings) == earlier or isinstance(argument, Lexeme):
            return
        chain = argument.children[0] if argument.kind == "formatted" else argument
        if isinstance(chain, Lexeme) or chain.kind != "sum":
            return
        finding = notes.findings[earlier]
        has_text = any(isinstance(c, Lexeme) and c.terminal == "TEXT" for c in chain.children)
        for plus in chain.children[1::2] if has_text and finding.code == "type_mismatch" else ():
            if plus.key == "+" and notes.beside(plus, 1).start == finding.span.start:
                del notes.findings[earlier:]
                explanation = '"+" cannot join a string and a value of another type.'
                notes.add("type_mismatch", notes.span(plus), explanation, "Write a comma.", ",")

    def _select(self, base: Value, selector: Node) -> Type:
        if selector.kind == "index":
            indexes = [self.value(child) for child in selector.children]
            return suffixes.select_element(self.notes, base, indexes)
        if selector.kind == "member_of":
            return suffixes.select_field(self.notes, base, selector)
        if selector.kind == "dereference":
            return suffixes.select_target(self.notes, base, selector)
        self._arguments(selector, None)
        if base.type is not UNKNOWN:
            suffixes.refuse_arguments(self.notes, base, selector)
        return UNKNOWN


def is_parenthesised(node: Node | Lexeme) -> bool:
    """Whether parentheses hold the whole expression."""
    whole = isinstance(node, Node) and node.kind == "designator" and len(node.children) == 1
    return whole and isinstance(node, Node) and node.first.terminal == "("


def _literal_type(literal: Lexeme) -> Type:
    key = literal.key
    if not key:
        return UNKNOWN
    if literal.terminal == "NUMBER":
        return INTEGER if key.isdigit() or key[0] in "$%&" else REAL
    if not _ONE_CHARACTER.fullmatch(literal.text):
        return STRING
    return CHAR if key.isascii() else UNKNOWN  # one byte or several, by the file's encoding
