"""All that a phrase says for and against each candidate, before any weight is applied."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from msggen.source.items import Bounds
from msggen.wording.ranking.candidates import Candidates
from msggen.wording.ranking.pieces import Phrase, features_of
from msggen.wording.ranking.relations import RELATIONS, Tally
from msggen.wording.ranking.traits import NOTHING, traits_in_context, traits_of

COLUMNS = (*RELATIONS, NOTHING)


class Evidence:
    """The last candidate is `NOTHING`, to which every piece stands in a relation of its own.

    `task` is what the place is wanted for, such as "answer" or "put".
    """

    def __init__(self, phrase: Phrase, task: str) -> None:
        index, pieces = phrase.lattice.index, phrase.pieces
        self.phrase = phrase
        self.task = task
        self.cover = np.zeros((len(pieces), len(phrase.words)), np.float32)
        """Which words each piece is made of."""
        for row, piece in zip(self.cover, pieces, strict=True):
            row[piece.first : piece.stop] = 1
        candidates = Candidates(phrase, self.cover)
        self._of_piece = candidates.of_piece
        self.places = candidates.places
        self.lines = np.array([index.line_of(start) for start, _ in self.places])
        self.holds = np.zeros((len(COLUMNS), len(self.places) + 1, len(pieces)), np.bool_)
        """For each relation, candidate and piece, whether it holds."""
        tally = Tally([list(places) for places in candidates.of_piece])
        self.holds[:-1, :-1] = tally.relations(index, self.places)
        self.holds[-1, -1] = True
        self.piece_features = [[*features, f"task {task}"] for features in features_of(phrase)]
        in_context = traits_in_context(index, phrase.context, self.places)
        self.traits = [
            (*traits_of(index, place), *more)
            for place, more in zip(self.places, in_context, strict=True)
        ] + [(NOTHING,)]

    @cached_property
    def word_features(self) -> list[str]:
        """Each of these is weighed against each trait of a candidate."""
        phrase = self.phrase
        words = [phrase.words[at] for at in phrase.telling]
        features = ["bias", f"task {self.task}"]
        for word in words:
            features += [word.form, word.sort, *word.senses]
        for word, following in pairwise(words):
            if word.sort in ("rank", "edge", "side", "memory"):
                features += [f"{sense} {following.sort}" for sense in word.senses]
        for word in [word for word in words if word.is_content][:1]:
            features += [f"head {name}" for name in (word.sort, *word.senses)]
        features += [f"opening {word.form}" for word in words[:1]]
        features += [f"ending {word.form}" for word in words[-1:]]
        if any(piece.cites_a_line for piece in phrase.pieces):
            features.append("cites a line")
        return list(dict.fromkeys(features))

    def as_named(self, candidate: int) -> Bounds:
        """A candidate with the blanks and the semicolon that the longest piece gives it."""
        place = self.places[candidate]
        naming = [
            (piece.length, -len(piece.liberties), places[place])
            for piece, places in zip(self.phrase.pieces, self._of_piece, strict=True)
            if place in places
        ]
        return max(naming, key=lambda each: each[:2])[2] if naming else place
