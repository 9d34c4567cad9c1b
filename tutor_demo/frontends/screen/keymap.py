"""The keys of the commands. Each function key has a Ctrl key too, as some terminals take it."""

from collections.abc import Sequence

from tutor_demo.dialogs.forms import Command
from tutor_demo.locales import Sentence, tr
from tutor_demo.talk.listening import EXAMPLES

KEYS = {
    "confirm": ("enter",),
    "check": ("f2", "c-w"),
    "again": ("f3", "c-e"),
    "hint": ("f4", "c-t"),
    "fix": ("c-f", "f10"),
    "run": ("f5", "c-r"),
    "ask": ("c-@", "c-_"),
    "step": ("c-u", "f11"),
    "next": ("right",),
    "back": ("left",),
    "first": ("home",),
    "last": ("end",),
    "values": ("tab",),
    "leave": ("escape",),
    "go": ("f6", "c-g"),
    "me": ("f7", "c-p"),
    "options": ("f8", "c-o"),
    "lessons": ("f9", "c-l"),
    "help": ("f1", "c-k"),
    "listen": ("f12", "c-d"),
    "line": ("c-n",),
    "repeat": ("c-b",),
    "save": ("c-s",),
    "undo": ("c-z",),
    "redo": ("c-y",),
    "quit": ("c-q",),
}
_KEY_NAMES = {
    # Translators: the arrow keys.
    "right": Sentence("Right"),
    "left": Sentence("Left"),
    "escape": Sentence("Esc"),
    "c-@": Sentence("Ctrl+Space"),
    "c-_": Sentence("Ctrl+/"),
}
_MOVING = Sentence("Move with the arrow keys, Home, End, Page Up, Page Down or the mouse.")
_EDITING = Sentence("Shift or a drag selects. Ctrl+X cuts, Ctrl+C copies and Ctrl+V pastes.")


def _name(key: str) -> str:
    if key in _KEY_NAMES:
        return _KEY_NAMES[key]()
    return f"Ctrl+{key[2:].upper()}" if key.startswith("c-") else key.capitalize()


def key_of(command: str) -> str:
    """The name of a command's key. Help gets both of its keys, since it lists all the rest."""
    return "/".join(map(_name, KEYS[command][: 2 if command == "help" else 1]))


def _either_key(command: str) -> str:
    key, *others = map(_name, KEYS[command])
    return tr("{key} or {other}", key=key, other=others[0]) if others else key


def help_text(introduction: str, commands: Sequence[Command], editable: bool) -> str:
    listed = [
        f"  {_either_key(command.name):<15}{command.meaning}"
        for command in commands
        if command.name != "help"
    ]
    closing = [_MOVING(), _EDITING()] if editable else [_MOVING()]
    if any(command.name == "listen" for command in commands):
        closing += ["", EXAMPLES()]
    return "\n".join([introduction, "", *listed, "", *closing])
