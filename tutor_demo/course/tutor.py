"""The tutor with a course's lessons in place of a file."""

from dataclasses import replace
from functools import partial

from msggen import Program, Synthesiser
from tutor_demo.checker import Finding, Report
from tutor_demo.clock import Now
from tutor_demo.compiler import Executable, Outcome, compiler_available
from tutor_demo.course.differences import contents_of
from tutor_demo.course.judging import Verdict, files_after, folder_for, judge
from tutor_demo.course.lessons import Course, Lesson, Test
from tutor_demo.course.progress import Progress
from tutor_demo.course.saving import LessonSaver
from tutor_demo.editor.changes import each_line_of
from tutor_demo.session.dialogs import Command, Menu, Notice, Option
from tutor_demo.session.resilient_agent import ResilientAgent
from tutor_demo.session.tutor import Tutor


class CourseTutor(Tutor):
    activity = "lesson"
    explains_at_once_by_default = False
    saver: LessonSaver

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
        return f"Lesson {number} of {last}: {self._name_of(self.lesson)}"

    @property
    def introduction(self) -> str:
        return "Ask me to check. I point at any mistake, or else run your program to test it."

    @property
    def commands(self) -> list[Command]:
        commands = super().commands
        commands[0] = Command("check", "Check", "have your program checked and tested", self.ask)
        meaning = "choose a lesson, read this one again or start it afresh"
        before = [command.name for command in commands].index("save")
        commands.insert(before, Command("lessons", "Lessons", meaning, self.show_lessons))
        return commands

    @property
    def tags(self) -> dict[str, str]:
        return super().tags | {"lesson": self.lesson.name}

    @property
    def idle_notice(self) -> Notice:
        """The task, with the last hint or result, which the learner needs while they work."""
        tip = self.tip_for(check="to have it checked", hint="for a hint")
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
            Option("   Read this lesson again", self._read_again, "r"),
            Option("   Start this lesson afresh", self._offer_fresh_start, "s"),
        ]
        if self.progress.has_passed(self.lesson) or not compiler_available():
            actions.append(Option("   Compare with my solution", self._show_solution, "c"))
        here = lessons.index(self.lesson)
        options[here + 1 : here + 1] = actions
        title = f"Lessons: {self.progress.passed_count} of {len(lessons)} passed"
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
            work = partial(judge, self.lesson, self.draft.program)
            self.compile_in_background("Testing...", work, partial(self._judged, report))

    def refused(self, finding: Finding) -> None:
        self._record_failure(finding.code, finding.explanation)
        super().refused(finding)

    def execute(self, executable: Executable, typed: str | None) -> Outcome:
        """The program runs in a new folder, with the files of the lesson's first test.

        That folder is then removed, so the summary says what the program wrote there.
        """
        test = self.lesson.tests[0] if self.lesson.tests else Test()
        with folder_for(test) as folder:
            outcome = executable.run_in_terminal(typed, folder=folder)
            written = [contents_of(*file) for file in files_after(test, folder).items()]
        return replace(outcome, summary=" ".join([outcome.summary, *written]))

    def ran(self, outcome: Outcome) -> None:
        if outcome.finding:
            super().ran(outcome)
        else:
            self.tell(outcome.summary, self.lesson.task, self.idle_notice.tip)

    def _turn_to(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.load(self.saver.open(lesson))
        self.progress.record_opening(lesson)
        self._reminder = ""
        self._hints_given = 0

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
            Option("Keep my program", lambda: None, "k"),
            Option("Discard it, and start afresh", self._start_afresh, "d"),
        ]
        self.dialog = Menu("Start afresh?", "Your own program for this lesson would go.", options)

    def _start_afresh(self) -> None:
        self.pointer.drop()
        self._reminder = ""
        self.replace(0, len(self.draft.text), self.lesson.program)
        self.draft.move(0)
        self.tell(self.lesson.task, tip=self.tip_for(undo="to have your own version back"))

    def _show_solution(self) -> None:
        solution = Program(self.lesson.solution.rstrip())
        lines = each_line_of(solution.span(0, len(solution.text)))
        self.dialog = Menu("One way to write it", lines=lines)

    def _judged(self, report: Report, verdict: Verdict) -> None:
        # A lesson's own mistake may be one that compiles, which the checker gives as a warning.
        codes = {mistake.code for mistake in self.lesson.mistakes}
        planted = [finding for finding in report.findings if finding.code in codes]
        if verdict.passed:
            self._pass()
        elif planted:
            self.refused(planted[0])
        elif verdict.passed is None:
            tip = self.tip_for(lessons="to go on to another lesson")
            self.tell("I find no mistake, but I cannot tell if it is right.", verdict.detail, tip)
        elif verdict.finding:
            self._record_failure(verdict.code, verdict.finding.explanation)
            self.point_at(verdict.finding, verdict.detail)
        else:
            self._record_failure(verdict.code, verdict.detail)
            self._reminder = f"At your last check: {verdict.detail}"
            tip = self.tip_for(hint="for a hint", check="to try again")
            self.tell("This is good Pascal, but it does not do the task yet.", verdict.detail, tip)

    def _pass(self) -> None:
        self.progress.record_pass(self.lesson.name)
        self._reminder = ""
        praise = f"Well done! You have passed lesson {self.course.number_of(self.lesson)}."
        if following := self.progress.next_after(self.lesson):
            label = f"Next: lesson {self.course.number_of(following)}, {following.title}"
            onward = Option(label, partial(self.open, following), "n")
        else:
            praise += " That is the whole course. For a program of your own: msggen-tutor FILE"
            onward = Option("Leave the tutor", self.quit, "l")
        self.tell(praise, tip=self.tip_for(run="to run it", lessons="for the lessons"))
        options = [
            onward,
            Option("Run it", self.run, "r"),
            Option("Compare with my solution", self._show_solution, "c"),
            Option("Stay here", lambda: None, "s"),
        ]
        self.dialog = Menu("Passed", praise, options)

    def give_hint(self, report: Report) -> None:
        """An error comes first. Otherwise the lesson's hints and the warnings are given in turn."""
        hints = self.lesson.hints
        steps = len(hints) + len(report.findings)
        if report.errors:
            self.refused(report.errors[0])
            self.lead_there()
        elif not steps:
            self.tell(self.lesson.task, "I have no hint for this lesson.", self.idle_notice.tip)
        else:
            step = self._hints_given % steps
            self._hints_given += 1
            if step >= len(hints):
                self.point_at(report.findings[step - len(hints)])
                self.lead_there()
            else:
                self._reminder = f"Hint {step + 1} of {len(hints)}: {hints[step]}"
                self.tell(self.lesson.task, self._reminder, self.idle_notice.tip)

    def _record_failure(self, code: str, explanation: str) -> None:
        self.progress.record_failure(self.lesson, self.draft.text, code, explanation)

    def _name_of(self, lesson: Lesson) -> str:
        return f"{lesson.title} (passed)" if self.progress.has_passed(lesson) else lesson.title
