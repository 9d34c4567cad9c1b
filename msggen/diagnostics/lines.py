"""A tool's output as it arrives, line by line, with a look at the lines ahead."""

import codecs
import io
import os
import queue
import re
import threading
from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from msggen.errors import LimitError
from msggen.source.characters import TERMINAL_CODE

MAX_LINE = 64 * 2**20
# A tool prints a message and its caret at once. After this many seconds, no more is coming.
PAUSE = 0.25
_CHUNK = 2**16
_LONGEST_PROMPT = 1000


class Lines:
    """The lines of a stream, without their line ends and colour codes."""

    def __init__(self, stream: BinaryIO) -> None:
        self._ahead: deque[str] = deque()
        self._arrivals: queue.Queue[list[str] | Exception | None] = queue.Queue(maxsize=16)
        self.has_ended = False
        self.unfinished = ""  # The start of a line whose end has not come, such as a prompt.
        self._is_paused = False
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def peek(self, ahead: int = 0, wait: bool = False) -> str | None:
        """A coming line. There is none at the end or, unless it is to wait, at a pause."""
        while len(self._ahead) <= ahead and not self.has_ended:
            if not self.receive(None if wait else 0 if self._is_paused else PAUSE):
                return None
        return self._ahead[ahead] if ahead < len(self._ahead) else None

    def receive(self, seconds: float | None = None) -> bool:
        """Wait for more of the stream, and tell whether it came."""
        try:
            arrival = self._arrivals.get(timeout=seconds)
        except queue.Empty:
            self._is_paused = True
            return False
        if isinstance(arrival, Exception):
            raise arrival
        self._is_paused, self.has_ended = False, arrival is None
        *whole, self.unfinished = arrival or [""]
        self._ahead += whole
        return True

    def match(self, pattern: re.Pattern[str], ahead: int = 0) -> re.Match[str] | None:
        """A log that is copied from a terminal has blanks at the ends of its lines."""
        if (line := self.peek(ahead)) is None:
            return None
        return (line.endswith(" ") and pattern.match(line.rstrip(" "))) or pattern.match(line)

    def take(self, count: int = 1) -> list[str]:
        """Remove lines that have been peeked at."""
        return [self._ahead.popleft() for _ in range(count)]

    def take_while(self, pattern: re.Pattern[str]) -> list[str]:
        taken = []
        while self.match(pattern):
            taken += self.take()
        return taken

    def _read(self, stream: BinaryIO) -> None:
        try:
            for block in _blocks(stream):
                text = TERMINAL_CODE.sub("", block)
                self._arrivals.put([line.rstrip("\r") for line in text.split("\n")])
        except (OSError, LimitError) as error:
            self._arrivals.put(error)
        self._arrivals.put(None)


def _blocks(stream: BinaryIO) -> Iterator[str]:
    """The lines that have come since the last block, and then the unfinished one if it is short."""
    chunk = _read_some(stream)
    # PowerShell saves a log as UTF-16.
    is_wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding, errors = ("utf-16", "replace") if is_wide else ("utf-8-sig", "surrogateescape")
    chunks = chain([chunk], iter(lambda: _read_some(stream), b""))
    waiting = io.StringIO()
    for text in codecs.iterdecode(chunks, encoding, errors):
        ended, line_end, rest = text.rpartition("\n")
        block = waiting.getvalue() + ended + line_end if line_end else ""
        waiting = io.StringIO() if line_end else waiting
        waiting.write(rest)
        if waiting.tell() > MAX_LINE:
            raise LimitError("A line of the input is longer than 64 MB, the limit.")
        yield block + (waiting.getvalue() if waiting.tell() <= _LONGEST_PROMPT else "")
    if waiting.tell():
        yield waiting.getvalue() + "\n"


def _read_some(stream: BinaryIO) -> bytes:
    # A thread that waits in a buffered read holds a lock, which stops Python from exiting cleanly.
    try:
        descriptor = stream.fileno()
    except io.UnsupportedOperation:  # It is in memory, and never waits.
        return stream.read(_CHUNK)
    return os.read(descriptor, _CHUNK)
