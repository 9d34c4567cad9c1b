"""What a learner has chosen in the tutor, kept from one run to the next."""

from contextlib import suppress
from hashlib import blake2b
from os import fsencode
from pathlib import Path

from msggen import Synthesiser, UsageError
from tutor_demo.locales import current_locale
from tutor_demo.memory.resilient_store import ResilientStore

_SWITCHES = "tutor/switches"
_LOCALE = "tutor/locale"
_RATE = "tutor/rate"
_VOICES = "tutor/voices"
_ENCODINGS = "tutor/encodings"


class Preferences:
    def __init__(self, store: ResilientStore) -> None:
        self._store = store
        self._switches: dict[str, bool] = store.get(_SWITCHES) or {}

    def is_on(self, name: str, default: bool) -> bool:
        return self._switches.get(name, default)

    def switch(self, name: str, on: bool) -> None:
        self._switches = self._store.update(_SWITCHES, lambda old: (old or {}) | {name: on})

    @property
    def locale(self) -> str | None:
        """The one chosen in the options, if the learner ever chose one."""
        locale: str | None = self._store.get(_LOCALE)
        return locale

    def remember_locale(self, locale: str) -> None:
        self._store.update(_LOCALE, lambda _: locale)

    def tune(self, synthesiser: Synthesiser) -> None:
        """Give it the rate that was chosen last, and the voice that was for this language."""
        voices: dict[str, str] = self._store.get(_VOICES) or {}
        with suppress(UsageError):  # this computer may lack the voice
            synthesiser.tune(self._store.get(_RATE), None)
            synthesiser.tune(synthesiser.rate, voices.get(current_locale()))

    def choose_rate(self, synthesiser: Synthesiser, rate: int) -> None:
        synthesiser.tune(rate, synthesiser.voice)
        self._store.update(_RATE, lambda _: rate)

    def choose_voice(self, synthesiser: Synthesiser, voice: str) -> None:
        """An empty name stands for the language's usual voice."""
        synthesiser.tune(synthesiser.rate, voice)
        self._store.update(_VOICES, lambda old: (old or {}) | {current_locale(): voice})

    def encoding_of(self, path: Path) -> str | None:
        """The code page that the learner confirmed for a file, if they were ever asked."""
        encodings: dict[str, str] = self._store.get(_ENCODINGS) or {}
        return encodings.get(_digest(path))

    def remember_encoding(self, path: Path, encoding: str) -> None:
        self._store.update(_ENCODINGS, lambda old: (old or {}) | {_digest(path): encoding})


def _digest(path: Path) -> str:
    """A store may be shared by a class, so it is not told the names of files."""
    return blake2b(fsencode(path.absolute()), digest_size=8).hexdigest()
