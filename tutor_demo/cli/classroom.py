"""`msggen-tutor class`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from tutor_demo.cli.guard import Guarded, Refusal, safe
from tutor_demo.cli.help import option
from tutor_demo.cli.options import LOCALE
from tutor_demo.locales import Sentence, tr

if TYPE_CHECKING:
    from msggen import Store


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
        "msggen-tutor class --store class.db --code ada",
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
    "--code",
    "user",
    metavar="USER",
    help=Sentence("Show the program that this learner is stuck on."),
)
@option(
    "--csv", "as_csv", is_flag=True, help=Sentence("Print the learners (or --mistakes) as CSV.")
)
@option("--json", "as_json", is_flag=True, help=Sentence("Print both tables as JSON."))
@LOCALE
def classroom(
    store: str | None, mistakes: bool, user: str | None, as_csv: bool, as_json: bool
) -> None:
    if as_csv and as_json:
        raise Refusal(tr("Choose either --csv or --json."))
    if user is not None and (as_csv or mistakes):
        raise Refusal(tr("--code goes with neither --csv nor --mistakes."))
    from msggen import Store, default_store
    from tutor_demo.course import class_tables
    from tutor_demo.course.class_report import class_report

    with Store(default_store() if store is None else store, mode="read") as opened:
        if user is not None:
            _show_code(opened, user, as_json)
            return
        report = class_report(opened)
    if as_json:
        click.echo(json.dumps(asdict(report), indent=2))
    elif as_csv:
        click.echo(class_tables.as_csv(report, mistakes=mistakes), nl=False)
    else:
        class_tables.show(report, only_mistakes=mistakes)


def _show_code(store: "Store", user: str, as_json: bool) -> None:
    from tutor_demo.course.class_report import unfinished_work
    from tutor_demo.course.class_tables import listing

    work = unfinished_work(store, user)
    if not work and user not in store.users():
        raise Refusal(safe(tr("Nobody in this store is called {user}.", user=user)))
    if as_json:
        click.echo(json.dumps([asdict(row) | {"program": code} for row, code in work], indent=2))
    elif work:
        click.echo("\n\n".join("\n".join(listing(row, code)) for row, code in work))
    else:
        click.echo(safe(tr("{user} has no unfinished lesson.", user=user)))
