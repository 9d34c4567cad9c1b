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
    from msggen import displayable

    return "\n".join(map(displayable, text.split("\n")))
