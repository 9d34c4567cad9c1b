"""One suite, run over every learner."""

import dataclasses
import json
import subprocess
import sys

import numpy as np
import pytest

from msggen.errors import LearnerError
from msggen.learners import CAU, CAW, COST_FLOOR, CRW, OFUL, Choice, Conditions, carry_over, restore
from msggen.learners.sampling import uniform

ROWS = np.array([[0.5, 0.1, 0.2], [0.2, 0.4, 0.25], [0.1, 0.2, 0.6], [0.3, 0.3, 0.3]])


@pytest.fixture
def learner(kind):
    learner = kind()
    kind.play(learner, 30)
    return learner


def test_probabilities_are_never_negative_and_sum_to_one(kind):
    for index, _, probabilities in kind.play(kind(), 300):
        assert min(probabilities) >= 0
        assert probabilities[index] > 0
        assert sum(probabilities) == pytest.approx(1, abs=1e-12)


def test_probabilities_are_the_distribution_that_is_sampled(learner):
    picks = [learner.choose(ROWS, (step + 0.5) / 500).index for step in range(500)]
    shares = np.bincount(picks, minlength=4) / 500
    assert shares == pytest.approx(learner.choose(ROWS).probabilities, abs=2 / 500)


@pytest.mark.parametrize("draw", [0, np.nextafter(1, 0)])
def test_the_extreme_draws_pick_a_possible_row(learner, draw):
    choice = learner.choose(np.vstack([9 * ROWS, ROWS, 9 * ROWS]), draw)
    assert choice.probabilities[choice.index] > 0


def test_ties_are_shared_equally(kind):
    learner = kind(37)
    kind.play(learner, 50)
    row = np.random.default_rng(1).random(37)
    choices = [learner.choose([row] * 7) for _ in range(100)]
    assert choices[0].probabilities == pytest.approx([1 / 7] * 7)
    assert {choice.index for choice in choices} == set(range(7))


def test_one_alternative_is_taken_without_exploring(learner):
    choice = learner.choose(ROWS[:1], 0.99)
    assert (choice.index, choice.probabilities.tolist(), choice.explored) == (0, [1], False)


def test_choosing_with_a_draw_changes_nothing(learner):
    before = learner.state()
    assert learner.choose(ROWS, 0.4).trial == 31
    assert learner.state() == before


def test_the_seed_decides_the_picks(kind):
    def picks(seed):
        learner = kind(seed=seed)
        return [learner.choose(np.ones((5, 3))).index for _ in range(20)]

    assert picks(1) == picks(1) != picks(2)


def test_the_generator_is_splitmix64():
    assert uniform(0, 0) == (0xE220A8397B1DCDAF >> 11) / 2**53


def test_arrays_are_not_shared_with_the_caller(learner):
    rows, before = ROWS.copy(), learner.state()
    choice = learner.choose(rows, 0.5)
    rows[:] = 7
    learner.weights[:] = learner.costs[:] = 7
    assert choice.features.tolist() == ROWS[choice.index].tolist()
    assert learner.state() == before


def test_a_choice_rebuilt_from_a_log_teaches_the_same_even_when_late(kind, learner):
    twin = restore(learner.state())
    choice = dataclasses.replace(learner.choose(ROWS, 0.9), features=ROWS[0] + ROWS[1])
    logged = json.loads(json.dumps(dataclasses.asdict(choice), default=np.ndarray.tolist))
    learner.choose(ROWS[:2], 0.1)
    for each, given in ((learner, choice), (twin, Choice(**logged))):
        kind.play(each, 3)
        each.update(given, kind.reward(0.7))
    assert twin.state() == learner.state()
    assert twin.updates == 34


@pytest.mark.parametrize("trials", [0, 40])
def test_a_restored_learner_goes_on_exactly_as_the_original(kind, trials):
    original = kind(seed=None)
    kind.play(original, trials)
    twin = restore(json.loads(json.dumps(original.state(), allow_nan=False)))
    assert kind.play(twin, 40, seed=5) == kind.play(original, 40, seed=5)
    assert twin.state() == original.state()


def damaged(state, key=None):
    """Each copy of the state that has one of its values, at any depth, replaced."""
    yield from ("?", [[]], float("nan"), {"a": 1})
    if isinstance(state, dict):
        for key, value in state.items():
            yield from (state | {key: other} for other in damaged(value, key))
    elif isinstance(state, list):
        if key != "excesses":  # It holds however many times there have been.
            yield state[1:]
        yield [float("inf"), *state[1:]]
    elif isinstance(state, str):
        yield state[:-12]


def test_a_damaged_state_is_refused(learner):
    for state in damaged(learner.state()):
        with pytest.raises(LearnerError, match="Cannot restore"):
            restore(state)


