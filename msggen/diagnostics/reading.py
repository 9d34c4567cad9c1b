"""Reading a tool's output into messages, and the lines that are none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from msggen.diagnostics.arrows import read_arrow
from msggen.diagnostics.compilers import CompilerReader
from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.forms import read_eslint, read_form, read_tsc
from msggen.diagnostics.lines import Lines
from msggen.diagnostics.sarif import read_sarif
from msggen.diagnostics.tracebacks import read_node, read_pytest, read_python

_MAKE_FOLDER = re.compile(r"g?make(?:\[\d+\])?: (Entering|Leaving) directory [`'‘](.+)['’]$")


class Unfinished(str):
    """A part of a line whose end has not come, such as a program's prompt."""


def read_diagnostics(stream: BinaryIO) -> Iterator[Diagnostic | str]:
    """Each message as soon as it is whole, and each other line as it is."""
    lines = Lines(stream)
    # A reader takes the lines that it understands, and gives nothing if there are none.
    readers = (
        *(read_sarif, read_python, read_pytest, read_node, read_form, read_tsc),
        *(CompilerReader(), read_eslint, read_arrow),
    )
    folders: list[str] = []
    shown = ""  # A line is still read whole, since a pause may come in the middle of a message.
    while (line := lines.peek()) is not None or not lines.has_ended:
        if line is None:
            if lines.unfinished.startswith(shown) and lines.unfinished != shown:
                yield Unfinished(lines.unfinished.removeprefix(shown))
                shown = lines.unfinished
            lines.receive()
            continue
        if change := lines.match(_MAKE_FOLDER):
            folders = [*folders, change[2]] if change[1] == "Entering" else folders[:-1]
        understood = next(filter(None, (read(lines) for read in readers)), None)
        for item in understood or lines.take():
            if folders and isinstance(item, Diagnostic):
                item = replace(item, file=str(Path(folders[-1], item.file)))
            if shown and isinstance(item, str):
                item = item.removeprefix(shown)
            elif shown:
                yield ""
            shown = ""
            yield item
