"""Code in words, such that a listener can type it back."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from msggen.wording.locale import alternatives, locale_named

SYMBOL_NAMES = {
    symbol: tuple(alternatives(words))
    for symbol, words in locale_named().lexicon["symbols"].items()
}
"""The names of each symbol. The first is the one that is said."""

_STRING = re.compile(r"""('[^'\n]*'?|"[^"\n]*"?)""")
_PIECE = re.compile(r"\d+\.\d+(?![^\W_])|[^\W_]+| +|.", re.DOTALL)
_CASED_PART = re.compile(r"[A-Z]+(?![^\W\dA-Z])|[^\W\d][^\W\dA-Z]*|[\d.]+")
# Code that holds these as plain words would be mistaken for what they stand for.
_RESERVED = {names[0] for symbol, names in SYMBOL_NAMES.items() if len(symbol) == 1} | {
    *("quote", "space", "spaces", "no space", "capital", "capitals", "literally", "spelt", "tab")
}


@dataclass(frozen=True)
class Code:
    """Text to be spoken as code: every symbol is named, and in a string every space and capital.

    With `exact`, all of it is spoken as a string is. With `spelt`, each word is spelt out too.
    """

    text: str
    exact: bool = False
    spelt: bool = False

    @property
    def words(self) -> list[str]:
        """`f('2 + 2')` gives "f opening parenthesis quote 2 space plus space 2 quote" and so on."""
        parts = [self.text] if self.exact else _STRING.split(self.text)
        return [
            word
            for at, part in enumerate(parts)
            for phrase in self._phrases(_PIECE.findall(part), exact=self.exact or at % 2 == 1)
            for word in phrase.split()
        ]

    def _phrases(self, pieces: list[str], *, exact: bool) -> Iterator[str]:
        padded = ["", *pieces, "", ""]
        for at, piece in enumerate(pieces):
            before, after, next_word = padded[at], padded[at + 2], padded[at + 3]
            if piece[0].isalnum():
                if {piece.lower(), f"{piece}{after}{next_word}".lower()} & _RESERVED:
                    yield from (_capitals(piece), "literally") if exact else ("literally",)
                    yield piece
                else:
                    yield _with_capitals(piece) if exact else piece
                if self.spelt and len(piece) > 1 and not piece[0].isdigit():
                    yield f"spelt {' '.join(piece)},"
            elif not piece.isspace():
                yield "quote" if piece == "'" else name_of(piece)
            elif exact and not (piece == " " and before[:1].isalnum() and after[:1].isalnum()):
                yield _blanks(piece)


def name_of(symbol: str) -> str:
    if symbol in SYMBOL_NAMES:
        return SYMBOL_NAMES[symbol][0]
    return unicodedata.name(symbol, "symbol").lower()


def _blanks(run: str) -> str:
    if len(run) > 1:
        return f"{len(run)} spaces"
    return "tab" if run == "\t" else "space"


def _capitals(word: str) -> str:
    if word.isupper() and len(word) > 1:
        return "capitals"
    return "capital" if word[0].isupper() else ""


def _with_capitals(word: str) -> str:
    """ "Hello" is "capital Hello", and "McKay" is "capital Mc no space capital Kay"."""
    is_simple = word.isupper() or word[1:] == word[1:].lower()
    parts = [word] if is_simple else _CASED_PART.findall(word)
    return " no space ".join(f"{_capitals(part)} {part}" for part in parts)
