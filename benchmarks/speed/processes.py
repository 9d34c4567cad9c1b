"""Real processes of an installed release, and how long each takes to answer. Linux only."""

import json
import os
import resource
import select
import subprocess
import termios
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

QUIET_SECONDS = 0.025


class Wait(NamedTuple):
    clock: float
    processor: float


@dataclass(frozen=True)
class Side:
    """A release in one locale, with a home folder of its own. An earlier release has no locale."""

    python: str
    locale: str | None
    home: Path

    @property
    def locale_option(self) -> list[str]:
        return ["--locale", self.locale] if self.locale else []

    @contextmanager
    def start(self, *words, **streams):
        # Bytecode is cached, as it is in any installed copy.
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "LANG": "C.UTF-8"}
        environment |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = [self.python, *map(str, words)]
        with subprocess.Popen(command, cwd=self.home, env=environment, **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *words, typed: str = "", codes=(0,)) -> Wait:
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with self.start(*words, **pipes) as process:
            _, errors = process.communicate(typed.encode())
        clock, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        assert process.returncode in codes and b"Traceback" not in errors, (words, errors)
        return Wait(clock, sum(after[:2]) - sum(before[:2]))

    @contextmanager
    def server(self, *words, headers: bool = False):
        with self.start(*words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            yield Server(process, headers)

    @contextmanager
    def terminal(self, *words):
        ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        with self.start(*words, stdin=theirs, stdout=theirs, stderr=theirs) as process:
            os.close(theirs)
            yield Terminal(process, ours)
        os.close(ours)


class Process:
    def __init__(self, process: subprocess.Popen) -> None:
        self.process, self._spent = process, 0.0

    def processor_seconds(self) -> float:
        """Since this was last asked. The clock's number is what clock_getcpuclockid(3) gives."""
        before, self._spent = self._spent, time.clock_gettime(~self.process.pid << 3 | 2)
        return self._spent - before


class Server(Process):
    """JSON-RPC, a message to a line as in MCP, or with `headers` as in an editor."""

    def __init__(self, process: subprocess.Popen, headers: bool) -> None:
        super().__init__(process)
        self._headers, self._ids = headers, count(1)

    def tell(self, method: str, params: dict, **more) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | more).encode()
        framed = b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
        self.process.stdin.write(framed if self._headers else body + b"\n")
        self.process.stdin.flush()

    def ask(self, method: str, params: dict, until: str | None = None) -> Wait:
        """Wait for the `result`, or for a notification with the method `until`."""
        started, number = time.perf_counter(), next(self._ids)
        self.tell(method, params, **({} if until else {"id": number}))
        while True:
            line = self.process.stdout.readline()
            if self._headers:
                while self.process.stdout.readline().strip():
                    pass
                line = self.process.stdout.read(int(line.split()[1]))
            message = json.loads(line)
            if message.get("method") == until if until else message.get("id") == number:
                self.result = message["params" if until else "result"]
                return Wait(time.perf_counter() - started, self.processor_seconds())


class Terminal(Process):
    def __init__(self, process: subprocess.Popen, keyboard: int) -> None:
        super().__init__(process)
        self._keyboard, self.shown = keyboard, b""

    def press(self, keys: str) -> Wait:
        """Until the last output before the process falls idle."""
        started = ended = time.perf_counter()
        self.shown = b""
        os.write(self._keyboard, keys.encode())
        while True:
            if select.select([self._keyboard], [], [], QUIET_SECONDS)[0]:
                self.shown += os.read(self._keyboard, 65536)
                ended = time.perf_counter()
            elif self.shown and not self._is_busy():
                assert b"Traceback" not in self.shown, self.shown
                return Wait(ended - started, self.processor_seconds())
            assert time.perf_counter() - ended < 60, f"No answer to {keys!r}"

    def _is_busy(self) -> bool:
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread has just ended
            return any(
                (thread / "stat").read_text().rpartition(")")[2].split()[0] != "S"
                or (thread / "children").read_text()
                for thread in Path(f"/proc/{self.process.pid}/task").iterdir()
            )
        return True
