"""`msggen mentions`"""

from typing import TYPE_CHECKING

import click

from msggen.cli import options
from msggen.cli.places import on_a_program, place_at, read_program
from msggen.errors import UsageError, escaped

if TYPE_CHECKING:
    from msggen.source import Program, Span
    from msggen.wording.mentions import Mention


@click.command()
@click.argument("file")
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@options.previous_option
@on_a_program
def mentions(
    program: "Program", words: tuple[str, ...], previous: str | None, locale: str, as_json: bool
) -> None:
    """List the places that a text speaks of. A FILE or a TEXT of - is standard input.

    \b
    Example:
      msggen mentions hello.pas "Why does the string on line 3 end so soon?"
    """
    from msggen.output.message import place_to_dict
    from msggen.wording.files import mentions as reading

    if words == ("-",) and click.get_current_context().params["file"] == "-":
        raise UsageError("Only one of the program and the text can be standard input.")
    text = read_program("-", None, "text").text if words == ("-",) else " ".join(words)
    last = None if previous is None else place_at(program, "--previous", previous)
    found = reading.mentions(program, text, previous=last, locale=locale)
    if as_json:
        rows = [
            {
                "start": each.start,
                "end": each.end,
                "text": text[each.start : each.end],
                "span": each.span and place_to_dict(each.span),
                "candidates": list(map(place_to_dict, each.candidates)),
            }
            for each in found
        ]
        options.print_json(rows)
    else:
        lines = [f"{escaped(text[each.start : each.end])}: {_outcome(each)}" for each in found]
        click.echo("\n".join(lines) or "The text speaks of no place.")


def _outcome(mention: "Mention") -> str:
    if mention.span:
        return _place(mention.span)
    likeliest = " or ".join(map(_place, mention.candidates[:3]))
    return f"perhaps {likeliest}" if likeliest else "no such place"


def _place(span: "Span") -> str:
    from msggen.source.program import quote

    return f"{span.line}:{span.column} {quote(span.text.strip())}"
