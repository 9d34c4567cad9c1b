"""From words to Pascal: "total colon equals zero semicolon" gives `total := 0;`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

from msggen import SYMBOL_NAMES
from tutor_demo.editor.changes import needs_space
from tutor_demo.speech.names import Names

T = TypeVar("T")

_NOT_PASCAL = ("==", "!=")
# The later symbol wins a name that two share, so "open bracket" is round and "quote" is single.
_SYMBOLS = {
    name: symbol
    for symbol in [*SYMBOL_NAMES, "(", ")", "'"]
    for name in SYMBOL_NAMES[symbol]
    if symbol not in _NOT_PASCAL
} | {"assignment": ":=", "multiplied by": "*", "closing quote": "'", "opening quote": "'"}
# In a string, words such as "times" and "point" are only words.
_SYMBOLS_IN_STRINGS = {
    names[0]: symbol for symbol, names in SYMBOL_NAMES.items() if len(symbol) == 1
} | {"quote": "'", "full stop": ".", "space": " ", "tab": "\t", "no space": ""}
_SAID_OTHERWISE = {"write line": "writeln", "read line": "readln", "down to": "downto"}
_AFTER_A_SYMBOL = ("sign", "symbol", "operator", "character", "mark")
_TWO_SYMBOLS = (":=", "<>", "<=", ">=", "..", "//", "+=", "-=", "*=", "/=")
_LONGEST_PHRASE = 7


def dictated(words: str, names: Names, *, by_sound: bool = False) -> str:
    """With `by_sound`, a word that sounds like one of the names is taken for it."""
    return _Dictation(words.split(), names, by_sound).read()


def number_in(words: str) -> int | None:
    """The value of "12" or "twelve"."""
    return int(words) if re.fullmatch(r"[0-9]{1,9}", words) else _numbers().get(words.lower())


@cache
def _numbers() -> dict[str, int]:
    from num2words import num2words

    table = {"hundred": 100, "thousand": 1000}
    for number in [*range(1000), *range(1000, 10_001, 100)]:
        words = " ".join(re.findall(r"\w+", num2words(number)))
        table[words] = table[words.replace(" and ", " ")] = number
    return table


def _continues(tokens: list[str], piece: str) -> bool:
    """Whether a piece that was said by itself is the rest of the last token."""
    last = tokens[-1]
    is_another_decimal = tokens[-2:-1] == ["."] and last.isdecimal() and piece.isdecimal()
    is_doubled_quote = len(last) > 1 and last.endswith("'") and piece.startswith("'")
    return is_another_decimal or is_doubled_quote or last + piece in _TWO_SYMBOLS


class _Dictation:
    def __init__(self, words: Sequence[str], names: Names, by_sound: bool) -> None:
        self._words = list(words)
        self._names = names
        self._by_sound = by_sound

    def read(self) -> str:
        tokens: list[str] = []
        while self._words:
            token = self._token()
            if tokens and _continues(tokens, token):
                tokens[-1] += token
            else:
                tokens.append(token)
        pairs = zip(["", *tokens], tokens, strict=False)
        return "".join(" " * needs_space(left, right) + right for left, right in pairs)

    def _token(self) -> str:
        if self._take_escape():
            return self._words.pop(0)
        if name := self._take(_SAID_OTHERWISE) or self._joined_name():
            return name
        # A name such as `times` hides the symbol, but `colon` cannot: it is said with "literally".
        first = self._words[0].lower()
        is_name = first in map(str.lower, self._names.own)
        if symbol := self._take(_SYMBOLS, shortest=2):
            return self._after_symbol(symbol)
        if (not is_name or first in _SYMBOLS_IN_STRINGS) and (symbol := self._take(_SYMBOLS)):
            return self._after_symbol(symbol)
        if not is_name and (number := self._take(_numbers())) is not None:
            return str(number)
        return self._name(self._words.pop(0))

    def _after_symbol(self, symbol: str) -> str:
        following = self._words[0].lower() if self._words else ""
        if following in _AFTER_A_SYMBOL and not self._names.spelling_of(following):
            self._words.pop(0)
        return f"'{self._string()}" if symbol == "'" else symbol

    def _joined_name(self) -> str | None:
        """A name that was said in several words, or letter by letter."""
        for count in range(min(len(self._words), 20), 1, -1):
            words = self._words[:count]
            name = self._names.spelling_of("".join(words))
            if name and not all(w.isdecimal() or self._names.spelling_of(w) for w in words):
                del self._words[:count]
                return name
        return None

    def _name(self, word: str) -> str:
        if name := self._names.spelling_of(word):
            return word if name.lower() == word.lower() and not word.islower() else name
        if self._by_sound and (name := self._names.sounding_like(word, closely=True)):
            return name
        return word

    def _string(self) -> str:
        """The rest of a string, with its closing quote."""
        text, after_word = "", False
        while self._words:
            if len(self._words) > 1 and self._words[1] == "spaces" and number_in(self._words[0]):
                piece, is_word = " " * min(number_in(self._words[0]) or 0, 200), False
                del self._words[:2]
            elif (symbol := self._take(_SYMBOLS_IN_STRINGS)) is not None:
                piece, is_word = symbol, False
            else:
                piece, is_word = self._word_of_string(), True
            text += " " * (after_word and is_word) + piece
            after_word = is_word
            if piece == "'":
                break
        return text

    def _word_of_string(self) -> str:
        casing = self._take({"capital": str.capitalize, "capitals": str.upper}, spare=1)
        self._take_escape()
        word = self._words.pop(0)
        return casing(word) if casing else word

    def _take_escape(self) -> bool:
        return bool(self._take({"literally": True}, spare=1))

    def _take(self, table: Mapping[str, T], shortest: int = 1, spare: int = 0) -> T | None:
        """Remove the longest phrase of the table that comes next, leaving `spare` words."""
        for count in range(min(len(self._words) - spare, _LONGEST_PHRASE), shortest - 1, -1):
            phrase = " ".join(self._words[:count]).lower()
            if phrase in table:
                del self._words[:count]
                return table[phrase]
        return None
