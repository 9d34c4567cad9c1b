"""`msggen-tutor drill`."""

from typing import Any

import click

from tutor_demo.cli.guard import Guarded
from tutor_demo.cli.options import HELP, LANGUAGE, session_options


@click.command(cls=Guarded, context_settings=HELP)
@click.argument("file", required=False)
@session_options
@click.option(
    "--rounds", type=click.IntRange(1), default=20, show_default=True, help="How many places."
)
@click.option("--seed", type=int, help="Repeat the same places.")
@LANGUAGE
def drill(
    file: str | None, language: str | None, rounds: int, seed: int | None, **options: Any
) -> None:
    """Find the places that are named in FILE, or in a sample, and see what is learned about you.

    \b
    Example:
      msggen-tutor drill hello.pas --user ada
    """
    from tutor_demo.cli.launch import Launch

    Launch(**options).drill(file, rounds, seed, language)
