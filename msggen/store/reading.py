"""A log to read, which is a JSONL file or one moment of a store."""

from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Self

from msggen.errors import LogError
from msggen.logs.reading import Reader, file_lines
from msggen.store import sqlite
from msggen.store.location import Location, locate
from msggen.store.store import Store, opened
from msggen.store.tables import Tables


class Log(Reader):
    """It can be read several times. `tables` are those of a store whose rows may be trusted."""

    def __init__(self, log: Store | Location, skip_bad: bool = False) -> None:
        self.tables: Tables | None = None
        self._exits = ExitStack()
        place = log.path if isinstance(log, Store) else locate(log)
        if isinstance(place, Path) and not _is_file(place):
            raise LogError(f"There is no regular file {place}. A log is a store or a JSONL file.")
        try:
            if skip_bad and isinstance(place, Path) and sqlite.is_damaged(place):
                label, lines = str(place), partial(sqlite.salvaged_lines, place)
            else:
                with ExitStack() as exits:
                    store = exits.enter_context(opened(log, "read"))
                    tables = exits.enter_context(store.snapshot())
                    self._exits = exits.pop_all()
                label, lines = tables.label, partial(tables.lines)
                self.tables = None if skip_bad else tables
        except sqlite.NotADatabaseError:
            label, lines = str(place), partial(file_lines, Path(str(place)))
        super().__init__(label, lines, skip_bad)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()


def _is_file(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_file()
    return False
