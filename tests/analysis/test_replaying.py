import io

import pytest
from rich.console import Console

from msggen import Agent, Program, UsageError, export
from msggen.analysis import replay
from tests.fixtures.sessions import TOKENS, record


def drawn(frame):
    console = Console(file=io.StringIO(), width=100)
    console.print(frame)
    return console.file.getvalue()


def test_frames_come_as_said_and_costs_change_as_observed(tmp_path):
    with Agent(store=(store := tmp_path / "store.db")) as agent:
        messages, costs = [agent.say("See {}.", token) for token in TOKENS[:3]], [agent.costs]
        for message in (messages[2], messages[0]):
            agent.observe(message, 8)
            costs.append(agent.costs)
    export(store, log := tmp_path / "log.jsonl")
    frames = list(replay(log))
    assert [(f.turn.text, f.marks) for f in frames] == [(m.text, m.marks) for m in messages]
    assert [(f.costs_before, f.costs) for f in frames] == [
        *((costs[1], costs[2]), (None, None), (costs[0], costs[1]))
    ]
    assert "Took 8.00 s." in drawn(frames[0])
    assert " -> " in drawn(frames[0])
    assert "Never observed." in drawn(frames[1])


def test_a_frame_shows_only_nearby_lines_and_anyone_s_text_as_text(tmp_path):
    program = Program("far\n" + "\n" * 10 + "a[/i] \x1b[2J")
    with Agent("[bold]\x1b", store=(store := tmp_path / "store.db")) as agent:
        agent.say(":smile: \x1b {}", program.find("a", 1))
    [text] = map(drawn, replay(store))
    assert all(part in text for part in ("[bold]", ":smile:", "a[/i]"))
    assert "\x1b" not in text
    assert "far" not in text


def test_an_unknown_user_is_told_the_known_ones(tmp_path):
    record(store := tmp_path / "store.db")
    with pytest.raises(UsageError, match="'ada'"):
        list(replay(store, user="bob"))
