"""Moving the files in which version 0.1 kept a learner's lessons into the store."""

from contextlib import suppress
from pathlib import Path

from msggen import Error, old_lessons_folder
from tutor_demo.course.loading import built_in_course
from tutor_demo.course.progress import Progress, work_key
from tutor_demo.editor.files import SourceFile
from tutor_demo.session.resilient_store import ResilientStore


def take_over_old_lessons(store: ResilientStore) -> None:
    """A file is removed only once the store holds what it says, so this can be cut short."""
    folder = old_lessons_folder(store.user)
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            with suppress(OSError, Error):
                if _copied(path, store) and store.opened:
                    path.unlink()
        folder.rmdir()
        folder.parent.rmdir()


def _copied(path: Path, store: ResilientStore) -> bool:
    course = built_in_course()
    if path.suffix == ".passed":
        Progress(store, course).record_pass(path.stem)
        return True
    # A rescued copy stays where the learner was told that it is.
    if path.suffix != ".pas" or ".rescued" in path.stem:
        return False
    text = SourceFile.open(path, "utf-8").text
    stored = store.update(
        work_key(course.name, path.stem), lambda old: text if old is None else old
    )
    return bool(stored == text)
