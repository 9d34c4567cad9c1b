"""Progress and unfinished work, in the store."""

import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen import Store, default_store, forget
from tutor_demo.cli import main

# The folder that version 0.1 made for the user "Ada L".
OLD_FOLDER = "Ada_L-c3292004"


def take(typed="", *arguments):
    arguments = ["--plain", "--user", "Ada L", *arguments]
    return CliRunner().invoke(main, arguments, typed, catch_exceptions=False).stdout


def everything_in(folder):
    paths = list(folder.rglob("*"))
    contents = [path.read_bytes() for path in paths if path.is_file()]
    return b" ".join([os.fsencode(path.name) for path in paths] + contents)


@pytest.fixture
def old_folder():
    folder = default_store().parent / "lessons" / OLD_FOLDER
    folder.mkdir(parents=True)
    for name in ("statements", "strings"):
        (folder / f"{name}.passed").touch()
    (folder / "assignment.pas").write_text("{ my café }\nbegin end.", "utf-8")
    return folder


def test_progress_and_unfinished_work_are_kept_for_each_user(course):
    learner = course("statements")
    learner.rewrite(learner.session.lesson.solution)
    learner.press("f2")
    learner.type("\r\r{ mine }\x11")
    assert learner.ended
    back = course()
    assert back.session.lesson.name == "tree"
    assert back.session.draft.text.startswith("{ mine }")
    assert course(user="Ada").session.lesson.name == "statements"


def test_forgetting_a_user_leaves_nothing_of_their_lessons(tmp_path):
    take("insert 1 { my secret }\ncheck\nquit\n")
    assert b"my secret" in everything_in(tmp_path)
    forget(default_store(), "Ada L")
    assert b"my secret" not in everything_in(tmp_path)
    assert b"Ada" not in everything_in(tmp_path)


def test_forgetting_a_user_who_never_came_back_removes_the_old_folder(old_folder):
    Store(default_store()).close()
    forget(default_store(), "Ada L")
    assert not old_folder.parent.exists()


def test_what_version_0_1_left_is_copied_into_each_store(old_folder, tmp_path):
    take("", "--store", str(tmp_path / "scratch.db"))
    said = take("read\nlessons\n")
    assert "Lesson 3 of" in said
    assert "1: { my café }" in said
    assert said.count("(passed)") == 2
    assert len(list(old_folder.iterdir())) == 3


def test_old_files_are_not_copied_for_a_drill(old_folder, tmp_path):
    arguments = ["drill", "--plain", "--user", "Ada L", "--store", str(tmp_path / "study.db")]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert b"my caf" not in (tmp_path / "study.db").read_bytes()


def test_an_old_file_never_replaces_other_work_in_the_store(old_folder):
    take("quit\n")
    (old_folder / "assignment.pas").write_text("{ another }")
    assert "1: { my café }" in take("read\n")
    assert (old_folder / "assignment.pas").read_text() == "{ another }"


def test_two_windows_lose_neither_work_nor_passes(course):
    one, other = course("statements"), course("statements")
    one.rewrite(one.session.lesson.solution)
    one.press("f2")
    other.type("{ other }\x11")
    assert "Another window" in other.words
    other.type("r")
    back = course("statements")
    assert back.session.draft.text.startswith("{ other }")
    assert back.session.progress.passed_count == 1


@pytest.fixture
def busy(tmp_path, monkeypatch):
    @contextmanager
    def held():
        with closing(sqlite3.connect(tmp_path / "class.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            yield

    monkeypatch.setattr("msggen.store.database.BUSY_SECONDS", 0.01)
    return held


def test_work_is_called_saved_only_once_the_store_has_it(course, busy):
    learner = course("statements")
    with busy():
        learner.type("{ mine }\x13")
        assert "not saved yet" in learner.words and "Saved" not in learner.words
        learner.type("k\x13")
        assert "not saved yet" in learner.words
    learner.type("t")
    assert "Saved your work" in learner.words and "not being kept" not in learner.words
    assert course("statements").session.draft.text.startswith("{ mine }")
    learner.type("{ more }\x11")
    assert learner.session.close() == ""


def test_work_that_could_not_be_read_is_not_replaced_without_a_question(course, busy):
    learner = course("statements")
    course("strings").type("{ earlier }\x13")
    first, _, second, *_ = learner.session.course.lessons
    assert second.name == "strings"
    with busy():
        learner.session.open(second)
        learner.type("\r{ later }")
        learner.session.open(first)
    learner.type("\r\x13")
    learner.session.open(second)
    learner.type("\r\x13")
    assert "another version" in learner.words
    assert learner.session.draft.text.startswith("{ later }")
    assert course("strings").session.draft.text.startswith("{ earlier }")


def test_timings_and_options_return_to_the_store(editor, broken, busy, tmp_path, monkeypatch):
    tutor = editor(broken, store=str(tmp_path / "class.db"))
    with busy():
        tutor.press("f2")
        tutor.session.preferences.switch("blink", True)
    monkeypatch.setattr("tutor_demo.memory.resilient_store.RETRY_SECONDS", 0)
    tutor.type("\r")
    tutor.session.pointer.drop()
    tutor.press("f2")
    with Store(tmp_path / "class.db") as store:
        assert [turn.id for turn in store.turns()] == [tutor.message.id]
        assert store.get("default", "tutor/switches") == {"blink": True}
    assert "not being kept" not in tutor.words


def test_a_store_that_went_missing_is_not_made_anew(course, tmp_path):
    (tmp_path / "home").mkdir()
    learner = course("statements")
    (tmp_path / "class.db").unlink()
    learner.type("{ mine }\x13k\x11")
    assert str(tmp_path / "home" / "statements.rescued.pas") in learner.session.close()
    assert not (tmp_path / "class.db").exists()


def test_a_store_that_was_busy_catches_up_at_the_end(course, busy):
    learner = course("statements")
    with busy():
        learner.rewrite(f"{{ mine }}{learner.session.lesson.solution}")
        learner.press("f2")
        assert "Well done" in learner.words
    assert learner.session.close() == ""
    back = course("statements")
    assert back.session.draft.text.startswith("{ mine }")
    assert back.session.progress.passed_count == 1


def test_with_a_broken_store_lessons_go_on_and_work_is_rescued(course, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "class.db").write_text("not a database, but somebody's notes")
    learner = course("tree")
    assert "not being kept" in learner.words
    learner.type("{ mine }\x11")
    rescued = Path(learner.session.close().removesuffix(".").split(" in ")[1])
    assert rescued.read_text().startswith("{ mine }")
