"""A store in one SQLite file.

Only SQLite itself ever opens a store's file. On POSIX, closing any other descriptor of it would
drop the locks of every connection in the process.
"""

import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msggen.errors import StoreBusyError, StoreError
from msggen.logs.records import FORMAT
from msggen.store import database
from msggen.store.database import TABLES, Mode, Row, busy, require_format
from msggen.store.location import default_store

_APPLICATION_ID = int.from_bytes(b"msgg")
_PAUSE_SECONDS = 0.001
_CREATING = threading.Lock()
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk failed, or is full. Check it and try again",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Allow writing, or name another file",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check the permissions of it and its folder",
    sqlite3.SQLITE_CORRUPT: "it is damaged. Restore a copy, or rebuild it with replay --into",
}


class NotADatabaseError(StoreError):
    """A file that SQLite did not write. It may be a log."""


class SQLite:
    """With no path, a scratch store that is gone when it is closed."""

    def __init__(self, path: Path | None, mode: Mode) -> None:
        self.label = str(path or "The scratch store")
        self._path = path and path.absolute()
        self._mode = mode
        self._connect()

    @contextmanager
    def transaction(self, write: bool, user: str | None = None) -> Iterator[None]:
        if self._process != os.getpid():
            self._release()  # A connection must not be used across a fork.
            self._connect()
        try:
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            yield
            self.run("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            raise

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        try:
            return self._execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from None

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        try:
            cursor = self._execute(sql, values)
            while row := cursor.fetchone():
                yield row
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from None

    def scrub(self) -> None:
        self.run("VACUUM")
        if all(self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0] for _ in _attempts()):
            raise StoreBusyError(f"Another program is still reading {self.label}.")

    def close(self) -> None:
        self._release()

    def _execute(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        for _ in _attempts():
            try:
                return self._connection.execute(sql, values)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        raise busy(self.label)

    def _connect(self) -> None:
        try:
            self._connection = sqlite3.connect(
                self._prepare(self._path) if self._path else "",
                timeout=0,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        except OSError as error:
            raise StoreError(f"Cannot use {self.label}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise self._explain(error) from None
        self._process = os.getpid()
        self._release = weakref.finalize(self, self._connection.close)
        try:
            if self._is_blank():
                self._create()
            # A commit then survives the death of any process without waiting for the disk.
            self.run("PRAGMA synchronous = NORMAL")
        except BaseException:
            self._release()
            raise

    def _prepare(self, path: Path) -> str:
        """Make the file if it may be made, and give the URI that opens it."""
        if self._mode == "create" and not path.exists():
            if not path.parent.exists() and path == default_store().absolute():
                path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not path.parent.exists():
                raise StoreError(f"Cannot make {self.label}: its folder does not exist.")
            with _CREATING, suppress(FileExistsError):
                path.resolve().touch(0o600, exist_ok=False)
        if not path.exists():
            raise StoreError(f"There is no store at {self.label}.")
        if not path.is_file():
            raise StoreError(f"{self.label} is not a file. A store is one file, such as store.db.")
        if path.stat().st_mode & 0o222 and os.access(path, os.W_OK):
            if self._mode != "read" or os.access(path.parent, os.W_OK):
                return f"{path.as_uri()}?mode=rw"
        elif self._mode != "read":
            raise self._refusal(_CAUSES[sqlite3.SQLITE_READONLY])
        # A plain reader would have to make the write-ahead files, and could not remove them.
        in_use = Path(f"{path.resolve()}-wal").exists()
        return f"{path.as_uri()}?{'mode=ro' if in_use else 'immutable=1'}"

    def _is_blank(self) -> bool:
        [(application, version, tables)] = self.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if application == _APPLICATION_ID:
            require_format(self.label, version)
            return False
        if application or version or tables:
            raise self._refusal("it is another program's database. Name another file")
        # SQLite takes a file of one byte for an empty one.
        if self._mode != "create" or (self._path and self._path.stat().st_size == 1):
            raise self._not_a_database()
        return True

    def _create(self) -> None:
        if self._path:
            with suppress(PermissionError):  # An empty file that someone else made for us.
                self._path.chmod(0o600)
        self.run("PRAGMA journal_mode = WAL")
        with self.transaction(write=True):
            if self._is_blank():
                for table in TABLES:
                    self.run(table.format(text="TEXT", bytes="BLOB"))
                self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {FORMAT}")

    def _explain(self, error: Exception) -> StoreError:
        code = _code(error)
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return busy(self.label)
        if code == sqlite3.SQLITE_NOTADB:
            return self._not_a_database()
        return self._refusal(_CAUSES.get(code, str(error)))

    def _refusal(self, cause: str) -> StoreError:
        return StoreError(f"Cannot use {self.label}: {cause}. It is left as it was.")

    def _not_a_database(self) -> StoreError:
        return NotADatabaseError(f"{self.label} is not a msggen store. It is left as it was.")


def _attempts() -> Iterator[None]:
    """Short, even pauses. SQLite's own grow ever longer, so under load one worker can starve."""
    yield
    deadline = time.monotonic() + database.BUSY_SECONDS
    while time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)
        yield


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
