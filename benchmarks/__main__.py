"""Usage: python -m benchmarks NAME [ARGUMENT...]
       python -m benchmarks NAME NAME...

Each NAME's file says what it needs, and its figures are in docs/measurements.
"""

import ast
import os
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

FOLDER = Path(__file__).parent


def summaries() -> dict[str, str]:
    """The first line of each module that can be run. None is imported, since some need extras."""
    found = {}
    for path in sorted(FOLDER.glob("*/*.py")) + sorted(FOLDER.glob("[a-z]*.py")):
        source = path.read_text("utf-8")
        if '\nif __name__ == "__main__":' in source:
            name = ".".join(path.relative_to(FOLDER).with_suffix("").parts)
            found[name] = ast.get_docstring(ast.parse(source)).splitlines()[0]
    return found


def main(words: list[str]) -> None:
    known = summaries()
    if words in ([], ["-h"], ["--help"]):
        print(__doc__, *(f"{name:<27} {line}" for name, line in known.items()), sep="\n")
        return
    names = list(takewhile(known.__contains__, words))
    arguments = words[len(names) :]
    if arguments and len(names) != 1:
        sys.exit(f'There is no benchmark "{arguments[0]}". `python -m benchmarks` lists them.')
    # The arrays are small, so more threads would only add noise.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    failed = []
    for name in names:
        if len(names) > 1:
            print(f"\n## {name}\n", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
        if subprocess.run(command, env=environment).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
