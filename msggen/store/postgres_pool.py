"""Connections to PostgreSQL: a pool of them for each server, and none that waits for ever."""

import os
import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import psycopg
from psycopg.abc import PQGen

from msggen.errors import StoreError
from msggen.store.database import Row, busy, holding

T = TypeVar("T")

MAX_CONNECTIONS = 20
SILENT_SECONDS = 10.0
_LONG_JOB_SECONDS = 600.0  # How long the server may work in silence on all of a store's rows.
_WAKING_SECONDS = 0.2  # It may take this long to notice that the time is up.
_BUSY = ("55P03", "40P01")  # lock_not_available, deadlock_detected
_CURSORS = count()
# Any other @ or / may be part of a password, which libpq would then take for a host or a name.
_PLAIN_URL = re.compile(r"[a-z]+://([^@/]*@)?[^@]*")
_STRAY_PASSWORD = re.compile(r"password\s*=", re.IGNORECASE)


class SilenceError(psycopg.OperationalError):
    """The server has stopped answering, though the connection stands."""


class Connection(psycopg.Connection[Row]):
    """Gives up on a server that is frozen, which none of the server's own timeouts can do."""

    patience: float | None = None
    """The seconds for which the server may be silent, if not `SILENT_SECONDS`."""

    def __del__(self, *_: Any) -> None:
        """No warning is due: psycopg hangs up by itself, and never for a forked child's parent."""

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        try:
            return super().wait(self._watched(gen), *arguments, **options)
        except SilenceError:
            self.pgconn.finish()
            raise

    def _watched(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes its steps several times a second, with nothing if no data has come."""
        patience, heard = self.patience or SILENT_SECONDS, time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > patience - _WAKING_SECONDS:
                    raise SilenceError(f"the server has not answered for {patience:g} s")
                wanted = steps.send(ready)
        except StopIteration as done:
            result: T = done.value
            return result


class Pool:
    """The connections of one process to one server. It lasts while any store there is open.

    psycopg's own pool would hide why it cannot connect, and wait a while after a restart.
    """

    def __init__(self, settings: dict[str, str]) -> None:
        host, port, name = (settings.get(key, "") for key in ("host", "port", "dbname"))
        self.label = f"postgresql://{host}{port and ':'}{port}/{name}"
        self.idle: list[Connection] = []
        self._settings = settings
        self._room = threading.Semaphore(MAX_CONNECTIONS)

    def connect(self) -> Connection:
        # With no prepared statements, a pooler may hand each transaction to another server.
        address = psycopg.conninfo.make_conninfo("", **self._settings)
        return Connection.connect(address, autocommit=True, prepare_threshold=None)

    @contextmanager
    def session(self, format: int) -> Iterator["Session"]:
        with holding(self._room, self.label):
            session = Session(self, format)
            try:
                yield session
            finally:
                if connection := session.connection:
                    with suppress(psycopg.Error):
                        connection.rollback()  # After a commit, this costs nothing.
                    if connection.closed:
                        self.idle.clear()  # The server has gone, and so have the others.
                    else:
                        self.idle.append(connection)

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise StoreError(f"Cannot use {self.label}: that is not a host's name.") from None
        except psycopg.Error as error:
            if error.sqlstate in _BUSY:
                raise busy(self.label) from None
            cause = str(error).strip().partition("\n")[0]
            if password := self._settings.get("password"):
                cause = cause.replace(password, "***")
            raise StoreError(f"Cannot use {self.label}: {cause.rstrip('.')}.") from None


class Session:
    """Its first statement takes its connection."""

    def __init__(self, pool: Pool, format: int) -> None:
        self.label = pool.label
        self.format = format
        self.connection: Connection | None = None
        self._pool = pool

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        with self._pool.explained():
            cursor = self._execute(sql.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.rownumber is not None else []

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        assert self.connection
        name = f"msggen_{next(_CURSORS)}"
        with self._pool.explained(), self.connection.cursor(name, binary=True) as cursor:
            yield from cursor.execute(sql.replace("?", "%s"), values)

    def allow_long_job(self) -> None:
        assert self.connection
        self.connection.patience = _LONG_JOB_SECONDS

    def _execute(self, sql: str, values: Sequence[object] | None) -> psycopg.Cursor[Row]:
        while self.connection is None:
            try:
                self.connection = self._pool.idle.pop()
            except IndexError:
                self.connection = self._pool.connect()
                break
            self.connection.patience = None
            try:
                return self.connection.execute(sql, values)
            except psycopg.Error as error:
                if isinstance(error, SilenceError) or not self.connection.closed:
                    raise
            self.connection = None  # The server has restarted since it was last used.
        return self.connection.execute(sql, values)


_POOLS: WeakValueDictionary[tuple[int, str], Pool] = WeakValueDictionary()


def pool_for(url: str) -> Pool:
    """A forked child gets its own."""
    key = os.getpid(), url
    return _POOLS.get(key) or _POOLS.setdefault(key, Pool(_settings_in(url)))


def _settings_in(url: str) -> dict[str, str]:
    """libpq's settings. No part of them but "password" can hold a password."""
    # libpq's own complaints quote the URL, so none is passed on, even as a cause.
    with suppress(psycopg.Error, UnicodeError):
        if _PLAIN_URL.fullmatch(url):
            given = {k: str(v) for k, v in psycopg.conninfo.conninfo_to_dict(url).items()}
            others = " ".join(value for key, value in given.items() if key != "password")
            port_is_numeric = re.fullmatch(r"[\d,]*", given.get("port", ""))
            if port_is_numeric and not _STRAY_PASSWORD.search(others):
                return {"connect_timeout": "10", "client_encoding": "utf8", **given}
    raise StoreError(
        "The URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE&... "
        "Within a part, write @ as %40, / as %2F and % as %25."
    )
