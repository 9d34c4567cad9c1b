"""Compiling and running a stranger's program inside bubblewrap.

The command sees the system's programs and libraries, and copies of the files that it is given, on
a small disk in memory. The copies go in and come out in one archive, so it can write in no real
folder, and cannot leave a link or a pipe there for us to open.
"""

import os
import tarfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

MOST_MEMORY_BYTES = 512 * 2**20  # for each process
MOST_DISK_BYTES = 64 * 2**20
MOST_PROCESSES = 8
_MOST_FILES_KEPT = 1000
_NOBODY = 65534
_SYSTEM = (
    *(f"{top}/{name}" for top in ("", "/usr", "/usr/local") for name in ("bin", "lib", "lib64")),
    *("/etc/alternatives", "/etc/fpc.cfg"),
)
_BUBBLEWRAP = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"),
    *("--size", str(MOST_DISK_BYTES), "--tmpfs", "/", "--proc", "/proc"),
    *("--dev-bind", "/dev/null", "/dev/null", "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin"),
    *(word for path in _SYSTEM for word in ("--ro-bind-try", path, path)),
)
_LIMITS = (
    *("prlimit", f"--as={MOST_MEMORY_BYTES}", f"--fsize={MOST_DISK_BYTES}"),
    *(f"--nproc={MOST_PROCESSES}", "--nofile=64", "--core=0"),
)
# Its arguments are two folders and then the command.
_SCRIPT = """
tar -xf /files.tar -C / && cd "$1" || exit
first=$1 second=$2; shift 2
"$@"; status=$?
tar -cf /files.tar --format=ustar --hard-dereference "$first" "$second" 2>/dev/null
exit $status
"""

Command = Sequence[str | Path]
Confine = Callable[[Command, Path, Path], AbstractContextManager[Command]]
"""Gives what to start for a command that works in the first folder, and also uses the second."""


def unconfined(command: Command, folder: Path, other: Path) -> AbstractContextManager[Command]:
    return nullcontext(command)


@contextmanager
def confined(
    command: Command, folder: Path, other: Path, *, readable: Sequence[Path] = ()
) -> Iterator[Command]:
    """Both folders must be temporary: their files are replaced by those that the command left."""
    given = {path for each in (folder, other) for path in each.iterdir()}
    with NamedTemporaryFile(prefix="msggen-") as archive:
        with tarfile.open(fileobj=archive, mode="w", dereference=True) as packing:
            for path in dict.fromkeys([folder, other, *given, *readable]):
                packing.add(path, recursive=False, filter=_as_plain_file)
        archive.flush()
        account: Command = ()
        if os.geteuid() == 0:  # The limit on processes does not hold for root.
            os.chown(archive.name, _NOBODY, _NOBODY)
            account = ("setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups")
        yield [
            # Bubblewrap's own environment can be read inside. SIGINT is for the program alone.
            *("env", "--ignore-environment", "--ignore-signal=INT", f"PATH={os.environ['PATH']}"),
            *(*account, "bwrap", *_BUBBLEWRAP, "--bind", archive.name, "/files.tar", *_LIMITS),
            *("sh", "-c", _SCRIPT, "sh", folder, other, *command),
        ]
        for path in given:
            path.unlink()
        for path, content in _files_in(archive):
            if path.parent in (folder, other):
                with suppress(OSError):
                    path.write_bytes(content)


def _as_plain_file(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.mode, member.mtime = 0o700, 0
    return member


def _files_in(archive: IO[bytes]) -> Iterator[tuple[Path, bytes]]:
    """The program may have forged the archive, so only the simplest kind of header is read."""
    archive.seek(0)
    with suppress(tarfile.HeaderError):
        for _ in range(_MOST_FILES_KEPT):
            header = tarfile.TarInfo.frombuf(archive.read(tarfile.BLOCKSIZE), "utf-8", "replace")
            content = archive.read(min(max(header.size, 0), MOST_DISK_BYTES))
            archive.read(-len(content) % tarfile.BLOCKSIZE)
            if header.type == tarfile.REGTYPE:
                yield Path("/", header.name), content
