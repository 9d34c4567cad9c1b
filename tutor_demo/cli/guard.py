"""Bad input ends in one clear message, and text is made safe for the terminal."""

import io
import sys
from contextlib import suppress
from itertools import pairwise
from typing import Any

import click

from msggen import GuardedCommand
from tutor_demo.locales import LocaleError, set_locale
from tutor_demo.locales.system import system_locale


class Refusal(click.ClickException):
    exit_code = 2


class Guarded(GuardedCommand):
    """A command of the tutor. It speaks in the locale of `--locale`, or else the system's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The help and the errors of parsing need the locale too. A bad one is refused in its turn.
        set_locale(system_locale())
        with suppress(LocaleError):
            set_locale(_locale_among(args))
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # The tutor reads what is typed, where a stray byte must not end the session.
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        return super().invoke(ctx)


def _locale_among(args: list[str]) -> str:
    words = [part for word in args for part in word.split("=", 1)]
    return dict(pairwise(words)).get("--locale", "")


def safe(text: str) -> str:
    return "\n".join(map(safe_line, text.split("\n")))


def safe_line(text: str) -> str:
    """Most text needs no stand-ins, and then the terminal's code need not be loaded."""
    if text.isprintable():
        return text
    from msggen import displayable

    return displayable(text)
