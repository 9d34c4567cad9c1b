"""Running Free Pascal on a program and the units beside it, and placing its errors."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from msggen import Error, Program, Span
from tutor_demo.checker.checking import typed_tree
from tutor_demo.checker.report import Finding, printable
from tutor_demo.checker.unit_files import units_beside
from tutor_demo.compiler.confinement import Confine, unconfined
from tutor_demo.compiler.listing import Listing
from tutor_demo.locales import tr
from tutor_demo.locales.pascal import free_pascal_messages
from tutor_demo.tracing.probes import Probes, can_be_traced

TIME_LIMIT = 30.0
SOURCE = "msggen_program.pas"
_EXECUTABLE = "program.exe" if os.name == "nt" else "program"
# The linker of macOS leaves debug information out of an executable.
NEEDS_MARKS = sys.platform == "darwin"
_OPTIONS = (
    *("-l-", "-v0eqb"),  # no logo, and only errors, each with its number and its file's path
    "-Sgic",  # `goto`, `inline` and `+=`, as in the usual fpc.cfg
    *("-Cr", "-Co", "-Ct"),  # checks of ranges, overflow and the stack
    "-O-",  # code that keeps to its lines, and a frame for each routine
    *("-Mfpc", "-Mdefaultparameters"),
)
_WATCHING = "-Famsggen_watcher,msggen_tracer"
_OPTIONS_FOR_ADDRESSES = (_WATCHING, "-gw2")  # DWARF, which is not the default on Win32
_OPTIONS_FOR_MARKS = (
    *(_WATCHING, "-dmsggen_marked"),
    "-Cs7000000",  # macOS has 8 MB of stack, but on Intel the check would allow only 256 KB
)
# The checker allows these words with no {$mode}. Each is switched on only when the compiler stops
# on its line, since a program may use it as a name. Another mode would widen `integer` too.
_OPTIONS_FOR_WORDS = {
    "result": ("-Mresult",),
    "out": ("-Mout",),
    "try": ("-Mexceptions",),
    "raise": ("-Mexceptions",),
}
# The word for "Error" depends on the compiler's language, but the message's number does not.
_MESSAGE = re.compile(
    r"^(?:(?P<file>[^\n]+?)\((?P<line>\d+)(?:,(?P<column>\d+))?\) )?[^\n(]*"
    r"\((?P<number>\d{4,})\) (?P<text>.*)",
    re.MULTILINE,
)
_SUMMARIES = ("1018", "10026")
_TEXT_ENDED_EARLY = ("2000", "2003")  # these may come with no place
_LONGEST_MESSAGE = 200


class CompilerError(Error):
    """Free Pascal is missing, took too long, or failed for a reason that has no place."""


@dataclass(frozen=True)
class Build:
    """The executable, or else the compiler's errors in its own order."""

    executable: Path | None
    findings: tuple[Finding, ...] = ()
    sources: Mapping[str, "Source"] = field(default_factory=dict, repr=False)
    """What was compiled, by the file names that the compiler knew."""


class Source(NamedTuple):
    listing: Listing
    file: Path | None = None
    """The learner's file, for a unit or an included file."""
    encoding: str = "utf-8"
    """That in which the compiler reads it."""


def compiler_available() -> bool:
    return shutil.which("fpc") is not None


@contextmanager
def compiled(
    program: Program,
    time_limit: float = TIME_LIMIT,
    *,
    folder: str | os.PathLike[str] | None = None,
) -> Iterator[Build]:
    """Compile in a temporary folder, which is removed with the executable when the block ends.

    The program's own units and include files are looked for in `folder`.
    """
    with tempfile.TemporaryDirectory(prefix="msggen-", ignore_cleanup_errors=True) as home:
        yield Compilation(program, folder, Path(home), time_limit).build(watched=False)


