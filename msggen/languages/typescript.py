"""TypeScript and TSX, as what they add to JavaScript."""

from dataclasses import replace

import tree_sitter_typescript

from msggen.languages import javascript
from msggen.languages.treesitter import language_from
from msggen.languages.treesitter.context import close_generics
from msggen.languages.treesitter.tables import QUERIES

LEXICON = replace(
    javascript.LEXICON,
    keywords=javascript.LEXICON.keywords
    + """ abstract as declare enum implements interface keyof private protected public readonly
        satisfies""",
    rules=(*javascript.LEXICON.rules, close_generics),
)

GRAMMAR = replace(
    javascript.GRAMMAR,
    language=tree_sitter_typescript.language_typescript,
    with_tags=tree_sitter_typescript.language_tsx,
    queries=[QUERIES / "ecmascript.scm", QUERIES / "typescript.scm"],
)

LANGUAGE = language_from("typescript", LEXICON, GRAMMAR)
