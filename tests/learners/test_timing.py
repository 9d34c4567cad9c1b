import numpy as np
import pytest
from pytest import approx

from msggen.errors import LearnerError
from msggen.learners import CAW, COST_FLOOR, CRO, NAMES, carry_over, for_times, restore

# A constant, a count, a highlight and a line number.
COSTS = np.array([0.8, 0.25, 0.3, 1.2])
TYPICAL = np.array([1, 5, 4, 1.0])


def ready(name):
    return for_times(name, COSTS, typical=TYPICAL, seed=0)


def lost_late(learner, truth, added=0):
    """Seconds lost per message, over messages 101–200, to a simulated listener who wanders off."""
    generator, lost = np.random.default_rng(0), []
    for _ in range(200):
        count, focus = generator.integers(1, 12), generator.uniform(2, 5)
        rows = np.array([[1, count, 0, 0], [1, 0, focus, 0], [1, 2, 0, 1]])
        choice = learner.choose(rows)
        seconds = rows @ truth
        away = added + 200 * (generator.random() < 0.04)
        learner.update(choice, -seconds[choice.index] * generator.lognormal(0, 0.4) - away)
        lost.append(seconds[choice.index] - seconds.min())
    return np.mean(lost[100:])


@pytest.mark.parametrize("name", [name for name in NAMES if name != "fixed"])
def test_a_learner_soon_loses_far_less_than_fixed_costs(name):
    def lost(name):
        misses_colour, counts_slowly_too = COSTS * [1, 1, 5, 1], COSTS * [1, 5, 4, 1]
        return lost_late(ready(name), misses_colour) + lost_late(ready(name), counts_slowly_too)

    assert lost(name) < 0.6 * lost("fixed")


@pytest.mark.parametrize("name", NAMES)
def test_a_learner_starts_from_the_costs(name):
    learner = ready(name)
    assert learner.costs == approx(COSTS)
    assert learner.weights == approx(-COSTS)
    assert (learner.cost_spread is None) == (name != "robust-caw")


@pytest.mark.parametrize("name", NAMES)
def test_costs_stay_positive_however_quick_the_answers(name):
    learner = ready(name)
    for _ in range(300):
        learner.update(learner.choose([[1, 9, 0, 0], [1, 0, 3, 0]]), -0.0)
    assert learner.costs.min() >= COST_FLOOR
    assert learner.weights.tolist() == (-learner.costs).tolist()


@pytest.mark.parametrize("name", ["robust-caw", "caw", "cau"])
def test_one_walk_away_moves_the_prediction_little(name):
    learner = ready(name)
    choice = learner.choose([[1, 0, 4, 0]])
    learner.update(choice, -200)
    assert 1.95 <= choice.features @ learner.costs < 3


def test_fixed_picks_a_cheapest_row_and_never_changes():
    learner = ready("fixed")
    choice = learner.choose([[1, 9, 0, 0], [1, 0, 4, 0], [1, 0, 0, 1]])
    learner.update(choice, -60)
    assert choice.probabilities.tolist() == [0, 0.5, 0.5]
    assert learner.costs.tolist() == COSTS.tolist()


@pytest.mark.parametrize("name", NAMES)
def test_negative_features_and_times_are_refused(name):
    learner = ready(name)
    with pytest.raises(LearnerError, match="negative"):
        learner.choose([[1, -1, 0, 0]])
    with pytest.raises(LearnerError, match="minus the seconds"):
        learner.update(learner.choose([[1, 1, 0, 0]]), 2.5)


@pytest.mark.parametrize(
    ("name", "reason"),
    [("cro", "noisy"), ("bw", "success"), ("sparse", "thousands"), ("CAW", "No learner")],
)
def test_a_learner_that_cannot_time_a_person_is_refused_with_the_reason(name, reason):
    with pytest.raises(LearnerError, match=f"{reason}.*Use one of robust-caw"):
        ready(name)


@pytest.mark.parametrize("name", NAMES)
def test_shared_features_keep_their_costs_in_another_feature_list(name):
    old = ready(name)
    lost_late(old, COSTS * [1, 1, 5, 1])
    fresh = for_times(name, [0.3, 0.7, 0.8], typical=[9, 1, 2], covariance=np.eye(3))
    before = old.state(), fresh.state()
    heir = restore(carry_over(old, fresh, [0, 2], [2, 0]).state())
    assert heir.costs == approx([old.costs[2], 0.7, old.costs[0]])
    assert heir.updates == 200
    assert (old.state(), fresh.state()) == before


@pytest.mark.parametrize("name", NAMES)
def test_carrying_every_feature_over_changes_no_later_lesson(name):
    old = ready(name)
    lost_late(old, COSTS * 2)
    heir = carry_over(old, ready(name), range(4), range(4))
    for learner in (old, heir):
        learner.update(learner.choose([[1, 2, 3, 0]]), -9)
    assert heir.costs == approx(old.costs, rel=0.01)


@pytest.mark.parametrize("name", NAMES)
def test_with_nothing_shared_the_heir_keeps_its_own_costs(name):
    old = ready(name)
    lost_late(old, COSTS * 2)
    assert carry_over(old, ready(name), [], []).costs == approx(COSTS)


@pytest.mark.parametrize(
    "arguments",
    [
        (ready("caw"), ready("cau"), [0], [0]),
        (ready("caw"), ready("fixed"), [0], [0]),
        (CAW(2), CAW(2), [0, 1], [0]),
        (CAW(2), CAW(2), [2], [0]),
        (CAW(2), CAW(2), [0, 1], [0, 0]),
        (CRO(2), CRO(2), [0], [0]),
    ],
)
def test_an_impossible_carry_over_is_refused(arguments):
    with pytest.raises(LearnerError):
        carry_over(*arguments)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "fixed"])
def test_a_time_that_was_at_least_so_long_never_makes_anything_look_quicker(name):
    early, late, row = ready(name), ready(name), np.array([1, 0, 4, 0])
    for _ in range(5):
        early.update(early.choose([row]), -0.3, censored=True)
        late.update(late.choose([row]), -5, censored=True)
    assert 2 <= row @ early.costs < 2.1
    assert row @ late.costs > 2.3
    assert restore(early.state()).state() == early.state()
    assert early.updates == 5


@pytest.mark.parametrize("name", ["caw", "cau"])
def test_the_papers_learners_adapt_when_other_work_is_in_every_time(name):
    learner = ready(name)
    assert lost_late(learner, COSTS * [1, 1, 5, 1], added=40) < 0.3
    assert learner.costs[0] == approx(41, abs=2)


def test_cau_for_timing_steps_further_when_it_explores():
    def step(draw):
        learner = ready("cau")
        choice = learner.choose([[1, 0, 4, 0]] * 2, draw)
        learner.update(choice, -3)
        return choice.explored, learner.costs[2] - COSTS[2]

    (tails, short), (heads, long) = step(0.1), step(0.999)
    assert (tails, heads) == (False, True)
    assert long > 2 * short > 0
