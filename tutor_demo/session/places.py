"""Finding a place that the learner names, near what the two of them were last talking about."""

import re
from collections.abc import Callable
from contextlib import suppress

from msggen import AmbiguousPlaceError, PhraseError, PlaceError, Program, Span, resolve
from tutor_demo.editor.changes import token_around
from tutor_demo.editor.draft import Draft
from tutor_demo.session.pointing import PlacePointer, Pointing, is_at
from tutor_demo.speech.names import Names
from tutor_demo.speech.transcripts import as_code_words, with_names_by_sound

FROM_THE_LAST_GUESS = re.compile(
    r"(?i)\b(?:(?:after|before) (?:that|it)|(?:next|previous|other) one)\b"
)
_ENDS = {
    "top": "the first line",
    "start": "the first line",
    "beginning": "the first line",
    "bottom": "the last line",
}


class PlaceFinder:
    """Without `near_message`, the message is no help: in a drill, it would give the place away."""

    def __init__(
        self, pointer: PlacePointer, draft: Callable[[], Draft], *, near_message: bool
    ) -> None:
        self._pointer = pointer
        self._draft = draft
        self._near_message = near_message
        self._named: tuple[Span, Span, Pointing | None] | None = None
        self.wrong_guess: Span | None = None
        """What "that" means in "no, the one after that"."""

    def remember(self, place: Span) -> None:
        """This place is the focus until the cursor, the text or the message changes."""
        self._named = place, self._draft().place, self._pointer.pointing

    @property
    def focus(self) -> Span:
        """The place last named, the message's place or the cursor, whichever is the newest."""
        cursor, pointing = self._draft().place, self._pointer.pointing
        if self._named and self._named[1] == cursor and self._named[2] is pointing:
            return self._named[0]
        if pointing and self._near_message:
            has_stayed = cursor.start == pointing.cursor_when_shown
            if has_stayed or is_at(pointing.target, cursor.start):
                return pointing.target
        return cursor

    def gap_in(self, line: Span) -> Span | None:
        pointing = self._pointer.pointing
        if pointing and not pointing.target.text and pointing.target.line == line.line:
            return pointing.target
        return None

    def find(self, phrase: str, *, spoken: bool = False, is_reply: bool = False) -> list[Span]:
        """The places that a phrase may mean. A reply is always read near the message."""
        phrase = _ENDS.get(phrase.lower().removeprefix("the "), phrase)
        program = self._draft().program
        phrase = _with_names_quoted(as_code_words(phrase) if spoken else phrase, program)
        try:
            return _code_first(self._find(phrase, is_reply))
        except (PhraseError, PlaceError):
            for other in with_names_by_sound(phrase, Names(program)) if spoken else ():
                with suppress(PhraseError, PlaceError):
                    return _code_first(self._find(other, is_reply))
            raise

    def _find(self, phrase: str, is_reply: bool) -> list[Span]:
        program, pointing, focus = self._draft().program, self._pointer.pointing, self.focus
        guess = self.wrong_guess
        if is_reply and guess and guess.program is program and FROM_THE_LAST_GUESS.search(phrase):
            try:
                return [resolve(program, phrase, (), guess)]
            except AmbiguousPlaceError as error:
                return _nearest_first(error, guess)
        reply = None
        if pointing and self._near_message and (is_reply or focus == pointing.target):
            reply = self._pointer.agent.interpret(pointing.message, phrase, program)
            if reply and (reply.span or reply.candidates):
                return [reply.span] if reply.span else list(reply.candidates)
        try:
            place = resolve(program, phrase, pointing.marks if pointing else (), focus)
        except AmbiguousPlaceError as error:
            return _nearest_first(error, focus)
        if reply and reply.intent == "place":
            raise PlaceError("That is not on the line of my message. Please name its line.")
        return [place]


def _nearest_first(ambiguity: AmbiguousPlaceError, focus: Span) -> list[Span]:
    """If some of the candidates are on the line of the focus, the others are left out."""
    if not ambiguity.candidates:
        raise ambiguity
    nearest = sorted(ambiguity.candidates, key=lambda span: abs(span.start - focus.start))
    return [span for span in nearest if span.line == focus.line] or nearest


def _with_names_quoted(phrase: str, program: Program) -> str:
    """In "the word then", or in "string" alone, the program's own word is meant."""
    named = re.fullmatch(r"(?i)(?:(?:the )?word )?([a-z_]\w*)( (?:on|in) line .+)?", phrase)
    if named is None:
        return phrase
    word, line = named[1], named[2] or ""
    # A word in a string counts only if a line is named, since "it" and "that" may stand in one.
    words = program.text if line else " ".join(Names(program).own)
    return f'"{word}"{line}' if re.search(rf"(?i)\b{word}\b", words) else phrase


def _code_first(places: list[Span]) -> list[Span]:
    """Of the variable `total` and the word in 'Total: ', the variable is meant."""
    if len(places) == 1:
        return places

    def is_inside_prose(place: Span) -> bool:
        prose = token_around(place, ("string", "comment"))
        return prose is not None and place.end < prose.end

    return [place for place in places if not is_inside_prose(place)] or places
