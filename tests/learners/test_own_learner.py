"""Learners that are written outside msggen."""

import collections
import threading

import numpy as np
import pytest
from pytest import approx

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
