"""From a phrase to its place, to the likeliest few, or to the reason why it has none."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from msggen.errors import AmbiguousPlaceError, Error, PhraseError, PlaceError, escaped
from msggen.operators.terms.evaluator import Evaluator, Lack, plain
from msggen.operators.terms.kinds import Every
from msggen.operators.terms.layout import is_line
from msggen.operators.terms.picking import Line
from msggen.source.index import PROSE
from msggen.source.items import Bounds
from msggen.source.program import Span, quote
from msggen.wording.exact import ExactReading
from msggen.wording.numbers import numbers_of
from msggen.wording.reader import Reader
from msggen.wording.realiser import Realiser

if TYPE_CHECKING:
    from msggen.wording.ranking.pieces import Phrase, Piece

SURE = 0.9
"""The chance from which a place is given as the answer."""
_DOUBTFUL = 0.5
_MOST_LISTED = 10


@dataclass(frozen=True)
class Finding:
    """The likeliest `places` come first, and the first is right with this `chance`."""

    reader: Reader
    words: str
    places: tuple[Span, ...]
    chance: float
    exact: ExactReading
    phrase: "Phrase | None" = None

    @property
    def span(self) -> Span | None:
        return self.places[0] if self.chance >= SURE else None

    @property
    def pieces(self) -> "list[Piece]":
        """A phrase that was read exactly has none."""
        return self.phrase.pieces if self.phrase else []

    def error(self) -> Error:
        """Why there is no one sure place."""
        complaint, said = self.reader.locale.complaint, quote(self.words.strip())
        if not self.places or self.exact.is_impossible:
            if lack := self._lack():
                return PlaceError(self._complaint(lack))
            if self.exact.term or self.empty_piece or self.cited_lines:
                return PlaceError(complaint("no_place", phrase=said))
            return PhraseError(complaint("no_phrase", phrase=said))
        if self.exact.is_cut_short:
            text = complaint("too_many", phrase=said)
        elif len(self.exact.found) > 1:
            listed = [f"{each.line}:{each.column}" for each in self.reader.spans(self.exact.found)]
            places = ", ".join(listed[:_MOST_LISTED])
            if len(listed) > _MOST_LISTED:
                places += ", ..."
            text = complaint("several", phrase=said, amount=len(listed), places=places)
        else:
            places = complaint("or").join(self._label((p.start, p.end)) for p in self.places)
            lack = self._lack() if self.empty_piece and self.chance < _DOUBTFUL else None
            why = self._complaint(lack) if lack else complaint("unsure", phrase=said)
            text = f"{why} {complaint('offer', places=places)}"
        return AmbiguousPlaceError(text, self.places)

    @property
    def cited_lines(self) -> list[Bounds]:
        """The lines that the words give by number, the widest reading first."""
        cited = [piece for piece in self.pieces if piece.cites_a_line]
        cited.sort(key=lambda piece: piece.length, reverse=True)
        return [lines for piece in cited for lines in piece.places]

    @property
    def empty_piece(self) -> "Piece | None":
        """The longest run of the words that the grammar reads, if it has no place."""
        longest = max(self.pieces, key=lambda each: (each.length, bool(each.places)), default=None)
        return longest if longest and not longest.places and longest.length > 1 else None

    def _lack(self) -> Lack | None:
        if self.exact.term or not (piece := self.empty_piece):
            return self.exact.evaluator.first_lack
        evaluator = Evaluator(self.reader.program.index, self.reader.context, liberties=1)
        return None if evaluator.places(piece.term) else evaluator.first_lack

    def _complaint(self, lack: Lack) -> str:
        locale = self.reader.locale
        kind = amount = ""
        if lack.kind:
            kind = escaped(Realiser(locale, self.reader.program.index).say_bare(lack.kind)[:80])
            kind = kind.replace("'", '"') if kind.count("'") == 2 and '"' not in kind else kind
            amount = f"{lack.amount:,}"
            if isinstance(plain(lack.kind), Every):
                noun = kind if lack.amount == 1 else locale.plural_of(kind)
                amount += f" {noun}"
        place = self._label(lack.place)
        return locale.complaint(lack.code, kind=kind, place=place, amount=amount)

    def _label(self, place: Bounds) -> str:
        program, locale = self.reader.program, self.reader.locale
        span = program.span(*place)
        if is_line(program.index, place):
            return Realiser(locale, program.index).say(Line(span.line))
        if place == program.index.whole:
            return locale.complaint("the_program")
        text = quote(span.text.strip()) if span.text else locale.complaint("a_point")
        return locale.complaint("a_place", text=text, line=span.line, column=span.column)


def find(reader: Reader, words: str, task: str) -> Finding:
    """A phrase in msggen's own words means what msggen would mean by it, if that is one place."""
    exact = reader.exactly(words)
    if len(places := exact.places()) == 1 and not exact.is_cut_short:
        return Finding(reader, words, reader.spans(places), 1.0, exact)
    return weigh(reader, exact, words, task)


def weigh(reader: Reader, exact: ExactReading, words: str, task: str) -> Finding:
    from msggen.wording.ranking.ranker import OFFERED, ranking_of

    evidence = reader.evidence(words, task)
    ranking = ranking_of(evidence, reader.weights, is_own=exact.term is not None)
    places, chance = ranking.places, ranking.chance
    index = reader.program.index
    in_code = [at for at in exact.found if index.kind_at(*at) not in PROSE] or exact.found
    if len(in_code) > 1:
        # The words fit all of these to the letter, so no weight may choose among them.
        likeliest = [at for at in places if at in in_code] if len(in_code) > OFFERED else []
        places, chance = [*likeliest, *in_code], 0.0
    if places and (two := _two_lines(evidence.phrase, places[0])):
        places, chance = two, 0.0
    spans = reader.spans(dict.fromkeys(places or exact.found))
    return Finding(reader, words, spans, chance, exact, evidence.phrase)


def _two_lines(phrase: "Phrase", place: Bounds) -> list[Bounds]:
    """ "Lines 8 and 12" are two places, and never all that lies between them."""
    lattice, index = phrase.lattice, phrase.lattice.index
    locale, words = lattice.dictionary.locale, lattice.words
    first, last = index.line_of(place[0]), index.line_of(place[1])
    if last - first < 2 or locale.lexicon["between"] in words:
        return []
    numbers = [edge for edges in lattice.edges for edge in edges if edge.label == "{number}"]
    joiners = numbers_of(locale).joiners
    before_and = [n.value for n in numbers if n.stop < len(words) and words[n.stop] in joiners]
    if first + 1 not in before_and or last + 1 not in (number.value for number in numbers):
        return []
    return [(index.lines.starts[at], index.lines.ends[at]) for at in (first, last)]
