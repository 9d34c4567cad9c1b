"""From the evidence to a chance for each place, and to whether the likeliest is sure."""

from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from msggen.operators.terms.evaluator import CUT_SHORT
from msggen.source.index import Index
from msggen.source.items import Bounds, within
from msggen.wording.ranking.evidence import Evidence
from msggen.wording.ranking.relations import RELATIONS
from msggen.wording.ranking.weights import Floats, Weights, softmax
from msggen.wording.ranking.words import Word

OFFERED = 3
_NEVER_CERTAIN = 0.999
_NOTHING_FITS = 0.7
_LEAST_SHARE = 0.004
_IS, _HOLDS, _ON_LINE = map(RELATIONS.index, ("is it", "holds it", "own_line"))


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


@dataclass(frozen=True)
class Ranking:
    """The likeliest few `places`, or none if nothing fits. The first is right with this `chance`."""

    places: list[Bounds]
    chance: float


def ranking_of(evidence: Evidence, weights: Weights) -> Ranking:
    chances = chances_of(evidence, weights)
    order = [int(at) for at in np.argsort(-chances[:-1], kind="stable")]
    if not order or chances[-1] > _NOTHING_FITS:
        return Ranking([], 0.0)
    index, offered = evidence.phrase.lattice.index, order[:1]
    for at in order[1 : 4 * OFFERED]:
        is_new = not any(
            _much_alike(index, evidence.places[at], evidence.places[o]) for o in offered
        )
        if is_new and len(offered) < OFFERED and chances[at] > _LEAST_SHARE * chances[order[0]]:
            offered.append(at)
    chance = 0.0
    if may_be_sure(evidence, order[0]):
        features = sureness_features(evidence, facts_about(evidence), chances)
        chance = min(weights["sureness"].chances(features)["right"], _NEVER_CERTAIN)
    return Ranking([evidence.as_named(at) for at in offered], chance)


def _much_alike(index: Index, one: Bounds, other: Bounds) -> bool:
    """A loop and its first line are not worth offering both."""
    are_long = all(len(range(*index.tokens.window(*place))) > 3 for place in (one, other))
    is_nested = within(one, other) or within(other, one)
    return are_long and is_nested and index.line_of(one[0]) == index.line_of(other[0])


def may_be_sure(evidence: Evidence, best: int) -> bool:
    """No weight can make a place sure that is not where the phrase says, or that was not searched."""
    phrase, holds = evidence.phrase, evidence.holds[:, best]
    naming = [piece for piece, is_it in zip(phrase.pieces, holds[_IS], strict=True) if is_it]
    lines = [at for at, piece in enumerate(phrase.pieces) if piece.cites_a_line]
    if not lines:
        return not phrase.is_cut_short and not any(CUT_SHORT in each.liberties for each in naming)
    start, end = evidence.places[best]
    for line in (phrase.pieces[at] for at in lines):
        is_there = any(first <= end and start <= last for first, last in line.places)
        if is_there or any(each.first <= line.first and line.stop <= each.stop for each in naming):
            return True
    return False


class Facts(NamedTuple):
    """What `sureness_features` needs to know of a phrase."""

    task: str
    words: list[Word]
    pieces: list[tuple[range, tuple[str, ...]]]


def facts_about(evidence: Evidence) -> Facts:
    pieces = [
        (
            range(piece.first, piece.stop),
            (
                f"{len(piece.places) == 1} {min(len(piece.liberties), 2)}",
                type(piece.term).__name__,
                *piece.liberties,
            ),
        )
        for piece in evidence.phrase.pieces
    ]
    return Facts(evidence.task, evidence.phrase.words, pieces)


def sureness_features(evidence: Evidence, facts: Facts, chances: Floats) -> list[str]:
    """What tells, besides its own chance, whether the likeliest place is the right one."""
    task, words, pieces = facts
    best = int(chances[:-1].argmax())
    holds = evidence.holds[:, best]
    odds = np.log(chances[best] + 1e-9) - np.log(1 - chances[best] + 1e-6)
    features = ["bias", f"task {task}"]
    features += [f"odds over {step}" for step in np.arange(-2, 10, 0.5) if odds > step]
    features += [f"nothing over {step}" for step in (0.001, 0.01, 0.1) if chances[-1] > step]
    features += evidence.traits[best][:2]
    telling = {at for at, word in enumerate(words) if word.sort not in ("article", "filler")}
    if naming := [piece for piece, is_it in zip(pieces, holds[_IS], strict=True) if is_it]:
        run, about = max(naming, key=lambda piece: (len(piece[0]), -len(piece[1])))
        left_out = [words[at] for at in sorted(telling.difference(run))]
        content = min(sum(word.is_content for word in left_out), 3)
        features += [f"left out {min(len(left_out), 4)}", f"left out {content} {about[0]}", *about]
        features += [f"left out a {word.sort}" for word in left_out]
    else:
        features.append("named by no piece")
    is_near = holds[: _ON_LINE + 1].any(axis=0).astype(np.float32) @ evidence.cover > 0
    features += [f"unexplained {words[at].sort}" for at in telling if not is_near[at]]
    features += [f"has a {word.sort}" for word in words]
    return list(dict.fromkeys(features))
