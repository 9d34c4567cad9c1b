"""The sorted lists of one text's lines, words, tokens and marks, each built on first use."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from io import BytesIO
from itertools import accumulate, chain, compress, repeat
from operator import add, eq, sub

from msggen.source.characters import BLANKS, SPACING, CharacterKinds, Characters, joined_offsets
from msggen.source.items import Bounds, Items, Lines, Nest
from msggen.source.language import Language
from msggen.source.words import WORD, Words

PROSE = ("string", "comment")
# A longer text has no structures, which would take many seconds to find.
MOST_TOKENS = 1_000_000
_NOT_BLANK = re.compile(f"[^{BLANKS}]")
_NOT_SPACING = re.compile(f"[^{SPACING}]")
_LONE_CR = re.compile(rb"\r(?!\n)")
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
        self._listed: list[tuple[Bounds, Items] | None] = [None, None]
        self._structures: dict[str, Nest] = {}

    def fold(self, name: str) -> str:
        """A name in the form in which this language's names compare."""
        return unicodedata.normalize("NFC", name if self.language.case_matters else name.casefold())

    def fold_without_blanks(self, text: str) -> str:
        """The same for several tokens, which are alike however they are spaced."""
        return self.fold("".join(text.split()))

    @cached_property
    def lines(self) -> Lines:
        # BytesIO cuts lines in C, and never holds them all. The dot makes a last line, even empty.
        data = _LONE_CR.sub(b"\n", self.text.encode("ascii", "replace")) + b"."
        starts = array("i", accumulate(map(len, BytesIO(data)), initial=0))[:-1]
        lengths = map(len, map(bytes.rstrip, BytesIO(data), repeat(b"\r\n")))
        ends = array("i", map(add, starts, lengths))
        ends[-1] = len(self.text)
        return Lines(starts, ends, counted=bisect_right(starts, self.content_end))

    def line_of(self, offset: int) -> int:
        """The 0-based line that holds the offset."""
        return bisect_right(self.lines.starts, offset) - 1

    def without_trailing_blanks(self, start: int, end: int) -> int:
        return start + len(self.text[start:end].rstrip(SPACING))

    def touch(self, one: Bounds, other: Bounds) -> bool:
        """Whether only blanks and line ends lie between two stretches."""
        return not _NOT_SPACING.search(self.text, min(one[1], other[1]), max(one[0], other[0]))

    def is_inside_word(self, offset: int) -> bool:
        """Whether the characters on both sides of the offset belong to a word."""
        inside = 0 < offset < len(self.text)
        return inside and WORD.fullmatch(self.text, offset - 1, offset + 1) is not None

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

    @cached_property
    def characters(self) -> Characters:
        return Characters(self.text, self.lines, self.joined)

    def characters_in(self, scope: Bounds, *, blank: bool) -> Items:
        """The blanks of a stretch, or its other characters. Line ends are neither."""
        listed = self._listed[blank]
        if listed is None or listed[0] != scope:
            listed = self._listed[blank] = scope, self._character_kinds.within(scope, blank)
        return listed[1]

    @cached_property
    def _character_kinds(self) -> CharacterKinds:
        return CharacterKinds(self.text, self.joined)

    @cached_property
    def _tokens(self) -> tuple[Items, list[str]]:
        """The bounds and texts of the tokens. An accent goes with its base character."""
        ends, texts = self.syntax.cut_tokens()
        starts = array("i", map(sub, ends, map(len, texts)))
        if not self.joined or self.joined.isdisjoint(chain(starts, ends)):
            return Items(starts, ends), texts
        moved = (
            [self.widen(0, at)[1] for at in bounds] for bounds in zip(starts, ends, strict=True)
        )
        items = Items.of((start, end) for start, end in moved if start < end)
        return items, [self.text[slice(*items.bounds(at))] for at in range(items.size)]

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
            chosen = bytes(map(eq, self.token_kinds, repeat(kind)))
            self._kinds[kind] = _among(self.tokens.starts, self.tokens.ends, chosen)
        return self._kinds[kind]

    @cached_property
    def _words(self) -> Words:
        return Words(self.text, self.joined, self.fold, self.language.case_matters)

    @cached_property
    def words(self) -> Items:
        return self._words.items(self._doubtful_words)

    def _doubtful_words(self, start: int, end: int) -> list[int]:
        """Numbers, and the halves of point.x, or of don't and well-known in prose."""
        doubts = [match.start() for match in _NUMERIC_WORD.finditer(self.text, start, end)]
        for match in _JOINER.finditer(self.text, max(start - 1, 0), end + 2):
            if match[0] == "." or self.language.is_prose or self.kind_at(*match.span()) in PROSE:
                doubts += (match.start() - 1, match.end())
        return sorted(offset for offset in doubts if start <= offset < end)

    @cached_property
    def numbers(self) -> Items:
        """In doubt is any other word that starts with a digit, as in a string."""
        numbers = self.of_kind("number")
        others = set(map(re.Match.start, _NUMERIC_WORD.finditer(self.text)))
        others.difference_update(numbers.starts)
        outside = [at for at in sorted(others) if not numbers.holders(at, at + 1)]
        return Items(numbers.starts, numbers.ends, outside)

    def symbol(self, symbol: str) -> Items:
        """The tokens that are this symbol and its copies in strings and comments.

        Every copy that is not a token is in doubt, like the colon of `:=`.
        """
        if symbol not in self._symbols:
            self._symbols[symbol] = self._copies_of(symbol)
        return self._symbols[symbol]

    def _copies_of(self, symbol: str) -> Items:
        is_symbol = map(eq, self.token_texts, repeat(symbol))
        starts = array("i", compress(self.tokens.starts, is_symbol))
        doubts: list[int] = []
        if symbol.lower() != symbol.upper() or self.text.count(symbol) > len(starts):
            copies = re.finditer(re.escape(symbol), self.text, re.IGNORECASE)
            for start in sorted(set(map(re.Match.start, copies)).difference(starts)):
                bounds = start, start + len(symbol)
                for token, holder in self.tokens.holders(*bounds):
                    if holder != bounds:
                        doubts.append(start)
                    if holder == bounds or self.token_kinds[token] in PROSE:
                        starts.append(start)
            starts = array("i", sorted(starts))
        return Items(starts, array("i", map(len(symbol).__add__, starts)), doubts)

    def named(self, name: str) -> Items:
        """The words that have this name or, if it is no word, the tokens."""
        if name not in self._named:
            if WORD.fullmatch(name):
                self._named[name] = self._words.named(name)
            else:
                self._named[name] = self.symbol(name)
        return self._named[name]

    def structures(self, kind: str) -> Nest:
        """The things of a kind, such as "loop", that the language finds in the text."""
        if kind not in self._structures:
            is_too_long = len(self.text) > MOST_TOKENS and self.tokens.size > MOST_TOKENS
            self._structures[kind] = Nest(()) if is_too_long else self.syntax.structures(kind)
        return self._structures[kind]


def _among(starts: Sequence[int], ends: Sequence[int], chosen: bytes) -> Items:
    return Items(array("i", compress(starts, chosen)), array("i", compress(ends, chosen)))
