"""From words to Pascal: "total colon equals zero semicolon" gives `total := 0;`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

from msggen import UsageError
from msggen.toolkit import code_words
from tutor_demo.editor.changes import needs_space
from tutor_demo.locales import ENGLISH, current_locale
from tutor_demo.speech.names import Names
from tutor_demo.speech.words import folded, student_words

T = TypeVar("T")

_NOT_PASCAL = ("==", "!=")
_TWO_SYMBOLS = (":=", "<>", "<=", ">=", "..", "//", "+=", "-=", "*=", "/=")
_LONGEST_PHRASE = 8


def dictated(words: str, names: Names, *, by_sound: bool = False) -> str:
    """With `by_sound`, a word that sounds like one of the names is taken for it."""
    return _Dictation(words.split(), names, by_sound).read()


def number_in(words: str) -> int | None:
    """The value of "12" or "twelve"."""
    if re.fullmatch(r"[0-9]{1,9}", words):
        return int(words)
    return _numbers(current_locale()).get(folded(words))


@cache
def _numbers(locale: str) -> dict[str, int]:
    from num2words import CONVERTER_CLASSES, num2words

    own = student_words(locale)
    if own.numbers not in CONVERTER_CLASSES:
        raise UsageError(
            f'voice.toml has numbers = "{own.numbers}", which num2words does not know.'
        )
    table = {}
    for number in [*range(1000), *range(1000, 10_001, 100)]:
        words = re.findall(r"\w+", num2words(number, lang=own.numbers))
        shorter = [word for word in words if word not in own.optional_in_numbers]
        table[" ".join(words)] = table[" ".join(shorter)] = number
    return _with_folded_keys(own.more_numbers | table)


@cache
def _symbols(locale: str) -> dict[str, str]:
    """The later symbol wins a name that two share, so "open bracket" is round."""
    said, own = code_words(locale), student_words(locale)
    table = {
        name: symbol
        for symbol in [*said.symbols, "(", ")", "'"]
        for name in said.symbols[symbol]
        if symbol not in _NOT_PASCAL
    }
    table |= own.symbols | _symbols_as_said(locale)
    longer = {f"{word} {name}": table[name] for word in own.before_a_symbol for name in table}
    english = {} if locale == ENGLISH else _symbols(ENGLISH)
    return english | _with_folded_keys(longer | table)


@cache
def _symbols_in_strings(locale: str) -> dict[str, str]:
    """In a string, words such as "times" and "point" are only words."""
    said = code_words(locale)
    blanks = {said.space: " ", said.tab: "\t", said.no_space: ""}
    more = student_words(locale).symbols_in_strings
    return _with_folded_keys(more | _symbols_as_said(locale) | blanks)


def _symbols_as_said(locale: str) -> dict[str, str]:
    said = code_words(locale)
    symbols = (symbol for symbol in [*said.characters, *said.symbols] if len(symbol) == 1)
    return {said.name_of(symbol): symbol for symbol in symbols} | {said.quote: "'"}


def _with_folded_keys(table: Mapping[str, T]) -> dict[str, T]:
    return {folded(words): value for words, value in table.items()}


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
        self._locale = locale = current_locale()
        self._said, self._own = code_words(locale), student_words(locale)
        self._symbols, self._symbols_in_strings = _symbols(locale), _symbols_in_strings(locale)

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
        if name := self._take(_with_folded_keys(self._own.said_otherwise)) or self._joined_name():
            return name
        # A name such as `times` hides the symbol, but `colon` cannot: it is said with "literally".
        first = folded(self._words[0])
        is_name = first in map(folded, self._names.own)
        shortest = 2 if is_name and first not in self._symbols_in_strings else 1
        longest = 1 if self._is_symbol_and_name() else _LONGEST_PHRASE
        if symbol := self._take(self._symbols, shortest, longest):
            return self._after_symbol(symbol)
        if not is_name and (number := self._take(_numbers(self._locale))) is not None:
            return str(number)
        return self._name(self._words.pop(0))

    def _is_symbol_and_name(self) -> bool:
        """In Spanish, "igual a" is `=`. But if no number follows, it is how `= a` is spoken."""
        first, second, third = map(folded, [*self._words, "", ""][:3])
        return (
            first in self._symbols_in_strings
            and second in map(folded, self._names.own)
            and f"{first} {second}" in self._symbols
            and f"{first} {second}" not in self._symbols_in_strings
            and number_in(third) is None
        )

    def _after_symbol(self, symbol: str) -> str:
        following = folded(self._words[0]) if self._words else ""
        is_extra = following in map(folded, self._own.after_a_symbol)
        if is_extra and not self._names.spelling_of(following):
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
            if blanks := self._take_blanks():
                piece, is_word = blanks, False
            elif (symbol := self._take(self._symbols_in_strings)) is not None:
                piece, is_word = symbol, False
            else:
                piece, is_word = self._word_of_string(), True
            text += " " * (after_word and is_word) + piece
            after_word = is_word
            if piece == "'":
                break
        return text

    def _take_blanks(self) -> str:
        """As in "3 spaces"."""
        spaces = folded(self._said.spaces).split()
        is_counted = [folded(word) for word in self._words[1 : 1 + len(spaces)]] == spaces
        if not is_counted or not (count := number_in(self._words[0])):
            return ""
        del self._words[: 1 + len(spaces)]
        return " " * min(count, 200)

    def _word_of_string(self) -> str:
        casings = {self._said.capital: str.capitalize, self._said.capitals: str.upper}
        casing = self._take(_with_folded_keys(casings), spare=1)
        self._take_escape()
        word = self._words.pop(0)
        return casing(word) if casing else word

    def _take_escape(self) -> bool:
        return bool(self._take({folded(self._said.literally): True}, spare=1))

    def _take(
        self,
        table: Mapping[str, T],
        shortest: int = 1,
        longest: int = _LONGEST_PHRASE,
        spare: int = 0,
    ) -> T | None:
        """Remove the longest phrase of the table that comes next, leaving `spare` words."""
        for count in range(min(len(self._words) - spare, longest), shortest - 1, -1):
            phrase = folded(" ".join(self._words[:count]))
            if phrase in table:
                del self._words[:count]
                return table[phrase]
        return None
