import math
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from msggen.errors import LearnerError
from msggen.learners import Difficulty, RobustCAW, RobustSettings, carry_over, restore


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


def plain(costs, covariance, difficulties=(), **constants):
    """With no stray times and no drift, unless they are asked for."""
    settings = RobustSettings(**{"stray": 1e-12, "drift": 0, "jolt": 0} | constants)
    return RobustCAW(
        costs, covariance=covariance, difficulties=difficulties, delays=[], settings=settings
    )


def test_with_no_difficulty_the_update_is_a_kalman_step():
    # The shares are (1, 0), the error is 1, and its variance is 0.09 + 0.16.
    learner = plain([1, 2], [[0.09, 0.03], [0.03, 0.09]])
    time(learner, [2, 0], 2 * math.e)
    direction = np.array([0.09, 0.03])
    assert np.log(learner.costs / [1, 2]) == approx(direction / 0.25)
    assert learner.cost_spread**2 == approx(0.09 - direction**2 / 0.25)
    assert learner.learned()["noise"] == approx(0.4 * math.sqrt(1 + (4 - 1) * 0.16 / 0.25 / 11))


def test_the_chance_of_a_difficulty_by_hand():
    # With it, 1 s of 4 is ordinary and 3 s are added. Without it, the error is ln 4.
    learner = plain(
        [1], [[0.09]], [Difficulty("slow", 0.1, [3], spread=0.5)], stray=0.01, change=0.5
    )
    time(learner, [1], 4)
    has = NormalDist(0, math.sqrt(0.09 / 16 + 0.25 * 9 / 16 + 0.16)).pdf(0) + 0.01
    lacks = NormalDist(0, 0.5).pdf(math.log(4)) + 0.01
    posterior = 0.1 * has / (0.1 * has + 0.9 * lacks)
    assert learner.traits == {"slow": approx((posterior + 0.1) / 2)}


@pytest.mark.parametrize("censored", [False, True])
@pytest.mark.parametrize("seconds", [1.0, 3.0, 6.0, 40.0])
def test_one_update_agrees_with_bayes_rule_over_many_drawn_people(seconds, censored):
    covariance = np.array([[0.04, 0.01], [0.01, 0.04]])
    learner = plain([1, 1], covariance, [Difficulty("slow", 0.2, [0, 4], 0.2)], stray=0.004)
    learner.update(learner.choose([[1, 1]]), -seconds, censored=censored)

    generator, count = np.random.default_rng(0), 200_000
    shifts = generator.multivariate_normal([0, 0], covariance, count)
    has = generator.random(count) < 0.2
    usual = np.exp(shifts).sum(axis=1) + has * 4 * generator.lognormal(0, 0.2, count)
    stray = 0.004 + 0.015 * (seconds > 15)
    if censored:
        real = usual * generator.lognormal(0, 0.4, count) > seconds
        weights = real + stray * math.log(1000 / seconds)
    else:
        real = np.exp(-((np.log(seconds / usual) / 0.4) ** 2) / 2) / (0.4 * math.sqrt(2 * math.pi))
        weights = real + stray
    weights = weights / weights.sum()
    assert learner.traits["slow"] == approx(weights @ has, abs=0.02)
    assert learner.learned()["shifts"][:2] == approx(weights @ shifts, abs=0.01)
    assert learner.covariance == approx(np.cov(shifts.T, aweights=weights), abs=0.002)


def test_the_chance_of_a_long_time_and_the_spread_count_the_difficulties():
    learner = plain([1], [[0.01]], [Difficulty("slow", 0.1, [9], spread=0.01)])
    assert learner.costs == [1]
    assert learner.chance_above([2], 6) == approx(0.1)
    assert learner.chance_above([2], 2) == approx(0.1 + 0.9 / 2)
    assert learner.cost_spread == approx([0.3 * math.log(10)], rel=0.02)


@pytest.mark.parametrize("noise", [0.1, 0.9])
def test_the_noise_is_learned(noise):
    learner, generator = RobustCAW([2]), np.random.default_rng(0)
    for _ in range(600):
        time(learner, [1], 2 * generator.lognormal(0, noise))
    assert learner.learned()["noise"] == approx(noise, rel=0.25)


def test_a_listener_who_changes_is_followed():
    learner = RobustCAW([2])
    time(learner, [1], 2, times=1000)
    time(learner, [1], 6, times=60)
    assert learner.costs == approx([6], rel=0.1)


@pytest.mark.parametrize("drift", [0.005, 0])
def test_the_belief_stays_sane_over_five_thousand_similar_rows(drift):
    generator = np.random.default_rng(0)
    learner = RobustCAW(np.ones(6), settings=RobustSettings(drift=drift), seed=0)
    for row in 1 + generator.normal(0, 1e-6, (5_000, 6)):
        time(learner, row, 9 * math.exp(generator.normal(0, 0.4)))
    assert np.linalg.eigvalsh(learner.covariance).min() > 0
    assert (learner.covariance == learner.covariance.T).all()
    assert learner.costs.sum() == approx(9, rel=0.15)


def test_settings_survive_a_restore():
    learner = RobustCAW([2], covariance=[[0.5]], settings=RobustSettings(noise=0.2, patience=2))
    time(learner, [1], 30, times=2)
    twin = restore(learner.state())
    for each in (learner, twin):
        time(each, [1], 30)
    assert twin.settings == learner.settings
    assert twin.costs.tolist() == learner.costs.tolist()


def test_a_new_feature_follows_the_shared_ones_as_far_as_the_prior_says():
    old = RobustCAW([1], covariance=[[1]], difficulties=[], delays=[])
    time(old, [1], 4, times=20)
    heir = carry_over(old, plain([3, 1], [[1, 0.5], [0.5, 1]]), [0], [1])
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
