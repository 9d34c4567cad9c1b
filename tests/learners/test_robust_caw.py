import json
import math
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from msggen.analysis.listeners import Timing
from msggen.errors import LearnerError
from msggen.learners import Difficulty, RobustCAW, RobustSettings, carry_over, restore
from msggen.learners.packing import pack
from msggen.learners.timing import noise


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
    settings = RobustSettings(**constants)
    return RobustCAW(
        costs, covariance=covariance, difficulties=difficulties, delays=[], settings=settings
    )


def test_the_first_update_by_hand():
    # The shares are (1, 0) and the error is 1, whose firmness is 5 / (4 × 0.25 + 1).
    learner = plain([1, 2], [[0.09, 0.03], [0.03, 0.09]], noise=0.5, degrees=1, stray=1e-12)
    time(learner, [2, 0], 2 * math.e)
    assert learner.learned()["shifts"] == approx([0.09 / 0.49, 0.03 / 0.49, 0], abs=1e-9)
    assert learner.learned()["noise"] == approx(math.sqrt((0.25 + 0.25 * 2.5) / 2))


def test_the_noise_follows_students_t():
    errors, step = np.linspace(-300, 300, 600_001, retstep=True)
    below = noise.density(errors, 0.5).cumsum() * step
    assert noise.chance_of_more(errors, 0.5) == approx(1 - below, abs=1e-3)
    assert noise.chance_of_more(np.array([0.5 * 2.77645]), 0.5) == approx(0.025, abs=1e-6)


@pytest.mark.parametrize("at_least", [False, True])
def test_a_pull_is_the_slope_of_the_log_likelihood(at_least):
    errors, flags = np.linspace(-3, 3, 13), np.full(13, at_least)
    lower, higher = (noise.likelihoods(errors + by, 0.4, flags) for by in (1e-6, -1e-6))
    pulls, _ = noise.pulls_and_firmness(errors, 0.4, flags)
    assert pulls == approx(np.log(higher / lower) / 2e-6, abs=1e-5)


def test_the_chance_of_a_difficulty_by_hand():
    # With it, the time is just as expected. Without it, the error is ln 4.
    learner = plain([1], [[1e-9]], [Difficulty("slow", 0.001, [3], 0.1)], noise=0.5, degrees=1e6)
    time(learner, [1], 4)
    has, lacks = 0.75 + 0.015, 0.75 * (1 + math.log(4) ** 2) ** -2.5 + 0.015
    assert learner.traits == {"slow": approx(has / (has + 999 * math.e * lacks), rel=1e-3)}


def test_the_chance_of_a_longer_time_follows_the_spread():
    learner = plain([1], [[0.25]])
    assert learner.cost_spread == approx([0.5])
    assert learner.chance_above([2], 2 * math.e) == approx(NormalDist().cdf(-2))


def test_a_first_time_that_later_ones_contradict_is_taken_back():
    misled, learner = RobustCAW([1, 1]), RobustCAW([1, 1])
    time(misled, [1, 1], 7)
    assert misled.costs.sum() > 2.8
    for each in (misled, learner):
        time(each, [1, 1], 2, times=7)
    assert misled.costs == approx(learner.costs, rel=0.05)


def test_practice_is_not_taken_for_a_merit_of_what_is_said_later():
    ratios, timing = [], Timing(noise=0.25, walk_aways=0, practice=0.3)
    for seed in range(40):
        learner, (factors, _) = RobustCAW([3, 3]), timing.draw(np.random.default_rng(seed), 60)
        for turn, factor in enumerate(factors):
            time(learner, [turn < 20, turn >= 20], 3 * factor)
        ratios.append(learner.costs[1] / learner.costs[0])
    assert np.median(ratios) == approx(1, abs=0.05)  # By the mean times it is 0.89.


def test_a_state_stops_growing():
    learner, sizes = RobustCAW([1, 1]), []
    for _ in range(2):
        time(learner, [1, 1], 2, times=300)
        sizes.append(len(json.dumps(learner.state())))
    assert sizes[1] == approx(sizes[0], abs=50)


@pytest.mark.parametrize(
    "damage",
    [{"count": 129}, {"count": 1}, {"amounts": ["", ""]}, {"columns": pack(np.full(8, -1.0))}],
)
def test_damaged_times_are_refused(damage):
    learner = RobustCAW([1, 1])
    time(learner, [1, 1], 2, times=2)
    state = learner.state()
    state["learned"]["times"] |= damage
    with pytest.raises(LearnerError, match="Cannot restore"):
        restore(state)


@pytest.mark.parametrize("spread", [0.1, 0.9])
def test_the_noise_is_learned(spread):
    learner, generator = RobustCAW([2]), np.random.default_rng(0)
    for _ in range(600):
        time(learner, [1], 2 * generator.lognormal(0, spread))
    assert learner.learned()["noise"] == approx(0.83 * spread, rel=0.25)  # The t that fits.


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
    learner = RobustCAW([2], covariance=[[0.5]], settings=RobustSettings(noise=0.2, drift=0.1))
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
    assert old.cost_spread[0] <= heir.cost_spread[1] < 0.1 < 0.8 < heir.cost_spread[0]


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
