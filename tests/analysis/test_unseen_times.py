"""No interval of `evaluate` may rest on a time that the log does not show."""

import numpy as np
import pytest

from msggen.analysis import evaluate
from tests.analysis.rows import PREFERS_A, WAYS, write


def estimate_with_gaps(path, seed, share, *, listed, slim=0.0, whole_users=False):
    """Way a takes 2 s. On a share of turns it would take 12 s, and its chance there is `slim`."""
    generator, rows = np.random.default_rng(seed), []
    for turn in range(1200):
        user = turn % 30
        hard = user < 30 * share if whole_users else turn < 1200 * share
        chances = [slim, 0.6, 0.4 - slim] if hard else [0.05, 0.7, 0.25]
        choice = int(np.searchsorted(np.cumsum(chances), generator.random()))
        seconds = (3 if choice else 12 if hard else 2) * generator.uniform(0.8, 1.2)
        rows.append((user, WAYS, choice, chances if listed else chances[choice], seconds))
    return evaluate(write(path, rows), PREFERS_A).estimates["a"]


def assert_no_figure_or_the_truth(estimate, truth):
    if estimate.seconds is not None:
        assert estimate.low <= truth <= estimate.high
        assert estimate.self_normalised.low <= truth <= estimate.self_normalised.high
        assert estimate.difference.high >= truth - 3
        assert estimate.caveat


@pytest.mark.parametrize("whole_users", [False, True])
@pytest.mark.parametrize("share", [0.1, 0.3])
def test_a_choice_that_was_secretly_impossible_gets_no_confident_figure(
    tmp_path, share, whole_users
):
    for seed in range(8):
        estimate = estimate_with_gaps(
            tmp_path / "log", seed, share, listed=False, whole_users=whole_users
        )
        assert_no_figure_or_the_truth(estimate, 2 + 10 * share)


def test_listed_chances_give_the_exact_coverage(tmp_path):
    estimate = estimate_with_gaps(tmp_path / "log", 0, 0.3, listed=True)
    assert (estimate.seconds, estimate.coverage) == (None, pytest.approx(0.7))


def test_even_a_few_impossible_turns_widen_the_interval(tmp_path):
    estimate = estimate_with_gaps(tmp_path / "log", 0, 0.04, listed=True)
    assert estimate.coverage == pytest.approx(0.96)
    assert_no_figure_or_the_truth(estimate, 2.4)
    assert "4.0% of turns" in estimate.caveat


def test_a_choice_that_was_nearly_impossible_gets_no_confident_figure(tmp_path):
    found = [
        estimate_with_gaps(tmp_path / "log", seed, 0.2, listed=True, slim=0.003)
        for seed in range(8)
    ]
    assert any(estimate.seconds and estimate.seconds < 2.5 for estimate in found)
    for estimate in found:
        assert_no_figure_or_the_truth(estimate, 4)


@pytest.mark.parametrize("chances", [[0.2, 0.8], [1 / 3] * 3], ids=["two", "uniform"])
def test_rows_whose_one_chance_settles_the_others_get_a_narrow_interval(tmp_path, chances):
    choices = np.random.default_rng(0).choice(len(chances), 600, p=chances).tolist()
    rows = [
        (turn % 30, WAYS[: len(chances)], choice, round(chances[choice], 2), 2 + choice)
        for turn, choice in enumerate(choices)
    ]
    costs = {name: cost for cost, name in enumerate("abc"[: len(chances)])}
    estimate = evaluate(write(tmp_path / "log", rows), {"a": costs}).estimates["a"]
    assert (estimate.coverage, estimate.caveat) == (1, None)
    assert (estimate.low, estimate.high) == pytest.approx((2, 2), abs=0.1)


def test_a_way_that_people_skip_does_not_look_fast(tmp_path):
    """Way a takes 9 s and way b 3 s, but people mostly give up on way a after 1 s."""
    generator, rows = np.random.default_rng(0), []
    for turn, choice in enumerate(generator.integers(2, size=1200).tolist()):
        skipped = choice == 0 and generator.random() < 0.8
        rows.append((turn % 30, WAYS[:2], choice, 0.5, 1 if skipped else (9, 3)[choice], skipped))
    result = evaluate(
        write(tmp_path / "log", rows), {"a": {"a": 1, "b": 2}, "learner": "robust-caw"}
    )
    estimate = result.estimates["a"]
    assert result.lower_bounds == sum(row[-1] for row in rows)
    assert result.logged.low < 6 < result.logged.high
    assert estimate.low < 9 < estimate.high
    assert estimate.self_normalised.low < 9 < estimate.self_normalised.high
    assert estimate.difference.low < 3 < estimate.difference.high
    prediction = result.estimates["learner"].prediction
    assert sum(part.turns for part in prediction.by_turn) == result.used - result.lower_bounds
