"""A lexicon and a table of nodes, put behind the interface that every language has."""

from functools import cached_property, partial
from itertools import compress, count
from typing import TYPE_CHECKING

from msggen.languages.treesitter.brackets import Brackets
from msggen.languages.treesitter.layout import Layout
from msggen.languages.treesitter.lexer import lexer_for
from msggen.languages.treesitter.tables import Lexicon, Nodes
from msggen.source.cutting import Cut
from msggen.source.index import Index
from msggen.source.items import Bounds, Nest
from msggen.source.language import Language, Syntax

if TYPE_CHECKING:
    from msggen.languages.treesitter.structures import Structures

MOST_TOKENS = 1_000_000
MOST_FAULTS = 200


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
        return self._structures.of_kind(kind) if self._structures else Nest(())

    def name_of(self, structure: Bounds) -> Bounds | None:
        return self._structures.name_of(structure) if self._structures else None

    @cached_property
    def _structures(self) -> "Structures | None":
        """None for a text that is too long to parse quickly, or is hardly in this language."""
        from msggen.languages.treesitter.structures import Structures

        if self.index.tokens.size > MOST_TOKENS:
            return None
        brackets = Brackets(Layout(self.index, self._nodes.blocks_go_by_indentation))
        faults = len(brackets.unclosed) + len(brackets.unopened) + len(self._faulty_tokens)
        if faults > MOST_FAULTS:
            return None
        return Structures(self.index, brackets, self._nodes, self._faulty_tokens)

    @cached_property
    def _faulty_tokens(self) -> list[int]:
        """Those that are unknown or left open."""
        texts, kinds = self.index.token_texts, self.index.token_kinds
        faulty = self._lexer.left_open_among(texts)
        if "unknown" in kinds:
            faulty.update(compress(texts, map("unknown".__eq__, kinds)))
        return list(compress(count(), map(faulty.__contains__, texts))) if faulty else []


def language_from(name: str, lexicon: Lexicon, nodes: Nodes, **noun_words: str) -> Language:
    syntax = partial(TableSyntax, lexicon, nodes)
    return Language(name, syntax, case_matters=True, noun_words=noun_words)
