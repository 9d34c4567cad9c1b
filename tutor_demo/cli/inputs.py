"""The programs that the words on a command line name: files, folders and standard input."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msggen import Program
from tutor_demo.cli.guard import Refusal

STANDARD_INPUT = "-"
SUFFIXES = (".pas", ".pp", ".p", ".lpr", ".dpr", ".pas.txt")


class Input(NamedTuple):
    name: str
    """The path as the user would write it, or `-`."""

    @property
    def folder(self) -> Path:
        """Where its units and its data are."""
        return Path(self.name).parent

    def read(self, encoding: str | None) -> Program:
        source = sys.stdin.buffer if self.name == STANDARD_INPUT else self.name
        return Program.read(source, encoding, "pascal")


def inputs_at(paths: Iterable[str]) -> list[Input]:
    """Each file once, in the order given. A folder stands for the Pascal files at any depth."""
    names: dict[str, str] = {}
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112 (it never raises)
        found = list(_pascal_files(path)) if is_folder else [path]
        if not found:
            raise Refusal(f"There is no Pascal file ({', '.join(SUFFIXES)}) in {path}.")
        for name in found:
            names.setdefault(name if name == STANDARD_INPUT else os.path.realpath(name), name)
    return [Input(name) for name in names.values()]


def _pascal_files(folder: str) -> Iterator[str]:
    """Hidden files are left out, such as the `._ada.pas` that macOS adds to an archive."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield str(Path(parent, name))
