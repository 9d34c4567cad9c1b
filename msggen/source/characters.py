"""Characters as a reader sees them: CRLF is one, and so is a letter with its accents."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import regex

from msggen.source.items import Bounds, Holder, Items

# Unicode's white space less the line ends, with the byte order mark and DOS's end-of-file mark.
BLANKS = (
    " \t\v\f\x1a\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
SPACING = BLANKS + "\r\n"
CHARACTER = regex.compile(r"\X")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+(?:[\x00-\x7f][^\x00-\x7f]+)*+")


def joined_offsets(text: str) -> set[int]:
    """The offsets that fall inside a character, other than between CR and LF."""
    joined: set[int] = set()
    for run in () if text.isascii() else _BEYOND_ASCII.finditer(text):
        for character in CHARACTER.finditer(text, max(run.start() - 1, 0), run.end() + 1):
            joined.update(range(character.start() + 1, character.end()))
    return joined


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
            if text.startswith("\r\n", end):
                skipped.add(end + 1)
        self._skipped = sorted(skipped)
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
