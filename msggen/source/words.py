"""Words: runs of letters, digits, underscores and combining marks, in any language."""

import re
import sys
import unicodedata
from array import array
from collections.abc import Sequence
from itertools import accumulate, islice

import regex

from msggen.source.characters import CHARACTER

WORD = regex.compile(r"[\p{L}\p{N}\p{M}_]+")
_WORD_CUT = regex.compile(f"({WORD.pattern})")
_MARK = regex.compile(r"\p{M}")


def cut_words(text: str) -> tuple[Sequence[int], list[str]]:
    """The offset at which each word ends, and its text."""
    pieces = _WORD_CUT.split(text)
    ends = islice(accumulate(map(len, pieces)), 1, None, 2)
    return array("i", ends), list(map(sys.intern, pieces[1::2]))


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
    return "" if text.isascii() else "".join(sorted(set(_MARK.findall(text))))
