"""The command `msggen-tutor`. Each part imports what it needs when it runs."""

import io
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from msggen import Error

_HELP = {"help_option_names": ["-h", "--help"]}
_FILE = click.Path(path_type=Path, readable=False)
_ENCODING = click.option("--encoding", help="The file's encoding, if it is detected wrongly.")
_SESSION_OPTIONS = (
    click.option("--user", default="default", show_default=True, help="Who is learning."),
    click.option("--store", help="A file or postgresql:// URL. [default: in your data folder]"),
    click.option(
        "--learner", default="robust-caw", show_default=True, help="Such as fixed or cau."
    ),
    click.option(
        "--grammar", default="full", show_default=True, help="full, basic or a .lark file."
    ),
    click.option(
        "--channels",
        metavar="A,B|none",
        default="highlight,arrow,line_numbers",
        show_default=True,
        help="Any of highlight, blink, arrow and line_numbers, or none for words alone.",
    ),
    click.option("--explore", default=0.0, help="For studies: the share of random choices."),
    click.option("--speak", is_flag=True, help="Say messages aloud, with espeak-ng or say."),
    click.option("--plain", is_flag=True, help="Line by line, for screen readers and pipes."),
    _ENCODING,
)


def _session_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SESSION_OPTIONS):
        command = option(command)
    return command


class _Refusal(click.ClickException):
    exit_code = 2


class _Guarded(click.Command):
    """Bad input ends in one clear message and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except Error as error:
            raise _Refusal(_safe(str(error))) from None
        except KeyboardInterrupt:
            ctx.exit(130)


class _TutorCommand(_Guarded):
    """The tutor, unless the first word names another command."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **named: Any) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        if words and words[0] in _COMMANDS:
            named["prog_name"] = f"msggen-tutor {words[0]}"
            return _COMMANDS[words[0]].main(words[1:], **named)
        return super().main(args, *more, **named)


def _safe(text: str) -> str:
    from msggen import displayable

    return "\n".join(map(displayable, text.split("\n")))


@click.command(cls=_TutorCommand, context_settings=_HELP)
@click.argument("file", required=False)
@_session_options
@click.option(
    "--clock",
    type=click.Choice(["reach", "query"]),
    default="reach",
    show_default=True,
    help="Time a message until its place is reached, or until the next query as in the paper.",
)
@click.version_option(package_name="msggen")
def main(file: str | None, clock: str, **options: Any) -> None:
    """Edit a Pascal FILE with a tutor that points at mistakes. With no FILE, take the lessons.

    \b
    Other commands, each with its own --help:
      msggen-tutor drill [FILE]   practise finding places
      msggen-tutor check FILE     list the mistakes, for scripts and teachers

    \b
    Example:
      msggen-tutor hello.pas --user ada
    """
    if file in _COMMANDS:
        raise _Refusal(f'Put "{file}" before the options. For a file of that name, use ./{file}.')
    from tutor_demo.launch import Launch

    Launch(**options).tutor(None if file is None else Path(file), by_query=clock == "query")


@click.command(cls=_Guarded, context_settings=_HELP)
@click.argument("file", required=False, type=_FILE)
@_session_options
@click.option(
    "--rounds", type=click.IntRange(1), default=20, show_default=True, help="How many places."
)
@click.option("--seed", type=int, help="Repeat the same places.")
def drill(file: Path | None, rounds: int, seed: int | None, **options: Any) -> None:
    """Find the places that are named in FILE, or in a sample, and see what is learned about you.

    \b
    Example:
      msggen-tutor drill hello.pas --user ada
    """
    from tutor_demo.launch import Launch

    Launch(**options).drill(file, rounds, seed)


@click.command(cls=_Guarded, context_settings=_HELP)
@click.argument("file", type=_FILE)
@_ENCODING
@click.option("--json", "as_json", is_flag=True, help="Print the mistakes as JSON.")
def check(file: Path, encoding: str | None, as_json: bool) -> None:
    """List the mistakes in FILE, the likeliest first. No other program is started.

    Exits 0 if it is clean, 1 on mistakes, 2 on bad input and 3 if it is beyond the checker.

    \b
    Example:
      msggen-tutor check hello.pas --json
    """
    from msggen import Program
    from tutor_demo import checker
    from tutor_demo.wording import in_full

    report = checker.check(Program.read(file, encoding))
    rows = [
        {
            "code": finding.code,
            "line": finding.span.line,
            "column": finding.span.column,
            "length": len(finding.span.text),
            "text": in_full(finding),
        }
        for finding in report.findings
    ]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    else:
        for row in rows:
            click.echo(_safe("{}:{line}:{column}: {text} [{code}]".format(file, **row)))
    if report.declined:
        click.echo(_safe(f"{file}: not checked. {report.declined}"), err=as_json)
    elif not rows and not as_json:
        click.echo(_safe(f"{file}: no mistakes found."))
    sys.exit(3 if report.declined else 1 if rows else 0)


_COMMANDS = {"drill": drill, "check": check}
