"""`resolve`"""

from msggen.errors import PhraseError, PlaceError
from msggen.operators.vocabulary import Vocabulary
from msggen.source.program import Program, Span, quote
from msggen.wording.files.names import files_named, rest_of
from msggen.wording.finding import find
from msggen.wording.locale import LocaleName, locale_named
from msggen.wording.reader import MAX_PHRASE, Marks, Reader

_SURELY_TALK = 0.8


def resolve(
    program: Program,
    phrase: str,
    marks: Marks = (),
    previous: Span | None = None,
    *,
    vocabulary: Vocabulary | None = None,
    locale: LocaleName = "en",
) -> Span:
    """The one span that a phrase surely means, or an error with the likeliest, or why it has none.

    `marks` are those on show: a message's `.marks`, or the "marks" of its `to_dict()`.
    """
    reader = Reader(program, locale_named(locale), marks, [previous], vocabulary)
    complaint = reader.locale.complaint
    if not isinstance(phrase, str) or not phrase.strip():
        raise PhraseError(complaint("no_phrase", phrase=quote("")))
    if names := files_named(phrase[:MAX_PHRASE], [program], reader.locale):
        if any(named.is_denied == bool(named.programs) for named in names):
            raise PlaceError(complaint("no_place", phrase=quote(phrase)))
        phrase = rest_of(phrase, names, reader.locale) or phrase
    if (number := phrase.strip(" .?")).isdecimal():
        raise PhraseError(complaint("bare_number", number=number[:20]))
    finding = find(reader, phrase, "phrase")
    if finding.span is None and not finding.empty_piece and _is_talk(reader, phrase):
        raise PhraseError(complaint("no_phrase", phrase=quote(phrase)))
    if finding.span is None:
        raise finding.error()
    return finding.span


def _is_talk(reader: Reader, phrase: str) -> bool:
    """ "Sorry?" is no place, even if a string has the word."""
    chances = reader.intents(phrase)
    return (
        sum(chances[intent] for intent in ("found", "again", "other", "yes", "no")) > _SURELY_TALK
    )
