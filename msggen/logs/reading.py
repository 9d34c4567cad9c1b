"""Reading a log line by line."""

import codecs
import io
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec

from msggen.errors import LogError
from msggen.logs import records as schema
from msggen.logs.records import Edited, Header, Source
from msggen.logs.texts import Texts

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


class _Whole(msgspec.Struct, tag="program"):
    digest: str


_PROGRAMS: msgspec.json.Decoder[_Whole | Edited] = msgspec.json.Decoder(_Whole | Edited)


class Reader:
    """`lines` gives the lines of a log from its start, as often as it is called."""

    def __init__(self, label: str, lines: Callable[[], Iterator[bytes]], skip_bad: bool) -> None:
        self.label = label
        self.lines = lines
        self.skipped = Skipped()
        self._skip_bad = skip_bad

    def is_minimal(self) -> bool:
        """Whether it holds another system's rows. Every line of msggen's own has a `type`."""
        kinds = []
        for line in islice(self.lines(), _LINES_TO_TELL):
            with suppress(ValueError, RecursionError):
                kinds.append(msgspec.json.decode(_without_bom(line), type=_Kind))
        return bool(kinds) and all(kind.candidates or kind.type not in _TYPES for kind in kinds)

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

    def texts(self, digests: Collection[str | None]) -> Iterator[tuple[str, str]]:
        """Those of the programs that the log has, each with its digest. Others are not made."""
        wholes, edits = self._programs()
        # Each text is made from the whole one at the root of its edits, when that line comes.
        roots = {digest: number for digest, number in wholes.items() if digest not in edits}
        for digest, edit in edits.items():
            roots[digest] = roots[edit.base]
        wanted: dict[int, list[str]] = {}
        for digest in filter(digests.__contains__, roots):
            wanted.setdefault(roots[digest], []).append(digest)
        made = Texts()
        for number, line in enumerate(islice(self.lines(), max(wanted, default=-1) + 1)):
            if number in wanted:
                with suppress(ValueError):
                    root = msgspec.json.decode(_without_bom(line), type=Source)
                    for digest in wanted[number]:
                        yield digest, made.text(digest, _lineage(digest, edits, root))

    def _programs(self) -> tuple[dict[str, int], dict[str, Edited]]:
        """By digest: the line of each whole text, and each edit whose base came before it."""
        wholes: dict[str, int] = {}
        edits: dict[str, Edited] = {}
        for number, line in enumerate(self.lines()):
            try:
                record = _PROGRAMS.decode(_without_bom(line))
            except (ValueError, RecursionError):
                continue
            if isinstance(record, _Whole):
                wholes.setdefault(record.digest, number)
            elif record.digest not in wholes and (record.base in wholes or record.base in edits):
                edits.setdefault(record.digest, record)
        return wholes, edits

    def _refuse(self, number: int, fault: str) -> None:
        message = f"{self.label}, line {number}: {fault.rstrip('.')}."
        if not self._skip_bad:
            advice = " To read the rest, add --skip-bad (in Python, skip_bad=True)."
            raise LogError(message + advice) from None
        self.skipped.count += 1
        if len(self.skipped.faults) < _LISTED_FAULTS:
            self.skipped.faults.append(message)


def file_lines(path: Path) -> Iterator[bytes]:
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
        raise LogError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise LogError(f"{path} is broken UTF-16. Save it as UTF-8.") from None


def check_header(header: Header) -> None:
    if not 1 <= header.format <= schema.FORMAT:
        raise LogError(
            f"The log has format version {header.format}, and this msggen reads up to "
            f"{schema.FORMAT}. Upgrade msggen."
        )


def _lineage(digest: str, edits: dict[str, Edited], root: Source) -> Iterator[Source | Edited]:
    while edit := edits.get(digest):
        yield edit
        digest = edit.base
    yield root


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
