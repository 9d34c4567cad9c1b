"""A store in a PostgreSQL database, for workers on several machines."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b

from msggen.errors import StoreError
from msggen.logs.records import FORMAT
from msggen.store import database
from msggen.store.database import Mode, known_format
from msggen.store.migrations import migrate
from msggen.store.tables import FIRST_FORMATS

try:
    from msggen.store.postgres_pool import Pool, Session, pool_for
except ImportError:
    raise StoreError('A PostgreSQL store needs psycopg: pip install "msggen[postgres]".') from None

_STORE_LOCK = int.from_bytes(b"msggen")
_TYPES = {"text": 'TEXT COLLATE "C"', "bytes": "BYTEA"}
# A lock is waited for a little less long than the server, so that the two can be told apart.
_LOCK_SHARE = 0.9
_ALL_TABLES = ", ".join(f"'{table}'::regclass" for table in FIRST_FORMATS)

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


class Postgres:
    def __init__(self, url: str, mode: Mode) -> None:
        self._url = url
        self._pool: Pool | None = pool_for(url)
        self.label = self._pool.label
        self._format = 0
        with self.reading() as session:
            if session.format == 0 and mode != "create":
                raise StoreError(f"There is no store at {self.label}.")
        if session.format < FORMAT and mode != "read":
            self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        self._pool = pool = pool_for(self._url)  # To hold it keeps its connections open.
        with pool.session(self._format) as session:
            if self._format < FORMAT:  # A writer may have migrated it.
                self._format = session.format = self._format_of(session)
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        with self.reading() as session:
            session.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            session.format = self._format_of(session)
            session.allow_long_job()
            yield session

    @contextmanager
    def writing(self, user: str | None) -> Iterator[Session]:
        with self.reading() as session:
            # Whatever the server's default, each statement must see what the last holder wrote.
            session.run(
                "BEGIN ISOLATION LEVEL READ COMMITTED; "
                f"SET LOCAL lock_timeout = {round(database.BUSY_SECONDS * _LOCK_SHARE * 1000)}; "
                f"{_locks(user)}"
            )
            if user is None:
                session.allow_long_job()
            yield session
            session.run("COMMIT")

    def scrub(self) -> None:
        with self.reading() as session:
            # For a role that owns neither the tables nor the database, VACUUM only warns.
            if session.run(
                f"SELECT 1 FROM pg_class, pg_database WHERE pg_class.oid IN ({_ALL_TABLES}) "
                "AND datname = current_database() "
                "AND NOT pg_has_role(relowner, 'USAGE') AND NOT pg_has_role(datdba, 'USAGE')"
            ):
                raise StoreError("Only the role that owns the tables may vacuum them, so use that.")
            session.allow_long_job()
            session.run(f"VACUUM {', '.join(FIRST_FORMATS)}")

    def close(self) -> None:
        self._pool = None

    def _format_of(self, session: Session) -> int:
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
                new = ", ".join(name for name, first in FIRST_FORMATS.items() if first > version)
                grants = session.run(_SAME_GRANTS.format(new))
                for (statement,) in session.run(_STOP_SAMPLING) + grants:
                    session.run(statement)
                # A profile is rewritten at each turn, and its packed numbers do not compress.
                session.run("ALTER TABLE msggen_profiles ALTER line SET STORAGE EXTERNAL")
                if version == 0:
                    session.run(f"CREATE TABLE msggen_format AS SELECT {FORMAT} AS version")
                session.run(f"UPDATE msggen_format SET version = {FORMAT}")
        self._format = FORMAT


def _locks(user: str | None) -> str:
    if user is None:
        return f"SELECT pg_advisory_xact_lock({_STORE_LOCK})"
    key = int.from_bytes(blake2b(user.encode(), digest_size=7).digest())
    return f"SELECT pg_advisory_xact_lock_shared({_STORE_LOCK}), pg_advisory_xact_lock({key})"
