"""`msggen serve`"""

from contextlib import nullcontext
from importlib.util import find_spec

import click

from msggen.errors import UsageError


@click.command()
@click.option(
    "--store",
    metavar="PATH|URL",
    help="Where to keep profiles and turns. Without it, they last until the server ends.",
)
def serve(store: str | None) -> None:
    """Be an MCP server on standard input and output.

    A host starts it, and calls its tools: describe, resolve, say, observe, rephrase and interpret.

    \b
    Example:
      msggen serve --store tutor.db
    """
    if find_spec("mcp") is None:
        raise UsageError('The MCP server needs the extra "mcp": pip install "msggen[mcp]".')
    from msggen.service.server import make_server
    from msggen.store.store import Store

    with nullcontext() if store is None else Store(store) as opened:
        make_server(opened).run("stdio")
