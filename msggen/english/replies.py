"""Reading a person's answer to a message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from msggen.english.resolver import MAX_PHRASE, Marked, ParsedPhrase, Reading
from msggen.english.small_talk import Intent, intent_of
from msggen.errors import LimitError, PhraseError, UsageError
from msggen.operators.vocabulary import Vocabulary
from msggen.source.characters import SPACING
from msggen.source.index import PROSE
from msggen.source.program import Program, Span


@dataclass(frozen=True)
class Reply:
    """What an answer means.

    With the intent "place", `span` is the place, or `candidates` are the several that it could be,
    the nearest first. If the program has no such place, there is neither. `is_target` tells whether
    `span` is a place that the message pointed at.
    """

    intent: Intent
    span: Span | None = None
    candidates: tuple[Span, ...] = ()
    is_target: bool = False


class Said(Protocol):
    """A reference that was said."""

    @property
    def phrase(self) -> str: ...
    @property
    def span(self) -> Span: ...
    @property
    def marks(self) -> Sequence[Marked]: ...


def read_reply(
    text: str, said: Sequence[Said], program: Program | None, vocabulary: Vocabulary
) -> Reply:
    """Read an answer to the references of a message, in their own program or in an edited one."""
    if not isinstance(text, str):
        raise UsageError(f"The answer is a str, not {type(text).__name__}.")
    if intent := intent_of(text[:MAX_PHRASE]):
        return Reply(intent)
    program = program or (said[0].span.program if said else None)
    if program is None:
        return Reply("other")
    followed = [(reference, program.follow(reference.span)) for reference in said]
    targets = [target for _, target in followed if target]
    for reference, target in followed:
        if target and _plain(reference.phrase) == _plain(text):
            return Reply("place", target, is_target=True)
    for target in targets:
        if target.text.isalpha() and _plain(text) == target.text.casefold():
            text = f"'{target.text}'"  # A variable may be called `name`, which is also a noun.
    drawn = [(mark.style, program.follow(mark.span)) for each in said for mark in each.marks]
    marks = [{"style": style, "start": at.start, "end": at.end} for style, at in drawn if at]
    try:
        parsed = ParsedPhrase(program, text, marks, targets[0] if targets else None, vocabulary)
        reading = _near(parsed, program, targets)
    except (PhraseError, LimitError):
        return Reply("other")
    spans = [program.span(*place) for place in reading.places]
    if spans and not parsed.names_an_area and _is_chance_word(text, spans, targets):
        return Reply("other")
    if len(spans) == 1 and not reading.cut_short:
        return Reply("place", spans[0], is_target=any(_alike(spans[0], each) for each in targets))
    spans.sort(key=lambda span: min((abs(span.start - each.start) for each in targets), default=0))
    return Reply("place", candidates=tuple(spans))


def _plain(phrase: str) -> str:
    return phrase.strip(" .?!").casefold().removeprefix("do ").removeprefix("you mean ")


def _near(parsed: ParsedPhrase, program: Program, targets: list[Span]) -> Reading:
    """ "The second semicolon" is counted on the target's line, unless the words name another."""
    anywhere = parsed.read(program.index.whole)
    if parsed.names_an_area and len(anywhere.places) == 1 and not anywhere.cut_short:
        return anywhere
    for target in targets:
        near = parsed.read(anywhere.reader.line_around((target.start, target.end)))
        if near.places and near.doubt <= anywhere.doubt + 1:
            return near
        if near.reader.count_ran_out and not parsed.names_an_area:
            return near
    return anywhere


def _is_chance_word(text: str, spans: list[Span], targets: list[Span]) -> bool:
    """Bare words that stand only in far strings or comments are talk, not a place."""
    lines = {target.line for target in targets}
    words = re.split(r"[ ,.?!]+", text.lower().strip(" .?!"))
    is_bare = all(word.isalpha() for word in words) and "the" not in words
    return is_bare and all(
        span.program.index.kind_at(span.start, span.end) in PROSE and span.line not in lines
        for span in spans
    )


def _alike(one: Span, other: Span) -> bool:
    """Blanks at the ends of a place, or beside a point, make no difference to a person."""
    text = one.program.text
    starts, ends = sorted((one.start, other.start)), sorted((one.end, other.end))
    return not (text[starts[0] : starts[1]] + text[ends[0] : ends[1]]).strip(SPACING) and (
        one.line == other.line
    )
