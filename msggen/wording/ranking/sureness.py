"""The calibrated chance that the likeliest place is the one that was meant."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from msggen.operators.terms.evaluator import CUT_SHORT
from msggen.operators.terms.layout import HEADED
from msggen.operators.terms.purposes import Akin, Doing
from msggen.wording.chart import SKIPPED
from msggen.wording.ranking.evidence import Evidence
from msggen.wording.ranking.pieces import Piece
from msggen.wording.ranking.relations import RELATIONS
from msggen.wording.ranking.weights import Floats, Weights
from msggen.wording.ranking.words import Word

_NEVER_CERTAIN = 0.999
# How often, in the corpus, a place is right if the grammar plainly reads all the words as it alone.
_PLAINLY_NAMED = 0.97
_HARMLESS_TASKS = ("go", "read")
# The feature of a piece that has all the words after the verb, one place and no liberty.
_ALL_BUT_THE_VERB = "longest True True 0"
_DOUBTED = 0.6
_NEGLIGIBLE = 0.01
_IS = RELATIONS.index("is it")
_FAR = ("lines_above", "lines_below", "all_above", "all_below", "same_construct", "same_routine")
_NEAR = [at for at, relation in enumerate(RELATIONS) if relation not in _FAR]
_IDLE = ("article", "filler", "link")
_CODE = ("Named", "Akin", "Line", "Called", "Every")
_IN_PROSE = frozenset({"inside a string", "inside a comment"})
# With one of these, no weight can make a place sure.
_DOUBTS = frozenset(
    {
        "fits only with a word skipped",
        "names code that is elsewhere",
        "fits another on its line as well",
    }
)


class _Piece(NamedTuple):
    run: range
    term: str
    liberties: tuple[str, ...]
    size: int
    is_whole: bool


class Outline(NamedTuple):
    """All that `sureness_features` needs of a phrase, without its terms and places."""

    task: str
    words: list[Word]
    pieces: list[_Piece]


def outline_of(evidence: Evidence) -> Outline:
    phrase = evidence.phrase
    pieces = [
        _Piece(
            range(piece.first, piece.stop),
            type(piece.term).__name__,
            piece.liberties,
            len(piece.places),
            phrase.is_all_in(piece) and not isinstance(piece.term, Akin | Doing),
        )
        for piece in phrase.pieces
    ]
    return Outline(evidence.task, phrase.words, pieces)


def sureness(evidence: Evidence, chances: Floats, weights: Weights, is_own: bool) -> float:
    """A phrase that `is_own` has msggen's wording, and so must fit as a whole."""
    best = int(chances[:-1].argmax())
    features = sureness_features(evidence, outline_of(evidence), chances)
    chance = min(weights["sureness"].chances(features)["right"], _NEVER_CERTAIN)
    if evidence.task in _HARMLESS_TASKS:  # The word may be the verb, as in "point to".
        features = [each for each in features if each != "fits only with a word skipped"]
    is_doubted = not _DOUBTS.isdisjoint(features) or (is_own and "read whole" not in features)
    naming = list(compress(evidence.phrase.pieces, evidence.holds[_IS, best]))
    if is_doubted or _is_denied(evidence, naming) or not _is_where_it_says(evidence, best, naming):
        return min(chance, _DOUBTED)
    if evidence.task in _HARMLESS_TASKS and _ALL_BUT_THE_VERB in features:
        return max(chance, _PLAINLY_NAMED)
    # By a keyword, people mean either the word or all that it opens.
    is_plain = "plainly named" in features and "keyword token" not in evidence.traits[best]
    return max(chance, _PLAINLY_NAMED) if is_plain else chance


def _is_denied(evidence: Evidence, naming: list[Piece]) -> bool:
    """As in "not the first one". In an edit, "instead of x" does name its place."""
    longest = max(naming, key=lambda piece: piece.length, default=None)
    is_edit = evidence.task not in ("phrase", "answer", *_HARMLESS_TASKS)
    return longest is not None and not is_edit and evidence.phrase.is_denied(longest.first)


