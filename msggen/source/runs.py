"""Finding a run of a program's own text, however it is spaced.

The text is cut into atoms: words and single symbols. Each distinct atom gets one character as its
code, so that a search for a run is a search for a short string in a short string.
"""

import sys
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import accumulate, filterfalse, pairwise
from operator import sub

import regex

from msggen.source.characters import SPACING
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Items
from msggen.source.pages import page_edges
from msggen.source.per_text import per_text, recent
from msggen.source.words import WORD

_BLANKS = regex.escape(SPACING)
ATOM = regex.compile(rf"{WORD.pattern}|[^{_BLANKS}]")
_SPACED_ATOM = regex.compile(rf"\G[{_BLANKS}]*+(?:{ATOM.pattern})")
_BLANK = regex.compile(rf"[{_BLANKS}]")
_LONG_TEXT = 50_000
_SHORT_STRETCH = 1000
_ACCENT = regex.compile(r"\p{M}")


def as_heard(atom: str) -> str:
    """An atom without what speech leaves out: its case, accents and underscores."""
    plain = atom if atom.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", atom))
    return plain.casefold().replace("_", "") or atom


class Runs:
    """The runs of a stretch of a text."""

    def __init__(self, text: str, stretch: Bounds) -> None:
        self._codes: dict[str, str] = {}
        starts, ends, coded = array("i"), array("i"), []
        code_of_piece: dict[str, str] = {}
        size_of_piece: dict[str, int] = {}
        for start, end in pairwise(page_edges(*stretch, partial(_next_blank, text))):
            pieces = _SPACED_ATOM.findall(text, start, end)
            for piece in filterfalse(code_of_piece.__contains__, pieces):
                atom = piece.lstrip(SPACING)
                unused = chr(min(len(self._codes), sys.maxunicode))
                code_of_piece[piece] = self._codes.setdefault(as_heard(atom), unused)
                size_of_piece[piece] = len(atom)
            coded.append("".join(map(code_of_piece.__getitem__, pieces)))
            page_ends = list(accumulate(map(len, pieces), initial=start))[1:]
            ends.extend(page_ends)
            starts.extend(map(sub, page_ends, map(size_of_piece.__getitem__, pieces)))
        self._coded = "".join(coded)
        self.atoms = Items(starts, ends)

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


def _next_blank(text: str, offset: int) -> int:
    found = _BLANK.search(text, offset)
    return found.start() if found else len(text)


@per_text
def runs_of(index: Index) -> Runs:
    return Runs(index.text, index.whole)


def runs_around(index: Index, scope: Bounds) -> Runs:
    """The runs of at least the scope. A line or two of a long text does not need them all."""
    if len(index.text) > _LONG_TEXT:
        first, last = map(index.line_of, scope)
        lines = index.lines.starts[first], index.lines.ends[last]
        if lines[1] - lines[0] < _SHORT_STRETCH:
            return _runs_in(index, lines)
    return runs_of(index)


@recent
def _runs_in(index: Index, stretch: Bounds, /) -> Runs:
    return Runs(index.text, stretch)


def is_spelt(index: Index, run: Bounds, text: str) -> bool:
    """Whether a run that sounds like the text is also spelt so, and cuts no token of code."""
    found = index.text[run[0] : run[1]]
    if found != text and index.fold_without_blanks(found) != index.fold_without_blanks(text):
        return False
    return not (_cuts_code(index, run[0]) or _cuts_code(index, run[1]))


def _cuts_code(index: Index, offset: int) -> bool:
    for token, (start, end) in index.tokens.holders(offset, offset):
        return start < offset < end and index.token_kinds[token] not in PROSE
    return False
