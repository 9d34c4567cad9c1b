"""Every query, written once for SQLite and PostgreSQL."""

import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import msgspec

from msggen.adapting.crowd import MOST_PEOPLE
from msggen.errors import LearnerError, StoreError, UsageError
from msggen.logs.checks import user_name
from msggen.logs.profile import Profile
from msggen.logs.records import FORMAT, Document, Edited, Header, Source, Start, Turn, encode
from msggen.logs.texts import LONGEST_CHAIN, Texts
from msggen.logs.turns import program_of
from msggen.source import Program
from msggen.store.database import SALVAGE, Session

R = TypeVar("R", Source, Edited, Start, Turn, Document)

TABLES = tuple(
    f"msggen_{name}" for name in ("programs", "starts", "profiles", "edits", "turns", "documents")
)
"""Those of the log, in an order in which each record comes after those that it needs."""
FIRST_FORMATS = (
    dict.fromkeys(TABLES, 1)
    | dict.fromkeys(("msggen_edits", "msggen_documents"), 2)
    | dict.fromkeys(("msggen_samples", "msggen_other_files", "msggen_unscrubbed"), 3)
)
"""Every table, with the format that added it. One that an older store lacks reads as empty."""
_PERSONAL_TABLES = (*TABLES[1:], "msggen_samples", "msggen_other_files")
_USES_OF_PROGRAMS = (
    "SELECT program FROM msggen_turns",
    "SELECT base FROM msggen_edits",
    "SELECT program FROM msggen_other_files",
)

_LISTED_USERS = 10
_RECENT_TURNS = 50
_RECENT_PROGRAMS = 4
_DAY = 86_400


class Standing(NamedTuple):
    """Where a user stands. `revision` changes with the profile, and is None if there is none."""

    last_number: int
    revision: str | None
    saved: Start | None
    """The profile, unless the caller has that revision already."""


