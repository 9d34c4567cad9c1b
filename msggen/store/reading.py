"""A log to read, which is a JSONL file or one moment of a store."""

import os
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from msggen.errors import LogError, StoreError
from msggen.logs.reading import Reader, file_lines
from msggen.logs.records import Edited, Source, Turn
from msggen.store import sqlite
from msggen.store.location import Location, label_of, locate
from msggen.store.store import Store, opened
from msggen.store.tables import Tables


class Log(Reader):
    """It can be read several times. `tables` are those of a store whose rows may be trusted."""

    def __init__(self, log: Store | Location, skip_bad: bool = False) -> None:
        self.tables: Tables | None = None
        self._exits = ExitStack()
        place = log.path if isinstance(log, Store) else locate(log)
        if isinstance(place, Path) and not os.path.isfile(place):  # noqa: PTH113 (never raises)
            raise LogError(f"There is no regular file {place}. A log is a store or a JSONL file.")
        label = log.label if isinstance(log, Store) else label_of(log)
        try:
            if skip_bad and isinstance(place, Path) and sqlite.is_damaged(place, label):
                lines = partial(sqlite.salvaged_lines, place, label)
            else:
                with ExitStack() as exits:
                    store = exits.enter_context(opened(log, "read"))
                    tables = exits.enter_context(store.snapshot())
                    self._exits = exits.pop_all()
                label, lines = tables.label, partial(tables.lines)
                self.tables = None if skip_bad else tables
        except sqlite.NotADatabaseError:
            lines = partial(file_lines, Path(str(place)), label)
        super().__init__(label, lines, skip_bad)

    def text_of(self, turn: Turn) -> str | None:
        """That of the turn's first program, if the log has it."""
        tables = self.tables or self._programs
        with suppress(StoreError):
            return tables.text(turn.user, turn.program or "")
        return None

    def scratch(self) -> Tables:
        """An empty store that lasts as long as this is open."""
        return Tables(self._exits.enter_context(sqlite.scratch(self.label)))

    @cached_property
    def _programs(self) -> Tables:
        tables = self.scratch()
        for record in self.readable(Source | Edited):
            if isinstance(record, Source):
                tables.add_whole(record)
            elif tables.depth(record.user, record.digest) is None:
                tables.add_edited(record)
        return tables

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()
