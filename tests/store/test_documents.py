from concurrent.futures import ThreadPoolExecutor

import pytest

from msggen import Agent, Error, Store, UsageError, export, forget, old_lessons_folder
from msggen.analysis import rebuild
from tests.fixtures.sessions import lines


def test_documents_are_kept_by_user_and_key(store):
    with Store(store) as opened:
        opened.put("ada", "work/a", "old")
        opened.put("ada", "work/a", "begin\0é\r\n")
        opened.put("ada", "settings", {"speech": (1, None)})
        opened.put("bob", "work/a", None)
        opened.put("bob", "%", 1)
        opened.delete("bob", "%")
    with Store(store, "read") as opened:
        assert opened.get("ada", "settings") == {"speech": [1, None]}
        assert (opened.get("Ada", "settings", 7), opened.get("bob", "work/a", 7)) == (7, None)
        assert opened.documents("work/a") == {"ada": "begin\0é\r\n", "bob": None}
        assert (opened.keys("ada", "work/"), opened.keys("bob")) == (["work/a"], ["work/a"])
        assert opened.users() == ["ada", "bob"]


def test_updates_from_several_workers_are_all_counted(store):
    def work(_):
        with Store(store) as opened:
            return [opened.update("ada", "count", lambda n: n + 1, 0) for _ in range(10)]

    with ThreadPoolExecutor(4) as pool:
        counts = [count for counts in pool.map(work, range(4)) for count in counts]
    assert sorted(counts) == list(range(1, 41))


def test_a_bad_document_or_change_is_refused_and_the_old_value_stays(store):
    with Store(store) as opened:
        opened.put("ada", "key", 1)
        for use in (
            lambda: opened.put("ada", "key", {1, 2}),
            lambda: opened.put("ada", "key", "\ud800"),
            lambda: opened.put("ada", "k\0", 2),
            lambda: opened.get("ada", None),
            lambda: opened.put("", "key", 2),
            lambda: opened.update("ada", "key", lambda _: float("nan")),
            lambda: opened.update("ada", "key", lambda _: opened.get("ada", "other")),
        ):
            with pytest.raises(Error):
                use()
        assert opened.get("ada", "key") == 1


def test_export_and_rebuild_carry_documents_and_forget_erases_them(store, tmp_path):
    with Store(tmp_path / "first.db") as first:
        first.put("ada", "work", "zanzibar")
        first.put("bob", "work", "kept")
        export(first, tmp_path / "bob.jsonl", user="bob")
    assert rebuild(tmp_path / "first.db", store).users == 2
    with Store(store) as opened:
        assert opened.documents("work") == {"ada": "zanzibar", "bob": "kept"}
        opened.forget("ada")
    assert lines(store) == (tmp_path / "bob.jsonl").read_bytes().splitlines()
    with pytest.raises(UsageError, match="no user"):
        export(store, tmp_path / "ada.jsonl", user="ada")


def test_forget_erases_the_lesson_files_that_version_0_1_left_for_that_user_alone(store):
    assert old_lessons_folder("Ada L.").name == "Ada_L_-ef891be8"
    for user in ("Ada L.", "Ada L?"):
        old_lessons_folder(user).mkdir(parents=True)
        (old_lessons_folder(user) / "hello.pas").write_text("begin end.")
    Agent("Ada L.", store=store).close()
    forget(store, "Ada L.")
    assert list(old_lessons_folder("any").parent.iterdir()) == [old_lessons_folder("Ada L?")]
