"""Keeping a learner's version of each lesson in the store. It is saved without asking."""

import re
from functools import partial
from os.path import expanduser
from pathlib import Path

from tutor_demo.course.lessons import Course, Lesson
from tutor_demo.course.progress import work_key
from tutor_demo.dialogs.forms import Action, Menu, Option
from tutor_demo.locales import tr
from tutor_demo.memory.resilient_store import ResilientStore
from tutor_demo.session.base import Session
from tutor_demo.session.saving import Saver, rescued


class LessonSaver(Saver):
    def __init__(self, session: Session, store: ResilientStore, course: Course) -> None:
        self._session = session
        self._store = store
        self._course = course
        self._lesson = course.lessons[0]
        self._stored: str | None = None
        # Work that was left while the store was failing, by the lesson's name.
        self._at_risk: dict[str, str] = {}

    def open(self, lesson: Lesson) -> str:
        """Turn to a lesson, and return the learner's version of its program."""
        self._lesson = lesson
        stored = self._store.get(self._key(lesson.name))
        self._stored = self._at_risk.get(lesson.name, stored)
        return self._saved_text

    def follow_locale(self, lesson: Lesson) -> None:
        """The open lesson now starts from this translation's program."""
        self._lesson = lesson

    @property
    def name(self) -> str:
        # Translators: this stands for the name in "Saved {name}."
        return tr("your work on this lesson")

    @property
    def unsaved(self) -> bool:
        return self._session.draft.text != self._saved_text or self._lesson.name in self._at_risk

    def save(self, then: Action) -> None:
        def confirm() -> None:
            if not self.unsaved:
                then()
                return
            again = Option.lettered(tr("&Try again"), partial(self.save, then))
            comfort = tr("If you quit, your work goes to a file.")
            self._ask(f"{self._store.problem} {comfort}", again)

        self._store.retry()
        self.leave(confirm)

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
        self._stored = self._at_risk[name] = text
        if not self._store.is_behind:
            del self._at_risk[name]
        return True

    def leave(self, then: Action) -> None:
        """A failing store keeps nobody in a lesson. `rescue` sees to such work in the end."""
        if self.save_quietly():
            then()
            return
        self._ask(
            tr("The store has another version of this lesson. Another window may have saved it."),
            Option.lettered(tr("&Replace it with my text"), partial(self._overwrite, then)),
            Option.lettered(tr("&Discard my changes"), partial(self._take_stored, then)),
        )

    def rescue(self) -> str:
        """Work that the store cannot take goes to files, where a restart will not clear it away."""
        if not self.save_quietly():
            self._at_risk[self._lesson.name] = self._session.draft.text
        if self._store.is_behind:
            self._store.retry()
        home = Path(expanduser("~"))  # noqa: PTH111 (Path's own may raise)
        return "\n".join(
            rescued(text, text.encode("utf-8", "replace"), _file_name(name), home)
            for name, text in self._at_risk.items()
            if self._store.get(self._key(name)) != text or self._store.problem
        )

    @property
    def _saved_text(self) -> str:
        return self._lesson.program if self._stored is None else self._stored

    def _key(self, lesson_name: str) -> str:
        return work_key(self._course.name, lesson_name)

    def _ask(self, problem: str, *options: Option) -> None:
        stay = Option.lettered(tr("&Keep editing"), lambda: None)
        self._session.dialog = Menu(tr("Your work is not saved yet"), problem, [*options, stay])

    def _read_stored(self) -> str:
        self._at_risk.pop(self._lesson.name, None)
        return self.open(self._lesson)

    def _overwrite(self, then: Action) -> None:
        self._read_stored()
        self.leave(then)

    def _take_stored(self, then: Action) -> None:
        self._session.load(self._read_stored())
        then()


def _file_name(lesson_name: str) -> str:
    return re.sub(r"[^\w.-]", "_", f"{lesson_name[:50]}.pas")
