"""A locale: the folder of data from which phrases are said and read."""

import re
import tomllib
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import product
from typing import Any

from msggen.operators.nouns import Noun
from msggen.operators.terms.catalogue import TERMS
from msggen.source.language import Language
from msggen.wording.patterns import Construction

_CHOICE = re.compile(r"\(([^)]*)\)")


def alternatives(words: str) -> list[str]:
    """ "a, (b|c) d" gives "a", "b d" and "c d"."""
    found = []
    for phrase in words.split(","):
        choices = [part.split("|") for part in _CHOICE.split(phrase)]
        found += [" ".join("".join(parts).split()) for parts in product(*choices)]
    return found


@cache
def first_of(words: str) -> str:
    return alternatives(words.partition(",")[0])[0]


class Locale:
    def __init__(self, folder: Traversable) -> None:
        self.folder = folder
        self.lexicon = self._table("lexicon")
        table = self._table("constructions")
        self.complaints: dict[str, str] = table.pop("complaints")
        self.constructions = {
            TERMS[name]: Construction.from_table(TERMS[name], row) for name, row in table.items()
        }

    def word_for(self, noun: Noun, language: Language) -> str:
        """The word by which a noun is said."""
        usual = self.lexicon["nouns"].get(noun.name) or noun.name.replace("_", " ")
        return noun.said or language.noun_words.get(noun.name) or first_of(usual)

    def plural_of(self, word: str) -> str:
        endings = (pair for pair in self.lexicon["plurals"] if word.endswith(pair[0]))
        singular, plural = next(endings)
        return f"{word.removesuffix(singular)}{plural}"

    @cached_property
    def said_words(self) -> frozenset[str]:
        """The words that may go on with a phrase that is said, and so must be quoted as names."""
        patterns = (said.words for each in self.constructions.values() for said in each.says)
        valued = (words for group in self.lexicon["values"].values() for words in group.values())
        text = " ".join([*patterns, *map(first_of, valued)])
        return frozenset(re.findall(r"\w+", re.sub(r"\{.*?\}", "", text)))

    def _table(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self.folder.joinpath(f"{name}.toml").read_text("utf-8"))


@cache
def locale_named(name: str = "en") -> Locale:
    return Locale(files("msggen.locales").joinpath(name))
