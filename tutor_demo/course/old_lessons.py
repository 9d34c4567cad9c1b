"""Copying the files in which version 0.1 kept a learner's lessons into the store."""

from contextlib import suppress

from msggen import Error, old_lessons_folder
from tutor_demo.course.lessons import Course
from tutor_demo.course.progress import Progress, offer_work
from tutor_demo.editor.files import SourceFile
from tutor_demo.memory.resilient_store import ResilientStore


def copy_old_lessons(store: ResilientStore, course: Course) -> None:
    """The files belong to no one store, so they stay until the user is forgotten."""
    folder, progress = old_lessons_folder(store.user), Progress(store, course)
    for lesson in course.lessons:
        passed, work = folder / f"{lesson.name}.passed", folder / f"{lesson.name}.pas"
        with suppress(OSError, Error):
            if passed.exists() and not progress.has_passed(lesson):
                progress.record_pass(lesson.name)
            if work.exists():
                offer_work(store, course, lesson, SourceFile.open(work, "utf-8").text)
