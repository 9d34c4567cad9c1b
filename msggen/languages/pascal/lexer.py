"""The one Pascal lexer. It takes any text, and a fault in one place never spreads to another."""

import re
from array import array
from functools import lru_cache
from itertools import compress, count
from sys import intern

from msggen.source.characters import SPACING
from msggen.source.cutting import Cut
from msggen.source.words import marks_in

_RESERVED = frozenset(
    """and array asm begin case const constructor destructor div do downto else end file for
    function goto if implementation in inherited interface label mod nil not object of or packed
    procedure program record repeat set shl shr then to type unit until uses var while with
    xor""".split()  # noqa: SIM905
)
# Only some modes reserve these, so they are names in a program that declares them as names.
_RESERVED_UNLESS_DECLARED = frozenset(
    ["class", "except", "finalization", "finally", "initialization", "otherwise", "raise", "try"]
)
KEYWORDS = _RESERVED | _RESERVED_UNLESS_DECLARED
_AFTER_A_DECLARED_NAME = frozenset([":", ",", ":=", "="])
_BEFORE_A_DECLARED_NAME = frozenset(["procedure", "function", "program"])
_PUNCTUATION = frozenset(";,:.()[]")
_OPERATORS = r":=|\.\.|<[>=<]|>[=<>]|[-+*/=!]=|\*\*|&&|\|\||[-+*/=<>^@]"
_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|\$[0-9a-fA-F]+|%[01]+|&[0-7]+"
_REST_OF_LINE = rf"(?:[^\r\n]*[^{SPACING}])?"
# `^M` is a control character where it touches another piece of a string. Alone it may also be a
# pointer type, which only a parser can tell, unless what follows the caret is no letter.
_CONTROL = r"\^(?:[A-Za-z](?!\w)|[\[\\\]])"
_FIRST_CONTROL = rf"(?<![\w)\]^])(?:{_CONTROL}(?=['\#]|{_CONTROL})|\^[\[\\\]](?=[ ;,:)]))"
_STRING_PIECE = rf"'[^'\r\n]*+'|\#[0-9]+|\#\$[0-9a-fA-F]+|'{_REST_OF_LINE}"
# A comment that is nested or left open matches as its opener alone.
_TOKEN = rf"""[{SPACING}]*+(
    [;,)\[\]] | &?[^\W\d][\wMARKS]*+
  | \{{[^{{}}]*+\}} | \(\*(?:[^*(]++|\*(?!\))|\((?!\*))*+\*\) | \(\* | //{_REST_OF_LINE}
  | (?:{_STRING_PIECE}|(?=\^){_FIRST_CONTROL})(?:{_STRING_PIECE}|{_CONTROL})*+ | "[^"\r\n]*+"
  | {_NUMBER} | {_OPERATORS}
  | .)"""
_KIND = re.compile(
    rf"""(?P<comment>\{{|\(\*|//) | (?P<string>'|[\#"^].) | (?P<number>{_NUMBER})
       | (?P<operator>{_OPERATORS}) | (?P<identifier>&?[^\W\d])""",
    re.VERBOSE,
)
_DELIMITERS = {"{": re.compile(r"[{}]"), "(*": re.compile(r"\(\*|\*\)")}
_CLOSERS = {"{": "}", "(*": "*)"}
_UNBALANCED = {
    opener: re.compile(rf"[^\r\n]*?{re.escape(closer)}|{_REST_OF_LINE}")
    for opener, closer in _CLOSERS.items()
}
_MODE = re.compile(rf"[{SPACING}]*(?:\{{|\(\*)\$mode\s+(\w+)", re.IGNORECASE)
_MODES_THAT_NEST = ("default", "fpc", "objfpc")


def cut_tokens(text: str) -> Cut:
    """The offset at which each token ends, and its text. Comments are tokens."""
    token = re.compile(_TOKEN.replace("MARKS", marks_in(text)), re.VERBOSE | re.DOTALL)
    comments = _Comments(text)
    ends = array("i")
    texts: list[str] = []
    position, end = 0, len(text.rstrip(SPACING))
    nests = True  # until a directive sets a mode in which comments do not nest
    while True:
        first = len(texts)
        for match in token.finditer(text, position, end):
            if (found := match[1]) in _CLOSERS:
                break
            ends.append(match.end())
            texts.append(intern(found))
        else:
            return ends, texts
        for mode in filter(None, map(_MODE.match, texts[first:])):
            nests = mode[1].lower() in _MODES_THAT_NEST
        position = comments.end(match.start(1), found, nests)
        ends.append(position)
        texts.append(intern(text[match.start(1) : position]))


@lru_cache(maxsize=4096)
def _kind_by_head(head: str) -> str:
    if head.lower() in KEYWORDS:
        return "keyword"
    if head in _PUNCTUATION:
        return "punctuation"
    match = _KIND.match(head)
    return str(match.lastgroup) if match else "unknown"


def kinds_of(tokens: list[str]) -> list[str]:
    """For each: keyword, identifier, number, string, comment, operator, punctuation or unknown."""
    kinds = {token: _kind_by_head(token[:16]) for token in set(tokens)}
    if doubtful := {token for token in kinds if token.lower() in _RESERVED_UNLESS_DECLARED}:
        names = _declared_among(doubtful, [token for token in tokens if kinds[token] != "comment"])
        kinds |= {token: "identifier" for token in doubtful if token.lower() in names}
    return list(map(kinds.__getitem__, tokens))


def _declared_among(words: set[str], code: list[str]) -> set[str]:
    """Those of the words that the code declares or assigns to, in lower case."""
    padded = ["", *code, ""]
    return {
        padded[at].lower()
        for at in compress(count(), map(words.__contains__, padded))
        if padded[at + 1] in _AFTER_A_DECLARED_NAME
        or padded[at - 1].lower() in _BEFORE_A_DECLARED_NAME
        or (padded[at - 1], padded[at + 1]) == (",", ")")  # the last value of an enumeration
    }


def is_closed(token: str) -> bool:
    """False for a string or comment that is left open."""
    if token.startswith("{"):
        return token.endswith("}")
    if token.startswith("(*"):
        return token.endswith("*)", 2)
    return token[0] not in "'#^" or token.count("'") % 2 == 0


class _Comments:
    """Finds the end of a comment that has another opener inside it, or no closer."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._nested_ends: dict[tuple[str, bool], dict[int, int]] = {}

    def end(self, start: int, opener: str, nests: bool) -> int:
        if (opener, nests) not in self._nested_ends:
            self._nested_ends[opener, nests] = self._pair(start, opener, nests)
        if start in self._nested_ends[opener, nests]:
            return self._nested_ends[opener, nests][start]
        # Unbalanced: Turbo Pascal's reading if a closer is on the line, else open to its end.
        position = start + len(opener)
        rest = _UNBALANCED[opener].match(self._text, position)
        return rest.end() if rest else position

    def _pair(self, start: int, opener: str, nests: bool) -> dict[int, int]:
        """Pair all later openers in one pass, so that many open comments take linear time."""
        ends: dict[int, int] = {}
        last_closer = self._text.rfind(_CLOSERS[opener]) + len(_CLOSERS[opener])
        waiting: list[int] = []
        for delimiter in _DELIMITERS[opener].finditer(self._text, start, last_closer):
            if delimiter[0] == opener:
                waiting.append(delimiter.start())
                continue
            while waiting:
                ends[waiting.pop()] = delimiter.end()
                if nests:
                    break
        return ends
