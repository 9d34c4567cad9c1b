"""`msggen describe`"""

from itertools import islice
from typing import TYPE_CHECKING

import click

from msggen.cli import options
from msggen.cli.places import on_a_program, place_at
from msggen.errors import NoReferenceError, UsageError

if TYPE_CHECKING:
    from rich.console import Console

    from msggen.reference import Reference
    from msggen.source import Program, Span

MAX_TOP = 10_000


@click.command()
@click.argument("file")
@click.argument("text", required=False)
@click.option("--nth", type=int, metavar="N", help="Which match of TEXT, from 1.")
@click.option("--at", metavar="LINE:COLUMN", help="The token at this place, in place of TEXT.")
@click.option("--length", type=int, metavar="N", help="With --at: N characters; 0 is a point.")
@click.option(
    "--top",
    type=click.IntRange(1, MAX_TOP),
    default=8,
    show_default=True,
    metavar="N",
    help="How many references to list.",
)
@options.channels_option
@options.grammar_option
@on_a_program
def describe(
    program: "Program",
    text: str | None,
    nth: int | None,
    at: str | None,
    length: int | None,
    top: int,
    channels: list[str] | None,
    grammar: str,
    locale: str,
    as_json: bool,
) -> None:
    """List the quickest ways to point at a place. A FILE of - is standard input.

    \b
    Examples:
      msggen describe hello.pas wolrd
      msggen describe hello.pas --at 3:3 --channels none
    """
    from msggen.reference import DEFAULT_CHANNELS, channel_set, references

    target = _target(program, text, nth, at, length)

    def ranked(showable: tuple[str, ...]) -> list["Reference"]:
        offered = channel_set(showable if channels is None else channels)
        if found := list(
            islice(references(target, channels=offered, grammar=grammar, locale=locale), top)
        ):
            return found
        raise NoReferenceError(
            f"The grammar {grammar} has no way to point at {target.line}:{target.column} on these "
            "channels. Try --grammar full."
        )

    if as_json:
        from msggen.output.message import reference_to_dict

        options.print_json([reference_to_dict(reference) for reference in ranked(DEFAULT_CHANNELS)])
    else:
        from rich.console import Console

        from msggen.output.terminal import channels_of

        console = Console()
        _show(console, target, ranked(channels_of(console)), locale)


def _target(
    program: "Program", text: str | None, nth: int | None, at: str | None, length: int | None
) -> "Span":
    if at is None and text is not None and length is None:
        return program.find(text, nth)
    if at is None or text is not None or nth is not None:
        raise UsageError("Name one target: TEXT [--nth N], or --at LINE:COLUMN [--length N].")
    return place_at(program, "--at", at, length)


def _show(console: "Console", target: "Span", found: list["Reference"], locale: str) -> None:
    """The source has the marks that fall on the target; any others are told beside their phrase."""
    from rich.text import Text

    from msggen.output.terminal import Excerpt, plain_text
    from msggen.reference import Mark
    from msggen.source.program import quote

    drawn = {mark.style: mark for r in found for mark in r.marks if mark.span == target}
    marks = list(drawn.values()) or [Mark("arrow", target)]
    console.print(Excerpt([target], marks, locale))
    console.print(Text("\nSeconds  Reference", "bold"))
    for reference in found:
        notes = [
            f"  ({mark.style} on {quote(mark.span.text.strip())}, line {mark.span.line})"
            for mark in reference.marks
            if mark.span != target
        ]
        row = plain_text(f"{reference.cost:7.2f}  {reference.phrase}")
        console.print(row + Text("".join(notes), "dim"), soft_wrap=True)
