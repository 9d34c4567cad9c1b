"""Compile a learner's program with Free Pascal, where it is installed.

Compiling can read any file and start other programs, so do it only when the learner asks to run.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msggen import Error, Program, Span
from tutor_demo.checker.report import Finding, printable

TIME_LIMIT = 30.0
_SOURCE = "learner.pas"
_EXECUTABLE = "learner.exe" if os.name == "nt" else "learner"
# Errors only and no logo; `goto`, `inline` and `+=` on, as in the usual fpc.cfg; line numbers in
# the report of a run-time error.
_OPTIONS = ("-l-", "-v0e", "-Sgic", "-gl")
_MESSAGE = re.compile(
    r"^(?:(?P<file>[^\n(]+)\((?P<line>\d+)(?:,(?P<column>\d+))?\) )?(?:Error|Fatal): (?P<text>.*)",
    re.MULTILINE,
)
_SUMMARY = re.compile(r"There were \d+ errors|Compilation aborted|.* returned an error exitcode")
_LONGEST_MESSAGE = 200


class CompilerError(Error):
    """Free Pascal is missing, took too long, or failed for a reason that has no place."""


@dataclass(frozen=True)
class Build:
    """The executable, or else the compiler's errors in its own order."""

    executable: Path | None
    findings: tuple[Finding, ...] = ()


def compiler_available() -> bool:
    return shutil.which("fpc") is not None


@contextmanager
def compiled(program: Program, time_limit: float = TIME_LIMIT) -> Iterator[Build]:
    """Compile in an empty folder, which is removed with the executable when the block ends."""
    if not compiler_available():
        raise CompilerError("Running a program needs Free Pascal. Install fpc, and try again.")
    with tempfile.TemporaryDirectory(prefix="msggen-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / _SOURCE).write_bytes(_encoded(program.text))
        build = _build(program, folder, time_limit)
        # The checker allows `result` and `try` with no {$mode}, as Lazarus does, so they must run.
        if build.findings and re.search(r"\b(?:result|try|out)\b", program.text, re.IGNORECASE):
            other = _build(program, folder, time_limit, "-Mobjfpc")
            if other.executable or other.findings[0].span.start > build.findings[0].span.start:
                build = other
        yield build


def _encoded(text: str) -> bytes:
    """UTF-8 with no byte order mark, which would shift columns and change string constants."""
    return text.encode("utf-8", "replace")


def _build(program: Program, folder: Path, time_limit: float, *options: str) -> Build:
    done = _run_compiler(folder, time_limit, *_OPTIONS, *options, f"-o{_EXECUTABLE}", _SOURCE)
    if done.returncode == 0 and (folder / _EXECUTABLE).is_file():
        return Build(folder / _EXECUTABLE)
    if done.returncode == 0:
        raise CompilerError("This is a unit or a library. Only a program can be run.")
    messages = [m for m in _MESSAGE.finditer(done.stdout) if not _SUMMARY.match(m["text"])]
    placed = [m for m in messages if m["file"] and Path(m["file"]).name == _SOURCE]
    if not placed and messages and "end of file" in messages[0]["text"]:
        placed = messages[:1]
    if not placed:
        reason = messages[0]["text"] if messages else done.stdout
        raise CompilerError(f"Free Pascal failed: {printable(reason[:_LONGEST_MESSAGE])}")
    return Build(None, tuple(_finding(program, message) for message in placed))


def _run_compiler(
    folder: Path, time_limit: float, *arguments: str
) -> subprocess.CompletedProcess[str]:
    def run(*command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=time_limit,
            check=False,
        )

    try:
        # `fpc` only starts the real compiler, which would outlive it when the time runs out.
        return run(run("fpc", "-PB").stdout.strip(), *arguments)
    except subprocess.TimeoutExpired:
        raise CompilerError(f"Free Pascal was stopped after {time_limit:g} seconds.") from None
    except OSError as error:
        raise CompilerError(f"Free Pascal could not be started: {error.strerror}.") from None


def _finding(program: Program, message: re.Match[str]) -> Finding:
    said = printable(message["text"][:_LONGEST_MESSAGE]).rstrip(".")
    return Finding(
        "compiler_error",
        _place(program, message),
        f"Free Pascal says: {said}.",
        "Look at this place and at what comes just before it.",
    )


def _place(program: Program, message: re.Match[str]) -> Span:
    """The token at the message's line and column. The column counts bytes."""
    end = len(program.text.rstrip())
    try:
        line = program.line(int(message["line"] or 0))
    except Error:
        return program.span(end, end)
    if message["column"]:
        before = _encoded(line.text)[: int(message["column"]) - 1]
        offset = line.start + len(before.decode("utf-8", "ignore"))
    else:
        offset = line.end - len(line.text.lstrip())
    if offset >= end:
        return program.span(end, end)
    return next(
        (t for t in program.tokens if t.start <= offset < t.end), program.span(offset, offset)
    )
