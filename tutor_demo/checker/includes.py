"""A program with the text of each `{$I file}` in its place, and the way back from there."""

import re
from bisect import bisect_right
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import accumulate
from os import PathLike
from pathlib import Path

from msggen import Error, Program, Span
from tutor_demo.checker.examining import MAX_CHARACTERS
from tutor_demo.checker.report import Finding
from tutor_demo.checker.unit_files import find_unit
from tutor_demo.editor.edits import Edit

# Only a plain name, so that a stranger's program cannot have a file elsewhere quoted back.
_INCLUDE = re.compile(r"\{\$i(?:nclude)?\s+'?(\w[\w. -]*?)'?\s*\}", re.IGNORECASE)
_MOST_INCLUDES = 50


class Expanded:
    """A directive whose file is not in the folder stays, and the program is then declined."""

    def __init__(self, program: Program, folder: str | PathLike[str] | None) -> None:
        self.program = program
        self._pieces: list[tuple[Span, Path | None]] = []
        tokens = program.tokens if folder and _INCLUDE.search(program.text) else ()
        directives = [token for token in tokens if _INCLUDE.fullmatch(token.text)]
        end = size = 0
        for directive in directives[:_MOST_INCLUDES]:
            name = _INCLUDE.sub(r"\1", directive.text)
            path = find_unit(folder or "", name, ("", ".inc", ".pp", ".pas"))
            with suppress(Error):
                if path and size < MAX_CHARACTERS:
                    included = Program(Program.read(path, language="pascal").text + "\n")
                    whole = included.span(0, len(included.text))
                    self._pieces += (program.span(end, directive.start), None), (whole, path)
                    end, size = directive.end, size + whole.end
        self._pieces.append((program.span(end, len(program.text)), None))
        self._starts = [0, *accumulate(len(piece.text) for piece, _ in self._pieces[:-1])]
        if end:  # through bytes, since the encoding says whether 'é' is one character
            text = "".join(piece.text for piece, _ in self._pieces)
            data = BytesIO(text.encode(program.encoding, "replace"))
            self.program = Program.read(data, program.encoding, "pascal", name=program.name)

    def put_back(self, finding: Finding) -> Finding:
        """The finding in the text where it belongs. What reaches into another text is dropped."""
        if len(self._pieces) == 1 or finding.file:
            return finding
        (span, file), fix, related = self._origin(finding.span), finding.fix, finding.related
        if fix:
            place, its_file = self._origin(fix.span)
            fix = Edit(place, fix.text) if (place.text, its_file) == (fix.span.text, file) else None
        if related:
            place, its_file = self._origin(related)
            related = place if its_file == file else None
        return replace(finding, span=span, change=fix, related=related, file=file)

    def _origin(self, span: Span) -> tuple[Span, Path | None]:
        # An insertion point belongs to the text before it.
        index = max(bisect_right(self._starts, span.start - (not span.text)) - 1, 0)
        piece, file = self._pieces[index]
        shift = piece.start - self._starts[index]
        return piece.program.span(span.start + shift, min(span.end + shift, piece.end)), file
