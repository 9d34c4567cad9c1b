"""One user's documents in the store, which are held in memory while the store is failing."""

from collections.abc import Callable
from typing import Any

from msggen import Store, StoreBusyError, StoreError

Change = Callable[[Any], Any]


class ResilientStore:
    """After the first failure it leaves the store alone, and `problem` gives the reason.

    With `required`, a store that cannot be opened at all is an error instead.
    """

    def __init__(self, location: str | None, user: str, *, required: bool = False) -> None:
        self.user = user
        self.problem = ""
        self.opened: Store | None = None
        self._location = location
        self._seen: dict[str, Any] = {}
        self._waiting: list[tuple[str, Change]] = []
        try:
            self.opened = None if location is None else Store(location)
        except StoreError as error:
            if required and not isinstance(error, StoreBusyError):
                raise
            self.give_up(error)

    @property
    def is_behind(self) -> bool:
        """Whether some changes have not reached the store."""
        return bool(self._waiting)

    def get(self, key: str) -> Any:
        """The document, or None if there is none."""
        if self.opened:
            try:
                self._seen[key] = self.opened.get(self.user, key)
            except StoreError as error:
                self.give_up(error)
        return self._seen.get(key)

    def update(self, key: str, change: Change) -> Any:
        """Replace a document by `change(old)` in one step, and return the new one."""
        if self.opened:
            try:
                self._seen[key] = self.opened.update(self.user, key, change)
                return self._seen[key]
            except StoreError as error:
                self.give_up(error)
        self._waiting.append((key, change))
        self._seen[key] = change(self._seen.get(key))
        return self._seen[key]

    def give_up(self, error: StoreError) -> None:
        self.problem = f"Your timings and progress are not being kept at present. {error}"
        self.close()

    def catch_up(self) -> None:
        """Try the store once more, and make the changes that are waiting for it."""
        if not self._waiting or self._location is None:
            return
        try:
            self.opened = Store(self._location)
        except StoreError:
            return
        waiting, self._waiting = self._waiting, []
        for key, change in waiting:
            self.update(key, change)

    def close(self) -> None:
        if self.opened:
            self.opened.close()
        self.opened = None
