"""A store in a PostgreSQL database, for workers on several machines."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from itertools import count

from msggen.errors import StoreBusyError, StoreError
from msggen.logs.records import FORMAT
from msggen.store import database
from msggen.store.database import Mode, Row, busy, known_format
from msggen.store.migrations import migrate
from msggen.store.tables import DERIVED_TABLES, TABLES

try:
    import psycopg
    from psycopg_pool import PoolTimeout

    from msggen.store.postgres_pool import Connection, Pool, SilenceError, pool_for, settings_in
except ImportError:
    raise StoreError(
        'A PostgreSQL store needs psycopg and psycopg-pool: pip install "msggen[postgres]".'
    ) from None

_STORE_LOCK = int.from_bytes(b"msggen")
_BUSY = ("55P03", "40P01")  # lock_not_available, deadlock_detected
_TYPES = {"text": 'TEXT COLLATE "C"', "bytes": "BYTEA"}
# A lock is waited for a little less long than the server, so that the two can be told apart.
_LOCK_SHARE = 0.9
_LONG_JOB_SECONDS = 600.0  # How long the server may work in silence on all of a store's rows.
_ALL_TABLES = ", ".join(f"'{table}'::regclass" for table in (*TABLES, *DERIVED_TABLES))

# The planner's statistics keep samples of each column, which would outlive `forget`. Setting a
# column's type, even to the one it has, drops those that were gathered before.
_STOP_SAMPLING = f"""
    SELECT format('ALTER TABLE %1$s ALTER %2$I TYPE %3$s, ALTER %2$I SET STATISTICS 0',
        attrelid::regclass, attname,
        CASE WHEN attname = 'line' THEN '{_TYPES["bytes"]}' ELSE '{_TYPES["text"]}' END)
    FROM pg_attribute WHERE attrelid IN ({_ALL_TABLES})
    AND atttypid IN ('text'::regtype, 'bytea'::regtype)"""
# Whoever could use the older tables can use the new ones too.
_SAME_GRANTS = """
    SELECT format('GRANT %s ON {} TO %s', privilege_type,
        CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class, aclexplode(relacl) WHERE oid = 'msggen_turns'::regclass"""


class _Session:
    def __init__(self, server: "Postgres", pool: Pool) -> None:
        self.label = server.label
        self.format = server.format
        self._explain = server.explain
        self._pool = pool
        self._connection: Connection | None = None
        self._cursors = count()

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        try:
            cursor = self._execute(sql.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.rownumber is not None else []
        except (psycopg.Error, UnicodeError) as error:
            raise self._explain(error) from None

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        try:
            with self.connection.cursor(f"msggen_{next(self._cursors)}", binary=True) as cursor:
                yield from cursor.execute(sql.replace("?", "%s"), values)
        except psycopg.Error as error:
            raise self._explain(error) from None

    @property
    def connection(self) -> Connection:
        assert self._connection, "A session's first statement takes its connection."
        return self._connection

    def end(self) -> None:
        if connection := self._connection:
            self._connection = connection.patience = None
            with suppress(psycopg.Error):
                connection.rollback()  # After a commit, this costs nothing.
            self._pool.give_back(connection)

    def _execute(self, sql: str, values: Sequence[object] | None) -> psycopg.Cursor[Row]:
        if self._connection:
            return self._connection.execute(sql, values)
        self._connection = self._pool.take()
        try:
            return self._connection.execute(sql, values)
        except psycopg.Error as error:
            if isinstance(error, SilenceError) or not self._connection.closed:
                raise
        self.end()  # The server has restarted since this connection was last used.
        self._connection = self._pool.take()
        return self._connection.execute(sql, values)


class Postgres:
    def __init__(self, url: str, mode: Mode) -> None:
        self._settings = settings_in(url)
        host, port, name = (self._settings.get(key, "") for key in ("host", "port", "dbname"))
        self.label = f"postgresql://{host}{port and ':'}{port}/{name}"
        self._pools: dict[int, Pool] = {}
        self.format = 0
        try:
            with self.reading():
                pass  # This reads the format.
            if self.format == 0 and mode != "create":
                raise StoreError(f"There is no store at {self.label}.")
            if self.format < FORMAT and mode != "read":
                self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[_Session]:
        with self._session() as session:
            if self.format < FORMAT:  # A writer may have migrated it.
                self.format = session.format = self._format_of(session)
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[_Session]:
        with self._session() as session:
            session.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            session.format = self._format_of(session)
            session.connection.patience = _LONG_JOB_SECONDS
            yield session

    @contextmanager
    def writing(self, user: str | None) -> Iterator[_Session]:
        with self._session() as session:
            # Whatever the server's default, each statement must see what the last holder wrote.
            session.run(
                "BEGIN ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL lock_timeout = {round(database.BUSY_SECONDS * _LOCK_SHARE * 1000)}; "
                f"{_locks(user)}"
            )
            if user is None:
                session.connection.patience = _LONG_JOB_SECONDS
            yield session
            session.run("COMMIT")

    def scrub(self) -> None:
        with self._session() as session:
            # For a role that owns neither the tables nor the database, VACUUM only warns.
            if session.run(
                f"SELECT 1 FROM pg_class, pg_database WHERE pg_class.oid IN ({_ALL_TABLES}) "
                "AND datname = current_database() "
                "AND NOT pg_has_role(relowner, 'USAGE') AND NOT pg_has_role(datdba, 'USAGE')"
            ):
                raise StoreError("Only the role that owns the tables may vacuum them, so use that.")
            session.connection.patience = _LONG_JOB_SECONDS
            session.run(f"VACUUM {', '.join(TABLES + DERIVED_TABLES)}")

    def close(self) -> None:
        self._pools.clear()

    def explain(self, error: psycopg.Error | UnicodeError) -> StoreError:
        if isinstance(error, UnicodeError):
            return StoreError(f"Cannot use {self.label}: that is not a host's name.")
        if isinstance(error, PoolTimeout):
            return StoreBusyError(
                f"{self.label} gave no connection within {database.BUSY_SECONDS:g} s. "
                "Nothing was changed, so it is safe to try again."
            )
        if error.sqlstate in _BUSY:
            return busy(self.label)
        cause = str(error).strip().partition("\n")[0]
        if password := self._settings.get("password"):
            cause = cause.replace(password, "***")
        return StoreError(f"Cannot use {self.label}: {cause.rstrip('.')}.")

    @contextmanager
    def _session(self) -> Iterator[_Session]:
        if (process := os.getpid()) not in self._pools:  # A forked child needs its own.
            self._pools[process] = pool_for(self._settings)
        session = _Session(self, self._pools[process])
        try:
            yield session
        finally:
            session.end()

    def _format_of(self, session: _Session) -> int:
        """0 if there is no store."""
        # A query of the catalogue sees a table made a moment ago; to_regclass's cache may not.
        if not session.run(
            "SELECT 1 FROM pg_tables "
            "WHERE tablename = 'msggen_format' AND schemaname = ANY (current_schemas(false))"
        ):
            return 0
        return known_format(self.label, session.run("SELECT max(version) FROM msggen_format")[0][0])

    def _migrate(self) -> None:
        with self.writing(None) as session:
            if (version := self._format_of(session)) < FORMAT:
                if version and session.run(
                    "SELECT 1 FROM pg_class WHERE oid = 'msggen_turns'::regclass "
                    "AND NOT pg_has_role(relowner, 'USAGE')"
                ):
                    raise StoreError(
                        f"{self.label} is of format {version}. To migrate it, open it once as the "
                        "role that owns its tables. It is left as it was."
                    )
                migrate(session, version, **_TYPES)
                since_2 = () if version == 2 else ("msggen_edits", "msggen_documents")
                new = ", ".join(since_2 + DERIVED_TABLES)
                grants = session.run(_SAME_GRANTS.format(new))
                for (statement,) in session.run(_STOP_SAMPLING) + grants:
                    session.run(statement)
                # A profile is rewritten at each turn, and its packed numbers do not compress.
                session.run("ALTER TABLE msggen_profiles ALTER line SET STORAGE EXTERNAL")
                if version == 0:
                    session.run(f"CREATE TABLE msggen_format AS SELECT {FORMAT} AS version")
                session.run(f"UPDATE msggen_format SET version = {FORMAT}")
        self.format = FORMAT


def _locks(user: str | None) -> str:
    if user is None:
        return f"SELECT pg_advisory_xact_lock({_STORE_LOCK})"
    key = int.from_bytes(blake2b(user.encode(), digest_size=7).digest())
    return f"SELECT pg_advisory_xact_lock_shared({_STORE_LOCK}), pg_advisory_xact_lock({key})"
