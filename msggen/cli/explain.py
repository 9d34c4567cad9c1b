"""`msggen explain`"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from msggen.cli import options
from msggen.errors import UsageError

if TYPE_CHECKING:
    from msggen.output.synthesiser import Synthesiser
    from msggen.reference import Reference


@click.command()
@options.channels_option
@click.option("--user", metavar="NAME", help="Choose the phrases by what is known of this person.")
@click.option("--store", metavar="PATH", help="Where that is kept, if not in the default store.")
@click.option("--speak", is_flag=True, help="Also say each message, with espeak-ng or say.")
@click.option("--rate", type=int, metavar="N", help="With --speak: words a minute, 80 to 900.")
@click.option("--voice", metavar="NAME", help="With --speak: a voice of the synthesiser.")
@options.locale_option
@options.encoding_option
@options.json_option
def explain(
    channels: list[str] | None,
    user: str | None,
    store: str | None,
    speak: bool,
    rate: int | None,
    voice: str | None,
    locale: str,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Give each message of a compiler or linter with its place in words.

    It reads the tool's output on standard input, leaves out the carets, and passes on every other
    line. It understands gcc, clang, fpc, javac, rustc, tsc, eslint, ruff, mypy, pylint, flake8,
    pytest and SARIF, and the failures of programs in Python, node, Java and Rust. The phrases use
    line numbers and no marks, unless you name other channels.

    \b
    Examples:
      gcc a.c 2>&1 | msggen explain
      python a.py 2>&1 | msggen explain --speak
      msggen explain --json < build.log
    """
    from msggen.diagnostics.explaining import explained
    from msggen.diagnostics.reading import Unfinished, read_diagnostics
    from msggen.output.words import own_sentence
    from msggen.reference import channel_set

    no_input = own_sentence(locale, "no_input")  # An unknown locale is refused before any output.
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError(no_input)
    offered = channel_set(["line_numbers"] if channels is None else channels)
    _check_encoding(encoding, locale)
    costs = None if user is None and store is None else _costs(user or "default", store, locale)
    listed = []
    with _synthesiser(speak, locale) as synthesiser:
        synthesiser.tune(rate, voice)
        for item in read_diagnostics(sys.stdin.buffer):
            if isinstance(item, str):
                _print(item, err=as_json, ends_line=not isinstance(item, Unfinished))
                continue
            explanation = explained(item, offered, costs, encoding, locale)
            if as_json:
                listed.append(explanation.to_dict())
            else:
                _print(explanation.text)
                _show_marks(explanation.reference, locale)
            if speak:
                synthesiser.speak(explanation.spoken)
                synthesiser.wait()
    if as_json:
        options.print_json(listed)


def _check_encoding(encoding: str | None, locale: str) -> None:
    """A file that cannot be read keeps its messages in silence, so a wrong name is refused here."""
    from msggen.output.words import own_sentence

    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise UsageError(own_sentence(locale, "no_encoding", name=repr(encoding))) from None


def _costs(user: str, store: str | None, locale: str) -> dict[str, float] | None:
    """Nothing is logged or learned, because nobody times the reader."""
    from pathlib import Path

    from msggen.agent import Agent
    from msggen.output.words import own_sentence
    from msggen.store.location import default_store, locate
    from msggen.store.store import Store

    location = default_store() if store is None else store
    place = locate(location)
    if isinstance(place, Path) and not place.exists():
        _print(own_sentence(locale, "no_store", path=place), err=True)
        return None
    with Store(location, "read") as opened:
        return Agent(user, store=opened).costs


@contextmanager
def _synthesiser(on: bool, locale: str) -> Iterator["Synthesiser"]:
    from msggen.output.synthesiser import Synthesiser

    synthesiser = Synthesiser(locale=locale)
    synthesiser.switch(on)
    try:
        yield synthesiser
    finally:
        synthesiser.stop()


def _print(text: str, err: bool = False, ends_line: bool = True) -> None:
    """Tabs and line ends stay, and whatever else could steer a terminal is made visible."""
    if not text.isprintable():
        from msggen.output.terminal import displayable

        text = displayable(text, keep="\t\n")
    click.echo(text, err=err, nl=ends_line)


def _show_marks(reference: "Reference | None", locale: str) -> None:
    if reference and reference.marks:
        from rich.console import Console

        from msggen.output.terminal import Excerpt

        Console().print(Excerpt([reference.span], reference.marks, locale))
