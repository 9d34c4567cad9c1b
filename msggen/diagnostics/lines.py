"""A tool's output as it arrives, line by line, with a look at the lines ahead."""

import io
import os
import queue
import re
import threading
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO

from msggen.errors import LimitError

MAX_LINE = 64 * 2**20
# A tool prints a message and its caret at once. After this many seconds, no more is coming.
PAUSE = 0.25
_CHUNK = 2**16
_COLOUR_OR_LINK = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|\(B)")


class Lines:
    """The lines of a stream, without their line ends and colour codes."""

    def __init__(self, stream: BinaryIO) -> None:
        self._ahead: deque[str] = deque()
        self._arrivals: queue.Queue[list[str] | Exception | None] = queue.Queue(maxsize=16)
        self._has_ended = False
        self._is_paused = False
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def peek(self, ahead: int = 0, wait: bool = False) -> str | None:
        """A coming line. There is none at the end or, unless it is to wait, at a pause."""
        while len(self._ahead) <= ahead and not self._has_ended:
            try:
                arrival = self._arrivals.get(
                    timeout=None if wait else 0 if self._is_paused else PAUSE
                )
            except queue.Empty:
                self._is_paused = True
                return None
            if isinstance(arrival, Exception):
                raise arrival
            self._is_paused = False
            self._has_ended = arrival is None
            self._ahead += arrival or ()
        return self._ahead[ahead] if ahead < len(self._ahead) else None

    def match(self, pattern: re.Pattern[str], ahead: int = 0) -> re.Match[str] | None:
        line = self.peek(ahead)
        return None if line is None else pattern.match(line)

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
            for block in _whole_lines(stream):
                text = _COLOUR_OR_LINK.sub("", block.decode("utf-8-sig", "surrogateescape"))
                self._arrivals.put([line.rstrip("\r") for line in text.split("\n")])
        except (OSError, LimitError) as error:
            self._arrivals.put(error)
        self._arrivals.put(None)


def _whole_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each block of lines as soon as it is there, without its last line end."""
    waiting = bytearray()
    while chunk := _read_some(stream):
        ended, line_end, rest = chunk.rpartition(b"\n")
        if line_end:
            yield bytes(waiting) + ended
            waiting.clear()
        waiting += rest
        if len(waiting) > MAX_LINE:
            raise LimitError("A line of the input is longer than 64 MB, the limit.")
    if waiting:
        yield bytes(waiting)


def _read_some(stream: BinaryIO) -> bytes:
    # A thread that waits in a buffered read holds a lock, which stops Python from exiting cleanly.
    try:
        descriptor = stream.fileno()
    except io.UnsupportedOperation:  # It is in memory, and never waits.
        return stream.read(_CHUNK)
    return os.read(descriptor, _CHUNK)
