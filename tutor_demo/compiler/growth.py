"""How much a running program has added to its folder."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_BYTES_OF_AN_EMPTY_FILE = 4096
_RESTS_PER_LOOK = 10


class Growth:
    """It looks into no subfolder that was there before, since the folder may be a whole home."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._old_entries = set(_entries_of(folder))
        self._old_size = self._size_of(self._old_entries)
        self._added = 0
        self._next_look = 0.0

    def bytes_added(self) -> int:
        """Call it as often as you like: the longer a look takes, the rarer they are."""
        if (started := time.monotonic()) >= self._next_look:
            self._added = self._size_of(_entries_of(self._folder)) - self._old_size
            self._next_look = started + _RESTS_PER_LOOK * (time.monotonic() - started)
        return self._added

    def _size_of(self, entries: Iterable[Path]) -> int:
        size, waiting = 0, list(entries)
        while waiting:
            entry = waiting.pop()
            with suppress(OSError):  # the program has just removed it
                size += max(entry.lstat().st_size, _BYTES_OF_AN_EMPTY_FILE)
                if entry not in self._old_entries and not entry.is_symlink():
                    waiting += _entries_of(entry)
        return size


def _entries_of(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:  # it is a file, or may not be read
        return []
