"""Columns as other tools count them: in bytes, in UTF-16 units or in cells of a terminal."""

import codecs
from collections.abc import Iterator
from itertools import accumulate

from msggen.errors import UsageError

UNITS = ("characters", "bytes", "utf-16", "cells")
TAB_STOP = 8


def column_ends(text: str, unit: str, encoding: str, starts_file: bool) -> Iterator[int]:
    """For each code point of a text that starts a line, how many units reach to its end."""
    if unit == "characters":
        return iter(range(1, len(text) + 1))
    if unit == "utf-16":
        return accumulate(2 if character > "\uffff" else 1 for character in text)
    if unit == "cells":
        return _cell_ends(text)
    if unit == "bytes":
        encoder = codecs.getincrementalencoder(encoding)("replace")
        if not starts_file:
            encoder.encode("")  # The first call gives the byte order mark, if there is one.
        return accumulate(len(encoder.encode(character)) for character in text)
    raise UsageError(f"The unit is one of {', '.join(UNITS)}, not {unit!r:.60}.")


def _cell_ends(text: str) -> Iterator[int]:
    from wcwidth import wcwidth

    cells = 0
    for character in text:
        if character == "\t":
            cells += TAB_STOP - cells % TAB_STOP
        else:
            width = wcwidth(character)
            cells += 1 if width < 0 else width  # A control character takes one cell.
        yield cells
