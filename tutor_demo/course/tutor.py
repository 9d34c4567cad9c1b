"""The tutor with lessons in place of a file. Work on a lesson is saved without asking."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msggen import Synthesiser
from tutor_demo.clock import Now
from tutor_demo.course.lessons import Lesson, Progress, lessons
from tutor_demo.editor.files import SourceFile
from tutor_demo.session.dialogs import Action, Command, Menu, Option
from tutor_demo.session.resilient_agent import ResilientAgent
from tutor_demo.session.tutor import Tutor


class CourseTutor(Tutor):
    def __init__(
        self,
        progress: Progress,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        until_next_query: bool,
    ) -> None:
        self.progress = progress
        self.lesson = progress.next_after(0) or lessons()[-1]
        super().__init__(
            self._file_of(self.lesson), agent, synthesiser, now, until_next_query=until_next_query
        )

    @property
    def title(self) -> str:
        return f"Lesson {self.lesson.number} of {len(lessons())}: {self._name_of(self.lesson)}"

    @property
    def commands(self) -> list[Command]:
        commands = super().commands
        meaning = "choose a lesson, read this one again or start it afresh"
        commands.insert(-4, Command("lessons", "Lessons", meaning, self.show_lessons))
        return commands

    @property
    def tags(self) -> dict[str, str]:
        return {"activity": "lesson", "lesson": self.lesson.name}

    @property
    def storage_problem(self) -> str:
        return f"{super().storage_problem} {self.progress.storage_problem}".strip()

    @property
    def folder(self) -> Path | None:
        return None

    def begin(self) -> None:
        self.tell(self.lesson.task, tip=self.tip_for(check="to ask what is wrong"), aloud=False)
        if self.progress.next_after(0):
            self.teach()
        else:
            self.show_lessons()

    def teach(self) -> None:
        self.dialog = Menu(self.title, self.lesson.teaching.strip())
        self.synthesiser.speak(self.lesson.teaching)

    def show_lessons(self) -> None:
        options = [
            Option(
                f"{lesson.number:>2}. {self._name_of(lesson)}",
                partial(self.open, lesson),
                str(lesson.number),
            )
            for lesson in lessons()
        ]
        options.append(Option("Read this lesson again", self.teach, "r"))
        options.append(Option("Start this lesson afresh", self._start_afresh, "s"))
        self.dialog = Menu("Lessons", "", options, self.lesson.number - 1)

    def open(self, lesson: Lesson) -> None:
        def switch() -> None:
            self.load(self._file_of(lesson))
            self.lesson = lesson
            self.tell(lesson.task, tip=self.tip_for(check="to ask what is wrong"), aloud=False)
            self.teach()

        self._keep_work(switch)

    def found_nothing(self) -> None:
        if shortfall := self.lesson.shortfall(self.draft.program):
            tip = self.tip_for(undo="to take a change back", lessons="to start afresh")
            self.tell("This is good Pascal, but the lesson is not done yet.", shortfall, tip)
            return
        self.progress.record(self.lesson)
        self._save_quietly()
        following = self.progress.next_after(self.lesson.number)
        praise = f"Well done! You have passed lesson {self.lesson.number}."
        if following:
            label = f"Next: lesson {following.number}, {following.title}"
            onward = Option(label, partial(self.open, following), "n")
        else:
            praise += " That is the whole course. For a program of your own: msggen-tutor FILE"
            onward = Option("Leave the tutor", self.quit, "l")
        self.tell(praise, tip=self.tip_for(run="to run it", lessons="for the lessons"))
        stay = Option("Stay here", lambda: None, "s")
        self.dialog = Menu("Passed", praise, [onward, Option("Run it", self.run, "r"), stay])

    def ran(self, outcome: str) -> None:
        self.tell(outcome, tip=self.tip_for(check="to go on with the lesson"))

    def quit(self) -> None:
        self._keep_work(self.finish)

    def close(self) -> str:
        if not self.finished:
            self._save_quietly()
        return super().close()

    def _name_of(self, lesson: Lesson) -> str:
        return lesson.title + " (passed)" * self.progress.has_passed(lesson)

    def _start_afresh(self) -> None:
        self.pointer.drop()
        self.replace(0, len(self.draft.text), self.lesson.program)
        self.draft.move(0)
        self.tell(self.lesson.task, tip=self.tip_for(undo="to have your own version back"))

    def _keep_work(self, then: Action) -> None:
        self._save_quietly()
        self.saver.leave(then)

    def _save_quietly(self) -> None:
        """What cannot be saved now stays unsaved, and is asked about or rescued on leaving."""
        with suppress(OSError, UnicodeError):
            if self.saver.unsaved and not self.saver.file.changed_on_disk():
                self.saver.file.save(self.draft.text)

    def _file_of(self, lesson: Lesson) -> SourceFile:
        path = self.progress.path_of(lesson)
        file = SourceFile(path) if self.progress.storage_problem else SourceFile.open(path, "utf-8")
        if file.data is None:
            file.text = lesson.program
        return file
