"""Running a compiled program, within limits, and telling how it ended."""

import os
import shutil
import signal
import subprocess
import time
import weakref
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp
from typing import IO, Any

from msggen import Program
from tutor_demo.checker.checking import check, typed_tree
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding
from tutor_demo.compiler.building import SOURCE, Compilation, CompilerError, Source
from tutor_demo.compiler.confinement import Confine, unconfined
from tutor_demo.compiler.failures import failure_finding, sentence_for, what_went_wrong
from tutor_demo.compiler.family import Family
from tutor_demo.compiler.growth import Growth
from tutor_demo.compiler.moments import Moment, read_moments
from tutor_demo.compiler.stops import stop_finding
from tutor_demo.compiler.terminal import keyboard_lent, screen_lent
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.tracing import Trace
from tutor_demo.tracing.reading import read_trace
from tutor_demo.tracing.steps import Ending
from tutor_demo.tracing.telling import values_at_end

TIME_LIMIT = 10.0
OUTPUT_LIMIT = 4_000_000
_MOST_MEGABYTES_WRITTEN = 100
_WATCH_SECONDS = 0.02
_SECONDS_BETWEEN_SAMPLES = 0.001
_MOST_SIGNALS = 2000
_BY_THE_LEARNER = Sentence("You stopped your program.")

# Unix may refuse to run a fresh copy, and Windows to delete a link to a program that is running.
_duplicate = os.link if os.name == "posix" else shutil.copyfile

Folder = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Outcome:
    """How one run ended."""

    summary: str
    """One sentence for the learner. With a finding, it is the finding's explanation."""
    exit_code: int | None
    """None if the program did not end by itself."""
    finding: Finding | None = None
    """Where the program failed or was stopped. `halt` is not a failure."""
    output: str = ""
    """What it printed, unless that went to the terminal."""
    has_failed: bool = False
    """Whether a run-time error ended it, even one whose place is not known."""
    why_stopped: str = ""
    _read: Callable[[], Trace | None] = field(default=lambda: None, repr=False, compare=False)

    @property
    def trace(self) -> Trace | None:
        """None if the run could not be traced. It is read when it is first asked for."""
        return self._read()


def prepare(
    program: Program, folder: Folder = None, *, confine: Confine = unconfined, traced: bool = True
) -> "Executable | Finding":
    """Compile a program, with its units in `folder`, or give the first mistake that prevents it.

    Where the compiler refuses, the checker's finding is preferred: it is more often right.
    """
    with ExitStack() as cleaning:
        home = Path(mkdtemp(prefix="msggen-"))
        cleaning.callback(shutil.rmtree, home, ignore_errors=True)
        build = Compilation(program, folder, home, confine=confine).build(
            watched=True, traced=traced
        )
        if build.executable:
            executable = Executable(program, folder, build.executable, build.sources, confine)
            weakref.finalize(executable, cleaning.pop_all().close)
            return executable
    report, refusal = check(program, folder), build.findings[0]
    # The range checks make an error of a constant that is out of range.
    warned = [f for f in report.findings if f.code == "out_of_range" and _on_one_line(f, refusal)]
    return replace((report.errors or warned or [refusal])[0], severity="error")


def _on_one_line(finding: Finding, other: Finding) -> bool:
    return (finding.file, finding.span.line) == (other.file, other.span.line)


