"""Compiling a learner's program and letting it run, such that Ctrl+C always ends it."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from msggen import Program
from tutor_demo.checker import Finding, check
from tutor_demo.compiler import compiled

_WATCH_SECONDS = 0.05
# Free Pascal's run-time error numbers, which are also the program's exit codes.
_RUN_TIME_ERRORS = {
    2: "it opened a file that is not there",
    106: "it was given something other than the number that it expected",
    200: "it divided by zero",
    201: "a value or an array index was out of range",
    202: "it ran out of stack, as when a routine calls itself without end",
    207: "a sum had no answer, such as the square root of a negative number",
    208: "it divided by zero",
    215: "a number grew too large for its type",
    216: "it used memory that is not its own, as through a nil pointer",
    217: "it raised an exception that nothing handled",
}


@dataclass(frozen=True)
class Build:
    """An executable, or else a mistake to point at."""

    executable: bytes = b""
    finding: Finding | None = None


def build(program: Program) -> Build:
    """Where the compiler refuses, the checker's place is preferred: it is more often right."""
    with compiled(program) as result:
        if result.executable:
            return Build(executable=result.executable.read_bytes())
        return Build(finding=(check(program).findings or result.findings)[0])


def run(built: Build, folder: Path | None, typed: str | None) -> str:
    """Run in this terminal, with `typed` as the input or else the keyboard. Gives the outcome."""
    with TemporaryDirectory(prefix="msggen-", ignore_cleanup_errors=True) as home:
        executable, given = Path(home, "program.exe"), Path(home, "input")
        try:
            executable.write_bytes(built.executable)
            executable.chmod(0o700)
            given.write_text(typed or "", "utf-8")
            with given.open("rb") as file, _terminal_restored(), _interruptions() as stops:
                process = subprocess.Popen(
                    [executable], cwd=folder or home, stdin=None if typed is None else file
                )
                try:
                    while process.returncode is None and not stops:
                        _let_ctrl_c_through()
                        with suppress(subprocess.TimeoutExpired):
                            process.wait(_WATCH_SECONDS)
                finally:
                    process.kill()
                    process.wait()
        except OSError as error:
            return f"Your program could not be started: {error.strerror}."
    return "You stopped your program." if stops else _outcome(process.returncode)


def _outcome(status: int) -> str:
    if status in _RUN_TIME_ERRORS:
        return f"Your program stopped with error {status}: {_RUN_TIME_ERRORS[status]}."
    return f"Your program stopped with code {status}." if status else "Your program has finished."


@contextmanager
def _interruptions() -> Iterator[list[int]]:
    """The keyboard's signals reach the tutor as well as the program, and must not end it."""
    stops: list[int] = []
    with ExitStack() as stack:
        for name in {"SIGINT", "SIGQUIT"} & set(signal.Signals.__members__):
            number = signal.Signals[name]
            before = signal.signal(number, lambda number, _: stops.append(number))
            stack.callback(signal.signal, number, before)
        yield stops


@contextmanager
def _terminal_restored() -> Iterator[None]:
    with ExitStack() as stack:
        if sys.platform != "win32" and os.isatty(0):
            import termios

            stack.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
        yield


def _let_ctrl_c_through() -> None:
    """The unit crt switches the key off, which would leave no way out of an endless loop."""
    if sys.platform != "win32" and os.isatty(0):
        import termios

        modes = termios.tcgetattr(0)
        if not modes[3] & termios.ISIG:
            modes[3] |= termios.ISIG
            termios.tcsetattr(0, termios.TCSANOW, modes)
