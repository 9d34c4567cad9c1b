"""Bad input ends in one clear message, and text is made safe for the terminal."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

from msggen import Error


class Refusal(click.ClickException):
    exit_code = 2


class _JsonRefusal(Refusal):
    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(json.dumps({"error": self.message}))
        super().show(file)


class Guarded(click.Command):
    """Bad input ends in one clear message and exit code 2. With `--json` it is JSON too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_as_json("--json" in args):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        with _errors_as_json(bool(ctx.params.get("as_json"))):
            try:
                return super().invoke(ctx)
            except Error as error:
                raise Refusal(safe(str(error))) from None
            except KeyboardInterrupt:
                ctx.exit(130)


@contextmanager
def _errors_as_json(wanted: bool) -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        if not wanted:
            raise
        raise _JsonRefusal(error.format_message()) from None


def safe(text: str) -> str:
    from msggen import displayable

    return "\n".join(map(displayable, text.split("\n")))
