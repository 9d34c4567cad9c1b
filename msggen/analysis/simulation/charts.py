"""A simulation's report, drawn in the terminal or in a picture file."""

from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from msggen.analysis.simulation.reports import Report
from msggen.errors import UsageError
from msggen.learners.checks import Array

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEIGHT, _WIDTH, _AXIS = 12, 60, 9
# Each curve has a sign as well as a colour, for pipes and for readers who miss colour.
_PENS = tuple(zip("*ox+#@%=&$~^", cycle(("cyan", "yellow", "magenta", "green", "red", "blue"))))
_FORMATS = (".png", ".svg", ".pdf")


def _smoothed(report: Report) -> tuple[Array, list[Array]]:
    """The turns and each curve, as the means of at most `report.points` runs of neighbours."""
    curves = list(report.curves.values())
    whole = np.array([np.arange(1, len(curves[0]) + 1), *curves])
    runs = np.array_split(whole, min(report.points, whole.shape[1]), axis=1)
    turns, *means = np.array([run.mean(axis=1) for run in runs]).T
    return turns, means


def show(report: Report, console: Console) -> None:
    console.print(Text(report.title, "bold"))
    console.print(Text(f"\n{report.measure}"))
    for line in _chart(report, max(min(_WIDTH, console.width - _AXIS - 1), 10)):
        console.print(line)
    head, *rows = report.table
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for column, name in enumerate(head):
        table.add_column(Text(name), justify="right" if column else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    console.print(table)


def _chart(report: Report, width: int) -> list[Text]:
    last = len(next(iter(report.curves.values())))
    turns, curves = _smoothed(report)
    columns = [np.interp(np.linspace(1, last, width), turns, curve) for curve in curves]
    top = max(values.max() for values in columns) or 1.0
    grid = [[(" ", "")] * width for _ in range(_HEIGHT + 1)]
    for values, pen in reversed(list(zip(columns, _PENS, strict=False))):
        for column, value in enumerate(values):
            grid[round(_HEIGHT * value / top)][column] = pen
    lines = []
    for level in range(_HEIGHT, -1, -1):
        label = "" if level % 4 else f"{top * level / _HEIGHT:.{2 if top < 100 else 0}f}"
        lines.append(Text.assemble(f"{label:>{_AXIS - 2}} |", *grid[level]))
        lines[-1].rstrip()
    legend = [
        Text(f"{sign} {name}", colour)
        for name, (sign, colour) in zip(report.curves, _PENS, strict=False)
    ]
    indent = " " * (_AXIS - 1)
    return [
        *lines,
        Text(f"{indent}+{'-' * width}"),
        Text(f"{indent} 1{f'{report.unit} {last:,}':>{width - 1}}"),
        Text(f"{indent} ") + Text("   ").join(legend),
    ]


def check_plot(file: str) -> None:
    """Refuse, before a long run, a plot that could not be made."""
    path = Path(file)
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"The plot's name must end in {', '.join(_FORMATS)}, unlike {file!r}.")
    if not path.parent.is_dir():
        raise UsageError(f"Cannot write {file}: there is no folder {path.parent}.")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise UsageError("A plot needs matplotlib. Install it: pip install matplotlib") from None


def plot(report: Report, file: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), dpi=150, layout="constrained")
    axes = figure.subplots()
    turns, curves = _smoothed(report)
    for name, curve, dashes in zip(report.curves, curves, cycle(("-", "--", "-.", ":"))):
        axes.plot(turns, curve, dashes, label=name)
    axes.set(title=report.title, xlabel=report.unit.capitalize(), ylabel=report.measure)
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.3)
    axes.legend()
    save_plot(figure, file)


def save_plot(figure: "Figure", file: str) -> None:
    try:
        figure.savefig(file)
    except OSError as error:
        raise UsageError(f"Cannot write {file}: {error.strerror}.") from None
