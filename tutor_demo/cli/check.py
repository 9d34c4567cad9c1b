"""`msggen-tutor check`."""

import json
import sys
from pathlib import Path

import click

from tutor_demo.cli.guard import Guarded, safe
from tutor_demo.cli.options import ENCODING, FILE, HELP


@click.command(cls=Guarded, context_settings=HELP)
@click.argument("file", type=FILE)
@ENCODING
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
            click.echo(safe("{}:{line}:{column}: {text} [{code}]".format(file, **row)))
    if report.declined:
        click.echo(safe(f"{file}: not checked. {report.declined}"), err=as_json)
    elif not rows and not as_json:
        click.echo(safe(f"{file}: no mistakes found."))
    sys.exit(3 if report.declined else 1 if rows else 0)
