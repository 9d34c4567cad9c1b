"""What the store needs of a database, and the tables that it keeps there."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, Protocol, TypeAlias

from msggen.errors import StoreBusyError, StoreError
from msggen.logs.records import FORMAT

Mode: TypeAlias = Literal["read", "write", "create"]
Row: TypeAlias = tuple[Any, ...]

BUSY_SECONDS = 10.0

TABLES = (
    "CREATE TABLE msggen_programs (digest {text} PRIMARY KEY, line {bytes} NOT NULL)",
    """CREATE TABLE msggen_starts (
        person {text} NOT NULL, learner {text} NOT NULL, observations BIGINT NOT NULL,
        line {bytes} NOT NULL, PRIMARY KEY (person, learner, observations))""",
    """CREATE TABLE msggen_profiles (
        person {text} NOT NULL, learner {text} NOT NULL, revision {text} NOT NULL,
        line {bytes} NOT NULL, PRIMARY KEY (person, learner))""",
    """CREATE TABLE msggen_turns (
        person {text} NOT NULL, number BIGINT NOT NULL, learner {text} NOT NULL, program {text},
        observation BIGINT, line {bytes} NOT NULL, PRIMARY KEY (person, number))""",
)


class Database(Protocol):
    """A connection, for one thread at a time. In its SQL a parameter is `?`."""

    label: str
    """Names the store in a message. It never holds a password."""

    def transaction(self, write: bool, user: str | None = None) -> AbstractContextManager[None]:
        """A reader sees one moment. A writer locks at least `user`, or with none, everyone."""

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]: ...

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]: ...

    def scrub(self) -> None:
        """Clear deleted rows out of the files, as far as this database can."""

    def close(self) -> None: ...


def require_format(label: str, version: int) -> None:
    if version != FORMAT:
        raise StoreError(
            f"{label} has format version {version}, and this msggen reads version {FORMAT}. "
            "Upgrade msggen. The store is left as it was."
        )


def busy(label: str) -> StoreBusyError:
    return StoreBusyError(
        f"{label} is busy: another worker has held it for {BUSY_SECONDS:g} s. "
        "Nothing was changed, so it is safe to try again."
    )
