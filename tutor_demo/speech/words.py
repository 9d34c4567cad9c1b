"""What a student types or says in each locale, from its `voice.toml`.

The English file explains the fields.
"""

import re
import tomllib
from functools import cache
from typing import Any

import msgspec

from msggen import UsageError
from tutor_demo.locales import ENGLISH, FOLDER, LOCALES, current_locale, without_accents


class StudentWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    model: str
    language: str
    priming: str
    numbers: str
    more_numbers: dict[str, int]
    optional_in_numbers: list[str]
    symbols: dict[str, str]
    symbols_in_strings: dict[str, str]
    before_a_symbol: list[str]
    after_a_symbol: list[str]
    said_otherwise: dict[str, str]
    kinds_of_code: list[str]
    yes: list[str]
    no: list[str]
    answers: list[tuple[str, str]]
    number: str
    misheard: list[tuple[str, str]]
    commands: dict[str, list[str]]
    patterns: dict[str, str]


# The English commands that a sentence may follow, as in "put ; at the end of line 4".
_OPENING_A_SENTENCE = {
    *("read", "spell", "find", "go", "put", "change", "replace", "insert", "append", "delete")
}


def student_words(locale: str | None = None) -> StudentWords:
    """Those of the current locale, unless another is named. What its file lacks is English."""
    return _read(locale or current_locale())


def folded(text: str) -> str:
    """Without capitals and accents."""
    return without_accents(text.lower())


def command_in(line: str) -> tuple[str, str]:
    """The English name of the command that starts a line, or else its first word, and the rest."""
    word, _, rest = line.partition(" ")
    name = _own_command(word) or word.lower()
    # "me" takes no words, and in several languages it starts ordinary sentences.
    return ("", line) if name == "me" and rest.strip() else (name, rest)


def word_for(command: str) -> str:
    return next(iter(student_words().commands.get(command, ())), command)


def locale_of(sentence: str) -> str:
    """The current one, except for a sentence that starts with an English command."""
    word = sentence.partition(" ")[0]
    is_english = word.lower() in _OPENING_A_SENTENCE and not _own_command(word)
    return ENGLISH if is_english else current_locale()


def is_yes(answer: str) -> bool:
    return folded(answer) in map(folded, student_words().yes + student_words(ENGLISH).yes)


def is_no(answer: str) -> bool:
    return folded(answer) in map(folded, student_words().no + student_words(ENGLISH).no)


def pattern(name: str) -> str:
    """A regular expression for folded text, in the current locale or in English."""
    english = student_words(ENGLISH).patterns[name]
    return f"(?:{student_words().patterns.get(name, english)}|{english})"


def fits(name: str, text: str) -> bool:
    return re.search(pattern(name), folded(text)) is not None


def _own_command(word: str) -> str | None:
    return _commands_by_word(current_locale()).get(folded(word))


@cache
def _commands_by_word(locale: str) -> dict[str, str]:
    """Of two commands that share a word, the earlier has it."""
    commands = reversed(student_words(locale).commands.items())
    return {folded(word): name for name, words in commands for word in words}


@cache
def _read(locale: str) -> StudentWords:
    try:
        words = msgspec.convert(_table(ENGLISH) | _table(locale), StudentWords)
        if locale not in LOCALES:  # compiling is slow, and the shipped files are tested
            for expression, replacement in words.answers + words.misheard:
                re.sub(expression.replace("{number}", words.number), replacement, "")
            for expression in words.patterns.values():
                re.compile(f"(?:{expression})")
    except (OSError, ValueError, IndexError, re.error, msgspec.ValidationError) as error:
        raise UsageError(f"{FOLDER / locale / 'voice.toml'} cannot be read: {error}") from None
    return words


@cache
def _table(locale: str) -> dict[str, Any]:
    path = FOLDER / locale / "voice.toml"
    return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
