"""Every query, written once for SQLite and PostgreSQL."""

import os
from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeVar

import msgspec

from msggen.adapting.crowd import MOST_PEOPLE
from msggen.errors import LearnerError, StoreError, UsageError
from msggen.logs.checks import user_name
from msggen.logs.profile import Profile
from msggen.logs.records import FORMAT, Document, Edited, Header, Source, Start, Turn, encode
from msggen.logs.texts import Texts
from msggen.logs.turns import program_of
from msggen.source import Program
from msggen.source.changes import edited
from msggen.store.database import SALVAGE, Row, Session

R = TypeVar("R", Source, Edited, Start, Turn, Document)

PERSONAL_TABLES = tuple(
    f"msggen_{name}" for name in ("starts", "profiles", "edits", "turns", "documents")
)
TABLES = ("msggen_programs", *PERSONAL_TABLES)
"""Those of the log, in an order in which each record comes after those that it needs."""
DERIVED_TABLES = ("msggen_samples", "msggen_other_files")
"""These are personal too. They are made from the turns, and so are not in the log."""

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
        self._session = session
        self._run = session.run
        self._texts = texts or Texts()
        self._last_programs: list[Program] = []

    @property
    def is_current(self) -> bool:
        """Whether the store has the newest format."""
        return self._session.format == FORMAT

    # Users

    def users(self) -> list[str]:
        rows = self._run("SELECT DISTINCT person FROM msggen_profiles")
        rows += self._run_since_2("SELECT DISTINCT person FROM msggen_documents")
        return sorted({user for (user,) in rows})

    def require(self, user: str) -> None:
        if not self.learners(user_name(user)) and not self.keys(user):
            raise UsageError(f"{self.label} has no user {user!r}. {list_users(self.users())}")

    def erase(self, user: str) -> None:
        """Delete a user's rows, and the programs that nobody else was shown."""
        for table in (*PERSONAL_TABLES, *DERIVED_TABLES):
            self._run(f"DELETE FROM {table} WHERE person = ?", (user,))
        self._run(
            "DELETE FROM msggen_programs WHERE digest IN (SELECT digest FROM msggen_programs "
            "EXCEPT SELECT program FROM msggen_turns EXCEPT SELECT base FROM msggen_edits "
            "EXCEPT SELECT program FROM msggen_other_files)"
        )

    # Profiles

    def learners(self, user: str) -> list[str]:
        sql = "SELECT learner FROM msggen_profiles WHERE person = ? ORDER BY learner"
        return [learner for (learner,) in self._run(sql, (user,))]

    def standing(self, user: str, learner: str, known_revision: str = "") -> Standing:
        last_number = (
            "SELECT number FROM msggen_turns WHERE person = ? ORDER BY number DESC LIMIT 1"
        )
        [(last, revision, line)] = self._run(
            f"SELECT ({last_number}), revision, CASE WHEN revision <> ? THEN line END "
            "FROM msggen_profiles WHERE person = ? AND learner = ?",
            (user, known_revision, user, learner),
        ) or self._run(f"SELECT ({last_number}), NULL, NULL", (user,))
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
        self._run(
            "INSERT INTO msggen_profiles VALUES (?, ?, ?, ?) ON CONFLICT (person, learner) "
            "DO UPDATE SET revision = excluded.revision, line = excluded.line",
            (profile.user, profile.name, revision, encode(profile.saved())),
        )
        return revision

    def profiles_as_starts(self, user: str | None = None) -> Iterator[Start]:
        """Each profile that has learned something. One that is damaged is passed over."""
        only, values = _only(user)
        sql = f"SELECT person, learner FROM msggen_profiles {only} ORDER BY person, learner"
        for person, learner in self._run(sql, values):
            [(line,)] = self._run(
                "SELECT line FROM msggen_profiles WHERE person = ? AND learner = ?",
                (person, learner),
            )
            try:
                start = self._decode(Start, line)
            except StoreError:
                continue
            if start.after:
                yield start

    def starts(self, user: str) -> list[Start]:
        sql = "SELECT line FROM msggen_starts WHERE person = ? ORDER BY learner, observations"
        return [self._decode(Start, line) for (line,) in self._run(sql, (user,))]

    def put_start(self, start: Start) -> None:
        self._run(
            "INSERT INTO msggen_starts VALUES (?, ?, ?, ?) "
            "ON CONFLICT (person, learner, observations) DO UPDATE SET line = excluded.line",
            (start.user, start.learner, start.after, encode(start)),
        )

    # Programs

    def depth(self, user: str, digest: str) -> int | None:
        """How many edits lie between a text and a whole one, or None if the user has no such."""
        [(depth,)] = self._run(
            "SELECT coalesce((SELECT depth FROM msggen_edits WHERE person = ? AND digest = ?), "
            "(SELECT 0 FROM msggen_programs WHERE digest = ?))",
            (user, digest, digest),
        )
        return None if depth is None else int(depth)

    def recent_programs(self, user: str) -> list[str]:
        """The digests of the programs of the user's last turns, newest first."""
        sql = "SELECT number, program FROM {} WHERE person = ? ORDER BY number DESC LIMIT ?"
        rows = self._run(sql.format("msggen_turns"), (user, _RECENT_TURNS))
        rows += self._run(sql.format("msggen_other_files"), (user, _RECENT_TURNS))
        newest_first = sorted((row for row in rows if row[1]), reverse=True)
        return list(dict.fromkeys(digest for _, digest in newest_first))[:_RECENT_PROGRAMS]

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
        self._run(sql, (source.digest, encode(source)))

    def add_edited(self, record: Edited, depth: int) -> None:
        self._run(
            "INSERT INTO msggen_edits VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (record.user, record.digest, record.base, depth, encode(record)),
        )

    def text_of_edits(self, record: Edited) -> str:
        """The text of a record that is not stored yet. `ValueError` if it is not the digest's."""
        text = edited(self.text(record.user, record.base), record.edits)
        Source(record.digest, text)  # Making the record checks the text against the digest.
        self._texts.keep(record.digest, text)
        return text

    def _lineage(self, user: str, digest: str) -> Iterator[Source | Edited]:
        # The newest edit is asked for alone, since the text before it is usually at hand.
        for sql, values in ((_NEWEST_EDIT, ()), (_ALL_EDITS, (user,))):
            for (line,) in self._run_since_2(sql, user, digest, *values):
                record = self._decode(Edited, line)
                digest = record.base
                yield record
        if whole := self._one(Source, "SELECT line FROM msggen_programs WHERE digest = ?", digest):
            yield whole

    # Turns

    def count_turns(self, user: str) -> int:
        [(turns,)] = self._run("SELECT count(*) FROM msggen_turns WHERE person = ?", (user,))
        return int(turns)

    def turn(self, user: str, number: int) -> Turn | None:
        sql = "SELECT line FROM msggen_turns WHERE person = ? AND number = ?"
        return self._one(Turn, sql, user, number)

    def put_turn(self, turn: Turn) -> None:
        observation = turn.outcome and turn.outcome.number
        self._run(
            "INSERT INTO msggen_turns VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (person, number) "
            "DO UPDATE SET observation = excluded.observation, line = excluded.line",
            (turn.user, turn.number, turn.learner, turn.program, observation, encode(turn)),
        )
        for file in turn.other_files:
            sql = "INSERT INTO msggen_other_files VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            self._run(sql, (turn.user, turn.number, file.program))

    def turns_after(self, user: str, number: int, most: int) -> list[Turn]:
        sql = (
            "SELECT line FROM msggen_turns WHERE person = ? AND number > ? ORDER BY number LIMIT ?"
        )
        return [self._decode(Turn, line) for (line,) in self._run(sql, (user, number, most))]

    def turns(self, user: str | None) -> Iterator[Turn]:
        """Those of one user or of all, in the order said."""
        only, values = _only(user)
        sql = f"SELECT line FROM msggen_turns {only} ORDER BY person, number"
        return (self._decode(Turn, line) for (line,) in self._session.stream(sql, values))

    def observed(self, user: str, learner: str) -> Generator[Turn, None, None]:
        """In the order observed."""
        sql = (
            "SELECT line FROM msggen_turns WHERE person = ? AND learner = ? "
            "AND observation IS NOT NULL ORDER BY observation, number"
        )
        return (self._decode(Turn, line) for (line,) in self._session.stream(sql, (user, learner)))

    # The crowd

    def samples(self) -> list[bytes]:
        """The longest, from the latest days. Within a day the first stay, so they seldom change."""
        sql = (
            "SELECT line FROM msggen_samples ORDER BY times DESC, day DESC, second, person LIMIT ?"
        )
        rows = self._run(sql, (MOST_PEOPLE,)) if self.is_current else []
        return [line for (line,) in rows if isinstance(line, bytes)]

    def add_sample(self, user: str, times: int, at: float, line: bytes) -> None:
        self._run(
            "INSERT INTO msggen_samples VALUES (?, ?, ?, ?, ?)",
            (user, times, *divmod(int(at), _DAY), line),
        )

    def has_sample(self, user: str) -> bool:
        return bool(self._run("SELECT 1 FROM msggen_samples WHERE person = ?", (user,)))

    def delete_sample(self, user: str) -> None:
        self._run("DELETE FROM msggen_samples WHERE person = ?", (user,))

    # Documents

    def keys(self, user: str) -> list[str]:
        sql = "SELECT name FROM msggen_documents WHERE person = ? ORDER BY name"
        return [key for (key,) in self._run_since_2(sql, user)]

    def document(self, user: str, key: str) -> Document | None:
        sql = "SELECT line FROM msggen_documents WHERE person = ? AND name = ?"
        rows = self._run_since_2(sql, user, key)
        return self._decode(Document, rows[0][0]) if rows else None

    def documents(self, key: str) -> list[Document]:
        sql = "SELECT line FROM msggen_documents WHERE name = ? ORDER BY person"
        return [self._decode(Document, line) for (line,) in self._run_since_2(sql, key)]

    def put_document(self, document: Document) -> None:
        self._run(
            "INSERT INTO msggen_documents VALUES (?, ?, ?) "
            "ON CONFLICT (person, name) DO UPDATE SET line = excluded.line",
            (document.user, document.key, encode(document)),
        )

    def delete_document(self, user: str, key: str) -> None:
        self._run("DELETE FROM msggen_documents WHERE person = ? AND name = ?", (user, key))

    # The log

    def lines(self, user: str | None = None) -> Iterator[bytes]:
        """The log of one user or of all, with no line ends. It is that of the newest format."""
        only, values = _only(user)
        shown = [f"SELECT program FROM msggen_turns {only}"]
        if self._session.format >= 2:
            shown.append(f"SELECT base FROM msggen_edits {only}")
        if self.is_current:
            shown.append(f"SELECT program FROM msggen_other_files {only}")
        used = "" if user is None else f"WHERE digest IN ({' UNION '.join(shown)})"
        yield encode(Header(FORMAT))
        yield from self._lines(f"msggen_programs {used} ORDER BY digest", values * len(shown))
        yield from self._lines(
            f"msggen_starts {only} ORDER BY person, learner, observations", values
        )
        if self._session.format >= 2:
            yield from self._lines(f"msggen_edits {only} ORDER BY person, depth, digest", values)
            yield from self._lines(f"msggen_documents {only} ORDER BY person, name", values)
        if not self.is_current:
            yield from map(encode, self.profiles_as_starts(user))  # As the migration would log.
        yield from self._lines(f"msggen_turns {only} ORDER BY person, number", values)

    def _lines(self, source: str, values: tuple[str, ...]) -> Iterator[bytes]:
        for (line,) in self._session.stream(f"SELECT line FROM {source}", values):
            yield line if isinstance(line, bytes) else str(line).encode()

    def _run_since_2(self, sql: str, *values: object) -> list[Row]:
        """The rows of a table that format 1 lacks."""
        return self._run(sql, values) if self._session.format >= 2 else []

    def _one(self, kind: type[R], sql: str, *values: object) -> R | None:
        rows = self._run(sql, values)
        return self._decode(kind, rows[0][0]) if rows else None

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


def _only(user: str | None) -> tuple[str, tuple[str, ...]]:
    return ("", ()) if user is None else ("WHERE person = ?", (user,))


def list_users(users: list[str]) -> str:
    if not users:
        return "It is empty."
    more = f" and {len(users) - _LISTED_USERS:,} more" if len(users) > _LISTED_USERS else ""
    return f"Its users are {', '.join(map(repr, users[:_LISTED_USERS]))}{more}."
