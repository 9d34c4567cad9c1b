"""Programs are kept as edits, and come back whole."""

import pytest
from msgspec.structs import replace

from msggen import Agent, LogError, Program, export, forget
from msggen.analysis import rebuild, replay
from msggen.store.reading import Log
from tests.fixtures.sessions import lines

LONG = [f"  total{n} := total + {n};" for n in range(1000)]


def version(number, name="long"):
    """Each differs from the one before in one line."""
    edited = [f"  edit({n});" if n % 9 == 0 and n < 9 * number else it for n, it in enumerate(LONG)]
    return Program("\n".join(edited).replace("total", name), "text")


def show(store, user, programs):
    for program in programs:
        with Agent(user, store=store) as agent:  # As a server would, with nothing at hand.
            agent.say("{}", program.span(0, 0))


def size_of_programs(store):
    return sum(
        len(line)
        for line in lines(store)
        if not line.startswith((b'{"type":"turn', b'{"type":"start'))
    )


def test_a_one_line_edit_adds_little_even_between_visits_to_another_file(store):
    shown = [version(number, name) for number in range(6) for name in ("long", "other")]
    show(store, "ada", shown[:2])
    before = size_of_programs(store)
    show(store, "ada", shown[2:] + shown[:1])
    assert size_of_programs(store) - before < 10 * 300
    assert [frame.targets[0].program for frame in replay(store)] == shown + shown[:1]


def test_a_long_run_of_edits_is_cut_and_every_version_is_read_from_cold(
    store, tmp_path, monkeypatch
):
    monkeypatch.setattr("msggen.store.tables.LONGEST_CHAIN", 4)
    show(store, "ada", shown := list(map(version, range(8))))
    assert sum(line.startswith(b'{"type":"program"') for line in lines(store)) == 2
    export(store, log := tmp_path / "log.jsonl")
    rebuild(log, tmp_path / "rebuilt.db")
    assert lines(tmp_path / "rebuilt.db") == lines(store)
    turns = [frame.turn for frame in replay(log)]
    for turn, program in zip(turns, shown, strict=True):
        with Agent("ada", store=store) as agent:
            assert agent.message(turn.id).references[0].span.program == program
    with Log(log) as opened:
        assert [opened.text_of(turn) for turn in turns] == [program.text for program in shown]
        assert opened.text_of(replace(turns[0], program="absent")) is None


def test_nobody_s_program_rests_on_a_text_that_only_another_was_shown(store, tmp_path):
    secret = Program(version(1).text + "\n{ zanzibar }", "text")
    show(store, "ada", [secret, version(1), version(2)])
    show(store, "bob", shown := [version(2), version(3)])
    export(store, log := tmp_path / "bob.jsonl", user="bob")
    forget(store, "ada")
    assert lines(store) == log.read_bytes().splitlines()
    assert b"zanzibar" not in log.read_bytes()
    assert [frame.targets[0].program for frame in replay(store)] == shown


def test_an_edit_that_was_changed_is_not_taken_for_the_one_that_was_made(tmp_path):
    show(tmp_path / "store.db", "ada", map(version, range(2)))
    export(tmp_path / "store.db", log := tmp_path / "log.jsonl")
    log.write_bytes(log.read_bytes().replace(b"edit(", b"Edit("))
    with pytest.raises(LogError, match="digest"):
        list(replay(log))
    assert len(list(replay(log, skip_bad=True))) == 1
