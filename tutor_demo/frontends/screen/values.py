"""The values of a step, in a column beside the program."""

import re
from itertools import zip_longest

from prompt_toolkit.utils import get_cwidth

from tutor_demo.frontends.screen.rows import wrap_words
from tutor_demo.frontends.screen.source import Drawn
from tutor_demo.locales import tr
from tutor_demo.tracing import Step

_MOST_ROWS_FOR_A_VALUE = 3


def width_for_values(width: int) -> int:
    """On a narrow screen there is no column. The panel still says what changed."""
    return width // 3 if width >= 60 else 0


def with_values(source: list[Drawn], step: Step, width: int, bar: str) -> list[Drawn]:
    """What the step stored is marked, and comes first if there is no room for everything."""
    own_width = width_for_values(width)
    stored = {re.split(r"[.\[^]", name)[0] for name in step.stored}
    rows = [
        (
            "class:headline" if value.name in stored else "",
            "*" if value.name in stored else " ",
            row,
        )
        for value in step.values.values()
        for row in _rows_of(f"{value.name} = {value.shown}", own_width - 3)
    ]
    if len(rows) > len(source):
        rows.sort(key=lambda row: not row[0])
        rows[len(source) - 1 :] = [("class:tip", " ", tr("(there are more)"))]
    joined = []
    for drawn, (style, sign, text) in zip_longest(source, rows, fillvalue=("", " ", "")):
        assert isinstance(drawn, Drawn)
        gap = " " * (width - own_width - sum(get_cwidth(text) for _, text in drawn.fragments))
        beside = [("class:gutter", gap + bar), (style, f"{sign}{text}")]
        joined.append(Drawn([*drawn.fragments, *beside], drawn.offsets))
    return joined


def _rows_of(text: str, width: int) -> list[str]:
    first, *others = wrap_words(text, width - 2)
    rows = [first, *(f"  {row}" for row in others)]
    if len(rows) > _MOST_ROWS_FOR_A_VALUE:
        rows[_MOST_ROWS_FOR_A_VALUE - 1 :] = [rows[_MOST_ROWS_FOR_A_VALUE - 1][: width - 3] + "..."]
    return rows
