"""Java."""

import tree_sitter_java

from msggen.languages.treesitter import Enclosed, Grammar, Lexicon, language_from
from msggen.languages.treesitter.context import close_generics
from msggen.languages.treesitter.tables import (
    BRACED_STAND_INS,
    DOC_COMMENT,
    QUERIES,
    SLASH_COMMENTS,
)

LEXICON = Lexicon(
    comments=SLASH_COMMENTS,
    strings=(Enclosed.triple_quoted('"'), Enclosed.quoted('"'), Enclosed.quoted("'")),
    keywords="""abstract assert boolean break byte case catch char class const continue default do
        double else enum extends false final finally float for goto if implements import instanceof
        int interface long native new null package private protected public return short static
        strictfp super switch synchronized this throw throws transient true try void volatile
        while""",
    operators="""+ - * / % ++ -- << >> >>> & | ^ ~ ! && || < > <= >= == != = -> :: ? ... @
        += -= *= /= %= <<= >>= >>>= &= |= ^=""",
    rules=(close_generics,),
)

GRAMMAR = Grammar(
    tree_sitter_java.language,
    [QUERIES / "java.scm"],
    spelt={"docstring": DOC_COMMENT, "character_literal": "'"},
    stand_ins=BRACED_STAND_INS | {"": ""},
    # A method starts at its heading, and not at the annotations above it.
    hidden=r"@(?!interface\b)[\w.]++(?:\((?:[^()]|\([^()]*+\))*+\))?",
)

LANGUAGE = language_from("java", LEXICON, GRAMMAR)
