"""What a language's table says: how its tokens are spelt, and which nodes are which structures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msggen.source.characters import SPACING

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
ARITHMETIC = "operator=+|-|*|/|%|**|//"
COMPARING = "operator=<|>|<=|>=|==|!=|===|!==|<=>"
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
    keywords: str
    operators: str
    name: str = r"(?!\d)[\w$]++"
    digit: str = "[0-9_]"
    # Strings that are known by what stands before them, such as a regular expression.
    strings_in_context: str = ""
    # Keywords that are no plain names, such as `#include`.
    directives: str = ""
    keywords_can_be_members: bool = False
    backslash_joins_lines: bool = False


@dataclass(frozen=True, eq=False)
class Nodes:
    """Where the structures are in the grammar's tree.

    Each is given as paths with blanks between. A path starts with a type of node, and goes on by
    steps with dots between: `if_statement.condition.*`. A step is a field's name, `*` for every
    named child, `first`, `last`, or `^` to go back to the start. `*:block` keeps only one type, and
    `name=main` only one text. `a|b` is either. The node at which a path starts owns the part at
    which it ends.
    """

    grammar: Callable[[], object]
    structures: Mapping[str, str]
    # What the paths of a kind reach, and is not of that kind.
    exceptions: Mapping[str, str]
    # What one reader would count among a kind and another would not.
    doubts: Mapping[str, str]
    # The names of functions, methods, classes, records and calls.
    names: str
    # Like `structures`, for the kinds that no message says. The first message does not seek them.
    unsaid: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    # For each type of node that wraps names, such as `*p` or `a, b`, the step towards them.
    towards_declared: Mapping[str, str]
    # The same for the name of what is called, such as `append` in `items.append`.
    towards_name: Mapping[str, str] = field(default_factory=dict)
    # The names that their owner gives to its last child, as `f = () => 1` does.
    names_of_values: str = ""
    # In a language with no declarations, the types in each of which a name is first bound anew.
    scopes: str = ""
    # The targets of assignments such as `self.x = 0`, which make fields in a constructor.
    own_members: str = ""
    # What takes in the parentheses of its call, as the generator in `max(x for x in y)` does.
    bare_arguments: str = ""
    # For a kind that the parser does not see, a pattern from its first token into its last.
    spelt: Mapping[str, str] = field(default_factory=dict)
    # What parses, but not as it was meant. It counts as damaged.
    misread: str = ""
    # A pattern for what the parser should not see, such as `#endif`.
    hidden: str = ""
    # A pattern for the names that the parser would wrongly take for keywords.
    plain_names: str = ""
    # For a keyword, the heading that stands in for a damaged one. That of "" is for all others.
    stand_ins: Mapping[str, str] = field(default_factory=lambda: BRACED_STAND_INS)
    statement_stand_in: str = "x x;"
    blocks_go_by_indentation: bool = False
