"""`msggen replay`"""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from msggen.cli import options
from msggen.cli.logs.options import log_named, report_skipped, say, skip_bad_option
from msggen.errors import UsageError
from msggen.plurals import plural
from msggen.store.location import Location

if TYPE_CHECKING:
    from msggen.analysis.replaying.frames import Frame

_PIPE_WIDTH = 1000  # So that grep finds a message on one line.


@click.command()
@click.argument("log")
@click.option("--user", metavar="NAME", help="Only this person's turns.")
@click.option("--into", metavar="PATH", help="Rebuild a store from the log, and play nothing.")
@click.option("--html", metavar="OUT", help="Write the turns as one page that needs no server.")
@skip_bad_option
@options.import_option
@options.json_option
def replay(
    log: str, user: str | None, into: str | None, html: str | None, skip_bad: bool, as_json: bool
) -> None:
    """Play a store or a JSONL log back, turn by turn. A LOG of - is standard input.

    In a terminal, step with the arrow keys and leave with q. In a pipe, every turn is printed.

    \b
    Examples:
      msggen replay tutor.db --user ada
      msggen replay tutor.db --user ada --html ada.html
      msggen replay log.jsonl --into rebuilt.db
    """
    if html is not None and (into is not None or as_json):
        raise UsageError("--html writes a page, and goes with neither --into nor --json.")
    if into is not None:
        if user is not None:
            raise UsageError("--into rebuilds the whole log. For one person, export with --user.")
        with log_named(log) as path:
            _rebuild(path, into, skip_bad, as_json)
        return

    from contextlib import closing

    from msggen.analysis.replaying.frames import frames
    from msggen.store.reading import Log

    with (
        log_named(log) as path,
        Log(path, skip_bad) as source,
        closing(frames(source, user)) as played,
    ):
        if html is not None:
            _write_page(played, html, path)
        elif as_json:
            _print_json(played)
        else:
            _play(played)
        report_skipped(source.skipped)


def _rebuild(log: Location, into: str, skip_bad: bool, as_json: bool) -> None:
    from msggen.analysis.replaying.rebuilding import rebuild

    done = rebuild(log, into, skip_bad=skip_bad)
    report_skipped(done.skipped)
    if as_json:
        options.print_json(asdict(done))
    else:
        say(f"Rebuilt {plural(done.users, 'user')}, {plural(done.turns, 'turn')}: {done.store}")


def _write_page(frames: Iterator["Frame"], output: str, log: Location) -> None:
    from msggen.analysis.replaying.page import page_of
    from msggen.store.writing import write_file

    if output == "-":
        sys.stdout.buffer.writelines(page_of(frames))
    else:
        write_file(output, page_of(frames), log)
        say(f"Wrote {output}.", err=True)


def _print_json(frames: Iterator["Frame"]) -> None:
    """One list, written a turn at a time, since a log may be larger than memory."""
    opening = "["
    for frame in frames:
        click.echo(f"{opening}\n{json.dumps(frame.to_dict())}", nl=False)
        opening = ","
    click.echo("[]" if opening == "[" else "\n]")


def _play(frames: Iterator["Frame"]) -> None:
    from rich.console import Console

    console = Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    if (first := next(frames, None)) is None:
        say("The log has no turns.")
    elif sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal:
        from msggen.cli.logs.stepper import Stepper

        Stepper(first, frames, console).application().run()
    elif console.color_system:
        console.print(first)
        for frame in frames:
            console.print("", frame)
    else:
        from msggen.analysis.replaying.view import without_styles

        layout = console.options
        print(without_styles(first.__rich__(), layout), flush=True)
        for frame in frames:
            print(f"\n{without_styles(frame.__rich__(), layout)}")
