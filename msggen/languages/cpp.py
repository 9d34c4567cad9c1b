"""C++, as what it adds to C."""

import re
from dataclasses import replace

import tree_sitter_cpp

from msggen.languages import c
from msggen.languages.treesitter import Draft, Enclosed, language_from
from msggen.languages.treesitter.context import close_generics
from msggen.languages.treesitter.tables import QUERIES

_DELIMITED = re.compile(c.STRING_PREFIX + r'R"([^\s()\\]{1,16})\(')
# The macro in `class API Name {`.
_CLASS_MACRO = r"(?<=\bclass )[A-Z][A-Z0-9_]++(?= (?!final\b)\w)"


def _match_delimiters(draft: Draft) -> None:
    """The pattern ends a raw string at any delimiter, and only its own will do."""
    for token, opener in draft.starting_with(_DELIMITED) if 'R"' in draft.text else ():
        closer = f'){opener[1]}"'
        if (end := draft.text.find(closer, opener.end())) < 0:
            break
        draft.recut(token, end + len(closer))
        draft.closed.add(draft.texts[token])


LEXICON = replace(
    c.LEXICON,
    strings=(
        Enclosed.between(c.STRING_PREFIX + r'R"\(', r'\)"', ")RuUL"),
        Enclosed.between(c.STRING_PREFIX + r'R"[^\s()\\]{1,16}\(', r'\)[^\s()\\"]{1,16}"', ")RuUL"),
        *c.LEXICON.strings,
    ),
    keywords=c.LEXICON.keywords.replace("restrict", "")
    + """ alignas alignof and catch char8_t char16_t char32_t class concept const_cast consteval
        constexpr constinit co_await co_return co_yield decltype delete dynamic_cast explicit export
        friend mutable namespace new noexcept not nullptr operator or private protected public
        reinterpret_cast requires static_assert static_cast template this thread_local throw try
        typeid typename using virtual wchar_t xor""",
    operators=c.LEXICON.operators + " :: .* ->* <=>",
    rules=(_match_delimiters, close_generics),
)

GRAMMAR = replace(
    c.GRAMMAR,
    language=tree_sitter_cpp.language,
    queries=[*c.GRAMMAR.queries, QUERIES / "cpp.scm"],
    hidden=f"{c.GRAMMAR.hidden}|{_CLASS_MACRO}",
)

LANGUAGE = language_from("cpp", LEXICON, GRAMMAR, record="struct")