@pytest.mark.parametrize(
    "rows",
    [
        [[0.1, float("nan"), 0.2], [0.1, 0.1, 0.1]],
        [[0.1, float("inf"), 0.2]],
        [[1e200, 0, 0]],
        [[10**400, 0, 0]],
        [[0.1, 0.2]],
        [0.1, 0.2, 0.3],
        [[0.1, 0.2, 0.3], [0.1]],
        np.zeros((0, 3)),
        np.zeros((2, 2, 3)),
        [["1", "2", "3"]],
        [[1j, 0, 0]],
        None,
        1.0,
    ],
)
def test_bad_features_are_refused_with_the_state_untouched(kind, rows):
    learner = kind()
    before = learner.state()
    with pytest.raises(LearnerError, match="features"):
        learner.choose(rows)
    assert learner.state() == before


def test_one_bad_update_cannot_poison_the_model(kind, learner):
    choice, reward = learner.choose(ROWS), kind.reward(0.5)
    changes = [
        {"features": [0.1, float("nan"), 0.1]},
        {"features": [0.1, 0.1]},
        {"features": ROWS},
        {"trial": 0},
        {"index": 4},
        {"probabilities": []},
        {"probabilities": None},
    ]
    rewards = [float("nan"), float("inf"), -float("inf"), -1e300, None, "0", np.zeros(2)]
    calls = [(dataclasses.replace(choice, **change), reward) for change in changes]
    before = learner.state()
    for arguments in [*calls, *((choice, bad) for bad in rewards), (choice.index, reward)]:
        with pytest.raises(LearnerError):
            learner.update(*arguments)
    assert learner.state() == before


@pytest.mark.parametrize("draw", [1, -0.1, float("nan"), "0.5"])
def test_a_draw_outside_the_unit_interval_is_refused(draw):
    with pytest.raises(LearnerError, match="draw"):
        CAW(3).choose(ROWS, draw)


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (CAW, {"dimension": 0}),
        (CAW, {"dimension": 2.5}),
        (CAW, {"dimension": 2, "horizon": 0}),
        (CAW, {"dimension": 2, "eta": -1}),
        (CAW, {"dimension": 2, "seed": "a"}),
        (CAW, {"dimension": 2, "start": [1]}),
        (OFUL, {"dimension": 2, "delta": 0}),
        (OFUL, {"dimension": 2, "confidence": "tight"}),
    ],
)
def test_a_bad_setting_is_refused_by_name(make, options):
    with pytest.raises(LearnerError, match=list(options)[-1]):
        make(**options)


def test_a_matrix_too_large_to_keep_is_refused():
    with pytest.raises(LearnerError, match="5000"):
        OFUL(1_000_000)


@pytest.mark.parametrize("seed", range(3))
def test_extreme_but_legal_numbers_leave_a_usable_learner(kind, seed):
    generator = np.random.default_rng(seed)
    learner = kind()
    for _ in range(100):
        sizes = generator.choice([0, 1e-320, 1e-150, 1e-14, 1e-6, 1, 1e6, 1e14], (2, 3))
        choice = learner.choose(sizes * generator.random((2, 3)))
        assert choice.probabilities.min() >= 0
        assert choice.probabilities.sum() == pytest.approx(1)
        size = 1 if kind.name in ("BW", "BU") else generator.choice([0, 1e-300, 1, 1e14])
        learner.update(choice, kind.reward(size))
    assert np.isfinite(learner.weights).all()
    assert learner.costs.min() >= COST_FLOOR
    assert restore(learner.state()).state() == learner.state()


def test_the_package_needs_nothing_but_numpy():
    code = "import sys, msggen.learners; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "msggen.learners" in loaded
    assert not {"numpy.random", "lark", "rich", "msggen.source"} & set(loaded)


RUN = Conditions(20_000, 2)


@pytest.mark.parametrize("make", [CRW, CAW, CAU, OFUL])
def test_a_start_that_the_theorem_does_not_cover_gets_no_bound(make):
    covered, far = (restore(make(2, 20_000, start=at).state()) for at in ([0, 0], [-5, 5]))
    assert covered.regret_bound(RUN) is not None
    assert far.regret_bound(RUN) is None
    assert carry_over(far, covered, [0], [0]).regret_bound(RUN) is None


def test_oful_keeps_its_bound_if_its_norm_reaches_from_the_start_to_all_weights():
    assert OFUL(2, start=[3, 4], weight_norm=6).regret_bound(RUN) is not None


@pytest.mark.parametrize("make", [CAW, OFUL])
def test_a_norm_that_reached_one_only_by_doubling_gets_no_bound(make):
    learner = make(2, 20_000, weight_norm=0.5, **({"noise": 0} if make is OFUL else {}))
    learner.update(learner.choose([[1, 0]]), 1)
    assert learner.weight_norm == 1
    assert learner.regret_bound(RUN) is None


def test_a_censored_reward_counts_as_an_update_and_voids_the_bound(kind):
    learner = kind()
    learner.update(learner.choose(ROWS), kind.reward(0.5), censored=True)
    assert restore(learner.state()).updates == 1
    assert learner.regret_bound(RUN) is None
