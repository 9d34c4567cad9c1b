"""Finding a run of a program's own text, however it is spaced.

The text is cut into atoms: words and single symbols. Each distinct atom gets one character as its
code, so that a search for a run is a search for a short string in a short string.
"""

import sys
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from operator import sub

import regex

from msggen.source.characters import SPACING
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Items
from msggen.source.per_text import per_text
from msggen.source.words import WORD

_BLANKS = regex.escape(SPACING)
ATOM = regex.compile(rf"{WORD.pattern}|[^{_BLANKS}]")
_SPACED_ATOM = regex.compile(rf"\G[{_BLANKS}]*+(?:{ATOM.pattern})")
_ACCENT = regex.compile(r"\p{M}")


def as_heard(atom: str) -> str:
    """An atom without what speech leaves out: its case, accents and underscores."""
    plain = atom if atom.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", atom))
    return plain.casefold().replace("_", "") or atom


class Runs:
    def __init__(self, text: str) -> None:
        pieces = _SPACED_ATOM.findall(text)
        self._codes: dict[str, str] = {}
        code_of_piece, size_of_piece = {}, {}
        for piece in dict.fromkeys(pieces):
            atom = piece.lstrip(SPACING)
            unused = chr(min(len(self._codes), sys.maxunicode))
            code_of_piece[piece] = self._codes.setdefault(as_heard(atom), unused)
            size_of_piece[piece] = len(atom)
        self._coded = "".join(map(code_of_piece.__getitem__, pieces))
        ends = array("i", accumulate(map(len, pieces)))
        self.atoms = Items(array("i", map(sub, ends, map(size_of_piece.__getitem__, pieces))), ends)

    def code_of(self, text: str) -> str:
        """The code of a text, or "" if the program lacks one of its atoms."""
        codes = [self._codes.get(as_heard(atom), "") for atom in ATOM.findall(text)]
        return "".join(codes) if all(codes) else ""

    def some_word_starts_with(self, beginning: str) -> bool:
        heard = as_heard(beginning)
        at = bisect_left(self._sorted_atoms, heard)
        return at < len(self._sorted_atoms) and self._sorted_atoms[at].startswith(heard)

    @cached_property
    def _sorted_atoms(self) -> list[str]:
        return sorted(self._codes)

    def code_at(self, stretch: Bounds) -> str:
        return self._coded[slice(*self.atoms.window(*stretch))]

    def exists(self, code: str) -> bool:
        return code in self._coded

    def is_unique(self, stretch: Bounds, scope: Bounds) -> bool:
        """Whether nothing else in the scope sounds like the stretch."""
        low, high = self.atoms.window(*scope)
        first, last = self.atoms.window(*stretch)
        code = self._coded[first:last]
        # A copy is most often near, so the search starts from the stretch.
        later = self._coded.find(code, first + 1, high)
        return later < 0 and self._coded.rfind(code, low, last - 1) < 0

    def find(self, code: str, scope: Bounds) -> Iterator[Bounds]:
        """The runs in the scope that have this code, in order."""
        low, high = self.atoms.window(*scope)
        while code and (low := self._coded.find(code, low, high)) >= 0:
            start, end = self.atoms.starts[low], self.atoms.ends[low + len(code) - 1]
            if scope[0] <= start and end <= scope[1]:
                yield start, end
            low += 1


@per_text
def runs_of(index: Index) -> Runs:
    return Runs(index.text)


def is_spelt(index: Index, run: Bounds, text: str) -> bool:
    """Whether a run that sounds like the text is also spelt so, and cuts no token of code."""
    found = index.text[run[0] : run[1]]
    if found != text and _without_blanks(index, found) != _without_blanks(index, text):
        return False
    return not (_cuts_code(index, run[0]) or _cuts_code(index, run[1]))


def _without_blanks(index: Index, text: str) -> str:
    return index.fold("".join(text.split()))


def _cuts_code(index: Index, offset: int) -> bool:
    for token, (start, end) in index.tokens.holders(offset, offset):
        return start < offset < end and index.token_kinds[token] not in PROSE
    return False
