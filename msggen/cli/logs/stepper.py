"""Stepping through a replay by key."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from rich.console import Console

from msggen.analysis.replaying.frames import Frame
from msggen.errors import Error

STEPS_BACK = 10_000
_HELP = "→ next  ← back  PgDn/PgUp by ten  u next user  ↓↑ scroll  q quit"


class Stepper:
    def __init__(self, first: Frame, rest: Iterator[Frame], console: Console) -> None:
        self._behind = deque([first], STEPS_BACK)  # The last of these is on show.
        self._ahead: list[Frame] = []
        self._rest = rest
        self._console = console
        self._note = ""
        self._scroll = 0

    @property
    def frame(self) -> Frame:
        return self._behind[-1]

    def application(self) -> Application[None]:
        keys = KeyBindings()
        actions = {
            ("right", " ", "enter", "n"): lambda: self._step(1),
            ("left", "backspace", "b", "p"): lambda: self._step(-1),
            ("pagedown",): lambda: self._step(10),
            ("pageup",): lambda: self._step(-10),
            ("home",): lambda: self._step(-STEPS_BACK),
            ("u",): self._next_user,
            ("down",): lambda: self._scroll_by(1),
            ("up",): lambda: self._scroll_by(-1),
            ("q", "c-c", "c-d"): lambda: get_app().exit(),
        }
        for names, action in actions.items():
            for name in names:
                keys.add(name)(partial(_press, action))
        status = FormattedTextControl(lambda: f" {self._note}{_HELP}")
        body = HSplit(
            [Window(FormattedTextControl(self._drawn)), Window(status, height=1, style="reverse")]
        )
        return Application(Layout(body), key_bindings=keys, full_screen=True)

    def _step(self, steps: int) -> None:
        self._note, self._scroll = "", 0
        for _ in range(min(-steps, len(self._behind) - 1)):
            self._ahead.append(self._behind.pop())
        for _ in range(steps):
            if (frame := self._ahead.pop() if self._ahead else next(self._rest, None)) is None:
                self._note = "The end.  "
                return
            self._behind.append(frame)

    def _next_user(self) -> None:
        user, self._note = self.frame.turn.user, ""
        while self.frame.turn.user == user and not self._note:
            self._step(1)

    def _scroll_by(self, lines: int) -> None:
        self._scroll = max(self._scroll + lines, 0)

    def _drawn(self) -> ANSI:
        size = get_app().output.get_size()
        with self._console.capture() as capture:
            self._console.print(self.frame, width=size.columns)
        lines = capture.get().split("\n")
        self._scroll = min(self._scroll, max(len(lines) - size.rows, 0))
        return ANSI("\n".join(lines[self._scroll :]))


def _press(action: Callable[[], None], event: KeyPressEvent) -> None:
    try:
        action()
    except Error as error:  # A later turn of a store may be damaged.
        event.app.exit(exception=error)
