"""All that each word or run of words in a phrase may be, before any grammar is applied."""

import re
from typing import Any, NamedTuple

from msggen.operators.terms.evaluator import Liberties
from msggen.source.index import Index
from msggen.source.runs import runs_of
from msggen.wording.dictionary import SYMBOL, Dictionary
from msggen.wording.locale import alternatives
from msggen.wording.numbers import Number, numbers_of
from msggen.wording.tokens import Token, quotations

_THOUSANDS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})\b")


class Edge(NamedTuple):
    """The tokens from `start` up to `stop`, as something that a pattern may ask for."""

    label: str
    start: int
    stop: int
    value: Any = None
    liberties: Liberties = ()


class Lattice:
    """The words of the lexicon, the numbers and the quotations. That is all for exact reading."""

    def __init__(self, phrase: str, dictionary: Dictionary, index: Index) -> None:
        self.phrase = phrase
        self.dictionary = dictionary
        self.index = index
        self.tokens = self._cut(phrase)
        self.words = [token.word for token in self.tokens]
        self.edges: list[list[Edge]] = [[] for _ in self.tokens]
        self.quoted = [False] * len(self.tokens)
        self.optional = [self._is_hyphen(at) for at in range(len(self.tokens))]
        """The tokens that are passed over at no price."""
        self.skippable = [False] * len(self.tokens)
        """Those that may be passed over at a price."""
        self._add_quotations()
        self._respell()
        for at in range(len(self.tokens)):
            if not self.quoted[at]:
                self._add_entries(at)
                self._add_numbers(at)
        self._add_names()

    def text_of(self, start: int, stop: int) -> str:
        return self.phrase[self.tokens[start].start : self.tokens[stop - 1].end]

    def end_of_word(self, at: int) -> int:
        """The next token, or the one after it if that is the second half of a contraction."""
        return at + 1 + any(token.start == token.end for token in self.tokens[at + 1 : at + 2])

    def add(self, label: str, start: int, stop: int, value: Any, *liberties: str) -> None:
        self.edges[start].append(Edge(label, start, stop, value, liberties))

    def _cut(self, phrase: str) -> list[Token]:
        return self.dictionary.cut(phrase)

    def _respell(self) -> None:
        """Exact reading takes each word as it stands."""

    def _is_hyphen(self, at: int) -> bool:
        tokens = self.tokens
        if tokens[at].word != "-" or not (0 < at < len(tokens) - 1 and tokens[at].glued):
            return False
        return tokens[at - 1].word[-1].isalpha() and tokens[at + 1].word[0].isalpha()

    def is_in_program(self, text: str) -> bool:
        runs = runs_of(self.index)
        return bool(code := runs.code_of(text)) and runs.exists(code)

    def _add_quotations(self) -> None:
        for start, ways in quotations(self.phrase, self.tokens, self.is_in_program).items():
            for rank, way in enumerate(ways):
                liberties = ("farther quote mark",) if rank and not self.dictionary.exact else ()
                self.add("{name}", start, way.stop, way.text, *liberties)
                self.add("{title}", start, way.stop, way.text)
            for at in range(start, ways[0].stop):
                self.quoted[at], self.optional[at] = True, False

    def _add_entries(self, start: int) -> None:
        dictionary = self.dictionary
        words: tuple[str, ...] = ()
        for at in range(start, len(self.words)):
            if self.quoted[at]:
                return
            if words and (self.words[at] in dictionary.articles or self._is_hyphen(at)):
                continue
            words += (self.words[at],)
            for label, value, liberties in dictionary.entries.get(words, ()):
                self.add(label, start, at + 1, value, *liberties)
            if words not in dictionary.beginnings:
                return

    def _add_numbers(self, start: int) -> None:
        found = numbers_of(self.dictionary.locale).starting_at(self.words, start)
        is_line = any(edge.label == "<line>" for edge in self.edges[start - 1]) and start > 0
        if is_line and (grouped := _THOUSANDS.match(self.phrase, self.tokens[start].start)):
            found = [Number(start + 3, int(grouped[1] + grouped[2]), False)]
        for stop, value, is_ordinal, is_spelt in found:
            # "Line twenty one" is hardly the 1 on line 20.
            liberties = ("shorter number",) * (stop < found[-1].stop) + ("digits",) * is_spelt
            if is_ordinal:
                self.add("{rank}", start, stop, value, *liberties)
                for last in self._ends_of_from_last(stop):
                    self.add("{rank}", start, last, -value, *liberties)
            else:
                self.add("{number}", start, stop, value, *liberties)
                self.add("{amount}", start, stop, value, *liberties)
                figure = self.words[start] if self.words[start].isdecimal() else str(value)
                self.add(
                    "{figure}" if self.dictionary.exact else SYMBOL, start, stop, figure, *liberties
                )

    def _ends_of_from_last(self, start: int) -> list[int]:
        """Where the words end that turn "second" into "second to last"."""
        dictionary = self.dictionary
        following = [
            at
            for at in range(start, min(start + 6, len(self.words)))
            if self.words[at] != "-" and self.words[at] not in dictionary.articles
        ]
        ends = []
        for pattern in alternatives(dictionary.locale.lexicon["numbers"]["from_last"]):
            wanted = pattern.split()[1:]
            if [self.words[at] for at in following[: len(wanted)]] == wanted:
                ends.append(following[len(wanted) - 1] + 1)
        return ends

    def _add_names(self) -> None:
        """Only a routine's name and a statement's keyword are said with no quotes."""
        for at, word in enumerate(self.words):
            text = self.text_of(at, at + 1)
            if text and not self.quoted[at] and (word[0].isalpha() or word[0] == "_"):
                self.add("{title}", at, self.end_of_word(at), text)
                self.add("{keyword}", at, self.end_of_word(at), text)
