"""Connections to PostgreSQL: a pool of them for each server, and none that waits for ever."""

import os
import re
import threading
import time
import weakref
from contextlib import suppress
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg_pool import ConnectionPool, PoolClosed

from msggen.errors import StoreError
from msggen.store import database
from msggen.store.database import Row

T = TypeVar("T")

MAX_CONNECTIONS = 20
SILENT_SECONDS = 10.0
_WAKING_SECONDS = 0.2  # It may take this long to notice that the time is up.
# With no prepared statements, a pooler may hand each transaction to another server.
_OPTIONS: dict[str, Any] = {"autocommit": True, "prepare_threshold": None}
# Any other @ or / may be part of a password, which libpq would then take for a host or a name.
_PLAIN_URL = re.compile(r"[a-z]+://([^@/]*@)?[^@]*")
_STRAY_PASSWORD = re.compile(r"password\s*=", re.IGNORECASE)


class SilenceError(psycopg.OperationalError):
    """The server has stopped answering, though the connection stands."""


class Connection(psycopg.Connection[Row]):
    """Gives up on a server that is frozen, which none of the server's own timeouts can do."""

    patience: float | None = None
    """The seconds for which the server may be silent, if not `SILENT_SECONDS`."""
    lender: "ConnectionPool[Connection] | None" = None

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        """A connection from the option `spares` if it has one. So a pool is given its first."""
        spares: list[Self] = options.pop("spares", [])
        return spares.pop() if spares else super().connect(conninfo, **options)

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
    """The connections of one process to one server. It lasts while any store there is open."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._lock = threading.Lock()
        self._pool: ConnectionPool[Connection] | None = None
        self._close: weakref.finalize[..., Pool] | None = None

    def take(self) -> Connection:
        """A connection, to be handed to `give_back`."""
        if pool := self._pool:
            with suppress(PoolClosed):
                connection = pool.getconn(database.BUSY_SECONDS)
                connection.lender = pool
                return connection
        # The pool would try again and again out of sight. This fails at once, with the cause.
        return Connection.connect(self._address, **_OPTIONS)

    def give_back(self, connection: Connection) -> None:
        lender, connection.lender = connection.lender, None
        with self._lock:
            if connection.closed and lender is self._pool and self._close:
                self._close()  # The server has gone, and so have its other connections.
                self._pool = None
            elif not connection.closed and lender is None and self._pool is None:
                self._open([connection])
                return
        if lender:
            lender.putconn(connection)
        else:
            connection.close()

    def _open(self, spares: list[Connection]) -> None:
        self._pool = ConnectionPool(
            self._address,
            connection_class=Connection,
            kwargs={**_OPTIONS, "spares": spares},
            min_size=1,
            max_size=MAX_CONNECTIONS,
            num_workers=1,
            open=True,
        )
        self._close = weakref.finalize(self, _hang_up, self._pool, spares, os.getpid())


_POOLS: weakref.WeakValueDictionary[tuple[int, str], Pool] = weakref.WeakValueDictionary()


def pool_for(settings: dict[str, str]) -> Pool:
    address = psycopg.conninfo.make_conninfo("", **settings)
    return _POOLS.setdefault((os.getpid(), address), Pool(address))


def settings_in(url: str) -> dict[str, str]:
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


def _hang_up(pool: ConnectionPool[Connection], spares: list[Connection], process: int) -> None:
    if process == os.getpid():  # A forked child shares the sockets, and must leave them open.
        pool.close()
        for connection in spares:
            connection.close()
