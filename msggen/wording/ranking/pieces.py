"""The pieces of a phrase: each run of words that has places of its own, with its features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from msggen.operators.terms.evaluator import Context, Either, Evaluator, Found, Liberties, Term
from msggen.operators.terms.kinds import Every, Named, copies_of
from msggen.operators.terms.picking import Line
from msggen.operators.terms.purposes import Akin, Doing
from msggen.operators.terms.ranges import Lines
from msggen.source.items import Bounds
from msggen.wording.chart import SKIPPED, STRAINED, Chart
from msggen.wording.dictionary import stem_of
from msggen.wording.loose_lattice import LooseLattice
from msggen.wording.ranking.words import Word, words_of

_STRAINED = (SKIPPED, STRAINED, "also talk", "only in prose", "misspelt")
_MOST_LIBERTIES = 4
_WORK = 2500
_MOST_PIECES = 90
_LONG_TEXT = 10_000
_SHORTEST_AKIN = 3
_REACH_OF_NOT = 3


class Piece(NamedTuple):
    """The words from `first` up to `stop`, read as a term. It may have no place at all."""

    first: int
    stop: int
    term: Term
    places: Sequence[Bounds]
    liberties: Liberties

    @property
    def length(self) -> int:
        return self.stop - self.first

    @property
    def cites_a_line(self) -> bool:
        return isinstance(self.term, Line | Lines) and not self.liberties


@dataclass
class Phrase:
    """`words` leaves out the sentence's own punctuation."""

    lattice: LooseLattice
    context: Context
    words: list[Word]
    pieces: list[Piece]
    is_cut_short: bool

    @cached_property
    def telling(self) -> list[int]:
        """Where the words stand that are neither articles nor fillers."""
        return [at for at, word in enumerate(self.words) if word.sort not in ("article", "filler")]

    def is_all_in(self, piece: Piece) -> bool:
        """Whether a piece has every telling word."""
        telling = self.telling
        return bool(telling) and piece.first <= telling[0] and telling[-1] < piece.stop

    def is_denied(self, at: int) -> bool:
        """Whether a word follows closely on a "not". The "no" that opens an answer is none."""
        dictionary, words = self.lattice.dictionary, self.words
        for before in range(at - 1, max(at - _REACH_OF_NOT, 0) - 1, -1):
            if words[before].stop != words[before + 1].start:
                return False  # a comma stands between
            if words[before].sort == "negation":
                text = self.lattice.words[words[before].start]
                is_opening = before == 0 and text in dictionary.remarks
                return not is_opening or any(word.sort != "article" for word in words[1:at])
        return False

    @property
    def has_a_denial(self) -> bool:
        return any(map(self.is_denied, range(len(self.words))))


def phrase_of(lattice: LooseLattice, context: Context) -> Phrase:
    words = [word for word in words_of(lattice) if word.sort != "stop"]
    word_at = {at: n for n, word in enumerate(words) for at in range(word.start, word.stop)}
    context = replace(context, focus=_focus(lattice, context))
    evaluator = Evaluator(lattice.index, context, _MOST_LIBERTIES, _WORK)
    by_meaning: dict[object, Piece] = {}
    for start, stop, term, found in _readings(lattice, words, evaluator):
        numbers = [word_at[at] for at in range(start, stop) if at in word_at]
        if not numbers:
            continue
        piece = Piece(numbers[0], numbers[-1] + 1, term, found.places, found.liberties)
        places = tuple(found.places) if isinstance(found.places, list) else id(found.places)
        key = piece.first, piece.stop, places, isinstance(term, Doing | Akin)
        if key not in by_meaning or len(piece.liberties) < len(by_meaning[key].liberties):
            by_meaning[key] = piece
    pieces = sorted(by_meaning.values(), key=lambda piece: len(piece.liberties))[:_MOST_PIECES]
    return Phrase(lattice, context, words, pieces, evaluator.work_left < 0)


def _focus(lattice: LooseLattice, context: Context) -> int:
    """Where to look first in a long text: by what was last spoken of, or by the rarest name."""
    index = lattice.index
    if len(index.text) < _LONG_TEXT or context.previous:
        return context.previous[0][0] if context.previous else 0
    names = (edge.value for edges in lattice.edges for edge in edges if edge.label == "{name}")
    copies = (copies_of(index, name, index.whole).places for name in names)
    return min(filter(None, copies), key=len, default=[(0, 0)])[0][0]


