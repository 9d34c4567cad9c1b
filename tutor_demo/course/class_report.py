"""What a class has done, from the progress in a shared store."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from msggen import Store
from tutor_demo.course.progress import PROGRESS, CourseRecord, course_records, work_key


@dataclass(frozen=True)
class LearnerRow:
    """One learner in one course. The course is None for a user who has opened no lesson."""

    user: str
    course: str | None = None
    passed: tuple[str, ...] = ()
    """The numbers of the lessons."""
    not_passed: tuple[str, ...] = ()
    lesson: str | None = None
    """The number of the lesson that they are working on, or have left unfinished."""
    title: str | None = None
    tries: int = 0
    stuck_on: str | None = None
    """The code of the mistake at their last check of that lesson."""
    explanation: str | None = None
    last_active: str | None = None


@dataclass(frozen=True)
class MistakeRow:
    code: str
    learners: int
    times: int
    self_made: int
    """The times when it was not a mistake that the lesson came with."""
    example: str | None


@dataclass(frozen=True)
class ClassReport:
    learners: list[LearnerRow]
    mistakes: list[MistakeRow]


def class_report(store: Store) -> ClassReport:
    documents = store.documents(PROGRESS)
    learners, records = [], []
    for user in sorted(store.users(), key=str.casefold):
        courses = course_records(documents.get(user))
        for course, record in sorted(courses.items()):
            learners.append(_learner_row(user, course, record))
            records.append((user, record))
        if not courses:
            learners.append(LearnerRow(user))
    return ClassReport(learners, _commonest_mistakes(records))


def unfinished_work(store: Store, user: str) -> list[tuple[LearnerRow, str | None]]:
    """For each course, the learner's program in the lesson that the report shows them on."""
    return [
        (_learner_row(user, course, record), store.get(user, work_key(course, lesson[0])))
        for course, record in sorted(course_records(store.get(user, PROGRESS)).items())
        if (lesson := _unfinished_lesson(record))
    ]


def _learner_row(user: str, course: str, record: CourseRecord) -> LearnerRow:
    passed = tuple(number for name, number, _ in record.outline if record.of(name).passed)
    not_passed = tuple(number for _, number, _ in record.outline if number not in passed)
    last_active = None
    if record.last_active:
        last_active = datetime.fromtimestamp(record.last_active, UTC).isoformat(timespec="seconds")
    row = LearnerRow(user, course, passed, not_passed, last_active=last_active)
    unfinished = _unfinished_lesson(record)
    if unfinished is None:
        return row
    name, number, title = unfinished
    lesson = record.of(name)
    return replace(
        row,
        lesson=number,
        title=title,
        tries=lesson.tries,
        stuck_on=lesson.last_mistake or None,
        explanation=lesson.examples.get(lesson.last_mistake) or None,
    )


def _unfinished_lesson(record: CourseRecord) -> tuple[str, str, str] | None:
    """The outline's entry for the lesson that was tried most and not passed, or else the open one.

    Someone who gives up on a lesson and opens another is still stuck on the first.
    """

    def effort(entry: tuple[str, str, str]) -> tuple[int, bool]:
        name, _, _ = entry
        return record.of(name).tries, name == record.current

    begun = [
        (name, number, title)
        for name, number, title in record.outline
        if not record.of(name).passed and (name == record.current or record.of(name).tries)
    ]
    return max(begun, key=effort, default=None)


def _commonest_mistakes(records: list[tuple[str, CourseRecord]]) -> list[MistakeRow]:
    users: defaultdict[str, set[str]] = defaultdict(set)
    times: Counter[str] = Counter()
    self_made: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for user, record in records:
        for lesson in record.lessons.values():
            times.update(lesson.mistakes)
            self_made.update(lesson.own_mistakes)
            examples |= lesson.examples
            for code in lesson.mistakes:
                users[code].add(user)
    rows = [
        MistakeRow(code, len(users[code]), count, self_made[code], examples.get(code))
        for code, count in times.items()
    ]
    return sorted(rows, key=lambda row: (-row.learners, -row.times, row.code))
