import numpy as np
import pytest

from msggen import Agent
from msggen.analysis.simulation.prompts import make_prompts
from msggen.priors import FEATURE_NAMES, prior_covariance

PROMPTS = make_prompts(40, off_screen=0)


def test_the_prior_ties_the_features_of_one_mark_closer_than_those_of_two():
    prior = prior_covariance()
    noticing, homing, arrow, word = map(
        FEATURE_NAMES.index, ("mark_highlight", "log_focus_highlight", "mark_arrow", "noun_word")
    )
    assert prior[noticing, homing] > prior[noticing, arrow] > prior[noticing, word] > 0
    assert np.linalg.eigvalsh(prior).min() > 0


@pytest.mark.parametrize("grammar", ["full", "basic"])
@pytest.mark.parametrize("good_messages", [0, 80])
@pytest.mark.parametrize("gives_up_after", [5, 60])
def test_someone_who_never_finds_a_highlight_soon_gets_none(gives_up_after, good_messages, grammar):
    agent, failures = Agent(seed=0, grammar=grammar), []
    targets = [prompt.target for prompt in PROMPTS if prompt.target.text]
    for turn in range(-good_messages, 60):
        message = agent.say("Look at {}.", targets[turn % len(targets)])
        if turn >= 0 and message.references[0].features["log_focus_highlight"]:
            failures.append(turn)
            agent.observe(message, gives_up_after, understood=False)
        else:
            agent.observe(message, message.references[0].cost + 0.5)
    assert 1 <= len(failures) <= 4
    assert sum(turn >= 10 for turn in failures) <= 1


@pytest.mark.parametrize("start", [0, 0.01, 0.04])
def test_a_highlight_that_starts_out_nearly_free_is_still_learned_to_be_slow(start):
    agent = Agent(seed=0, costs={"mark_highlight": start, "log_focus_highlight": start})
    highlighted = []
    for prompt in PROMPTS:
        message = agent.say("Look at {}.", prompt.target)
        highlighted.append(any(mark.style == "highlight" for mark in message.marks))
        agent.observe(message, 9 if highlighted[-1] else 2.5)
    assert highlighted[0] and sum(highlighted[20:]) <= 3
