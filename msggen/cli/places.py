"""How `describe`, `resolve` and `mentions` read a file, and name places in it."""

import re
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from msggen.cli import options
from msggen.errors import PlaceError, SourceError, UsageError

if TYPE_CHECKING:
    from msggen.source import Program, Span

_PLACE = re.compile(r"\s*(\d{1,12})\s*[:,]\s*(\d{1,12})(?:\s*[:,]\s*(\d{1,12}))?\s*")


def read_program(file: str, encoding: str | None, language: str | None) -> "Program":
    from msggen.source import Program

    if file != "-":
        return Program.read(file, encoding, language)
    if sys.stdin is None:
        raise SourceError("There is no standard input to read.")
    return Program.read(sys.stdin.buffer, encoding, language)


def place_at(program: "Program", option: str, text: str, length: int | None = None) -> "Span":
    """The token at LINE:COLUMN, or the characters at LINE:COLUMN:LENGTH."""
    if not (place := _PLACE.fullmatch(text)):
        raise UsageError(f"{option} takes LINE:COLUMN, such as 3:19, not {text!r}.")
    return program.at(int(place[1]), int(place[2]), int(place[3]) if place[3] else length)


def on_a_program(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the program in its FILE, and put that name before an error about a place."""

    @options.locale_option
    @options.language_option
    @options.encoding_option
    @options.json_option
    @wraps(command)
    def run(file: str, language: str | None, encoding: str | None, **given: Any) -> None:
        try:
            command(read_program(file, encoding, language), **given)
        except PlaceError as error:
            cause = str(error).replace("with nth or at", "with --nth or --at")
            error.args = (cause if file == "-" else f"{file}: {cause}",)
            raise

    return run
