"""A session in a terminal: the event loop, the mouse, timers and background work."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from msggen import CHANNELS, Code, Span
from tutor_demo.dialogs.forms import Action, Command, Menu
from tutor_demo.frontends.screen.echo import Before, echo
from tutor_demo.frontends.screen.keyboard import TEXT, Keyboard
from tutor_demo.frontends.screen.keymap import key_of
from tutor_demo.frontends.screen.layout import Page
from tutor_demo.frontends.screen.panels import Buttons
from tutor_demo.frontends.screen.source import Drawn
from tutor_demo.locales import Sentence, tr
from tutor_demo.pointing.clock import CLICK, KEY
from tutor_demo.session.base import Display, Session
from tutor_demo.speech.ears import Ears
from tutor_demo.speech.prose import spoken_line
from tutor_demo.talk.listening import Listening

# A cursor that sweeps over a place has not found it: it must rest there this long.
REST_SECONDS = 0.35
# Many terminals ignore the blink attribute, so the mark is redrawn instead.
BLINK_SECONDS = 0.5
_MOST_LINES_IN_THE_PANEL = 3
_BACK_TO_THE_EDITOR = Sentence("Press Enter to go back to the editor.")
_WHEEL_ROWS = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}
# The terminal's own palette suits its background, light or dark.
_STYLE = Style.from_dict(
    {
        "keyword": "bold ansibrightblue",
        "string": "ansigreen",
        "number": "ansimagenta",
        "comment": "italic ansicyan",
        "gutter": "ansibrightblack",
        "highlight": "ansiblack bg:ansibrightyellow",
        "blink": "ansibrightmagenta bg:default bold reverse",
        "arrow": "bold ansibrightred",
        "arrowed": "underline",
        "selection": "reverse",
        "bar": "reverse",
        "chosen": "reverse",
        "headline": "bold",
        "key": "bold ansicyan",
        "tip": "italic",
    }
)


class Screen(UIControl, Display):
    menus_move = True

    def __init__(
        self,
        session: Session,
        input: Input | None = None,
        output: Output | None = None,
        ears: Ears | None = None,
    ) -> None:
        self._session = session
        keys = KeyBindings()
        for key in (Keys.Any, Keys.BracketedPaste):
            keys.add(key)(self._on_key)
        self.app: Application[None] = Application(
            Layout(Window(self)),
            style=_STYLE,
            include_default_pygments_style=False,
            key_bindings=keys,
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.from_env(),
            input=input,
            output=output,
        )
        self.app.ttimeoutlen = 0.05
        coloured = self.app.color_depth != ColorDepth.MONOCHROME
        self.channels = frozenset(name for name in CHANNELS if coloured or name != "highlight")
        bar = "│" if "utf" in str(self.app.output.encoding()).lower() else "|"
        self._listening = Listening(session, ears, self._listen) if ears else None
        self._page = Page(session, self._size, bar, self._commands_for_ear_and_voice)
        self._line_said: Span | None = None
        self._is_acknowledged = False
        self._keyboard = Keyboard(session, self._page)
        self._rows: list[Drawn] = []
        self._drawn_at: tuple[int, int] | None = None
        self._worker = ThreadPoolExecutor(1)
        self.job: asyncio.Task[None] | None = None
        self._resting: asyncio.Task[None] | None = None
        self._dragging = False

    async def run(self) -> None:
        def begin() -> None:
            self._session.display = self
            if self._listening:
                self._listening.greet(tr("Press {key} to speak.", key=key_of("listen")))
            self._session.start(self)
            self.app.create_background_task(self._blink())

        try:
            await self.app.run_async(pre_run=begin, set_exception_handler=False)
        finally:
            if self._listening:
                self._listening.cancel()
            self._worker.shutdown(wait=False, cancel_futures=True)

    def visible(self, detail: str = "") -> Span:
        return self._page.visible(detail)

    def how(self, command: str) -> str:
        return tr("press {key}", key=key_of(command))

    def in_background(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        async def job() -> None:
            done = asyncio.get_running_loop().run_in_executor(self._worker, work)
            with suppress(Exception):  # raised again below, where the session reports it
                await done
            self.job = None
            self._act(lambda: then(done.result()), None)

        if self.job:
            self.job.cancel()
        self.job = self.app.create_background_task(job())

    def lend_terminal(self, use: Callable[[str | None], object]) -> None:
        async def job() -> None:
            async with in_terminal():
                self.app.output.erase_screen()
                self.app.output.cursor_goto(0, 0)
                self.app.output.flush()
                self._act(run, None)
                self.app.output.write(f"\n{_BACK_TO_THE_EDITOR()}")
                self.app.output.flush()
                await self._wait_for_enter()
            self.job = None

        def run() -> None:
            use(None)
            self._session.narrate()
            self._session.narrator.say(_BACK_TO_THE_EDITOR())

        self.job = self.app.create_background_task(job())

    def acknowledge(self, words: str | Code, lines: Sequence[Span]) -> None:
        session, self._is_acknowledged = self._session, True
        if len(lines) > _MOST_LINES_IN_THE_PANEL:
            session.dialog = Menu(tr("Your program"), lines=lines)
        else:
            self._page.asides += session.narrator.acknowledge(words, lines)

    def show_heard(self, words: str) -> None:
        self._page.asides = [words]

    def went_to(self, place: Span) -> None:
        self._is_acknowledged = True
        self._session.narrator.say(*spoken_line(place.program.line(place.line)))

    def show_help(self) -> None:
        self._page.show_help()

    def _commands_for_ear_and_voice(self) -> list[Command]:
        commands = [self._listening.command] if self._listening else []
        if self._session.synthesiser.on:
            commands += [
                Command(
                    "line", "", tr("hear this line; press again to have it spelled"), self._say_line
                ),
                Command("repeat", "", tr("hear the last message again"), self._session.repeat),
            ]
        return commands

    def _say_line(self) -> None:
        place = self._session.draft.place
        spelt = place == self._line_said
        self._line_said = None if spelt else place
        self._session.narrator.say(*spoken_line(place.program.line(place.line), spelt=spelt))

    def _listen(self, hear: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """It has a thread of its own, so that it neither waits for a check nor cancels one."""

        async def job() -> None:
            words = await asyncio.to_thread(hear)
            self._act(partial(then, words), None)

        self.app.create_background_task(job())

    async def _wait_for_enter(self) -> None:
        pressed, keyboard = asyncio.Event(), self.app.input

        def read() -> None:
            keys = {press.key for press in keyboard.read_keys()}
            if keys & {Keys.Enter, Keys.ControlJ, Keys.ControlC} or keyboard.closed:
                pressed.set()

        with keyboard.raw_mode(), keyboard.attach(read):
            await pressed.wait()

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        if self._drawn_at not in (None, self._size()):
            pointing = self._session.pointer.pointing
            if pointing and not pointing.fits(self.visible()):
                with self._session.handling_event(None):
                    self._session.display_changed()
        self._drawn_at = self._size()
        self._rows, cursor = self._page.draw()
        lines: list[StyleAndTextTuples] = [[*row.fragments] for row in self._rows]
        return UIContent(
            lines.__getitem__, len(lines), cursor or Point(0, 0), show_cursor=cursor is not None
        )

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        kind, (x, y) = mouse_event.event_type, mouse_event.position
        row = self._rows[min(y, len(self._rows) - 1)]
        pressed = kind == MouseEventType.MOUSE_DOWN and mouse_event.button == MouseButton.LEFT
        dragged = kind == MouseEventType.MOUSE_MOVE and mouse_event.button == MouseButton.LEFT
        self._dragging = (pressed and bool(row.offsets)) or (dragged and self._dragging)
        if kind in _WHEEL_ROWS:
            self._act(partial(self._scroll, _WHEEL_ROWS[kind]), KEY)
        elif pressed and isinstance(row, Buttons):
            self._act(row.actions[min(x, len(row.actions) - 1)], CLICK)
        elif self._dragging and row.offsets and not self._session.dialog:
            offset = row.offsets[min(x, len(row.offsets) - 1)]
            self._act(partial(self._session.draft.move, offset, select=dragged), CLICK)
        else:
            return NotImplemented
        return None

    def _scroll(self, rows: int) -> None:
        if self._session.dialog:
            self._page.dialog_scroll += rows
        else:
            self._page.view.scroll(rows)

    def _size(self) -> tuple[int, int]:
        size = self.app.output.get_size()
        return max(size.columns, 1), max(size.rows, 1)

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key == Keys.SIGINT:  # the Ctrl+C that stopped a program must not stop the speech too
            return
        if isinstance(key, Keys) and key != Keys.BracketedPaste:
            self._act(partial(self._keyboard.press, key.value), KEY)
        else:
            # Bytes that are not text in the terminal's encoding could never be saved.
            text = event.data.replace("\0", "").encode("utf-8", "ignore").decode()
            self._act(partial(self._keyboard.press, TEXT, text), KEY)

    def _act(self, action: Action, effort: float | None) -> None:
        if self._session.finished:
            return
        if effort is not None and self._interrupt():
            action = partial(self.acknowledge, tr("I have stopped listening."), [])
        with self._session.handling_event(effort):
            before, self._is_acknowledged = Before.of(self._session), False
            action()
            if self._session.synthesiser.on and not self._is_acknowledged:
                self._session.narrator.say(*echo(before, self._session))
        if self._session.finished:
            self.app.exit()
        elif effort is not None:
            if self._resting:
                self._resting.cancel()
            self._resting = self.app.create_background_task(self._rest())
        self.app.invalidate()

    def _interrupt(self) -> bool:
        """A key or a click ends speech and listening. Returns whether the microphone was open."""
        self._page.asides = []
        self._session.synthesiser.stop()
        return self._listening is not None and self._listening.cancel()

    async def _rest(self) -> None:
        await asyncio.sleep(REST_SECONDS)
        if not (self._listening and self._listening.is_open):
            self._act(self._session.cursor_rested, None)

    async def _blink(self) -> None:
        while True:
            await asyncio.sleep(BLINK_SECONDS)
            blinking = any(mark.style == "blink" for mark in self._session.marks)
            self._page.blink_lit = not (blinking and self._page.blink_lit)
            if blinking:
                self.app.invalidate()
