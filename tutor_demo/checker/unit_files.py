"""Find the files of the units that lie beside a program."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path

from msggen import Error, Program

_SUFFIXES = (".pp", ".pas")  # in the order in which Free Pascal tries them
MAX_UNITS = 50


def find_unit(
    folder: str | PathLike[str], name: str, suffixes: Iterable[str] = _SUFFIXES
) -> Path | None:
    """The unit's file in the folder. Letter case is ignored, as it is on Windows."""
    try:
        paths = sorted(Path(folder).iterdir())
    except OSError:
        return None
    for suffix in suffixes:
        for path in paths:
            if path.name.lower() == name.lower() + suffix and path.is_file():
                return path
    return None


def is_unit(program: Program) -> bool:
    first = next((token for token in program.tokens if token.kind != "comment"), None)
    return first is not None and first.text.lower() == "unit"


def units_beside(program: Program, folder: str | PathLike[str]) -> dict[str, Path]:
    """The units in the folder that the program uses, directly or not, by lower-case name."""
    found: dict[str, Path] = {}
    waiting = [program]
    while waiting and len(found) < MAX_UNITS:
        for name in _names_after_uses(waiting.pop()):
            if name not in found and (path := find_unit(folder, name)):
                with suppress(Error):
                    unit = Program.read(path)
                    if is_unit(unit):
                        found[name] = path
                        waiting.append(unit)
    return found


def _names_after_uses(program: Program) -> Iterator[str]:
    in_uses = False
    for token in program.tokens:
        word = token.text.lower()
        if word in ("uses", ";"):
            in_uses = word == "uses"
        elif in_uses and token.kind == "identifier":
            yield word
