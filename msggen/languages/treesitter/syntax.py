"""A lexicon and a table of nodes, put behind the interface that every language has."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from msggen.languages.treesitter.lexer import lexer_for
from msggen.languages.treesitter.tables import Lexicon, Nodes
from msggen.source.cutting import Cut
from msggen.source.index import Index
from msggen.source.items import Bounds, Nest
from msggen.source.language import Language, Syntax

if TYPE_CHECKING:
    from msggen.languages.treesitter.structures import Structures


class TableSyntax(Syntax):
    def __init__(self, lexicon: Lexicon, nodes: Nodes, index: Index) -> None:
        super().__init__(index)
        self._lexer = lexer_for(lexicon, index.text)
        self._nodes = nodes

    def cut_tokens(self) -> Cut:
        return self._lexer.cut(self.index.text)

    def token_kinds(self, texts: list[str]) -> list[str]:
        return self._lexer.kinds_of(texts)

    def is_closed(self, token: str) -> bool:
        return self._lexer.is_closed(token)

    def structures(self, kind: str) -> Nest:
        return self._structures.of_kind(kind)

    def name_of(self, structure: Bounds) -> Bounds | None:
        return self._structures.name_of(structure)

    @cached_property
    def _structures(self) -> "Structures":
        from msggen.languages.treesitter.structures import Structures

        return Structures(self.index, self._nodes)


def language_from(name: str, lexicon: Lexicon, nodes: Nodes, **noun_words: str) -> Language:
    syntax = partial(TableSyntax, lexicon, nodes)
    return Language(name, syntax, case_matters=True, noun_words=noun_words)
