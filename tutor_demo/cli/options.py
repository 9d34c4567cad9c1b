"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from msggen.toolkit import DEFAULT_THRESHOLD
from tutor_demo.cli.guard import Refusal
from tutor_demo.cli.help import option
from tutor_demo.locales import LocaleError, Sentence, set_locale


def _choose_locale(_context: click.Context, _option: click.Parameter, name: str | None) -> None:
    try:
        if name is not None:
            set_locale(name)
    except LocaleError as error:
        raise Refusal(str(error)) from None


FILE = click.Path(path_type=Path, readable=False)
ENCODING = option("--encoding", help=Sentence("The file's encoding, if it is detected wrongly."))
LOCALE = option(
    "--locale",
    metavar="NAME",
    expose_value=False,
    callback=_choose_locale,
    help=Sentence("The tutor's language: en, es, pt or a folder. [default: your system's]"),
)
LANGUAGE = option(
    "--language",
    metavar="NAME",
    help=Sentence(
        "pascal, python, c, cpp, java, javascript, typescript or text. "
        "[default: by the suffix of FILE]"
    ),
)
_SESSION_OPTIONS = (
    LOCALE,
    option("--user", help=Sentence("Who is learning. [default: default]")),
    option("--store", help=Sentence("A file or postgresql:// URL. [default: in your data folder]")),
    option(
        "--channels",
        metavar="A,B|none",
        help=Sentence(
            "Any of highlight, blink, arrow and line_numbers, or none for words alone. "
            "[default: as last time; at first, all but blink]"
        ),
    ),
    option(
        "--speak/--no-speak",
        default=None,
        help=Sentence("Say everything aloud, with espeak-ng or say. [default: as last time]"),
    ),
    option(
        "--rate",
        type=int,
        metavar="N",
        help=Sentence("Words a minute, from 80 to 900. [default: as last time; at first, 175]"),
    ),
    option(
        "--voice",
        metavar="NAME",
        help=Sentence(
            'A voice, such as en-us+f3, or "" for the usual one. [default: as last time]'
        ),
    ),
    option("--listen", is_flag=True, help=Sentence("Take spoken commands. Needs msggen[listen].")),
    option(
        "--speech-model",
        metavar="NAME|FOLDER",
        help=Sentence("Listen with this Whisper model, from the Hugging Face hub or a folder."),
    ),
    option("--plain", is_flag=True, help=Sentence("Line by line, for screen readers and pipes.")),
    ENCODING,
    # For researchers, whose manual describes them.
    click.option("--learner", default="robust-caw", hidden=True),
    click.option("--grammar", default="full", hidden=True),
    click.option("--explore", default=0.0, hidden=True),
    click.option("--threshold", default=DEFAULT_THRESHOLD, hidden=True),
)


def session_options(command: Callable[..., None]) -> Callable[..., None]:
    for add in reversed(_SESSION_OPTIONS):
        command = add(command)
    return command
