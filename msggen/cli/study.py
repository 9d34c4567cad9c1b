"""`msggen study`"""

import math
import re
from importlib.util import find_spec
from typing import Any

import click

from msggen.cli import options
from msggen.cli.logs.options import say
from msggen.errors import UsageError


@click.command(context_settings={"show_default": True})
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--store", required=True, metavar="PATH|URL", help="Where the answers are kept.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option(
    "--consent",
    multiple=True,
    metavar="[LOCALE=]FILE",
    help="The text that participants agree to. Repeat it to give one for each locale.",
)
@click.option(
    "--completion-url",
    metavar="URL",
    help="Where those who finish are sent. {id} stands for their id at the panel.",
)
@click.option(
    "--id-parameter", default="PROLIFIC_PID", metavar="NAME", help="Where a link has that id."
)
@click.option(
    "--participants", type=click.IntRange(0), default=1000, help="The most that the store may hold."
)
@click.option(
    "--minutes", type=click.FloatRange(0, 120, min_open=True), default=10, help="The time limit."
)
@click.option("--rounds", type=click.IntRange(2, 1000), default=120, help="The most places.")
@options.channels_option
@click.option(
    "--costs",
    type=click.Path(exists=True, dir_okay=False),
    help="Where the adaptive half starts, as fit writes it.",
)
@click.option(
    "--locale", metavar="NAME", help="The language that the page opens in, if not the browser's."
)
@options.language_option
@options.encoding_option
@click.option("--report", is_flag=True, help="Serve nothing, and pool the answers in the store.")
@click.option("--output", "-o", metavar="FILE", help="With --report: write the times as CSV.")
@click.option(
    "--plot", metavar="FILE", help="With --report: draw each person's gain as .png, .svg or .pdf."
)
@options.json_option
def study(report: bool, output: str | None, plot: str | None, as_json: bool, **given: Any) -> None:
    """Serve browsers a study of whether adapting helps.

    Participants find places in each FILE, or in short texts that anyone can read. They choose
    among --channels, which are all four by default.

    \b
    Examples:
      msggen study --store study.db --consent consent.txt
      msggen study --store study.db --report --plot gains.png
    """
    if not report:
        if output or plot or as_json:
            raise UsageError("--output, --plot and --json belong to the report. Add --report.")
        _serve(**given)
        return
    if given["files"]:
        raise UsageError("The report is about everyone in --store, so it takes no FILE.")
    from msggen.analysis.study.reporting import study_report

    pooled = study_report(given["store"], output=output, plot=plot)
    if as_json:
        options.print_json(pooled.to_dict())
    else:
        for line in pooled.lines(given["locale"] or "en"):
            say(line)
    for path in filter(None, (output, plot)):
        say(f"Wrote {path}.", err=True)


def _serve(
    files: tuple[str, ...],
    store: str,
    port: int,
    host: str,
    consent: tuple[str, ...],
    id_parameter: str,
    channels: list[str] | None,
    costs: str | None,
    locale: str | None,
    language: str | None,
    encoding: str | None,
    **limits: Any,
) -> None:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise UsageError('A study in browsers needs the extra "web": pip install "msggen[web]".')
    from msggen.agent import Agent
    from msggen.analysis.evaluation.policies import checked_policies
    from msggen.reference import CHANNELS, channel_set
    from msggen.source import Program
    from msggen.store.store import Store
    from msggen.web import server
    from msggen.web.sittings import WebStudy, places_in
    from msggen.wording.locale import locale_named

    if math.isnan(limits["minutes"]):
        raise UsageError("--minutes is a number above 0.")
    if (url := limits["completion_url"]) is not None and not re.fullmatch(r"https?://\S+", url):
        raise UsageError("--completion-url is a whole address, which starts with https://.")
    consents, locale = _consents(consent), locale and locale_named(locale).name
    if locale and locale not in consents:
        raise UsageError(f"The study is offered in {', '.join(consents)}, and not in {locale}.")
    offered = sorted(channel_set(CHANNELS if channels is None else channels))
    start: Any = None if costs is None else checked_policies(costs)[costs]
    programs = [Program.read(file, encoding, language) for file in files]
    # What would fail a participant fails now, before there is a store.
    Agent(costs=start)
    for program in programs:
        places_in(program)
    with server.listen(host, port) as listener, Store(store) as opened:
        served = WebStudy(opened, programs, consents, offered, costs=start, **limits)
        app = server.make_app(served, locale, id_parameter)
        shown = f"[{host}]" if ":" in host else host
        say(f"The study is at http://{shown}:{listener.getsockname()[1]}/")
        say("Stop it with Ctrl+C. For the result so far, add --report.", err=True)
        server.run(app, listener)


def _consents(given: tuple[str, ...]) -> dict[str, str]:
    """Each locale on offer, with its text. A file that names no locale serves all the others."""
    from msggen.locales import LOCALES
    from msggen.output.words import own_words
    from msggen.source import Program
    from msggen.wording.locale import locale_named

    if not given:
        return {name: own_words(name, "study.toml")["page"]["consent"] for name in LOCALES}
    texts = {}
    for each in given:
        named = re.fullmatch(r"(\w\w(?:[-_]\w\w)?)=(.+)", each)
        locale, file = (locale_named(named[1]).name, named[2]) if named else ("", each)
        if locale in texts:
            raise UsageError(f"{file} is a second consent text. Name its locale, as in es={file}.")
        texts[locale] = Program.read(file, language="text").text.strip()
        if not texts[locale]:
            raise UsageError(f"The consent text {file} is empty.")
    return {name: text for name in LOCALES if (text := texts.get(name, texts.get("")))}
