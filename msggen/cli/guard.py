"""How a command ends on bad input: one clear message and exit code 2."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from msggen.errors import Error, LimitError, UsageError, escaped
from msggen.output.errors import error_to_dict
from msggen.store.location import without_passwords

_ARGUMENTS = "msggen.arguments"
_NO_MEMORY = "There is not enough memory for this. Close other programs, or use a smaller input."


class _Refusal(click.ClickException):
    exit_code = 2


class GuardedCommand(click.Command):
    """A click command that turns a `msggen.Error` into its message, which never holds a password.

    With `--json`, the message is also printed as JSON on standard output.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_ARGUMENTS] = list(args)
        with _guarded(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        with _guarded(ctx):
            return super().invoke(ctx)


class GuardedGroup(GuardedCommand, click.Group):
    """A click group whose commands are all guarded."""


@contextmanager
def _guarded(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        message = _reported(UsageError(error.format_message()), ctx)
        raise click.UsageError(message, error.ctx) from None
    except click.ClickException as error:
        raise _Refusal(_reported(UsageError(error.format_message()), ctx)) from None
    except Error as error:
        raise _Refusal(_reported(error, ctx)) from None
    except MemoryError:
        raise _Refusal(_reported(LimitError(_NO_MEMORY), ctx)) from None
    except KeyboardInterrupt:
        ctx.exit(130)


def _reported(error: Error, ctx: click.Context) -> str:
    """Print the message as JSON if that was asked for, and give it as it is safe to show."""
    arguments = ctx.meta[_ARGUMENTS]
    message = without_passwords(str(error), arguments)
    if "--json" in arguments:
        click.echo(json.dumps(error_to_dict(error) | {"error": message}))
    return "\n".join(map(escaped, message.split("\n")))  # A file's name may hold controls.
