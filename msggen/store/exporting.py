"""A store's log as JSONL, as CSV for a spreadsheet, or as Vowpal Wabbit's dsjson."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from msggen.errors import UsageError
from msggen.logs.dsjson import dsjson_lines
from msggen.logs.spreadsheet import csv_lines
from msggen.store.location import Location
from msggen.store.store import Store, opened
from msggen.store.tables import Tables
from msggen.store.writing import write_file

_WRITERS: dict[str, Callable[[Tables, str | None], Iterator[bytes]]] = {
    "jsonl": lambda tables, user: (_inert(line) + b"\n" for line in tables.lines(user)),
    "csv": lambda tables, user: csv_lines(lambda: tables.turns(user), tables.programs_of),
    "dsjson": lambda tables, user: map(_inert, dsjson_lines(tables.turns(user))),
}
_HIGH_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")


def export(
    store: Store | Location, output: Location, format: str | None = None, *, user: str | None = None
) -> None:
    """Write the log of one user or of all to a file that only its owner can read.

    With no `format`, it is the one that the file's ending names, or else JSONL.
    """
    ending = PurePath(str(output)).suffix[1:].lower()
    format = format or (ending if ending in _WRITERS else "jsonl")
    with exported(store, format, user) as lines:
        write_file(output, lines, store)


@contextmanager
def exported(store: Store | Location, format: str, user: str | None) -> Iterator[Iterator[bytes]]:
    """The lines of an export, from one moment of the store."""
    if format not in _WRITERS:
        raise UsageError(f"{format!r} is not a format. They are: {', '.join(_WRITERS)}.")
    with opened(store, "read") as it, it.snapshot() as tables:
        if user is not None:
            tables.require(user)
        yield _WRITERS[format](tables, user)


def _inert(json: bytes) -> bytes:
    """JSON must escape only the low controls, but a terminal obeys those from U+0080 too."""
    return _HIGH_CONTROL.sub(lambda found: b"\\u%04x" % ord(found[1]), json)
