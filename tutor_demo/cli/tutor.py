"""`msggen-tutor` itself, and the list of its other commands."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tutor_demo.cli.check import check
from tutor_demo.cli.check_course import check_course
from tutor_demo.cli.classroom import classroom
from tutor_demo.cli.drill import drill
from tutor_demo.cli.guard import Guarded, Refusal
from tutor_demo.cli.help import DescribedOption, option
from tutor_demo.cli.lsp import lsp
from tutor_demo.cli.options import FILE, session_options
from tutor_demo.cli.run import run
from tutor_demo.cli.study import study
from tutor_demo.locales import Sentence, tr

_COMMANDS = {
    "drill": drill,
    "study": study,
    "check": check,
    "run": run,
    "class": classroom,
    "check-course": check_course,
    "lsp": lsp,
}
_PURPOSES = {
    "drill [FILE]": Sentence("practise finding places"),
    "study [FILE]": Sentence("measure whether adapting helps you"),
    "check PATH...": Sentence("list the mistakes, for scripts and teachers"),
    "run FILE": Sentence("compile and run, and point at any failure"),
    "class": Sentence("show how far a class has come in the lessons"),
    "check-course PATH": Sentence("check a course of your own"),
    "lsp": Sentence("check as you type in your own editor"),
}


class _TutorCommand(Guarded):
    """The tutor, unless the first word names another command."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **named: Any) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        if words and words[0] in _COMMANDS:
            named["prog_name"] = f"msggen-tutor {words[0]}"
            return _COMMANDS[words[0]].main(words[1:], **named)
        return super().main(args, *more, **named)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        with formatter.section(tr("Other commands, each with its own --help")):
            formatter.write_dl([(f"msggen-tutor {use}", why()) for use, why in _PURPOSES.items()])


@click.command(
    cls=_TutorCommand,
    about=[
        Sentence(
            "Edit a Pascal FILE with a tutor that points at mistakes. With no FILE, take the "
            "lessons."
        )
    ],
    examples=["msggen-tutor hello.pas --user ada"],
)
@click.argument("file", required=False)
@option(
    "--lessons",
    type=FILE,
    metavar="FILE",
    help=Sentence("A teacher's own course: a TOML file or a folder."),
)
@session_options
@click.option("--clock", type=click.Choice(["reach", "query"]), default="reach", hidden=True)
@click.version_option(
    package_name="msggen", cls=DescribedOption, help=Sentence("Show the version.")
)
def main(file: str | None, lessons: Path | None, clock: str, **options: Any) -> None:
    if file in _COMMANDS:
        raise Refusal(
            tr(
                'Put "{command}" before the options. For a file of that name, use ./{command}.',
                command=file,
            )
        )
    if file == "-":
        raise Refusal(
            tr(
                "The tutor saves your edits, so it needs a file and not standard input. "
                'To check standard input, use "msggen-tutor check -". '
                "For a file of that name, use ./-."
            )
        )
    if file is not None and lessons is not None:
        raise Refusal(tr("Give either a FILE to edit or --lessons, but not both."))
    from tutor_demo.cli.launch import Launch

    if file is None:
        Launch(**options).course(lessons, until_next_query=clock == "query")
    else:
        Launch(**options).tutor(Path(file), until_next_query=clock == "query")
