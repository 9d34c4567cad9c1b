"""The tutor goes on while its store is failing."""

import sqlite3
from contextlib import closing

from msggen import Store


def test_a_busy_store_costs_only_the_timings(editor, broken, tmp_path, monkeypatch):
    monkeypatch.setattr("msggen.store.database.BUSY_SECONDS", 0.01)
    store = tmp_path / "store.db"
    tutor = editor(broken, store=str(store))
    tutor.press("f2")
    with closing(sqlite3.connect(store)) as other:
        other.execute("BEGIN EXCLUSIVE")
        tutor.press("f3", "f4")
        tutor.type(":\x13")
    assert "area := width" in tutor.path.read_text()
    assert "not being kept" in tutor.words
    tutor.press("f7")
    assert "busy" in tutor.words


def test_a_broken_store_is_left_alone_and_the_tutor_works(editor, broken, tmp_path):
    store = tmp_path / "store.db"
    store.write_text("not a database, but somebody's notes")
    tutor = editor(broken, store=str(store))
    tutor.press("f2")
    assert tutor.message.references[0].span.text == "="
    assert store.read_text() == "not a database, but somebody's notes"


def test_the_store_is_not_told_the_name_of_the_file(editor, broken, tmp_path):
    store = tmp_path / "store.db"
    editor(broken, store=str(store), at_once=False).press("f2", "f3")
    with Store(store, mode="read") as opened:
        assert [turn.name for turn in opened.turns()] == [None, None]
