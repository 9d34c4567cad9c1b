"""Cutting a phrase into words, symbols and quotations."""

from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

import regex

from msggen.source.runs import as_heard
from msggen.source.words import WORD

# The four separators of ASCII are blanks to `str.strip`, but not to `regex`.
_TOKEN = regex.compile(
    rf"(?<=[\w)\]])['’](?:s|t|m|re|ll|ve|d)\b|{WORD.pattern}|\.\.\.|[^\s\x1c-\x1f]", regex.I
)
_CLOSERS = {"'": "'’", '"': '"”', "‘": "’'", "“": '”"', "`": "`'", "«": "»", "’": "’", "”": "”"}
QUOTE_MARKS = frozenset(_CLOSERS)


class Token(NamedTuple):
    """`word` is the text as it is looked up. A `glued` token has no space before it."""

    word: str
    start: int
    end: int
    glued: bool


class Quotation(NamedTuple):
    """The tokens from an opening quote mark up to `stop`, and the text between the marks."""

    stop: int
    text: str


def cut(phrase: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(phrase):
        word = normalize("NFC", match[0]).replace("İ", "i").replace("...", "…")
        word = as_heard(word) if word.isalpha() else word.casefold()
        glued = bool(tokens) and tokens[-1].end == match.start()
        tokens.append(
            Token(word.replace("’", "'") if len(word) > 1 else word, *match.span(), glued)
        )
    return tokens


def quotations(
    phrase: str, tokens: list[Token], is_in_program: Callable[[str], bool]
) -> dict[int, list[Quotation]]:
    """The ways to close each quotation, by its first token. The nearest closer comes first."""
    found: dict[int, list[Quotation]] = {}
    at = 0
    while at < len(tokens):
        opener = tokens[at]
        if opener.word in _CLOSERS and not (opener.glued and tokens[at - 1].word[-1].isalnum()):
            closed = [
                Quotation(stop + 1, phrase[opener.end : tokens[stop].start])
                for stop in range(at + 1, len(tokens))
                if _closes(tokens, stop, opener)
            ][:4]
            # A farther closer serves where the code has quote marks of its own.
            fitting = [way for way in closed if is_in_program(way.text)]
            plain = [way for way in closed[:1] if opener.word not in way.text]
            if ways := list(dict.fromkeys([*(plain if not fitting else ()), *fitting])):
                found[at] = ways
                at = ways[0].stop - 1
        at += 1
    return found


def _closes(tokens: list[Token], at: int, opener: Token) -> bool:
    if tokens[at].word not in _CLOSERS[opener.word] or tokens[at].start == opener.end:
        return False
    return not (at + 1 < len(tokens) and tokens[at + 1].glued and tokens[at + 1].word[0].isalnum())
