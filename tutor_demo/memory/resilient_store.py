"""One user's documents in the store, which are held in memory while the store is failing."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, Literal

from msggen import Store, StoreBusyError, StoreError
from tutor_demo.locales import tr
from tutor_demo.locales.library_errors import explained

Change = Callable[[Any], Any]

# A try at a busy store stops the tutor for seconds, so it is not made at every step.
RETRY_SECONDS = 60.0


class ResilientStore:
    """After a failure it leaves the store alone for a while, and `problem` gives the reason.

    With `required`, a store that cannot be opened at all is an error instead.
    """

    def __init__(self, location: str | None, user: str, *, required: bool = False) -> None:
        self.user = user
        self._failure: StoreError | None = None
        self.opened: Store | None = None
        self._location = location
        self._mode: Literal["create", "write"] = "create"
        self._failed_at = 0.0
        self._seen: dict[str, Any] = {}
        self._waiting: deque[tuple[str, Change]] = deque()
        try:
            self._open()
        except StoreError as error:
            if required and not isinstance(error, StoreBusyError):
                raise
            self.give_up(error)

    @property
    def problem(self) -> str:
        if self._failure is None:
            return ""
        warning = tr("Your timings and progress are not being kept at present.")
        return f"{warning} {explained(self._failure)}"

    @property
    def is_behind(self) -> bool:
        """Whether some changes have not reached the store."""
        return bool(self._waiting)

    def get(self, key: str) -> Any:
        """The document, or None if there is none."""
        self.retry_if_due()
        if self.opened:
            try:
                self._seen[key] = self.opened.get(self.user, key)
            except StoreError as error:
                self.give_up(error)
        return self._seen.get(key)

    def update(self, key: str, change: Change) -> Any:
        """Replace a document by `change(old)` in one step, and return the new one."""
        self.retry_if_due()
        if self.opened:
            try:
                self._seen[key] = self.opened.update(self.user, key, change)
                return self._seen[key]
            except StoreError as error:
                self.give_up(error)
        self._seen[key] = change(self._seen.get(key))
        self._waiting.append((key, change))
        return self._seen[key]

    def give_up(self, error: StoreError) -> None:
        self._failure = error
        self._failed_at = time.monotonic()
        self.close()

    def retry_if_due(self) -> None:
        if time.monotonic() - self._failed_at >= RETRY_SECONDS:
            self.retry()

    def retry(self) -> None:
        """Try a store that has failed, and make the changes that are waiting for it."""
        if not self.problem:
            return
        try:
            self._open()
            while self.opened and self._waiting:
                key, change = self._waiting[0]
                self.opened.update(self.user, key, change)
                self._waiting.popleft()
        except StoreError as error:
            self.give_up(error)
        else:
            self._failure = None

    def close(self) -> None:
        if self.opened:
            self.opened.close()
        self.opened = None

    def _open(self) -> None:
        if self._location is not None:
            self.opened = Store(self._location, self._mode)
            self._mode = "write"  # If it goes missing, a new one would split the work in two.
