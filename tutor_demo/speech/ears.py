"""The microphone and the recogniser together, or the reason why the tutor cannot listen."""

from collections.abc import Callable, Sequence
from threading import Event

from msggen import UsageError
from tutor_demo.locales import tr
from tutor_demo.speech.words import student_words


class Ears:
    """Whatever is missing, making one succeeds, and `problem` says what it is.

    With no `model`, it takes that of the locale.
    """

    def __init__(self, model: str | None, report: Callable[[str], object]) -> None:
        self.problem = ""
        try:
            import jellyfish  # noqa: F401 (it is first used in the middle of a session)

            from tutor_demo.speech.microphone import check_microphone
            from tutor_demo.speech.recogniser import Recogniser

            check_microphone()
            self._recogniser = Recogniser(model or student_words().model, report)
        except ImportError:
            self.problem = tr(
                "Listening needs more packages. Install them with: pip install 'msggen[listen]'"
            )
        except UsageError as error:
            self.problem = str(error)

    def hear(self, names: Sequence[str], cancelled: Event) -> list[str]:
        """Record one sentence and give the guesses at its words, the likeliest first."""
        from tutor_demo.speech.microphone import record_sentence

        sound = record_sentence(cancelled)
        return [] if cancelled.is_set() else self._recogniser.guesses_at(sound, names)
