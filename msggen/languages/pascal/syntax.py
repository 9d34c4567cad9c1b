"""The lexer and the nesting, put behind the interface that every language has."""

from collections.abc import Sequence
from functools import cached_property

from msggen.languages.pascal import lexer
from msggen.languages.pascal.nesting import Structure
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
        if kind in ("parentheses", "argument"):
            return self._structure.bracketed[kind]
        return self._structure.compound.get(kind) or Nest(())

    def name_of(self, structure: Bounds) -> Bounds | None:
        return self._structure.routine_names.get(structure[0])

    @cached_property
    def _structure(self) -> Structure:
        index = self.index
        return Structure(
            index.tokens, index.token_texts, index.token_kinds, index.line_of, index.indentation
        )
