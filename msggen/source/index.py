"""The sorted lists of one text's lines, words, tokens and marks, each built on first use."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, compress
from operator import not_, sub

from msggen.source.characters import BLANKS, CHARACTER, SPACING, Characters, joined_offsets
from msggen.source.items import Bounds, Items, Lines, Nest
from msggen.source.language import Language
from msggen.source.words import WORD, cut_words

PROSE = ("string", "comment")
_BLANK_SET = frozenset(BLANKS)
_SPACING_SET = frozenset([*SPACING, "\r\n"])
_NOT_BLANK = re.compile(f"[^{BLANKS}]")
_NOT_SPACING = re.compile(f"[^{SPACING}]")
_LINE_END = re.compile(r"\r\n?|\n")
_NUMERIC_WORD = re.compile(r"\d(?<!\w\d)")
_JOINER = re.compile(r"['’.-](?<=\w.)(?=\w)")


class Index:
    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.language = language
        self.syntax = language.syntax(self)
        self.whole = (0, len(text))
        self.content_end = len(text.rstrip(SPACING))
        self._kinds: dict[str, Items] = {}
        self._symbols: dict[str, Items] = {}
        self._named: dict[str, Items] = {}
        self._listed: tuple[Bounds, list[Items]] | None = None
        self._structures: dict[str, Nest] = {}

    def fold(self, name: str) -> str:
        """A name in the form in which this language's names compare."""
        return unicodedata.normalize("NFC", name if self.language.case_matters else name.casefold())

    @cached_property
    def lines(self) -> Lines:
        breaks = [match.span() for match in _LINE_END.finditer(self.text)]
        starts = [0, *(end for _, end in breaks)]
        ends = [*(start for start, _ in breaks), len(self.text)]
        return Lines(starts, ends, counted=bisect_right(starts, self.content_end))

    def line_of(self, offset: int) -> int:
        """The 0-based line that holds the offset."""
        return bisect_right(self.lines.starts, offset) - 1

    def without_trailing_blanks(self, start: int, end: int) -> int:
        return start + len(self.text[start:end].rstrip(SPACING))

    def touch(self, one: Bounds, other: Bounds) -> bool:
        """Whether only blanks and line ends lie between two stretches."""
        return not _NOT_SPACING.search(self.text, min(one[1], other[1]), max(one[0], other[0]))

    def indentation(self, line: int) -> int:
        start, end = self.lines.bounds(line)
        text = _NOT_BLANK.search(self.text, start, end)
        return (text.start() if text else end) - start

    @cached_property
    def joined(self) -> set[int]:
        return joined_offsets(self.text)

    def widen(self, start: int, end: int) -> Bounds:
        """The least stretch of whole characters that covers the offsets. A point stays a point."""
        empty = start == end
        while self._splits(start):
            start -= 1
        while self._splits(end):
            end += 1
        return (start, start) if empty else (start, end)

    def _splits(self, offset: int) -> bool:
        return offset in self.joined or (offset > 0 and self.text.startswith("\r\n", offset - 1))

    def _cut(self, ends: Sequence[int], texts: list[str]) -> tuple[Items, list[str]]:
        """The bounds and texts of tokens or words. An accent goes with its base character."""
        starts = array("i", map(sub, ends, map(len, texts)))
        if not self.joined or self.joined.isdisjoint(chain(starts, ends)):
            return Items(starts, ends), texts
        moved = (
            [self.widen(0, at)[1] for at in bounds] for bounds in zip(starts, ends, strict=True)
        )
        items = Items.of((start, end) for start, end in moved if start < end)
        return items, [self.text[slice(*items.bounds(at))] for at in range(items.size)]

    @cached_property
    def characters(self) -> Characters:
        return Characters(self.text, self.lines, self.joined)

    def characters_in(self, scope: Bounds, *, blank: bool) -> Items:
        """The blanks of a stretch, or its other characters. Line ends are neither."""
        listed = self._listed
        if listed is None or listed[0] != scope:
            characters = CHARACTER.findall(self.text, *scope)
            offsets = array("i", accumulate(map(len, characters), initial=scope[0]))
            blanks = list(map(_BLANK_SET.__contains__, characters))
            others = list(map(not_, map(_SPACING_SET.__contains__, characters)))
            listed = self._listed = (
                scope,
                [_among(offsets, offsets[1:], c) for c in (others, blanks)],
            )
        return listed[1][blank]

    @cached_property
    def _tokens(self) -> tuple[Items, list[str]]:
        return self._cut(*self.syntax.cut_tokens())

    @cached_property
    def tokens(self) -> Items:
        return self._tokens[0]

    @cached_property
    def token_texts(self) -> list[str]:
        return self._tokens[1]

    @cached_property
    def token_kinds(self) -> list[str]:
        return self.syntax.token_kinds(self.token_texts)

    def kind_at(self, start: int, end: int) -> str | None:
        """The kind of the token that holds the stretch."""
        for token, _ in self.tokens.holders(start, end):
            return self.token_kinds[token]
        return None

    def of_kind(self, kind: str) -> Items:
        if kind not in self._kinds:
            chosen = list(map(kind.__eq__, self.token_kinds))
            self._kinds[kind] = _among(self.tokens.starts, self.tokens.ends, chosen)
        return self._kinds[kind]

    @cached_property
    def _words(self) -> tuple[Items, list[str]]:
        return self._cut(*cut_words(self.text))

    @cached_property
    def words(self) -> Items:
        """In doubt are numbers, and the halves of point.x, or of don't and well-known in prose."""
        doubts = [match.start() for match in _NUMERIC_WORD.finditer(self.text)]
        for match in _JOINER.finditer(self.text):
            if match[0] == "." or self.language.is_prose or self.kind_at(*match.span()) in PROSE:
                doubts += (match.start() - 1, match.end())
        words = self._words[0]
        return Items(words.starts, words.ends, sorted(doubts))

    @cached_property
    def numbers(self) -> Items:
        """In doubt is any other word that starts with a digit, as in a string."""
        numbers, words = self.of_kind("number"), self.words
        doubts = [at for at in words.doubts if self.text[at].isdigit()]
        outside = [at for at in doubts if not numbers.holders(at, at + 1)]
        return Items(numbers.starts, numbers.ends, outside)

    def symbol(self, symbol: str) -> Items:
        """The tokens that are this symbol and its copies in strings and comments.

        Every copy that is not a token is in doubt, like the colon of `:=`.
        """
        if symbol not in self._symbols:
            found: list[Bounds] = []
            doubts: list[int] = []
            for match in re.finditer(re.escape(symbol), self.text, re.IGNORECASE):
                bounds = match.span()
                for token, holder in self.tokens.holders(*bounds):
                    if holder != bounds:
                        doubts.append(bounds[0])
                    if holder == bounds or self.token_kinds[token] in PROSE:
                        found.append(bounds)
            self._symbols[symbol] = Items.of(found, doubts)
        return self._symbols[symbol]

    @cached_property
    def _words_by_name(self) -> dict[str, list[int]]:
        texts = self._words[1]
        grouped: dict[str, list[int]] = defaultdict(list)
        group_of = {text: grouped[self.fold(text)] for text in set(texts)}
        for word, text in enumerate(texts):
            group_of[text].append(word)
        return grouped

    def named(self, name: str) -> Items:
        """The words that have this name or, if it is no word, the tokens."""
        if name not in self._named:
            if WORD.fullmatch(name):
                words = self._words_by_name.get(self.fold(name), ())
                self._named[name] = Items.of(map(self.words.bounds, words))
            else:
                self._named[name] = self.symbol(name)
        return self._named[name]

    def structures(self, kind: str) -> Nest:
        """The things of a kind, such as "loop", that the language finds in the text."""
        if kind not in self._structures:
            self._structures[kind] = self.syntax.structures(kind)
        return self._structures[kind]

    def routine_name(self, start: int) -> str:
        """The name of the routine that starts at the offset."""
        return self.text[slice(*self.syntax.name_of((start, start)) or (0, 0))]

    @cached_property
    def routines_by_name(self) -> dict[tuple[str, str], list[Bounds]]:
        grouped = defaultdict(list)
        for kind in ("procedure", "function"):
            routines = self.structures(kind)
            for start, end in zip(routines.starts, routines.ends, strict=True):
                grouped[kind, self.fold(self.routine_name(start))].append((start, end))
        return dict(grouped)


def _among(starts: Sequence[int], ends: Sequence[int], chosen: list[bool]) -> Items:
    return Items(array("i", compress(starts, chosen)), array("i", compress(ends, chosen)))
