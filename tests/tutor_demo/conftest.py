"""A terminal in memory: real keys go in through a pipe, and the drawn cells come out."""

import asyncio
import io
from contextlib import ExitStack

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from msggen import Agent, Program
from tutor_demo.locales import set_locale

KEYS = {
    **{f"f{n}": f"\x1bO{letter}" for n, letter in enumerate("PQRS", 1)},
    **{f"f{n}": f"\x1b[{code}~" for n, code in enumerate((15, 17, 18, 19, 20), 5)},
    **{f"c-{letter}": chr(n) for n, letter in enumerate("abcdefghijklmnopqrstuvwxyz", 1)},
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "s-right": "\x1b[1;2C",
    "s-down": "\x1b[1;2B",
    "c-right": "\x1b[1;5C",
    "c-left": "\x1b[1;5D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "c-home": "\x1b[1;5H",
    "c-end": "\x1b[1;5F",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "backspace": "\x7f",
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b",
}


class Terminal:
    def __init__(self, make_session, keyboard, loop, size, ears):
        from tutor_demo.frontends.screen.app import Screen

        self.time = 100.0
        self.session = make_session(lambda: self.time)
        self._keyboard, self._loop, self._size = keyboard, loop, size
        output = Vt100_Output(io.StringIO(), lambda: Size(*self._size[::-1]), enable_cpr=False)
        output.encoding = lambda: "utf-8"
        self.screen = Screen(self.session, keyboard, output, ears)
        self._running = loop.create_task(self.screen.run())
        self.pause()

    def pause(self, seconds=0.001, for_work=True):
        async def idle():
            await asyncio.sleep(seconds)
            for _ in range(2):
                while for_work and self.screen.job and not self._running.done():
                    await asyncio.sleep(0.001)
                for _ in range(5):
                    await asyncio.sleep(0)
            if self.screen.app.is_running and not self.screen.app._running_in_terminal:
                self.screen.app._redraw()

        self._loop.run_until_complete(idle())
        if self._running.done():
            self._running.result()

    def type(self, text, **waiting):
        self._keyboard.send_text(text)
        self.pause(0.1 if text.endswith("\x1b") else 0.001, **waiting)

    def press(self, *keys, **waiting):
        for key in keys:
            self.type(KEYS[key], **waiting)

    def paste(self, text):
        self.type(f"\x1b[200~{text}\x1b[201~")

    def rewrite(self, text):
        self.press("c-a")
        self.paste(text)

    def click(self, x, y, button=0):
        self.type(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self._size = columns, rows
        self.pause()

    def cells(self):
        drawn = self.screen.app.renderer.last_rendered_screen.data_buffer
        return [[drawn[y][x] for x in range(self._size[0])] for y in range(self._size[1])]

    @property
    def rows(self):
        return ["".join(cell.char for cell in row).rstrip() for row in self.cells()]

    @property
    def words(self):
        return " ".join(" ".join(self.rows).split())

    def styled(self, style):
        """The position and character of each cell that has a style."""
        return [
            (x, y, cell.char)
            for y, row in enumerate(self.cells())
            for x, cell in enumerate(row)
            if f"class:{style}" in cell.style.split()
        ]

    @property
    def cursor(self):
        app = self.screen.app
        return tuple(
            app.renderer.last_rendered_screen.get_cursor_position(app.layout.current_window)
        )

    @property
    def message(self):
        return self.session.pointer.pointing.message

    @property
    def ended(self):
        return self._running.done()

    def walk_to(self, span):
        """Go by the arrow keys, with no time passing."""
        self.type(
            KEYS["c-home"] + KEYS["down"] * (span.line - 1) + KEYS["right"] * (span.column - 1)
        )
        assert self.session.draft.cursor == span.start

    def close(self):
        if not self.ended:
            self.screen.app.exit()
            self._loop.run_until_complete(self._running)
        self.session.synthesiser.stop()
        self.session.pointer.agent.close()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("NO_COLOR", "PROMPT_TOOLKIT_COLOR_DEPTH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def observed(monkeypatch):
    """The seconds and the verdict (True, False or "skipped") of each observation."""
    calls = []
    observe = Agent.observe

    def record(agent, message, seconds=None, understood=True, *, skipped=False):
        observe(agent, message, seconds, understood, skipped=skipped)
        calls.append((round(seconds, 3), "skipped" if skipped else understood))

    monkeypatch.setattr(Agent, "observe", record)
    return calls


@pytest.fixture
def terminal():
    """Start a session of a class, with the arguments that come before its agent."""
    from msggen import Synthesiser
    from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent

    loop = asyncio.new_event_loop()
    with ExitStack() as stack:
        stack.callback(loop.close)

        def start(kind, *first, size=(80, 24), speak=False, ears=None, options=None, **settings):
            def make(now):
                synthesiser = Synthesiser(now)
                synthesiser.switch(speak)
                if "channels" in settings:
                    settings["channels"] = frozenset(settings["channels"])
                return kind(
                    *first, ResilientAgent(AgentSettings(**settings)), synthesiser, now, **options
                )

            started = Terminal(make, stack.enter_context(create_pipe_input()), loop, size, ears)
            stack.callback(started.close)
            return started

        yield start


@pytest.fixture
def editor(terminal, tmp_path):
    """The tutor on a file with this content, or on whatever is at `hello.pas` already."""
    from tutor_demo.editor.files import SourceFile
    from tutor_demo.session.file_tutor import FileTutor

    def start(content=None, *, at_once=None, until_next_query=False, encoding=None, **settings):
        path = tmp_path / "hello.pas"
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        file = SourceFile.open(path, encoding)
        started = terminal(
            FileTutor, file, options={"until_next_query": until_next_query}, **settings
        )
        started.path = path
        if at_once is not None:
            started.session.preferences.switch("explain_at_once_in_tutor", at_once)
        return started

    return start


@pytest.fixture
def course(terminal, tmp_path):
    """The tutor on the built-in lessons, with the store `class.db`. A lesson may be named."""
    from tutor_demo.course.loading import built_in_course
    from tutor_demo.course.tutor import CourseTutor

    def start(name=None, user="ada"):
        store, options = str(tmp_path / "class.db"), {"until_next_query": False}
        started = terminal(CourseTutor, built_in_course(), options=options, user=user, store=store)
        if name:
            started.session.open(next(one for one in built_in_course().lessons if one.name == name))
            started.press("enter")
        return started

    return start


@pytest.fixture
def drill(terminal):
    from tutor_demo.session.drill import Drill

    def start(text, rounds=20, **settings):
        options = {"rounds": rounds, "seed": 1}
        return terminal(Drill, Program(text), "hello.pas", options=options, **settings)

    return start


@pytest.fixture
def broken():
    """A program whose one mistake is the `=` in line 6."""
    return (
        "program Room;\nvar\n  width, area: integer;\nbegin\n  width := 4;\n"
        "  area = width * 5;\n  writeln(area)\nend.\n"
    )


@pytest.fixture(autouse=True)
def english_afterwards():
    """The locale belongs to the process, so a test must not leave its own behind."""
    yield
    set_locale("en")
