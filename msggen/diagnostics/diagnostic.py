"""One message of a compiler or linter, as it was reported."""

from dataclasses import dataclass, field
from typing import Literal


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
    # How far the tool's underline reaches, where it marks a whole expression.
    length: int | None = None
    # The tool's copy of the source line.
    echo: str = ""
    # Whether the column is that of a caret under the echo, whose indentation is not the file's.
    under_echo: bool = False
    # The file's language, if its suffix tells nothing.
    language: str = "text"
    # The lines of output that it was read from.
    original: list[str] = field(default_factory=list)
