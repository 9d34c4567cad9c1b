"""One spoken sentence at a time: asking for it, showing what was heard, and acting on it."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from msggen import Error
from tutor_demo.dialogs.forms import Command, Menu
from tutor_demo.locales import Sentence, tr, tr_in
from tutor_demo.locales.library_errors import explained
from tutor_demo.session.base import Session
from tutor_demo.speech.ears import Ears
from tutor_demo.speech.names import Names
from tutor_demo.speech.transcripts import as_said
from tutor_demo.talk.conversation import Conversation
from tutor_demo.talk.requests import Request, request_in

# Translators: try each example, to be sure that the tutor understands it.
EXAMPLES = Sentence(
    'You can say, for example: "what\'s wrong", "where", "why", "fix it", "run it", '
    '"read line four", "go to the second semicolon on line twelve", '
    '"put a semicolon at the end of line four" or "change one hundred to fifty".'
)

_NOT_A_COMMAND = Sentence('I do not know that command. Say "help" for a list.')

Heard = list[str] | Error


def understand(guesses: Sequence[str], session: Session) -> tuple[str, Request | Error | None]:
    """The likeliest of the recogniser's guesses that asks for something, and what it asks.

    If none does, it gives the first guess, with any reason why that could not be done.
    """
    is_confirming = isinstance(session.dialog, Menu) and session.dialog.is_yes_or_no
    reason = None
    for words in guesses[:1] if is_confirming else guesses:
        try:
            if request := request_in(as_said(words), session, spoken=True):
                return words, request
        except Error as error:
            reason = error if words is guesses[0] else reason
    return guesses[0], reason


class Listening:
    """`start` is given work that blocks, and what to do with its result as one event."""

    def __init__(
        self,
        session: Session,
        ears: Ears,
        start: Callable[[Callable[[], Heard], Callable[[Heard], None]], object],
    ) -> None:
        self._session = session
        self._ears = ears
        self._start = start
        self._cancelled: Event | None = None

    @property
    def command(self) -> Command:
        return Command(
            "listen", tr_in("key label", "Speak"), tr("say a command aloud"), self.listen
        )

    @property
    def is_open(self) -> bool:
        return self._cancelled is not None

    def greet(self, how_to_speak: str) -> None:
        problem = self._ears.problem
        words = " ".join([tr("I cannot listen, but you can still type."), problem])
        self._session.display.acknowledge(words if problem else how_to_speak, [])

    def listen(self) -> None:
        session = self._session
        if self._ears.problem:
            self.greet("")
            return
        self._cancelled = cancelled = Event()
        names = Names(session.draft.program).for_priming
        session.synthesiser.stop()
        session.display.acknowledge(tr("Listening..."), [])
        session.narrator.flush()

        def hear() -> Heard:
            session.synthesiser.wait()  # or the microphone would hear the tutor
            try:
                return self._ears.hear(names, cancelled)
            except Error as error:
                return error

        self._start(hear, partial(self._heard, cancelled))

    def cancel(self) -> bool:
        """Close the microphone. Returns whether it was open."""
        cancelled, self._cancelled = self._cancelled, None
        if cancelled:
            cancelled.set()
            self._session.pointer.clock.skip()
        return cancelled is not None

    def _heard(self, cancelled: Event, guesses: Heard) -> None:
        session = self._session
        if cancelled.is_set():
            return
        self.cancel()
        if isinstance(guesses, Error) or not guesses:
            session.display.acknowledge(str(guesses or tr("I heard nothing.")), [])
            return
        words, request = understand(guesses, session)
        heard = tr("I heard: {words}", words=words)
        session.display.show_heard(heard)
        if request is None or isinstance(request, Error):
            session.narrator.say(heard)
            session.display.acknowledge(explained(request) if request else _NOT_A_COMMAND(), [])
        else:
            Conversation(session).carry_out(request, spoken=True)
