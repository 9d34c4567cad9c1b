"""A SQLite store as files: making one, naming it, and looking into it without SQLite."""

import os
import re
import shutil
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote
from weakref import WeakValueDictionary

from msggen.errors import StoreError
from msggen.store import database
from msggen.store.location import default_store

SIDE_FILES = ("-journal", "-wal", "-shm")

# See https://www.sqlite.org/fileformat.html for the header and the journal.
MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_JOURNAL_MODE = slice(18, 19)
_ROLLBACK, _WRITE_AHEAD = b"\1", b"\2"
_CHANGE_COUNTER = slice(24, 28)
_JOURNALED_HEADER = re.compile(b"\0\0\0\1(" + MAGIC + b".{12})", re.DOTALL)

_LOCKS: "WeakValueDictionary[str, threading.RLock]" = WeakValueDictionary()
_LISTING = threading.Lock()
_HELD_FOR_FORK: "list[threading.RLock]" = []


def lock_of(path: Path) -> "threading.RLock":
    """The lock that a thread of this process holds for as long as it uses the file.

    On POSIX, closing any descriptor of a file drops all of the process's locks on it, and a child
    that is forked during a transaction finds the file locked for ever. This prevents both.
    """
    with _LISTING:
        return _LOCKS.setdefault(os.path.realpath(path), threading.RLock())


def first_bytes(path: Path, count: int) -> bytes:
    """The start of a file that may be a store."""
    with database.holding(lock_of(path), str(path)), path.open("rb") as file:
        return file.read(count)


def make_privately(path: Path, label: str) -> None:
    """Make the file if it is absent. The default store's folder is made too, or made private."""
    if path == default_store().absolute():
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(PermissionError):
            path.parent.chmod(path.parent.stat().st_mode & 0o700)
    if not path.parent.exists():
        message = f"Cannot make {label}: its folder does not exist."
        raise StoreError(message).coded("store_folder_missing", store=label)
    with suppress(FileExistsError):
        if not path.exists():
            path.resolve().touch(0o600, exist_ok=False)


def claim_blank(path: Path) -> None:
    """Close an empty file to all but its owner, and a group that was given the right to write."""
    with suppress(PermissionError):  # Someone else made it for us.
        path.chmod(0o660 if path.stat().st_mode & stat.S_IWGRP else 0o600)


@contextmanager
def shared_journal(path: Path) -> Iterator[None]:
    """Make the journal before SQLite does, open to all who may use the file. Hold the write lock.

    SQLite would give it the writer's own group. Nobody else could then undo a killed commit.
    """
    journal = None
    with suppress(OSError):  # If the file or its folder is at fault, SQLite says so.
        if sys.platform != "win32" and (status := path.stat()).st_mode & 0o066:
            journal = _beside(path, "-journal")
            if not os.access(journal, os.R_OK | os.W_OK):
                journal.unlink(missing_ok=True)  # Under the lock, it has nothing to undo.
            journal.touch(0o600)
            os.chown(journal, -1, status.st_gid)
            shutil.copystat(path, journal)
    try:
        yield
    finally:
        with suppress(OSError):
            if journal and not journal.stat().st_size:  # SQLite removes only one that it used.
                journal.unlink()


def uri_of(path: PurePath, options: str) -> str:
    """SQLite allows no host in a URI, so a UNC path keeps its two slashes after the empty one."""
    name = path.as_posix()
    return f"file://{quote(os.fsencode(name if name[0] == '/' else '/' + name), '/:')}?{options}"


def read_only_options(path: Path) -> str:
    """A plain reader of a format 1 file would make write-ahead files, and not remove them."""
    needs_them = first_bytes(path, _HEADER_BYTES)[_JOURNAL_MODE] == _WRITE_AHEAD
    return "immutable=1" if needs_them and not _beside(path, "-wal").exists() else "mode=ro"


def drop_foreign_journals(path: Path) -> None:
    """Remove what a killed worker left, if a backup has since been put in the file's place.

    SQLite would apply it to the backup without a check, and so spoil it.
    """
    journal, ahead = _beside(path, "-journal"), _beside(path, "-wal")
    with suppress(FileNotFoundError):
        if ahead.exists() and first_bytes(path, _HEADER_BYTES)[_JOURNAL_MODE] == _ROLLBACK:
            ahead.unlink()
            _beside(path, "-shm").unlink()
    with suppress(FileNotFoundError, PermissionError):  # Another account may be making it.
        before = journal.read_bytes()
        if saved := _JOURNALED_HEADER.search(before):
            header = first_bytes(path, _HEADER_BYTES)
            commits = _changes(header) - _changes(saved[1])
            # A journal's own file has had its commit or has not. If the journal has changed
            # meanwhile, it is that of a live writer.
            is_foreign = header.startswith(MAGIC) and commits % 2**32 > 1
            if is_foreign and journal.read_bytes() == before:
                journal.unlink()


def _changes(header: bytes) -> int:
    return int.from_bytes(header[_CHANGE_COUNTER])


def _beside(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}{ending}")


def _before_fork() -> None:
    with _LISTING:
        locks = list(_LOCKS.values())
    held = [lock for lock in locks if lock.acquire(timeout=database.BUSY_SECONDS)]
    _LISTING.acquire()
    _HELD_FOR_FORK[:] = held


def _after_fork() -> None:
    while _HELD_FOR_FORK:
        _HELD_FOR_FORK.pop().release()
    _LISTING.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork
    )
