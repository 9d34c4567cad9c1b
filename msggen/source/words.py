"""Words: runs of letters, digits, underscores and combining marks, in any language."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from itertools import pairwise

import regex

from msggen.source.characters import CHARACTER, ascii_copy, characters_beyond_ascii
from msggen.source.items import Bounds, Items
from msggen.source.pages import PagedItems, page_edges

WORD = regex.compile(r"[\p{L}\p{N}\p{M}_]+")
_MARK = regex.compile(r"\p{M}")
_BLANK, _FOREIGN = b" ", b"\x80"
_WORD_IN_COPY = re.compile(rb"[^ ]+")
_ONLY_WORDS = bytes(
    byte if byte > 127 or WORD.match(chr(byte)) else ord(_BLANK) for byte in range(256)
)
_ONLY_SHAPES = bytes(byte if byte == ord(_BLANK) else ord("w") for byte in range(256))


class Words:
    """A text's words, found in a copy of it that has one byte for each offset.

    In the copy, all that is no word is blank, and all letters beyond ASCII are the same. Counting
    and finding in it run in C, and nothing has to list every word of a long text.
    """

    def __init__(
        self, text: str, joined: set[int], fold: Callable[[str], str], case_matters: bool
    ) -> None:
        self._text = text
        self._fold = fold
        copy = ascii_copy(text, _foreign_or_blank).translate(_ONLY_WORDS)
        self._copy = copy = copy if case_matters else copy.lower()
        for offset in sorted(joined):  # An accent goes with its base character.
            copy[offset] = ord(_BLANK if copy[offset - 1] == ord(_BLANK) else _FOREIGN)
        copy += _BLANK

    def items(self, doubts_in: Callable[[int, int], Sequence[int]]) -> Items:
        copy = self._copy
        edges = page_edges(0, len(self._text), partial(copy.find, _BLANK))
        pages = (copy[start : end + 1] for start, end in pairwise(edges))
        counts = [page.translate(_ONLY_SHAPES).count(b"w ") for page in pages]
        return PagedItems(copy, _WORD_IN_COPY, edges, counts, doubts_in)

    def named(self, name: str) -> Items:
        name = self._fold(name)
        plain = self._plain_starts(name.encode()) if name.isascii() else array("i")
        items = Items(plain, array("i", map(len(name).__add__, plain)))
        if foreign := self._foreign_words.get(name):
            if items.size:  # Folding has made a name of ASCII, as of Straße.
                foreign = sorted([*foreign, *zip(items.starts, items.ends, strict=True)])
            return Items.of(foreign)
        return items

    def _plain_starts(self, name: bytes) -> Sequence[int]:
        starts = array("i", [0] if self._copy.startswith(name + _BLANK) else [])
        between_blanks, blank = _BLANK + name + _BLANK, -1
        while (blank := self._copy.find(between_blanks, blank + 1)) >= 0:
            starts.append(blank + 1)
        return starts

    @cached_property
    def _foreign_words(self) -> dict[str, list[Bounds]]:
        """The words that have a letter beyond ASCII, by their folded names."""
        words = defaultdict(list)
        copy, fold, end = self._copy, cache(self._fold), 0
        while (letter := copy.find(_FOREIGN, end)) >= 0:
            start, end = copy.rfind(_BLANK, 0, letter) + 1, copy.find(_BLANK, letter)
            words[fold(self._text[start:end])].append((start, end))
        return words


def _foreign_or_blank(character: str) -> str:
    return (_FOREIGN if WORD.match(character) else _BLANK).decode("latin-1")


def pattern_for(text: str) -> str:
    """A pattern for the text with any kind of line end, and with its accents composed or not."""
    return "".join(map(_pattern_for_character, CHARACTER.findall(text)))


def _pattern_for_character(character: str) -> str:
    if character in ("\n", "\r", "\r\n"):
        return r"(?:\r\n?|\n)"
    composed = unicodedata.normalize("NFC", character)
    forms = sorted({character, composed, unicodedata.normalize("NFD", character)})
    return f"(?:{'|'.join(map(re.escape, forms))})" if len(forms) > 1 else re.escape(character)


def marks_in(text: str) -> str:
    r"""The text's combining marks. With them, `\w` of the quicker `re` matches what WORD does."""
    foreign = "".join(characters_beyond_ascii(text))
    return "".join(sorted(_MARK.findall(foreign)))
