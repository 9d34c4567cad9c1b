"""What each key does, in the program and in a dialog."""

import re
from collections.abc import Callable
from functools import partial

from prompt_toolkit.keys import KEY_ALIASES

from tutor_demo.dialogs.forms import Menu, Prompt
from tutor_demo.frontends.screen.keymap import KEYS
from tutor_demo.frontends.screen.layout import Page
from tutor_demo.session.base import Session
from tutor_demo.session.tutor import Tutor

TEXT = "text"
INDENT = "  "
_COMMANDS = {key: name for name, keys in KEYS.items() for key in keys}
_NAMES = {key: alias for alias, key in KEY_ALIASES.items() if "-" not in alias} | {"c-j": "enter"}
_KEEP_THE_DIALOG = ("listen", "line", "repeat")
_KEYS_OF_DIALOGS = ("c-u", "escape", "left", "right", "home", "end", "tab")
_STEPS_FOR_KEYS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_NEXT_WORD = re.compile(r"\w*\W*")
_WORD_REACH = 200


class Keyboard:
    def __init__(self, session: Session, page: Page) -> None:
        self._session = session
        self._page = page
        self._clipboard = ""

    def press(self, key: str, text: str = "") -> None:
        """`key` is prompt_toolkit's name for it, or TEXT for what is typed or pasted."""
        key, session = _NAMES.get(key, key), self._session
        commands = {command.name: command.action for command in self._page.commands}
        action = commands.get(_COMMANDS.get(key, ""))
        if session.dialog and key in _KEYS_OF_DIALOGS:
            action = None
        if action and _COMMANDS[key] in _KEEP_THE_DIALOG:
            action()
        elif session.dialog and (action is None or key == "enter"):
            self._in_dialog(session.dialog, key, text)
        elif action:
            session.answer(action)
        elif self._page.stepper and key in _STEPS_FOR_KEYS:
            self._page.stepper.forward(_STEPS_FOR_KEYS[key])
        elif key == "pagedown" and self._page.notice_has_more:
            self._page.show_whole_notice()
        elif key == "c-c" and session.draft.anchor == session.draft.cursor:
            commands["quit"]()
        elif not self._move(key) and isinstance(session, Tutor):
            self._edit(session, key, text)

    def _in_dialog(self, dialog: Menu | Prompt, key: str, text: str) -> None:
        if key in ("escape", "c-c"):
            self._session.answer(None)
        elif key == "enter":
            self._page.accept()
        elif isinstance(dialog, Prompt):
            erased = {"backspace": dialog.typed[:-1], "c-u": ""}
            dialog.typed = erased.get(key, dialog.typed + re.sub(r"\s", " ", text))
        elif key in ("up", "down") and dialog.options:
            dialog.chosen = (dialog.chosen + (1 if key == "down" else -1)) % len(dialog.options)
        elif rows := {"up": -1, "down": 1, "pageup": -5, "pagedown": 5}.get(key):
            self._page.dialog_scroll += rows
        elif text:
            self._pick(dialog, text.lower())

    def _pick(self, menu: Menu, typed: str) -> None:
        """A letter chooses at once. A digit only moves, since another may follow it."""
        keys = [option.key for option in menu.options]
        if typed.isalpha() and typed in keys:
            self._session.answer(menu.options[keys.index(typed)].action)
        elif typed.isdecimal() or typed == ".":
            longer = menu.digits + typed
            menu.digits = longer if any(key.startswith(longer) for key in keys) else typed
            menu.chosen = keys.index(menu.digits) if menu.digits in keys else menu.chosen

    def _move(self, key: str) -> bool:
        draft, view = self._session.draft, self._page.view
        cursor, line = draft.cursor, draft.line_at(draft.cursor)

        def page(direction: int) -> int:
            view.scroll(direction * view.page)
            return view.below_cursor(direction * view.page)

        indented = line.end - len(line.text.lstrip())
        before = draft.text[max(cursor - _WORD_REACH, 0) : cursor]
        moves: dict[str, Callable[[], int]] = {
            "left": partial(draft.before, cursor),
            "right": partial(draft.after, cursor),
            "up": partial(view.below_cursor, -1),
            "down": partial(view.below_cursor, 1),
            "pageup": partial(page, -1),
            "pagedown": partial(page, 1),
            "home": lambda: line.start if cursor == indented else indented,
            "end": lambda: line.end,
            "c-home": lambda: 0,
            "c-end": lambda: len(draft.text),
            "c-left": lambda: cursor - len(re.findall(r"\W*\w*", before[::-1])[0]),
            "c-right": lambda: next(_NEXT_WORD.finditer(draft.text, cursor)).end(),
        }
        unshifted = re.sub(r"\bs-", "", key)
        if move := moves.get(unshifted):
            draft.move(move(), select=unshifted != key)
        return move is not None

    def _edit(self, tutor: Tutor, key: str, text: str) -> None:
        draft = tutor.draft
        start, end = draft.selection
        if key in ("c-c", "c-x") and start < end:
            self._clipboard = draft.text[start:end]
        if key == "c-a":
            draft.move(0)
            draft.move(len(draft.text), select=True)
        elif key == "backspace":
            tutor.replace(start if start < end else draft.before(start), end, "")
        elif key == "delete":
            tutor.replace(start, end if start < end else draft.after(end), "")
        elif key == "enter":
            ahead = draft.text[draft.line_at(start).start : start]
            tutor.replace(start, end, "\n" + ahead[: len(ahead) - len(ahead.lstrip(" \t"))])
        elif key == "tab":
            # Indenting a selection must not wipe it out.
            start = draft.line_at(start).start if start < end else start
            lines = re.sub(r"(\r\n?|\n)(?=[^\r\n])", rf"\1{INDENT}", draft.text[start:end])
            tutor.replace(start, end, INDENT + lines)
        elif key == "c-x":
            tutor.replace(start, end, "")
        elif typed := (self._clipboard if key == "c-v" else text):
            tutor.replace(start, end, typed)