class Tables:
    def __init__(self, session: Session, texts: Texts | None = None) -> None:
        self.label = session.label
        self.is_current = session.format == FORMAT
        self._session = session
        self._absent = [name for name, first in FIRST_FORMATS.items() if first > session.format]
        self._texts = texts or Texts()
        self._last_programs: list[Program] = []

    # Users

    def users(self) -> list[str]:
        sql = "SELECT DISTINCT person FROM msggen_{}"
        return sorted({*self._run(sql.format("profiles")), *self._run(sql.format("documents"))})

    def has_user(self, user: str) -> bool:
        sql = "SELECT 1 FROM {} WHERE person = ? LIMIT 1"
        return any(self._run(sql.format(table), user) for table in _PERSONAL_TABLES)

    def require(self, user: str) -> None:
        if not self.has_user(user_name(user)):
            raise UsageError(f"{self.label} has no user {user!r}. {list_users(self.users())}")

    def erase(self, user: str) -> None:
        """Delete a user's rows, and the programs that nobody else was shown."""
        for table in _PERSONAL_TABLES:
            self._run(f"DELETE FROM {table} WHERE person = ?", user)
        unused = " EXCEPT ".join(("SELECT digest FROM msggen_programs", *_USES_OF_PROGRAMS))
        self._run(f"DELETE FROM msggen_programs WHERE digest IN ({unused})")
        self._run("INSERT INTO msggen_unscrubbed VALUES (?)", os.urandom(8).hex())

    def unscrubbed(self) -> list[str]:
        """A token for each erasure whose bytes may still be in the files."""
        return self._run("SELECT token FROM msggen_unscrubbed")

    def mark_scrubbed(self, tokens: list[str]) -> None:
        for token in tokens:
            self._run("DELETE FROM msggen_unscrubbed WHERE token = ?", token)

    # Profiles

    def learners(self, user: str) -> list[str]:
        return self._run("SELECT learner FROM msggen_profiles WHERE person = ? ORDER BY 1", user)

    def standing(self, user: str, learner: str, known_revision: str = "") -> Standing:
        [(last, revision, line)] = self._session.run(
            "SELECT (SELECT number FROM msggen_turns WHERE person = ? ORDER BY 1 DESC LIMIT 1), "
            "revision, CASE WHEN revision <> ? THEN line END "
            "FROM (SELECT 1) AS always LEFT JOIN msggen_profiles ON person = ? AND learner = ?",
            (user, known_revision, user, learner),
        )
        return Standing(last or 0, revision, None if line is None else self._decode(Start, line))

    def profile(self, user: str, learner: str) -> Profile:
        return self.restored(self.standing(user, learner).saved)

    def restored(self, saved: Start | None) -> Profile:
        if saved is None:
            raise self._damaged("a profile is missing")
        try:
            return Profile.of(saved)
        except LearnerError as error:
            raise StoreError(
                f"Cannot use the profile of {saved.user!r} in {self.label}. {error}"
            ) from None

    def put_profile(self, profile: Profile) -> str:
        """Gives its new revision."""
        revision = os.urandom(8).hex()
        sql = (
            "INSERT INTO msggen_profiles VALUES (?, ?, ?, ?) ON CONFLICT (person, learner) "
            "DO UPDATE SET revision = excluded.revision, line = excluded.line"
        )
        self._run(sql, profile.user, profile.name, revision, encode(profile.saved()))
        return revision

    def profiles_as_starts(self, user: str | None = None) -> Iterator[Start]:
        """Each profile that has learned something. One that is damaged is passed over."""
        for line in self._lines_of("profiles", user, "learner"):
            with suppress(StoreError):
                if (start := self._decode(Start, line)).after:
                    yield start

    def starts(self, user: str) -> list[Start]:
        sql = "SELECT line FROM msggen_starts WHERE person = ? ORDER BY learner, observations"
        return self._records(Start, sql, user)

    def put_start(self, start: Start) -> None:
        sql = (
            "INSERT INTO msggen_starts VALUES (?, ?, ?, ?) "
            "ON CONFLICT (person, learner, observations) DO UPDATE SET line = excluded.line"
        )
        self._run(sql, start.user, start.learner, start.after, encode(start))

    # Programs

    def depth(self, user: str, digest: str) -> int | None:
        """How many edits lie between a text and a whole one, or None if the user has no such."""
        sql = (
            "SELECT depth FROM msggen_edits WHERE person = ? AND digest = ? "
            "UNION ALL SELECT 0 FROM msggen_programs WHERE digest = ?"
        )
        return max(map(int, self._run(sql, user, digest, digest)), default=None)

    def recent_programs(self, user: str) -> list[str]:
        """The digests of the programs of the user's last turns, newest first."""
        sql = (
            "SELECT program, number FROM msggen_turns WHERE person = ? UNION ALL "
            "SELECT program, number FROM msggen_other_files WHERE person = ? "
            "ORDER BY number DESC LIMIT ?"
        )
        digests = filter(None, self._run(sql, user, user, _RECENT_TURNS))
        return list(dict.fromkeys(digests))[:_RECENT_PROGRAMS]

    def text(self, user: str, digest: str) -> str:
        try:
            return self._texts.text(digest, self._lineage(user, digest))
        except ValueError as error:
            raise self._damaged(str(error)) from None

    def programs_of(self, turn: Turn) -> list[Program]:
        """They are the last turn's objects if they can be, so that their indexes are kept."""
        known = self._last_programs
        programs = [program_of(f, self.text(turn.user, f.program), known) for f in turn.files]
        self._last_programs = programs or self._last_programs
        return programs

    def add_whole(self, source: Source) -> None:
        sql = "INSERT INTO msggen_programs VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._run(sql, source.digest, encode(source))

    def add_edited(self, record: Edited) -> bool:
        """False if the user lacks its base, or if it is time to keep a text whole again."""
        depth = self.depth(record.user, record.base)
        if depth is None or depth >= LONGEST_CHAIN or record.digest == record.base:
            return False
        sql = "INSERT INTO msggen_edits VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        self._run(sql, record.user, record.digest, record.base, depth + 1, encode(record))
        return True

    def add_text(self, source: Source, edits: Edited | None) -> None:
        if not (edits and self.add_edited(edits)):
            self.add_whole(source)
        self._texts.keep(source.digest, source.text)

    def _lineage(self, user: str, digest: str) -> Iterator[Source | Edited]:
        # The newest edit is asked for alone, since the text before it is usually at hand.
        for sql, values in ((_NEWEST_EDIT, ()), (_ALL_EDITS, (user,))):
            for record in self._records(Edited, sql, user, digest, *values):
                digest = record.base
                yield record
        yield from self._records(
            Source, "SELECT line FROM msggen_programs WHERE digest = ?", digest
        )

    # Turns

    def turn_numbers(self, user: str) -> list[int]:
        return self._run("SELECT number FROM msggen_turns WHERE person = ? ORDER BY 1", user)

    def turn(self, user: str, number: int) -> Turn | None:
        sql = "SELECT line FROM msggen_turns WHERE person = ? AND number = ?"
        return next(iter(self._records(Turn, sql, user, number)), None)

    def turns_after(self, user: str, number: int, most: int) -> list[Turn]:
        sql = "SELECT line FROM msggen_turns WHERE person = ? AND number > ? ORDER BY number"
        return self._records(Turn, f"{sql} LIMIT ?", user, number, most)

    def put_turn(self, turn: Turn) -> None:
        sql = (
            "INSERT INTO msggen_turns VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (person, number) "
            "DO UPDATE SET observation = excluded.observation, line = excluded.line"
        )
        observed = turn.outcome and turn.outcome.number
        self._run(sql, turn.user, turn.number, turn.learner, turn.program, observed, encode(turn))
        for file in turn.other_files:
            sql = "INSERT INTO msggen_other_files VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            self._run(sql, turn.user, turn.number, file.program)

    def turns(self, user: str | None) -> Iterator[Turn]:
        """Those of one user or of all, in the order said."""
        return (self._decode(Turn, line) for line in self._lines_of("turns", user, "number"))

    def observed(self, user: str, learner: str) -> Generator[Turn, None, None]:
        """In the order observed."""
        source = (
            "msggen_turns WHERE person = ? AND learner = ? "
            "AND observation IS NOT NULL ORDER BY observation, number"
        )
        return (self._decode(Turn, line) for line in self._lines(source, user, learner))

    # The crowd

    def samples(self) -> list[bytes]:
        """The longest, from the latest days. Within a day the first stay, so they seldom change."""
        sql = (
            "SELECT line FROM msggen_samples ORDER BY times DESC, day DESC, second, person LIMIT ?"
        )
        return [line for line in self._run(sql, MOST_PEOPLE) if isinstance(line, bytes)]

    def add_sample(self, user: str, times: int, at: float, line: bytes) -> None:
        day, second = divmod(int(at), _DAY)
        self._run(
            "INSERT INTO msggen_samples VALUES (?, ?, ?, ?, ?)", user, times, day, second, line
        )

    def has_sample(self, user: str) -> bool:
        return bool(self._run("SELECT 1 FROM msggen_samples WHERE person = ?", user))

    def delete_sample(self, user: str) -> None:
        self._run("DELETE FROM msggen_samples WHERE person = ?", user)

    # Documents

    def keys(self, user: str) -> list[str]:
        return self._run("SELECT name FROM msggen_documents WHERE person = ? ORDER BY 1", user)

    def value(self, user: str, key: str, default: Any) -> Any:
        sql = "SELECT line FROM msggen_documents WHERE person = ? AND name = ?"
        return next((found.value for found in self._records(Document, sql, user, key)), default)

    def documents(self, key: str) -> list[Document]:
        sql = "SELECT line FROM msggen_documents WHERE name = ? ORDER BY person"
        return self._records(Document, sql, key)

    def put_document(self, document: Document) -> None:
        sql = (
            "INSERT INTO msggen_documents VALUES (?, ?, ?) "
            "ON CONFLICT (person, name) DO UPDATE SET line = excluded.line"
        )
        self._run(sql, document.user, document.key, encode(document))

    def delete_document(self, user: str, key: str) -> None:
        self._run("DELETE FROM msggen_documents WHERE person = ? AND name = ?", user, key)

    # The log

    def lines(self, user: str | None = None) -> Iterator[bytes]:
        """The log of one user or of all, with no line ends. It is that of the newest format."""
        uses = [f"{sql} WHERE person = ?" for sql in _USES_OF_PROGRAMS if user and self._has(sql)]
        only = f"WHERE digest IN ({' UNION '.join(uses)})" if user else ""
        yield encode(Header(FORMAT))
        yield from self._lines(f"msggen_programs {only} ORDER BY digest", *[user] * len(uses))
        yield from self._lines_of("starts", user, "learner, observations")
        yield from self._lines_of("edits", user, "depth, digest")
        yield from self._lines_of("documents", user, "name")
        if not self.is_current:
            yield from map(encode, self.profiles_as_starts(user))  # As the migration would log.
        yield from self._lines_of("turns", user, "number")

    def _lines_of(self, table: str, user: str | None, order: str) -> Iterator[bytes]:
        only, values = ("WHERE person = ?", [user]) if user else ("", [])
        return self._lines(f"msggen_{table} {only} ORDER BY person, {order}", *values)

    def _lines(self, source: str, *values: object) -> Iterator[bytes]:
        """Only in a snapshot or a write. They need not fit in memory."""
        if self._has(source):
            for (line,) in self._session.stream(f"SELECT line FROM {source}", values):
                yield line if isinstance(line, bytes) else str(line).encode()

    def _has(self, sql: str) -> bool:
        return not any(table in sql for table in self._absent)

    def _run(self, sql: str, *values: object) -> list[Any]:
        """Gives the first column."""
        return [row[0] for row in self._session.run(sql, values)] if self._has(sql) else []

    def _records(self, kind: type[R], sql: str, *values: object) -> list[R]:
        return [self._decode(kind, line) for line in self._run(sql, *values)]

    def _decode(self, kind: type[R], line: bytes) -> R:
        try:
            return msgspec.json.decode(line, type=kind)
        except (ValueError, TypeError) as error:
            raise self._damaged(str(error)) from None

    def _damaged(self, cause: str) -> StoreError:
        return StoreError(f"{self.label} is damaged: {cause}. {SALVAGE}")


_NEWEST_EDIT = "SELECT line FROM msggen_edits WHERE person = ? AND digest = ?"
_ALL_EDITS = """
    WITH RECURSIVE chain (base, depth, line) AS (
        SELECT base, depth, line FROM msggen_edits WHERE person = ? AND digest = ?
        UNION ALL
        SELECT older.base, older.depth, older.line FROM chain JOIN msggen_edits AS older
        ON older.person = ? AND older.digest = chain.base AND older.depth < chain.depth)
    SELECT line FROM chain ORDER BY depth DESC"""


def list_users(users: list[str]) -> str:
    if not users:
        return "It is empty."
    more = f" and {len(users) - _LISTED_USERS:,} more" if len(users) > _LISTED_USERS else ""
    return f"Its users are {', '.join(map(repr, users[:_LISTED_USERS]))}{more}."
