"""C, up to C23."""

import tree_sitter_c

from msggen.languages.treesitter import Enclosed, Grammar, Lexicon, language_from
from msggen.languages.treesitter.tables import (
    BRACED_STAND_INS,
    DOC_COMMENT,
    QUERIES,
    REST_OF_LINE,
    SLASH_COMMENTS,
)

STRING_PREFIX = "(?:u8|[uUL])?"
_DIRECTIVE_NAMES = (
    "include(?:_next)?|embed|define|undef|(?:el)?if(?:n?def)?|else|endif|pragma|error|warning|line"
)
_CONTINUED_LINES = r"(?:[^\r\n]*+(?<=\\)(?:\r\n?|\n)(?=[ \t]*+\S))*+"

LEXICON = Lexicon(
    comments=(Enclosed("//", _CONTINUED_LINES + REST_OF_LINE), SLASH_COMMENTS[1]),
    strings=tuple(Enclosed.quoted(quote, STRING_PREFIX) for quote in "\"'"),
    keywords="""auto bool break case char const continue default do double else enum extern false
        float for goto if inline int long register restrict return short signed sizeof static struct
        switch true typedef union unsigned void volatile while _Alignas _Alignof _Atomic _Bool
        _Complex _Generic _Noreturn _Static_assert _Thread_local""",
    operators="""+ - * / % ++ -- << >> & | ^ ~ ! && || < > <= >= == != = -> ? ... # ##
        += -= *= /= %= <<= >>= &= |= ^=""",
    digit="[0-9]|'(?=[0-9a-fA-F])",
    strings_in_context=r"(?:(?<=include)|(?<=include[ \t])|(?<=include  ))<[\w./\\+-]++>",
    directives=rf"#[ \t]*+(?:{_DIRECTIVE_NAMES})\b",
    backslash_joins_lines=True,
)

# The parser reads every branch of an #if, and takes `(void)` for no parameter.
_DIRECTIVE = r"(?m:^[ \t]*+#(?![ \t]*+define)(?:[^\n\\]++|\\ ?\n?)*+)"

GRAMMAR = Grammar(
    tree_sitter_c.language,
    [QUERIES / "c.scm"],
    spelt={
        "docstring": DOC_COMMENT,
        "import": r"#[ \t]*+include[ \t]*+[\w<\"]",
        "character_literal": f"{STRING_PREFIX}'",
    },
    stand_ins=BRACED_STAND_INS | dict.fromkeys(["struct", "union"], "struct x"),
    hidden=rf"{_DIRECTIVE}|void(?<=\(void)(?=\)\s*[{{;,)])",
)

LANGUAGE = language_from("c", LEXICON, GRAMMAR, record="struct")
