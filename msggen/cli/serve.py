"""`msggen serve`"""

from contextlib import nullcontext
from importlib.util import find_spec

import click

from msggen.cli import options
from msggen.errors import UsageError


@click.command()
@click.option(
    "--store",
    metavar="PATH|URL",
    help="Where to keep profiles and turns. Without it, they last until the server ends.",
)
@options.locale_option
def serve(store: str | None, locale: str) -> None:
    """Be an MCP server on standard input and output.

    A host starts it, and calls its tools: describe, resolve, say, observe, rephrase and interpret.
    --locale is for the calls that name none.

    \b
    Example:
      msggen serve --store tutor.db
    """
    if find_spec("mcp") is None:
        raise UsageError('The MCP server needs the extra "mcp": pip install "msggen[mcp]".')
    from msggen.service.server import make_server
    from msggen.store.store import Store
    from msggen.wording.locale import locale_named

    locale = locale_named(locale).name  # An unknown one must not leave a new store behind.
    with nullcontext() if store is None else Store(store) as opened:
        make_server(opened, locale).run("stdio")
