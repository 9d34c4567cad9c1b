"""A learner's file on disk. It is written back whole or not at all, and in the form it came."""

import errno
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path
from typing import Self

from msggen import Program, SourceError

_MARK = "\ufeff"


@dataclass
class SourceFile:
    """`text` and `data` are what was last read or written; `data` is None for a new file."""

    path: Path
    text: str = ""
    data: bytes | None = None
    encoding: str = "utf-8"
    byte_order_mark: str = ""

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> Self:
        """Unlike `Program.read`, this takes a file that is empty or not there yet."""
        try:
            if not path.exists():
                return cls(path, encoding=_writable(encoding or "utf-8"))
            if not path.is_file():
                raise SourceError(f"{path} is not a file that can be edited.")
            try:
                program = Program.read(path, encoding)
            except SourceError:
                if blank := cls._blank(path, encoding):
                    return blank
                raise
            return cls._as_found(path, program.text, program.encoding)
        except OSError as error:
            raise SourceError(f"Cannot read {path}: {error.strerror}.") from None

    @classmethod
    def _blank(cls, path: Path, encoding: str | None) -> Self | None:
        data = path.read_bytes()
        for codec in (_writable(encoding),) if encoding else ("utf-8", "utf-16"):
            text = data.decode(codec, "replace").removeprefix(_MARK)
            if not text.replace("\x1a", "").strip():
                return cls._as_found(path, text, codec)
        return None

    @classmethod
    def _as_found(cls, path: Path, text: str, encoding: str) -> Self:
        """The name utf-16 leaves the byte order open, so take the form that gives these bytes."""
        data = path.read_bytes()
        orders = ("", "-be") if encoding in ("utf-16", "utf-32") else ("",)
        for order, mark in product(orders, ("", _MARK)):
            if (mark + text).encode(encoding + order, "replace") == data:
                return cls(path, text, data, encoding + order, mark)
        return cls(path, text, data, encoding)

    def changed_on_disk(self) -> bool:
        """Whether saving would destroy something that someone else wrote."""
        return self.path.is_file() and self.path.read_bytes() != self.data

    def save(self, text: str) -> None:
        """Raises UnicodeEncodeError or OSError, and then the file is as it was."""
        data = (self.byte_order_mark + text).encode(self.encoding)
        write_atomically(self.path, data)
        self.text, self.data = text, data


def write_atomically(path: Path, data: bytes) -> None:
    real = Path(os.path.realpath(path))  # a symbolic link stays one
    exists = os.path.lexists(real)
    # A rename would get round a read-only mode, and would replace a device or a pipe.
    if exists and not (real.is_file() and real.stat().st_mode & 0o222 and os.access(real, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only or not a plain file")
    fresh = real.with_name(f".msggen-{os.urandom(6).hex()}.tmp")
    try:
        fresh.touch(0o600 if exists else 0o666, exist_ok=False)
        with fresh.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(real, fresh)
        fresh.replace(real)
    finally:
        with suppress(OSError):
            fresh.unlink()


def rescue(text: str, name: str, folders: list[Path]) -> Path | None:
    """Keep unsaved text in a new file, in the first folder that takes it."""
    for folder in folders:
        paths = (folder / f"{Path(name).stem}.rescued{n or ''}.pas" for n in count())
        with suppress(OSError):
            path = next(path for path in paths if not os.path.lexists(path))
            write_atomically(path, text.encode("utf-8", "replace"))
            return path
    return None


def _writable(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, UnicodeError):
        raise SourceError(f"{encoding!r} is not a text encoding. Try utf-8 or cp1252.") from None
    return encoding
