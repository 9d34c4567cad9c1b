"""An open store: what hosts call, and the transactions that the rest of msggen works in."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self, get_args

from msggen.errors import StoreError, UsageError
from msggen.logs.checks import document_key, plain_data, user_name
from msggen.logs.records import Document, Turn
from msggen.logs.texts import Texts
from msggen.store.database import Database, Mode, Session
from msggen.store.location import Location, label_of, locate, old_lessons_folder
from msggen.store.tables import Tables

_TURNS_AT_ONCE = 200


class Store:
    """A file's path or a postgresql:// URL, opened once for any number of threads and agents.

    The mode "create" makes a store that is absent, "write" needs one that exists, and "read"
    also never changes it.
    """

    def __init__(self, location: Location, mode: Mode = "create") -> None:
        if mode not in get_args(Mode):
            raise UsageError(f'A store\'s mode is "create", "write" or "read", not {mode!r:.60}.')
        place = locate(location)
        self._database: Database
        if isinstance(place, Path):
            from msggen.store.sqlite import SQLite

            self._database = SQLite(place, mode, label_of(location))
        else:
            from msggen.store.postgres import Postgres

            self._database = Postgres(place, mode)
        self.label = self._database.label
        self.path = place.absolute() if isinstance(place, Path) else None
        self._texts = Texts()
        self._mode = mode
        self._closed = False
        self._thread = threading.local()

    def users(self) -> list[str]:
        """Everyone who has a turn or a document, in order."""
        with self.reading() as tables:
            return tables.users()

    def turns(self, user: str | None = None) -> Iterator[Turn]:
        """The records of one user's turns or of everyone's, user by user, in the order said."""
        for name in self.users() if user is None else [user_name(user)]:
            # Turns that are added meanwhile are left out, or a loop that says things never ends.
            with self.reading() as tables:
                numbers = tables.turn_numbers(name)
            for at in range(0, len(numbers), _TURNS_AT_ONCE):
                some = numbers[at : at + _TURNS_AT_ONCE]
                with self.reading() as tables:
                    turns = tables.turns_after(name, some[0] - 1, len(some))
                yield from turns

    def get(self, user: str, key: str, default: Any = None) -> Any:
        """The value of a user's document, or `default` if they have none under the key."""
        with self.reading() as tables:
            return tables.value(user_name(user), document_key(key), default)

    def put(self, user: str, key: str, value: Any) -> None:
        """Keep JSON data for a user, in place of any that the key had."""
        document = _document(user, key, value)
        with self.writing(document.user) as tables:
            tables.put_document(document)

    def update(self, user: str, key: str, change: Callable[[Any], Any], default: Any = None) -> Any:
        """Keep and return `change(old value)`. No other worker writes for the user in between."""
        with self.writing(user_name(user)) as tables:
            old = tables.value(user_name(user), document_key(key), default)
            document = _document(user, key, change(old))
            tables.put_document(document)
        return document.value

    def delete(self, user: str, key: str) -> None:
        """Remove a document, if it is there."""
        with self.writing(user_name(user)) as tables:
            tables.delete_document(user_name(user), document_key(key))

    def keys(self, user: str, prefix: str = "") -> list[str]:
        """The keys of a user's documents, in order."""
        with self.reading() as tables:
            return [key for key in tables.keys(user_name(user)) if key.startswith(prefix)]

    def documents(self, key: str) -> dict[str, Any]:
        """From each user who has a document under the key to its value."""
        with self.reading() as tables:
            return {found.user: found.value for found in tables.documents(document_key(key))}

    def forget(self, user: str) -> int:
        """Erase all that is kept of a user, and give the number of turns that were erased."""
        return forget(self, user)

    def close(self) -> None:
        """Let go of the database. Neither the store nor its agents can be used again."""
        self._closed = True
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Store {self.label}>"

    # The rest is for msggen's own use.

    def reading(self) -> AbstractContextManager[Tables]:
        return self._briefly(self._database.reading())

    def writing(self, user: str | None) -> AbstractContextManager[Tables]:
        if self._mode == "read":
            raise UsageError(f'{self.label} was opened with the mode "read".')
        return self._briefly(self._database.writing(user))

    @contextmanager
    def snapshot(self) -> Iterator[Tables]:
        self._require_idle()
        with self._database.snapshot() as session:
            yield Tables(session)

    @contextmanager
    def _briefly(self, transaction: AbstractContextManager[Session]) -> Iterator[Tables]:
        self._require_idle()
        self._thread.is_inside = True
        try:
            with transaction as session:
                yield Tables(session, self._texts)
        finally:
            self._thread.is_inside = False

    def _require_idle(self) -> None:
        if self._closed:
            raise UsageError(f"The store {self.label} is closed. Open it again.")
        if getattr(self._thread, "is_inside", False):
            raise UsageError("The function that is given to update must not use the store.")

    def scrub(self, user: str) -> None:
        """Clear the bytes of all who have been erased."""
        self._texts.clear()
        try:
            with self.reading() as tables:
                tokens = tables.unscrubbed()
            self._database.scrub()
            with self.writing(user) as tables:
                tables.mark_scrubbed(tokens)
        except StoreError as error:
            raise type(error)(
                f"The rows of {user!r} are deleted, but their bytes may remain until you forget "
                f"them again. {str(error).removesuffix(' It is left as it was.')}"
            ) from None


def opened(store: Store | Location, mode: Mode) -> AbstractContextManager[Store]:
    """The store at a location, closed afterwards; or one that is open, which stays so."""
    return nullcontext(store) if isinstance(store, Store) else Store(store, mode)


def forget(store: Store | Location, user: str) -> int:
    """Erase all that is kept of a user, and give the number of turns that were erased."""
    return erase(store, user) or 0


def erase(store: Store | Location, user: str) -> int | None:
    """None if nothing was kept. The store is then not touched, unless a scrub has failed."""
    user = user_name(user)
    with opened(store, "read") as it, it.reading() as tables:
        is_stored, is_unscrubbed = tables.has_user(user), bool(tables.unscrubbed())
    if not is_stored and not is_unscrubbed:
        return 0 if _erase_old_lessons(user) else None
    with opened(store, "write") as it:
        with it.writing(None) as tables:
            turns = len(tables.turn_numbers(user))
            tables.erase(user)
        try:
            return turns if _erase_old_lessons(user) or is_stored else None
        finally:
            it.scrub(user)


def _document(user: str, key: str, value: object) -> Document:
    return Document(user_name(user), document_key(key), plain_data("Documents", value))


def _erase_old_lessons(user: str) -> bool:
    folder = old_lessons_folder(user)
    try:
        shutil.rmtree(folder)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise StoreError(
            f"The rows of {user!r} are deleted, but {folder} could not be: "
            f"{error.strerror or error}. Remove it yourself."
        ) from None
    with suppress(OSError):  # It may hold the folders of other users.
        folder.parent.rmdir()
    return True
