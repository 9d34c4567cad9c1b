"""What the names and types of a mended program say about the edit that made it."""

from collections.abc import Callable

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.repair.completion import finished_before
from tutor_demo.checker.repair.edits import Trial
from tutor_demo.checker.syntax.lexemes import line_around
from tutor_demo.checker.syntax.parsing import Parse

_REST_OF_A_STATEMENT = 12


class Faults:
    def __init__(self, meaning: Callable[[Parse], Analysis]) -> None:
        self._meaning = meaning

    def doubt(self, mended: Parse) -> float:
        """The cost of all that is wrong in a program that parses."""
        return self._meaning(mended).doubt

    def in_line(self, mended: Parse, edit: Trial) -> bool:
        """Whether the edited line has a fault, or cannot even be read to its end."""
        lexemes = mended.lexemes
        index = edit.first - (edit.first > 0 and (edit.first == edit.stop or not edit.inserted))
        line = line_around(lexemes, min(index, len(lexemes) - 1))
        if mended.stop < line.stop and not mended.complete:
            return True
        whole = (
            mended if mended.complete else finished_before(mended, line.stop + _REST_OF_A_STATEMENT)
        )
        if whole is None:
            return False
        analysis = self._meaning(whole)
        starts = [
            finding.span.start for finding in analysis.findings if finding.severity == "error"
        ]
        if not analysis.unknown_units:
            starts += [uses[0].name.start for uses in analysis.undeclared.values()]
        return any(lexemes[line.start].start <= start <= lexemes[line[-1]].end for start in starts)
