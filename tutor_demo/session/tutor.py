"""The tutor: it says where a mistake is, explains it, and can mend it."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from msggen import Error, NoReferenceError, Program, Span
from tutor_demo.checker import Finding, Report, check
from tutor_demo.compiler import Executable, Outcome, prepare
from tutor_demo.dialogs.forms import Action, Command, Notice, Switch
from tutor_demo.editor.draft import LINE_END
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import Sentence, tr, tr_in
from tutor_demo.locales.library_errors import explained
from tutor_demo.pointing.findings import (
    by_one_character,
    explanation_of,
    in_full,
    shortened,
    template_for,
)
from tutor_demo.pointing.pointer import is_at, still_means
from tutor_demo.session.base import Session
from tutor_demo.session.saving import Saver
from tutor_demo.session.stepping import Stepper
from tutor_demo.speech.program_output import output_spoken
from tutor_demo.tracing import Trace
from tutor_demo.tracing.telling import NOT_TRACED

T = TypeVar("T")
# Translators: in a tip, each argument says how to give a command, such as "press F2".
_WHEN_FIXED = Sentence("{check} when you have fixed it.")

_LONGEST_TIMED_ANSWER = 50
_UNLABELLED = ("go", "me")


class Tutor(Session):
    """What the tutor of a file and the tutor of a course share.

    It either explains a mistake at once, or names the place first and explains it on arrival.
    """

    editable = True
    saver: Saver
    activity: str
    """Either "tutor" or "lesson". It tags the turns, and names the setting for explaining."""
    explains_at_once_by_default: bool

    _finding: Finding | None = None
    """The mistake that the message on show is about."""
    _context = ""
    """What to say about that mistake even before it is explained, or else an answer."""
    _repair_shown = False
    _last_shown: Span | None = None
    _recalled: tuple[Notice, int] | None = None
    """An explanation that stays on show while its line is being mended, and that line."""
    _last_run: tuple[Program, Outcome] | None = None
    _stepper: Stepper | None = None

    @property
    @abstractmethod
    def idle_notice(self) -> Notice:
        """What to show when there is nothing newer that is still true."""

    @property
    @abstractmethod
    def folder(self) -> Path | None:
        """Where the program's units are."""

    @abstractmethod
    def checked(self, report: Report) -> None:
        """Act on the checker's report about the text as it is now."""

    @abstractmethod
    def execute(self, executable: Executable, typed: str | None) -> Outcome:
        """Run in the terminal, with `typed` as the input or else the keyboard."""

    @property
    def last_run(self) -> Outcome | None:
        """None if the text as it is now has not been run."""
        if self._last_run and self._last_run[0] == self.draft.program:
            return self._last_run[1]
        return None

    @property
    def last_trace(self) -> Trace | None:
        """Also None if the last run could not be traced."""
        return self.last_run.trace if self.last_run else None

    @property
    def stepper(self) -> Stepper | None:
        """There is one from `step` until `leave_steps`, an edit or another run."""
        return self._stepper if self._stepper and self._stepper.trace is self.last_trace else None

    @property
    def explains_at_once(self) -> bool:
        # The paper's clock belongs to the paper's tutor, which names the place first.
        default = self.explains_at_once_by_default and not self.pointer.until_next_query
        return self.preferences.is_on(f"explain_at_once_in_{self.activity}", default)

    @property
    def switches(self) -> list[Switch]:
        name = f"explain_at_once_in_{self.activity}"
        explaining = Switch(
            name, tr("&Explain at once"), self.explains_at_once, self._explaining_switched
        )
        return [*super().switches, explaining]

    @property
    def commands(self) -> list[Command]:
        return [
            Command(
                "check", tr_in("key label", "What's wrong?"), tr("ask what is wrong"), self.ask
            ),
            Command(
                "again",
                tr_in("key label", "Reword"),
                tr("have the place said another way"),
                self.reword,
            ),
            Command(
                "hint",
                tr_in("key label", "Hint"),
                tr("be taken to the place, and then told the repair"),
                self.hint,
            ),
            Command(
                "fix",
                tr_in("key label", "Fix"),
                tr("have me make the repair that I have shown you"),
                self.fix,
            ),
            Command(
                "run", tr_in("key label", "Run"), tr("run your program (Ctrl+C stops it)"), self.run
            ),
            Command(
                "step",
                tr_in("key label", "Steps"),
                tr("go through the last run step by step, and see the values"),
                self.step,
            ),
            *self.stepping_commands,
            # The row of keys has no room for all. The help lists these.
            *(
                replace(each, label="") if each.name in _UNLABELLED else each
                for each in self.shared_commands
            ),
            Command("save", tr_in("key label", "Save"), tr("save your work"), self.save),
            Command(
                "undo",
                tr_in("key label", "Undo"),
                tr("take back a change"),
                lambda: self._edit(self.draft.undo),
            ),
            Command("redo", "", tr("bring it back"), lambda: self._edit(self.draft.redo)),
            Command("quit", tr_in("key label", "Quit"), tr("leave"), self.quit),
        ]

    @property
    def stepping_commands(self) -> list[Command]:
        label, meaning = tr_in("key label", "Edit"), tr("stop going through the steps")
        leave = Command("leave", label, meaning, self.leave_steps)
        return [*self.stepper.commands, leave] if self.stepper else []

    @property
    def tags(self) -> dict[str, str]:
        return {"activity": self.activity}

    def ask(self) -> None:
        """Check the program. If a place is still being looked for, name it in another way."""
        if self.move_on():
            self.reword()
        else:
            self.check()

    def reword(self) -> None:
        self.cursor_rested()
        self.pointer.queried()
        pointing = self.pointer.pointing
        if pointing is None or pointing.needs_review:
            self.check()
            return
        visible = self.display.visible(self._context)
        self.pointer.reword(pointing, visible, timed=not pointing.reached)
        self.announce(reached=pointing.reached)

    def hint(self) -> None:
        """Take the cursor to the place. If it is there already, show the repair."""
        pointing = self.pointer.pointing
        was_reached = pointing is not None and pointing.reached
        if pointing and self._finding is None and not was_reached:
            self.lead_there()
            return
        self.move_on()
        if not self._is_pointing():
            self.check(self.give_hint)
        elif was_reached and self._is_at_place():
            self._show_repair()
        else:
            self.lead_there()

    def give_hint(self, report: Report) -> None:
        """Act on a report that was made because a hint was asked for."""
        self.checked(report)
        self.lead_there()

    def lead_there(self) -> None:
        if pointing := self.pointer.pointing:
            self.pointer.skipped()
            self.draft.move((self._finding.span if self._finding else pointing.target).start)
            self.announce(reached=True)

    def fix(self) -> None:
        """Make the repair. One that the learner has not seen yet is shown first."""
        self.move_on()
        finding = self._finding
        if finding is None or not self._is_pointing():
            self.check(self._offer_repair)
        elif not self._repair_shown:
            self._show_repair()
        else:
            self._repair(finding)

    def propose_repair(self, ask: Callable[[Edit, Action, str], object]) -> None:
        """Give `ask` the change, the action that makes it, and the repair in words."""

        def propose() -> None:
            finding = self._finding
            if finding is None or not self._is_pointing():
                return
            self._repair_shown = True
            if fix := finding.fix:
                ask(fix, partial(self._repair, finding), finding.repair)
            else:
                self._repair(finding)

        def checked(report: Report) -> None:
            self._offer_repair(report)
            propose()

        self.move_on()
        if self._is_pointing():
            propose()
        else:
            self.check(checked)

    def check(self, then: Callable[[Report], None] | None = None) -> None:
        """Look for mistakes afresh, and give the report to `then`, or else to `checked`."""
        self.pointer.drop()
        self.tell(tr("Looking..."), aloud=False)
        program = self.draft.program

        def done(report: Report) -> None:
            if program is not self.draft.program:
                self.check(then)
            else:
                (then or self.checked)(report)

        self.display.in_background(partial(check, program, self.folder), done)

    def run(self) -> None:
        self.cursor_rested()
        self.pointer.queried()
        self.pointer.drop()
        work = partial(prepare, self.draft.program, self.folder)
        self.compile_in_background(tr("Compiling..."), work, self._compiled)

    def step(self) -> None:
        """Start stepping through the last run, or take it up again, or else go forwards."""
        if self.stepper:
            self.stepper.forward(1 if self.stepper.is_on else 0)
        elif self.last_trace and self.last_trace.steps:
            self._stepper = Stepper(self, self.last_trace)
            self._stepper.first()
        elif self.last_run:
            self.tell(tr("Your program has no steps.") if self.last_trace else NOT_TRACED())
        else:
            tip = self.tip(Sentence("{run} to run your program."))
            self.tell(tr("Run your program first. Then I can show you its steps."), tip=tip)

    def leave_steps(self) -> None:
        self._stepper, self.notice = None, self.idle_notice

    @property
    def tip_after_run(self) -> str:
        if self.last_trace is None:
            return NOT_TRACED()
        return self.tip(Sentence("{step} to see what it did, step by step."))

    def refused(self, finding: Finding) -> None:
        """The program has a mistake that keeps it from running as it should."""
        self.point_at(finding)

    def ran(self, outcome: Outcome) -> None:
        if outcome.finding:
            context = "" if self.explains_at_once else tr("Your program did not finish.")
            self.point_at(outcome.finding, context)
        else:
            self.tell(outcome.summary, tip=self.tip_after_run)

    def save(self) -> None:
        def saved() -> None:
            if not self.pointer.pointing:
                self.tell(tr("Saved {name}.", name=self.saver.name))

        self.saver.save(saved)

    def quit(self) -> None:
        self.saver.leave(self.finish)

    def cursor_rested(self) -> None:
        pointing = self.pointer.pointing
        if pointing and not pointing.reached and self._is_at_place():
            self.announce(reached=True)

    def locale_changed(self) -> None:
        self.pointer.drop()
        self.notice = self.idle_notice

    def visit(self, place: Span) -> None:
        self.draft.move(place.start)
        self.cursor_rested()

    def found(self) -> None:
        if (pointing := self.pointer.pointing) and self._is_pointing():
            self.draft.move(pointing.target.start)
            self.announce(reached=True)

    def replace(self, start: int, end: int, text: str) -> None:
        if start < end or text:
            self._edit(partial(self.draft.replace, start, end, text))

    def compile_in_background(
        self, waiting: str, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Do work that needs the compiler. Its result is dropped if the text changes meanwhile."""
        program = self.draft.program
        self.tell(waiting, aloud=False)

        def attempt() -> T | Error:
            try:
                return work()
            except Error as error:
                return error

        def done(result: T | Error) -> None:
            if program is not self.draft.program:
                self.tell(tr("The program changed while I was compiling it. Please ask again."))
            elif isinstance(result, Error):
                self.tell(tr("I cannot run your program."), explained(result))
            else:
                then(result)

        self.display.in_background(attempt, done)

    def point_at(self, finding: Finding, context: str = "") -> None:
        self._finding, self._context = finding, context
        if finding.file:
            headline = tr("The cause is in another file, {name}.", name=finding.file.name)
            self.tell(headline, in_full(finding))
            return
        at_once = self._repair_shown = self.explains_at_once
        there = is_at(finding.span, self.draft.cursor)
        # Nobody has to look for a place that is under the cursor, or that they were shown before.
        timed, self._last_shown = not there and finding.span != self._last_shown, finding.span
        when = "at_once" if at_once else "on_arrival"
        tags = {**self.tags, "code": finding.code, "explained": when}
        visible = self.display.visible(context)
        try:
            self.pointer.point(template_for(finding), finding.span, visible, tags, timed=timed)
        except NoReferenceError:
            self.pointer.point(*by_one_character(finding), visible, tags, timed=timed)
        if not self.synthesiser.on:  # the clock leaves speech out by itself
            self.pointer.allow_for_reading(self._explanation(finding) if at_once else context)
        self.announce(reached=there)

    def point_out(self, place: Span, answer: str, *, timed: bool) -> None:
        """Point at a place that an answer is about, where nothing need be wrong."""
        self._finding, self._context, self._repair_shown = None, answer, False
        there = is_at(place, self.draft.cursor)
        # Nobody can tell how much of a long answer is read before the place is looked for.
        timed = timed and not there and len(answer.split()) <= _LONGEST_TIMED_ANSWER
        tags, visible = {**self.tags, "code": "question"}, self.display.visible(answer)
        try:
            self.pointer.point(tr("Look at {}."), place, visible, tags, timed=timed)
        except NoReferenceError:
            self.tell(answer)
            return
        if not self.synthesiser.on:
            self.pointer.allow_for_reading(answer)
        self.announce(reached=there)

    def announce(self, *, reached: bool = False) -> None:
        before = self.notice
        if reached:
            self.pointer.arrived()
        self._show_again()
        if pointing := self.pointer.pointing:
            was_said = self.notice.headline == before.headline and self.narrator.has_said(before)
            spoken = [] if was_said and self.notice.detail else [pointing.message]
            self.notice = replace(self.notice, is_news=True, spoken_headline=spoken)

    def _show_again(self) -> None:
        """Bring the words on show up to date with the finding and the settings."""
        pointing, finding = self.pointer.pointing, self._finding
        if pointing is None:
            return
        ways = self.tip(
            Sentence("{again} to have it said another way, or {hint} to be taken there.")
        )
        if finding is None:
            detail, tip = self._context, "" if pointing.reached else ways
        elif not (pointing.reached or self._repair_shown):
            detail, tip = self._context, tr("Go there, and I will explain.") + " " + ways
        else:
            detail, tip = self._explanation(finding), self.tip(self._next_steps(finding))
        self.notice = Notice(shortened(pointing.message.text), detail, tip, is_news=False)

    def _explaining_switched(self, on: bool) -> None:
        self._repair_shown |= on
        self.display_changed()

    def _next_steps(self, finding: Finding) -> Sentence:
        if finding.repair and not self._repair_shown:
            return Sentence("{hint} to see the repair, or {check} when you have fixed it.")
        if self._is_at_place():
            if finding.fix:
                return Sentence("{fix} to have me fix it, or {check} when you have fixed it.")
            return _WHEN_FIXED
        if finding.fix:
            return Sentence("{hint} to go there, or {fix} to have me fix it.")
        return Sentence("{hint} to go there, or {check} when you have fixed it.")

    def _explanation(self, finding: Finding) -> str:
        repair = finding.repair if self._repair_shown else ""
        parts = [self._context, explanation_of(finding, self.channels), repair]
        return " ".join(filter(None, parts))

    def _offer_repair(self, report: Report) -> None:
        if report.findings:
            self.point_at(report.findings[0])
            self._show_repair()
        else:
            self.tell(tr("I find no mistake that I could fix."), tip=self.idle_notice.tip)

    def _repair(self, finding: Finding) -> None:
        if fix := finding.fix:
            self.pointer.drop()
            self.replace(fix.span.start, fix.span.end, fix.text)
            tip = self.tip(Sentence("{check} to check again, or {undo} to take it back."))
            self.tell(tr("I have made the repair."), tip=tip)
        else:
            tip = self.tip(_WHEN_FIXED)
            self.tell(tr("I cannot make this repair for you."), self._explanation(finding), tip)

    def _show_repair(self) -> None:
        self.pointer.skipped()
        self._repair_shown = True
        self.announce()

    def _is_pointing(self) -> bool:
        """Whether a message is on show, and is known to be true."""
        return self.pointer.pointing is not None and not self.pointer.pointing.needs_review

    def _is_at_place(self) -> bool:
        pointing = self.pointer.pointing
        return pointing is not None and is_at(pointing.target, self.draft.cursor)

    def move_on(self) -> bool:
        """The learner asks for the next step. Returns whether they had not found the place yet."""
        self.cursor_rested()
        self.pointer.queried()
        if self._finding is None:  # One may read an answer and have no need to go to its place.
            self.pointer.drop()
        self.pointer.skipped()
        pointing = self.pointer.pointing
        return pointing is not None and self._is_pointing() and not pointing.reached

    def _compiled(self, result: Executable | Finding) -> None:
        if isinstance(result, Finding):
            self.refused(result)
        else:
            self.display.lend_terminal(partial(self._run_aloud, result))

    def _run_aloud(self, executable: Executable, typed: str | None) -> None:
        self.narrator.flush()
        with output_spoken(self.synthesiser, self.narrator.say):
            outcome = self.execute(executable, typed)
        self._last_run = executable.program, outcome
        self.ran(outcome)

    def _edit(self, change: Callable[[], Edit | None]) -> None:
        """Make an edit, and take back whatever it may have made untrue."""
        self.cursor_rested()
        edit, pointing, finding = change(), self.pointer.pointing, self._finding
        if edit is None:
            return
        line = self.draft.line_at(edit.span.start).line
        within_line = not LINE_END.search(edit.span.text + edit.text)
        if pointing is None or finding is None:
            self.pointer.withdraw()
            if within_line and self._recalled == (self.notice, line):
                self._clear_once_mended(line)
            else:
                self._clear()
        elif _touches(edit.span, pointing.target) or (
            pointing.reached and line == pointing.target.line
        ):
            self.pointer.arrived()
            self.pointer.withdraw()
            if within_line:
                # The explanation is needed during the repair, so it stays as something once said.
                tip = self.tip(_WHEN_FIXED)
                said = self._explanation(finding)
                self.notice = Notice(tr("Before your change, I said:"), said, tip, is_news=False)
                self._clear_once_mended(line)
            else:
                self._clear()
        elif self.pointer.follow(self.draft.program):
            self._review(finding)
        else:
            self._take_back()

    def _clear(self) -> None:
        self.notice = replace(self.idle_notice, is_news=False)

    def _clear_once_mended(self, line: int) -> None:
        notice = self.notice
        self._recalled = notice, line

        def done(report: Report) -> None:
            if self.notice is notice and all(f.span.line != line for f in report.findings):
                self._clear()

        self.display.in_background(partial(check, self.draft.program, self.folder), done)

    def _review(self, old: Finding) -> None:
        """After an edit elsewhere, the message stays only if its words and its mistake hold."""
        pointing = self.pointer.pointing
        assert pointing
        phrase = pointing.message.references[0].phrase
        marks, target, folder = pointing.marks, pointing.target, self.folder

        def same_finding() -> Finding | None:
            if not still_means(phrase, marks, target):
                return None
            findings = check(target.program, folder).findings
            return next((f for f in findings if (f.code, f.span) == (old.code, target)), None)

        def done(finding: Finding | None) -> None:
            if self.pointer.pointing is not pointing or pointing.target is not target:
                return
            if finding:
                self._finding, self._context, pointing.needs_review = finding, "", False
                self._show_again()
            else:
                self._take_back()

        self.display.in_background(same_finding, done)

    def _take_back(self) -> None:
        self.pointer.withdraw()
        tip = self.tip(Sentence("{check} to ask again."))
        self.tell(tr("You changed the program, so my last message is out of date."), tip=tip)


def _touches(one: Span, other: Span) -> bool:
    return one.start <= other.end and other.start <= one.end
