"""The list of commands. Each imports what it needs when it runs, so `--help` is quick."""

import click

from msggen.cli.describe import describe
from msggen.cli.explain import explain
from msggen.cli.guard import GuardedGroup
from msggen.cli.logs.evaluate import evaluate
from msggen.cli.logs.export import export
from msggen.cli.logs.fit import fit
from msggen.cli.logs.forget import forget
from msggen.cli.logs.profile import profile
from msggen.cli.logs.replay import replay
from msggen.cli.mentions import mentions
from msggen.cli.resolve import resolve
from msggen.cli.serve import serve
from msggen.cli.simulate import simulate
from msggen.cli.study import study


@click.group(cls=GuardedGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="msggen")
def main() -> None:
    """Point at places in programs, and learn how each person finds them fastest.

    \b
    Example:
      msggen describe hello.pas wolrd
    """


for command in (
    describe,
    resolve,
    mentions,
    explain,
    serve,
    simulate,
    study,
    profile,
    forget,
    export,
    replay,
    evaluate,
    fit,
):
    main.add_command(command)
