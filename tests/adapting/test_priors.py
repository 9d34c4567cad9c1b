import json
from functools import partial

import numpy as np
import pytest

from benchmarks.learning.peers import Pooled
from msggen import FEATURES, Agent
from msggen.adapting.priors import new_learner, prior_covariance
from msggen.analysis.simulation.prompts import make_prompts
from msggen.analysis.simulation.sessions import Scenario, simulate

PROMPTS = make_prompts(40, off_screen=0)


def usual_seconds(message):
    features = message.references[0].features
    return 0.5 + sum(feature.cost * features[feature.name] for feature in FEATURES)


def test_the_prior_ties_the_features_of_one_mark_closer_than_those_of_two():
    prior = prior_covariance()
    noticing, homing, arrow, word = map(
        [feature.name for feature in FEATURES].index,
        ("mark_highlight", "log_focus_highlight", "mark_arrow", "noun_word"),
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
            agent.observe(message, usual_seconds(message))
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


@pytest.mark.parametrize("gives_up_after", [5, 60])
def test_someone_who_finds_no_mark_at_all_soon_gets_none(gives_up_after):
    agent, failures = Agent(seed=0), 0
    for prompt in PROMPTS:
        message = agent.say("Look at {}.", prompt.target)
        failures += bool(message.marks)
        seconds = gives_up_after if message.marks else usual_seconds(message)
        agent.observe(message, seconds, understood=not message.marks)
    assert 2 <= failures <= 7


@pytest.mark.parametrize("seconds", [lambda _: 120, lambda message: 40 * usual_seconds(message)])
def test_a_very_slow_person_gets_no_flood_of_candidates(seconds):
    agent = Agent(seed=0)
    for prompt in PROMPTS:
        message = agent.say("Look at {}.", prompt.target)
        agent.observe(message, seconds(message))
    assert agent.costs["constant"] > 10
    assert np.mean([len(agent.candidates(prompt.target)) for prompt in PROMPTS]) < 8


def test_a_profile_stays_under_50_kb():
    learner = new_learner("robust-caw", {feature.name: feature.cost for feature in FEATURES})
    for seconds in (3, 9, 40):
        learner.update(learner.choose(np.ones((1, len(FEATURES)))), -seconds)
    assert len(json.dumps(learner.state())) < 50_000


@pytest.mark.parametrize("trouble", [{"first_walk_aways": 3}, {"first_failures": 10}])
def test_a_bad_start_costs_a_typical_person_little(trouble):
    def lost(**trouble):
        scenario = Scenario(("typical",), 80, **trouble)
        return simulate(partial(Pooled, "robust-caw"), prompts, scenario, 30)[..., 10:].mean()

    prompts = make_prompts(40, depth=6)
    assert lost(**trouble) < lost() + 0.1
