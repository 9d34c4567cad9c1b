"""How a command ends on bad input: one clear message and exit code 2."""

import io
import sys
from typing import Any

import click

from msggen.errors import Error, escaped


class _Refusal(click.ClickException):
    exit_code = 2


class GuardedGroup(click.Group):
    """A click group that turns a `msggen.Error` into its message."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Error as error:
            # A file's name may hold control characters.
            raise _Refusal("\n".join(map(escaped, str(error).split("\n")))) from None
        except KeyboardInterrupt:
            ctx.exit(130)
