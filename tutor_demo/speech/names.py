"""The names that a speaker may use in a program, and which of them a heard word stands for."""

from collections import Counter
from functools import cached_property

from rapidfuzz import fuzz

from msggen import Program
from tutor_demo.speech.words import folded

_PASCAL = """
    and array begin case const div do downto else end file for function if in mod nil not of or
    procedure program record repeat set then to type until uses var while with xor
    boolean char integer longint int64 byte word real double string text true false
    abs assign chr close dec dispose eof eoln exit halt inc length new odd ord pred random
    randomize read readln reset rewrite round sqr sqrt succ trunc upcase write writeln
"""
_MOST_FOR_PRIMING = 30
_SOUNDS_ALIKE, _LOOKS_ALIKE = 40, 70


class Names:
    """A program's own words, and Pascal's."""

    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def own(self) -> list[str]:
        """The program's identifiers and keywords, the most used first."""
        words = (t.text for t in self._program.tokens if t.kind in ("identifier", "keyword"))
        return [word for word, _ in Counter(words).most_common()]

    @property
    def for_priming(self) -> list[str]:
        pascal = _PASCAL.split()
        return [name for name in self.own if name.lower() not in pascal][:_MOST_FOR_PRIMING]

    def spelling_of(self, word: str) -> str | None:
        """The name that is this word but for its capitals, accents and underscores."""
        return self._spellings.get(_bare(word))

    def sounding_like(self, word: str, *, closely: bool = False) -> str | None:
        """The one name that a recogniser may have written as this word, which is no name."""
        if len(word) < 3 or not word.isalpha() or self.spelling_of(word):
            return None
        alike = [name for name in self._spellings.values() if sound_alike(name, word)]
        return _nearest(word, alike, _LOOKS_ALIKE if closely else _SOUNDS_ALIKE)

    def looking_like(self, name: str) -> str | None:
        """The one other name in the program that could be a misspelling of this one."""
        others = [other for other in self.own if _bare(other) != _bare(name)]
        return _nearest(name, others, _LOOKS_ALIKE)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {_bare(name): name for name in [*_PASCAL.split(), *reversed(self.own)]}


def sound_alike(one: str, other: str) -> bool:
    from jellyfish import metaphone

    return metaphone(one) == metaphone(other) != ""


def _bare(name: str) -> str:
    return folded(name).replace("_", "")


def _nearest(word: str, names: list[str], least: float) -> str | None:
    scores = {name: fuzz.ratio(word.lower(), name.lower()) for name in names}
    top_score = max(scores.values(), default=0)
    best = [name for name, score in scores.items() if score == top_score]
    return best[0] if len(best) == 1 and top_score >= least else None
