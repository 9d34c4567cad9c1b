"""One message of a compiler or linter, as it was reported."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Caret(NamedTuple):
    """Where a tool draws under its copy of the source line: from 0, in one of `units`."""

    start: int
    units: tuple[str, ...]
    # Where the underline stops, if it marks a whole expression.
    stop: int | None = None


@dataclass(frozen=True)
class Diagnostic:
    """`column` counts from 1 in one of `units`: tools that print alike do not all count alike."""

    file: str
    line: int
    message: str
    column: int | None = None
    units: tuple[str, ...] = ("characters",)
    # Set for a tool whose columns need more than a unit.
    tool: Literal["", "mypy", "python parser", "python traceback"] = ""
    # The tool's copy of the source line. It may be cut short, and have other blanks.
    echo: str = ""
    # Left out where the column leaves no doubt.
    caret: Caret | None = None
    # From the start of the file, where a tool gives that and no line.
    offset: int | None = None
    # The file's language, if its suffix tells nothing.
    language: str = "text"
    # The lines of output that it was read from.
    original: list[str] = field(default_factory=list)
