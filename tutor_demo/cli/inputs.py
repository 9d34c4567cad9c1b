"""The programs that the words on a command line name: files, folders and standard input."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msggen import Program, SourceError
from tutor_demo.cli.guard import Refusal
from tutor_demo.locales import tr
from tutor_demo.locales.library_errors import cannot_read, reason_for

STANDARD_INPUT = "-"
SUFFIXES = (".pas", ".pp", ".p", ".lpr", ".dpr", ".pas.txt")


class Input(NamedTuple):
    name: str
    """The path as the user would write it, or `-`."""
    obstacle: str | None = None
    """Why it cannot be read, if that is known already."""

    @property
    def folder(self) -> Path:
        """Where its units and its data are."""
        return Path(self.name).parent

    def read(self, encoding: str | None) -> Program:
        if self.obstacle:
            raise SourceError(cannot_read(self.name, self.obstacle))
        source = sys.stdin.buffer if self.name == STANDARD_INPUT else self.name
        return Program.read(source, encoding, "pascal")


def inputs_at(paths: Iterable[str]) -> list[Input]:
    """Each file once, in the order given. A folder stands for the Pascal files at any depth."""
    inputs: dict[str, Input] = {}
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112 (it never raises)
        found = _inputs_in(path) if is_folder else [Input(path)]
        if not found:
            raise Refusal(
                tr(
                    "There is no Pascal file ({suffixes}) in {path}.",
                    suffixes=", ".join(SUFFIXES),
                    path=path,
                )
            )
        for one in found:
            key = one.name if one.name == STANDARD_INPUT else os.path.realpath(one.name)
            inputs.setdefault(key, one)
    return list(inputs.values())


def _inputs_in(folder: str) -> list[Input]:
    """Hidden files are left out, such as the `._ada.pas` that macOS adds to an archive."""
    found: list[Input] = []
    entered = set()

    def refused(error: OSError) -> None:
        found.append(Input(str(Path(error.filename)), reason_for(error)))

    for parent, folders, files in os.walk(folder, onerror=refused, followlinks=True):
        if (real := Path(parent).resolve()) in entered:  # Links may lead in a circle.
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                found.append(_file_at(Path(parent, name)))
    return found


def _file_at(path: Path) -> Input:
    """To read a pipe or a device might never end."""
    try:
        return Input(str(path), None if path.is_file() else tr("it is not a plain file"))
    except OSError as error:
        return Input(str(path), reason_for(error))
