"""`msggen resolve`"""

from typing import TYPE_CHECKING

import click

from msggen.cli import options
from msggen.cli.places import on_a_program, place_at
from msggen.errors import UsageError

if TYPE_CHECKING:
    from msggen.reference import Mark
    from msggen.source import Program, Span


@click.command()
@click.argument("file")
@click.argument("phrase", nargs=-1, required=True)
@options.previous_option
@click.option(
    "--mark",
    "marks",
    multiple=True,
    metavar="STYLE=LINE:COLUMN[:LENGTH]",
    help="A highlight, blink or arrow that is on show. Repeat it for several.",
)
@on_a_program
def resolve(
    program: "Program",
    phrase: tuple[str, ...],
    previous: str | None,
    marks: tuple[str, ...],
    locale: str,
    as_json: bool,
) -> None:
    """Show the place that a phrase means. A FILE of - is standard input.

    \b
    Examples:
      msggen resolve hello.pas "the last word of line 3"
      msggen resolve hello.pas "the next word" --previous 3:12
      msggen resolve hello.pas "the highlighted word" --mark highlight=3:19:5
    """
    from msggen.output.message import place_to_dict
    from msggen.wording import resolver

    last = None if previous is None else place_at(program, "--previous", previous)
    drawn = [_mark(program, mark) for mark in marks]
    span = resolver.resolve(program, " ".join(phrase), drawn, last, locale=locale)
    if as_json:
        options.print_json(place_to_dict(span))
    else:
        _show(span, locale)


def _mark(program: "Program", text: str) -> "Mark":
    from msggen.operators.selectors import MARK_STYLES
    from msggen.reference import Mark

    style, _, place = text.partition("=")
    if style not in MARK_STYLES:
        styles = ", ".join(MARK_STYLES)
        raise UsageError(f"--mark takes one of {styles} and a place, such as highlight=3:19.")
    return Mark(style, place_at(program, "--mark", place))


def _show(span: "Span", locale: str) -> None:
    from rich.console import Console

    from msggen.operators.selectors import MARK_STYLES
    from msggen.output.terminal import Excerpt, channels_of, plain_text
    from msggen.reference import Mark
    from msggen.source.program import quote

    console = Console()
    styles = [style for style in MARK_STYLES if style in channels_of(console)]
    console.print(Excerpt([span], [Mark(style, span) for style in styles], locale))
    what = quote(span.text) if span.text else "an insertion point"
    console.print(plain_text(f"\n{span.line}:{span.column}  {what}"), soft_wrap=True)
