import math

import numpy as np
import pytest
from pytest import approx

from msggen.errors import LearnerError
from msggen.learners import RobustCAW, RobustSettings, carry_over, restore


def time(learner, row, seconds, times=1):
    for _ in range(times):
        learner.update(learner.choose([row]), -seconds)


def test_the_choice_by_hand():
    # Three rows are within 1.3 of the cheapest, with the relative gaps 0, 0.1 and 0.3, and γ = 400.
    choice = RobustCAW([1, 2]).choose([[2.2, 0], [0, 1], [2.7, 0], [0.6, 1]])
    assert choice.probabilities == approx([1 / 43, 1 - 1 / 43 - 1 / 123, 0, 1 / 123])


def test_the_choice_sharpens_with_the_root_of_the_trial():
    learner = RobustCAW([1])
    time(learner, [1], 1, times=3)
    assert learner.choose([[1], [1.1]]).probabilities[1] == approx(1 / 82)


def test_the_update_by_hand():
    # The shares are (1, 0) and the error is 1. The surprise is 1/(0.09 + 0.16) = 4, the weight
    # 11/14, and the variance 0.09 + 0.16·14/11.
    learner = RobustCAW([1, 2], covariance=[[0.09, 0.03], [0.03, 0.09]])
    time(learner, [2, 0], 2 * math.e)
    direction, variance = np.array([0.09, 0.03]), 0.09 + 0.16 * 14 / 11
    assert np.log(learner.costs / [1, 2]) == approx(0.995 * direction / variance)
    assert learner.cost_spread**2 == approx(0.09 - 0.995 * direction**2 / variance)


def test_a_listener_who_changes_is_followed():
    learner = RobustCAW([2])
    time(learner, [1], 2, times=1000)
    time(learner, [1], 6, times=60)
    assert learner.costs == approx([6], rel=0.1)


@pytest.mark.parametrize("drift", [0.005, 0])
def test_the_belief_stays_sane_over_twenty_thousand_similar_rows(drift):
    generator = np.random.default_rng(0)
    learner = RobustCAW(np.ones(6), settings=RobustSettings(drift=drift), seed=0)
    for row in 1 + generator.normal(0, 1e-6, (20_000, 6)):
        time(learner, row, 9 * math.exp(generator.normal(0, 0.4)))
    assert np.linalg.eigvalsh(learner.covariance).min() > 0
    assert (learner.covariance == learner.covariance.T).all()
    assert learner.costs == approx([1.5] * 6, rel=0.25)


def test_settings_and_a_run_of_long_times_survive_a_restore():
    learner = RobustCAW([2], covariance=[[0.5]], settings=RobustSettings(noise=0.2, patience=2))
    time(learner, [1], 30, times=2)
    twin = restore(learner.state())
    for each in (learner, twin):
        time(each, [1], 30)
    assert twin.settings == learner.settings
    assert twin.costs.tolist() == learner.costs.tolist()


def test_a_new_feature_follows_the_shared_ones_as_far_as_the_prior_says():
    old = RobustCAW([1], covariance=[[1]])
    time(old, [1], 4, times=20)
    heir = carry_over(old, RobustCAW([3, 1], covariance=[[1, 0.5], [0.5, 1]]), [0], [1])
    assert heir.costs == approx([3 * math.sqrt(old.costs[0]), old.costs[0]])
    assert heir.cost_spread[1] == approx(old.cost_spread[0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"costs": [1, 0]}, "positive"),
        ({"costs": []}, "shape"),
        ({"costs": [1, 1], "covariance": [[1, 2], [2, 1]]}, "positive definite"),
        ({"costs": [1, 1], "covariance": [[1, 0.5], [0, 1]]}, "symmetric"),
        ({"costs": [1, 1], "covariance": [[1]]}, "shape"),
    ],
)
def test_a_bad_prior_is_refused(options, cause):
    with pytest.raises(LearnerError, match=cause):
        RobustCAW(**options)


def test_a_bad_constant_is_refused():
    with pytest.raises(LearnerError, match="reach"):
        RobustSettings(reach=0.5)
