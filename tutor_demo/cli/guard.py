"""Bad input ends in one clear message, and text is made safe for the terminal."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from msggen import Error

_ARGUMENTS = "tutor_demo.arguments"


class Refusal(click.ClickException):
    exit_code = 2


class Guarded(click.Command):
    """Bad input ends in exit code 2 and one clear message, which never holds a password.

    With `--json`, the message is also printed as `{"error": ...}` on standard output.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_ARGUMENTS] = list(args)
        with _guarded(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        with _guarded(ctx):
            return super().invoke(ctx)


@contextmanager
def _guarded(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        raise click.UsageError(_reported(error.format_message(), ctx), error.ctx) from None
    except (Error, Refusal) as error:
        raise Refusal(_reported(str(error), ctx)) from None
    except MemoryError:
        raise Refusal(_reported("There is not enough memory for this.", ctx)) from None
    except KeyboardInterrupt:
        ctx.exit(130)


def _reported(message: str, ctx: click.Context) -> str:
    from msggen import without_passwords

    message = without_passwords(message, ctx.meta[_ARGUMENTS])
    if "--json" in ctx.meta[_ARGUMENTS]:
        click.echo(json.dumps({"error": message}))
    return safe(message)


def safe(text: str) -> str:
    from msggen import displayable

    return "\n".join(map(displayable, text.split("\n")))
