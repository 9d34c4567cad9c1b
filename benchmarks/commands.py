"""Time each command from a cold process, beside importing the libraries that it needs.

python -m benchmarks.commands
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.turns import programs_of
from msggen import Agent, Program

POINTING = "click, chardet, num2words, regex, rich.console"
LOGS = "click, msgspec, numpy, sqlite3, regex"
CHECKING = "click, chardet, regex"


def least_time(arguments: list[str], folder: str, rounds: int = 5) -> float:
    """Bytecode is cached, as it is in an installed wheel."""
    environment = os.environ | {
        "PYTHONPYCACHEPREFIX": f"{folder}/pyc",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        run = subprocess.run([sys.executable, *arguments], capture_output=True, env=environment)
        times.append(time.perf_counter() - started)
        if run.returncode not in (0, 1, 3) or b"Traceback" in run.stderr:
            sys.exit(f"{arguments} failed: {run.stderr.decode()}")
    return min(times)


def fill_store(path: Path, program: Program, users: int) -> None:
    draw = random.Random(0)
    for user in range(users):
        with Agent(f"user{user}", store=path, explore=0.3, seed=user) as agent:
            for _ in range(50):
                agent.observe(agent.say("See {}.", draw.choice(program.tokens)), draw.uniform(1, 5))


def commands_for(folder: Path, program: Program, users: int) -> dict[str, tuple[list[str], str]]:
    source, store = folder / f"{users}.pas", folder / f"{users}.db"
    source.write_bytes(program.text.encode(program.encoding))
    fill_store(store, program, users)
    token = program.tokens[len(program.tokens) // 2]
    export = ["export", "--store", store, "--format", "jsonl", "--output", folder / "log.jsonl"]
    commands = {
        "--help": (["--help"], "click"),
        "describe": (["describe", source, "--at", f"{token.line}:{token.column}"], POINTING),
        "resolve": (["resolve", source, f"line {token.line}"], POINTING),
        "profile": (["profile", "--store", store, "--user", "user0"], LOGS),
        "export": (export, LOGS),
        "replay": (["replay", store], f"{LOGS}, rich.console"),
        "evaluate": (["evaluate", store], LOGS),
        "fit": (["fit", store], LOGS),
    }
    listed = {
        f"msggen {name}": (["-m", "msggen", *map(str, words)], needs)
        for name, (words, needs) in commands.items()
    }
    return listed | {"msggen-tutor check": (["-m", "tutor_demo", "check", str(source)], CHECKING)}


def main() -> None:
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        small = commands_for(Path(folder), programs_of(50, 1, draw)[0], users=2)
        large = commands_for(Path(folder), programs_of(5000, 1, draw)[0], users=40)
        print(
            "| Command | Its libraries, ms | 50 lines or 100 turns, ms | × libraries "
            "| 5,000 lines or 2,000 turns, ms |"
        )
        print("|---|---:|---:|---:|---:|")
        for name, (arguments, needs) in small.items():
            imports = least_time(["-c", f"import {needs}"], folder) * 1e3
            ours, big = (
                least_time(arguments, folder) * 1e3,
                least_time(large[name][0], folder, 2) * 1e3,
            )
            print(f"| `{name}` | {imports:.0f} | {ours:.0f} | {ours / imports:.1f} | {big:.0f} |")


if __name__ == "__main__":
    main()
