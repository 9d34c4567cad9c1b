"""Python 3."""

import tree_sitter_python

from msggen.languages.treesitter import Enclosed, Grammar, Lexicon, language_from
from msggen.languages.treesitter.tables import QUERIES, REST_OF_LINE

_PREFIX = "(?:[rR][bBfFtT]?|[bBfFtT][rR]?|[uU])?"
_FORMAT_PREFIX = "(?:[rR][fFtT]|[fFtT][rR]?)"


def _field(depth: int) -> str:
    """Since Python 3.12, the code in an f-string may hold any string, line ends and comments.

    A string in it that holds an f-string reads as several, whose quotes pair all the same.
    """
    inner = f"|{_field(depth - 1)}" if depth else ""
    string = r"""\"(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\\\r\n]|\\.)*+'"""
    return rf"""\{{(?:[^{{}}"'\#]++|{string}|(?<=\s)\#[^\r\n}}]*+|\#{inner})*+\}}"""


def _formatted(quotes: str) -> Enclosed:
    plain = rf"[^{quotes[0]}\\{{" + (r"\r\n]" if len(quotes) == 1 else "]")
    piece = rf"{plain}++|\{{\{{|{_field(3)}|\{{|\\\r\n|\\[^{{]|\\|(?!{quotes}){quotes[0]}"
    return Enclosed(_FORMAT_PREFIX + quotes, f"(?:{piece})*+{quotes}")


LEXICON = Lexicon(
    comments=(Enclosed("#", REST_OF_LINE),),
    strings=(
        *(_formatted(quote * 3) for quote in "\"'"),
        *(Enclosed.triple_quoted(quote, _PREFIX) for quote in "\"'"),
        *map(_formatted, "\"'"),
        *(Enclosed.quoted(quote, _PREFIX) for quote in "\"'"),
    ),
    keywords="""False None True and as assert async await break class continue def del elif else
        except finally for from global if import in is lambda nonlocal not or pass raise return try
        while with yield""",
    operators="""+ - * / // % ** @ << >> & | ^ ~ < > <= >= == != = := -> ...
        += -= *= /= //= %= **= @= <<= >>= &= |= ^=""",
    name=r"(?!\d)[\w]++",
    backslash_joins_lines=True,
)

GRAMMAR = Grammar(
    tree_sitter_python.language,
    [QUERIES / "python.scm"],
    plain_names=r"(?:print|exec|type(?=[(.\[]))\b",
    stand_ins={
        **dict.fromkeys(["if", "for", "while", "with", ""], "if x:"),
        **{keyword: f"{keyword} x:" for keyword in ("class", "elif", "except", "match", "case")},
        **{keyword: f"{keyword}:" for keyword in ("else", "try", "finally")},
        "def": "def x():",
    },
    blocks_go_by_indentation=True,
)

LANGUAGE = language_from("python", LEXICON, GRAMMAR)
