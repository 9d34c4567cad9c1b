"""Bad input ends in one clear message, and text is made safe for the terminal."""

import io
import sys
from typing import Any

import click

from msggen import Error


class Refusal(click.ClickException):
    exit_code = 2


class Guarded(click.Command):
    """Bad input ends in one clear message and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Error as error:
            raise Refusal(safe(str(error))) from None
        except KeyboardInterrupt:
            ctx.exit(130)


def safe(text: str) -> str:
    from msggen import displayable

    return "\n".join(map(displayable, text.split("\n")))
