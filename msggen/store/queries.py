"""The store: every query, written once for SQLite and PostgreSQL."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Self, TypeVar

import msgspec

from msggen.errors import LearnerError, StoreError, UsageError
from msggen.logs.checks import user_name
from msggen.logs.profile import Profile
from msggen.logs.records import FORMAT, Header, Source, Start, Turn, encode
from msggen.source import Program
from msggen.store.database import Database, Mode
from msggen.store.location import Location, locate

R = TypeVar("R", Source, Start, Turn)


class Store:
    """All calls but `forget` and `close` are made inside `transaction`."""

    def __init__(self, location: Location | None, mode: Mode) -> None:
        """With no location, a scratch store. Only the mode "create" makes one that is absent."""
        place = None if location is None else locate(location)
        self._database: Database
        if place is None or isinstance(place, Path):
            from msggen.store.sqlite import SQLite

            self._database = SQLite(place, mode)
        else:
            from msggen.store.postgres import Postgres

            self._database = Postgres(place, mode)
        self.label = self._database.label
        self.transaction = self._database.transaction
        self._run = self._database.run

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def users(self) -> list[str]:
        rows = self._run("SELECT DISTINCT person FROM msggen_profiles ORDER BY person")
        return [user for (user,) in rows]

    def learners(self, user: str) -> list[str]:
        sql = "SELECT learner FROM msggen_profiles WHERE person = ? ORDER BY learner"
        return [learner for (learner,) in self._run(sql, (user,))]

    def revision(self, user: str, learner: str) -> str | None:
        """A text that changes whenever the profile does, or None if there is no such profile."""
        sql = "SELECT revision FROM msggen_profiles WHERE person = ? AND learner = ?"
        return next((revision for (revision,) in self._run(sql, (user, learner))), None)

    def profile(self, user: str, learner: str) -> Profile:
        sql = "SELECT line FROM msggen_profiles WHERE person = ? AND learner = ?"
        if (saved := self._one(Start, sql, user, learner)) is None:
            raise self._damaged("a profile is missing")
        try:
            return Profile.of(saved)
        except LearnerError as error:
            raise StoreError(
                f"Cannot use the profile of {user!r} in {self.label}. {error}"
            ) from None

    def put_profile(self, profile: Profile, revision: str) -> None:
        self._run(
            "INSERT INTO msggen_profiles VALUES (?, ?, ?, ?) ON CONFLICT (person, learner) "
            "DO UPDATE SET revision = excluded.revision, line = excluded.line",
            (profile.user, profile.name, revision, encode(profile.saved())),
        )

    def starts(self, user: str) -> list[Start]:
        sql = "SELECT line FROM msggen_starts WHERE person = ? ORDER BY learner, observations"
        return [self._decode(Start, line) for (line,) in self._run(sql, (user,))]

    def put_start(self, start: Start) -> None:
        self._run(
            "INSERT INTO msggen_starts VALUES (?, ?, ?, ?) "
            "ON CONFLICT (person, learner, observations) DO UPDATE SET line = excluded.line",
            (start.user, start.learner, start.after, encode(start)),
        )

    def has_program(self, digest: str) -> bool:
        return bool(self._run("SELECT 1 FROM msggen_programs WHERE digest = ?", (digest,)))

    def program(self, digest: str) -> str:
        source = self._one(Source, "SELECT line FROM msggen_programs WHERE digest = ?", digest)
        if source is None:
            raise self._damaged("a program is missing")
        return source.text

    def add_program(self, source: Source) -> None:
        self._run(
            "INSERT INTO msggen_programs VALUES (?, ?) ON CONFLICT DO NOTHING",
            (source.digest, encode(source)),
        )

    def programs(self) -> Callable[[str], Program]:
        """A reader of programs by digest, which keeps the last few with their indexes."""
        return lru_cache(maxsize=8)(lambda digest: Program(self.program(digest)))

    def count_turns(self, user: str) -> int:
        [(turns,)] = self._run("SELECT count(*) FROM msggen_turns WHERE person = ?", (user,))
        return int(turns)

    def require(self, user: str) -> None:
        if not self.learners(user_name(user)):
            raise UsageError(f"{self.label} has no user {user!r}. {list_users(self.users())}")

    def last_number(self, user: str) -> int:
        [(last,)] = self._run("SELECT max(number) FROM msggen_turns WHERE person = ?", (user,))
        return last or 0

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

    def turns(self, user: str) -> Iterator[Turn]:
        """In the order said."""
        sql = "SELECT line FROM msggen_turns WHERE person = ? ORDER BY number"
        return (self._decode(Turn, line) for (line,) in self._database.stream(sql, (user,)))

    def observed(self, user: str, learner: str) -> Iterator[Turn]:
        """In the order observed."""
        sql = (
            "SELECT line FROM msggen_turns WHERE person = ? AND learner = ? "
            "AND observation IS NOT NULL ORDER BY observation, number"
        )
        rows = self._database.stream(sql, (user, learner))
        return (self._decode(Turn, line) for (line,) in rows)

    def lines(self, user: str | None = None) -> Iterator[bytes]:
        """The log of one user or of all, with no line ends."""
        only, values = ("", ()) if user is None else ("WHERE person = ?", (user,))
        used = only and f"WHERE digest IN (SELECT program FROM msggen_turns {only})"
        yield encode(Header(FORMAT))
        for sql in (
            f"SELECT line FROM msggen_programs {used} ORDER BY digest",
            f"SELECT line FROM msggen_starts {only} ORDER BY person, learner, observations",
            f"SELECT line FROM msggen_turns {only} ORDER BY person, number",
        ):
            for (line,) in self._database.stream(sql, values):
                if not isinstance(line, bytes):
                    raise self._damaged("a record is not bytes")
                yield line

    def forget(self, user: str) -> int:
        """Erase a user, with the programs that only they were shown. Gives the count of turns."""
        with self.transaction(write=True):
            turns = self.count_turns(user)
            self._run(
                "DELETE FROM msggen_programs WHERE digest IN ("
                "SELECT program FROM msggen_turns WHERE person = ? "
                "EXCEPT SELECT program FROM msggen_turns WHERE person <> ?)",
                (user, user),
            )
            for table in ("turns", "starts", "profiles"):
                self._run(f"DELETE FROM msggen_{table} WHERE person = ?", (user,))
        try:
            self._database.scrub()
        except StoreError as error:
            raise type(error)(
                f"The rows of {user!r} are deleted, but their bytes may remain until you forget "
                f"them again. {str(error).removesuffix(' It is left as it was.')}"
            ) from None
        return turns

    def _one(self, kind: type[R], sql: str, *values: object) -> R | None:
        rows = self._run(sql, values)
        return self._decode(kind, rows[0][0]) if rows else None

    def _decode(self, kind: type[R], line: bytes) -> R:
        try:
            return msgspec.json.decode(line, type=kind)
        except (ValueError, TypeError) as error:
            raise self._damaged(str(error)) from None

    def _damaged(self, cause: str) -> StoreError:
        return StoreError(f"{self.label} is damaged: {cause}. Restore it from a copy or a log.")


def forget(store: Location, user: str) -> int:
    """Erase all that a store holds of a user, and give the number of turns that were erased."""
    with Store(store, "write") as opened:
        return opened.forget(user_name(user))


def list_users(users: list[str]) -> str:
    more = f" and {len(users) - 10:,} more" * (len(users) > 10)
    return f"Its users are {', '.join(map(repr, users[:10]))}{more}." if users else "It is empty."