class Compilation:
    """The compiling of one program. It writes only in `home`."""

    def __init__(
        self,
        program: Program,
        folder: str | os.PathLike[str] | None,
        home: Path,
        time_limit: float = TIME_LIMIT,
        confine: Confine = unconfined,
    ) -> None:
        if not compiler_available():
            raise CompilerError(
                tr("Running a program needs Free Pascal. Install fpc, and try again.")
            )
        self._program = program
        self._folder = None if folder is None else Path(folder)
        self._home = home
        self._time_limit = time_limit
        self._confine = confine
        # `fpc` only starts the real compiler, which would outlive it when the time runs out.
        self._compiler = self._run("fpc", "-PB").stdout.strip()
        self._options = [*_OPTIONS, *_options_for_locale(Path(self._compiler))]
        self._sources: dict[str, Source] = {}
        if folder is not None:
            self._options.append(f"-Fi{Path(folder).resolve()}")
            # They are copied: in the folder itself, an exercise called math.pas hides that unit.
            for name, path in units_beside(program, Path(folder)).items():
                self._sources[f"{name}.pas"] = Source(Listing.as_written(Program.read(path)), path)
        for file in files(__package__).iterdir():
            if file.name.endswith(".pas"):
                (home / file.name).write_bytes(file.read_bytes())

    def build(self, *, watched: bool, traced: bool = False) -> Build:
        """With `watched`, the executable reports where it fails or is stopped.

        With `traced` too, it notes its steps, unless it does not compile with the probes.
        """
        tree = typed_tree(self._program, self._folder) if traced else None
        probes = [Probes(tree)] if tree and can_be_traced(tree) else []
        listings = [Listing.by_token(self._program, each) for each in (*probes, None) if watched]
        if watched:
            self._options += _OPTIONS_FOR_MARKS if NEEDS_MARKS else _OPTIONS_FOR_ADDRESSES
        earlier: tuple[Finding, ...] = ()
        while True:
            if any(self._compile(listing).returncode == 0 for listing in listings):
                return self._success()
            done = self._compile(Listing.as_written(self._program))
            if done.returncode == 0:
                return self._success()
            findings = self._findings(done.stdout)
            if earlier and _comes_no_later(findings[0], earlier[0]):
                return Build(None, earlier)
            if not (missing := self._options_missing_at(findings[0].span)):
                return Build(None, findings)
            self._options += missing
            earlier = findings

    def _compile(self, listing: Listing) -> subprocess.CompletedProcess[str]:
        self._sources[SOURCE] = Source(listing)
        for name, source in self._sources.items():
            (self._home / name).write_bytes(source.listing.encoded())
        command = [self._compiler, *self._options, f"-o{_EXECUTABLE}", SOURCE]
        with self._confine(command, self._home, self._home) as confined:
            return self._run(*confined)

    def _success(self) -> Build:
        if not (self._home / _EXECUTABLE).is_file():
            raise CompilerError(tr("This is a unit or a library. Only a program can be run."))
        return Build(self._home / _EXECUTABLE, sources=self._sources)

    def _options_missing_at(self, place: Span) -> list[str]:
        """The options for the words on the line of an error, and on the one before it."""
        program = place.program
        before = program.text[program.line(max(place.line - 1, 1)).start : place.end]
        for word in reversed(re.findall(r"\w+", before.lower())):
            options = _wincrt(program) if word == "wincrt" else _OPTIONS_FOR_WORDS.get(word, ())
            if missing := [option for option in options if option not in self._options]:
                return missing
        return []

    def _findings(self, output: str) -> tuple[Finding, ...]:
        messages = [m for m in _MESSAGE.finditer(output) if m["number"] not in _SUMMARIES]
        findings = []
        for message in messages:
            name = message["file"] or (SOURCE if message["number"] in _TEXT_ENDED_EARLY else "")
            if source := self._source_at(self._home / name):
                findings.append(_finding(source, message))
        if not findings:
            reason = messages[0][0] if messages else output
            said = printable(reason[:_LONGEST_MESSAGE])
            raise CompilerError(tr("Free Pascal failed: {message}", message=said))
        return tuple(findings)

    def _source_at(self, path: Path) -> Source | None:
        """A file that we wrote, or else an included one, which the compiler reads where it lies."""
        if not path.is_file():
            return None
        if path.parent.samefile(self._home):
            return self._sources.get(path.name)
        if self._folder and path.is_relative_to(self._folder.resolve()):
            path = self._folder / path.relative_to(self._folder.resolve())
        included = Program.read(path, language="pascal")
        encoding = "utf-8" if included.encoding.startswith("utf") else included.encoding
        return Source(Listing.as_written(included), path, encoding)

    def _run(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                command,
                cwd=self._home,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=self._time_limit,
                check=False,
            )
        except subprocess.TimeoutExpired:
            seconds = f"{self._time_limit:g}"
            raise CompilerError(
                tr("Free Pascal was stopped after {seconds} seconds.", seconds=seconds)
            ) from None
        except OSError as error:
            raise CompilerError(
                tr("Free Pascal could not be started: {reason}.", reason=error.strerror)
            ) from None


def _options_for_locale(compiler: Path) -> list[str]:
    """Free Pascal's messages are beside the compiler on Unix, and two folders up on Windows."""
    if name := free_pascal_messages():
        for folder in list(compiler.resolve().parents)[:3]:
            if (path := folder / "msg" / name).is_file():
                return [f"-Fr{path}"]
    return []


def _wincrt(program: Program) -> tuple[str, ...]:
    """Only Windows has the unit wincrt. Elsewhere a macro puts crt and a few additions for it."""
    names_crt = any(token.text.lower() == "crt" for token in program.tokens)
    return "-Sm", "-dwincrt:=msggen_wincrt" if names_crt else "-dwincrt:=crt,msggen_wincrt"


def _comes_no_later(error: Finding, other: Finding) -> bool:
    return error.file == other.file and error.span.start <= other.span.start


def _finding(source: Source, message: re.Match[str]) -> Finding:
    said = printable(message["text"][:_LONGEST_MESSAGE]).rstrip(".")
    return Finding(
        "compiler_error",
        _place(source, message),
        tr("Free Pascal says: {message}.", message=said),
        tr("Look at this place and at what comes just before it."),
        file=source.file,
    )


def _place(source: Source, message: re.Match[str]) -> Span:
    """The token at the message's line and column. The column counts bytes."""
    listing, program = source.listing, source.listing.program
    end = len(program.text.rstrip())
    number = int(message["line"] or 0)
    if not 1 <= number <= len(listing.starts):
        return program.span(end, end)
    offset = listing.line(number).start
    if message["column"]:
        line = program.line(number)
        before = line.text.encode(source.encoding, "replace")[: int(message["column"]) - 1]
        offset = line.start + len(before.decode(source.encoding, "ignore"))
    if offset >= end:
        return program.span(end, end)
    return next(
        (t for t in program.tokens if t.start <= offset < t.end), program.span(offset, offset)
    )
