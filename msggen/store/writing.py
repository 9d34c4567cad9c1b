"""Writing a result to a file: whole or not at all, private, and never over its own source."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msggen.errors import StoreError, UsageError
from msggen.store.location import Location, locate
from msggen.store.queries import Store

_LOG_START = b'{"type":"msggen-log"'


def write_file(output: Location, chunks: Iterable[bytes], source: Location) -> None:
    if not isinstance(path := locate(output), Path):
        raise UsageError("The output is a file, not a URL.")
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            with path.open("wb") as stream:
                stream.writelines(chunks)
            return
        real = Path(os.path.realpath(path))
        _refuse_to_destroy(real, locate(source))
        chunks = iter(chunks)
        first = next(chunks, b"")
        if _is_log(real) and not first.startswith(_LOG_START):
            raise UsageError(f"Writing {path} would destroy a log. Name another file.")
        handle, draft = tempfile.mkstemp(prefix=".msggen-", dir=real.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines(chain([first], chunks))
                file.flush()
                os.fsync(handle)
            Path(draft).replace(real)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None


def _is_log(path: Path) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return _LOG_START in file.read(100)
    return False


def _refuse_to_destroy(path: Path, source: str | Path) -> None:
    owner = Path(str(path).removesuffix("-wal").removesuffix("-shm"))
    if not owner.is_file():
        return
    if isinstance(source, Path) and owner.samefile(source):
        raise UsageError(f"Writing {path} would destroy the input. Name another file.")
    with suppress(StoreError), Store(owner, "read"):
        raise UsageError(f"Writing {path} would destroy a store. Name another file.")
