"""A store in one SQLite file.

It uses a rollback journal, so between transactions the file is the whole store and nobody holds a
lock on it. It may then be copied, replaced or deleted, and the process may fork.
"""

import os
import random
import sqlite3
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msggen.errors import StoreBusyError, StoreError
from msggen.logs.reading import UNREADABLE
from msggen.logs.records import FORMAT
from msggen.store import database, sqlite_files
from msggen.store.database import SALVAGE, Mode, Row, busy, holding, known_format
from msggen.store.migrations import migrate
from msggen.store.tables import TABLES

_APPLICATION_ID = int.from_bytes(b"msgg")
_PAUSE_SECONDS = 0.001
_MOST_LOST_ROWS = 100_000  # After so many in a row, the rest of a damaged table is given up.
_GONE = "it has been deleted or moved. Put it back, or open it again to start a new one"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk failed, or is full. Check it and try again",
    sqlite3.SQLITE_IOERR_DELETE: (
        "its -journal file cannot be removed. Let all its users delete files in its folder"
    ),
    sqlite3.SQLITE_READONLY: "it or its folder is read-only. Allow writing, or name another file",
    sqlite3.SQLITE_READONLY_DBMOVED: _GONE,
    sqlite3.SQLITE_CANTOPEN: (
        "it cannot be opened. Check the permissions of it, its folder and any -journal file there"
    ),
}


class NotADatabaseError(StoreError):
    """A file that SQLite did not write. It may be a log."""


class DamagedFileError(StoreError):
    """A file that SQLite wrote and cannot read. Parts of it may be salvaged."""


