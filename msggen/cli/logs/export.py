"""`msggen export`"""

import sys

import click

from msggen.cli.logs.options import say, store_option
from msggen.errors import UsageError

_FORMATS = ("jsonl", "csv", "dsjson")


@click.command()
@store_option
@click.option(
    "--format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="jsonl is the whole log; csv is for a spreadsheet; dsjson is for Vowpal Wabbit.  "
    "[default: by the output's ending, or else jsonl]",
)
@click.option("--output", "-o", metavar="FILE", default="-", help="[default: standard output]")
@click.option("--user", metavar="NAME", help="Only this person's turns.")
def export(store: str, format: str | None, output: str, user: str | None) -> None:
    """Write a store's log to a file that only you can read.

    \b
    Example:
      msggen export --store tutor.db --format jsonl --output log.jsonl
    """
    from msggen.store import exporting

    if output != "-":
        exporting.export(store, output, format, user=user)
        say(f"Wrote {output}.", err=True)
        return
    with exporting.exported(store, format or "jsonl", user) as lines:
        if sys.stdout.isatty():
            for line in lines:
                say(line.decode("utf-8-sig", "replace").rstrip("\r\n"))
            return
        try:
            sys.stdout.buffer.writelines(lines)
        except BrokenPipeError:
            raise  # click ends quietly, as after `| head`.
        except OSError as error:
            raise UsageError(f"Cannot write the log: {error.strerror}.") from None
