from functools import partial

import numpy as np
import pytest
from pytest import approx

from msggen import NoReferenceError, Program
from msggen.analysis.listeners import Timing, make_listener
from msggen.analysis.simulation.prompts import make_prompts
from msggen.analysis.simulation.sessions import (
    AgentPlayer,
    Scenario,
    mean_and_margin,
    session,
    simulate,
)

PROMPTS = make_prompts(40)


class Oracle:
    """Says what one listener likes best, and notes when each answer comes."""

    def __init__(self, kind):
        self.rates = list(make_listener(kind).rates.values())
        self.said, self.answers = 0, []

    def say(self, prompt):
        self.said += 1
        return self.said, prompt.pool[prompt.pool_efforts().dot(self.rates).argmin()]

    def observe(self, number, seconds, understood):
        self.answers.append((number, self.said, seconds))


def lost(learner, scenario, prompts=PROMPTS):
    return simulate(partial(AgentPlayer.new, learner, prompts[0]), prompts, scenario, 3)


def test_the_best_reference_loses_nothing_until_the_listener_changes():
    scenario = Scenario(messages=40, change_at=20)
    losses = session(Oracle("typical"), PROMPTS, scenario, "typical:magnifier", 0)
    assert losses[:20] == approx(0, abs=1e-9)
    assert losses[20:].mean() > 0.5


def test_answers_come_late_and_the_first_hold_walk_aways():
    oracle = Oracle("typical")
    scenario = Scenario(messages=15, timing=Timing(0, 0, 0), late=10, first_walk_aways=3)
    session(oracle, PROMPTS, scenario, "typical", 0)
    assert [answer[:2] for answer in oracle.answers] == [(n, n + 10) for n in range(1, 6)]
    assert [answer[2] > 20 for answer in oracle.answers] == [True, True, True, False, False]


def test_the_default_agent_loses_far_less_than_fixed_costs():
    scenario = Scenario(("misses-colour", "magnifier", "no-line-numbers"))
    assert lost("robust-caw", scenario).mean() < 0.4 * lost("fixed", scenario).mean()


@pytest.mark.parametrize("learner", ["caw", "cau"])
def test_the_papers_learners_are_useful_within_200_messages(learner):
    scenario = Scenario(("misses-colour", "counts-slowly"), messages=200)
    prompts = make_prompts(40, grammar="basic")
    ours, fixed = (lost(name, scenario, prompts)[..., 100:] for name in (learner, "fixed"))
    assert ours.mean() < 0.6 * fixed.mean()


def test_the_margin_is_students_over_listeners_of_one_kind():
    # Two kinds, each of three listeners with variance 1: 2.776 · √(1/6).
    losses = np.array([[1, 2, 3], [11, 12, 13]])[..., None]
    assert mean_and_margin(losses) == approx((7, 1.133), rel=0.02)
    assert mean_and_margin(losses[:, :1]) == (6, None)


def test_no_mark_is_offered_for_a_target_off_screen():
    def shown(prompt):
        return (
            prompt.visible.start <= prompt.target.start <= prompt.target.end <= prompt.visible.end
        )

    def is_marked(prompt):
        return any(mark.span == prompt.target for each in prompt.pool for mark in each.marks)

    assert {(shown(p), is_marked(p)) for p in PROMPTS} == {(True, True), (False, False)}


def test_the_cursor_is_on_a_screen_of_sixteen_lines():
    for prompt in PROMPTS:
        assert prompt.visible.start <= prompt.cursor.start <= prompt.visible.end
        assert prompt.visible.text.count("\n") == 15


def test_a_program_with_nothing_in_it_is_refused():
    with pytest.raises(NoReferenceError, match="too little"):
        make_prompts(5, programs=[Program("  \n")])
