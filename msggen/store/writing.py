"""Writing a result to a file: whole or not at all, private, and never over its own source."""

import codecs
import os
import tempfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from msggen.errors import UsageError
from msggen.store.location import Location, locate
from msggen.store.sqlite_files import MAGIC, SIDE_FILES, first_bytes
from msggen.store.store import Store

_LOG_START = b'{"type":"msggen-log"'
_TEXT_STARTS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BYTES_TO_TELL = 1 << 16


def write_file(output: Location, chunks: Iterable[bytes], source: Store | Location) -> None:
    if not isinstance(path := locate(output), Path):
        raise UsageError("The output is a file, not a URL.")
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            with path.open("wb") as stream:
                stream.writelines(chunks)
            return
        real = Path(os.path.realpath(path))
        _refuse_to_destroy(real, source.path if isinstance(source, Store) else locate(source))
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
    return path.is_file() and _LOG_START in first_bytes(path, 100)


def _refuse_to_destroy(path: Path, source: str | Path | None) -> None:
    """A store is known by its bytes, since one that is damaged or newer does not open."""
    owners = [Path(str(path).removesuffix(ending)) for ending in SIDE_FILES]
    for owner in filter(Path.is_file, {path, *owners}):
        if isinstance(source, Path) and owner.samefile(source):
            raise UsageError(f"Writing {path} would destroy the input. Name another file.")
        start = first_bytes(owner, _BYTES_TO_TELL)
        is_binary = b"\0" in start and not start.startswith(_TEXT_STARTS)
        if is_binary or start.startswith(MAGIC[:-1]):
            raise UsageError(
                f"Writing {path} would destroy a store or another file that is not text. "
                "Name another file."
            )
