import pytest

from msggen import Agent, LogError, Program, Store, export, forget
from msggen.analysis import rebuild, replay

MAIN = Program("import shapes\nshapes.area(3)\n", "python", "main.py")
SHAPES = Program("/* private */\n" + "int area(int width);\n" * 20, "c", "shapes.h")
TARGETS = MAIN.find("3"), SHAPES.find("private")


def say(store, user="ada", targets=TARGETS):
    with Agent(user, store=store) as agent:
        return agent.say("{} is not {}, as {} says.", targets[0], "{}", targets[1])


def test_another_process_and_a_rebuilt_store_have_every_file_and_literal(store, tmp_path):
    said = say(store)
    export(store, tmp_path / "log.jsonl", user="ada")
    rebuild(tmp_path / "log.jsonl", tmp_path / "new.db")
    for each in (store, tmp_path / "new.db"):
        with Agent("ada", store=each) as agent:
            assert agent.message(said.id).to_dict() == said.to_dict()
            assert " is not {}, as " in agent.rephrase(said.id).text
    [frame] = replay(tmp_path / "log.jsonl")
    assert frame.targets == TARGETS
    assert [target["file"] for target in frame.to_dict()["targets"]] == ["main.py", "shapes.h"]


def test_a_second_file_is_erased_with_the_last_person_who_saw_it(store):
    say(store, "ada")
    said = say(store, "bob")
    forget(store, "ada")
    with Agent("bob", store=store) as agent:
        assert agent.message(said.id).references[1].span.text == "private"
    forget(store, "bob")
    with Store(store) as opened, opened.snapshot() as tables:
        assert len(list(tables.lines())) == 1


def test_an_edit_of_a_second_file_is_logged_as_one(store, tmp_path):
    say(store)
    say(store, targets=(TARGETS[0], Program(SHAPES.text + "int n;", "c", "shapes.h").find("n")))
    export(store, tmp_path / "log.jsonl")
    assert (tmp_path / "log.jsonl").read_text().count('"type":"edit"') == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [('"file":1', '"file":2'), ('"name":"shapes.h"', '"name":"main.py"'), ('{"1":', '{"7":')],
)
def test_a_log_whose_files_or_literals_do_not_fit_is_refused(tmp_path, old, new):
    say(tmp_path / "store.db")
    export(tmp_path / "store.db", log := tmp_path / "log.jsonl")
    log.write_text(log.read_text().replace(old, new))
    with pytest.raises(LogError):
        list(replay(log))
