"""Code in words, such that a listener can type it back."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msggen.output.words import own_words
from msggen.source.runs import as_heard
from msggen.wording.locale import ENGLISH, LocaleName, alternatives, locale_named

_STRING = re.compile(r"""('[^'\n]*'?|"[^"\n]*"?)""")
_PIECE = re.compile(r"\d+\.\d+(?![^\W_])|[^\W_]+| +|.", re.DOTALL)
_CASED_PART = re.compile(r"[A-Z]+(?![^\W\dA-Z])|[^\W\d][^\W\dA-Z]*|[\d.]+")
_LONGEST_NAME = 5


@dataclass(frozen=True)
class CodeWords:
    """The words in which a locale speaks code. Of a symbol's names, the first is said."""

    symbols: Mapping[str, tuple[str, ...]]
    characters: Mapping[str, str]
    quote: str
    space: str
    spaces: str
    no_space: str
    tab: str
    capital: str
    capitals: str
    literally: str
    spelt: str
    symbol: str

    def name_of(self, symbol: str) -> str:
        if symbol in self.symbols:
            return self.symbols[symbol][0]
        return self.characters.get(symbol) or unicodedata.name(symbol, self.symbol).lower()

    @cached_property
    def _reserved(self) -> frozenset[str]:
        """Code that holds these as plain words would be mistaken for what they stand for."""
        names = [names[0] for symbol, names in self.symbols.items() if len(symbol) == 1]
        names += self.characters.values()
        names += self.quote, self.space, self.spaces, self.no_space, self.tab
        names += self.capital, self.capitals, self.literally, self.spelt
        return frozenset(map(as_heard, names))


def code_words(locale: LocaleName = ENGLISH) -> CodeWords:
    return _code_words(locale_named(locale).name)


@lru_cache(maxsize=32)
def _code_words(locale: str) -> CodeWords:
    named, own = locale_named(locale).lexicon["symbols"], own_words(locale)
    symbols = {symbol: tuple(alternatives(words)) for symbol, words in named.items()}
    return CodeWords(symbols, own["characters"], **own["code"])


SYMBOL_NAMES = code_words().symbols
"""The English names of each symbol. The first is the one that is said."""


@dataclass(frozen=True)
class Code:
    """Text to be spoken as code: every symbol is named, and in a string every space and capital.

    With `exact`, all of it is spoken as a string is. With `spelt`, each word is spelt out too.
    With no `locale`, its `words` are English, and a synthesiser says it in its own locale.
    """

    text: str
    exact: bool = False
    spelt: bool = False
    locale: LocaleName | None = None

    @property
    def words(self) -> list[str]:
        """`f('2 + 2')` gives "f opening parenthesis quote 2 space plus space 2 quote" and so on."""
        text = unicodedata.normalize("NFC", self.text)  # An accent belongs to its letter.
        parts = [text] if self.exact else _STRING.split(text)
        return [
            word
            for at, part in enumerate(parts)
            for phrase in self._phrases(_PIECE.findall(part), exact=self.exact or at % 2 == 1)
            for word in phrase.split()
        ]

    def _phrases(self, pieces: list[str], *, exact: bool) -> Iterator[str]:
        words = code_words(self.locale or ENGLISH)
        said = list(_said(pieces, words, exact=exact))
        mistakable = set(_mistakable(said, words))
        for at, (phrase, is_word) in enumerate(said):
            if not is_word:
                yield phrase
                continue
            if at in mistakable:
                yield f"{_capitals(phrase, words) if exact else ''} {words.literally} {phrase}"
            else:
                yield _with_capitals(phrase, words) if exact else phrase
            if self.spelt and len(phrase) > 1 and not phrase[0].isdigit():
                yield f"{words.spelt} {' '.join(phrase)},"


def _said(pieces: list[str], words: CodeWords, *, exact: bool) -> Iterator[tuple[str, bool]]:
    """Each piece that is heard, and whether it is a word of the code itself or else a name."""
    padded = ["", *pieces, ""]
    for before, piece, after in zip(padded, pieces, padded[2:], strict=False):
        if piece[0].isalnum():
            yield piece, True
        elif not piece.isspace():
            yield words.quote if piece == "'" else words.name_of(piece), False
        elif exact and len(piece) > 1:
            yield f"{len(piece)} {words.spaces}", False
        elif exact and not (piece == " " and before[:1].isalnum() and after[:1].isalnum()):
            yield words.tab if piece == "\t" else words.space, False


def _mistakable(said: list[tuple[str, bool]], words: CodeWords) -> Iterator[int]:
    """The first word of the code in each run that sounds like a name.

    The run may hold other names: in Spanish, `p.y,` sounds like "p" and then a semicolon.
    """
    heard = [as_heard(phrase) for phrase, _ in said]
    for start in range(len(said)):
        for stop in range(start + 1, min(start + _LONGEST_NAME, len(said)) + 1):
            if " ".join(heard[start:stop]) in words._reserved:
                yield from [at for at in range(start, stop) if said[at][1]][:1]


def _capitals(word: str, words: CodeWords) -> str:
    if word.isupper() and len(word) > 1:
        return words.capitals
    return words.capital if word[0].isupper() else ""


def _with_capitals(word: str, words: CodeWords) -> str:
    """ "Hello" is "capital Hello", and "McKay" is "capital Mc no space capital Kay"."""
    is_simple = word.isupper() or word[1:] == word[1:].lower()
    parts = [word] if is_simple else _CASED_PART.findall(word)
    return f" {words.no_space} ".join(f"{_capitals(part, words)} {part}" for part in parts)
