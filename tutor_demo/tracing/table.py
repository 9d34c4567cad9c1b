"""The table of `run --trace`: each step, and what changed."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from tutor_demo.checker.report import printable
from tutor_demo.locales import tr_in
from tutor_demo.tracing.steps import Step, Trace
from tutor_demo.tracing.telling import left_out

# Of a run that is too long to be kept whole, a person reads still less.
_FIRST_ROWS, _LAST_ROWS = 100, 30
_LONGEST_CODE = 32
_MOST_CHANGES = 8
_GUTTER = "  "


def table_of(trace: Trace, width: int) -> Iterator[str]:
    """With a column for each variable, as by hand, if that fits in the width."""
    first, last = trace.steps, trace.steps[:0]
    if trace.gap is not None:
        first, last = trace.steps[: trace.gap][:_FIRST_ROWS], trace.steps[trace.gap :][-_LAST_ROWS:]
    steps = [*first, *last]
    names = list(dict.fromkeys(name for step in steps for name in step.stored))
    fits = len(names) <= _MOST_CHANGES
    lines = _lines(steps, names, [[s.stored.get(n, "") for n in names] for s in steps if fits])
    if not fits or max(map(cell_len, lines)) > width:
        lines = _lines(steps, [tr_in("table", "What changed")], [[_changes(s)] for s in steps])
    yield from lines[: len(first) + 1]
    if trace.gap is not None:
        yield f"... {left_out(trace.total - len(steps))}"
    yield from lines[len(first) + 1 :]


def _lines(steps: Sequence[Step], names: list[str], values: list[list[str]]) -> list[str]:
    heads = [tr_in("table", "Step"), tr_in("table", "Line"), tr_in("table", "Statement")]
    rows = [[*heads, *names, tr_in("table", "Result")]]
    for step, cells in zip(steps, values, strict=False):
        code = "  " * min(step.call.depth, 4) + printable(step.span.text)
        code = code if len(code) <= _LONGEST_CODE else f"{code[: _LONGEST_CODE - 3]}..."
        rows.append([str(step.number), str(step.span.line), code, *cells, _result(step)])
    # One long cell does not push all the other rows apart.
    widths = [min(max(map(cell_len, column)), _LONGEST_CODE) for column in zip(*rows, strict=True)]
    return [_GUTTER.join(map(_padded, row, widths)).rstrip() for row in rows]


def _padded(cell: str, width: int) -> str:
    return set_cell_size(cell, max(width, cell_len(cell)))


def _as_printed(text: str) -> str:
    """Its blanks are kept, since they may be the mistake."""
    text = text.removesuffix("\n").replace("\n", " ")
    ellipsis = "..." if len(text) > 2 * _LONGEST_CODE else ""
    return f'"{text[: 2 * _LONGEST_CODE]}{ellipsis}"'


def _changes(step: Step) -> str:
    changes = [f"{name} = {text}" for name, text in step.stored.items()]
    return ", ".join(changes[:_MOST_CHANGES] + ["..."] * (len(changes) > _MOST_CHANGES))


def _result(step: Step) -> str:
    parts = []
    if not step.is_finished:
        parts.append(tr_in("table", "did not finish"))
    elif step.kind in ("for", "for_in"):
        parts += [] if step.outcome else [tr_in("table", "the loop ends")]
    elif isinstance(step.outcome, bool):
        parts.append(tr_in("table", "true") if step.outcome else tr_in("table", "false"))
    elif step.outcome is not None:
        parts.append(f"{printable(step.outcome)}:" if step.outcome else tr_in("table", "no branch"))
    if step.printed:
        parts.append(tr_in("table", "prints {text}", text=_as_printed(step.printed)))
    return "; ".join(parts)
