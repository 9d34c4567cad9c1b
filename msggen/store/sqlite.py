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
from msggen.store.database import SALVAGE, Mode, Row, busy, known_format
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
        with self._explained():
            self._raw = sqlite3.connect(
                uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True
            )
        self.close = weakref.finalize(self, self._raw.close)

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        try:
            return self._execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _explain(self.label, error) from None

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        with self._explained():
            cursor = self._execute(sql, values)
            while row := cursor.fetchone():
                yield row

    @contextmanager
    def transaction(self, write: bool) -> Iterator[None]:
        try:
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            yield
            self.run("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self._raw.rollback()
            raise

    def copy_to(self, other: "_Connection") -> None:
        with self._explained():
            self._raw.backup(other._raw)

    def leave_write_ahead_mode(self) -> bool:
        """False if that cannot be done now, because some other connection has the file open."""
        with self._explained():
            try:
                return bool(self._raw.execute("PRAGMA journal_mode = DELETE").fetchall())
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        return False

    def _execute(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        for _ in _attempts():
            try:
                return self._raw.execute(sql, values)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        raise busy(self.label)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _explain(self.label, error) from None


class SQLite:
    def __init__(self, path: Path, mode: Mode) -> None:
        self.label = str(path)
        self._path = path.absolute()
        self._mode = mode
        self._opened_as: tuple[int, int, int] | None = None
        self._lock = sqlite_files.lock_of(self._path)
        with sqlite_files.holding(self._lock, self.label):
            self._open(may_create=mode == "create")

    @contextmanager
    def reading(self) -> Iterator[_Connection]:
        with self._connected() as connection, connection.transaction(write=False):
            if connection.format < FORMAT:
                connection.format = self._format_of(connection)  # A writer may have migrated it.
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[_Connection]:
        """A reader of the file itself would keep writers out, so this is a copy."""
        with closing(_Connection("", self.label)) as copy:
            with self.reading() as connection:
                copy.format = self._format_of(connection)  # This also waits for the lock.
                connection.copy_to(copy)
            yield copy

    @contextmanager
    def writing(self, user: str | None) -> Iterator[_Connection]:
        with self._connected() as connection, self._transaction(connection):
            yield connection

    def scrub(self) -> None:
        with self._connected() as connection:
            # VACUUM cannot be part of a transaction. In this mode the lock outlasts one.
            try:
                connection.run("BEGIN EXCLUSIVE")
                connection.run("PRAGMA locking_mode = EXCLUSIVE")
                connection.run("COMMIT")
                with sqlite_files.shared_journal(self._path):
                    connection.run("VACUUM")
            finally:
                connection.close()  # This lets go of the lock.
                self._opened_as = None

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def _transaction(self, connection: _Connection) -> Iterator[None]:
        with connection.transaction(write=True), sqlite_files.shared_journal(self._path):
            yield

    @contextmanager
    def _connected(self) -> Iterator[_Connection]:
        """The connection, made anew after a fork or if another file now stands at the path."""
        with sqlite_files.holding(self._lock, self.label):
            if (identity := self._identity()) is None:
                raise StoreError(f"Cannot use {self.label}: {_GONE}.")
            if identity != self._opened_as:
                self._connection.close()
                self._open(may_create=False)
            yield self._connection

    def _identity(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return os.getpid(), status.st_dev, status.st_ino

    def _open(self, may_create: bool) -> None:
        self._opened_as = None
        for _ in _attempts():
            try:
                connection = _Connection(self._prepare(may_create), self.label)
            except OSError as error:
                raise StoreError(f"Cannot use {self.label}: {error.strerror}.") from None
            identity, is_ready = self._identity(), False
            try:
                is_ready = self._bring_up_to_date(connection)
            finally:
                if not is_ready:
                    connection.close()
            if is_ready:
                self._connection, self._opened_as = connection, identity
                return
            # Workers that each keep the file open while they wait would block one another.
            time.sleep(random.SystemRandom().uniform(0, 20 * _PAUSE_SECONDS))
        raise StoreBusyError(
            f"{self.label} is of format 1, and cannot be migrated while another program has it "
            "open. Stop whatever still runs msggen 0.1 on it, and try again."
        )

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

    def _bring_up_to_date(self, connection: _Connection) -> bool:
        """Make the tables or migrate them, unless the store is only read. False if it is in use."""
        connection.format = self._format_of(connection)
        if connection.format == FORMAT or self._mode == "read":
            return True
        if connection.format == 0:
            sqlite_files.claim_blank(self._path)
        if not connection.leave_write_ahead_mode():
            return False
        with self._transaction(connection):
            if (version := self._format_of(connection)) < FORMAT:
                _migrate(connection, version)
        connection.format = FORMAT
        return True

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
    with closing(_Connection("", label)) as connection, connection.transaction(write=True):
        _migrate(connection, 0)
        yield connection


def is_damaged(path: Path) -> bool:
    """Whether SQLite finds fault with the structure of a store's file."""
    try:
        with closing(SQLite(path, "read")) as store, store.reading() as connection:
            return connection.run("PRAGMA integrity_check(1)") != [("ok",)]
    except DamagedFileError:
        return True


def salvaged_lines(path: Path) -> Iterator[bytes]:
    """Every record that can still be read from a damaged file, with a note for each gap."""
    lock, label = sqlite_files.lock_of(path), str(path)
    with closing(_Connection(sqlite_files.uri_of(path.absolute(), "mode=ro"), label)) as connection:

        def rows(sql: str, *values: object) -> list[Row]:
            with sqlite_files.holding(lock, label):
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


def _migrate(connection: _Connection, version: int) -> None:
    migrate(connection, version, text="TEXT", bytes="BLOB")
    connection.run(f"PRAGMA application_id = {_APPLICATION_ID}")
    connection.run(f"PRAGMA user_version = {FORMAT}")


def _explain(label: str, error: Exception) -> StoreError:
    code = _code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return busy(label)
    if code == sqlite3.SQLITE_NOTADB:
        return _not_a_database(label)
    if code == sqlite3.SQLITE_CORRUPT:
        return DamagedFileError(f"{label} is damaged, and is left as it was. {SALVAGE}")
    exact_code = getattr(error, "sqlite_errorcode", code)
    if exact_code == sqlite3.SQLITE_READONLY_DBMOVED:
        return StoreError(f"Cannot use {label}: {_GONE}.")
    return _refusal(label, _CAUSES.get(exact_code) or _CAUSES.get(code, str(error)))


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


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
