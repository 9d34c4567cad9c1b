"""`msggen-tutor drill`."""

from functools import partial
from typing import Any

import click

from tutor_demo.cli.guard import Guarded
from tutor_demo.cli.help import option
from tutor_demo.cli.options import LANGUAGE, session_options
from tutor_demo.locales import Sentence


@click.command(
    cls=Guarded,
    about=[
        Sentence(
            "Find the places that are named in FILE, or in a sample, and see what is learned "
            "about you."
        )
    ],
    examples=["msggen-tutor drill hello.pas --user ada"],
)
@click.argument("file", required=False)
@session_options
@option(
    "--rounds",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help=Sentence("How many places."),
)
@option("--seed", type=int, help=Sentence("Repeat the same places."))
@LANGUAGE
def drill(
    file: str | None, language: str | None, rounds: int, seed: int | None, **options: Any
) -> None:
    from tutor_demo.cli.launch import Launch
    from tutor_demo.session.drill import Drill

    Launch(**options).search(partial(Drill, rounds=rounds, seed=seed), file, language)
