"""From the evidence to a chance for each place, and to the few that are worth offering."""

from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from msggen.source.items import Bounds
from msggen.wording.ranking.candidates import STRUCTURES
from msggen.wording.ranking.evidence import Evidence
from msggen.wording.ranking.sureness import sureness
from msggen.wording.ranking.weights import Floats, Weights, softmax

OFFERED = 3
_NOTHING_FITS = 0.7
_LEAST_SHARE = 0.004
_LOOKED_AT = 30
_WHOLES = frozenset({*STRUCTURES, "whole line"})


class Ranking(NamedTuple):
    """The likeliest few `places`, or none if nothing fits. `chance` is that of the first."""

    places: list[Bounds]
    chance: float


def strengths(piece_scores: Floats, holds: Floats) -> tuple[Floats, Floats]:
    """How much each relation of each piece would explain, and each piece does of each candidate."""
    odds = np.exp(np.minimum(piece_scores, 30))
    return odds, np.einsum("rcp,pr->cp", holds, odds)


def chances_of(evidence: Evidence, weights: Weights) -> Floats:
    """Each word adds ln(1 + all that its pieces explain), and its weight for each trait."""
    piece_scores = weights["relations"].sums(evidence.piece_features)
    _, explained = strengths(piece_scores, evidence.holds.astype(np.float32))
    table = weights["traits"]
    by_trait = np.append(table.sums([evidence.word_features])[0], np.float32(0))
    column = table.columns.get
    traits = [column(trait, -1) for trait in chain.from_iterable(evidence.traits)]
    starts = list(accumulate(map(len, evidence.traits), initial=0))[:-1]
    own = np.add.reduceat(by_trait[traits], starts)
    return softmax(np.log1p(explained @ evidence.cover).sum(axis=1) + own)


def ranking_of(evidence: Evidence, weights: Weights, is_own: bool) -> Ranking:
    if not any(piece.places for piece in evidence.phrase.pieces):
        return Ranking([], 0.0)
    chances = chances_of(evidence, weights)
    chance = sureness(evidence, chances, weights, is_own) if evidence.places else 0.0
    if not evidence.places or (chances[-1] > _NOTHING_FITS and chance < chances[-1]):
        return Ranking([], 0.0)
    return Ranking([evidence.as_named(at) for at in _offered(evidence, chances)], chance)


def _offered(evidence: Evidence, chances: Floats) -> list[int]:
    """The likeliest few. A loop, its condition and its first line are offered as one."""
    is_cited = any(piece.cites_a_line for piece in evidence.phrase.pieces)
    groups: dict[object, list[int]] = {}
    for at in np.argsort(-chances[:-1], kind="stable")[:_LOOKED_AT].tolist():
        is_whole = not is_cited and not _WHOLES.isdisjoint(evidence.traits[at])
        groups.setdefault(evidence.lines[at] if is_whole else evidence.places[at], []).append(at)
    first, *others = groups.values()
    others.sort(key=lambda group: -chances[group].sum())
    likely = (
        group[0] for group in others if chances[group].sum() > _LEAST_SHARE * chances[first[0]]
    )
    return [first[0], *likely][:OFFERED]
