"""`msggen-tutor check` from a cold process, beside importing the libraries that it uses.

python -m benchmarks.checker_start
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.checker_places import PROGRAMS
from benchmarks.commands import CHECKING

ROUNDS = 15


def processor_milliseconds(arguments: list[str], folder: str) -> float:
    """Bytecode is cached, as it is in an installed wheel."""
    caching = {"PYTHONPYCACHEPREFIX": f"{folder}/pyc", "PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, env=os.environ | caching
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.stderr:
        sys.exit(f"{arguments} failed: {done.stderr.decode()}")
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def main() -> None:
    clean = PROGRAMS / "development" / "shop.pas"
    with tempfile.TemporaryDirectory() as folder:
        broken = Path(folder, "broken.pas")
        broken.write_bytes(clean.read_bytes().replace(b":=", b"=", 1))
        commands = {
            f"import {CHECKING}": ["-c", f"import {CHECKING}"],
            "check, 200 clean lines": ["-m", "tutor_demo", "check", str(clean)],
            "check, 200 lines with an error": ["-m", "tutor_demo", "check", str(broken)],
        }
        rounds = [
            [processor_milliseconds(arguments, folder) for arguments in commands.values()]
            for _ in range(ROUNDS)
        ]
    least = [min(times) for times in zip(*rounds, strict=True)]
    for name, milliseconds in zip(commands, least, strict=True):
        print(f"{name:<40}{milliseconds:>6.0f} ms{milliseconds / least[0]:>6.1f}×")


if __name__ == "__main__":
    main()
