"""Reading a log line by line."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from msggen.errors import LogError
from msggen.logs import records as schema
from msggen.logs.records import Header

T = TypeVar("T")

_LISTED_FAULTS = 20
_LINES_TO_TELL = 100
_TYPES = ("msggen-log", "program", "edit", "start", "turn", "document")
_OTHER_EXPORTS = (b"user,turn,id,", b'{"_label_cost":')
_TOO_LONG = b"<a line past the limit>"
UNREADABLE = b"<lines that a damaged store has lost>"


@dataclass
class Skipped:
    """How many bad lines were passed over, and what was wrong with the first of them."""

    count: int = 0
    faults: list[str] = field(default_factory=list)


class _Kind(msgspec.Struct):
    type: str | None = None
    candidates: msgspec.Raw = msgspec.field(default_factory=msgspec.Raw)


class Reader:
    """`lines` gives the lines of a log from its start, as often as it is called."""

    def __init__(self, label: str, lines: Callable[[], Iterator[bytes]], skip_bad: bool) -> None:
        self.label = label
        self.lines = lines
        self.skipped = Skipped()
        self._skip_bad = skip_bad

    def is_minimal(self) -> bool:
        """Whether it holds another system's rows. Every line of msggen's own has a `type`."""
        kinds = list(self.readable(_Kind, _LINES_TO_TELL))
        return bool(kinds) and all(kind.candidates or kind.type not in _TYPES for kind in kinds)

    def readable(self, kind: Any, most: int | None = None) -> Iterator[Any]:
        """Those of the first lines that are of a type. The others are passed over in silence."""
        decoder = msgspec.json.Decoder(kind)
        for line in islice(self.lines(), most):
            with suppress(ValueError, RecursionError):
                yield decoder.decode(_without_bom(line))

    def read(self, parse: Callable[[bytes], T]) -> Iterator[T]:
        """Each line as `parse` gives it. A `ValueError` from `parse` makes it a bad line."""
        self.skipped = Skipped()
        good = 0
        for number, line in enumerate(self.lines(), 1):
            try:
                try:
                    record = parse(line)
                except msgspec.DecodeError:
                    if not (bare := _without_bom(line)).strip():
                        continue
                    record = parse(bare)
            except (ValueError, RecursionError) as error:
                if not good and _without_bom(line).startswith(_OTHER_EXPORTS):
                    raise LogError(
                        f"{self.label} is a CSV or dsjson export, which is not the whole log. "
                        "Use the store, or export with --format jsonl."
                    ) from None
                self._refuse(number, _fault(line, error))
            else:
                good += 1
                yield record
        if not good:
            first = "".join(f" {fault}" for fault in self.skipped.faults[:1])
            raise LogError(f"{self.label} holds no log.{first or ' It is empty.'}")

    def _refuse(self, number: int, fault: str) -> None:
        message = f"{self.label}, line {number}: {fault.rstrip('.')}."
        if not self._skip_bad:
            advice = " To read the rest, add --skip-bad (in Python, skip_bad=True)."
            raise LogError(message + advice) from None
        self.skipped.count += 1
        if len(self.skipped.faults) < _LISTED_FAULTS:
            self.skipped.faults.append(message)


def file_lines(path: Path, label: str) -> Iterator[bytes]:
    limit = schema.MAX_LINE_BYTES
    try:
        with io.BufferedReader(io.FileIO(path), 1 << 16) as file:
            next_line: Callable[[int], bytes] = file.readline
            if file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                text = io.TextIOWrapper(file, "utf-16", "surrogatepass")  # As PowerShell saves.
                next_line = lambda most: text.readline(most).encode(errors="surrogatepass")  # noqa: E731
            while line := next_line(limit):
                if len(line) < limit:
                    yield from line.splitlines() if b"\r" in line else (line,)
                    continue
                yield _TOO_LONG
                while line and not line.endswith(b"\n"):
                    line = next_line(1 << 20)
    except OSError as error:
        raise LogError(f"Cannot read {label}: {error.strerror}.") from None
    except UnicodeError:
        raise LogError(f"{label} is broken UTF-16. Save it as UTF-8.") from None


def check_header(header: Header) -> None:
    if not 1 <= header.format <= schema.FORMAT:
        raise LogError(
            f"The log has format version {header.format}, and this msggen reads up to "
            f"{schema.FORMAT}. Upgrade msggen."
        )


def _without_bom(line: bytes) -> bytes:
    """Logs that were joined into one may have a byte order mark on any line."""
    return line.removeprefix(codecs.BOM_UTF8)


def _fault(line: bytes, error: Exception) -> str:
    if line is UNREADABLE:
        return "a damaged part of the store cannot be read"
    if line is _TOO_LONG:
        return f"it is longer than {schema.MAX_LINE_BYTES:,} bytes, the limit for a line"
    if isinstance(error, UnicodeError):
        return "it is not UTF-8 text"
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if isinstance(error, msgspec.DecodeError) and not isinstance(error, msgspec.ValidationError):
        if not _without_bom(line).lstrip().startswith(b"{"):
            return "it is not a JSON object"
        if re.search(rb"[:,\[]\s*-?(NaN|Infinity)\b", line):
            return "it holds NaN or Infinity, which JSON does not allow. Write null"
        return "it is cut off" if "truncated" in str(error) else f"it is cut off or broken: {error}"
    return f"{error!s:.300}"
