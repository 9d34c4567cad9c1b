import gc
import tracemalloc

import pytest

from msggen import Program, Store
from msggen.service import memory


def test_a_text_that_is_sent_again_is_the_same_program():
    programs = memory.Programs()
    first = programs.get("begin end.", "pascal")
    assert programs.get("".join(["begin", " end."]), "pascal") is first
    assert programs.get("begin end.", "text") is not first


def test_old_programs_go_once_there_is_too_much_text(monkeypatch):
    monkeypatch.setattr(memory, "MOST_BYTES", 100_000)
    programs = memory.Programs()
    old, recent = programs.get("a" * 1000, "text"), programs.get("b" * 1000, "text")
    programs.get("c" * 1000, "text")
    assert programs.get(recent.text, "text") is recent
    assert programs.get(old.text, "text") is not old


def test_the_user_who_was_quiet_longest_goes_first_and_loses_nothing_stored(monkeypatch, tmp_path):
    monkeypatch.setattr(memory, "MOST_USERS", 2)
    with Store(tmp_path / "store.db") as store:
        agents = memory.Agents(store)
        ada, bob = agents.get("ada"), agents.get("bob")
        message = bob.say("Look at {}.", Program("begin end.").find("end"))
        agents.get("ada")
        agents.get("eve")
        assert agents.get("ada") is ada and agents.get("bob") is not bob
        assert agents.get("bob").message(message.id).text == message.text


def test_the_texts_that_agents_hold_count_toward_the_bound(monkeypatch):
    monkeypatch.setattr(memory, "MOST_BYTES", 100_000)
    agents = memory.Agents(None)
    ada = agents.get("ada", Program("a" * 1000))
    for edit in range(30):
        agents.get("bob", Program(f"{edit:1000}"))
    assert agents.get("ada") is not ada


@pytest.mark.parametrize("language", ["python", "javascript", "cpp", "pascal"])
def test_the_programs_that_are_kept_fit_the_bound_with_all_their_indexes(monkeypatch, language):
    monkeypatch.setattr(memory, "MOST_BYTES", 4_000_000)
    programs = memory.Programs()

    def use(version):
        program = programs.get(f"begin\n{'f(a,b);' * 200}\ng({version});\nend", language)
        for kind in ("call", "argument", "statement"):
            program.index.structures(kind)

    use(0)  # loads the grammar
    gc.collect()
    tracemalloc.start()
    for version in range(1, 25):
        use(version)
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert memory.MOST_BYTES / 10 < held < memory.MOST_BYTES


def test_with_no_store_a_user_who_has_to_make_room_keeps_what_was_learned(monkeypatch):
    monkeypatch.setattr(memory, "MOST_USERS", 1)
    agents = memory.Agents(None)
    ada = agents.get("ada")
    ada.observe(ada.say("Look at {}.", Program("begin end.").find("end")), 30)
    fresh_costs = agents.get("bob").costs
    assert agents.get("ada") is not ada
    assert agents.get("ada").costs == ada.costs != fresh_costs
