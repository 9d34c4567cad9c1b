"""Where a store is, a file or a PostgreSQL URL, and how a URL's password is kept quiet."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from msggen.errors import UsageError, escaped

Location: TypeAlias = str | PathLike[str]

_SCHEMES = ("postgresql://", "postgres://")
# Such a text may hold a password, so it is neither made a file's name nor repeated.
_CONNECTION = re.compile(r"^\s*[a-z][a-z0-9+]+:/|://|\bpassword\s*=", re.IGNORECASE)
_PASSWORDS = (
    (re.compile(r":/+[^:/]*(:.+@)", re.DOTALL), ":***@"),
    (re.compile(r"(password\s*=.+)", re.DOTALL | re.IGNORECASE), "password=***"),
)


@dataclass(frozen=True)
class Piped:
    """A temporary copy of standard input."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


def label_of(file: Location) -> str:
    return "Standard input" if isinstance(file, Piped) else str(locate(file))


def default_store() -> Path:
    """The store of the commands and the tutor, in the platform's data folder."""
    from platformdirs import user_data_path

    return user_data_path("msggen", appauthor=False) / "store.db"


def old_lessons_folder(user: str) -> Path:
    """Where the tutor of version 0.1 kept a user's lesson files, whichever store it used."""
    from hashlib import blake2b  # Every command loads this module at start-up.

    digest = blake2b(user.encode(), digest_size=4).hexdigest()
    name = re.sub("[^A-Za-z0-9]", "_", user)[:40]
    return default_store().parent / "lessons" / f"{name}-{digest}"


def without_passwords(message: str, arguments: Iterable[str]) -> str:
    """A command's message, less any password that it repeats from the command's arguments."""
    for argument in arguments:
        for pattern, mask in _PASSWORDS:
            if found := pattern.search(argument):
                secret = found[1]
                as_path = re.sub("/+", "/", secret)
                for form in (secret, as_path, escaped(secret), repr(secret)[1:-1]):
                    message = message.replace(form, mask)
    return message


def locate(location: Location) -> str | Path:
    """A PostgreSQL URL as a str, or a file as a Path."""
    text = os.fspath(location) if isinstance(location, str | PathLike) else None
    if not isinstance(text, str) or not text or "\0" in text:
        raise UsageError("A store or a log is a file's path, or a postgresql:// URL.")
    if text == ":memory:":
        raise UsageError("A store is always kept. To write nothing, give no store.")
    if text.startswith(_SCHEMES):
        return text
    if _CONNECTION.search(text):
        raise UsageError("The only URL that names a store is a str that begins postgresql://.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown ~name)
