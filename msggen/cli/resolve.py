"""`msggen resolve`"""

import click

from msggen.cli import options
from msggen.errors import PlaceError


@click.command()
@click.argument("file")
@click.argument("phrase", nargs=-1, required=True)
@options.language_option
@options.encoding_option
@options.json_option
def resolve(
    file: str, phrase: tuple[str, ...], language: str | None, encoding: str | None, as_json: bool
) -> None:
    """Show the place that a phrase means.

    \b
    Example:
      msggen resolve hello.pas "the last word of line 3"
    """
    from msggen.english import resolver
    from msggen.source import Program

    try:
        span = resolver.resolve(Program.read(file, encoding, language), " ".join(phrase))
    except PlaceError as error:
        raise PlaceError(f"{file}: {error}") from None
    if as_json:
        fields = ("line", "column", "start", "end", "text")
        options.print_json({field: getattr(span, field) for field in fields})
        return

    from rich.console import Console

    from msggen.output.terminal import Excerpt, channels_of, plain_text
    from msggen.reference import Mark
    from msggen.source.program import quote

    console = Console()
    styles = [style for style in ("highlight", "arrow") if style in channels_of(console)]
    console.print(Excerpt([span], [Mark(style, span) for style in styles]))
    what = quote(span.text) if span.text else "an insertion point"
    console.print(plain_text(f"\n{span.line}:{span.column}  {what}"), soft_wrap=True)
