"""The tutor with a course's lessons in place of a file."""

from dataclasses import replace
from functools import partial

from msggen import Program, Synthesiser
from tutor_demo.checker import Finding, Report
from tutor_demo.compiler import Executable, Outcome, compiler_available
from tutor_demo.course.differences import contents_of
from tutor_demo.course.judging import Verdict, files_after, folder_for, judge
from tutor_demo.course.lessons import Course, Lesson, Test
from tutor_demo.course.progress import Progress
from tutor_demo.course.saving import LessonSaver
from tutor_demo.course.translating import prose, translated
from tutor_demo.dialogs.forms import Command, Menu, Notice, Option
from tutor_demo.editor.changes import each_line_of
from tutor_demo.locales import Sentence, tr, tr_in
from tutor_demo.memory.resilient_agent import ResilientAgent
from tutor_demo.pointing.clock import Now
from tutor_demo.pointing.findings import place_of
from tutor_demo.session.tutor import Tutor


class CourseTutor(Tutor):
    activity = "lesson"
    explains_at_once_by_default = False
    saver: LessonSaver
    lesson: Lesson
    """The open lesson, in the student's locale."""
    _original: Lesson
    """The same lesson, as the course has it."""

    def __init__(
        self,
        course: Course,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        until_next_query: bool,
    ) -> None:
        super().__init__(agent, synthesiser, now, until_next_query=until_next_query)
        self.course = course
        self.progress = Progress(agent.store, course)
        self.saver = LessonSaver(self, agent.store, course)
        self._turn_to(self.progress.where_to_resume() or course.lessons[-1])

    @property
    def title(self) -> str:
        last = self.course.number_of(self.course.lessons[-1]).partition(".")[0]
        number = self.course.number_of(self.lesson)
        return tr(
            "Lesson {number} of {last}: {title}",
            number=number,
            last=last,
            title=self._name_of(self._original),
        )

    @property
    def introduction(self) -> str:
        return tr("Ask me to check. I show you any mistake, or I run your program to test it.")

    @property
    def commands(self) -> list[Command]:
        commands = super().commands
        meaning = tr("have your program checked and tested")
        commands[0] = Command("check", tr_in("key label", "Check"), meaning, self.ask)
        meaning = tr("choose a lesson, read this one again or start it again")
        lessons = Command("lessons", tr_in("key label", "Lessons"), meaning, self.show_lessons)
        commands.insert([command.name for command in commands].index("save"), lessons)
        return commands

    @property
    def tags(self) -> dict[str, str]:
        return super().tags | {"lesson": self.lesson.name}

    @property
    def idle_notice(self) -> Notice:
        """The task, with the last hint or result, which the learner needs while they work."""
        tip = self.tip(Sentence("{check} to have it checked, or {hint} for a hint."))
        return Notice(self.lesson.task, self._reminder, tip)

    @property
    def folder(self) -> None:
        return None

    def begin(self) -> None:
        self._show_task()
        if self.progress.where_to_resume():
            self.teach()
        else:
            self.show_lessons()

    def locale_changed(self) -> None:
        untouched = self.draft.text == self._lesson_for(self.draft.text).program
        self.lesson = self._lesson_for("")
        self.saver.follow_locale(self.lesson)
        if untouched and self.draft.text != self.lesson.program:
            self._restore_program()
        self._reminder = self._note_on_language()
        super().locale_changed()

    def close(self) -> str:
        return self.saver.rescue()

    def teach(self) -> None:
        if teaching := self.lesson.teaching.strip():
            self.dialog = Menu(self.title, teaching)
        elif not self.display.menus_move:  # The plain mode has no title bar.
            self.display.acknowledge(f"{self.title}.", [])

    def show_task(self) -> None:
        self.dialog = Menu(self.title, self.lesson.task)

    def show_lessons(self) -> None:
        """The list of lessons, with what can be done with this one just under it."""
        lessons = self.course.lessons
        options = []
        for lesson in lessons:
            number = self.course.number_of(lesson)
            label = f"{number + '.':<6}{self._name_of(lesson)}"
            options.append(Option(label, partial(self.open, lesson), number))
        actions = [
            (tr("&Read this lesson again"), self._read_again),
            (tr("&Start this lesson again"), self._offer_fresh_start),
        ]
        if self.progress.has_passed(self.lesson) or not compiler_available():
            actions.append((tr("&Compare with my solution"), self._show_solution))
        here = lessons.index(self._original)
        indented = [Option.lettered(f"   {label}", action) for label, action in actions]
        options[here + 1 : here + 1] = indented
        passed = self.progress.passed_count
        title = tr("Lessons: {passed} of {total} passed", passed=passed, total=len(lessons))
        self.dialog = Menu(title, "", options, here)

    def open(self, lesson: Lesson) -> None:
        def switch() -> None:
            self._turn_to(lesson)
            self._read_again()

        self.saver.leave(switch)

    def hint(self) -> None:
        """When all has been said about a place, go on to the lesson's own hints."""
        if self.lesson.hints and self._repair_shown and self._is_at_place():
            self.move_on()
            self.pointer.drop()
            self.give_hint(Report())
        else:
            super().hint()

    def checked(self, report: Report) -> None:
        """Here, to ask for a check is to ask for the program to be run on the lesson's tests."""
        self.saver.save_quietly()
        if report.errors:
            self.refused(report.errors[0])
        else:
            work = partial(judge, self._lesson_for(self.draft.text), self.draft.program)
            self.compile_in_background(tr("Testing..."), work, partial(self._judged, report))

    def refused(self, finding: Finding) -> None:
        self._record_failure(finding.code, finding.explanation)
        super().refused(finding)

    def execute(self, executable: Executable, typed: str | None) -> Outcome:
        """The program runs in a new folder, with the files of the lesson's first test.

        That folder is then removed, so the summary says what the program wrote there.
        """
        tests = self._lesson_for(self.draft.text).tests
        test = tests[0] if tests else Test()
        with folder_for(test) as folder:
            outcome = executable.run_in_terminal(typed, folder=folder)
            written = [contents_of(*file) for file in files_after(test, folder).items()]
        return replace(outcome, summary=" ".join([outcome.summary, *written]))

    def ran(self, outcome: Outcome) -> None:
        if outcome.finding:
            super().ran(outcome)
        else:
            self.tell(outcome.summary, self.lesson.task, self.tip_after_run)

    def _turn_to(self, lesson: Lesson) -> None:
        self._original = lesson
        self.lesson = self._lesson_for("")
        work = self.saver.open(self.lesson)
        untouched = work == self.lesson.program or work == self._lesson_for(work).program
        self.load(self.lesson.program if untouched else work)
        self.progress.record_opening(lesson)
        self._reminder = "" if untouched else self._note_on_language()
        self._hints_given = 0

    def _lesson_for(self, work: str) -> Lesson:
        """The open lesson, with the names and messages of whichever locales `work` was done in."""
        return translated(self._original, work) if self.course.has_translations else self._original

    def _note_on_language(self) -> str:
        if self._lesson_for(self.draft.text).program == self.lesson.program:
            return ""
        return tr("You began this program in another language. You can keep its names and texts.")

    def _show_task(self) -> None:
        self.pointer.drop()
        self.notice = self.idle_notice

    def _read_again(self) -> None:
        self._show_task()
        self.teach()

    def _offer_fresh_start(self) -> None:
        if self.draft.text == self.lesson.program:
            self._start_afresh()
            return
        options = [
            Option.lettered(tr("&Keep my program"), lambda: None),
            Option.lettered(tr("&Delete it, and start again"), self._start_afresh),
        ]
        warning = tr("You would lose your own program for this lesson.")
        self.dialog = Menu(tr("Start again?"), warning, options)

    def _start_afresh(self) -> None:
        self._reminder = ""
        self._restore_program()
        self.tell(self.lesson.task, tip=self.tip(Sentence("{undo} to get your own version back.")))

    def _restore_program(self) -> None:
        self.pointer.drop()
        self.replace(0, len(self.draft.text), self.lesson.program)
        self.draft.move(0)

    def _show_solution(self) -> None:
        solution = Program(self._lesson_for(self.draft.text).solution.rstrip())
        lines = each_line_of(solution.span(0, len(solution.text)))
        self.dialog = Menu(tr("One way to write it"), lines=lines)

    def _judged(self, report: Report, verdict: Verdict) -> None:
        # A lesson's own mistake may be one that compiles, which the checker gives as a warning.
        codes = {mistake.code for mistake in self.lesson.mistakes}
        planted = [finding for finding in report.findings if finding.code in codes]
        if verdict.outcome:
            self._last_run = self.draft.program, verdict.outcome
        if verdict.passed:
            self._pass()
        elif planted:
            self.refused(planted[0])
        elif verdict.passed is None:
            tip = self.tip(Sentence("{lessons} to go to another lesson."))
            self.tell(
                tr("I find no mistake, but I cannot tell if it is right."), verdict.detail, tip
            )
        elif verdict.finding:
            self._record_failure(verdict.code, verdict.finding.explanation)
            self.point_at(verdict.finding, verdict.detail)
        else:
            self._record_failure(verdict.code, verdict.detail)
            self._reminder = tr("At your last check: {result}", result=verdict.detail)
            self._show_failure(verdict)

    def _show_failure(self, verdict: Verdict) -> None:
        """The statement that printed the wrong line is marked. The mistake may lie elsewhere."""
        detail, tip = verdict.detail, Sentence("{hint} for a hint, or {check} to try again.")
        if printer := verdict.printer:
            detail += f"\n{place_of(printer, self.channels)} {printer.explanation}"
            self.draft.move(printer.span.start)
        if verdict.outcome and verdict.outcome.trace:
            tip = Sentence("{hint} for a hint, {step} to see each step, or {check} to try again.")
        headline = tr("This is good Pascal, but it does not do the task yet.")
        self.notice = Notice(
            headline, detail, self.tip(tip), place=printer.span if printer else None
        )

    def _pass(self) -> None:
        self.progress.record_pass(self.lesson.name)
        self._reminder = ""
        number = self.course.number_of(self.lesson)
        praise = tr("Well done! You have passed lesson {number}.", number=number)
        if following := self.progress.next_after(self._original):
            number, title = self.course.number_of(following), self._name_of(following)
            label = tr("&Next: lesson {number}, {title}", number=number, title=title)
            onward = Option.lettered(label, partial(self.open, following))
        else:
            ending = tr("That is the whole course. For a program of your own: msggen-tutor FILE")
            praise = f"{praise} {ending}"
            onward = Option.lettered(tr("&Leave the tutor"), self.quit)
        self.tell(praise, tip=self.tip(Sentence("{run} to run it, or {lessons} for the lessons.")))
        options = [
            onward,
            Option.lettered(tr("&Run it"), self.run),
            Option.lettered(tr("&Compare with my solution"), self._show_solution),
            Option.lettered(tr("&Stay here"), lambda: None),
        ]
        self.dialog = Menu(tr("Passed"), praise, options)

    def give_hint(self, report: Report) -> None:
        """An error comes first. Otherwise the lesson's hints and the warnings are given in turn."""
        hints = self.lesson.hints
        steps = len(hints) + len(report.findings)
        if report.errors:
            self.refused(report.errors[0])
            self.lead_there()
        elif not steps:
            self.tell(self.lesson.task, tr("I have no hint for this lesson."), self.idle_notice.tip)
        else:
            step = self._hints_given % steps
            self._hints_given += 1
            if step >= len(hints):
                self.point_at(report.findings[step - len(hints)])
                self.lead_there()
            else:
                self._reminder = tr(
                    "Hint {number} of {total}: {text}",
                    number=step + 1,
                    total=len(hints),
                    text=hints[step],
                )
                self.tell(self.lesson.task, self._reminder, self.idle_notice.tip)

    def _record_failure(self, code: str, explanation: str) -> None:
        work = self.draft.text
        self.progress.record_failure(self._lesson_for(work), work, code, explanation)

    def _name_of(self, lesson: Lesson) -> str:
        title = prose(lesson.title) if self.course.has_translations else lesson.title
        return tr("{title} (passed)", title=title) if self.progress.has_passed(lesson) else title
