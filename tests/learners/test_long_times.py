import json

import numpy as np
import pytest
from pytest import approx

from msggen.errors import LearnerError
from msggen.learners import RobustCAW, carry_over, restore

# A constant, and three means of which the first is the cheapest.
COSTS = [1, 1, 1.5, 2]
ROWS = np.array([[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1]])
SECONDS = ROWS @ COSTS


def fresh():
    return RobustCAW(COSTS, seed=0)


def play(learner, seconds, turns=1):
    """The means picked, when they take these seconds."""
    picked = []
    for _ in range(turns):
        choice = learner.choose(ROWS, 0.5)
        learner.update(choice, -np.broadcast_to(seconds, 3)[choice.index])
        picked.append(choice.index)
    return picked


def test_one_walk_away_changes_no_cost():
    learner = fresh()
    play(learner, 300)
    assert learner.costs.tolist() == COSTS


@pytest.mark.parametrize("breaks", [[200] * 2, [200] * 3, [200] * 4, [30, 280, 90, 150]])
def test_walk_aways_in_a_row_leave_no_trace(breaks):
    learner = fresh()
    for seconds in breaks:
        play(learner, seconds)
    play(learner, SECONDS, 3)
    assert learner.costs == approx(COSTS)


def test_a_means_that_always_takes_long_is_dropped_and_tried_again_much_later():
    picked = play(fresh(), [70, 2.5, 3], 500)
    assert [turn for turn, means in enumerate(picked) if means == 0] == [0, 1, 3, 129]


def test_a_means_that_works_again_is_taken_back():
    learner = fresh()
    play(learner, [70, 2.5, 3], 10)
    assert play(learner, SECONDS, 130)[-5:] == [0] * 5


def test_two_means_that_fail_are_both_dropped():
    assert set(play(fresh(), [70, 70, 3], 100)[10:]) == {2}


def test_seconds_added_to_every_time_go_to_the_constant_alone():
    learner = fresh()
    play(learner, SECONDS + 20, 10)
    assert learner.costs == approx([21, 1, 1.5, 2])
    assert learner.choose(ROWS).probabilities == approx(
        fresh().choose(ROWS).probabilities, 0.01, 0.01
    )


def test_a_taste_is_still_learned_under_added_seconds():
    assert play(fresh(), np.array([5, 2.5, 3]) + 20, 30)[-1] == 1


def test_added_seconds_that_shrink_are_followed():
    learner = fresh()
    play(learner, SECONDS + 40, 10)
    play(learner, SECONDS + 25)
    assert learner.costs == approx([26, 1, 1.5, 2])


def test_someone_who_is_always_ten_times_slower_is_learned():
    learner = fresh()
    for amount in [1, 5, 2, 9] * 3:
        learner.update(learner.choose([[1, amount, 0, 0]]), -10 * (1 + amount))
    assert learner.costs == approx(np.multiply(COSTS, 10))


def test_someone_who_is_always_slow_is_learned_with_no_constant_feature():
    learner = RobustCAW([1])
    for _ in range(10):
        learner.update(learner.choose([[2]]), -40)
    assert learner.costs == approx([20])


def test_a_learner_that_is_saved_or_carried_over_at_every_turn_goes_on_alike():
    learner, twin, heir = fresh(), fresh(), fresh()
    for seconds in [70, 70, 2, 70, 2, 22, 23, 22, 23, 22, 2, 30, 280, 90, 150, 60, 2, 2, 2]:
        twin = restore(json.loads(json.dumps(twin.state())))
        heir = carry_over(heir, fresh(), range(4), range(4))
        assert play(learner, seconds) == play(twin, seconds) == play(heir, seconds)
        assert twin.costs.tolist() == learner.costs.tolist()
        assert heir.costs == approx(learner.costs)


@pytest.mark.parametrize(
    "damage", [{"pace": 0}, {"run": [[1]]}, {"run": [[9, 0]]}, {"features": [[-1] * 4] * 4}]
)
def test_a_damaged_record_of_long_times_is_refused(damage):
    learner = fresh()
    play(learner, 300)
    state = learner.state()
    state["learned"]["long_times"] |= damage
    with pytest.raises(LearnerError):
        restore(state)
