"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from tutor_demo.cli.guard import Refusal
from tutor_demo.locales import LocaleError, set_locale


def _choose_locale(_context: click.Context, _option: click.Parameter, name: str | None) -> None:
    try:
        if name is not None:
            set_locale(name)
    except LocaleError as error:
        raise Refusal(str(error)) from None


HELP = {"help_option_names": ["-h", "--help"]}
FILE = click.Path(path_type=Path, readable=False)
ENCODING = click.option("--encoding", help="The file's encoding, if it is detected wrongly.")
LOCALE = click.option(
    "--locale",
    metavar="NAME",
    expose_value=False,
    callback=_choose_locale,
    help="The tutor's language: en, es, pt or a folder.  [default: your system's]",
)
LANGUAGE = click.option(
    "--language",
    metavar="NAME",
    help="pascal, python, c, cpp, java, javascript or text.  [default: by the suffix of FILE]",
)
_SESSION_OPTIONS = (
    LOCALE,
    click.option("--user", help="Who is learning.  [default: default]"),
    click.option("--store", help="A file or postgresql:// URL. [default: in your data folder]"),
    click.option(
        "--learner", default="robust-caw", show_default=True, help="Such as fixed or cau."
    ),
    click.option(
        "--grammar", default="full", show_default=True, help="full, basic or a .lark file."
    ),
    click.option(
        "--channels",
        metavar="A,B|none",
        help="Any of highlight, blink, arrow and line_numbers, or none for words alone. "
        "[default: as last time; at first, all but blink]",
    ),
    click.option("--explore", default=0.0, help="For studies: the share of random choices."),
    click.option(
        "--threshold",
        default=1.3,
        help="For studies: the most that a choice may cost, as a multiple of the cheapest.",
    ),
    click.option(
        "--speak/--no-speak",
        default=None,
        help="Say everything aloud, with espeak-ng or say. [default: as last time]",
    ),
    click.option("--listen", is_flag=True, help="Take spoken commands. Needs msggen[listen]."),
    click.option(
        "--speech-model",
        metavar="NAME|FOLDER",
        help="Listen with this Whisper model, from the Hugging Face hub or a folder.",
    ),
    click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes."),
    ENCODING,
)


def session_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SESSION_OPTIONS):
        command = option(command)
    return command
