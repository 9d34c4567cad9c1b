"""A learner's file on disk. It is written back safely, and in the form it came."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from pathlib import Path
from typing import Self

from msggen import Program, SourceError
from tutor_demo.locales import tr
from tutor_demo.locales.library_errors import UNKNOWN_ENCODING, cannot_read, reason_for

PRIVATE = 0o600
# The mark of UTF-32 comes first, since it starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
LINE_OR_BREAK = re.compile(r"[^\r\n]+|[\r\n]+")


@dataclass(frozen=True)
class FileFormat:
    """How a file's text is turned into bytes."""

    encoding: str = "utf-8"
    byte_order_mark: bytes = b""
    guessed: bool = False
    """True for an old code page that was detected, and that nobody has confirmed."""
    line_bytes: dict[str, bytes] = field(default_factory=dict, repr=False)
    """The bytes of each line as it was read. Some code pages have two codes for one character."""

    @classmethod
    def of(cls, data: bytes, encoding: str, *, named: bool) -> Self:
        """The format of a file's bytes, given an encoding that was `named` or else detected."""
        mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
        if encoding.startswith("utf-"):
            # The names utf-16 and utf-8-sig would add a mark of their own choosing.
            return cls(_BYTE_ORDER_MARKS.get(mark, encoding.removesuffix("-sig")), mark)
        mark = mark if mark == codecs.BOM_UTF8 else b""
        lines = data.removeprefix(mark).splitlines()
        line_bytes = {line.decode(encoding, "replace"): line for line in lines}
        return cls(encoding, mark, not named, line_bytes)

    def encode(self, text: str) -> bytes:
        """The bytes of a text, with no byte order mark."""
        if not self.line_bytes:
            return text.encode(self.encoding)
        lines = LINE_OR_BREAK.findall(text)
        return b"".join(self.line_bytes.get(line) or line.encode(self.encoding) for line in lines)


@dataclass
class SourceFile:
    path: Path
    text: str = ""
    """What was last read or written."""
    data: bytes | None = None
    """The same as bytes, or None if the file has not been written yet."""
    format: FileFormat = field(default_factory=FileFormat)
    mode: int = 0o666
    """The permissions for a file that is not there yet, before the umask."""

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> Self:
        """Unlike `Program.read`, this takes a file that is empty or not there yet."""
        try:
            if not path.exists():
                return cls(path, format=FileFormat(_writable(encoding or "utf-8")))
            if not path.is_file():
                raise SourceError(tr("{path} is not a file that can be edited.", path=path))
            text, found = _read(path, encoding)
            data = path.read_bytes()
            format = FileFormat.of(data, found, named=encoding is not None)
            return cls(path, text, data, format, path.stat().st_mode & 0o666 | PRIVATE)
        except OSError as error:
            raise SourceError(cannot_read(path, reason_for(error))) from None

    @property
    def name(self) -> str:
        """As text that can be logged, whatever bytes the system has for it."""
        return os.fsencode(self.path.name).decode(errors="replace")

    def read_as(self, encoding: str) -> Self:
        """The same file, once it is known to be in this encoding."""
        data = self.format.encode(self.text)
        format = FileFormat.of(self.format.byte_order_mark + data, encoding, named=True)
        return replace(self, text=data.decode(encoding), format=format)

    def changed_on_disk(self) -> bool:
        """Whether saving would destroy something that someone else wrote."""
        return self.path.is_file() and self.path.read_bytes() != self.data

    def save(self, text: str) -> None:
        """Raises UnicodeEncodeError or OSError."""
        data = self.format.byte_order_mark + self.format.encode(text)
        write_safely(self.path, data, self.mode)
        self.text, self.data = text, data


def write_safely(path: Path, data: bytes, mode: int) -> None:
    """A file that is there keeps its owner and rights. A new one gets `mode`, less the umask."""
    real = Path(os.path.realpath(path))  # a symbolic link stays one
    exists = os.path.lexists(real)
    # A rename would get round a read-only mode, and would replace a device or a pipe.
    if exists and not (real.is_file() and real.stat().st_mode & 0o222 and os.access(real, os.W_OK)):
        raise PermissionError(tr("it is read-only or not a plain file"))
    fresh = real.with_name(f".msggen-{os.urandom(6).hex()}.tmp")
    try:
        fresh.touch(PRIVATE if exists else mode, exist_ok=False)
        _write_over(fresh, data)
        if not exists or _made_like(real, fresh):
            fresh.replace(real)
        else:
            _write_over(real, data)  # If a crash cuts this short, the fresh file is whole.
    finally:
        with suppress(OSError):
            fresh.unlink()


def _write_over(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())


def _made_like(old: Path, fresh: Path) -> bool:
    """False if a rename would take the file from its owner, its group or its other names."""
    status = old.stat()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(fresh, status.st_uid, status.st_gid)
    made = fresh.stat()
    if status.st_nlink > 1 or (made.st_uid, made.st_gid) != (status.st_uid, status.st_gid):
        return False
    fresh.chmod(status.st_mode)
    return True


def rescue(data: bytes, name: str, folders: Iterable[Path]) -> Path | None:
    """Keep unsaved work in a new, private file, in the first folder that takes it."""
    for folder in folders:
        with suppress(OSError):
            path = next(path for path in _rescue_paths(folder / name) if not os.path.lexists(path))
            write_safely(path, data, PRIVATE)
            return path
    return None


def rescued_copies(path: Path) -> list[str]:
    """The names of the files in which unsaved work on this one was kept."""
    return [copy.name for copy in takewhile(os.path.lexists, _rescue_paths(path))]


def _rescue_paths(path: Path) -> Iterator[Path]:
    return (path.parent / f"{path.stem}.rescued{n or ''}.pas" for n in count())


def _read(path: Path, encoding: str | None) -> tuple[str, str]:
    """The text and the encoding of a file that may be blank."""
    try:
        program = Program.read(path, encoding)
    except SourceError:
        for codec in (_writable(encoding),) if encoding else ("utf-8", "utf-16"):
            text = path.read_bytes().decode(codec, "replace").removeprefix("\ufeff")
            if not text.replace("\x1a", "").strip():
                return text, codec
        raise
    return program.text, program.encoding


def _writable(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, UnicodeError):
        raise SourceError(UNKNOWN_ENCODING(encoding=repr(encoding))) from None
    return codecs.lookup(encoding).name
