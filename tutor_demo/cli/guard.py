"""Bad input ends in one clear message in the student's locale, and text is made safe to print."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import IO, Any

import click

from msggen import Error, GuardedCommand
from tutor_demo.cli.help import DescribedCommand
from tutor_demo.locales import LocaleError, set_locale, tr
from tutor_demo.locales.library_errors import explained
from tutor_demo.locales.system import system_locale


class Refusal(click.ClickException):
    exit_code = 2
    misused: click.Context | None = None
    """The command whose usage is shown first."""

    def show(self, file: IO[Any] | None = None) -> None:
        if self.misused:
            hint = tr("Try '{command} --help' for help.", command=self.misused.command_path)
            click.echo(f"{self.misused.get_usage()}\n{hint}\n", file, err=True)
        click.echo(tr("Error: {problem}", problem=self.message), file, err=True)


class _Translated(DescribedCommand):
    """Rewords the errors of click and of msggen before `GuardedCommand` reports them."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            left_over = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise click.UsageError(_misuse(error), ctx) from None
        if left_over:
            ctx.fail(tr("This command does not take {words}.", words=" ".join(left_over)))
        return left_over

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Error as error:
            error.args = (explained(error),)
            raise


class Guarded(GuardedCommand, _Translated):
    """A command of the tutor. It speaks in the locale of `--locale`, or else the system's."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The help and the errors of parsing need the locale too. A bad one is refused in its turn.
        set_locale(system_locale())
        with suppress(LocaleError):
            set_locale(_locale_among(args))
        with _as_refusal():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # The tutor reads what is typed, where a stray byte must not end the session.
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        with _as_refusal():
            return super().invoke(ctx)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except click.ClickException as error:
        refusal = Refusal(error.format_message())
        refusal.misused = error.ctx if isinstance(error, click.UsageError) else None
        raise refusal from None


def _misuse(error: click.UsageError) -> str:
    match error:
        case click.NoSuchOption(possibilities=[_, *_] as near):
            return tr(
                "There is no option {option}. Did you mean {near}?",
                option=error.option_name,
                near=", ".join(near),
            )
        case click.NoSuchOption():
            return tr("There is no option {option}.", option=error.option_name)
        case click.MissingParameter(param=click.Parameter(human_readable_name=name)):
            return tr("{argument} is missing.", argument=name.rstrip("."))
        case click.BadParameter(param=click.Parameter(opts=[option, *_])):
            return tr("Invalid value for {option}: {reason}", option=option, reason=error.message)
    return error.format_message()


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
