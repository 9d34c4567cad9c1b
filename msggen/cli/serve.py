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
@click.option(
    "--learner", default="robust-caw", show_default=True, help="The learner for every user."
)
@options.import_option
@options.locale_option
def serve(store: str | None, learner: str, locale: str) -> None:
    """Be an MCP server on standard input and output.

    A host starts it, and calls its tools: open, say, interpret, rephrase, observe, resolve,
    mentions and describe. --locale is for the calls that name none.

    \b
    Example:
      msggen serve --store tutor.db
    """
    if find_spec("mcp") is None:
        raise UsageError('The MCP server needs the extra "mcp": pip install "msggen[mcp]".')
    from msggen.agent import Agent
    from msggen.service.server import make_server
    from msggen.store.store import Store

    # An unknown locale or learner must not leave a new store behind.
    locale = Agent(learner=learner, locale=locale).locale
    with nullcontext() if store is None else Store(store) as opened:
        make_server(opened, locale, learner).run("stdio")
