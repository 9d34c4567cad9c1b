"""Where a store is: a file, or a PostgreSQL URL."""

import os
import re
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from msggen.errors import UsageError

Location: TypeAlias = str | PathLike[str]

_SCHEMES = ("postgresql://", "postgres://")
# Such a text may hold a password, so it is neither made a file's name nor repeated.
_CONNECTION = re.compile(r"^\s*[a-z][a-z0-9+]+:/|://|\bpassword\s*=", re.IGNORECASE)


def default_store() -> Path:
    """The store of the commands and the tutor, in the platform's data folder."""
    from platformdirs import user_data_path

    return user_data_path("msggen", appauthor=False) / "store.db"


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
