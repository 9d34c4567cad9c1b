"""A locale: the folder of data from which phrases are said and read."""

import re
import tomllib
from functools import cache, cached_property, lru_cache
from itertools import product
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from msggen.errors import UsageError
from msggen.locales import FOLDER, LOCALES
from msggen.operators.nouns import Noun
from msggen.operators.terms.catalogue import TERMS
from msggen.source.language import Language
from msggen.source.runs import as_heard
from msggen.wording.patterns import Construction

LocaleName = str | PathLike[str]
ENGLISH = "en"
FORMS = "~"
"""It parts the forms of a word that agrees with a noun, as in `el~la`."""
_CHOICE = re.compile(r"\(([^)]*)\)")
_LAST_WORD = re.compile(r"(?<![\w'\"`])(\w+) \Z")


def alternatives(words: str) -> list[str]:
    """ "a, (b|c) d" gives "a", "b d" and "c d"."""
    found = []
    for phrase in filter(str.strip, words.split(",")):
        choices = [part.split("|") for part in _CHOICE.split(phrase)]
        found += [" ".join("".join(parts).split()) for parts in product(*choices)]
    return found


@cache
def first_of(words: str) -> str:
    return alternatives(words.partition(",")[0])[0]


def in_form(words: str, form: int) -> str:
    """Each word that has several forms, in one of them."""
    if FORMS not in words:
        return words
    forms = (word.split(FORMS) for word in words.split(" "))
    return " ".join(each[min(form, len(each) - 1)] for each in forms)


def in_every_form(words: str) -> list[str]:
    most = max(word.count(FORMS) for word in words.split(" "))
    return [in_form(words, form) for form in range(most + 1)]


class Locale:
    """`name` is one of `LOCALES`, or a folder's full path. What its tables lack is English."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = FOLDER / name
        self.lexicon = self._table("lexicon")
        self.wordings = self._table("constructions")
        table = {term: row for term, row in self.wordings.items() if term != "complaints"}
        try:
            self.constructions = {
                TERMS[term]: Construction.from_table(TERMS[term], row)
                for term, row in table.items()
            }
        except (KeyError, TypeError, ValueError) as error:
            raise UsageError(f"{self.folder / 'constructions.toml'} is wrong at {error}.") from None

    def word_for(self, noun: Noun, language: Language) -> str:
        """The word by which a noun is said."""
        usual = self.lexicon["nouns"].get(noun.name) or noun.name.replace("_", " ")
        own = language.noun_words.get(noun.name, "")
        return noun.said or self.lexicon["language_words"].get(own, own) or first_of(usual)

    def plural_of(self, words: str) -> str:
        if irregular := dict(self.lexicon["plurals"]).get(words):
            return str(irregular)
        parts, at = words.split(" "), self.lexicon["word_that_takes_the_plural"]
        fitting = (pair for pair in self.lexicon["plurals"] if parts[at].endswith(pair[0]))
        singular, plural = next(fitting, ("", ""))
        parts[at] = parts[at].removesuffix(singular) + plural
        return " ".join(parts)

    def contracted(self, before: str, after: str) -> tuple[str, str]:
        """Two texts as they stand side by side: "de " and "el punto" give "del" and " punto"."""
        contractions = self.lexicon["contractions"]
        if contractions and (last := _LAST_WORD.search(before, max(len(before) - 20, 0))):
            first, blank, rest = after.partition(" ")
            if joined := contractions.get(f"{last[1].lower()} {first}"):
                joined = joined.capitalize() if last[1].istitle() else joined
                return before[: last.start()] + joined, blank + rest
        return before, after

    def is_contraction(self, word: str) -> bool:
        """As the keyword `do` is in Portuguese."""
        return word.lower() in self.lexicon["contractions"].values()

    def complaint(self, code: str, **values: object) -> str:
        text = ""
        for number, part in enumerate(re.split(r"\{(\w+)\}", self.wordings["complaints"][code])):
            text = (
                "".join(self.contracted(text, str(values.get(part, ""))))
                if number % 2
                else text + part
            )
        return text

    @cached_property
    def said_words(self) -> frozenset[str]:
        """The words that may go on with a phrase that is said, and so must be quoted as names."""
        patterns = (said.words for each in self.constructions.values() for said in each.says)
        valued = (words for group in self.lexicon["values"].values() for words in group.values())
        text = " ".join([*patterns, *map(first_of, valued), *self.lexicon["contractions"].values()])
        return frozenset(map(as_heard, re.findall(r"\w+", re.sub(r"\{.*?\}", "", text))))

    def _table(self, name: str) -> dict[str, Any]:
        path = self.folder / f"{name}.toml"
        try:
            table = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        except (OSError, ValueError) as error:
            raise UsageError(f"{path} cannot be read: {error}.") from None
        for key, value in _english_table(name).items() if self.name != ENGLISH else ():
            is_group = isinstance(value, dict) and key not in TERMS
            table[key] = value | table.get(key, {}) if is_group else table.get(key, value)
        return table


def _english_table(name: str) -> dict[str, Any]:
    english = _locale(ENGLISH)
    return english.lexicon if name == "lexicon" else english.wordings


def locale_named(name: LocaleName = ENGLISH) -> Locale:
    """By a name such as "es" or "pt_BR", or by the path of a folder that holds a locale."""
    text = fspath(name) if isinstance(name, str | PathLike) else ""
    if text in LOCALES:
        return _locale(text)
    language = re.split(r"[-_.@]", text)[0].lower()
    if language in LOCALES and Path(text).name == text:
        return _locale(language)
    if text and Path(text).is_dir():
        return _locale(str(Path(text).resolve()))
    raise UsageError(
        f"There is no locale {name!r:.80}. Choose one of {', '.join(LOCALES)}, or give a folder."
    )


_locale = lru_cache(maxsize=32)(Locale)
