"""A store in a PostgreSQL database, for workers on several machines."""

import os
import re
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from itertools import count

from msggen.errors import StoreError
from msggen.logs.records import FORMAT
from msggen.store import database
from msggen.store.database import TABLES, Mode, Row, busy, require_format

try:
    import psycopg
except ImportError:
    raise StoreError('A PostgreSQL store needs psycopg: pip install "msggen[postgres]".') from None

_MOST_SPARES = 8
_STORE_LOCK = int.from_bytes(b"msggen")
_BUSY = ("55P03", "40P01")  # lock_not_available, deadlock_detected
# Any other @ or / may be part of a password, which libpq would then take for a host or a name.
_PLAIN_URL = re.compile(r"[a-z]+://([^@/]*@)?[^@]*")


class _Spares:
    """Connections that closed stores left behind. They last while any store of that URL is open."""

    def __init__(self) -> None:
        self.connections: list[psycopg.Connection[Row]] = []
        weakref.finalize(self, _hang_up, self.connections, os.getpid())


_SPARES: weakref.WeakValueDictionary[tuple[int, str], _Spares] = weakref.WeakValueDictionary()


class Postgres:
    _connection: psycopg.Connection[Row]
    _release: "weakref.finalize[..., Postgres]"
    _spares: _Spares | None

    def __init__(self, url: str, mode: Mode) -> None:
        self._settings = _parse(url)
        host, port, name = (self._settings.get(key, "") for key in ("host", "port", "dbname"))
        self.label = f"postgresql://{host}{port and ':'}{port}/{name}"
        self._cursors = count()
        self._connect(spare=True)
        try:
            with self.transaction(write=False):
                blank = self._is_blank()
            if blank:
                self._create(mode)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def transaction(self, write: bool, user: str | None = None) -> Iterator[None]:
        if not write:
            begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        else:
            # Whatever the server's default, each statement must see what the last holder wrote.
            begin = (
                "BEGIN ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL lock_timeout = {round(database.BUSY_SECONDS * 1000)}; {_locks(user)}"
            )
        if self._process != os.getpid() or self._connection.closed:
            self._connect()
        try:
            try:
                self.run(begin)
            except StoreError:
                if not self._connection.closed:
                    raise
                self._connect()  # The server has restarted since the last turn.
                self.run(begin)
            yield
            self.run("COMMIT")
        except BaseException:
            with suppress(psycopg.Error):
                self._connection.rollback()
            raise

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        try:
            cursor = self._connection.execute(sql.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.rownumber is not None else []
        except psycopg.Error as error:
            raise self._explain(error) from None

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        try:
            with self._connection.cursor(f"msggen_{next(self._cursors)}", binary=True) as cursor:
                yield from cursor.execute(sql.replace("?", "%s"), values)
        except psycopg.Error as error:
            raise self._explain(error) from None

    def scrub(self) -> None:
        self.run("VACUUM msggen_turns, msggen_profiles, msggen_starts, msggen_programs")

    def close(self) -> None:
        spares, self._spares = self._spares, None
        idle = self._connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
        # A stream that was left unfinished may yet close its cursor on this connection.
        if spares and idle and next(self._cursors) == 0 and len(spares.connections) < _MOST_SPARES:
            self._release.detach()
            spares.connections.append(self._connection)
        else:
            self._release()

    def _connect(self, spare: bool = False) -> None:
        address = psycopg.conninfo.make_conninfo("", **self._settings)
        self._process = os.getpid()
        spares = _SPARES.setdefault((self._process, address), _Spares())
        self._spares = spares
        try:
            self._connection = (spares.connections if spare else []).pop()
        except IndexError:
            self._connection = self._dial(address)
        self._release = weakref.finalize(self, _hang_up, [self._connection], self._process)

    def _dial(self, address: str) -> psycopg.Connection[Row]:
        try:
            # With no prepared statements, a pooler may hand each transaction to another server.
            return psycopg.connect(address, autocommit=True, prepare_threshold=None)
        except psycopg.Error as error:
            raise self._explain(error) from None
        except UnicodeError:
            raise StoreError(f"Cannot use {self.label}: that is not a host's name.") from None

    def _is_blank(self) -> bool:
        # A query of the catalogue sees a table made a moment ago; to_regclass's cache may not.
        if not self.run(
            "SELECT 1 FROM pg_tables "
            "WHERE tablename = 'msggen_format' AND schemaname = ANY (current_schemas(false))"
        ):
            return True
        require_format(self.label, self.run("SELECT max(version) FROM msggen_format")[0][0])
        return False

    def _create(self, mode: Mode) -> None:
        if mode != "create":
            raise StoreError(f"There is no store at {self.label}.")
        with self.transaction(write=True):
            if self._is_blank():
                for table in TABLES:
                    self.run(table.format(text='TEXT COLLATE "C"', bytes="BYTEA"))
                self.run(f"CREATE TABLE msggen_format AS SELECT {FORMAT} AS version")

    def _explain(self, error: psycopg.Error) -> StoreError:
        if error.sqlstate in _BUSY:
            return busy(self.label)
        cause = str(error).strip().partition("\n")[0]
        if password := self._settings.get("password"):
            cause = cause.replace(password, "***")
        return StoreError(f"Cannot use {self.label}: {cause.rstrip('.')}.")


def _parse(url: str) -> dict[str, str]:
    # libpq's own complaints quote the URL, so none is passed on, even as a cause.
    with suppress(psycopg.Error, UnicodeError):
        if _PLAIN_URL.fullmatch(url):
            given = {k: str(v) for k, v in psycopg.conninfo.conninfo_to_dict(url).items()}
            if re.fullmatch(r"[\d,]*", given.get("port", "")):
                return {"connect_timeout": "10", "client_encoding": "utf8", **given}
    raise StoreError(
        "The URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE. "
        "Within a part, write @ as %40, / as %2F and % as %25."
    )


def _locks(user: str | None) -> str:
    if user is None:
        return f"SELECT pg_advisory_xact_lock({_STORE_LOCK})"
    key = int.from_bytes(blake2b(user.encode(), digest_size=7).digest())
    return f"SELECT pg_advisory_xact_lock_shared({_STORE_LOCK}), pg_advisory_xact_lock({key})"


def _hang_up(connections: list[psycopg.Connection[Row]], process: int) -> None:
    if process == os.getpid():  # A forked child shares the sockets, and must leave them open.
        for connection in connections:
            connection.close()
