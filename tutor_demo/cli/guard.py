"""Bad input ends in one clear message, and text is made safe for the terminal."""

import io
import sys
from typing import Any

import click

from msggen import GuardedCommand


class Refusal(click.ClickException):
    exit_code = 2


class Guarded(GuardedCommand):
    """The tutor also reads what is typed, where a stray byte must not end the session."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        return super().invoke(ctx)


def safe(text: str) -> str:
    return "\n".join(map(safe_line, text.split("\n")))


def safe_line(text: str) -> str:
    """Most text needs no stand-ins, and then the terminal's code need not be loaded."""
    if text.isprintable():
        return text
    from msggen import displayable

    return displayable(text)
