"""Reading the learner's words near what the two of them were last talking about."""

from collections.abc import Callable
from functools import partial

from msggen import Request, Span, read_request
from tutor_demo.editor.draft import Draft
from tutor_demo.pointing.pointer import PlacePointer, Pointing, is_at
from tutor_demo.speech.names import Names
from tutor_demo.speech.transcripts import with_names_by_sound, with_twin_of
from tutor_demo.speech.words import locale_of

LIKELY = 0.7
"""From this chance, a place is acted on where a mistake does no harm. Below it, the tutor asks."""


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

    def gap_in(self, place: Span) -> Span | None:
        """The point on a place's line where the tutor has said that something is missing."""
        pointing = self._pointer.pointing
        if pointing and not pointing.target.text and pointing.target.line == place.line:
            return pointing.target
        return None

    def read(self, sentence: str, *, spoken: bool, intent: str | None = None) -> Request:
        """A name that was misheard is tried as each name of the program that sounds like it."""
        request = self._read(sentence, intent)
        if not spoken or not (request.places or request.error):
            return request
        names = Names(self._draft().program)
        if request.intent == "change":
            with_twin = self._read(with_twin_of(request, sentence, names), intent)
            request = max(request, with_twin, key=lambda each: each.place_chance)
        others = with_names_by_sound(sentence, names) if request.place_chance < LIKELY else ()
        for other in map(partial(self._read, intent=intent), others):
            if other.intent == request.intent and other.place_chance >= LIKELY:
                return other
        return request

    def _read(self, sentence: str, intent: str | None) -> Request:
        program, pointing, focus = self._draft().program, self._pointer.pointing, self.focus
        target = pointing.target if pointing and self._near_message else None
        marks = pointing.marks if pointing else ()
        read = partial(read_request, program, sentence, marks=marks, locale=locale_of(sentence))
        request = read(previous=focus, is_answer=focus == target, intent=intent)
        if request.intent != "place":
            return request
        guess = self.wrong_guess
        if request.is_relative and guess and guess.program is program:
            return read(previous=guess, is_answer=True, intent="place")
        is_far = target and target != focus and request.is_remark
        return read(previous=target, is_answer=True, intent="place") if is_far else request


def likely_places(request: Request) -> list[Span]:
    if request.error:
        raise request.error
    return list(request.places[:1] if request.place_chance >= LIKELY else request.places)
