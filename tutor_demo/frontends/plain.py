"""The plain mode: typed commands and printed lines, for screen readers and for pipes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TextIO

from msggen import Code, Span, UsageError, displayable
from tutor_demo.dialogs.forms import Menu, Notice, Prompt
from tutor_demo.editor.changes import lines_of
from tutor_demo.frontends import line_commands
from tutor_demo.locales import current_locale, tr
from tutor_demo.session.base import Display, Session
from tutor_demo.session.tutor import Tutor
from tutor_demo.speech.ears import Ears
from tutor_demo.speech.prose import with_symbols_named
from tutor_demo.speech.words import command_in, fits, is_yes, locale_of, word_for
from tutor_demo.talk.conversation import Conversation
from tutor_demo.talk.listening import EXAMPLES, Listening
from tutor_demo.talk.requests import Do, answer_in, request_in

# With more words after them, these start a sentence.
_ALONE = ("step", "next", "back", "first", "last", "values", "leave")
_READ_TEXT = ("char", "string", "ansistring", "shortstring", "eoln", "seekeoln")


class Plain(Display):
    channels = frozenset({"line_numbers"})
    menus_move = False

    def __init__(
        self, session: Session, source: TextIO, sink: TextIO, ears: Ears | None = None
    ) -> None:
        self._session = session
        self._source = source
        self._sink = sink
        self._conversation = Conversation(session)
        self._lines = line_commands.LineCommands(session, self._conversation)
        self._listening = Listening(session, ears, self._listen) if ears else None
        self._shown: Notice | None = None
        self._asked: Menu | Prompt | None = None
        self._storage_problem = ""
        self._argument = ""
        self._has_answered = False

    def run(self) -> None:
        session = self._session
        session.display = self
        self.acknowledge(tr('Type "help" for the commands, or "read" to read the program.'), [])
        if self._listening:
            self._listening.greet(tr("Press Enter to speak."))
        session.start(self)
        while not session.finished:
            self._show()
            if self._source.isatty():
                print("> ", end="", file=self._sink, flush=True)
            else:  # nobody is there to cut the speech short
                session.synthesiser.wait()
            if not (line := self._source.readline()):
                return
            with session.handling_event(session.pointer.clock.effort_of_line(len(line))):
                session.synthesiser.stop()
                self._obey(line.rstrip("\r\n"))

    def visible(self, detail: str = "") -> None:
        return None

    def how(self, command: str) -> str:
        # Translators: it goes into tips, as in 'Type "hint" for a hint.'
        return tr('type "{command}"', command=word_for(command))

    def in_background(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        then(work())

    def lend_terminal(self, use: Callable[[str | None], object]) -> None:
        # A program must not swallow the commands that are waiting in a pipe.
        keyboard = self._source.isatty() and not self._argument
        # Each `readln` drops the rest of its line, so numbers get a line each.
        is_text = any(t.text.lower() in _READ_TEXT for t in self._session.draft.program.tokens)
        typed = self._argument if is_text else "\n".join(self._argument.split())
        use(None if keyboard else f"{typed}\n")

    def acknowledge(self, words: str | Code, lines: Sequence[Span]) -> None:
        for text in self._session.narrator.acknowledge(words, lines):
            self._print(text)
        self._has_answered = True

    def show_heard(self, words: str) -> None:
        self._print(words)
        self._has_answered = False

    def went_to(self, place: Span) -> None:
        self.acknowledge("", [place.program.line(place.line)])
        # Without a cursor to move, the line of a place is near enough.
        session, pointing = self._session, self._session.pointer.pointing
        if pointing and isinstance(session, Tutor) and _is_line_of(place, pointing.target):
            session.visit(pointing.target)

    def show_help(self) -> None:
        session = self._session
        meanings = {command.name: command.meaning for command in self._conversation.commands}
        # The reading commands are listed first, and their "go" replaces the session's.
        reading = {name: meaning() for name, meaning in line_commands.READING.items()}
        meanings = reading | meanings | reading
        if session.editable:
            meanings |= {name: meaning() for name, meaning in line_commands.WRITING.items()}
        if self._listening:
            meaning = tr("say a command aloud; Enter alone does the same.")
            meanings["listen"] = f"{meaning} {EXAMPLES()}"
        listed = (f"{word_for(name)}: {meaning}" for name, meaning in meanings.items())
        self.acknowledge("\n".join([session.introduction, *listed]), [])

    def _listen(self, hear: Callable[[], Any], then: Callable[[Any], object]) -> None:
        assert self._listening
        try:
            words = hear()
        except KeyboardInterrupt:
            self._listening.cancel()
            self.acknowledge(tr("I have stopped listening."), [])
        else:
            then(words)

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
            self._print_dialog(dialog)
        if not session.dialog and session.notice is not self._shown:
            self._shown = notice = session.notice
            if notice.is_news:
                words = with_symbols_named(f"{notice.headline}\n{notice.detail}".strip())
                self._print(f"{words}\n{notice.tip}".strip())

    def _print_dialog(self, dialog: Menu | Prompt) -> None:
        stop = "" if dialog.title.endswith("?") else "."
        self._print(with_symbols_named(f"{dialog.title}{stop}\n{dialog.text}".strip()))
        if isinstance(dialog, Menu):
            for line in dialog.lines:
                self._print(f"{line.line}: {line.text}")
            for option in dialog.options:
                self._print(f"{option.key}: {with_symbols_named(option.plain_label)}")
            if not dialog.options:
                self._session.dialog = None

    def _obey(self, line: str) -> None:
        session, self._argument = self._session, ""
        draft, before = session.draft, session.draft.place
        notice, (name, rest) = session.notice, command_in(line.strip())
        stepper = session.stepper if isinstance(session, Tutor) else None
        self._has_answered = False
        if self._lines.is_taking_lines:
            self._lines.take(line)
        elif self._listening and (name, rest) in (("", ""), ("listen", "")):
            self._listening.listen()
        elif stepper and stepper.is_on and not (line.strip() or session.dialog):
            stepper.forward()
        elif stepper and name == "step" and rest.strip().isdecimal():
            stepper.go_to_number(int(rest[:20]))
        elif not self._answered(line.strip()) and line.strip():
            self._command(line.lstrip())
        self._has_answered |= session.notice is not notice and session.notice.place is not None
        if not self._has_answered and draft is session.draft and draft.place != before:
            self.acknowledge("", [draft.line_at(draft.cursor)])

    def _command(self, line: str) -> None:
        session = self._session
        name, rest = command_in(line)
        if self._lines.obey(name, rest):
            return
        is_place = rest[:1].isdecimal() or locale_of(line) == current_locale()
        if name == "go" and is_place and not fits("after_go", rest):
            session.go(rest)
        elif name in ("help", "repeat", "task") and not rest.strip():
            self._conversation.carry_out(Do(name), spoken=False)
        elif action := self._action(name, rest):
            self._argument = rest.strip()
            action()
            if self._argument and name != "run" and session.dialog:
                self._answered(self._argument)
        elif request := request_in(line.strip(), session, spoken=False):
            self._conversation.carry_out(request, spoken=False)
        elif name == "listen":
            raise UsageError(tr("To speak your commands, start the tutor with --listen."))
        elif rest.strip():
            raise UsageError(tr('I did not understand that. Type "help" for the commands.'))
        else:
            raise UsageError(
                tr('There is no command "{name}". Type "help" for the list.', name=line.strip())
            )

    def _action(self, name: str, rest: str) -> Callable[[], object] | None:
        if name == "go" or (name == "fix" and fits("after_fix", rest)) or (name in _ALONE and rest):
            return None
        return next((c.action for c in self._conversation.commands if c.name == name), None)

    def _answered(self, reply: str) -> bool:
        """A longer reply that is none of a menu's options closes it, and is taken as a command."""
        dialog = self._session.dialog
        if dialog is None:
            return False
        if isinstance(dialog, Prompt):
            self._session.answer(partial(dialog.accept, reply))
            return True
        if answer := answer_in(reply, dialog):
            self._session.answer(answer.action)
            if dialog.options and not answer.option:
                self.acknowledge(tr("All right. Nothing has changed."), [])
            return True
        is_slip = len(reply) == 1 or is_yes(reply)
        if dialog.options and is_slip:
            keys = ", ".join(option.key for option in dialog.options)
            self.acknowledge(tr("Please answer with one of these: {keys}.", keys=keys), [])
            return True
        self._session.answer(None)
        return False


def _is_line_of(place: Span, target: Span) -> bool:
    is_one_line = place == lines_of(place) and "\n" not in place.text
    return is_one_line and place.start <= target.end and target.start <= place.end
