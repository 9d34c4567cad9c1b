"""All that each word or run of words in a phrase may be, before any grammar is applied."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from msggen.english.dictionary import LEAD_IN, SIGN_OFF, SYMBOL, Dictionary
from msggen.english.lexicon import HESITATIONS, SYMBOL_WORDS
from msggen.english.meanings.values import Name, Node
from msggen.english.names import Piece, joined_pieces, runs_from
from msggen.english.numbers import is_number_word, numbers_at
from msggen.english.tokens import QUOTE_MARKS, Token, cut, quotations
from msggen.source.runs import Runs

_SENTENCE_MARKS = frozenset(",.?!")
_LINKS = frozenset({"of", "in", "on", "at", "to", "and", "or", "with", "before", "after"})
_ASIDE_OPENERS = frozenset(
    {
        "the",
        "not",
        "no",
        "just",
        "only",
        "without",
        "with",
        "including",
        "on",
        "in",
        "line",
        "whole",
    }
)
_LIKELY_KEYWORDS = frozenset({"begin", "end", "for", "do", "then", "else", "until", "var"})
_SORTS_OF_STATEMENT = frozenset({"for", "do", "while", "if", "case", "with", "repeat"})
_AREA_WORDS = frozenset(
    "line lines row ln procedure function method class record branch program file".split()  # noqa: SIM905
)


@dataclass
class _Position:
    """What starts at one token. One that is `optional` may be passed over."""

    nodes: list[Node] = field(default_factory=list)
    optional: bool = False
    is_quoted: bool = False
    lead_in_stops: list[int] = field(default_factory=list)
    sign_off_stops: list[int] = field(default_factory=list)


def _with_asides_as_commas(tokens: list[Token]) -> list[str]:
    """The words, with commas for the brackets of a last aside, as in "x (not the comma)"."""
    words = [token.word for token in tokens]
    end = len(words) - 1 - (words[-1] in _SENTENCE_MARKS)
    openers = [at for at in range(1, end - 2) if words[at] == "(" and not tokens[at].glued]
    if openers and words[end] == ")" and words[openers[-1] + 1] in _ASIDE_OPENERS:
        words[openers[-1]] = words[end] = ","
    return words


class Lattice:
    """With no `runs`, the phrase is read with no regard to the names in the program."""

    def __init__(self, phrase: str, dictionary: Dictionary, runs: Runs | None) -> None:
        self._phrase = phrase
        self._dictionary = dictionary
        self.tokens = cut(phrase)
        self.words = _with_asides_as_commas(self.tokens)
        self.positions = [_Position() for _ in self.tokens]
        self._pieces = [
            [Piece(at + 1, self._text(token), True)] for at, token in enumerate(self.tokens)
        ]
        self._noun_words: set[int] = set()
        self._symbol_words: set[int] = set()
        if runs:
            self._add_quotations(runs)
        for at, position in enumerate(self.positions):
            if not position.is_quoted:
                position.optional = self._is_optional(at)
                self._add_entries(at)
                self._add_numbers(at)
        if runs:
            self._add_names(runs)

    def starts(self) -> set[int]:
        """The tokens at which the phrase proper may start, after words such as "you mean"."""
        found = {0}
        for at, position in enumerate(self.positions):
            if at in found:
                if not self._is_mentioned(at):
                    found.update(position.lead_in_stops)
                if position.optional or self._is_interjection(at):
                    found.add(at + 1)
        return found

    def stops(self) -> set[int]:
        """The tokens before which it may stop, ahead of words such as "please"."""
        found = {len(self.tokens)}
        for at in reversed(range(len(self.tokens))):
            position = self.positions[at]
            is_closing = position.optional or self.words[at] in _SENTENCE_MARKS
            signs_off = found.intersection(position.sign_off_stops) and not self._is_mentioned(at)
            if (is_closing and at + 1 in found) or signs_off:
                found.add(at)
        return found

    def unknown_word(self) -> str:
        """The first word that is neither English that is understood nor in the program."""
        reach = 0
        for at, position in enumerate(self.positions):
            stops = [node.stop for node in position.nodes if node.label != "{title}"]
            reach = max([reach, *stops, *position.lead_in_stops, *position.sign_off_stops])
            if reach <= at and not position.optional and self.words[at][0].isalnum():
                return self._text(self.tokens[at])
        return ""

    def _text(self, token: Token) -> str:
        return self._phrase[token.start : token.end]

    def _add(self, label: str, start: int, stop: int, value: Any = None, doubt: float = 0) -> None:
        self.positions[start].nodes.append(Node(label, start, stop, value, doubt))

    def text_of(self, start: int, stop: int) -> str:
        return self._phrase[self.tokens[start].start : self.tokens[stop - 1].end]

    def names_an_area(self, start: int, stop: int) -> bool:
        """Whether the words say by themselves where in the program to look."""
        return any(
            self.words[at] in _AREA_WORDS and not self.positions[at].is_quoted
            for at in range(start, stop)
        )

    def _is_optional(self, at: int) -> bool:
        word = self.words[at]
        if word == "-":
            return self._is_hyphen(at)
        return word in ("the", ",", "…") or word in HESITATIONS

    def _is_hyphen(self, at: int) -> bool:
        if not (0 < at < len(self.tokens) - 1 and self.tokens[at].glued):
            return False
        return self.words[at - 1][-1].isalpha() and self.words[at + 1][0].isalpha()

    def _is_interjection(self, at: int) -> bool:
        """ "No, the comma" names a place, but "no comma" does not."""
        following = self.words[at + 1] if at + 1 < len(self.words) else ""
        if self.words[at] == "right":  # "Right on line 8" may be a dictated `write`.
            return following in (",", ".", "!", "the", "i", "it")
        if self.words[at] in ("no", "nope"):
            return following in (",", ".", "!", "the", "i", "no", "it", "line", "on", "in")
        return self.words[at] in _SENTENCE_MARKS and at > 0 and self.tokens[at].glued

    def _add_quotations(self, runs: Runs) -> None:
        def is_in_program(text: str) -> bool:
            return bool(code := runs.code_of(text)) and runs.exists(code)

        for start, ways in quotations(self._phrase, self.tokens, is_in_program).items():
            after_article = start > 0 and self.words[start - 1] == "the"
            for rank, way in enumerate(ways):
                name = Name(way.text, quoted=True, after_article=after_article)
                self._add("{name}", start, way.stop, name, doubt=min(rank, 1))
                self._add("{title}", start, way.stop, name)
            for at in range(start, ways[0].stop):
                self.positions[at].is_quoted = True

    def _add_entries(self, start: int) -> None:
        entries, beginnings = self._dictionary.entries, self._dictionary.beginnings
        position = self.positions[start]
        if self.words[start][0].isalpha():
            self._add("{title}", start, start + 1, Name(self._text(self.tokens[start])))
        if self.words[start] == "a" and any(t.glued for t in self.tokens[start + 1 : start + 2]):
            return  # It starts `a,b` or `a[1]`, and is no article.
        if self.words[start] in _LINKS and self.words[start - 1 : start] == ["the"]:
            return  # "The in" and "the and" are words of the program.
        words: tuple[str, ...] = ()
        for at in range(start, len(self.words)):
            if self.positions[at].is_quoted:
                return
            if words and self.words[at] in ("the", "-", "…") and self._is_optional(at):
                continue
            words += (self.words[at],)
            found = entries.get(words, ())
            is_noun = any(entry.label == "{noun}" for entry in found)
            if is_noun and at == start:
                self._noun_words.add(start)
            for label, value in found:
                if label == LEAD_IN:
                    position.lead_in_stops.append(at + 1)
                elif label == SIGN_OFF:
                    position.sign_off_stops.append(at + 1)
                elif label == SYMBOL:
                    self._pieces[start].append(Piece(at + 1, value, False))
                    if at == start:
                        self._symbol_words.add(start)
                    if not is_noun:
                        self._add("{name}", start, at + 1, Name(value))
                elif (doubt := self._doubt_of_entry(label, start, at + 1)) is not None:
                    self._add(label, start, at + 1, value, doubt)
            if words not in beginnings:
                return

    def _doubt_of_entry(self, label: str, start: int, stop: int) -> float | None:
        """How unlikely the words are to have this English sense. None rules it out."""
        if label == "{edge}" and self.text_of(start, stop) == "END":
            return 1.5  # In capitals it is more likely the keyword.
        if label == "{noun}" and (self._is_called_a_word(start) or self._numbers_a_line(stop - 1)):
            return None  # "The word test" is no condition.
        if label in ("{verb}", "{usage}") and self._is_called_a_word(start):
            return 1.0  # "The word read" is more likely `read` than a word that is read.
        return 0.0

    def _numbers_a_line(self, at: int) -> bool:
        """In "line 12", the word does not also stand for every line, with a 12 in it."""
        if self.words[at] != "line" or at + 1 == len(self.words):
            return False
        found = list(numbers_at(self.words, at + 1))
        return bool(found) and not any(is_ordinal for _, _, is_ordinal in found)

    def _add_numbers(self, start: int) -> None:
        words = self.words
        found = list(numbers_at(words, start))
        if words[start] == "a" and start + 1 < len(words) and words[start + 1] == "hundred":
            found = list(numbers_at(words, start + 1))
        for stop, value, is_ordinal in found:
            # "Line twenty one" is hardly the 1 on line 20.
            doubt = 0.0 if stop == found[-1][0] else 2.0
            if is_ordinal:
                self._add("{rank}", start, stop, value, doubt)
                if last := self._to_last(stop):
                    self._add("{rank}", start, last, -value, doubt)
            else:
                self._add("{number}", start, stop, value, doubt)
                if not words[start].isdigit():
                    self._pieces[start].append(Piece(stop, str(value), False))
                figure = words[start] if words[start].isdigit() else str(value)
                if words[start:stop] == ["one"]:
                    doubt += 0.25  # In an answer, "the first one" is hardly the first 1.
                self._add("{name}", start, stop, Name(figure, is_figure=True), doubt)
        run = words[start : start + 3]
        if len(run) == 3 and run[1] == ":" and run[0].isdecimal() and run[2].isdecimal():
            self._add("{position}", start, start + 3, (int(run[0][:15]), int(run[2][:15])), 0.5)

    def _to_last(self, at: int) -> int:
        """The end of the words that turn "second" into "second to last", or 0."""
        for stop in range(at, min(at + 6, len(self.words))):
            if self.words[stop] == "last":
                return stop + 1
            if self.words[stop] not in ("-", "to", "from", "the"):
                break
        return 0

    def _add_names(self, runs: Runs) -> None:
        for start, position in enumerate(self.positions):
            if self.words[start][0].isalpha() and not position.is_quoted:
                self._pieces[start] += joined_pieces(self.words, start, runs)
        for start, position in enumerate(self.positions):
            opens_quotation = any(node.label == "{name}" for node in position.nodes)
            if (position.is_quoted and not opens_quotation) or self._is_sentence_mark(start):
                continue
            taken = {
                (node.stop, node.value.text) for node in position.nodes if node.label == "{name}"
            }
            quoted_stops = {node.stop for node in position.nodes} if position.is_quoted else set()
            for stop, name, typed in runs_from(start, self._pieces, runs):
                is_symbol_noun = not typed and len(name.text) == 1 and not name.text.isalnum()
                if (
                    (stop, name.text) not in taken
                    and stop not in quoted_stops
                    and not is_symbol_noun
                ):
                    self._add_name(start, stop, name, typed)
            self._add_substring(start)
        self._forgive_lone_quote_marks()

    def _add_name(self, start: int, stop: int, name: Name, typed: bool) -> None:
        """Words of the grammar are names only if nothing else fits, as the 'in' of a comment."""
        if self._dangles(start):
            return
        if self.words[start:stop] == ["the"] and self.words[start - 1] not in ("the", "word"):
            return
        english = sum(word in self._dictionary.grammar_words for word in self.words[start:stop])
        doubt = 0.0
        if stop == start + 1 and start > 0 and self.words[start - 1] in ("word", "keyword"):
            doubt = 0.25 if english else 0.0
        elif stop == start + 1 and self._names_a_sort(start):
            name = replace(name, in_code=True)
        elif stop == start + 1 and start in self._noun_words:
            # "The number in line 5" is how a numeral is said. Other wordings may mean a variable.
            before = self.words[max(start - 2, 0) : start]
            follows_article = "the" in before or before[-1:] == ["last"]
            is_followed = self.words[stop : stop + 1] == ["on"] or stop in self._noun_words
            doubt = 1.0 if follows_article and not is_followed else 0.0
            name = replace(name, in_code=doubt == 0)
        elif stop == start + 1 and start in self._symbol_words and typed:
            name = replace(name, in_code=True)  # A variable may be called `addition`.
        elif stop == start + 1 and is_number_word(self.words[start]):
            doubt = 0.25  # A comment may have the word "second".
        elif english and typed:
            doubt = 1.0 if english < stop - start or english == 1 else 2.0
            if stop == start + 1 and self.words[start] in _LIKELY_KEYWORDS:
                doubt = 0.5
        elif english and not name.text.endswith("ln"):
            doubt = 0.5
        if self._is_sentence_mark(stop - 1):
            doubt += 1
        self._add("{name}", start, stop, name, doubt)

    def _names_a_sort(self, at: int) -> bool:
        """As the "for" of "the first for loop" does."""
        is_sorted = self.words[at + 1 : at + 2] in (["loop"], ["statement"])
        return is_sorted and self.words[at] in _SORTS_OF_STATEMENT

    def _dangles(self, at: int) -> bool:
        """In "line 3 of", the speaker was cut off, and did not mean the keyword `of`."""
        is_last_link = at == len(self.words) - 1 and self.words[at] in _LINKS
        return is_last_link and at > 0 and not self._is_mentioned(at)

    def _is_mentioned(self, at: int) -> bool:
        """ "The and" and "the word then" name words of the program."""
        return self.words[at - 1 : at] == ["the"] or self._is_called_a_word(at)

    def _is_called_a_word(self, at: int) -> bool:
        return self.words[max(at - 2, 0) : at] in (["the", "word"], ["the", "keyword"])

    def _add_substring(self, start: int) -> None:
        """A letter, or a few, may be named although they are no word of the program."""
        word, position = self.words[start], self.positions[start]
        is_known = any(n.label == "{name}" and n.stop == start + 1 for n in position.nodes)
        is_english = len(word) > 1 and word in self._dictionary.grammar_words
        is_taken = is_known or is_english or position.is_quoted or position.optional
        if len(word) <= 3 and not is_taken and (word.isalnum() or word in SYMBOL_WORDS):
            self._add("{name}", start, start + 1, Name(self._text(self.tokens[start])))

    def _is_sentence_mark(self, at: int) -> bool:
        """A comma or full stop that hangs on the word before it and has nothing after it."""
        is_last = at + 1 == len(self.tokens) or not self.tokens[at + 1].glued
        return self.words[at] in _SENTENCE_MARKS and self.tokens[at].glued and is_last

    def _forgive_lone_quote_marks(self) -> None:
        """A quote mark with no partner, at either end of a name, is taken for a slip."""
        ending_at: dict[int, list[Node]] = defaultdict(list)
        for position in self.positions:
            for node in position.nodes:
                if node.label == "{name}":
                    ending_at[node.stop].append(node)
        for at, position in enumerate(self.positions):
            if self.words[at] not in QUOTE_MARKS or position.is_quoted:
                continue
            if self.tokens[at].glued:
                for node in ending_at[at]:
                    self._add("{name}", node.start, at + 1, node.value, node.doubt - 0.25)
            elif at + 1 < len(self.tokens) and self.tokens[at + 1].glued:
                for node in self.positions[at + 1].nodes:
                    if node.label == "{name}":
                        self._add("{name}", at, node.stop, node.value, node.doubt - 0.25)
