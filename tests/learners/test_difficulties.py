"""RobustCAW tells apart the causes of a long time: a break, a means that fails, other work."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from msggen.errors import LearnerError
from msggen.learners import Delay, Difficulty, RobustCAW, carry_over, restore

# A constant, and three means of which the first is the cheapest.
COSTS = [1, 1, 1.5, 2]
ROWS = np.array([[1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1]])
SECONDS = ROWS @ COSTS
# Saved by msggen 0.1.0 and 0.2.0, with the costs that they gave for each.
KEPT, KEPT_2 = (
    json.loads((Path(__file__).parents[1] / f"fixtures/format-{it}-learners.json").read_text())
    for it in (1, 2)
)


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


@pytest.mark.parametrize("seconds", [60, 300, 86_400])
def test_one_walk_away_changes_no_cost(seconds):
    learner = fresh()
    play(learner, seconds)
    assert learner.costs == approx(COSTS, rel=0.03)


def test_two_walk_aways_in_a_row_leave_no_trace():
    learner = fresh()
    play(learner, 280)
    play(learner, 90)
    play(learner, SECONDS, 3)
    assert learner.costs == approx(COSTS, rel=0.06)


def test_a_run_of_walk_aways_is_forgotten_in_the_end():
    learner = fresh()
    for seconds in (30, 280, 90, 150):
        play(learner, seconds)
    assert play(learner, SECONDS, 3)[-1] == 0
    play(learner, SECONDS, 400)
    assert learner.costs == approx(COSTS, rel=0.1)


def test_a_means_that_always_takes_long_is_dropped_and_seldom_tried_again():
    picked = play(fresh(), [70, 2.5, 3], 500)
    assert picked[:10].count(0) <= 3
    assert 1 <= picked[10:].count(0) <= 3


def test_a_means_that_works_again_is_taken_back():
    learner = fresh()
    play(learner, [70, 2.5, 3], 10)
    assert play(learner, SECONDS, 400)[-5:] == [0] * 5


def test_two_means_that_fail_are_both_dropped():
    assert play(fresh(), [70, 70, 3], 50)[5:].count(2) == 45


def test_seconds_added_to_every_time_go_to_the_constant():
    learner = fresh()
    play(learner, SECONDS + 20, 10)
    assert learner.costs[0] == approx(21, rel=0.1)
    assert learner.costs[1:] == approx(COSTS[1:], rel=0.4)
    assert learner.traits["delay on 0"] > 0.8


def test_added_seconds_that_shrink_are_followed():
    learner = fresh()
    play(learner, SECONDS + 40, 50)
    play(learner, SECONDS + 15, 50)
    assert ROWS[0] @ learner.costs == approx(17, rel=0.2)


def test_someone_who_is_always_ten_times_slower_is_learned():
    learner, rows = fresh(), [*ROWS, *(ROWS * [1, 5, 5, 5])]
    for row in rows * 3:
        learner.update(learner.choose([row]), -10 * row.dot(COSTS))
    assert learner.costs == approx(np.multiply(COSTS, 10), rel=0.15)


def test_someone_who_is_always_slow_is_learned_with_no_constant_feature():
    learner = RobustCAW([1])
    for amount in [1, 4, 2] * 8:
        learner.update(learner.choose([[amount]]), -20 * amount)
    assert learner.costs == approx([20], rel=0.05)


def test_a_learner_that_is_saved_at_every_turn_goes_on_alike():
    learner = twin = restore(KEPT["slow at one means"]["state"])
    for seconds in [70, 70, 2, 70, 2, 22, 23, 22, 23, 22, 2, 30, 280, 90, 150, 60, 2, 2, 2] * 8:
        twin = restore(json.loads(json.dumps(twin.state())))
        assert play(learner, seconds) == play(twin, seconds)
    assert twin.state() == learner.state()


def test_a_means_that_was_dropped_stays_dropped_in_another_list_of_features():
    old = fresh()
    play(old, [70, 2.5, 3], 20)
    heir = carry_over(old, fresh(), range(4), range(4))
    assert heir.costs == approx(old.costs)
    assert 0 not in play(heir, [70, 2.5, 3], 100)


@pytest.mark.parametrize("person", KEPT_2)
def test_a_state_of_format_2_keeps_its_costs_and_goes_on_learning(person):
    old = restore(KEPT_2[person]["state"])
    assert old.costs == approx(KEPT_2[person]["costs"])
    assert restore(old.state()).state() == old.state()
    play(old, SECONDS, 3000)
    assert (ROWS @ old.costs).argmin() == 0


@pytest.mark.parametrize("person", KEPT)
def test_a_state_of_format_1_keeps_its_costs_in_a_longer_list_of_features(person):
    old, costs = restore(KEPT[person]["state"]), KEPT[person]["costs"]
    assert old.costs == approx(costs)
    assert restore(old.state()).state() == old.state()
    if isinstance(old, RobustCAW):
        heir = carry_over(old, RobustCAW([*COSTS, 9]), range(4), range(4))
        assert heir.costs[:4] == approx(costs)


@pytest.mark.parametrize("person", ["slow at one means", "never finds one means"])
def test_a_means_that_format_1_had_dropped_stays_dropped(person):
    assert 0 not in play(restore(KEPT[person]["state"]), [70, 2.5, 3], 100)


@pytest.mark.parametrize("damage", [{"pace": 0}, {"features": [[-1] * 4] * 4}, {"features": []}])
def test_a_damaged_state_of_format_1_is_refused(damage):
    state = json.loads(json.dumps(KEPT["always slow"]["state"]))
    state["learned"]["long_times"] |= damage
    with pytest.raises(LearnerError, match="Cannot restore"):
        restore(state)


@pytest.mark.parametrize(
    ("difficulties", "cause"),
    [
        ([Difficulty("a", 0, [1])], "chance"),
        ([Difficulty("a", 0.1, [-1])], "negative"),
        ([Difficulty("a", 0.1, [1, 1])], "shape"),
        ([Difficulty("a", 0.1, [1], spread=0)], "spread"),
        ([Difficulty("a", 0.1, [1])] * 2, "name of its own"),
        ([Difficulty(str(n), 0.1, [1]) for n in range(25)], "24"),
        (["a"], "list of"),
        (3, "list of"),
    ],
)
def test_a_bad_difficulty_is_refused(difficulties, cause):
    with pytest.raises(LearnerError, match=cause):
        RobustCAW([1], difficulties=difficulties)


def test_a_delay_is_taken_once_however_much_of_its_features_a_row_has():
    learner = RobustCAW([1, 1, 1], delays=[Delay("gives up", 0.1, [0, 0.5, 0.5])])
    for row in [[1, 1, 0], [1, 0, 0], [1, 3, 3], [1, 0, 2]] * 5:
        learner.update(learner.choose([row]), -sum(row) - 30 * any(row[1:]))
    assert learner.traits["gives up"] > 0.99
    assert learner.costs == approx([1, 16, 16], rel=0.1)
