"""False alarms and refusals on programs that Free Pascal accepts.

python -m benchmarks checker.alarms [FOLDER]

With no folder it reads the first-course programs of the benchmarks, and Debian's fpc-source.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks.checker.places import PROGRAMS
from benchmarks.corpus import pascal_files, readable
from msggen import Program
from tutor_demo.checker import check


def is_program(program: Program) -> bool:
    code = [token.text.lower() for token in program.tokens if token.kind != "comment"]
    return "begin" in code and "implementation" not in code and code[0] != "library"


def is_accepted(path: Path) -> bool:
    """Whether fpc compiles the file where it lies, beside its include files, without linking."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["fpc", "-s", f"-FE{folder}", str(path.resolve())]
        return subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode == 0


def measure(name: str, paths: Iterable[Path]) -> None:
    outcomes: Counter[str] = Counter()
    for path, program in readable(paths):
        if not is_program(program) or not is_accepted(path):
            continue
        report = check(program)
        outcomes["declined" if report.declined else "accused" if report.errors else "clean"] += 1
        for finding in report.errors[:1]:
            print(f"{path}:{finding.span.line}: {finding.explanation}")
    total = outcomes.total()
    print(
        f"{name}: fpc accepts {total} programs; {outcomes['accused']} false alarms, "
        f"{outcomes['declined']} declined ({outcomes['declined'] / max(total, 1):.0%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    folder = parser.parse_args().folder
    if folder is None:
        for name in ("development", "held_out"):
            measure(name, pascal_files(PROGRAMS / name))
    measure(str(folder or "fpc-source"), pascal_files(folder))


if __name__ == "__main__":
    main()
