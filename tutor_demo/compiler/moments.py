"""Reading the report that `msggen_watcher.pas` writes when a program fails or is stopped."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msggen import Span
from tutor_demo.compiler.building import SOURCE, Source


class Place(NamedTuple):
    span: Span
    """A token of the program, or a line of a unit."""
    routine: str
    file: Path | None
    is_exact: bool = True
    """If not, the span is only the start of the statement that was running."""


@dataclass
class Moment:
    """Where the program was at one moment."""

    kind: str
    """error, exception or sample."""
    detail: str
    """The error's number, or the exception's class and message."""
    at: list[Place] = field(default_factory=list)
    seen: list[Place] = field(default_factory=list)
    callers: list[Place] = field(default_factory=list)
    statements: list[Place] = field(default_factory=list)
    """From the probes of a traced program."""

    @property
    def places(self) -> list[Place]:
        """What was being done, then the calls that led there, the innermost first."""
        running = self.at or [place for place in self.seen if self._is_under_way(place)]
        places = [*running[:1], *self.callers]
        # An address is finer, but that of a sample may lie in a probe. Units have no probes.
        is_exact = places and (self.kind != "sample" or places[0].file)
        return places if is_exact else self.statements or places

    def _is_under_way(self, place: Place) -> bool:
        """The stack also holds addresses that are left over from routines that have ended."""
        if not self.callers:
            return place.routine == "main"
        call = self.callers[0].span.text.lower()
        return place.routine in call or place.routine.endswith(f"_{call}")  # the latter for methods


def read_moments(report: Path, sources: Mapping[str, Source]) -> list[Moment]:
    moments: list[Moment] = []
    text = report.read_text("utf-8", "replace") if report.exists() else ""
    for line in text.splitlines():
        word, _, rest = line.partition(" ")
        if word in ("error", "exception", "sample"):
            moments.append(Moment(word, rest))
        elif word == "probe" and (probes := sources[SOURCE].listing.probes):
            offset = probes.probes[int(rest)].span.start
            start = probes.tree.program.span(offset, offset)
            moments[-1].statements.append(Place(start, "", None, is_exact=False))
        elif word in ("at", "seen", "caller") and rest.count(" ") >= 2:
            number, routine, name = rest.split(" ", 2)
            if source := sources.get(Path(name).name):
                moment = moments[-1]
                places = {"at": moment.at, "seen": moment.seen, "caller": moment.callers}[word]
                places.append(Place(source.listing.line(int(number)), routine.lower(), source.file))
    return moments
