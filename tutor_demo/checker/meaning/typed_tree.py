"""A program's tree, with what its names stand for and the type of each expression."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msggen import Program, Span
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol, Type, Value
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import nodes_in

Place = Span | Lexeme | Node | Value


@dataclass
class TypedTree:
    """The kinds and children of the nodes are those of `grammar/pascal.lark`."""

    program: Program
    lexemes: Sequence[Lexeme]
    root: Node
    mode: str | None
    """That of the `{$mode}` directive, if there is one."""
    _symbols: dict[int, Symbol] = field(default_factory=dict)
    _values: dict[int, Value] = field(default_factory=dict)

    def symbol_of(self, name: Lexeme) -> Symbol | None:
        """What a name stands for, where it is used or declared. A field is a variable."""
        return self._symbols.get(id(name))

    def type_of(self, expression: Node | Lexeme) -> Type:
        """The type of an expression, a literal or the target of an assignment."""
        value = self._values.get(id(expression))
        return value.type if value else UNKNOWN

    def constant_of(self, expression: Node | Lexeme) -> int | float | str | None:
        """The value of a constant expression, if known. An ordinal gives its `ord`."""
        value = self._values.get(id(expression))
        return value.constant if value else None

    def bind(self, name: Lexeme, symbol: Symbol) -> Symbol:
        self._symbols[id(name)] = symbol
        return symbol

    def record(self, expression: Node | Lexeme, value: Value) -> Value:
        self._values[id(expression)] = value
        return value

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node, in the order of the text."""
        return list(nodes_in(self.root))

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {id(lexeme): index for index, lexeme in enumerate(self.lexemes)}

    def position(self, lexeme: Lexeme) -> int:
        return self._positions[id(lexeme)]

    def beside(self, lexeme: Lexeme, offset: int) -> Lexeme:
        """The lexeme that stands so many places after this one."""
        return self.lexemes[self.position(lexeme) + offset]

    def between(self, first: Lexeme, last: Lexeme) -> Sequence[Lexeme]:
        """The lexemes from the first to the last."""
        return self.lexemes[self.position(first) : self.position(last) + 1]

    def span(self, first: Lexeme, last: Lexeme | None = None) -> Span:
        return self.program.span(first.start, max(first.start, (last or first).end))

    def span_of(self, place: Place) -> Span:
        if isinstance(place, Node | Value):
            return self.span(place.first, place.last)
        return self.span(place) if isinstance(place, Lexeme) else place

    def after(self, lexeme: Lexeme) -> Span:
        """The insertion point just after the lexeme."""
        return self.program.span(lexeme.end, lexeme.end)
