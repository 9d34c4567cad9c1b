"""`msggen-tutor lsp`."""

import sys
from collections.abc import Mapping
from importlib.util import find_spec

import click

from tutor_demo.cli.garbage import loaded_for_good
from tutor_demo.cli.guard import Guarded, Refusal
from tutor_demo.cli.help import option
from tutor_demo.cli.options import LOCALE
from tutor_demo.locales import Sentence, current_locale, tr


@click.command(
    cls=Guarded,
    about=[
        Sentence("Give an editor the checker's errors, warnings and quick fixes as you type."),
        Sentence(
            "This is a language server on standard input and output, for the editor to start. It "
            "never compiles, and it learns nothing. --user and --store also turn on --words."
        ),
    ],
    examples=["msggen-tutor lsp --words --user ada"],
)
@option("--words", is_flag=True, help=Sentence("Start each message with its place in words."))
@option(
    "--user", metavar="NAME", help=Sentence("Choose those words by what is known of this person.")
)
@option(
    "--store", metavar="PATH", help=Sentence("Where that is kept, if not in the default store.")
)
@option(
    "--line-numbers/--no-line-numbers",
    default=True,
    help=Sentence("Whether the words may use line numbers. [default: they may]"),
)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # many editors add it
@LOCALE
def lsp(words: bool, user: str | None, store: str | None, line_numbers: bool) -> None:
    if find_spec("pygls") is None:
        raise Refusal(tr('The language server needs pygls: pip install "msggen[lsp]".'))
    with loaded_for_good():
        from msggen import Channel, Message
        from tutor_demo.frontends.lsp.messages import Wording
        from tutor_demo.frontends.lsp.server import serve

    Message("", "", (), current_locale())  # a fault in a folder's phrases is told now
    names_profile = user is not None or store is not None
    channels: frozenset[Channel] = frozenset({"line_numbers"} if line_numbers else ())
    costs = _costs_of(user or "default", store) if words or names_profile else None
    sys.exit(serve(Wording(words or names_profile, channels, costs)))


def _costs_of(user: str, store: str | None) -> Mapping[str, float] | None:
    """Someone who has never used the tutor gets the usual costs. No store is made or changed."""
    from msggen import Agent, Store, default_store

    if store is None and not default_store().exists():
        return None
    with Store(default_store() if store is None else store, mode="read") as opened:
        return Agent(user, store=opened).costs
