"""A lexicon and a grammar, put behind the interface that every language has."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress, count
from typing import TYPE_CHECKING

from msggen.languages.treesitter.brackets import Brackets
from msggen.languages.treesitter.context import Draft
from msggen.languages.treesitter.layout import Layout
from msggen.languages.treesitter.lexer import lexer_for
from msggen.languages.treesitter.tables import Grammar, Lexicon
from msggen.source.catalogue import LANGUAGES
from msggen.source.cutting import Cut
from msggen.source.index import Index
from msggen.source.items import Bounds, Nest
from msggen.source.language import Language, Syntax
from msggen.source.words import WORD

if TYPE_CHECKING:
    from msggen.languages.treesitter.structures import Structures

MOST_FAULTS = 200


class TreeSyntax(Syntax):
    def __init__(self, lexicon: Lexicon, grammar: Grammar, index: Index) -> None:
        super().__init__(index)
        self._lexer = lexer_for(lexicon, index.text)
        self._grammar = grammar

    @cached_property
    def _draft(self) -> Draft:
        return self._lexer.cut(self.index.text)

    def cut_tokens(self) -> Cut:
        return self._draft.ends, self._draft.texts

    def token_kinds(self, texts: list[str]) -> list[str]:
        kinds = self._lexer.kinds_of(texts)
        for token in self._prose():
            kinds[token] = "word" if WORD.match(texts[token]) else "punctuation"
        return kinds

    def _prose(self) -> Iterator[int]:
        for stretch in self._draft.prose:
            yield from range(*self.index.tokens.window(*stretch))

    def is_closed(self, token: str) -> bool:
        return token in self._draft.closed or self._lexer.is_closed(token)

    def structures(self, kind: str) -> Nest:
        if kind in self._grammar.spelt:
            return Nest(self._spelt(self._grammar.spelt[kind]))
        return self._structures.of_kind(kind) if self._structures else Nest(())

    def _spelt(self, pattern: str) -> Iterator[tuple[int, int, int]]:
        starts, ends = self.index.tokens.starts, self.index.tokens.ends
        for match in re.finditer(pattern, self.index.text):
            first = bisect_right(ends, match.start())
            if first < len(starts) and starts[first] == match.start():
                yield match.start(), ends[bisect_right(ends, match.end() - 1)], 0

    def name_of(self, structure: Bounds) -> Bounds | None:
        return self._structures.name_of(structure) if self._structures else None

    @cached_property
    def _structures(self) -> "Structures | None":
        """None for a text that is hardly in this language."""
        from msggen.languages.treesitter.structures import Structures

        texts = self.index.token_texts.copy()
        for token in self._prose():
            texts[token] = "x"  # A bracket or a quote in prose needs no partner.
        brackets = Brackets(Layout(self.index, texts, self._grammar.blocks_go_by_indentation))
        faulty = self._faulty_tokens(texts)
        if len(brackets.unclosed) + len(brackets.unopened) + len(faulty) > MOST_FAULTS:
            return None
        return Structures(self.index, brackets, self._grammar, faulty)

    def _faulty_tokens(self, texts: list[str]) -> list[int]:
        """Those that are unknown or left open."""
        kinds = self.index.token_kinds
        faulty = self._lexer.left_open_among(texts) - self._draft.closed
        if "unknown" in kinds:
            faulty.update(compress(texts, map("unknown".__eq__, kinds)))
        return list(compress(count(), map(faulty.__contains__, texts))) if faulty else []


def language_from(
    name: str,
    lexicon: Lexicon,
    grammar: Grammar,
    suffixes: tuple[str, ...] = (),
    case_matters: bool = True,
    **noun_words: str,
) -> Language:
    if name not in LANGUAGES:  # The tests check these, so that they start without tree-sitter.
        from msggen.languages.treesitter.queries import check, words_and_signs

        check(grammar)
        words, signs = words_and_signs(grammar)
        keywords, operators = lexicon.keywords or words, lexicon.operators or signs
        lexicon = replace(lexicon, keywords=keywords, operators=operators)
    return Language(name, partial(TreeSyntax, lexicon, grammar), case_matters, noun_words, suffixes)
