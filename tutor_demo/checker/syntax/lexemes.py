"""Sort msggen's tokens into the terminals of the Pascal grammar."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msggen import Program, Token

ILLEGAL = "ILLEGAL"
END_OF_TEXT = "$END"
_CLASSES = {
    "COMPARE": "< > <= >= <>",
    "SIGN": "+ -",
    "OR": "or xor ><",
    "TIMES": "* / ** div mod and shl shr << >>",
    "UPDATE": "+= -= *= /=",
}
_TERMINALS = {key: terminal for terminal, keys in _CLASSES.items() for key in keys.split()}
_TERMINALS |= {"string": "string", "(.": "[", ".)": "]"}
_KINDS = {"identifier": "NAME", "number": "NUMBER", "string": "TEXT"}
_TAB_WIDTH = 4


@dataclass(slots=True)
class Lexeme:
    """A token as the parser sees it, with its place in the layout."""

    terminal: str
    key: str
    """The text in lower case. Empty for a stand-in, which fits any name, value or operator."""
    text: str
    start: int = -1
    end: int = -1
    leads: bool = False
    """Whether it is the first on its line."""
    indent: int | None = None
    """That of its line. None for a lexeme that a repair made up."""


def terminal_of(key: str) -> str:
    """The terminal of a keyword or a mark."""
    return _TERMINALS.get(key, key)


def made_up(word: str) -> Lexeme:
    """A lexeme for a repair: a keyword or mark, or in capitals a stand-in of that terminal."""
    return Lexeme(word, "", "") if word.isupper() else Lexeme(terminal_of(word), word, word)


def read_lexemes(text: str, tokens: Iterable[Token]) -> list[Lexeme]:
    """The tokens as lexemes, and one more for the end of the text."""
    lexemes: list[Lexeme] = []
    indent = previous_end = 0
    for token in tokens:
        start, word = token.start, token.text
        closes_index = text.startswith(".)", start)
        if lexemes and start == previous_end and not closes_index and _join(lexemes[-1], word):
            previous_end = lexemes[-1].end
            continue
        gap = text[previous_end:start]
        leads = not lexemes or "\n" in gap or "\r" in gap
        if leads:
            margin = gap[max(gap.rfind("\n"), gap.rfind("\r")) + 1 :].expandtabs(_TAB_WIDTH)
            indent = len(margin) - len(margin.lstrip())
        key, previous_end = word.lower(), token.end
        terminal = _terminal(token, key)
        name = key.removeprefix("&") if terminal == "NAME" else key
        lexemes.append(Lexeme(terminal, name, word, start, previous_end, leads, indent))
    lexemes.append(Lexeme(END_OF_TEXT, END_OF_TEXT, "", previous_end, previous_end, True, 0))
    return lexemes


def read_fragment(fragment: str, offset: int) -> list[Lexeme]:
    """The lexemes of a mended piece of a line, all placed at one offset."""
    code = [t for t in Program(fragment).tokens if t.kind != "comment" or not t.closed]
    pieces = read_lexemes(fragment, code)[:-1]
    return [Lexeme(piece.terminal, piece.key, piece.text, offset, offset) for piece in pieces]


def line_end(text: str) -> str:
    """The line end that the text uses, for a repair that adds a line."""
    return next((end for end in ("\r\n", "\n", "\r") if end in text), "\n")


def margin_at(text: str, offset: int) -> str:
    """The blanks with which the line of the offset starts."""
    line = text[max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1 : offset]
    return line[: len(line) - len(line.lstrip())]


def line_around(lexemes: Sequence[Lexeme], index: int, most: int = 80) -> range:
    """The indexes of the lexemes on the same line, at most so many on each side."""
    first, stop = index, index + 1
    while first > max(0, index - most) and not lexemes[first].leads:
        first -= 1
    while stop < min(len(lexemes), index + most) and not lexemes[stop].leads:
        stop += 1
    return range(first, stop)


def _terminal(token: Token, key: str) -> str:
    kind = token.kind
    if kind in ("unknown", "comment") or (kind == "identifier" and not token.text.isascii()):
        return ILLEGAL
    if kind == "string" and (key[0] == '"' or not token.closed):
        return ILLEGAL
    return _TERMINALS.get(key) or _KINDS.get(kind, key)


def _join(last: Lexeme, word: str) -> bool:
    """Join what Pascal reads as one token: `(.`, `.)` and a real such as `5.` or `5.e3`."""
    joined = last.key + word.lower() if len(word) < 6 else ""
    if joined in ("(.", ".)"):
        last.terminal = _TERMINALS[joined]
    elif not (
        last.terminal == "NUMBER"
        and (
            (word == "." and last.key.isdigit())
            or (last.key[-1] == "." and word[0] in "eE" and word[1:].isdigit() and joined)
        )
    ):
        return False
    last.key, last.text, last.end = joined, last.text + word, last.end + len(word)
    return True
