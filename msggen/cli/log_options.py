"""What the commands on stores and logs share."""

from typing import TYPE_CHECKING

import click

from msggen.plurals import plural
from msggen.store.location import default_store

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


def say(text: str = "", err: bool = False) -> None:
    """Print a line that may hold anyone's text."""
    from msggen.output.terminal import displayable

    click.echo(displayable(text), err=err)


def report_skipped(skipped: "Skipped") -> None:
    for fault in skipped.faults:
        say(f"Skipped {fault}", err=True)
    if more := skipped.count - len(skipped.faults):
        say(f"Skipped {plural(more, 'more line')}.", err=True)
