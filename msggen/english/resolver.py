"""From a phrase to the one place that it means, or to the reason why there is none or several."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import inf
from typing import Any, Protocol, runtime_checkable

from msggen.english.chart import Chart
from msggen.english.constructions import SAID
from msggen.english.dictionary import dictionary_for, word_for
from msggen.english.lattice import Lattice
from msggen.english.meanings.reader import RIVALS_MARGIN, STRAINED, Context, Reader
from msggen.english.meanings.values import Node
from msggen.english.small_talk import is_small_talk
from msggen.errors import AmbiguousPlaceError, LimitError, PhraseError, PlaceError, UsageError
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.source.index import PROSE
from msggen.source.items import Bounds
from msggen.source.program import Program, Span, bounds_in, quote
from msggen.source.runs import runs_of

MAX_PHRASE = 1000
_EXAMPLES = """Try "the second word of line 3" or "the comma after 'total'"."""


@runtime_checkable
class Marked(Protocol):
    @property
    def style(self) -> str: ...
    @property
    def span(self) -> Span: ...


def resolve(
    program: Program,
    phrase: str,
    marks: Iterable[Marked | Mapping[str, Any]] = (),
    previous: Span | None = None,
    *,
    vocabulary: Vocabulary | None = None,
) -> Span:
    """The one span that a phrase means, or an error that says why there is none or several.

    `marks` are those on show: a message's `.marks`, or the "marks" of its `to_dict()`.
    """
    parsed = ParsedPhrase(program, phrase, marks, previous, vocabulary)
    return parsed.read(program.index.whole).only_span()


@dataclass(frozen=True)
class Reading:
    """The least doubtful places of a phrase in one scope. There are more if it is `cut_short`."""

    program: Program
    phrase: str
    places: list[Bounds]
    doubt: float
    cut_short: bool
    reader: Reader

    def only_span(self) -> Span:
        spans = [self.program.span(*place) for place in self.places]
        if self.cut_short:
            message = f"{quote(self.phrase)} fits too many places. Name the line."
            raise AmbiguousPlaceError(message, spans)
        if len(spans) > 1:
            raise AmbiguousPlaceError(
                f"{quote(self.phrase)} fits {self.program.list_places(self.places)}. "
                'Say which, as in "the second", or name the line.',
                spans,
            )
        if not spans:
            complaint = self.reader.complaint
            raise PlaceError(complaint() if complaint else f"No place fits {quote(self.phrase)}.")
        return spans[0]


class ParsedPhrase:
    """A phrase that has been parsed once, and can be read in any scope."""

    def __init__(
        self,
        program: Program,
        phrase: str,
        marks: Iterable[Marked | Mapping[str, Any]],
        previous: Span | None,
        vocabulary: Vocabulary | None,
    ) -> None:
        if not isinstance(program, Program):
            raise UsageError("resolve takes a Program first, then the phrase.")
        shown = _shown(program, marks)
        remembered = bounds_in(program, previous, "previous")
        language = program.index.language
        dictionary = dictionary_for(checked_vocabulary(vocabulary), language)
        if not isinstance(phrase, str) or not phrase.strip():
            raise PhraseError(f"The phrase is empty. {_EXAMPLES}")
        if len(phrase) > MAX_PHRASE:
            raise LimitError(f"The phrase is longer than {MAX_PHRASE:,} characters, the limit.")
        literal = bool(_papers_phrases().fullmatch(phrase))
        lattice = Lattice(phrase, dictionary, None if literal else runs_of(program.index))
        self._phrase = phrase.strip()
        self._lattice = lattice
        self._exact_parses = Chart(lattice, exact=True).phrases()
        if phrase.strip(" .?").isdecimal():
            number = phrase.strip(" .?")[:20]
            raise PhraseError(f'Is {number} a line or a number? Try "line {number}".')
        self.names_an_area = lattice.names_an_area(0, len(lattice.tokens))
        said = partial(word_for, language=language)
        self._context = Context(program, shown, remembered, literal, said, lattice)

    def read(self, scope: Bounds) -> Reading:
        """A phrase in msggen's own words means what msggen would mean by it, if that is a place."""
        exact = self._read(self._exact_parses, scope)
        if exact.doubt <= 0:
            return exact
        reading = self._read(self._parses, scope)
        return (
            exact if self._exact_parses and not (reading.places or reading.cut_short) else reading
        )

    @cached_property
    def _parses(self) -> list[Node]:
        if parses := Chart(self._lattice, exact=False).phrases():
            return parses
        word = self._lattice.unknown_word()
        fault = f": {quote(word)} is not in the program, nor a word that I know" if word else ""
        raise PhraseError(f"{quote(self._phrase)} does not name a place{fault}. {_EXAMPLES}")

    def _read(self, parses: list[Node], scope: Bounds) -> Reading:
        reader, program = Reader(self._context), self._context.program
        found: dict[Bounds, float] = {}
        try:
            for parse in parses:
                for place, doubt in reader.places(parse, scope):
                    found[place] = min(doubt, found.get(place, inf))
        except RecursionError:
            raise LimitError("The phrase has too many parts. Say it in fewer words.") from None
        if found and is_small_talk(self._phrase):
            # "Sorry?" is not the word in some string, though `ok` may be a variable.
            index = program.index
            found = {
                p: d for p, d in found.items() if index.kind_at(*p) not in (*PROSE, "word", None)
            }
            if not found:
                raise PhraseError(f"{quote(self._phrase)} does not name a place. {_EXAMPLES}")
        least = min(found.values(), default=inf)
        most = least + RIVALS_MARGIN if least >= STRAINED else least
        places = sorted({program.index.widen(*p) for p, doubt in found.items() if doubt <= most})
        cut_short = reader.cut_short < inf and reader.cut_short <= least
        return Reading(program, self._phrase, places, least, cut_short, reader)


def _shown(
    program: Program, marks: Iterable[Marked | Mapping[str, Any]]
) -> list[tuple[str, Bounds]]:
    shown = []
    for mark in marks if isinstance(marks, Iterable) else [None]:
        if isinstance(mark, Mapping) and {"style", "start", "end"} <= mark.keys():
            style, span = mark["style"], program.span(mark["start"], mark["end"])
        elif isinstance(mark, Marked):
            style, span = mark.style, mark.span
        else:
            raise UsageError("The marks are a message's .marks, or the marks of its to_dict().")
        if bounds := bounds_in(program, span, "A mark's span"):
            shown.append((style, bounds))
    return shown


@cache
def _papers_phrases() -> re.Pattern[str]:
    """Exactly the phrases of the paper's operators, in which a number is a word like any other."""
    slots = {
        "{rank}": r"(?:[a-z-]+(?:st|nd|rd|th)|\d+(?:st|nd|rd|th))(?: to last)?",
        "{marked}": "(?:highlighted|blinking)",
    }

    def steps(noun: str, *forms: str) -> str:
        step = "|".join(SAID[form].says for form in forms)
        for slot, pattern in (slots | {"{kind}": noun, "{noun}": noun}).items():
            step = step.replace(slot, pattern)
        return f"(?:{step})"

    forms = ("ranked", "definite", "only", "marked", "at_arrow")
    step = steps("(?:line|word|semicolon|character|region)", *forms)
    # Words are counted "of" a line, so "the last word in the third line" is someone else's.
    counted_in = steps("(?:word|character)", "ranked") + " in "
    return re.compile(f"(?!.*{counted_in}){step}(?: (?:of|in) {step})*")
