"""Options that several commands share."""

import importlib
import json
import sys
from pathlib import Path
from typing import Any

import click

from msggen.errors import UsageError


def _split_channels(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    names = [name.strip().lower().replace("-", "_") for name in text.split(",")]
    return [name for name in names if name not in ("", "none")]


def _import_all(_: click.Context, __: click.Parameter, modules: tuple[str, ...]) -> None:
    for module in modules:
        try:
            if module.endswith(".py"):
                path = Path(module).resolve(strict=True)
                sys.path.insert(0, str(path.parent))  # As for a script, which may import others.
                importlib.import_module(path.stem)
            else:
                importlib.import_module(module)
        except Exception as error:  # It is the user's own code, and may raise anything.
            raise UsageError(
                f"Cannot import {module}: {type(error).__name__}: {error}. "
                "Give an installed module, or the path of a .py file."
            ) from None


import_option = click.option(
    "--import",
    multiple=True,
    callback=_import_all,
    expose_value=False,
    metavar="MODULE|FILE.py",
    help="Run this Python code first, because it defines a learner of your own.",
)
channels_option = click.option(
    "--channels",
    metavar="A,B|none",
    callback=_split_channels,
    help="Any of highlight, blink, arrow and line_numbers, or none for words alone.",
)
grammar_option = click.option(
    "--grammar", default="full", show_default=True, help="full, basic, or a .lark file."
)
language_option = click.option(
    "--language",
    metavar="NAME",
    help="pascal, python, c, cpp, java, javascript, typescript or text.  "
    "[default: by the file's suffix]",
)
encoding_option = click.option("--encoding", help="The file's encoding, if it is detected wrongly.")
locale_option = click.option(
    "--locale",
    default="en",
    metavar="NAME",
    help="The language of the phrases: en, es, pt or a locale's folder.  [default: en]",
)
previous_option = click.option(
    "--previous",
    metavar="LINE:COLUMN[:LENGTH]",
    help='The place last spoken of, for "the next word".',
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2))
