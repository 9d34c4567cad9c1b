"""How long the tutor takes over each kind of key, and to show its first screen.

All figures are processor time. A key is timed from its bytes to the redrawn screen. The cold start
is timed in a pseudo-terminal (POSIX only), beside importing the libraries that it needs.
"""

import asyncio
import io
import os
import resource
import statistics
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from msggen import Synthesiser
from tutor_demo.editor.files import SourceFile
from tutor_demo.frontends.screen.app import Screen
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.session.file_tutor import FileTutor

LIBRARIES = (
    "numpy, lark, prompt_toolkit, rich.console, click, regex, chardet, msgspec, num2words, "
    "platformdirs, sqlite3"
)
REPEATS = 7
STARTS = 5
_ROUTINE = """
{ Step number #,
  which adds up a few squares. }
procedure Step#(var total: integer);
var i: integer;
begin
  for i := 1 to 10 do  { each in turn }
    total := total + i * i;
  writeln('After step #: ', total)
end;
"""
# Each kind of key, and the untimed keys that set it up and that put things back.
_KEYS = {
    "letter": ("", "x", "\x1a"),
    "opening a comment": ("", "{", "\x1a"),
    "Enter": ("", "\r", "\x1a"),
    "Backspace": ("x", "\x7f", ""),
    "undo": ("x", "\x1a", ""),
    "arrow": ("", "\x1b[B", "\x1b[A"),
    "Page Down": ("", "\x1b[6~", "\x1b[5~"),
    "click": ("", "\x1b[<0;9;5M", ""),
    "save": (" ", "\x13", "\x1a"),
    "what's wrong, after an edit": (" \x7f", "\x1bOQ", "\x1bOS \x7f\x1b[1;5H"),
    "say it another way": ("\x1bOQ", "\x1bOR", "\x1bOS \x7f\x1b[1;5H"),
    "go to a phrase": ("\x1b[17~second word of line 3", "\r", ""),
}


def program_of(lines: int) -> str:
    """A program of about this length, with one mistake near its end."""
    routines = (_ROUTINE.replace("#", str(n)) for n in range(lines // _ROUTINE.count("\n")))
    return f"var sum: integer;{''.join(routines)}begin\n  sum = 0;\n  Step0(sum)\nend.\n"


async def time_keys(path: Path) -> dict[str, float]:
    agent = ResilientAgent(AgentSettings(store=str(path.with_suffix(".db"))))
    now = time.monotonic
    tutor = FileTutor(SourceFile.open(path), agent, Synthesiser(now), now, until_next_query=False)
    output = Vt100_Output(io.StringIO(), lambda: Size(24, 80), enable_cpr=False)
    with create_pipe_input() as keyboard:
        screen = Screen(tutor, keyboard, output)
        drawn = asyncio.Event()
        screen.app.after_render += lambda _: drawn.set()
        running = asyncio.create_task(screen.run())
        await drawn.wait()

        async def press(keys: str) -> float:
            started = time.process_time()
            keyboard.send_text(keys)
            while keys:
                drawn.clear()
                await drawn.wait()
                if not screen.job:
                    break
            return time.process_time() - started

        tutor.go(f"line {tutor.draft.line_count // 2}")
        times = {}
        for name, (before, key, after) in _KEYS.items():
            samples = []
            for _ in range(REPEATS):
                await press(before)
                samples.append(await press(key))
                await press(after)
            times[name] = statistics.median(samples)
        screen.app.exit()
        await running
    agent.close()
    return times


def _time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_until(command: list[str], awaited: bytes, home: str) -> float:
    ours, theirs = os.openpty()
    settings = os.environ | {"XDG_DATA_HOME": home, "HOME": home, "TERM": "xterm"}
    # Bytecode is cached, as it is in any installed copy.
    settings |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": home}
    started = _time_of_children()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=settings) as process:
        os.close(theirs)
        seen = b""
        while awaited not in seen:
            seen += os.read(ours, 65536)
        process.kill()
    os.close(ours)
    return _time_of_children() - started


def main() -> None:
    with TemporaryDirectory() as home:
        columns = {}
        for lines in (50, 200, 5000):
            path = Path(home, f"lines{lines}.pas")
            path.write_text(program_of(lines))
            columns[lines] = asyncio.run(time_keys(path))
        print(f"{'median ms':<30}" + "".join(f"{f'{n:,} lines':>13}" for n in columns))
        for name in _KEYS:
            print(f"{name:<30}" + "".join(f"{1000 * c[name]:13.1f}" for c in columns.values()))

        sample = str(files("tutor_demo.session").joinpath("marks.pas"))
        tutor = [sys.executable, "-m", "tutor_demo"]
        starts = {
            "importing the libraries": (
                [sys.executable, "-c", f"import {LIBRARIES}; print(1); input()"],
                b"1",
            ),
            "first screen of a file": ([*tutor, sample], b"Help"),
            "first screen of the lessons": (tutor, b"Go on"),
            "first screen of the drill": ([*tutor, "drill"], b"Choose"),
        }
        best = dict.fromkeys(starts, float("inf"))
        for _ in range(STARTS):
            for name, (command, awaited) in starts.items():
                best[name] = min(best[name], seconds_until(command, awaited, home))
        print(f"\nbest of {STARTS} cold starts")
        for name, seconds in best.items():
            ratio = seconds / best["importing the libraries"]
            print(f"{name:<30}{1000 * seconds:8.0f} ms {ratio:6.2f}x")


if __name__ == "__main__":
    main()
