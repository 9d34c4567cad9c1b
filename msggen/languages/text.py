"""Plain text: words and punctuation, and nothing that would claim to know more."""

from array import array
from collections.abc import Sequence
from itertools import accumulate

import regex

from msggen.source.characters import SPACING
from msggen.source.language import Language, Syntax
from msggen.source.words import WORD

_SPACED_TOKEN = regex.compile(rf"\G[{regex.escape(SPACING)}]*+(?:{WORD.pattern}|.)", regex.DOTALL)


class TextSyntax(Syntax):
    def cut_tokens(self) -> tuple[Sequence[int], list[str]]:
        pieces = _SPACED_TOKEN.findall(self.index.text)
        tokens = {piece: piece.lstrip(SPACING) for piece in set(pieces)}
        return array("i", accumulate(map(len, pieces))), list(map(tokens.__getitem__, pieces))

    def token_kinds(self, texts: list[str]) -> list[str]:
        kinds = {text: "word" if WORD.match(text) else "punctuation" for text in set(texts)}
        return list(map(kinds.__getitem__, texts))


LANGUAGE = Language("text", TextSyntax, case_matters=False, is_prose=True)
