"""`msggen-tutor class`."""

import json

import click

from tutor_demo.cli.guard import Guarded, Refusal
from tutor_demo.cli.help import option
from tutor_demo.cli.options import LOCALE
from tutor_demo.locales import Sentence, tr


@click.command(
    "class",
    cls=Guarded,
    about=[
        Sentence(
            "Show who has passed which lessons, who is stuck on what, and the commonest mistakes."
        ),
        Sentence(
            "The learners start the tutor with the same --store, and each with their own --user."
        ),
    ],
    examples=[
        "msggen-tutor class --store class.db",
        "msggen-tutor class --store class.db --csv > progress.csv",
    ],
)
@option(
    "--store", help=Sentence("The class's file or postgresql:// URL. [default: your own store]")
)
@option(
    "--mistakes", is_flag=True, help=Sentence("Give only the commonest mistakes, and all of them.")
)
@option(
    "--csv", "as_csv", is_flag=True, help=Sentence("Print the learners (or --mistakes) as CSV.")
)
@option("--json", "as_json", is_flag=True, help=Sentence("Print both tables as JSON."))
@LOCALE
def classroom(store: str | None, mistakes: bool, as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise Refusal(tr("Choose either --csv or --json."))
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
