"""Building Free Pascal for Windows and macOS on Linux, from Debian's package fpc-source."""

import subprocess
from pathlib import Path

SOURCES = max(Path("/usr/share/fpcsrc").glob("*"), default=None)
TARGETS = ("i386-win32", "x86_64-win64", "x86_64-darwin", "aarch64-darwin")

_SHARED_FOLDERS = "rtl/inc rtl/{cpu} rtl/objpas rtl/objpas/* packages/rtl-console/src/inc"
_WINDOWS_FOLDERS = "rtl/{system} rtl/win rtl/win/wininc packages/rtl-console/src/win"
_DARWIN_FOLDERS = """rtl/darwin rtl/darwin/{cpu} rtl/bsd rtl/bsd/{cpu} rtl/unix
    packages/rtl-console/src/unix"""
_UNITS = {
    "win32": "objpas fpintres sysinitpas lnfodwrf sysutils crt",
    "win64": "objpas fpintres sysinit lnfodwrf sysutils crt",
    "darwin": "objpas fpintres sysinit lnfodwrf sysutils crt",
}


def cross_compiler(target: str, folder: Path) -> list[str]:
    """Build a compiler and its units in the folder, and give the command that runs it.

    For macOS it stops at assembly code, since the rest takes Apple's own tools.
    """
    cpu, system = target.split("-")
    command = [_compiler_for(cpu, folder), "-n", f"-T{system}", f"-Fu{folder}"]
    if system == "darwin":
        command += ["-s", "-dFPC_USE_LIBC"]
    own_folders = _DARWIN_FOLDERS if system == "darwin" else _WINDOWS_FOLDERS
    names = f"{own_folders} {_SHARED_FOLDERS}".format(cpu=cpu, system=system).split()
    folders = [SOURCES / name for name in names]
    building = [*command, "-Sg", "-O2", f"-FU{folder}", *_search_in(folders)]
    for unit in ("system", *_UNITS[system].split()):
        source = next(path for each in folders for path in sorted(each.glob(f"{unit}.p*")))
        _run(folder, *building, *(["-Us"] if unit == "system" else []), source)
    return command


def _compiler_for(cpu: str, folder: Path) -> str:
    """Each compiler makes code for one processor, but for all of its systems."""
    installed = Path(_run(folder, "fpc", "-PB").strip()).resolve()
    if cpu == _run(folder, "fpc", "-iTP").strip():
        return str(installed)
    home, sources = folder / "compiler", SOURCES / "compiler"
    home.mkdir()
    _run(home, "fpc", f"-FE{home}", sources / "utils/msg2inc.pp")
    _run(home, home / "msg2inc", installed.parent / "msg/errore.msg", "msg", "msg")
    parts = [cpu, "systems", *(["x86"] if cpu in ("i386", "x86_64") else [])]
    folders = [home, sources, *(sources / part for part in parts)]
    _run(home, "fpc", "-Sg", f"-d{cpu}", f"-FE{home}", *_search_in(folders), sources / "pp.pas")
    return str(home / "pp")


def _search_in(folders: list[Path]) -> list[str]:
    return [f"{option}{folder}" for folder in folders for option in ("-Fu", "-Fi")]


def _run(folder: Path, *command: str | Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[-1]} failed:\n{done.stdout[-1000:]}")
    return done.stdout
