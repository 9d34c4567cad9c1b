"""Plain text: words and punctuation, and nothing that would claim to know more."""

import re

from msggen.source.characters import SPACING
from msggen.source.cutting import Cut, cut_matches
from msggen.source.language import Language, Syntax
from msggen.source.words import WORD, marks_in


class TextSyntax(Syntax):
    def cut_tokens(self) -> Cut:
        text = self.index.text
        token = re.compile(rf"[{SPACING}]*+([\w{marks_in(text)}]++|.)", re.DOTALL)
        return cut_matches(token.finditer(text, 0, self.index.content_end))

    def token_kinds(self, texts: list[str]) -> list[str]:
        kinds = {text: "word" if WORD.match(text) else "punctuation" for text in set(texts)}
        return list(map(kinds.__getitem__, texts))


LANGUAGE = Language("text", TextSyntax, case_matters=False, is_prose=True)
