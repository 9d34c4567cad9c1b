"""Options that several commands share."""

import json
from typing import Any

import click


def _split_channels(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    names = [name.strip().lower().replace("-", "_") for name in text.split(",")]
    return [name for name in names if name not in ("", "none")]


channels_option = click.option(
    "--channels",
    metavar="A,B|none",
    callback=_split_channels,
    help="Any of highlight, blink, arrow and line_numbers, or none for words alone.",
)
grammar_option = click.option(
    "--grammar", default="full", show_default=True, help="full, basic, or a .lark file."
)
encoding_option = click.option("--encoding", help="The file's encoding, if it is detected wrongly.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2))
