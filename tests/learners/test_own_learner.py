"""Learners that are written outside msggen."""

import collections
import threading

import numpy as np
import pytest
from pytest import approx

from msggen import Agent, Program
from msggen.errors import LearnerError
from msggen.learners import (
    CAW,
    Conversion,
    Learner,
    OnlineLeastSquares,
    RobustCAW,
    SecondsLearner,
    carry_over,
    faithful_copy,
    for_times,
    greedy_probabilities,
    restore,
    timing_names,
)
from msggen.learners.base import KINDS


class Nudging(SecondsLearner):
    kind = "test-nudging"

    def probabilities(self, rows):
        return greedy_probabilities(rows @ self.weights)

    def learn(self, row, reward, choice):
        self.costs = self.costs * (-reward / (row @ self.costs)) ** (0.5 * (row > 0))


class Plain(Learner):
    kind = "test-plain"

    def probabilities(self, rows):
        return greedy_probabilities(rows @ self.weights)

    def learn(self, row, reward, choice):
        self.weights += 0.1 * (reward - row @ self.weights) * row


class Bold(RobustCAW):
    kind = "test-bold"

    def probabilities(self, rows):
        return np.full(len(rows), 1 / len(rows))


class Forgetful(Nudging):
    """Keeps something more, which its state leaves out."""

    kind = "test-forgetful"

    def __init__(self, costs, seed=None):
        super().__init__(costs, seed=seed)
        self.recent = collections.deque(maxlen=3)

    def learn(self, row, reward, choice):
        self.recent.append(reward)


class Remembering(Forgetful):
    kind = "test-remembering"

    def __init__(self, costs, seed=None):
        super().__init__(costs, seed=seed)
        self.lock = threading.Lock()

    def learned(self):
        return super().learned() | {"recent": list(self.recent)}

    def recall(self, learned):
        super().recall(learned)
        self.recent.extend(learned["recent"])


class Tuned(Nudging):
    kind = "test-tuned"

    def __init__(self, costs, rate=0.5, seed=None):
        super().__init__(costs, seed=seed)
        self.rate = rate


class NotJson(Nudging):
    kind = "test-not-json"

    def learned(self):
        return {"weights": self.weights}


class Nameless(RobustCAW):
    pass


class NamelessPredictor(OnlineLeastSquares):
    pass


@pytest.mark.parametrize("cls", [Nudging, Plain, Bold, Remembering])
def test_it_is_made_by_its_kind_and_comes_back_as_itself(cls):
    learner = for_times(cls.kind, [1, 2], typical=[1, 1])
    assert cls.kind in timing_names()
    assert learner.costs == approx([1, 2])
    learner.update(learner.choose([[1, 0]]), -4)
    before = learner.state()
    twin = faithful_copy(learner)
    assert type(twin) is cls
    assert twin.state() == learner.state() == before


def test_every_built_in_learner_is_faithful(kind):
    if kind.name in ("BW", "BU"):
        with pytest.raises(LearnerError, match="success"):
            faithful_copy(kind())
    else:
        assert faithful_copy(learner := kind()).state() == learner.state()


@pytest.mark.parametrize(
    ("learner", "cause"),
    [
        (Nameless([1]), "Nameless cannot be saved without a kind"),
        (Conversion(1, predictor=NamelessPredictor(1)), "NamelessPredictor cannot be saved"),
        (Forgetful([1]), "'recent' does not come back"),
        (Tuned([1], rate=0.1), "'rate' does not come back"),
        (NotJson([1]), "plain data"),
    ],
)
def test_one_that_a_store_would_change_is_refused(learner, cause):
    with pytest.raises(LearnerError, match=cause):
        faithful_copy(learner)


def test_a_kind_that_is_taken_is_refused():
    with pytest.raises(LearnerError, match="CAW has the kind 'caw'"):
        type("Mine", (CAW,), {"kind": "caw"})


def test_a_state_never_causes_an_import(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(LearnerError, match=r"'planted'.*--import"):
        restore(Nudging([1]).state() | {"kind": "planted"})


def test_weights_alone_are_carried_over_and_more_than_weights_is_refused():
    old = Nudging([1, 2])
    old.update(old.choose([[1, 0]]), -4)
    assert carry_over(old, Nudging([5, 6, 7]), [0], [2]).costs == approx([5, 6, 2])
    with pytest.raises(LearnerError, match="own list of features"):
        carry_over(Remembering([1]), Remembering([1, 1]), [0], [0])
    with pytest.raises(LearnerError, match="cannot be carried over"):
        carry_over(RobustCAW([1]), Nameless([1]), [0], [0])


WRONG = {"text": "soon", "object": object(), "too short": [-1.0], "not a number": float("nan")}
HOOKS = {
    **dict.fromkeys(["probabilities", "pick", "chance_above"], lambda hook: hook),
    **dict.fromkeys(["checked_features", "checked_reward"], lambda hook: hook),
    **dict.fromkeys(["weights", "costs", "cost_spread"], property),
    **dict.fromkeys(["from_prior", "from_arguments"], classmethod),
}


@pytest.mark.parametrize("wrong", WRONG.values(), ids=WRONG)
@pytest.mark.parametrize("name", HOOKS)
def test_a_hook_that_gives_the_wrong_type_is_named(name, wrong, monkeypatch):
    monkeypatch.setattr(KINDS, "classes", dict(KINDS.classes))
    mixin = type("Mixin", (), {name: HOOKS[name](lambda *_: wrong)})
    type("Mine", (mixin, Nudging), {"kind": "test-wrong", "__module__": __name__})
    with pytest.raises(LearnerError, match=rf"Mine\.{name} gave"):
        agent = Agent(learner="test-wrong")
        agent.observe(agent.say("See {}.", Program("a := 1").find("a")), 2)
        learner = restore(for_times("test-wrong", [1, 2], typical=[1, 1]).state())
        assert (agent.paces, learner.cost_spread) == "never reached"


@pytest.mark.parametrize("chances", [None, [0, 0], [2, -1], [1, 1]])
def test_probabilities_must_be_a_distribution_and_may_be_a_list(chances):
    class Listing(Nudging):
        def probabilities(self, rows):
            return self.chances

    learner = Listing([1])
    learner.chances = [0, 1]
    assert learner.probabilities(rows=[[1], [2]]).tolist() == [0, 1]
    learner.chances = chances
    with pytest.raises(LearnerError, match="probabilities"):
        learner.choose([[1], [2]])


def test_a_predictor_s_bound_must_be_a_number():
    class Vague(OnlineLeastSquares):
        def regret_bound(self, weight_norm):
            return None

    with pytest.raises(LearnerError, match="regret bound"):
        Conversion(1, predictor=Vague(1)).choose([[1], [2]])
