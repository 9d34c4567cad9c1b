"""The plain mode: typed commands and printed lines, for screen readers and for pipes."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

from msggen import Span, UsageError, displayable
from tutor_demo.clock import KEY
from tutor_demo.session.base import Display, Session
from tutor_demo.session.dialogs import Menu, Notice, Prompt
from tutor_demo.session.tutor import Tutor

_READING = {
    "read": 'read the program; "read 7" reads line 7, and "read 3-9" lines 3 to 9',
    "go": 'go to a place, as in "go 7", "go 7 total" or "go second word of line 3"',
}
_WRITING = {
    "replace": '"replace 7 TEXT" makes TEXT the new line 7',
    "insert": '"insert 7 TEXT" puts a new line before line 7',
    "delete": '"delete 7" removes line 7',
    "run": "run your program; in a pipe, the words after it are its input",
}


class Plain(Display):
    channels = frozenset({"line_numbers"})

    def __init__(self, session: Session, source: TextIO, sink: TextIO) -> None:
        self._session = session
        self._source = source
        self._sink = sink
        self._shown: Notice | None = None
        self._asked: Menu | Prompt | None = None
        self._storage_problem = ""
        self._argument = ""

    def run(self) -> None:
        session = self._session
        self._print('Type "help" for the commands, or "read" to read the program.')
        session.start(self)
        while not session.finished:
            self._show()
            if self._source.isatty():
                print("> ", end="", file=self._sink, flush=True)
            if not (line := self._source.readline()):
                return
            with session.handling_event(KEY * len(line)):
                self._obey(line.rstrip("\r\n"))

    def visible(self) -> None:
        return None

    def how(self, command: str) -> str:
        return f'type "{command}"'

    def in_background(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        then(work())

    def lend_terminal(self, use: Callable[[str | None], object]) -> None:
        # A program must not swallow the commands that are waiting in a pipe.
        keyboard = self._source.isatty() and not self._argument
        use(None if keyboard else f"{self._argument}\n")

    def _print(self, text: str) -> None:
        lines = (displayable(line.expandtabs(4)) for line in text.split("\n"))
        print(*lines, sep="\n", file=self._sink, flush=True)

    def _show(self) -> None:
        session = self._session
        if session.storage_problem != self._storage_problem:
            self._storage_problem = session.storage_problem
            self._print(self._storage_problem)
        dialog = session.dialog
        if dialog and dialog is not self._asked:
            self._asked = dialog
            self._print(f"{dialog.title}.\n{dialog.text}".strip())
            for option in dialog.options if isinstance(dialog, Menu) else ():
                label = option.label.strip().removeprefix(f"{option.key}. ").lstrip()
                self._print(f"{option.key}: {label}")
        if isinstance(dialog, Menu) and not dialog.options:
            session.dialog = None
        if not session.dialog and session.notice is not self._shown:
            self._shown = notice = session.notice
            if notice.is_news:
                self._print("\n".join(filter(None, [notice.headline, notice.detail, notice.tip])))

    def _obey(self, line: str) -> None:
        if self._answered(line.strip()) or not line.strip():
            return
        name, _, rest = line.lstrip().partition(" ")
        name, self._argument = name.lower(), rest.strip()
        own = {"read": self._read, "go": self._go, "help": self._help}
        if isinstance(self._session, Tutor):
            for verb in ("replace", "insert", "delete"):
                own[verb] = partial(self._change, self._session, verb)
        commands = {command.name: command.action for command in self._session.commands}
        if name in own:
            own[name](rest)
        elif name in commands:
            draft = self._session.draft
            before = draft.place
            commands[name]()
            if self._argument and name != "run" and self._session.dialog:
                self._answered(self._argument)
            if draft is self._session.draft and draft.place != before:
                self._say_line()
        else:
            raise UsageError(f'There is no command "{name}". Type "help" for the list.')

    def _answered(self, reply: str) -> bool:
        """A reply that is none of a menu's options closes it, and is taken as a command."""
        dialog = self._session.dialog
        if isinstance(dialog, Prompt):
            self._session.answer(partial(dialog.accept, reply))
            return True
        for option in dialog.options if dialog else ():
            if reply.lower() in (option.key, re.split("[ :]", option.label.strip())[0].lower()):
                self._session.answer(option.action)
                return True
        self._session.answer(None)
        return False

    def _help(self, _: str) -> None:
        meanings = {command.name: command.meaning for command in self._session.commands}
        meanings = _READING | meanings | _READING | (_WRITING if "save" in meanings else {})
        self._print(self._session.introduction)
        self._print("\n".join(f"{name}: {meaning}" for name, meaning in meanings.items()))

    def _read(self, lines: str) -> None:
        draft = self._session.draft
        first, last = 1, draft.line_at(len(draft.text.rstrip())).line
        if wanted := re.fullmatch(r"\s*(\d{1,9})(?:\s*(?:-|to|\s)\s*(\d{1,9}))?\s*", lines):
            first, last = int(wanted[1]), min(int(wanted[2] or wanted[1]), draft.line_count)
        elif lines.strip():
            raise UsageError('Give a line or two, as in "read 7" or "read 3-9".')
        for number in range(first, max(first, last) + 1):
            self._print(f"{number}: {draft.program.line(number).text}")

    def _go(self, phrase: str) -> None:
        session = self._session
        if not phrase.strip():
            raise UsageError(f"Say where: {_READING['go']}.")
        place = session.go(phrase)
        self._say_line()
        # A line is as near as one can get before replacing it.
        pointing = session.pointer.pointing
        if pointing and isinstance(session, Tutor) and _is_line_of(place, pointing.target):
            session.visit(pointing.target)

    def _change(self, tutor: Tutor, verb: str, rest: str) -> None:
        draft = tutor.draft
        if not (given := re.fullmatch(r"\s*(\d{1,9})(?: (.*))?", rest)):
            raise UsageError(f"Give a line's number: {_WRITING[verb]}.")
        number, text = int(given[1]), given[2] or ""
        if verb == "insert" and number > 1:
            end = draft.program.line(number - 1).end
            tutor.replace(end, end, f"\n{text}")
        else:
            line = draft.program.line(number)
            if verb == "insert":
                tutor.replace(0, 0, f"{text}\n")
                draft.move(0)
            elif verb == "delete":
                tutor.replace(line.start, draft.after(line.end), "")
                self._print(f"Line {number} is deleted.")
                return
            else:
                indent = line.text[: len(line.text) - len(line.text.lstrip())]
                tutor.replace(line.start, line.end, indent * (not text[:1].isspace()) + text)
        self._say_line()

    def _say_line(self) -> None:
        self._read(str(self._session.draft.place.line))


def _is_line_of(place: Span, target: Span) -> bool:
    return place == target.program.line(place.line) and (
        place.start <= target.end and target.start <= place.end
    )
