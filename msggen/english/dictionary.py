"""The lexicon and the table of constructions, arranged for looking up a phrase's words."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msggen.english import lexicon
from msggen.english.constructions import CONSTRUCTIONS
from msggen.english.lexicon import alternatives, first_of
from msggen.english.numbers import is_number_word
from msggen.english.patterns import State
from msggen.operators.nouns import Noun
from msggen.operators.understood import UNDERSTOOD_NOUNS
from msggen.operators.vocabulary import Vocabulary
from msggen.source.language import Language

Words = tuple[str, ...]
SYMBOL, LEAD_IN, SIGN_OFF = "symbol", "lead-in", "sign-off"
_WORD = re.compile(r"'\w+|\w+|\S")


class Entry(NamedTuple):
    label: str
    value: Any = None


def word_for(noun: Noun, language: Language) -> str:
    """The word by which a noun is said."""
    return noun.said or language.noun_words.get(noun.name) or _usual_word(noun.name)


@cache
def _usual_word(noun_name: str) -> str:
    return first_of(lexicon.NOUN_WORDS.get(noun_name, noun_name.replace("_", " ")))


def _plural_of(word: str) -> str:
    return f"{word}es" if word.endswith(("sh", "ch", "x", "ss")) else word.removesuffix("s") + "s"


def _words_of(phrase: str) -> Words:
    """As a phrase is looked up: with no article, and no hyphen between words."""
    spaced = re.sub(r"(?<=\w)-(?=\w)", " ", phrase.casefold())
    return tuple(word for word in _WORD.findall(spaced) if word != "the")


@cache
def patterns(*, exact: bool) -> tuple[State, set[str]]:
    """The patterns, merged where they begin alike, and the labels that they use."""
    root = State()
    labels: set[str] = set()
    for construction in CONSTRUCTIONS:
        for sequence in construction.sequences(exact=exact):
            root.add(sequence, construction)
            labels.update(sequence)
    return root, labels


@cache
def _fixed_entries() -> dict[Words, list[Entry]]:
    entries: dict[Words, list[Entry]] = defaultdict(list)

    def add(phrases: list[str], label: str, value: Any = None) -> None:
        for words in dict.fromkeys(map(_words_of, phrases)):
            entries[words].append(Entry(label, value))

    for label in sorted(patterns(exact=False)[1] | patterns(exact=True)[1]):
        if label[0] == "<":
            add(alternatives(lexicon.WORD_CLASSES[label[1:-1]]), label)
        elif label[0] != "{":
            add(label.removeprefix("(").removesuffix(")").split("|"), label)
    for slot, group in lexicon.VALUED_WORDS.items():
        for value, words in group.items():
            add(alternatives(words), f"{{{slot}}}", value)
    for count, words in lexicon.FEW_WORDS.items():
        add(alternatives(words), "{few}", count)
    for rank, words in lexicon.LAST_WORDS.items():
        add(alternatives(words), "{rank}", rank)
    for symbol, words in lexicon.SYMBOL_WORDS.items():
        add(alternatives(words), SYMBOL, symbol)
        add([_plural_of(word) for word in alternatives(words)], SYMBOL, symbol)
    add(alternatives(lexicon.LEAD_INS), LEAD_IN)
    add(alternatives(lexicon.SIGN_OFFS), SIGN_OFF)
    return dict(entries)


class Dictionary:
    """`entries` has what each run of words may be, and `beginnings` each run that may go on."""

    def __init__(self, vocabulary: Vocabulary, language: Language) -> None:
        senses: dict[Words, dict[Noun, float]] = defaultdict(dict)
        own = {noun.name for noun in vocabulary.nouns}
        for noun in (*vocabulary.nouns, *(n for n in UNDERSTOOD_NOUNS if n.name not in own)):
            listed = lexicon.NOUN_WORDS.get(noun.name)
            for word in (*(alternatives(listed) if listed else ()), *noun.synonyms):
                senses[_words_of(word.removeprefix("~"))][noun] = 0.5 if word[0] == "~" else 0.0
        # "The two parameters" are found as a parameter is, unless the plural is a noun itself.
        for words, nouns in list(senses.items()):
            several = senses[(*words[:-1], _plural_of(words[-1]))]
            for noun, doubt in nouns.items():
                several.setdefault(noun, doubt + 1)
        # The word that is said for a noun means that noun before any other.
        for noun in vocabulary.nouns:
            said = senses[_words_of(word_for(noun, language))]
            said.update({other: max(doubt, 0.5) for other, doubt in said.items()})
            said[noun] = 0.0
        self.entries = {words: list(found) for words, found in _fixed_entries().items()}
        for words, nouns in senses.items():
            self.entries.setdefault(words, []).append(Entry("{noun}", tuple(nouns.items())))
        self.beginnings = {words[:size] for words in self.entries for size in range(1, len(words))}
        self.grammar_words = {
            word
            for words, found in self.entries.items()
            for word in words
            if word[0].isalpha() and any(entry.label not in (LEAD_IN, SIGN_OFF) for entry in found)
        } | {"the"}


dictionary_for = lru_cache(maxsize=32)(Dictionary)

# After "procedure", these would go on with the phrase, so a routine of such a name is quoted.
_LINK_WORDS = frozenset(
    """of in on at by inside within after before from to through with containing that which and
    starting beginning called named marked just right immediately col column the name between
    call body header heading above below""".split()  # noqa: SIM905
)


def is_english(name: str) -> bool:
    """Whether a name would be taken for part of the sentence unless it were quoted."""
    return name.lower() in _LINK_WORDS or is_number_word(name.lower())
