"""Doing what the learner asks for in words."""

from functools import partial

from msggen import Program, Span, UsageError
from tutor_demo.dialogs.forms import Action, Command, Menu, Option, Prompt
from tutor_demo.editor.changes import each_line_of, lines_of
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr, tr_in, tr_plural
from tutor_demo.session.base import Session
from tutor_demo.session.tutor import Tutor
from tutor_demo.speech.words import word_for
from tutor_demo.talk.answering import EXAMPLE_QUESTIONS, answer_question
from tutor_demo.talk.requests import (
    Answer,
    Do,
    Go,
    Question,
    Read,
    Request,
    Search,
    Write,
    answer_in,
    question_in,
    request_in,
)

_MOST_LINES_FOUND = 30


class Conversation:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def commands(self) -> list[Command]:
        """The session's own, and the one for asking."""
        commands = self._session.commands
        meaning = tr("ask a question, or give a command, in your own words")
        ask = Command("ask", tr_in("key label", "Ask"), meaning, self._prompt)
        return [commands[0], ask, *commands[1:]] if self._session.editable else commands

    def carry_out(self, request: Request, *, spoken: bool) -> None:
        """An edit that is spoken, implied or in doubt is read back first and made only on a yes."""
        session = self._session
        if request == Do("repeat") or (request == Do("again") and session.dialog):
            session.repeat()
            return
        session.answer(None)
        match request:
            case Answer():
                session.answer(request.action)
            case Do(command, answer):
                self._action(command, spoken)()
                self.choose(answer)
            case Read(places, spelt, is_likely):
                session.choose_place(places, partial(session.read, spelt=spelt), is_likely)
            case Go(places, is_question, is_likely):
                arrive = self._guess if is_question else session.go_to
                session.choose_place(places, arrive, is_likely)
            case Question(asked, sentence):
                assert isinstance(session, Tutor)
                answer_question(session, asked, sentence)
            case Search(text):
                self.search(text)
            case Write(places, change_at, is_sure):
                edit = self.make if is_sure else self._offer
                session.choose_place(places, lambda place: edit(change_at(place)))

    def choose(self, words: str) -> None:
        """Answer the menu that is open, if the words name one of its options."""
        menu = self._session.dialog
        if words and isinstance(menu, Menu) and (answer := answer_in(words, menu)):
            self._session.answer(answer.action)

    def search(self, text: str) -> None:
        """Show the lines that hold a text, in any letter case."""
        session = self._session
        lines = map(session.draft.program.line, range(1, session.draft.line_count + 1))
        found = [line for line in lines if text.casefold() in line.text.casefold()]
        shown = found[:_MOST_LINES_FOUND]
        title = tr_plural(
            '"{text}" is on {count} line', '"{text}" is on {count} lines', len(found), text=text
        )
        if not found:
            title = tr('"{text}" is on no line', text=text)
        more = "" if shown == found else tr("These are the first {count}.", count=len(shown))
        session.dialog = Menu(title, more, lines=shown)

    def make(self, change: Edit) -> None:
        session = self._session
        assert isinstance(session, Tutor)
        self._refuse_second_semicolon(change)
        outcome, lines = self._outcome(change, is_made=True)
        session.replace(change.span.start, change.span.end, change.text)
        session.display.acknowledge(outcome, lines)

    def _prompt(self) -> None:
        def accept(sentence: str) -> None:
            if sentence := sentence.strip():
                request = request_in(sentence, self._session, spoken=False)
                self.carry_out(request or question_in(sentence, self._session), spoken=False)

        self._session.dialog = Prompt(tr_in("key label", "Ask"), EXAMPLE_QUESTIONS(), accept)

    def _offer(self, change: Edit, make: Action | None = None, why: str = "") -> None:
        program = self._session.draft.program

        def accept() -> None:
            if self._session.draft.program is program:
                (make or partial(self.make, change))()

        self._refuse_second_semicolon(change)
        outcome, lines = self._outcome(change, is_made=False)
        text = " ".join([why, outcome or tr("It will look like this:")]).strip()
        options = [
            Option.lettered(tr("&Yes, change it"), accept),
            Option.lettered(tr("&No"), lambda: None),
        ]
        self._session.dialog = Menu(
            tr("Do you want this change?"), text, options, lines=lines, is_yes_or_no=True
        )

    def _refuse_second_semicolon(self, change: Edit) -> None:
        beside = self._session.draft.text[max(change.span.start - 1, 0) : change.span.end + 1]
        if change.text.strip(" ") == ";" and not change.span.text and ";" in beside:
            raise UsageError(tr("There is a semicolon there already."))

    def _outcome(self, change: Edit, *, is_made: bool) -> tuple[str, list[Span]]:
        """A sentence about lines that go, or else the lines that are new or changed."""
        span = change.span
        after, old = Program(change.apply(), span.program.language), each_line_of(span)
        if not change.text and span.start == old[0].start and span.end >= old[-1].start:
            gone = old[:-1] if span.end == old[-1].start else old
            if gone and span.end >= gone[-1].end:
                return _deleted(gone[0].line, gone[-1].line, is_made), []
        new = each_line_of(after.span(span.start, span.start + len(change.text)))
        old_texts = {line.text for line in old}
        return "", [line for line in new if line.text not in old_texts] or new

    def _action(self, command: str, spoken: bool) -> Action:
        session = self._session
        actions: dict[str, Action] = {each.name: each.action for each in self.commands}
        actions |= {
            "found": session.found,
            "help": session.display.show_help,
            "stop": session.synthesiser.stop,
            "task": session.show_task,
            "where_am_i": lambda: session.read(session.draft.place),
        }
        if not session.pointer.pointing:
            actions["again"] = session.repeat
        if isinstance(session, Tutor) and session.stepper and session.stepper.is_on:
            actions["stop"] = session.leave_steps
        if spoken and isinstance(session, Tutor):
            actions["fix"] = partial(session.propose_repair, self._offer)
        if command not in actions:
            raise UsageError(tr('There is no command "{name}" here.', name=word_for(command)))
        return actions[command]

    def _guess(self, place: Span) -> None:
        """Answer "do you mean ...?". The line of the place is as good as the place."""
        session, pointing = self._session, self._session.pointer.pointing
        if pointing is None or not isinstance(session, Tutor):
            session.go_to(place)
            return
        target = pointing.target
        touches = place.start <= target.end and target.start <= place.end
        is_right = place == target or (touches and (place == lines_of(place) or not target.text))
        session.display.acknowledge(tr("Yes.") if is_right else tr("No, not there."), [])
        session.places.wrong_guess = None if is_right else place
        if is_right:
            session.found()
        else:
            session.pointer.went_wrong()
            session.reword()


def _deleted(first: int, last: int, is_made: bool) -> str:
    if first == last and is_made:
        return tr("Line {line} is deleted.", line=first)
    if first == last:
        return tr("Line {line} will be deleted.", line=first)
    if is_made:
        return tr("Lines {first} to {last} are deleted.", first=first, last=last)
    return tr("Lines {first} to {last} will be deleted.", first=first, last=last)
