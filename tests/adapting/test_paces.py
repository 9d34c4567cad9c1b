"""A difficulty is claimed only when the evidence supports it."""

import json

import pytest
from click.testing import CliRunner

from msggen import Agent
from msggen.analysis.listeners import STEADY
from msggen.analysis.simulation.prompts import make_prompts
from msggen.analysis.simulation.sessions import AgentPlayer, Scenario, session
from msggen.cli.group import main

PROMPTS = make_prompts(30)


def verdicts(agent):
    return {skill: pace.verdict for skill, pace in agent.paces.items() if pace.verdict}


def test_a_newcomer_is_as_expected():
    paces = Agent().paces
    assert {"reading", "highlight", "numbers"} < paces.keys()
    assert {(round(pace.ratio, 9), pace.verdict) for pace in paces.values()} == {(1, None)}


@pytest.mark.parametrize("answer", [(0.5, False), (0.3, True), (120, True)])
@pytest.mark.parametrize("channels", [(), ("highlight", "arrow", "line_numbers")])
def test_two_impatient_key_presses_or_walk_aways_give_no_verdict(answer, channels):
    for pair in zip(PROMPTS[:8], PROMPTS[8:16], strict=True):
        agent = Agent(seed=0, channels=channels)
        for prompt in pair:
            agent.observe(agent.say("There is something wrong with {}.", prompt.target), *answer)
        assert "slower" not in verdicts(agent).values()


def test_a_skill_that_is_always_slow_gets_its_verdict_in_the_agent_and_in_profile(tmp_path):
    with Agent(seed=0, store=tmp_path / "store.db") as agent:
        session(
            AgentPlayer(agent),
            PROMPTS,
            Scenario(messages=80, timing=STEADY),
            "reads-slowly",
            seed=4,
        )
        assert verdicts(agent)["reading"] == "slower"
        assert "highlight" not in verdicts(agent)
    shown = CliRunner().invoke(main, ["profile", "--store", str(tmp_path / "store.db"), "--json"])
    found = json.loads(shown.stdout)["verdicts"]
    assert (found["template_words"], found["mark_blink"]) == ("slower", None)


def test_someone_quick_is_called_faster():
    agent = Agent(seed=0)
    for prompt in PROMPTS:
        agent.observe(agent.say("There is something wrong with {}.", prompt.target), 0.9)
    assert verdicts(agent)["reading"] == "faster"


def test_a_learner_with_no_measure_of_its_doubt_gives_no_verdict():
    agent = Agent(seed=0, learner="caw")
    for prompt in PROMPTS:
        agent.observe(agent.say("Look at {}.", prompt.target), 6)
    assert agent.paces["reading"].ratio > 1.2
    assert verdicts(agent) == {}
