"""Cutting a text into tokens with a pattern, quickly and in little memory."""

import re
import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from msggen.source.characters import SPACING

Cut = tuple[Sequence[int], list[str]]
"""The offset at which each token ends, and its text."""


def _without_spacing(piece: str) -> str:
    return piece.lstrip(SPACING)


def cut_pieces(pieces: list[str], token_of: Callable[[str], str] = _without_spacing) -> Cut:
    """Each piece is a token with the blanks before it, and together they run from offset 0."""
    # Most pieces are repeats, which then share one string.
    tokens = {piece: token_of(piece) for piece in set(pieces)}
    return array("i", accumulate(map(len, pieces))), list(map(tokens.__getitem__, pieces))


def cut_matches(matches: Iterable[re.Match[str]]) -> Cut:
    """Each match ends with a token, which is its first group."""
    ends, texts = array("i"), []
    for match in matches:
        ends.append(match.end())
        texts.append(sys.intern(match[1]))
    return ends, texts
