"""The lattice of a person's own phrase, where code needs no quotes and a word may be misspelt."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from msggen.source.index import PROSE, Index
from msggen.source.per_text import per_text
from msggen.source.runs import Runs, as_heard, runs_of
from msggen.source.words import WORD
from msggen.wording.dictionary import SYMBOL, stem_of
from msggen.wording.lattice import Lattice
from msggen.wording.numbers import numbers_of
from msggen.wording.tokens import QUOTE_MARKS, Token

BLANK = "␣"
"""It stands for the new code of an edit, so that the words on either side stay apart."""
_SENTENCE_MARKS = frozenset(",.?!…")
_NUMBERED = re.compile(r"([^\W\d_]{1,5})(\d+)")
# How many words may make up one dictated name, such as "c r t", and how many one run of code.
_LONGEST_JOIN = 8
_LONGEST_RUN = 60
_SHORTEST_MISSPELT = 4
_LONG_WORD = 8


class _Piece(NamedTuple):
    """Some tokens, up to `stop`, read as a piece of code. It is `typed` if it is just as given."""

    stop: int
    text: str
    typed: bool


class LooseLattice(Lattice):
    def _cut(self, phrase: str) -> list[Token]:
        """ "L12" is "L 12", unless the program has such a name."""
        runs, tokens = runs_of(self.index), []
        for token in self.dictionary.cut(phrase):
            match = _NUMBERED.fullmatch(token.word)
            if match and (match[1],) in self.dictionary.entries and not runs.code_of(token.word):
                middle = token.start + len(match[1])
                tokens.append(Token(match[1], token.start, middle, token.glued))
                tokens.append(Token(match[2], middle, token.end, True))
            else:
                tokens.append(token)
        return tokens

    def _respell(self) -> None:
        """A word that nothing explains is taken for a word of the lexicon or the program."""
        dictionary, runs = self.dictionary, runs_of(self.index)
        numbers = numbers_of(dictionary.locale).words
        self.respelt: dict[int, str] = {}
        for at, word in enumerate(self.words):
            if self.quoted[at] or len(word) < _SHORTEST_MISSPELT or not word.isalpha():
                continue
            is_known = word in numbers or stem_of(word) in dictionary.acts or runs.code_of(word)
            if is_known or word in dictionary.fillers:
                continue
            most = 1 if len(word) < _LONG_WORD else 2
            for known in (dictionary.known_words, _code_words(self.index).names, numbers.keys()):
                if near := process.extractOne(word, known, scorer=OSA.distance, score_cutoff=most):
                    self.words[at] = near[0]
                    # A long word that is one letter off is hardly any other word.
                    free_slips = 1 if len(word) >= _LONG_WORD else 0
                    if near[1] > free_slips:
                        self.respelt[at] = word
                    break

    def _add_names(self) -> None:
        runs, count = runs_of(self.index), len(self.tokens)
        pieces = [self._pieces_at(at, runs) for at in range(count)]
        for at, word in enumerate(self.words):
            if self.quoted[at]:
                continue
            is_spare = word in self.dictionary.articles or word in self.dictionary.fillers
            if is_spare or self.is_sentence_mark(at) or word in QUOTE_MARKS:
                self.optional[at] = True
            if not self.is_sentence_mark(at):
                self._add_runs(at, pieces, runs)
        self._settle_line_numbers()
        self._doubt_nouns_that_are_names()
        self._add_liberty_of_spelling()
        reach = 0
        for at, edges in enumerate(self.edges):
            with_values = (e for e in edges if e.value is not None and e.label != "{usage}")
            firm = [edge.stop for edge in with_values if _WEAK.isdisjoint(edge.liberties)]
            reach = max([reach, *firm])
            is_needed = reach > at or self.words[at] in (*self.dictionary.negations, BLANK)
            self.skippable[at] = not (is_needed or self.optional[at])

    def is_sentence_mark(self, at: int) -> bool:
        """A comma or full stop that hangs on the word before it and has nothing after it."""
        is_last = at + 1 == len(self.tokens) or not self.tokens[at + 1].glued
        if self.words[at] in "¿¡":
            return True
        return self.words[at] in _SENTENCE_MARKS and self.tokens[at].glued and is_last

    def _pieces_at(self, start: int, runs: Runs) -> list[_Piece]:
        is_as_typed = self.words[start] == self.tokens[start].word
        text = self.text_of(start, start + 1) if is_as_typed else self.words[start]
        symbols = [edge for edge in self.edges[start] if edge.label == SYMBOL]
        named = [_Piece(edge.stop, edge.value, False) for edge in symbols]
        joined = [] if self.quoted[start] else list(self._joined(start, runs))
        return [_Piece(self.end_of_word(start), text, True), *named, *joined]

    def _joined(self, start: int, runs: Runs) -> Iterator[_Piece]:
        """The names of the program that several words make when they are run together."""
        locale, spellings = self.dictionary.locale, [""]
        heard_as, numbers = locale.lexicon["heard_as"], numbers_of(locale).words
        for at in range(start, min(start + _LONGEST_JOIN, len(self.words))):
            word = self.respelt.get(at, self.words[at])
            if not word[0].isalnum() or word in self.dictionary.articles:
                return
            forms = [word]
            if word in heard_as:
                forms.append(heard_as[word])
            if at > start and word in numbers:
                forms.append(str(numbers[word][0]))
            spellings = [begun + form for begun in spellings for form in forms]
            spellings = [each for each in spellings if each and runs.some_word_starts_with(each)]
            if not spellings:
                return
            new = (whole for whole in spellings if whole != word and runs.code_of(whole))
            yield from (_Piece(at + 1, whole, False) for whole in new)

    def _add_runs(self, start: int, pieces: list[list[_Piece]], runs: Runs) -> None:
        """Each run of the program's text that starts at a token, whether typed or dictated."""
        waiting, seen = [(start, "", "", True)], set()
        while waiting:
            at, text, code, typed = waiting.pop()
            for piece in pieces[at] if at < min(len(pieces), start + _LONGEST_RUN) else ():
                more = runs.code_of(piece.text)
                longer = code + more
                if more and (piece.stop, longer) not in seen and runs.exists(longer):
                    seen.add((piece.stop, longer))
                    apart = text[-1:].isalnum() and piece.text[0].isalnum()
                    whole = f"{text} {piece.text}" if apart else text + piece.text
                    waiting.append((piece.stop, whole, longer, typed and piece.typed))
                    self._add_name(start, piece.stop, whole, typed and piece.typed)
        # A sign may be named although the program lacks it, and a letter although it is no word.
        for stop, text, is_typed in pieces[start]:
            if not (is_typed or text[0].isalnum() or text == "_" or self.is_in_program(text)):
                self.add("{name}", start, stop, text, "not in the program")
            is_part = len(text) == 1 and (text.isalpha() or text == "_") and not runs.code_of(text)
            if is_part and text not in self.dictionary.fillers:
                self.add("{name}", start, stop, text, "letter")

    def _add_name(self, start: int, stop: int, text: str, typed: bool) -> None:
        dictionary, atoms = self.dictionary, WORD.findall(text)
        is_noun = any(edge.label == "{noun}" and edge.stop == stop for edge in self.edges[start])
        if self.is_sentence_mark(stop - 1) or (is_noun and len(text) == 1 and not atoms):
            return
        in_code = all(as_heard(atom) in _code_words(self.index).heard for atom in atoms)
        words = self.words[start:stop]
        is_talk = typed and all(
            word in dictionary.grammar_words
            or word in dictionary.fillers
            or word in dictionary.articles
            for word in words
        )
        if is_talk and not in_code and (len(words) == 1 or words[-1] in dictionary.articles):
            is_mentioned = any(edge.label == "{noun}" for edge in self.edges[start - 1])
            if not (start and is_mentioned):
                return
        if in_code and (is_noun or self._follows_an_article(start)):
            is_talk = False  # "The for" and "row" name the program's own words, as likely as not.
        is_pronoun = any(edge.label == "<one>" for edge in self.edges[start]) and not typed
        # In Portuguese, "a vírgula" is the comma, and not the code `a,`.
        is_talk |= not typed and len(words) > 1 and words[0] in dictionary.articles
        liberties = ("also talk",) * (is_talk or is_pronoun) + ("only in prose",) * (not in_code)
        self.add("{name}", start, stop, text, *liberties)

    def _settle_line_numbers(self) -> None:
        """In "line 12" the noun is not every line, and the figure is no code."""
        for edges, following in pairwise(self.edges):
            is_line = any(edge.label == "<line>" and edge.stop == edge.start + 1 for edge in edges)
            is_noun = any(edge.label == "{noun}" for edge in edges)
            if is_line and is_noun and any(edge.label == "{number}" for edge in following):
                edges[:] = [edge for edge in edges if edge.label != "{noun}"]
                following[:] = [edge for edge in following if edge.label in ("{number}", "{rank}")]

    def _doubt_nouns_that_are_names(self) -> None:
        """With no article, "row" is more likely the program's `row` than any line."""
        for at, edges in enumerate(self.edges):
            if self.words[at] in _code_words(self.index).heard and not self._follows_an_article(at):
                for number, edge in enumerate(edges):
                    if edge.label == "{noun}" and edge.stop == at + 1:
                        edges[number] = edge._replace(liberties=(*edge.liberties, "also a name"))

    def _follows_an_article(self, at: int) -> bool:
        return at > 0 and self.words[at - 1] in self.dictionary.articles

    def _add_liberty_of_spelling(self) -> None:
        for edges in self.edges if self.respelt else ():
            for number, edge in enumerate(edges):
                if any(edge.start <= at < edge.stop for at in self.respelt):
                    edges[number] = edge._replace(liberties=(*edge.liberties, "misspelt"))


# A word that has only such readings may as well be chat.
_WEAK = frozenset({"only in prose", "misspelt", "also talk", "letter", "not in the program"})


class _CodeWords(NamedTuple):
    names: list[str]
    heard: frozenset[str]


@per_text
def _code_words(index: Index) -> _CodeWords:
    """The words that stand outside strings and comments."""
    kinds = dict(zip(index.token_texts, index.token_kinds, strict=True))
    code = " ".join(text for text, kind in kinds.items() if kind not in PROSE)
    heard = frozenset(map(as_heard, WORD.findall(code)))
    return _CodeWords(sorted(heard), heard)
