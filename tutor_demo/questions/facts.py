"""What a program's typed tree says about its names and statements."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from msggen import Span
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import as_code
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import (
    STATEMENTS,
    ends_of,
    heading_of,
    nodes_around,
    nodes_in,
)

_LONGEST_CODE = 70
ACTIONS = STATEMENTS - words("compound labelled empty")
DECLARATIONS = words("constant typed_constant definition variable field parameter heading")


class Facts:
    def __init__(self, tree: TypedTree) -> None:
        self.tree = tree
        self._routines: dict[int, list[Symbol | None]] = {}

    def span(self, part: Node | Lexeme) -> Span:
        return self.tree.span(*ends_of(part))

    def heading(self, node: Node) -> Span:
        """A statement without those inside it, or a whole declaration."""
        return self.tree.span(*heading_of(node)) if node.kind in STATEMENTS else self.span(node)

    def code(self, part: Node | Lexeme) -> str:
        return code_of(self.span(part))

    def lexemes_in(self, place: Span) -> list[Lexeme]:
        lexemes = self.tree.lexemes
        first = bisect_left(lexemes, place.start + 1, key=lambda lexeme: lexeme.end)
        stop = bisect_left(lexemes, max(place.end, place.start + 1), key=lambda each: each.start)
        return [lexeme for lexeme in lexemes[first:stop] if lexeme.text]

    def around(self, part: Node | Lexeme) -> list[Node]:
        """The nodes that hold a part, the innermost first."""
        first, last = ends_of(part)
        path = takewhile(lambda node: node is not part, nodes_around(self.tree.root, first.start))
        return [node for node in path if node.last.end >= last.end][::-1]

    def innermost(self, part: Node | Lexeme, kinds: frozenset[str]) -> Node | None:
        return next((node for node in self.around(part) if node.kind in kinds), None)

    def home_of(self, name: Lexeme) -> Node | None:
        """The statement or declaration in which a lexeme stands."""
        return self.innermost(name, ACTIONS | DECLARATIONS)

    def own_symbol(self, name: Lexeme) -> Symbol | None:
        """What a name stands for, if this program declares it."""
        symbol = self.tree.symbol_of(name)
        symbol = symbol and (symbol.result_of or symbol)
        return symbol if symbol and symbol.declared else None

    def symbols_in(self, place: Span) -> list[Symbol]:
        """What each name in a place stands for, of those that this program declares."""
        return [symbol for name in self.lexemes_in(place) if (symbol := self.own_symbol(name))]

    def copies_of(self, symbol: Symbol) -> list[Lexeme]:
        """Each place where a name stands, other than in its own declaration."""
        copies = (each for each in self.tree.lexemes if self.own_symbol(each) is symbol)
        return [each for each in copies if not self._declares(each)]

    def is_set(self, name: Lexeme) -> bool:
        """Whether the statement may give a value to this name, or to a part of it."""
        nodes = self.around(name)
        if nodes[0].kind in ("for", "for_in"):
            return nodes[0].children[0] is name
        named, outer, *further = nodes[1:] if nodes[0].kind == "member_of" else nodes
        after = self.tree.between(name, named.last)
        if named.kind != "designator" or any(lexeme.key == "^" for lexeme in after):
            return False  # what a pointer points to changes, and not the pointer
        if outer.kind == "arguments":
            return self._is_changed_by(further[0], outer, named)
        return outer.kind in ("assignment", "update") and outer.children[0] is named

    def sees(self, statement: Node, symbol: Symbol) -> bool:
        """Whether the symbol's name stands for it at a statement, and not for a local one."""
        for owner in self._routines_around(statement):
            if owner is symbol.owner or (symbol.name.lower(), owner) in self._locals:
                return owner is symbol.owner
        return symbol.owner is None

    def _routines_around(self, statement: Node) -> list[Symbol | None]:
        if id(statement) not in self._routines:
            nodes = [statement, *self.around(statement)]
            routines = [self.own_symbol(name_of(node)) for node in nodes if node.kind == "routine"]
            self._routines[id(statement)] = routines
        return self._routines[id(statement)]

    @cached_property
    def symbols(self) -> list[Symbol]:
        """All that the program declares, in the order of the text."""
        return list(dict.fromkeys(filter(None, map(self.own_symbol, self.tree.lexemes))))

    @cached_property
    def _locals(self) -> set[tuple[str, Symbol | None]]:
        return {(each.name.lower(), each.owner) for each in self.symbols if each.storage != "field"}

    def routine_of(self, symbol: Symbol) -> Node | None:
        routines = (node for node in self.tree.nodes if node.kind == "routine")
        return next((r for r in routines if self.own_symbol(name_of(r)) is symbol), None)

    def _declares(self, name: Lexeme) -> bool:
        symbol = self.own_symbol(name)
        is_in_heading = self.tree.beside(name, -1).key in ("procedure", "function")
        return is_in_heading or (symbol is not None and symbol.declared is name)

    def _is_changed_by(self, call: Node, arguments: Node, argument: Node) -> bool:
        routine = self.tree.symbol_of(call.first)
        if routine is None or self.tree.type_of(argument).kind == "file":
            return False
        position = next(at for at, each in enumerate(arguments.children) if each is argument)
        parameters = (signature.parameter(position) for signature in routine.signatures)
        is_new = routine.built_in and routine.name.lower() == "new"
        return is_new or any(each and each.by_reference for each in parameters)


def code_of(place: Span) -> str:
    """Code as it stands in a sentence."""
    text = " ".join(place.text.split()).removesuffix(";")
    return as_code(text if len(text) <= _LONGEST_CODE else f"{text[:_LONGEST_CODE]}...")


def has_values(symbol: Symbol) -> bool:
    """Whether it is a variable or a function."""
    return symbol.role == "variable" or any(each.result for each in symbol.signatures)


def name_of(routine: Node) -> Lexeme:
    name: Lexeme = routine.children[0].children[0]
    return name


def actions_in(node: Node) -> Iterator[Node]:
    """The statements below a node that do something, in the order of the text."""
    return (each for each in nodes_in(node) if each.kind in ACTIONS and each is not node)
