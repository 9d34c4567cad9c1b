"""Each learner's way through a course, as it is kept in the store."""

import time
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from msggen import StoreError
from tutor_demo.course.lessons import Course, Lesson
from tutor_demo.memory.resilient_store import ResilientStore

PROGRESS = "tutor/progress"


class LessonRecord(Struct, omit_defaults=True):
    passed: bool = False
    tries: int = 0
    """How many different versions of the program were checked and did not pass."""
    last_try: str = ""
    """A digest of the last of them."""
    last_mistake: str = ""
    mistakes: dict[str, int] = {}
    """For each code, the tries that ended in it."""
    own_mistakes: dict[str, int] = {}
    """The same, without the mistakes that the lesson's program came with."""
    examples: dict[str, str] = {}
    """For each code, the last explanation that was given."""


class CourseRecord(Struct):
    outline: list[tuple[str, str, str]] = []
    """The name, number and title of each lesson, so that a report needs no course file."""
    current: str = ""
    last_active: float | None = None
    lessons: dict[str, LessonRecord] = {}
    fingerprints: list[str] = []
    may_be_shared: bool = True
    """Whether version 0.2 began it, which gave one name to courses that only had like names."""

    def of(self, lesson_name: str) -> LessonRecord:
        return self.lessons.setdefault(lesson_name, LessonRecord())


def course_records(document: Any) -> dict[str, CourseRecord]:
    """One learner's document, as a record for each course that they have opened."""
    try:
        return msgspec.convert(document or {}, dict[str, CourseRecord])
    except msgspec.ValidationError as error:
        raise StoreError(f"The store's document {PROGRESS} is damaged: {error}.") from None


def work_key(course_name: str, lesson_name: str) -> str:
    """The key of a learner's own version of a lesson's program."""
    return f"tutor/work/{course_name}/{lesson_name}"


def offer_work(store: ResilientStore, course: Course, lesson: Lesson, text: str | None) -> None:
    """Keep a text as the learner's version of a lesson, unless they have one."""
    key = work_key(course.name, lesson.name)
    if text is not None and store.get(key) is None:
        store.update(key, lambda old: text if old is None else old)


class Progress:
    def __init__(self, store: ResilientStore, course: Course) -> None:
        self.store = store
        self.course = course
        self._record = course_records(store.get(PROGRESS)).get(course.name, CourseRecord())

    def has_passed(self, lesson: Lesson) -> bool:
        return self._record.of(lesson.name).passed

    @property
    def passed_count(self) -> int:
        return sum(map(self.has_passed, self.course.lessons))

    def where_to_resume(self) -> Lesson | None:
        """The lesson that was open last, or the next to be passed. None if all are passed."""
        lessons = self.course.lessons
        for lesson in lessons:
            if lesson.name == self._record.current:
                return self.next_after(lesson) if self.has_passed(lesson) else lesson
        open_ones = [lesson for lesson in lessons if not self.has_passed(lesson)]
        return min(open_ones, key=lambda lesson: lesson.practice, default=None)

    def next_after(self, lesson: Lesson) -> Lesson | None:
        """The next lesson that is still to be passed, going round to any that were skipped."""
        lessons = self.course.lessons
        after = lessons.index(lesson) + 1
        in_turn = [*lessons[after:], *lessons[:after]]
        return next((other for other in in_turn if not self.has_passed(other)), None)

    def record_opening(self, lesson: Lesson) -> None:
        def change(record: CourseRecord) -> None:
            record.current = lesson.name

        self._update(change)

    def record_pass(self, lesson_name: str) -> None:
        def change(record: CourseRecord) -> None:
            record.of(lesson_name).passed = True

        self._update(change)

    def take_over(self, shared: CourseRecord) -> None:
        """Copy this course's part of a record. Its mistakes stay, or a class would count two."""

        def change(record: CourseRecord) -> None:
            for lesson in self.course.lessons:
                if old := shared.lessons.get(lesson.name):
                    copy = msgspec.structs.replace(old, mistakes={}, own_mistakes={})
                    record.lessons.setdefault(lesson.name, copy)
            record.current = record.current or shared.current

        self._update(change)

    def record_failure(self, lesson: Lesson, text: str, code: str, explanation: str) -> None:
        """Checking the same text again does not count as another try."""
        digest = blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()
        given = text == lesson.program or any(mistake.code == code for mistake in lesson.mistakes)

        def change(course: CourseRecord) -> None:
            record = course.of(lesson.name)
            if record.last_try == digest:
                return
            record.tries += 1
            record.last_try, record.last_mistake = digest, code
            record.examples[code] = " ".join(explanation.split())
            record.mistakes[code] = record.mistakes.get(code, 0) + 1
            if not given:
                record.own_mistakes[code] = record.own_mistakes.get(code, 0) + 1

        self._update(change)

    def _update(self, change: Callable[[CourseRecord], None]) -> None:
        """The change is made to what is stored now, which another window may have added to."""
        course, now = self.course, time.time()

        def changed(document: Any) -> Any:
            records = course_records(document)
            record = records.setdefault(course.name, CourseRecord(may_be_shared=False))
            record.fingerprints = sorted(course.fingerprints)
            record.outline = [
                (one.name, course.number_of(one), one.title) for one in course.lessons
            ]
            record.last_active = now
            change(record)
            return msgspec.json.decode(msgspec.json.encode(records))

        self._record = course_records(self.store.update(PROGRESS, changed))[course.name]
