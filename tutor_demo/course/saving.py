"""Keeping a learner's version of each lesson in the store. It is saved without asking."""

from functools import partial

from tutor_demo.course.lessons import Course, Lesson
from tutor_demo.course.progress import work_key
from tutor_demo.session.base import Session
from tutor_demo.session.dialogs import Action, Menu, Option
from tutor_demo.session.resilient_store import ResilientStore
from tutor_demo.session.saving import Saver, rescued


class LessonSaver(Saver):
    def __init__(self, session: Session, store: ResilientStore, course: Course) -> None:
        self._session = session
        self._store = store
        self._course = course
        self._lesson = course.lessons[0]
        self._stored: str | None = None
        # Work that was saved while the store was failing, by the lesson's name.
        self._at_risk: dict[str, str] = {}

    def open(self, lesson: Lesson) -> str:
        """Turn to a lesson, and return the learner's version of its program."""
        self._lesson = lesson
        self._stored = self._store.get(self._key(lesson.name))
        return self._saved_text

    @property
    def name(self) -> str:
        return "your work on this lesson"

    @property
    def unsaved(self) -> bool:
        return self._session.draft.text != self._saved_text

    def save(self, then: Action) -> None:
        if self.save_quietly():
            then()
            return
        options = [
            Option("Replace it with my text", partial(self._overwrite, then), "r"),
            Option("Discard my changes", partial(self._take_stored, then), "d"),
            Option("Keep editing", lambda: None, "k"),
        ]
        problem = "Another window has saved a different version of this lesson."
        self._session.dialog = Menu("Your work is not saved yet", problem, options)

    def save_quietly(self) -> bool:
        """Returns False, and saves nothing, if another window has changed the lesson."""
        if not self.unsaved:
            return True
        text, expected, name = self._session.draft.text, self._stored, self._lesson.name
        kept = self._store.update(
            self._key(name), lambda old: text if old in (expected, None) else old
        )
        if kept != text:
            return False
        self._stored = text
        if self._store.is_behind:
            self._at_risk[name] = text
        return True

    def leave(self, then: Action) -> None:
        self.save(then)

    def rescue(self) -> str:
        """Work that the store cannot take goes to files."""
        if not self.save_quietly():
            self._at_risk[self._lesson.name] = self._session.draft.text
        self._store.catch_up()
        return "\n".join(
            rescued(text, text.encode("utf-8", "replace"), f"{name}.pas")
            for name, text in self._at_risk.items()
            if self._store.is_behind or self._store.get(self._key(name)) != text
        )

    @property
    def _saved_text(self) -> str:
        return self._lesson.program if self._stored is None else self._stored

    def _key(self, lesson_name: str) -> str:
        return work_key(self._course.name, lesson_name)

    def _overwrite(self, then: Action) -> None:
        self.open(self._lesson)
        self.save(then)

    def _take_stored(self, then: Action) -> None:
        self._session.load(self.open(self._lesson))
        then()
