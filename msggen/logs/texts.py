"""The texts of programs, each logged whole or as edits of one that its user was shown before."""

import threading
from collections.abc import Iterable

from msggen.logs.records import Edited, Source, digest_of
from msggen.source.changes import edited, edits_between
from msggen.source.files import MAX_PROGRAM_SIZE

LONGEST_CHAIN = 500
"""After so many edits in a row a text is logged whole again, so that reading one stays quick."""
_EDIT_CHARACTERS = 20  # What an edit takes in a log beyond its text.
_RECENT_TEXTS = 32
_RECENT_CHARACTERS = 2 * MAX_PROGRAM_SIZE


def as_edits(user: str, digest: str, text: str, base: str, base_text: str) -> Edited | None:
    """A text as edits of another, if that is clearly the shorter way to log it."""
    edits = edits_between(base_text, text)
    if sum(_EDIT_CHARACTERS + len(new) for _, _, new in edits) > len(text) // 2:
        return None
    return Edited(user, digest, base, list(edits))


class Texts:
    """Makes texts from their records, and keeps the recent ones. Threads may share it."""

    def __init__(self) -> None:
        self._recent: dict[str, str] = {}
        self._lock = threading.Lock()

    def keep(self, digest: str, text: str) -> None:
        with self._lock:
            self._recent.pop(digest, None)
            self._recent[digest] = text
            while (
                len(self._recent) > _RECENT_TEXTS
                or sum(map(len, self._recent.values())) > _RECENT_CHARACTERS
            ):
                del self._recent[next(iter(self._recent))]

    def clear(self) -> None:
        with self._lock:
            self._recent.clear()

    def text(self, digest: str, lineage: Iterable[Source | Edited]) -> str:
        """`lineage` has the digest's record, then its base's, and so on. It is read as needed.

        Raises `ValueError` if the records do not make the text that the digest stands for.
        """
        text, records = self._recent.get(digest), iter(lineage)
        later: list[Edited] = []
        while text is None:
            record = next(records, None)
            if record is None or len(later) > LONGEST_CHAIN:
                raise ValueError("a program is missing")
            if isinstance(record, Source):
                text = record.text
            else:
                later.append(record)
                text = self._recent.get(record.base)
        for record in reversed(later):
            text = edited(text, record.edits)
            if len(text) > MAX_PROGRAM_SIZE:
                break
        if later and (len(text) > MAX_PROGRAM_SIZE or digest_of(text) != digest):
            raise ValueError("the program's edits do not match its digest")
        self.keep(digest, text)
        return text
