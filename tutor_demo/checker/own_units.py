"""Read and check the units that lie beside a program."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from msggen import Error, Program
from tutor_demo.checker.examining import examine
from tutor_demo.checker.meaning.library import is_standard_unit, unit_symbols
from tutor_demo.checker.meaning.programs import OwnUnit
from tutor_demo.checker.report import BeyondCheckerError, Finding
from tutor_demo.checker.unit_files import MAX_UNITS, find_unit, is_unit

_DEEPEST_CHAIN = 12


class OwnUnits:
    """The units of one check. Each is read once, however many files use it."""

    def __init__(self, folder: str | PathLike[str] | None) -> None:
        self._folder = folder
        self._known: dict[str, OwnUnit] = {}
        self._open: list[tuple[str, bool]] = []
        """The units that are being read, and whether each was named in an interface."""
        self.errors: list[Finding] = []

    def read(self, name: str, in_interface: bool) -> OwnUnit:
        names = [open_name for open_name, _ in self._open]
        if name in names:
            ring = [
                named_in_interface for _, named_in_interface in self._open[names.index(name) + 1 :]
            ]
            return OwnUnit("circular" if in_interface and all(ring) else "unreadable")
        if name not in self._known:
            self._open.append((name, in_interface))
            self._known[name] = self._read(name)
            self._open.pop()
        return self._known[name]

    def _read(self, name: str) -> OwnUnit:
        if self._folder is None:
            return OwnUnit("absent" if unit_symbols(name) else "unreadable")
        path = find_unit(self._folder, name)
        if path is None:
            is_compiled = not unit_symbols(name) and Path(self._folder, f"{name}.ppu").is_file()
            return OwnUnit("unreadable" if is_compiled else "absent")
        if len(self._known) >= MAX_UNITS or len(self._open) > _DEEPEST_CHAIN:
            return OwnUnit("unreadable")
        try:
            unit = Program.read(path)
            if not is_unit(unit):  # a program that happens to have the name
                return OwnUnit("absent" if is_standard_unit(name) else "program")
            examination = examine(unit, self.read)
        except (Error, BeyondCheckerError):
            return OwnUnit("unreadable")
        analysis = examination.analysis
        self.errors += [replace(error, file=path) for error in examination.report.errors]
        if analysis is None:
            return OwnUnit("unreadable")
        for symbol in analysis.symbols:  # their lexemes have no place in the text that uses them
            symbol.declared, symbol.imported = None, True
        return OwnUnit("read", analysis.exports)
