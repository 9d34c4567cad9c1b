"""Trials worked by hand from Abe, Biermann and Long (2003), and learning off the unit scale."""

from functools import partial

import numpy as np
import pytest
from pytest import approx

from msggen.analysis.problems import realizable
from msggen.errors import LearnerError
from msggen.learners import BU, BW, CAU, CAW, CRO, CRW, OFUL, Choice

AXES = [[1, 0], [0, 1]]
START = [0.5, 0.25]


def test_crw_by_hand():
    # κ = √(16·2/2) = 4, so the worse row gets 1 / (2 + 4·4·0.25).
    learner = CRW(2, 16, start=START)
    choice = learner.choose(AXES, 0.9)
    assert choice.probabilities == approx([5 / 6, 1 / 6])
    learner.update(choice, 0.75)
    assert learner.weights == approx([0.5, 0.75])


@pytest.mark.parametrize(("horizon", "eta"), [(6, 0), (10, 1)])
def test_caw_by_hand(horizon, eta):
    # κ = √(4·m·2/(3 + 2η)) = 4, so the worse row gets 1 / (2 + 1.5·4·0.25). Half the error goes.
    learner = CAW(2, horizon, eta=eta, start=START)
    choice = learner.choose(AXES, 0.9)
    assert choice.probabilities == approx([5 / 7, 2 / 7])
    learner.update(choice, -0.75)
    assert learner.weights == approx([0.5, -0.25])


@pytest.mark.parametrize(
    ("draw", "explored", "weights"),
    [(0.7, False, [0.5 - 1 / 144, 0.25]), (0.8, True, [0.5, 0.25 - 1 / 24])],
)
def test_cau_by_hand(draw, explored, weights):
    # p = (9/576)^(1/3) = 1/4, β = (1/2)/(3·24) = 1/144 and α = 2·β·3 = 1/24.
    learner = CAU(2, 576, start=START)
    choice = learner.choose([*AXES, [0, 0]], draw)
    assert choice.probabilities == approx([3 / 4, 1 / 8, 1 / 8])
    assert choice.explored is explored
    learner.update(choice, -1)
    assert learner.weights == approx(weights)


def test_cau_as_printed_neither_exploits_nor_learns_until_m_passes_n_squared():
    learner = CAU(2, 4, start=START)
    choice = learner.choose(AXES)
    learner.update(choice, 1)
    assert choice.probabilities.tolist() == [0, 1]
    assert learner.weights.tolist() == START


def test_bw_by_hand():
    # κ = 8·2/2 = 8 and α = 1/4, so the factor is 4·8·(1/4 − 1/32) = 7. Estimates clip to [0, 1].
    learner = BW(2, 16, start=[2, -1])
    choice = learner.choose([*AXES, [0.25, 0], [0, 0]], 0.0)
    assert choice.probabilities == approx([1 - 2 / 11 - 2 / 15, 1 / 11, 2 / 15, 1 / 11])
    learner.update(choice, 1)
    assert learner.weights == approx([1.75, -1])


@pytest.mark.parametrize(
    ("draw", "explored", "step"), [(0.1, False, 0.0103087), (0.8, True, 0.0326711)]
)
def test_bu_by_hand(draw, explored, step):
    # κ = 256·2^0.4 = 337.794, p = √2/(3κ)^(1/4) = 0.250652, and so β = 0.0103087 and α = 0.0326711.
    learner = BU(2, 1024, start=START)
    choice = learner.choose(AXES, draw)
    assert choice.probabilities == approx([0.874674, 0.125326], abs=1e-6)
    assert (choice.index, choice.explored) == (0, explored)
    learner.update(choice, 1)
    assert learner.weights == approx([0.5 + step / 2, 0.25], abs=1e-6)


def test_bu_caps_its_chance_of_exploring():
    assert BU(2, 2, start=START).choose(AXES * 10).probabilities == approx([1 / 20] * 20)


@pytest.mark.parametrize("make", [BW, BU])
def test_a_click_outside_zero_to_one_is_refused(make):
    learner = make(2)
    with pytest.raises(LearnerError, match="1 for a success"):
        learner.update(learner.choose(AXES), 2)


def test_cro_by_hand():
    learner = CRO(2)
    learner.update(learner.choose([[0.6, 0.8]]), 1.0)
    choice = learner.choose([[0.3, 0.4], [-1, 0]])
    assert choice.probabilities.tolist() == [0, 1]
    learner.update(choice, -0.6)
    assert learner.weights == approx([0.6, 0.8])
    assert learner.choose(AXES).probabilities.tolist() == [0, 1]


@pytest.mark.parametrize("make", [CRW, CAW, CAU, BW, BU])
def test_with_no_horizon_the_trial_number_takes_its_place(make):
    unknown, known = make(2, start=START), make(2, 50, start=START)
    for _ in range(49):
        unknown.update(unknown.choose([[0, 0]]), 0)
    for learner in (unknown, known):
        learner.update(learner.choose(AXES, 0.95), 1)
    assert unknown.weights.tolist() == known.weights.tolist() != START
    unknown.updates = 49
    assert unknown.choose(AXES).probabilities == approx(known.choose(AXES).probabilities)


def test_a_late_update_takes_the_step_of_its_own_trial():
    learner = BW(2)
    learner.update(Choice(0, [1.0], [1, 0], trial=25), 1)
    assert learner.weights == approx([1 / 5, 0])


def test_guessed_norms_double_until_they_fit():
    learner = CAW(2)
    learner.update(learner.choose([[3, 4]]), 20)
    assert (learner.feature_norm, learner.weight_norm) == (8, 4)
    assert learner.weights == approx(np.array([3, 4]) * 20 / 2 / 64)


@pytest.mark.parametrize("make", [CRW, CAW, CAU])
def test_long_rows_and_long_weights_are_learned_by_doubling(make):
    learner, lost, guessing = make(3, seed=0), 0, 0
    for rows, expected, _ in realizable(2000, 2, 3):
        choice = learner.choose(50 * rows)
        learner.update(choice, 1000 * expected[choice.index])
        lost += expected.max() - expected[choice.index]
        guessing += expected.max() - expected.mean()
    assert lost < guessing / 2


@pytest.mark.parametrize("offset", [1000, -1000])
@pytest.mark.parametrize("make", [CRW, CRO, CAW, partial(OFUL, regularisation=1e-8)])
@pytest.mark.parametrize("seed", range(3))
def test_rewards_far_from_zero_do_not_hide_the_best_row(make, offset, seed):
    rows = np.hstack([np.ones((3, 1)), np.eye(3)]) / np.sqrt(2)
    rewards = offset + np.array([0.0, 1.0, 0.3])
    learner, picks = make(4, seed=seed), []
    for _ in range(1500):
        choice = learner.choose(rows)
        learner.update(choice, rewards[choice.index])
        picks.append(choice.index)
    assert picks[-500:].count(1) > 400
