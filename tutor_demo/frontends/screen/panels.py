"""Everything on the screen but the program: bars, the tutor's words and dialogs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from prompt_toolkit.utils import get_cwidth

from tutor_demo.dialogs.forms import Action, Command, Menu, Notice, Prompt
from tutor_demo.frontends.screen.keymap import key_of
from tutor_demo.frontends.screen.rows import wrap_words
from tutor_demo.frontends.screen.source import Drawn, Fragments


@dataclass
class Buttons(Drawn):
    """A row in which a click does something: `actions` has one for each character."""

    actions: Sequence[Action] = ()


def _paragraph(text: str, width: int, style: str = "") -> list[Drawn]:
    rows = wrap_words(text, max(width - 2, 1)) if text else ()
    return [Drawn([("", " "), (style, row)]) for row in rows]


def bar(left: str, right: str, width: int) -> Drawn:
    """A bar with text at each end. The right text is left out if both do not fit."""
    text = " " + next(wrap_words(left, max(width - 1, 1)))
    room = width - get_cwidth(text)
    filler = f"{right} ".rjust(room) if len(right) + 2 <= room else " " * room
    return Drawn([("class:bar", text + filler)])


def aside_rows(asides: Sequence[str], width: int) -> list[Drawn]:
    return _paragraph("\n".join(asides), width, "class:key")


def notice_rows(notice: Notice, width: int, usual: int) -> list[Drawn]:
    """The rows of a notice. A tip is left out if it alone would make the panel grow."""
    words = _paragraph(notice.headline, width, "class:headline") + _paragraph(notice.detail, width)
    tip = _paragraph(notice.tip, width, "class:tip")
    if not notice.detail and len(words) + len(tip) > usual:
        tip = []
    return words + [Drawn([])] * (usual - len(words) - len(tip)) + tip


def menu_rows(menu: Menu, width: int, choose: Callable[[Action], None]) -> tuple[list[Drawn], int]:
    """The rows, and which of them has the chosen option."""
    code = "\n".join(f"{line.line:>3}  {line.text}" for line in menu.lines)
    rows = _paragraph(menu.text, width) + _paragraph(code, width)
    if rows and menu.options:
        rows.append(Drawn([]))
    first = len(rows)
    for at, option in enumerate(menu.options):
        key = f"{option.key.upper()}  " if option.key.isalpha() else ""
        label = next(wrap_words(option.label, max(width - 7, 1)))
        pointer, style = (" > ", "class:chosen") if at == menu.chosen else ("   ", "")
        fragments = [("", pointer), ("class:key", key), (style, label), ("", " ")]
        rows.append(Buttons(fragments, actions=[partial(choose, option.action)]))
    return rows, first + menu.chosen if menu.options else 0


def prompt_rows(prompt: Prompt, width: int) -> list[Drawn]:
    typed = _paragraph(f"> {prompt.typed}", width, "class:headline")
    typed[-1].fragments.append(("", " "))
    return _paragraph(prompt.text, width) + typed


def key_rows(buttons: Sequence[tuple[str, str, Action]], width: int) -> list[Drawn]:
    """Keys with their labels, in as many rows as they need."""
    rows: list[tuple[Fragments, list[Action]]] = []
    for key, label, action in buttons:
        size = len(f"{key} {label}")
        if not rows or len(rows[-1][1]) + size > width:
            rows.append(([], []))
        rows[-1][0].extend([("class:key", key), ("", f" {label}  ")])
        rows[-1][1].extend([action] * (size + 2))
    return [Buttons(fragments, actions=actions) for fragments, actions in rows]


def command_buttons(commands: Sequence[Command]) -> list[tuple[str, str, Action]]:
    return [(key_of(c.name), c.label, c.action) for c in commands if c.label]
