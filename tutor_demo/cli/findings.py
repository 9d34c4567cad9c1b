"""A finding as `check` and `run` print it: a row of JSON, a line, and on a terminal the source."""

import sys
from collections.abc import Iterator
from typing import TypedDict

import click

from msggen import Program, Span
from tutor_demo.checker import Finding
from tutor_demo.cli.guard import safe, safe_line
from tutor_demo.locales import tr

_MOST_LINES = 6
_CHARACTERS_EACH_SIDE = 40
_TAB = "    "


class Row(TypedDict):
    code: str
    line: int
    column: int
    length: int
    text: str
    file: str
    severity: str
    replacement: str | None


def row_of(finding: Finding, name: str) -> Row:
    """`name` is that of the program. A finding in a unit has a file of its own."""
    from tutor_demo.pointing.findings import in_full  # a clean program needs no search for phrases

    return Row(
        code=finding.code,
        line=finding.span.line,
        column=finding.span.column,
        length=len(finding.span.text),
        text=in_full(finding) if _has_place(finding) else finding.explanation,
        file=str(finding.file or name),
        severity=finding.severity,
        replacement=finding.replacement,
    )


def print_finding(finding: Finding, name: str, *, err: bool = False) -> None:
    row = row_of(finding, name)
    is_warning = finding.severity == "warning"
    colour = "yellow" if is_warning else "red"
    place = click.style(safe_line("{file}:{line}:{column}:".format_map(row)), bold=True)
    label = click.style(" " + tr("warning:"), colour) if is_warning else ""
    lines = [f"{place}{label} {safe(row['text'])} [{finding.code}]"]
    if (sys.stderr if err else sys.stdout).isatty() and _has_place(finding):
        lines += _marked(finding.span, " ", "^", colour)
        if fix := finding.fix:
            mended = Program(fix.apply()).span(fix.span.start, fix.span.start + len(fix.text))
            lines += _marked(mended, "+", "", "green")
        lines.append("")
    click.echo("\n".join(lines), err=err)


def _has_place(finding: Finding) -> bool:
    """A failed test may have none. It then lies at the very start, and has no repair."""
    return bool(finding.span.end or finding.repair)


def _marked(span: Span, sign: str, stroke: str, colour: str) -> Iterator[str]:
    """The span's lines with the span in colour and, given a stroke, underlined with it."""
    from rich.cells import cell_len

    program = span.program
    numbers = range(span.line, program.span(span.end, span.end).line + 1)
    for number in numbers[:_MOST_LINES]:
        line = program.line(number)
        start, end = max(span.start, line.start), min(span.end, line.end)
        # Reversed, so that a long stretch keeps its end, which is next to the span.
        before = _shown(program.text[line.start : start][::-1])[::-1]
        inside, after = _shown(program.text[start:end]), _shown(program.text[end : line.end])
        yield f"{sign}{number:>5} | {before}{click.style(inside, colour, bold=True)}{after}"
        if stroke:
            underline = click.style(stroke * max(cell_len(inside), 1), colour, bold=True)
            yield f"{'':>6} | {' ' * cell_len(before)}{underline}"
    if len(numbers) > _MOST_LINES:
        yield f"{'...':>6} |"


def _shown(text: str) -> str:
    """The start of a piece of a line, fit for the terminal."""
    if len(text) > 2 * _CHARACTERS_EACH_SIDE:
        text = f"{text[:_CHARACTERS_EACH_SIDE]}..."
    return safe_line(text.replace("\t", _TAB))
