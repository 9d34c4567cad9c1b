"""From the evidence to a chance for each place, and to whether the likeliest is sure."""

from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from msggen.operators.terms.evaluator import CUT_SHORT
from msggen.source.items import Bounds
from msggen.wording.ranking.candidates import STRUCTURES
from msggen.wording.ranking.evidence import Evidence
from msggen.wording.ranking.relations import RELATIONS
from msggen.wording.ranking.weights import Floats, Weights, softmax
from msggen.wording.ranking.words import Word

OFFERED = 3
_NEVER_CERTAIN = 0.999
# How often, in the corpus, a place that is plainly named is the one that was meant.
_PLAINLY_NAMED = 0.97
_WITH_RIVALS = 0.6
_NOTHING_FITS = 0.7
_LEAST_SHARE = 0.004
_LOOKED_AT = 30
_WHOLES = frozenset({*STRUCTURES, "whole line"})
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
    is_read_whole: bool = False
    """Whether the grammar reads all the words as the first place."""


def ranking_of(evidence: Evidence, weights: Weights) -> Ranking:
    if not any(piece.places for piece in evidence.phrase.pieces):
        return Ranking([], 0.0)
    chances = chances_of(evidence, weights)
    if len(chances) == 1 or chances[-1] > _NOTHING_FITS:
        return Ranking([], 0.0)
    best = int(chances[:-1].argmax())
    is_read = any(is_it for _, is_it in evidence.whole_readings(best))
    chance = 0.0
    if may_be_sure(evidence, best):
        features = sureness_features(evidence, facts_about(evidence), chances)
        chance = min(weights["sureness"].chances(features)["right"], _NEVER_CERTAIN)
        chance = _by_the_grammar(evidence, best, chance)
    return Ranking([evidence.as_named(at) for at in _offered(evidence, chances)], chance, is_read)


def _offered(evidence: Evidence, chances: Floats) -> list[int]:
    """The likeliest few. A loop, its condition and its first line are offered as one."""
    index = evidence.phrase.lattice.index
    is_cited = any(piece.cites_a_line for piece in evidence.phrase.pieces)
    groups: dict[object, list[int]] = {}
    for at in np.argsort(-chances[:-1], kind="stable")[:_LOOKED_AT].tolist():
        is_whole = not is_cited and not _WHOLES.isdisjoint(evidence.traits[at])
        place = evidence.places[at]
        groups.setdefault(index.line_of(place[0]) if is_whole else place, []).append(at)
    first, *others = groups.values()
    others.sort(key=lambda group: -chances[group].sum())
    likely = (
        group[0] for group in others if chances[group].sum() > _LEAST_SHARE * chances[first[0]]
    )
    return [first[0], *likely][:OFFERED]


def _by_the_grammar(evidence: Evidence, best: int, chance: float) -> float:
    """The chance, once it is seen what the grammar makes of all the words with no liberty.

    That settles nothing for a keyword, by which people mean the word or all that it opens.
    """
    traits = evidence.traits[best]
    is_sign = "punctuation token" in traits
    plain, rivals = False, False
    for piece, is_it in evidence.whole_readings(best):
        # "Bracket" has several senses, and each is as good as another.
        is_sense = is_sign and all(liberty.startswith("as ") for liberty in piece.liberties)
        if is_sense or not piece.liberties:
            plain |= is_it
            rivals |= len(piece.places) > is_it
    if evidence.is_contradicted(best):
        return min(chance, _WITH_RIVALS)
    if rivals:
        return (
            min(chance, _WITH_RIVALS) if plain and not evidence.phrase.context.previous else chance
        )
    return max(chance, _PLAINLY_NAMED) if plain and "keyword token" not in traits else chance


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
