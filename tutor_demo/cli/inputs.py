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


def inputs_at(paths: Iterable[str], *, follow_links: bool = True) -> list[Input]:
    """Each file once, in the order given. A folder stands for the Pascal files at any depth."""
    inputs: dict[str, Input] = {}
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112 (it never raises)
        found = _inputs_in(path, follow_links) if is_folder else [Input(path)]
        if not found:
            raise Refusal(
                tr(
                    "There is no Pascal file ({suffixes}) in {path}.",
                    suffixes=", ".join(SUFFIXES),
                    path=path,
                )
            )
        for one in found:
            is_file = one.name != STANDARD_INPUT and not one.obstacle
            key = os.path.realpath(one.name) if is_file else one.name
            inputs.setdefault(key, one)
    return list(inputs.values())


def _inputs_in(folder: str, follow_links: bool) -> list[Input]:
    """Hidden files are left out, such as the `._ada.pas` that macOS adds to an archive."""
    found: list[Input] = []
    entered = set()

    def refused(error: OSError) -> None:
        found.append(Input(str(Path(error.filename)), reason_for(error)))

    for parent, folders, files in os.walk(folder, onerror=refused, followlinks=follow_links):
        if (real := Path(parent).resolve()) in entered:  # Links may lead in a circle.
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        programs = [name for name in files if name.lower().endswith(SUFFIXES) and name[0] != "."]
        for name in sorted(programs) + folders:
            path = Path(parent, name)
            if not follow_links and os.path.islink(path):  # noqa: PTH114 (it never raises)
                found.append(Input(str(path), tr("it is a link")))
            elif name not in folders:
                found.append(_file_at(path))
    return found


def _file_at(path: Path) -> Input:
    """To read a pipe or a device might never end."""
    try:
        return Input(str(path), None if path.is_file() else tr("it is not a plain file"))
    except OSError as error:
        return Input(str(path), reason_for(error))
