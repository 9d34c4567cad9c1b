"""OFUL, the conversion and its predictors."""

import math

import numpy as np
import pytest
from pytest import approx

from msggen.analysis.problems import make_learner, sparse
from msggen.errors import LearnerError
from msggen.learners import OFUL, Conversion, OnlineLeastSquares, Predictor, SeqSEW, restore
from msggen.learners.optimistic.ridge import Ridge


def teach(learner, row, reward, times=1):
    for _ in range(times):
        learner.update(learner.choose([row]), reward)


def test_oful_by_hand():
    # V = diag(4, 1) and θ̂ = (3/4, 0), and the radius is 0.5·√(2 ln(2/δ)) + 1 = 2.
    learner = OFUL(2, noise=0.5, delta=2 / math.e**2)
    teach(learner, [1, 0], 1, times=3)
    assert learner.weights == approx([0.75, 0])
    assert learner.radius == approx(2)
    # The first row may earn 3/4 + 2/2.
    assert learner.choose([[1, 0], [0, 0.87]]).probabilities.tolist() == [1, 0]
    assert learner.choose([[1, 0], [0, 0.88]]).probabilities.tolist() == [0, 1]
    assert learner.covers([1.74, 0])
    assert not learner.covers([1.76, 0])


@pytest.mark.parametrize(
    ("confidence", "radius"), [("dani", 31.9056), ("rusmevichientong", 27.7591)]
)
def test_the_older_radii_by_hand(confidence, radius):
    # d = 2, t = 10, ln t = 2.302585, ln(t²/δ) = 6.907755 and κ = 3 + 2 ln 3.
    learner = OFUL(2, noise=0.5, delta=0.1, confidence=confidence)
    teach(learner, [1, 0], 1, times=10)
    assert learner.radius == approx(radius, abs=1e-3)


def test_a_reward_far_from_zero_widens_the_set_so_that_other_rows_are_still_tried():
    learner = OFUL(2)
    teach(learner, [1, 0], 1000)
    assert learner.weight_norm == 1024
    assert learner.choose([[1, 0], [0, 1.5]]).index == 1


def test_the_conversion_by_hand():
    # The predictions are 0 and 1/3. So θ̂ = 1/9 with the loss 2/27, and B = 1 + 1/2 + 1/3.
    learner = Conversion(1, noise=0.5, delta=0.1)
    teach(learner, [1], 1, times=2)
    beta = 1 + 11 / 3 + 8 * math.log(10 * (math.sqrt(2) + math.sqrt(17 / 6)))
    assert learner.weights == approx([1 / 9])
    assert learner.radius**2 == approx(beta + 1 - 2 / 27)


def test_ridge_agrees_with_the_normal_equations():
    generator = np.random.default_rng(0)
    rows, targets = generator.normal(size=(40, 4)), generator.normal(size=40)
    ridge = Ridge(4, 2.0)
    for row, target in zip(rows, targets, strict=True):
        ridge.learn(row, target)
    gram = rows.T @ rows + 2 * np.eye(4)
    weights = np.linalg.solve(gram, rows.T @ targets)
    assert ridge.weights == approx(weights)
    assert ridge.log_det == approx(math.log(np.linalg.det(gram / 2)))
    assert ridge.loss == approx(np.sum((targets - rows @ weights) ** 2) + 2 * weights @ weights)
    assert ridge.distance(np.zeros(4)) ** 2 == approx(weights @ gram @ weights)


def test_variances_stay_right_after_twenty_thousand_similar_rows():
    rows = 1000 + np.random.default_rng(0).normal(0, 1e-3, (20_000, 5))
    ridge = Ridge(5, 1e-6)
    for row in rows:
        ridge.learn(row, 1.0)
    root = np.linalg.inv(np.linalg.qr(np.vstack([rows, 1e-3 * np.eye(5)])).R)
    assert ridge.variances(rows[:50]) == approx(((rows[:50] @ root) ** 2).sum(axis=1), rel=1e-4)


def always_covers(learner, problem):
    for rows, _, paid in problem:
        choice = learner.choose(rows)
        learner.update(choice, paid[choice.index])
        if not learner.covers(problem.weights):
            return False
    return True


