"""Reading a command to an editor or a tutor, such as "put a semicolon at the end of line 4"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msggen.errors import Error, UsageError
from msggen.source.program import Program, Span
from msggen.wording.intents import intent_chances, likeliest_run, tag_features
from msggen.wording.locale import locale_named
from msggen.wording.ranking.words import words_of
from msggen.wording.reader import Marks, Reader
from msggen.wording.replies import find_near

EDITS = ("put", "put_below", "put_above", "change", "rename", "delete")
WITH_TEXT = (*EDITS[:-1], "search", "lesson")
WITH_A_PLACE = (*EDITS, "place", "go", "read", "spell")


@dataclass(frozen=True)
class Request:
    """What a sentence asks for, with the `chance` that this is its `intent`.

    `text` is the new code of an edit in the person's own words, or what to search for. `places`
    are the likeliest first, and one that `is_sure` stands alone. If an intent needs a place and
    the program has none that fits, `error` says why.
    """

    intent: str
    chance: float
    text: str = ""
    places: tuple[Span, ...] = ()
    is_sure: bool = True
    error: Error | None = None


def read_request(
    program: Program, sentence: str, *, previous: Sequence[Span] = (), marks: Marks = ()
) -> Request:
    """`previous` are the places that "it" and "there" mean, and near which others are sought."""
    if not isinstance(sentence, str):
        raise UsageError(f"The sentence is a str, not {type(sentence).__name__}.")
    reader = Reader(program, locale_named(), marks, previous)
    chances = intent_chances(reader, sentence)
    intent = max(chances, key=chances.__getitem__)
    request = Request(intent, chances[intent])
    if intent in WITH_TEXT:
        start, end = _text_in(reader, sentence, intent)
        request = replace(request, text=sentence[start:end])
        sentence = without_text(sentence, start, end)
    if intent not in WITH_A_PLACE:
        return request
    finding = find_near(reader, sentence, task_of(intent))
    if finding.span:
        return replace(request, places=(finding.span,))
    error = None if finding.places else finding.error()
    return replace(request, places=finding.places, is_sure=False, error=error)


def task_of(intent: str) -> str:
    return {"place": "answer", "put_above": "put_below", "spell": "read"}.get(intent, intent)


def without_text(sentence: str, start: int, end: int) -> str:
    """A sign that is in no program stands in for the text, so its neighbours stay apart."""
    return f"{sentence[:start]} ␣ {sentence[end:]}" if start < end else sentence


def _text_in(reader: Reader, sentence: str, intent: str) -> tuple[int, int]:
    lattice = reader.lattice(sentence)
    words = words_of(lattice)
    first, stop = likeliest_run(reader.weights["texts"], tag_features(lattice, words, intent))
    if first == stop:
        return 0, 0
    return lattice.tokens[words[first].start].start, lattice.tokens[words[stop - 1].stop - 1].end
