"""The places that are worth weighing: those on the lines that the pieces point to most."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from msggen.operators.terms.layout import headed_by, trimmed
from msggen.operators.terms.purposes import Akin, Doing
from msggen.operators.terms.understood import EXPRESSION
from msggen.source.characters import SPACING
from msggen.source.index import Index
from msggen.source.items import Bounds
from msggen.source.per_text import recent
from msggen.wording.ranking.pieces import Phrase
from msggen.wording.ranking.relations import Tally

STRUCTURES = (
    *("statement", "loop", "condition", "call", "declaration", "assignment", "procedure"),
    *("function", "method", "class", "record", "then_branch", "else_branch", "case_branch"),
    *("except_clause", "main_program", "section"),
)
_SMALL = ("argument", "parameter", "parentheses", "brackets", "value")
# A piece with more places than this says nothing about where to look.
_BROAD = 100
_FEW = 3
_MOST_CANDIDATES = 160
_MOST_LINES = 100
_MOST_IF_CITED = 12
_LINES_NAMED = 30
_LINES_IN_FULL = 3
_MOST_ON_A_LINE = 60
# What a piece's place adds to a line that it holds, or that is a little way below or above it.
_HOLDING, _NEARBY = 0.5, 0.15
_LINES_BELOW, _LINES_ABOVE = 15, 3


def essence(index: Index, place: Bounds) -> Bounds:
    """A place less what makes no difference to a person: outer blanks and a last semicolon."""
    text, (start, end) = index.text, place
    if start == end:
        while start and text[start - 1] in " \t":
            start -= 1
        return start, start
    if text[start] in SPACING or text[end - 1] in SPACING:
        start, end = trimmed(index, place)
    if text.startswith("} ", start) and end - start > 2:  # as in `} else {`
        start += 2
    if end - start > 1 and (text[end - 1] == ";" or text[end - 4 : end].lower() == "end."):
        end = index.without_trailing_blanks(start, end - 1)
    return (start, end) if start < end else place


class Candidates:
    """`places` are essences, and `of_piece` maps those of each piece to its own places."""

    def __init__(self, phrase: Phrase, cover: NDArray[np.float32]) -> None:
        self._index = index = phrase.lattice.index
        self._phrase = phrase
        pieces = phrase.pieces
        narrow = [piece.places if len(piece.places) <= _BROAD else () for piece in pieces]
        ranked = self._likeliest_lines(narrow, cover)
        if any(piece.cites_a_line and piece.places for piece in pieces):
            ranked = ranked[:_MOST_IF_CITED]
        lines = ranked[:_LINES_NAMED]
        self.of_piece = [
            {essence(index, place): place for place in places or self._on(lines, piece.places)}
            for piece, places in zip(pieces, narrow, strict=True)
        ]
        named: dict[int, list[Bounds]] = {line: [] for line in lines}
        for piece, places in zip(pieces, self.of_piece, strict=True):
            for place in places if not isinstance(piece.term, Doing) else ():
                if (line := index.line_of(place[0])) in named:
                    named[line].append(place)
        found = dict.fromkeys(essence(index, place) for place in phrase.context.previous)
        found |= dict.fromkeys(essence(index, (end, end)) for _, end in phrase.context.previous)
        for piece, places in zip(pieces, self.of_piece, strict=True):
            if len(piece.places) <= _FEW and not isinstance(piece.term, Akin | Doing):
                found |= dict.fromkeys(places)
        for rank, line in enumerate(ranked):
            if len(found) < _MOST_CANDIDATES:
                found |= dict.fromkeys(named.get(line, ()))
            if len(found) < _MOST_CANDIDATES + _MOST_LINES:
                found |= dict.fromkeys(_structures_on(index, line))
            if rank < _LINES_IN_FULL:
                found |= dict.fromkeys(_details_on(index, line))
        self.places = list(found)

    def _likeliest_lines(
        self, narrow: Sequence[Sequence[Bounds]], cover: NDArray[np.float32]
    ) -> list[int]:
        """Each word counts for a line by how rare its pieces are, if they are there or near."""
        index, context = self._index, self._phrase.context
        spoken_of = [index.line_of(start) for start, _ in context.previous]
        starts = {start for places in narrow for start, _ in places}
        middle = index.line_of(context.focus)
        near = range(max(middle - _MOST_LINES, 0), index.lines.size)[: 3 * _MOST_LINES]
        lines = np.array(sorted({*map(index.line_of, starts), *near}), np.int64)
        offsets = np.concatenate([index.lines.starts, [len(index.text) + 1]])
        steps = np.array([-_LINES_BELOW, 0, 1, 1 + _LINES_ABOVE])[:, None]
        edges = offsets.take(lines + steps, mode="clip").astype(np.int64)
        tally = Tally(narrow)
        far_above, above, through, far_below = tally.started(edges)
        is_on = through > above
        strength = (
            is_on + _HOLDING * (above > tally.ended(edges[1])) + _NEARBY * (far_below > far_above)
        )
        rarity = index.lines.counted / np.maximum(is_on.sum(axis=0), 1)
        is_vague = [isinstance(piece.term, Akin | Doing) for piece in self._phrase.pieces]
        scores = np.log1p((strength * rarity / (1 + np.array(is_vague))) @ cover).sum(axis=1)
        for line in spoken_of:
            scores += 8 / (1 + np.abs(lines - line))
        return [int(lines[at]) for at in np.argsort(-scores, kind="stable")[:_MOST_LINES]]

    def _on(self, lines: list[int], places: Sequence[Bounds]) -> Iterator[Bounds]:
        for line in lines if places else ():
            start, end = self._index.lines.bounds(line)
            low, high = bisect_left(places, (start, 0)), bisect_left(places, (end + 1, 0))
            yield from places[low : min(high, low + _MOST_ON_A_LINE)]


@recent
def _structures_on(index: Index, line: int, /) -> list[Bounds]:
    """What people may mean on a line without naming it in any way that is understood."""
    bounds = index.lines.bounds(line)
    low, high = index.tokens.window(*bounds)
    if low >= high or index.tokens.starts[low] < bounds[0]:
        return []
    found = [bounds]
    for kind in STRUCTURES:
        structures = index.structures(kind)
        found += map(structures.bounds, range(*structures.window(*bounds))[:_MOST_ON_A_LINE])
    for token in range(low, min(high, low + 2)):
        if index.token_kinds[token] == "keyword":
            found += headed_by(index, index.tokens.bounds(token))
    return [essence(index, place) for place in found]


@recent
def _details_on(index: Index, line: int, /) -> list[Bounds]:
    bounds = index.lines.bounds(line)
    found = [bounds, (bounds[1], bounds[1])]
    for items in (index.tokens, EXPRESSION.items(index, bounds), *map(index.structures, _SMALL)):
        found += map(items.bounds, range(*items.window(*bounds))[:_MOST_ON_A_LINE])
    return [essence(index, place) for place in found]