def _is_where_it_says(evidence: Evidence, best: int, naming: list[Piece]) -> bool:
    """No weight can make a place sure that is off the cited line, or in a search cut short."""
    phrase = evidence.phrase
    lines = [piece for piece in phrase.pieces if piece.cites_a_line]
    if not lines:
        return not phrase.is_cut_short and not any(CUT_SHORT in each.liberties for each in naming)
    start, end = evidence.places[best]
    is_on_one = any(first <= end and start <= last for each in lines for first, last in each.places)
    # "The line after line 5" is not on line 5, but is found from it.
    return is_on_one or any(
        each.first <= line.first and line.stop <= each.stop for each in naming for line in lines
    )


def sureness_features(evidence: Evidence, outline: Outline, chances: Floats) -> list[str]:
    """What tells, besides its own chance, whether the likeliest place is the right one."""
    task, words, pieces = outline
    best = int(chances[:-1].argmax())
    holds = evidence.holds[:, best]
    odds = np.log(chances[best] + 1e-9) - np.log(1 - chances[best] + 1e-6)
    features = ["bias", f"task {task}"]
    features += [f"odds over {step}" for step in np.arange(-2, 10, 0.5) if odds > step]
    naming = list(compress(pieces, holds[_IS]))
    features += _of_whole_readings([piece for piece in pieces if piece.is_whole], naming)
    if named := [piece for piece in naming if piece.term not in ("Akin", "Doing")]:
        longest = max(named, key=lambda piece: (len(piece.run), -len(piece.liberties)))
        # What comes first may be a verb, as in "go to", and then does not narrow the place.
        before = [
            word for word in words[: longest.run.start] if word.sort not in ("act", "unknown")
        ]
        is_all = all(word.sort in _IDLE for word in (*before, *words[longest.run.stop :]))
        features.append(f"longest {is_all} {longest.size == 1} {min(len(longest.liberties), 2)}")
        if is_all and not longest.liberties and _has_twin(evidence, pieces.index(longest), chances):
            features.append("fits another on its line as well")
    if "is the target" in evidence.traits[best] and task == "answer":
        is_near = np.any(holds[_NEAR], axis=0).tolist()
        near = {
            at for piece in compress(pieces, is_near) if piece.term in _CODE for at in piece.run
        }
        code = {at for piece in pieces if _is_code(piece, words) for at in piece.run}
        code -= {at for piece in naming if not piece.liberties for at in piece.run}
        features.append("names code that is elsewhere" if code - near else "is the target")
    return features


def _has_twin(evidence: Evidence, piece: int, chances: Floats) -> bool:
    """A word in a string or comment is no twin of one in the code."""
    best = int(chances[:-1].argmax())
    twins = evidence.holds[_IS, :-1, piece] & (evidence.lines == evidence.lines[best])
    passed_over = _IN_PROSE.difference(evidence.traits[best])
    return any(
        at != best and passed_over.isdisjoint(evidence.traits[at])
        for at in np.flatnonzero(twins & (chances[:-1] > _NEGLIGIBLE))
    )


def _is_code(piece: _Piece, words: list[Word]) -> bool:
    """Whether a piece is a line or code. A word of talk is code only after an article."""
    follows_an_article = piece.run[0] > 0 and words[piece.run[0] - 1].sort == "article"
    is_talk = words[piece.run[0]].sort not in ("name", "quotation", "unknown", "act", "symbol")
    if piece.term == "Line":
        return not any("<one>" in words[at].senses for at in piece.run)
    return piece.term == "Named" and piece.size > 0 and (follows_an_article or not is_talk)


def _of_whole_readings(wholes: list[_Piece], naming: list[_Piece]) -> list[str]:
    """What the grammar makes of all the words."""
    fitting = [piece for piece in wholes if piece in naming]
    plain = [p for p in wholes if p.size and all(map(_is_usual, p.liberties))]
    rivals = [piece for piece in plain if piece.size > 1 or piece not in naming]
    features = ["read whole"] if fitting else []
    if rivals:
        features.append(f"has a rival {bool(fitting)}")
    elif plain:
        features.append("plainly named")
    if any(not piece.size for piece in wholes):
        features.append(f"a whole reading is empty {bool(fitting)}")
        if fitting and all(SKIPPED in piece.liberties for piece in fitting):
            features.append("fits only with a word skipped")
    return features


def _is_usual(liberty: str) -> bool:
    """One sense of a noun is as plain as another, and "in the writeln" is plain too."""
    return liberty.startswith("as ") or liberty == HEADED
