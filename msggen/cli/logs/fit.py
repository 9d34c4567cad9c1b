"""`msggen fit`"""

import json

import click

from msggen.cli import options
from msggen.cli.logs.options import log_named, report_skipped, say, skip_bad_option


@click.command()
@click.argument("log")
@click.option("--output", "-o", metavar="FILE", default="-", help="[default: standard output]")
@skip_bad_option
@options.json_option
def fit(log: str, output: str, skip_bad: bool, as_json: bool) -> None:
    """Fit starting costs for new users to a log of many.

    The result is always JSON, from feature name to seconds. Give it to Agent(costs=...) or to
    evaluate --learner.

    \b
    Example:
      msggen fit log.jsonl --output costs.json
    """
    from msggen.analysis.evaluation.fitting import fit_log
    from msggen.store.reading import Log
    from msggen.store.writing import write_file

    with log_named(log) as path, Log(path, skip_bad) as source:
        costs = fit_log(source)
    report_skipped(source.skipped)
    if output == "-":
        options.print_json(costs)
    else:
        write_file(output, [json.dumps(costs, indent=2).encode(), b"\n"], log)
        say(f"Wrote {output}.", err=True)
