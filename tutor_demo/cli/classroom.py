"""`msggen-tutor class`."""

import json

import click

from tutor_demo.cli.guard import Guarded, Refusal
from tutor_demo.cli.options import HELP, LOCALE


@click.command("class", cls=Guarded, context_settings=HELP)
@click.option("--store", help="The class's file or postgresql:// URL. [default: your own store]")
@click.option("--mistakes", is_flag=True, help="Give only the commonest mistakes, and all of them.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the learners (or --mistakes) as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print both tables as JSON.")
@LOCALE
def classroom(store: str | None, mistakes: bool, as_csv: bool, as_json: bool) -> None:
    """Show who has passed which lessons, who is stuck on what, and the commonest mistakes.

    The learners start the tutor with the same --store, and each with their own --user.

    \b
    Examples:
      msggen-tutor class --store class.db
      msggen-tutor class --store class.db --csv > progress.csv
    """
    if as_csv and as_json:
        raise Refusal("Choose either --csv or --json.")
    from dataclasses import asdict

    from msggen import Store, default_store
    from tutor_demo.course import class_tables
    from tutor_demo.course.class_report import class_report

    with Store(default_store() if store is None else store, mode="read") as opened:
        report = class_report(opened)
    if as_json:
        click.echo(json.dumps(asdict(report), indent=2))
    elif as_csv:
        click.echo(class_tables.as_csv(report, mistakes=mistakes), nl=False)
    else:
        class_tables.show(report, only_mistakes=mistakes)
