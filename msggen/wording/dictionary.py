"""A locale's lexicon and constructions, arranged for looking up the words of a phrase."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from msggen.operators.nouns import Noun
from msggen.operators.terms.evaluator import PLURAL, Liberties
from msggen.operators.terms.purposes import STEM
from msggen.operators.terms.understood import UNDERSTOOD_NOUNS
from msggen.operators.vocabulary import Vocabulary
from msggen.source.language import Language
from msggen.source.runs import as_heard
from msggen.wording.locale import Locale, alternatives, in_every_form
from msggen.wording.patterns import Ending, State, sequences
from msggen.wording.tokens import Token, cut

Words = tuple[str, ...]
SYMBOL = "symbol"
# Loose reading knows a name wherever it stands, with or without quotes.
_READ_AS_NAME = dict.fromkeys(("{title}", "{keyword}", "{figure}"), "{name}")


class Entry(NamedTuple):
    label: str
    value: Any = None
    liberties: Liberties = ()


class Dictionary:
    """`entries` has what each run of words may be, and `beginnings` each run that may go on.

    An `exact` dictionary has only the words and the patterns that msggen says.
    """

    def __init__(
        self, locale: Locale, vocabulary: Vocabulary, language: Language, exact: bool
    ) -> None:
        self.locale = locale
        self.exact = exact
        lexicon = locale.lexicon
        self.articles = frozenset(() if exact else _plain_words(lexicon["articles"]))
        self.fillers = frozenset(() if exact else _plain_words(lexicon["fillers"]))
        self.negations = _plain_words(lexicon["negations"])
        self.remarks = _plain_words(lexicon["remarks"])
        self.question_words = _plain_words(lexicon["question_words"])
        self._contracted = {
            as_heard(word): parts.split()
            for parts, word in lexicon["contractions"].items()
            if as_heard(word) not in parts.split()
        }
        self.entries: dict[Words, list[Entry]] = defaultdict(list)
        self.patterns = State()
        self._add_patterns()
        self._add_nouns(vocabulary, language)
        for category, group in lexicon["values"].items():
            for value, words in group.items():
                number = int(value) if value.lstrip("-").isdecimal() else None
                listed = alternatives(words)
                said = [] if exact and number and number > 0 else listed[:1]
                self._add(said if exact else listed, Entry(f"{{{category}}}", number or value))
        self.acts: dict[str, list[str]] = defaultdict(list)
        if not exact:
            self._add_symbols()
            for act, words in lexicon["acts"].items():
                for stem in dict.fromkeys(map(stem_of, sorted(_plain_words(words)))):
                    self.acts[stem].append(act)
        self.beginnings = {words[:size] for words in self.entries for size in range(1, len(words))}
        self.known_words = sorted({word for words in self.entries for word in words})
        self.grammar_words = frozenset(
            words[0]
            for words, found in self.entries.items()
            if len(words) == 1 and words[0].isalpha() and any(e.label != SYMBOL for e in found)
        )

    def cut(self, phrase: str) -> list[Token]:
        """A contraction is its two words. The second has no text of its own."""
        tokens = []
        for token in cut(phrase):
            first, *others = self._contracted.get(token.word, [token.word])
            tokens.append(token._replace(word=first))
            tokens += [Token(word, token.end, token.end, False) for word in others]
        return tokens

    def words_of(self, phrase: str) -> Words:
        """As a phrase is looked up: with no hyphen between words, and loosely with no article."""
        words = (token.word for token in self.cut(re.sub(r"(?<=\w)-(?=\w)", " ", phrase)))
        joined = " ".join(words).replace("' ", "'").split()  # as in "that 's"
        return tuple(word for word in joined if word not in self.articles)

    def _add(self, phrases: list[str], entry: Entry) -> None:
        for words in dict.fromkeys(
            self.words_of(form) for each in phrases for form in in_every_form(each)
        ):
            if words and entry[:2] not in (other[:2] for other in self.entries[words]):
                self.entries[words].append(entry)

    def _add_patterns(self) -> None:
        labels: set[str] = set()
        for construction in self.locale.constructions.values():
            if not self.exact and construction.term.only_said:
                continue
            loose = (*construction.reads, *construction.strains)
            others = construction.formerly if self.exact else loose
            for wording in (*construction.says, *others):
                for sequence, fields in sequences(wording.words):
                    if not self.exact:
                        kept = (label for label in sequence if not self._is_article(label))
                        sequence = tuple(_READ_AS_NAME.get(label, label) for label in kept)
                    self.patterns.add(sequence, Ending(construction, wording, fields))
                    labels.update(sequence)
        for label in sorted(labels):
            if label[0] == "<":
                self._add(alternatives(self.locale.lexicon["classes"][label[1:-1]]), Entry(label))
            elif label[0] != "{":
                self._add(label.removeprefix("(").removesuffix(")").split("|"), Entry(label))

    def _is_article(self, label: str) -> bool:
        return label[0] not in "{<(" and not any(map(self.words_of, in_every_form(label)))

    def _add_nouns(self, vocabulary: Vocabulary, language: Language) -> None:
        for noun in vocabulary.nouns:
            self._add([self.locale.word_for(noun, language)], Entry("{noun}", noun))
            self._add(self._formerly(noun), Entry("{noun}", noun))
        if self.exact:
            return
        own = {noun.name for noun in vocabulary.nouns}
        nouns = [*vocabulary.nouns, *(noun for noun in UNDERSTOOD_NOUNS if noun.name not in own)]
        senses = [(word, noun) for noun in nouns for word in self._words_for(noun, language)]
        for word, noun in senses:
            is_second = any(e.label == "{noun}" for e in self.entries.get(self.words_of(word), ()))
            liberties = (f"as {noun.name}",) if is_second else ()
            self._add([word], Entry("{noun}", noun, liberties))
        for word, noun in senses:
            self._add([self.locale.plural_of(word)], Entry("{noun}", noun, (PLURAL,)))

    def _formerly(self, noun: Noun) -> list[str]:
        former = self.locale.lexicon.get("former_nouns", {}).get(noun.name)
        return [former] if former else []

    def _words_for(self, noun: Noun, language: Language) -> list[str]:
        listed = self.locale.lexicon["nouns"].get(noun.name)
        said = self.locale.word_for(noun, language)
        return [said, *(alternatives(listed) if listed else ()), *noun.synonyms]

    def _add_symbols(self) -> None:
        for table in ("symbols", "nicknames"):
            for symbol, words in self.locale.lexicon[table].items():
                names = alternatives(words)
                self._add([*names, *map(self.locale.plural_of, names)], Entry(SYMBOL, symbol))


def _plain_words(words: str) -> frozenset[str]:
    return frozenset(as_heard(form) for each in alternatives(words) for form in in_every_form(each))


def stem_of(word: str) -> str:
    """The same for most forms of a word, in any language that inflects at the end."""
    return word[:STEM]


dictionary_for = lru_cache(maxsize=32)(Dictionary)
