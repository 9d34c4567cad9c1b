"""What a learner has chosen in the tutor, kept from one run to the next."""

from hashlib import blake2b
from os import fsencode
from pathlib import Path

from tutor_demo.session.resilient_store import ResilientStore

_SWITCHES = "tutor/switches"
_LOCALE = "tutor/locale"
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

    def encoding_of(self, path: Path) -> str | None:
        """The code page that the learner confirmed for a file, if they were ever asked."""
        encodings: dict[str, str] = self._store.get(_ENCODINGS) or {}
        return encodings.get(_digest(path))

    def remember_encoding(self, path: Path, encoding: str) -> None:
        self._store.update(_ENCODINGS, lambda old: (old or {}) | {_digest(path): encoding})


def _digest(path: Path) -> str:
    """A store may be shared by a class, so it is not told the names of files."""
    return blake2b(fsencode(path.absolute()), digest_size=8).hexdigest()
