"""The tutor: it says where a mistake is, and explains it when the learner gets there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from msggen import Error, NoReferenceError, Program, Span, Synthesiser
from tutor_demo.checker import Finding, Report, check
from tutor_demo.clock import Now
from tutor_demo.editor.draft import Draft, Edit
from tutor_demo.editor.files import SourceFile
from tutor_demo.running import Build, build, run
from tutor_demo.session.base import Session
from tutor_demo.session.dialogs import Command
from tutor_demo.session.pointing import is_at, still_means
from tutor_demo.session.resilient_agent import ResilientAgent
from tutor_demo.session.saving import FileSaver
from tutor_demo.wording import by_one_character, explanation_of, template_for


class Tutor(Session):
    editable = True

    def __init__(
        self,
        file: SourceFile,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        until_next_query: bool,
    ) -> None:
        super().__init__(agent, synthesiser, now, until_next_query=until_next_query)
        self.load(file)

    def load(self, file: SourceFile) -> None:
        self.pointer.drop()
        self.draft = Draft(file.text)
        self.saver = FileSaver(self, file)
        self._finding: Finding | None = None
        self._from_compiler: Finding | None = None
        self._known: Span | None = None

    @property
    def title(self) -> str:
        name = self.saver.file.path.name
        return f"{name} (not saved)" if self.saver.unsaved else name

    @property
    def introduction(self) -> str:
        return "Ask what is wrong. I name the place; when you get there, I explain."

    @property
    def commands(self) -> list[Command]:
        return [
            Command("check", "What's wrong?", "ask what is wrong", self.ask),
            Command("again", "Say it another way", "have the place said another way", self.reword),
            Command("hint", "Hint", "be taken to the place, and then told the repair", self.hint),
            Command("run", "Run", "run your program (Ctrl+C stops it)", self.run),
            *self.shared_commands,
            Command("save", "Save", "save your work", self.save),
            Command("undo", "Undo", "take back a change", lambda: self._edited(self.draft.undo)),
            Command("redo", "", "bring it back", lambda: self._edited(self.draft.redo)),
            Command("quit", "Quit", "leave", self.quit),
        ]

    @property
    def tags(self) -> dict[str, str]:
        return {"activity": "tutor"}

    def begin(self) -> None:
        opening = "Edit" if self.draft.text.strip() else "Write"
        self.tell(f"{opening} your program.", tip=self.tip_for(check="to ask what is wrong"))

    def ask(self) -> None:
        self._query(self.reword, with_repair=False)

    def reword(self) -> None:
        self.cursor_rested()
        self.pointer.queried()
        pointing = self.pointer.pointing
        if pointing is None or pointing.needs_review:
            self.ask()
            return
        self.pointer.reword(pointing, self.display.visible(), timed=not pointing.reached)
        self.announce(reached=pointing.reached and is_at(pointing.target, self.draft.cursor))

    def hint(self) -> None:
        pointing = self.pointer.pointing
        self.cursor_rested()
        if pointing and pointing.reached and not pointing.needs_review:
            self.pointer.queried()
            self._explain(with_repair=True)
        else:
            self._query(self._lead_there, with_repair=True)

    def cursor_rested(self) -> None:
        pointing = self.pointer.pointing
        if pointing and not pointing.reached and is_at(pointing.target, self.draft.cursor):
            self._arrive()

    def visit(self, place: Span) -> None:
        self.draft.move(place.start)
        self.cursor_rested()

    def replace(self, start: int, end: int, text: str) -> None:
        if start < end or text:
            self._edited(partial(self.draft.replace, start, end, text))

    def announce(self, *, reached: bool = False) -> None:
        if reached:
            self._arrive()
        elif self.pointer.pointing:
            offer = self.tip_for(again="to have it said another way", hint="to be taken there")
            self.tell(self.pointer.pointing.message, tip=f"Go there, and I will explain. {offer}")

    def run(self) -> None:
        self.cursor_rested()
        self.pointer.queried()
        self.pointer.drop()
        self.tell("Compiling...", aloud=False)
        program = self.draft.program

        def attempt() -> Build | Error:
            try:
                return build(program)
            except Error as error:
                return error

        self.display.in_background(attempt, partial(self._built, program))

    def save(self) -> None:
        def saved() -> None:
            if not self.pointer.pointing:
                self.tell(f"Saved {self.saver.file.path.name}.")

        self.saver.save(saved)

    def quit(self) -> None:
        self.saver.leave(self.finish)

    def finish(self) -> None:
        self.finished = True

    def close(self) -> str:
        return "" if self.finished else self.saver.rescue()

    def found_nothing(self) -> None:
        self.tell("I can find nothing wrong.", tip=self.tip_for(run="to run your program"))

    def _query(self, about_open_message: Callable[[], None], *, with_repair: bool) -> None:
        self.cursor_rested()
        self.pointer.queried()
        pointing = self.pointer.pointing
        if pointing and not pointing.reached and not pointing.needs_review:
            about_open_message()
            return
        self.pointer.drop()
        self.tell("Looking...", aloud=False)
        self._check(with_repair)

    def _check(self, with_repair: bool) -> None:
        program = self.draft.program

        def checked(report: Report) -> None:
            earlier = self._from_compiler
            if program is not self.draft.program:
                self._check(with_repair)
            elif report.findings:
                self._point(report.findings[0], with_repair)
            elif earlier and earlier.span.program == program:
                self._point(earlier, with_repair)
            elif report.declined:
                tip = self.tip_for(run="to let the compiler look")
                self.tell("I cannot check this program.", report.declined, tip)
            else:
                self.found_nothing()

        self.display.in_background(partial(check, program), checked)

    def _point(self, finding: Finding, with_repair: bool = False) -> None:
        self._finding = finding
        there = is_at(finding.span, self.draft.cursor)
        # Nobody has to look for a place that is under the cursor, or that they were shown before.
        timed, self._known = not there and finding.span != self._known, finding.span
        tags = {**self.tags, "code": finding.code}
        visible = self.display.visible()
        try:
            self.pointer.point(template_for(finding), finding.span, visible, tags, timed=timed)
        except NoReferenceError:
            self.pointer.point(*by_one_character(finding), visible, tags, timed=timed)
        if there:
            self._arrive(with_repair)
        else:
            self.announce()

    def _lead_there(self) -> None:
        if self._finding:
            self.pointer.missed()
            self.draft.move(self._finding.span.start)
            self._arrive()

    def _arrive(self, with_repair: bool = False) -> None:
        self.pointer.arrived()
        self._explain(with_repair=with_repair)

    def _explain(self, *, with_repair: bool) -> None:
        pointing, finding = self.pointer.pointing, self._finding
        if pointing is None or finding is None:
            return
        self._known = pointing.target
        explanation = explanation_of(finding, self.channels)
        tip = self.tip_for(hint="to see the repair", check="when you have mended it")
        if with_repair and finding.repair:
            explanation += f" {finding.repair}"
            tip = self.tip_for(check="when you have mended it")
        self.tell(pointing.message, explanation, tip, aloud=False)
        self.synthesiser.speak(explanation)

    def _edited(self, change: Callable[[], Edit | None]) -> None:
        self.cursor_rested()
        edit, pointing = change(), self.pointer.pointing
        if edit is None or pointing is None:
            return
        if not pointing.reached and edit.touches(pointing.target):
            self._arrive()
        if pointing.reached:
            # The explanation is needed during the repair; the place may soon be untrue.
            self.pointer.withdraw()
            self.notice = replace(
                self.notice, headline="", tip=self.tip_for(check="when you have mended it")
            )
        else:
            self.pointer.carry(edit, self.draft.program)
            self._review()

    def _review(self) -> None:
        """After an edit elsewhere the message stands if its words and its mistake both do."""
        pointing, old = self.pointer.pointing, self._finding
        if pointing is None or old is None:
            return
        phrase, marks, target = (
            pointing.message.references[0].phrase,
            pointing.marks,
            pointing.target,
        )

        def same_finding() -> Finding | None:
            true = still_means(phrase, marks, target)
            findings = check(target.program).findings if true else ()
            return next((f for f in findings if (f.code, f.span) == (old.code, target)), None)

        def reviewed(finding: Finding | None) -> None:
            if self.pointer.pointing is not pointing or pointing.target is not target:
                return
            if finding:
                self._finding, pointing.needs_review = finding, False
            else:
                self.pointer.withdraw()
                tip = self.tip_for(check="to ask again")
                self.tell("You changed the program, so my last message is out of date.", tip=tip)

        self.display.in_background(same_finding, reviewed)

    def _built(self, program: Program, result: Build | Error) -> None:
        if program is not self.draft.program:
            self.tell("The program changed while I was compiling.", tip=self.tip_for(run="again"))
        elif isinstance(result, Error):
            self.tell("I cannot run your program.", str(result))
        elif result.finding:
            self._from_compiler = result.finding
            self._point(result.finding)
        else:
            self.display.lend_terminal(lambda typed: self.ran(run(result, self.folder, typed)))

    @property
    def folder(self) -> Path | None:
        """Where a running program finds its files."""
        folder = self.saver.file.path.parent
        return folder if folder.is_dir() else None

    def ran(self, outcome: str) -> None:
        self.tell(outcome)