@dataclass(eq=False)
class Executable:
    """A compiled program, which can be run any number of times. Get one from `prepare`."""

    program: Program
    _units_folder: Folder
    _path: Path
    _sources: Mapping[str, Source] = field(repr=False)
    _confine: Confine

    def run(
        self,
        typed: str | None = "",
        *,
        folder: Folder = None,
        time_limit: float | None = TIME_LIMIT,
        output_limit: int = OUTPUT_LIMIT,
        interrupted: Callable[[], bool] = lambda: False,
        known_end: tuple[float, str] | None = None,
    ) -> Outcome:
        """Run on the input `typed`, or on standard input if that is None, and keep the output.

        The program works in `folder`, or else in an empty one. It is stopped when `interrupted`
        says so. This is safe in any thread.

        `known_end` is for repeating a run that was stopped: the seconds that are enough this time,
        and the `why_stopped` of that run.
        """
        started = time.monotonic()
        with TemporaryFile() as printed:

            def reason_to_stop() -> str:
                if os.fstat(printed.fileno()).st_size > output_limit:
                    return tr(
                        "Your program printed more than {limit} bytes, and was stopped.",
                        limit=output_limit,
                    )
                if known_end and time.monotonic() - started > known_end[0]:
                    return known_end[1]
                return _BY_THE_LEARNER() if interrupted() else ""

            outcome = self._run(typed, folder, time_limit, reason_to_stop, printed)
            printed.seek(0)
            return replace(outcome, output=printed.read(output_limit).decode("utf-8", "replace"))

    def run_in_terminal(
        self, typed: str | None = None, *, folder: Folder = None, time_limit: float | None = None
    ) -> Outcome:
        """Run with standard output, until the end or Ctrl+C. Call it in the main thread."""
        with keyboard_lent() as interrupted, screen_lent():
            return self._run(
                typed, folder, time_limit, lambda: _BY_THE_LEARNER() if interrupted() else "", None
            )

    def _run(
        self,
        typed: str | None,
        folder: Folder,
        time_limit: float | None,
        reason_to_stop: Callable[[], str],
        printed: IO[bytes] | None,
    ) -> Outcome:
        with ExitStack() as stack:
            scratch = TemporaryDirectory(prefix="msggen-", ignore_cleanup_errors=True)
            executable = Path(stack.enter_context(scratch), "program.exe")
            growth = Growth(Path(folder or scratch.name))
            given, running = None, stack.enter_context(ExitStack())
            command = self._confine([executable], Path(folder or scratch.name), executable.parent)
            try:
                _duplicate(self._path, executable)  # each run has a report of its own beside it
                if typed is not None:
                    given = stack.enter_context(TemporaryFile(buffering=0))
                    given.write(typed.encode("utf-8", "replace"))
                    given.seek(0)
                process = subprocess.Popen(
                    running.enter_context(command),
                    cwd=folder or scratch.name,
                    stdin=given,
                    stdout=printed,
                    stderr=printed,
                    start_new_session=True,  # so it leads a process group, on Unix
                )
                running.callback(process.wait)
                running.callback(process.kill)
                family = running.enter_context(closing(Family(process.pid)))
            except OSError as error:
                raise CompilerError(
                    tr("The program could not be started: {reason}.", reason=error.strerror)
                ) from None
            why = _watch(
                process, time_limit, lambda: reason_to_stop() or _too_much_written(growth, family)
            )
            running.close()  # a confined program's files come out only now
            moments = read_moments(Path(f"{executable}.report"), self._sources)
            steps = Path(f"{executable}.steps")
            written = steps.read_bytes() if steps.exists() else b""
        outcome = self._stopped(why, moments) if why else self._ended(process.returncode, moments)
        if probes := self._sources[SOURCE].listing.probes:
            ending: Ending = "stopped" if why else "failed" if moments else "ended"
            outcome = replace(outcome, _read=cache(partial(read_trace, probes, written, ending)))
        return _with_values(outcome)

    def _stopped(self, why: str, moments: list[Moment]) -> Outcome:
        finding = stop_finding([t for t in moments if t.kind == "sample"], self._tree, why)
        return Outcome(finding.explanation if finding else why, None, finding, why_stopped=why)

    def _ended(self, code: int, moments: list[Moment]) -> Outcome:
        if moments and moments[0].kind != "sample":
            if finding := failure_finding(moments[0], self._tree):
                return Outcome(finding.explanation, code, finding, has_failed=True)
            _, what, _ = what_went_wrong(moments[0])
            return Outcome(sentence_for(moments[0], what), code, has_failed=True)
        if code < 0:
            return Outcome(
                tr("The system ended your program: {reason}.", reason=signal.strsignal(-code)), None
            )
        if code:
            return Outcome(tr("Your program has finished, with code {number}.", number=code), code)
        return Outcome(tr("Your program has finished."), code)

    @cached_property
    def _tree(self) -> TypedTree | None:
        probes = self._sources[SOURCE].listing.probes
        return probes.tree if probes else typed_tree(self.program, self._units_folder)


def _with_values(outcome: Outcome) -> Outcome:
    """Add to the explanation what the names in its place stood for."""
    finding = outcome.finding
    if not finding or finding.file or not outcome.trace or not outcome.trace.steps:
        return outcome
    said = finding.explanation
    place = finding.span if finding.related is None else finding.related
    said = " ".join(
        [said, *(new for new in values_at_end(outcome.trace, place) if new not in said)]
    )
    return replace(outcome, summary=said, finding=replace(finding, explanation=said))


def _too_much_written(growth: Growth, family: Family) -> str:
    if max(growth.bytes_added(), family.bytes_written()) <= _MOST_MEGABYTES_WRITTEN * 10**6:
        return ""
    return tr(
        "Your program wrote more than {limit} MB, and was stopped.", limit=_MOST_MEGABYTES_WRITTEN
    )


def _watch(
    process: "subprocess.Popen[Any]", time_limit: float | None, reason_to_stop: Callable[[], str]
) -> str:
    """Wait for the program's end. Gives the reason why it was stopped, if it was."""
    started = time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_WATCH_SECONDS)
        why = reason_to_stop()
        if process.returncode is not None:
            return why
        if not why and time_limit is not None and time.monotonic() - started > time_limit:
            why = tr_plural(
                "Your program ran for {seconds} second, and was stopped.",
                "Your program ran for {seconds} seconds, and was stopped.",
                1 if time_limit == 1 else max(2, int(time_limit)),
                seconds=format(time_limit, "g"),
            )
        if why:
            _take_samples(process)
            return why


def _take_samples(process: "subprocess.Popen[Any]") -> None:
    """At each signal the program notes where it is, and it ends when it has noted enough."""
    for _ in range(_MOST_SIGNALS if os.name == "posix" else 0):
        if process.poll() is not None:
            return
        with suppress(OSError):  # to the group, since bubblewrap passes no signal on
            os.killpg(process.pid, signal.SIGINT)
        time.sleep(_SECONDS_BETWEEN_SAMPLES)
