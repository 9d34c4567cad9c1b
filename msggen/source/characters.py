"""Characters as a reader sees them: CRLF is one, and so is a letter with its accents."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

import regex

from msggen.source.items import Bounds, Holder, Items
from msggen.source.pages import PagedItems, page_edges

# Unicode's white space less the line ends, with the byte order mark and DOS's end-of-file mark.
BLANKS = (
    " \t\v\f\x1a\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
SPACING = BLANKS + "\r\n"
CHARACTER = regex.compile(r"\X")
TERMINAL_CODE = re.compile(
    r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|[ -/]*+[0-~])|[\x0e\x0f]"
)
"""What a program writes to set a colour, move the cursor, make a link or change the letters."""
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+(?:[\x00-\x7f][^\x00-\x7f]+)*+")
_STRIDE = 256
_KINDS = bytes(ord("b" if chr(b) in BLANKS else "n" if b in b"\r\n" else "v") for b in range(256))
_OF_KIND = {b"b": re.compile(rb"b"), b"v": re.compile(rb"vj*")}


def pages_beyond_ascii(text: str) -> Iterator[tuple[int, str]]:
    """The short pieces of a text that are not all ASCII, each with its offset."""
    if text.isascii():
        return
    for start in range(0, len(text), _STRIDE):
        if not (page := text[start : start + _STRIDE]).isascii():
            yield start, page


def characters_beyond_ascii(text: str) -> set[str]:
    found = set(chain.from_iterable(page for _, page in pages_beyond_ascii(text)))
    return {character for character in found if not character.isascii()}


def ascii_copy(text: str, stand_in: Callable[[str], str]) -> bytearray:
    """One byte for each code point. `stand_in` gives one for each that is beyond ASCII."""
    copy = bytearray(text, "ascii", "replace")
    table = {code: chr(code) for code in range(128)}  # A miss would be slow.
    table |= {ord(character): stand_in(character) for character in characters_beyond_ascii(text)}
    for start, page in pages_beyond_ascii(text):
        copy[start : start + len(page)] = page.translate(table).encode("latin-1")
    return copy


def blank_or_letter(character: str) -> str:
    return " " if character in BLANKS else "x"


def joined_offsets(text: str) -> set[int]:
    """The offsets that fall inside a character, other than between CR and LF."""
    if text.isascii():
        return set()
    joined: set[int] = set()
    joined_in = cache(_joined_in)  # Most runs are repeats.
    for run in _BEYOND_ASCII.finditer(text):
        start = max(run.start() - 1, 0)
        joined.update(map(start.__add__, joined_in(text[start : run.end() + 1])))
    return joined


def _joined_in(run: str) -> list[int]:
    characters = CHARACTER.finditer(run)
    return [at for character in characters for at in range(character.start() + 1, character.end())]


class CharacterKinds:
    """One byte for each offset: "b" for a blank, "v" for a visible character, "j" for the rest of
    a character, and "n" for a line end.
    """

    def __init__(self, text: str, joined: set[int]) -> None:
        self._mask = ascii_copy(text, blank_or_letter).translate(_KINDS)
        for offset in joined:
            self._mask[offset] = ord("j")
            if offset - 1 not in joined:
                self._mask[offset - 1] = ord("v")  # even a blank, once it has an accent

    def within(self, scope: Bounds, blank: bool) -> Items:
        kind = b"b" if blank else b"v"
        edges = page_edges(*scope, self._next_start)
        counts = [self._mask.count(kind, start, end) for start, end in pairwise(edges)]
        return PagedItems(self._mask, _OF_KIND[kind], edges, counts)

    def _next_start(self, offset: int) -> int:
        while self._mask[offset : offset + 1] == b"j":
            offset += 1
        return offset


class Characters(Items):
    """Every character of a text but the blanks that end a line or the file.

    They are never listed: an index is an offset less the skipped offsets before it.
    """

    def __init__(self, text: str, lines: Items, joined: set[int]) -> None:
        super().__init__((), ())
        self._text = text
        self._joined = joined
        self._end = len(text.rstrip(SPACING))
        skipped = set(joined)
        for start, end in zip(lines.starts, lines.ends, strict=True):
            if end > start and text[end - 1] in BLANKS:
                skipped.update(range(start + len(text[start:end].rstrip(BLANKS)), end))
        if "\r" in text:
            skipped.update(match.end() - 1 for match in re.finditer("\r\n", text))
        self._skipped = array("i", sorted(skipped))
        self.size = self.counted = self._index(self._end)

    def _index(self, offset: int) -> int:
        offset = min(offset, self._end)
        return offset - bisect_left(self._skipped, offset)

    def _from(self, start: int) -> Bounds:
        end = start + 1 + self._text.startswith("\r\n", start)
        while end in self._joined:
            end += 1
        return start, end

    def bounds(self, index: int) -> Bounds:
        return self._from(bisect_right(range(self._end + 1), index, key=self._index) - 1)

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        index = self._index(start)
        if self._index(start + 1) == index or self._from(start) != (start, end):
            return ()
        return ((index, (start, end)),)

    def window(self, start: int, end: int) -> tuple[int, int]:
        return self._index(start), self._index(end)
