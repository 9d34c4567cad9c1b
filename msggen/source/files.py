"""Reading a program's file as people save it."""

import codecs
import io
import re
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from typing import BinaryIO, cast

from msggen.errors import LimitError, SourceError
from msggen.source.characters import SPACING

MAX_PROGRAM_SIZE = 16 * 2**20
# DOS programs drew with a few of these; a file with many is not text.
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# A control character says nothing of the encoding, but can pass for an escape of ISO 2022.
_CONTROLS_AS_SPACES = bytes(
    32 if 0 < byte < 32 and byte not in b"\t\n\r" else byte for byte in range(256)
)
# These would read plain ASCII, such as '~{ab~}' or '+AGE-', as other characters.
_MADE_OF_ASCII = ("utf-7", "hz")


def read_source(source: str | PathLike[str] | BinaryIO, encoding: str | None) -> tuple[str, str]:
    """The file's text, and an encoding with which it can be written back."""
    path = getattr(source, "name", "The input") if isinstance(source, io.IOBase) else source
    try:
        with _opened(source) as file:
            data = file.read(MAX_PROGRAM_SIZE + 1)
    except (OSError, TypeError, ValueError) as error:
        message = f"Cannot read {path}: {getattr(error, 'strerror', error)}."
        raise SourceError(message).coded("unreadable_file", path=path, cause=error) from None
    if len(data) > MAX_PROGRAM_SIZE:
        message = f"{path} is larger than 16 MB, the limit for a program."
        raise LimitError(message).coded("too_large", path=path)
    try:
        encoding = codecs.lookup(encoding or likely_encodings(data)[0]).name
        # An editor may have added text in another encoding after the mark of UTF-8.
        text = data.removeprefix(codecs.BOM_UTF8).decode(encoding)
    except (LookupError, TypeError):
        message = f"{encoding!r} is not a text encoding. Try utf-8 or cp1252."
        raise SourceError(message).coded("unknown_encoding", encoding=repr(encoding)) from None
    except UnicodeError:
        message = f"{path} is not {encoding} text: name its encoding."
        raise SourceError(message).coded("wrong_encoding", path=path, encoding=encoding) from None
    if "\0" in text or len(_CONTROLS.findall(text, 0, 10_000)) > 3 + min(len(text), 10_000) / 20:
        raise SourceError(f"{path} is a binary file, not text.").coded("binary_file", path=path)
    if not text.strip(SPACING):
        raise SourceError(f"{path} is empty.").coded("empty_file", path=path)
    if encoding == "utf-8" and data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8-sig"
    return text.removeprefix("\ufeff"), encoding


def _opened(source: str | PathLike[str] | BinaryIO) -> AbstractContextManager[BinaryIO]:
    if isinstance(source, io.IOBase):
        return nullcontext(cast(BinaryIO, source))
    return Path(cast(str, source)).open("rb")


def likely_encodings(data: bytes) -> list[str]:
    """The encodings that a program's bytes may be in, the likeliest first.

    Unicode is recognised reliably. Among the old code pages, the order is only a guess.
    """
    import chardet

    found = chardet.detect_all(
        data.rstrip(b"\x1a").translate(_CONTROLS_AS_SPACES),
        ignore_threshold=True,
        max_bytes=len(data) or 1,
        exclude_encodings=_MADE_OF_ASCII,
    )
    # ASCII is reported as UTF-8 so that an accent typed later can be saved. No encoding is named
    # for a binary file; Latin-1 decodes any bytes, so that the caller can tell what it is.
    names = [result["encoding"] or "latin-1" for result in found]
    return [codecs.lookup("utf-8" if name == "ascii" else name).name for name in names]
