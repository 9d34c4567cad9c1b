"""The name under which a learner's progress is kept, for a course that gives itself none."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from os import fsencode
from pathlib import Path

from tutor_demo.course.lessons import Course, Lesson
from tutor_demo.course.progress import PROGRESS, Progress, course_records, offer_work, work_key
from tutor_demo.memory.resilient_store import ResilientStore


def named_by_path(path: Path, lessons: Sequence[Lesson], store: ResilientStore) -> Course:
    """It stays the same course while it keeps its place, or the name and task of any lesson."""
    path, records = path.resolve(), course_records(store.get(PROGRESS))
    parts = [fsencode(path), *(f"{lesson.name}\0{lesson.task}".encode() for lesson in lessons)]
    fingerprints = frozenset(blake2b(part, digest_size=6).hexdigest() for part in parts)

    def is_free(name: str) -> bool:
        theirs = records[name].fingerprints if name in records else []
        return not theirs or not fingerprints.isdisjoint(theirs)

    course = Course(next(filter(is_free, _names_for(path))), lessons, fingerprints)
    shared = records.get(path.stem)
    if course.name not in records and shared and shared.may_be_shared:
        for lesson in lessons:
            offer_work(store, course, lesson, store.get(work_key(path.stem, lesson.name)))
        Progress(store, course).take_over(shared)
    return course


def _names_for(path: Path) -> Iterator[str]:
    """`week2/course.toml` is "course", or else "week2/course", "week2/course 2" and so on."""
    name = path.name if path.is_dir() else path.stem
    yield name
    yield f"{path.parent.name}/{name}"
    yield from (f"{path.parent.name}/{name} {number}" for number in count(2))
