"""The line on which a value of a TOML file starts. tomllib itself keeps no positions."""

import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

KeyPath = Sequence[str | int]


def line_of(text: str, path: KeyPath) -> int:
    """The line of the value at a path, or of the nearest table above it that is in the file.

    That is the first line such that the file, cut off after the value there, holds the path.
    """
    lines = text.split("\n")
    while not _holds(tomllib.loads(text), path):
        path = path[:-1]
    counts = range(1, len(lines) + 1)
    return counts[bisect_left(counts, True, key=lambda n: _holds(_beginning(lines, n), path))]


def _beginning(lines: list[str], count: int) -> dict[str, Any]:
    """The data in the first lines, and in as many more as finish the string that they end in."""
    while True:
        for closing in ("", "]"):
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads("\n".join([*lines[:count], closing]))
        count += 1


def _holds(data: Any, path: KeyPath) -> bool:
    try:
        for key in path:
            data = data[key]
    except (LookupError, TypeError):
        return False
    return True