class _Connection:
    def __init__(self, uri: str, label: str) -> None:
        """The empty URI gives a private file that is gone when it is closed."""
        self.label = label
        self.format = FORMAT
        with _explained(label):
            self.raw = sqlite3.connect(
                uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True
            )
        self.close = weakref.finalize(self, self.raw.close)

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        for _ in _attempts():
            with suppress(StoreBusyError), _explained(self.label):
                return self.raw.execute(sql, values).fetchall()
        raise busy(self.label)

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        with _explained(self.label):
            yield from iter(self.raw.execute(sql, values).fetchone, None)

    @contextmanager
    def transaction(self, begin: str) -> Iterator["_Connection"]:
        try:
            self.run(begin)
            yield self
            self.run("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self.raw.rollback()
            raise


class SQLite:
    def __init__(self, path: Path, mode: Mode, label: str) -> None:
        self.label = label
        self._path = path.absolute()
        self._mode = mode
        self._lock = sqlite_files.lock_of(self._path)
        with holding(self._lock, label):
            self._open(may_create=mode == "create")

    @contextmanager
    def reading(self) -> Iterator[_Connection]:
        with self._connected() as connection, connection.transaction("BEGIN"):
            if connection.format < FORMAT:
                connection.format = self._format_of(connection)  # A writer may have migrated it.
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[_Connection]:
        """A reader of the file itself would keep writers out, so this is a copy."""
        with closing(_Connection("", self.label)) as copy:
            with self.reading() as connection, _explained(self.label):
                copy.format = self._format_of(connection)  # This also waits for the lock.
                connection.raw.backup(copy.raw)
            yield copy

    @contextmanager
    def writing(self, user: str | None) -> Iterator[_Connection]:
        with (
            self._connected() as connection,
            connection.transaction("BEGIN IMMEDIATE"),
            sqlite_files.shared_journal(self._path),
        ):
            yield connection

    def scrub(self) -> None:
        # VACUUM cannot be part of a transaction. In this mode the lock lasts until the close.
        with self._connected() as connection, closing(connection):
            with connection.transaction("BEGIN EXCLUSIVE"):
                connection.run("PRAGMA locking_mode = EXCLUSIVE")
            with sqlite_files.shared_journal(self._path):
                connection.run("VACUUM")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def _connected(self) -> Iterator[_Connection]:
        """The connection, made anew after a fork or if another file now stands at the path."""
        with holding(self._lock, self.label):
            if self._identity() != self._opened_as or not self._connection.close.alive:
                self._connection.close()
                self._open(may_create=False)
            yield self._connection

    def _identity(self) -> tuple[int, int, int]:
        try:
            status = self._path.stat()
        except OSError:
            raise StoreError(f"Cannot use {self.label}: {_GONE}.") from None
        return os.getpid(), status.st_dev, status.st_ino

    def _open(self, may_create: bool) -> None:
        """Make the tables or migrate them, unless the store is only read."""
        with _explained(self.label):
            uri = self._prepare(may_create)
        self._opened_as, self._connection = self._identity(), _Connection(uri, self.label)
        try:
            version = self._connection.format = self._format_of(self._connection)
            if version == FORMAT or self._mode == "read":
                return
            if version == 0:
                sqlite_files.claim_blank(self._path)
            if version <= 1:
                self._connection.close()
                _leave_write_ahead_mode(uri, self.label)
                self._connection = _Connection(uri, self.label)
            with self.writing(None) as connection:
                connection.format = FORMAT
                _migrate(connection, self._format_of(connection))
        except BaseException:
            self._connection.close()
            raise

    def _prepare(self, may_create: bool) -> str:
        """Make the file if it may be made, and give the URI that opens it."""
        path = self._path
        if may_create:
            sqlite_files.make_privately(path, self.label)
        if not path.exists():
            raise StoreError(f"There is no store at {self.label}.")
        if not path.is_file():
            raise StoreError(f"{self.label} is not a file. A store is one file, such as store.db.")
        is_writable = path.stat().st_mode & 0o222 and os.access(path, os.W_OK)
        if is_writable and os.access(path.resolve().parent, os.W_OK):
            sqlite_files.drop_foreign_journals(path)
            return sqlite_files.uri_of(path, "mode=rw")
        if self._mode != "read":
            raise _refusal(self.label, _CAUSES[sqlite3.SQLITE_READONLY])
        return sqlite_files.uri_of(path, sqlite_files.read_only_options(path))

    def _format_of(self, connection: _Connection) -> int:
        """0 for a blank file that may be made a store."""
        [(application, version, tables)] = connection.run(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if application == _APPLICATION_ID:
            return known_format(self.label, version)
        if application or version or tables:
            raise _refusal(self.label, "it is another program's database. Name another file")
        # SQLite takes a file of one byte for an empty one.
        if self._mode != "create" or self._path.stat().st_size == 1:
            raise _not_a_database(self.label)
        return 0


@contextmanager
def scratch(label: str) -> Iterator[_Connection]:
    """An empty store on the disk, for one thread, which is gone afterwards."""
    with closing(_Connection("", label)) as connection, connection.transaction("BEGIN"):
        _migrate(connection, 0)
        yield connection


def is_damaged(path: Path, label: str) -> bool:
    """Whether SQLite finds fault with the structure of a store's file."""
    try:
        with closing(SQLite(path, "read", label)) as store, store.reading() as connection:
            return connection.run("PRAGMA integrity_check(1)") != [("ok",)]
    except DamagedFileError:
        return True


def salvaged_lines(path: Path, label: str) -> Iterator[bytes]:
    """Every record that can still be read from a damaged file, with a note for each gap."""
    lock = sqlite_files.lock_of(path)
    with closing(_Connection(sqlite_files.uri_of(path.absolute(), "mode=ro"), label)) as connection:

        def rows(sql: str, *values: object) -> list[Row]:
            with holding(lock, label):
                return connection.run(sql, values)

        rows("PRAGMA writable_schema = ON")  # SQLite then reads a file that was cut short.
        present = {name for (name,) in rows("SELECT name FROM sqlite_master")}
        for table in filter(present.__contains__, TABLES):
            sql = (
                f"SELECT rowid, CAST(line AS BLOB) FROM {table} WHERE rowid >= ? ORDER BY 1 LIMIT 1"
            )
            wanted, lost = 1, 0
            while lost < _MOST_LOST_ROWS:
                try:
                    if not (found := rows(sql, wanted)):
                        break
                    [(number, line)], lost = found, 0
                    wanted = max(wanted, number) + 1
                    yield line or UNREADABLE
                except DamagedFileError:
                    if not lost:
                        yield UNREADABLE
                    wanted, lost = wanted + 1, lost + 1


def _leave_write_ahead_mode(uri: str, label: str) -> None:
    """That is the mode of format 1. To leave it, a connection must be the only one."""
    for _ in _attempts():
        with closing(_Connection(uri, label)) as alone, suppress(StoreBusyError), _explained(label):
            alone.raw.execute("PRAGMA journal_mode = DELETE").fetchall()
            return
        time.sleep(random.SystemRandom().uniform(0, 20 * _PAUSE_SECONDS))  # Others may be trying.
    raise StoreBusyError(
        f"{label} is of format 1, and cannot be migrated while another program has it "
        "open. Stop whatever still runs msggen 0.1 on it, and try again."
    )


def _migrate(connection: _Connection, version: int) -> None:
    if version < FORMAT:  # Another worker may have been quicker.
        migrate(connection, version, text="TEXT", bytes="BLOB")
        connection.run(f"PRAGMA application_id = {_APPLICATION_ID}")
        connection.run(f"PRAGMA user_version = {FORMAT}")


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot use {label}: {error.strerror}.") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        exact_code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if (code := exact_code & 0xFF) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise busy(label) from None
        if code == sqlite3.SQLITE_NOTADB:
            raise _not_a_database(label) from None
        if code == sqlite3.SQLITE_CORRUPT:
            message = f"{label} is damaged, and is left as it was. {SALVAGE}"
            raise DamagedFileError(message) from None
        raise _refusal(label, _CAUSES.get(exact_code) or _CAUSES.get(code, str(error))) from None


def _refusal(label: str, cause: str) -> StoreError:
    return StoreError(f"Cannot use {label}: {cause}. It is left as it was.")


def _not_a_database(label: str) -> StoreError:
    message = f"{label} is not a msggen store. It is left as it was."
    return NotADatabaseError(message).coded("not_a_store", store=label)


def _attempts() -> Iterator[None]:
    """Short, even pauses. SQLite's own grow ever longer, so under load one worker can starve."""
    yield
    deadline = time.monotonic() + database.BUSY_SECONDS
    while time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)
        yield
