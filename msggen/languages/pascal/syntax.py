"""Pascal's lexer and its readers, behind the interface that every language has."""

from collections.abc import Sequence
from functools import cached_property

from msggen.languages.pascal import brackets, declarations, expressions, lexer
from msggen.languages.pascal.code import Code, Structures
from msggen.languages.pascal.statements import StatementReader
from msggen.source.items import Bounds, Nest
from msggen.source.language import Syntax


class PascalSyntax(Syntax):
    def cut_tokens(self) -> tuple[Sequence[int], list[str]]:
        return lexer.cut_tokens(self.index.text)

    def token_kinds(self, texts: list[str]) -> list[str]:
        return lexer.kinds_of(texts)

    def is_closed(self, token: str) -> bool:
        return lexer.is_closed(token)

    def structures(self, kind: str) -> Nest:
        if kind in brackets.KINDS:
            return self._bracketed.nest(kind)
        if kind in declarations.KINDS:
            return self._declared.nest(kind)
        if kind == "value":
            return Nest([*self._declared.listed(kind), *self._statements.found.listed(kind)])
        if kind == "calculation":
            return expressions.calculations(self._code, self._bracketed.partners)
        if kind == "comparison":
            bodies = self._statements.bodies
            return expressions.comparisons(self._code, self._bracketed.partners, bodies)
        return self._statements.found.nest(kind)

    def name_of(self, structure: Bounds) -> Bounds | None:
        return (
            self._statements.found.names.get(structure)
            or self._bracketed.names.get(structure)
            or self._declared.names.get(structure)
        )

    @cached_property
    def _code(self) -> Code:
        return Code(self.index)

    @cached_property
    def _bracketed(self) -> Structures:
        return brackets.read_brackets(self._code)

    @cached_property
    def _statements(self) -> StatementReader:
        return StatementReader(self._code)

    @cached_property
    def _declared(self) -> Structures:
        return declarations.DeclarationReader(self._code, self._statements.bodies).found
