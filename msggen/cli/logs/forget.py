"""`msggen forget`"""

import click

from msggen.cli import options
from msggen.cli.logs.options import say, store_option
from msggen.errors import UsageError
from msggen.plurals import plural


@click.command()
@store_option
@click.option("--user", metavar="NAME", required=True, help="The person to erase.")
@options.json_option
def forget(store: str, user: str, as_json: bool) -> None:
    """Erase one person's profiles, turns, programs and lesson work.

    This cannot be undone. Logs that were exported earlier are not touched.

    \b
    Example:
      msggen forget --store tutor.db --user ada
    """
    from msggen.store.store import Store, erase

    if (turns := erase(store, user)) is None:
        with Store(store, "read") as opened:  # A study adds a code to a panel's id.
            longer = [repr(name) for name in opened.users() if name.startswith(f"{user}-")]
        hint = f" Do you mean {' or '.join(longer[:10])}?" if longer else ""
        raise UsageError(f"The store has no user {user!r}, so nothing was erased.{hint}")
    if as_json:
        options.print_json({"user": user, "turns": turns})
    else:
        say(f"Erased {user} and their {plural(turns, 'turn')}.")
