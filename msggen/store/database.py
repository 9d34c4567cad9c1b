"""What the store needs of a database."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal, Protocol, TypeAlias

from msggen.errors import StoreBusyError, StoreError
from msggen.logs.records import FORMAT

Mode: TypeAlias = Literal["read", "write", "create"]
Row: TypeAlias = tuple[Any, ...]

BUSY_SECONDS = 10.0
SALVAGE = "Restore a copy, or save what is left with: msggen replay STORE --into NEW --skip-bad"


class Session(Protocol):
    """The use of one connection by one thread. In its SQL a parameter is `?`."""

    label: str
    format: int
    """Only a store that was opened for reading may be of an older format."""

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Row]: ...

    def stream(self, sql: str, values: Sequence[object] = ()) -> Iterator[Row]:
        """For a snapshot, whose rows may not fit in memory."""


class Database(Protocol):
    """Threads may share it, and a forked child may go on using it."""

    label: str
    """Names the store in a message. It never holds a password."""

    def reading(self) -> AbstractContextManager[Session]:
        """For a few quick queries. Each may see a later moment than the one before."""

    def snapshot(self) -> AbstractContextManager[Session]:
        """One moment of the store, which may be read at leisure while others write."""

    def writing(self, user: str | None) -> AbstractContextManager[Session]:
        """A transaction that locks at least `user`, or with none, everyone."""

    def scrub(self) -> None:
        """Clear deleted rows out of the files, as far as this database can."""

    def close(self) -> None: ...


def known_format(label: str, version: int) -> int:
    if not 1 <= version <= FORMAT:
        raise StoreError(
            f"{label} has format version {version}, and this msggen reads up to {FORMAT}. "
            "Upgrade msggen. The store is left as it was."
        )
    return version


def busy(label: str) -> StoreBusyError:
    return StoreBusyError(
        f"{label} is busy: another worker has held it for about {BUSY_SECONDS:g} s. "
        "Nothing was changed, so it is safe to try again."
    ).coded("store_busy", store=label)


@contextmanager
def holding(lock: "threading.RLock | threading.Semaphore", label: str) -> Iterator[None]:
    if not lock.acquire(timeout=BUSY_SECONDS):
        raise busy(label)
    try:
        yield
    finally:
        lock.release()