@pytest.mark.parametrize(
    "name", ["oful", "oful-dani", "oful-rusmevichientong", "conversion", "sparse"]
)
def test_confidence_sets_hold_the_true_weights_as_often_as_promised(name):
    problems = [sparse(100, 4, 4, noise=1.0, seed=seed) for seed in range(20)]
    assert sum(always_covers(make_learner(name, each), each) for each in problems) >= 19


@pytest.mark.parametrize(
    "name", ["oful", "oful-dani", "oful-rusmevichientong", "conversion", "sparse"]
)
def test_a_confidence_set_shrinks_until_it_tells_the_true_weights_from_their_opposite(name):
    # A set that is still wide holds everything, whatever the learner has learned.
    problem = sparse(1500, 2, 2, sparsity=1, noise=0.05, seed=1)
    learner = make_learner(name, problem)
    assert always_covers(learner, problem)
    assert not learner.covers(-problem.weights)


def test_a_set_that_is_told_too_little_noise_loses_the_true_weights():
    problems = [sparse(100, 4, 4, noise=1.0, seed=seed) for seed in range(20)]
    assert sum(always_covers(OFUL(4, noise=0.2, seed=0), each) for each in problems) < 10


def excess_error(predictor, problem):
    excess = 0.0
    for rows, expected, paid in problem:
        excess += (paid[0] - predictor.predict(rows[0])) ** 2 - (paid[0] - expected[0]) ** 2
        predictor.learn(rows[0], paid[0])
    return excess


@pytest.mark.parametrize("predictor", [OnlineLeastSquares(4), SeqSEW(4, 1, 4000)])
def test_a_predictor_keeps_a_bound_that_predicting_zero_breaks(predictor):
    problem = sparse(4000, 2, 4, sparsity=1)
    of_zero = sum(expected[0] ** 2 for _, expected, _ in problem)
    assert excess_error(predictor, problem) < predictor.regret_bound(1.0) < of_zero


def test_seqsew_matches_the_exact_integral_in_one_dimension():
    predictor = SeqSEW(1, 1, 100)
    for _ in range(30):
        predictor.learn(np.array([1.0]), 0.5)
    grid = np.linspace(-1, 1, 20_001)
    masses = (1 + abs(grid) / 0.1) ** -4 * np.exp(-30 * (0.5 - grid) ** 2 / (8 * 0.5**2))
    assert predictor.predict(np.array([1.0])) == approx(masses @ grid / masses.sum(), abs=1e-3)
    assert predictor.predict(np.array([9.0])) == 0.5


def test_seqsew_settles_when_all_features_are_alike():
    predictor, row = SeqSEW(16, 1), np.full(16, 0.25)
    predictions = []
    for _ in range(1000):
        predictor.learn(row, 0.25)
        predictions.append(predictor.predict(row / 2))
    # The prior still holds it somewhat below the true 0.125.
    assert 0.08 < min(predictions[-10:]) <= max(predictions[-10:]) < 0.125


class Constant(Predictor):
    kind = "constant"
    dimension = 1

    def __init__(self, value):
        self.value = value

    def predict(self, row):
        return self.value

    def learn(self, row, reward):
        pass

    def regret_bound(self, weight_norm):
        return 100.0

    def state(self):
        return {"value": self.value}

    @classmethod
    def from_state(cls, state):
        return cls(state["value"])


def test_a_predictor_of_ones_own_plugs_in_and_is_restored():
    learner = restore(Conversion(1, predictor=Constant(0.5)).state())
    teach(learner, [1], -1, times=4)
    assert learner.weights == approx([0.4])


def test_a_prediction_that_is_not_a_number_is_refused():
    learner = Conversion(1, predictor=Constant(math.inf))
    with pytest.raises(LearnerError, match="prediction"):
        teach(learner, [1], 1)
    assert (learner.updates, learner.weights.tolist()) == (0, [0])


def test_a_predictor_of_another_dimension_is_refused():
    with pytest.raises(LearnerError, match="of 3 features"):
        Conversion(3, predictor=OnlineLeastSquares(2))
