"""Real Pascal for the benchmarks: the files of Debian's `fpc-source`."""

import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from msggen import Error, Program

DEBIAN_FOLDER = Path("/usr/share/fpcsrc")
SUFFIXES = (".pas", ".pp")


def pascal_files(folder: Path | None = None) -> list[Path]:
    """The Pascal files under a folder, or else those of the installed package."""
    paths = (folder or _package_folder()).rglob("*")
    return sorted(path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file())


def listed_files(listing: Path) -> list[Path]:
    """The paths on the lines of a text file. Relative ones start from the file's folder."""
    return [listing.parent / line for line in listing.read_text("utf-8").splitlines() if line]


def _package_folder() -> Path:
    if not DEBIAN_FOLDER.is_dir():
        sys.exit("This benchmark needs real Pascal: install fpc-source, or name a folder.")
    return DEBIAN_FOLDER


def readable(paths: Iterable[Path]) -> Iterator[tuple[Path, Program]]:
    for path in paths:
        try:
            yield path, Program.read(path)
        except Error as error:
            print(f"refused: {error}")


def is_short_program(program: Program) -> bool:
    """Whether it is a whole program, not a unit or an include file, of under 200 lines."""
    if program.index.lines.counted >= 200:
        return False
    code = [token.text.lower() for token in program.tokens if token.kind != "comment"]
    return code[-2:] == ["end", "."] and code[0] not in ("unit", "library", "package")


def programs_of(lines: int, how_many: int, draw: random.Random) -> list[Program]:
    """Real files within a fifth of that length; short ones are whole programs."""
    paths = [path for path in pascal_files() if 15 * lines < path.stat().st_size < 60 * lines]
    draw.shuffle(paths)
    found = []
    for _, program in readable(paths):
        near = abs(program.index.lines.counted - lines) <= lines / 5
        if near and (lines >= 200 or is_short_program(program)):
            found.append(program)
        if len(found) == how_many:
            break
    return found