def _readings(
    lattice: LooseLattice, words: list[Word], evaluator: Evaluator
) -> Iterator[tuple[int, int, Term, Found]]:
    """The shortest come first, since the work may run out."""
    whole = lattice.index.whole
    for word in words:
        text = lattice.respelt.get(word.start, lattice.words[word.start])
        terms: list[Term] = [Doing(act) for act in lattice.dictionary.acts.get(stem_of(text), ())]
        if len(text) >= _SHORTEST_AKIN and text.isalpha() and word.sort not in ("article", "link"):
            terms.append(Akin(text))
        for term in terms:
            yield from (
                (word.start, word.stop, term, each) for each in evaluator.found(term, whole)
            )
    edges = sorted(Chart(lattice).places(), key=lambda edge: edge.stop - edge.start)
    has_places = set()
    for _, start, stop, meaning, _ in edges:
        for term, taken in meaning.options:
            for places, more, noun in evaluator.found(term, whole):
                if len(taken + more) <= _MOST_LIBERTIES:
                    if SKIPPED not in taken + more:
                        has_places.add((start, stop))
                    yield start, stop, term, Found(places, taken + more, noun)
    known: dict[int, Liberties] = {}
    for _, start, stop, meaning, _ in edges:
        # Plain words that have no place are evidence too, unless more of the words do have one.
        if not any(first <= start and stop <= last for first, last in has_places):
            least = [(term, _least(term, taken, known)) for term, taken in meaning.options]
            term, taken = min(least, key=lambda each: len(each[1]))
            if len(taken) <= 1 and not any(each.startswith(_STRAINED) for each in taken):
                yield start, stop, term, Found([], taken)


def _least(term: Term, taken: Liberties, known: dict[int, Liberties]) -> Liberties:
    """The fewest liberties with which the words of a term can be parsed."""
    for part in term.parts():
        if isinstance(part, Either):
            if id(part) not in known:
                known[id(part)] = min((_least(*each, known) for each in part.options), key=len)
            taken += known[id(part)]
    return taken


def features_of(phrase: Phrase) -> list[list[str]]:
    """For each piece: what it is, how rare its places are, and where it stands in the phrase."""
    words, pieces, telling = phrase.words, phrase.pieces, phrase.telling
    cited = {at for piece in pieces if piece.cites_a_line for at in range(piece.first, piece.stop)}
    content = [at for at, word in enumerate(words) if word.is_content and at not in cited]
    links = [at for at, word in enumerate(words) if word.sort in ("link", "side", "negation")]
    longest = max((piece.length for piece in pieces if piece.places), default=0)
    opening = words[telling[0]].form if telling else ""

    def around(first: int, stop: int) -> tuple[list[str], list[str]]:
        """What stands around some words: facts by themselves, and those to pair with the term."""
        before = [words[at] for at in telling if at < first][:-3:-1]
        after = [words[at] for at in telling if at >= stop][:2]
        link = [words[at] for at in links if at < first][-1:]
        ahead = min(sum(at < first for at in content), 3)
        behind = min(sum(at >= stop for at in content), 3)
        paired = [
            f"content before {ahead}",
            f"content before and after {min(ahead, 2)} {min(behind, 2)}",
            f"after {before[0].sort if before else ''}",
            f"before {after[0].sort if after else ''}",
            f"straight after {words[first - 1].sort if first else ''}",
            f"last link {link[0].form if link else ''}",
        ]
        facts = [f"opening {opening} {min(ahead, 1)}", f"content after {behind}"]
        for name, near in (("back", before), ("on", after)):
            facts += [f"{name} {distance} {word.form}" for distance, word in enumerate(near)]
            facts += [f"{name} {sense}" for word in near[:1] for sense in word.senses]
        facts += [f"link {sense}" for word in link for sense in word.senses]
        if any(word.sort == "negation" for word in words[max(first - 4, 0) : first]):
            paired.append("negated")
        if any(word.sort == "negation" for word in after):
            paired.append("taken back")
        return facts + paired, paired

    surroundings = {run: around(*run) for run in {(piece.first, piece.stop) for piece in pieces}}
    listed = []
    for piece in pieces:
        facts, paired = surroundings[piece.first, piece.stop]
        term, size = type(piece.term).__name__, piece.length
        family = term if isinstance(piece.term, Every | Named | Akin | Doing | Line) else "longer"
        family = family if piece.places else f"empty {family}"
        rarity = min(len(piece.places).bit_length(), 7)
        features = [*facts, *(f"{family}: {fact}" for fact in paired), *piece.liberties]
        features += [
            "bias",
            f"{term} {_subject(phrase, piece)}",
            f"{term} is {paired[1]}",
            f"{term} {min(rarity, 2)}",
            f"{family} rarity {rarity}",
            f"{family} liberties {len(piece.liberties)}",
            f"{family} size {min(size, 8)} {size >= longest}",
            f"{family} from {words[piece.first].form}",
            f"{family} from {words[piece.first].sort} to {words[piece.stop - 1].sort}",
            *(f"{term}: {liberty}" for liberty in piece.liberties),
        ]
        if phrase.is_all_in(piece):
            is_vague = isinstance(piece.term, Akin | Doing)
            features.append(f"whole {is_vague} {min(rarity, 2)} {min(len(piece.liberties), 2)}")
        if isinstance(piece.term, Named):
            length = min(len(piece.term.name).bit_length(), 5)
            features.append(f"{words[piece.first].sort} of length {length} {min(rarity, 3)}")
        listed.append(features)
    return listed


def _subject(phrase: Phrase, piece: Piece) -> str:
    term = piece.term
    if isinstance(term, Doing):
        return term.act
    if isinstance(term, Named) and piece.places:
        return phrase.lattice.index.kind_at(*piece.places[0]) or "run"
    noun = getattr(term, "noun", None)
    return noun.name if noun else str(getattr(term, "side", "") or getattr(term, "edge", ""))
