"""What the commands on stores and logs share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from msggen.errors import LogError
from msggen.plurals import plural
from msggen.store.location import Location, Piped, default_store

if TYPE_CHECKING:
    from msggen.logs.reading import Skipped

store_option = click.option(
    "--store",
    metavar="PATH",
    default=lambda: str(default_store()),
    help="A file or a postgresql:// URL.  [default: in the platform's data folder]",
)
skip_bad_option = click.option(
    "--skip-bad", is_flag=True, help="Pass over lines that cannot be read, and name them."
)


@contextmanager
def log_named(name: str) -> Iterator[Location]:
    """The path of a log. A log is read several times, so "-" is first copied to a private file."""
    if name != "-":
        yield name
        return
    if sys.stdin is None or sys.stdin.isatty():
        raise LogError("There is no log on standard input. Pipe one in, or name a file.")

    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        try:
            with copy.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
        except OSError as error:
            raise LogError(f"Cannot keep a copy of standard input: {error.strerror}.") from None
        yield Piped(copy)


def say(text: str = "", err: bool = False) -> None:
    """Print a line that may hold anyone's text."""
    from msggen.output.terminal import displayable

    click.echo(displayable(text), err=err)


def report_skipped(skipped: "Skipped") -> None:
    for fault in skipped.faults:
        say(f"Skipped {fault}", err=True)
    if more := skipped.count - len(skipped.faults):
        say(f"Skipped {plural(more, 'more line')}.", err=True)
