"""What a language says of itself: how its tokens are spelt, and what parses it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from os import PathLike
from pathlib import Path

from msggen.languages.treesitter.context import Draft
from msggen.source.characters import SPACING

QUERIES = Path(__file__).parents[1] / "queries"
REST_OF_LINE = rf"(?:[^\r\n]*[^{SPACING}])?"


@dataclass(frozen=True)
class Enclosed:
    """A kind of string or comment: a pattern for its opener, and one for the rest with its closer.

    Where the rest does not match, the token is left open, and runs to the end of its line.
    """

    opener: str
    rest: str

    @staticmethod
    def quoted(quote: str, prefix: str = "") -> "Enclosed":
        """A string on one line, in which a backslash escapes any character or a line end."""
        return Enclosed(prefix + quote, rf"(?:[^{quote}\\\r\n]++|\\\r\n|\\.)*+{quote}")

    @staticmethod
    def triple_quoted(quote: str, prefix: str = "") -> "Enclosed":
        inside = rf"[^{quote}\\]++|\\.|{quote}(?!{quote * 2})"
        return Enclosed(prefix + quote * 3, f"(?:{inside})*+{quote * 3}")

    @staticmethod
    def between(opener: str, closer: str, signs: str) -> "Enclosed":
        """Anything up to the closer. `signs` are the characters that begin the two delimiters.

        The search gives up after 100 more openers, so that many open ones take linear time.
        """
        plain = f"(?:[^{signs}]++|(?!{opener}|{closer}).)*+"
        return Enclosed(opener, f"{plain}(?:(?!{closer}).{plain}){{0,100}}+{closer}")


SLASH_COMMENTS = (Enclosed("//", REST_OF_LINE), Enclosed.between(r"/\*", r"\*/", "/*"))
DOC_COMMENT = r"/\*\*(?![*/])"
BRACED_STAND_INS = {
    **dict.fromkeys(["class", "struct", "interface"], "class x"),
    **dict.fromkeys(["if", ""], "if(x)"),
    **dict.fromkeys(["for", "while"], "while(x)"),
    "else": "if(x)",
    "switch": "switch(x)",
    "enum": "enum x",
    "try": "try",
    "do": "do",
}


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The tokens. Keywords and operators are lists with blanks between, and the rest are patterns.

    No pattern has a capturing group. In a name, `\\w` stands only inside square brackets.
    """

    comments: tuple[Enclosed, ...]
    strings: tuple[Enclosed, ...]
    # Where these are left out, they are the grammar's own words and signs.
    keywords: str = ""
    operators: str = ""
    name: str = r"(?!\d)[\w$]++"
    digit: str = "[0-9_]"
    # Strings that are known by what stands before them, such as a regular expression.
    strings_in_context: str = ""
    # Keywords that are no plain names, such as `#include`.
    directives: str = ""
    keywords_can_be_members: bool = False
    backslash_joins_lines: bool = False
    # What corrects, in turn, the tokens that these patterns cut wrongly.
    rules: tuple[Callable[[Draft], None], ...] = ()


@dataclass(frozen=True, eq=False)
class Grammar:
    """A tree-sitter grammar, with the `.scm` files that say which nodes are which structures."""

    language: Callable[[], object]
    queries: Sequence[str | PathLike[str]]
    _: KW_ONLY
    # The grammar for a text that has tags, as TSX has.
    with_tags: Callable[[], object] | None = None
    # For a kind that the parser does not see, a pattern from its first token into its last.
    spelt: Mapping[str, str] = field(default_factory=dict)
    # A pattern for what the parser should not see, such as `#endif`.
    hidden: str = ""
    # A pattern for the names that the parser would wrongly take for keywords.
    plain_names: str = ""
    # For a keyword, the heading that stands in for a damaged one. That of "" is for all others.
    stand_ins: Mapping[str, str] = field(default_factory=lambda: BRACED_STAND_INS)
    statement_stand_in: str = "x x;"
    blocks_go_by_indentation: bool = False
