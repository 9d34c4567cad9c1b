"""The one reader: of phrases, answers, sentences and commands about one program."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from msggen.errors import LimitError, UsageError
from msggen.operators.terms.evaluator import Context
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.source.items import Bounds
from msggen.source.program import Program, Span, bounds_in
from msggen.wording.dictionary import Dictionary, dictionary_for
from msggen.wording.exact import ExactReading
from msggen.wording.lattice import Lattice
from msggen.wording.locale import Locale

if TYPE_CHECKING:
    from msggen.wording.loose_lattice import LooseLattice
    from msggen.wording.ranking.evidence import Evidence
    from msggen.wording.ranking.weights import Weights

MAX_PHRASE = 1000


@runtime_checkable
class Drawn(Protocol):
    @property
    def style(self) -> str: ...
    @property
    def span(self) -> Span: ...


Marks = Iterable[Drawn | Mapping[str, Any]]


class Reader:
    """`previous` are the places last spoken of. Those of another text are left out.

    msggen's own phrases need neither NumPy nor the weights, so those load on first use.
    """

    def __init__(
        self,
        program: Program,
        locale: Locale,
        marks: Marks = (),
        previous: Sequence[Span | None] = (),
        vocabulary: Vocabulary | None = None,
    ) -> None:
        if not isinstance(program, Program):
            raise UsageError("Give a Program first, then the words.")
        self.program = program
        self.locale = locale
        self._vocabulary = checked_vocabulary(vocabulary)
        self._lattice: LooseLattice | None = None
        remembered = [bounds_in(program, place, "previous") for place in previous]
        self.context = Context(
            _shown(program, marks),
            [place for place in remembered if place],
            word_for=partial(locale.word_for, language=program.index.language),
        )

    @property
    def weights(self) -> "Weights":
        from msggen.wording.ranking.weights import weights_of

        return weights_of(self.locale)

    def exactly(self, phrase: str) -> ExactReading:
        lattice = Lattice(
            _checked(phrase).rstrip(" .?"), self._dictionary(exact=True), self.program.index
        )
        return ExactReading(lattice, self.context)

    def lattice(self, phrase: str) -> "LooseLattice":
        from msggen.wording.loose_lattice import LooseLattice

        if not self._lattice or self._lattice.phrase != phrase:
            dictionary = self._dictionary(exact=False)
            self._lattice = LooseLattice(_checked(phrase), dictionary, self.program.index)
        return self._lattice

    def evidence(self, phrase: str, task: str) -> "Evidence":
        from msggen.wording.ranking.evidence import Evidence
        from msggen.wording.ranking.pieces import phrase_of

        return Evidence(phrase_of(self.lattice(phrase), self.context), task)

    def intents(self, sentence: str) -> dict[str, float]:
        """The chance of each thing that the sentence may be for."""
        from msggen.wording.ranking.intents import intent_chances

        return intent_chances(self.lattice(sentence), self.weights["intents"])

    def after(self, previous: Span | None) -> "Reader":
        """The same reader, once another place has been spoken of."""
        return Reader(self.program, self.locale, (), [previous], self._vocabulary)

    def spans(self, places: Iterable[Bounds]) -> tuple[Span, ...]:
        return tuple(self.program.span(*place) for place in places)

    def _dictionary(self, *, exact: bool) -> Dictionary:
        return dictionary_for(self.locale, self._vocabulary, self.program.index.language, exact)


def _checked(phrase: str) -> str:
    if len(phrase) > MAX_PHRASE:
        raise LimitError(f"The phrase is longer than {MAX_PHRASE:,} characters, the limit.")
    return phrase


def _shown(program: Program, marks: Marks) -> list[tuple[str, Bounds]]:
    shown = []
    for mark in marks if isinstance(marks, Iterable) else [None]:
        if isinstance(mark, Mapping) and {"style", "start", "end"} <= mark.keys():
            if program.name and mark.get("file", program.name) != program.name:
                continue
            style, span = mark["style"], program.span(mark["start"], mark["end"])
        elif isinstance(mark, Drawn):
            style, span = mark.style, mark.span
        else:
            raise UsageError("The marks are a message's .marks, or the marks of its to_dict().")
        if bounds := bounds_in(program, span, "A mark's span"):
            shown.append((style, bounds))
    return shown
