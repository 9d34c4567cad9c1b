import math

import numpy as np
import pytest
from pytest import approx

from msggen.analysis.problems import PROBLEMS, make_learner, make_problem, run
from msggen.errors import Error
from msggen.learners import CAW, Conditions


@pytest.mark.parametrize("trials", [1, 7, 400])
@pytest.mark.parametrize("name", PROBLEMS)
def test_every_problem_is_admissible(name, trials):
    problem = make_problem(name, trials, seed=3)
    conditions, played = problem.conditions, list(problem)
    rows, expected, paid = map(np.array, zip(*played, strict=True))
    assert rows.shape == (trials, conditions.alternatives, len(problem.weights))
    assert np.linalg.norm(problem.weights) <= 1 + 1e-12
    assert np.linalg.norm(rows, axis=2).max() <= 1 + 1e-12
    assert abs(expected).max() <= 1 + 1e-12
    assert abs(expected - rows @ problem.weights).sum() == approx(conditions.eta, abs=1e-9)
    if conditions.clicks:
        assert set(paid.flat) <= {0, 1}
        assert expected.min() >= -1e-12
    assert abs(paid.mean() - expected.mean()) <= 4 * conditions.noise / math.sqrt(paid.size)


def test_a_problem_repeats_itself_and_follows_its_seed():
    def rewards(problem):
        return [paid.tolist() for _, _, paid in problem]

    problem = make_problem("sparse", 5)
    assert rewards(problem) == rewards(problem) != rewards(make_problem("sparse", 5, seed=1))


def test_the_needle_pays_double_for_one_stage():
    best = [expected.max() * math.sqrt(5) for _, expected, _ in make_problem("needle", 100)]
    assert sorted(best) == approx([1] * 80 + [2] * 20)


def test_each_stage_has_one_better_slot_machine():
    for _, expected, _ in make_problem("slot-machines", 256):
        assert sorted(expected) == approx([0.5, 0.5, 0.5, 0.5 + math.sqrt(4 / 16) / 4])


@pytest.mark.parametrize(
    ("name", "problem_name", "trials", "options"),
    [
        ("crw", "realizable", 1000, {}),
        ("crw", "needle", 1000, {}),
        ("cro", "realizable", 300, {}),
        ("cro", "needle", 1000, {}),
        ("caw", "agnostic", 2000, {}),
        ("cau", "agnostic", 5000, {"alternatives": 2, "dimension": 2}),
        ("bw", "sure-click", 3000, {}),
        ("oful", "sparse", 2000, {"dimension": 4}),
        ("conversion", "sparse", 15_000, {"dimension": 2}),
    ],
)
def test_a_learner_meets_a_bound_that_guessing_breaks(name, problem_name, trials, options):
    problem = make_problem(problem_name, trials, **options)
    result = run(make_learner(name, problem), problem)
    assert result.regret[-1] <= result.bound < result.random_regret[-1]


def test_bu_loses_far_less_than_guessing():
    # Guessing meets BU's bound below 200,000 trials, so a benchmark checks the bound.
    problem = make_problem("sure-click", 5000)
    result = run(make_learner("bu", problem), problem)
    assert result.regret[-1] < 0.4 * result.random_regret[-1]


@pytest.mark.parametrize(
    ("name", "problem_name", "bound"),
    [
        ("crw", "realizable", 40),
        ("cro", "realizable", 16),
        ("caw", "agnostic", 4 / 3 * math.sqrt(800 * 23)),
        ("cau", "agnostic", 10 + 3 * 800 ** (2 / 3)),
        ("bw", "banner", 235.9 / 114 * math.sqrt(8) * 100**0.75),
        ("bu", "banner", 5 * 8**0.4 * 100**0.8),
        ("crw", "agnostic", None),
        ("cro", "sparse", None),
        ("caw", "banner", None),
        ("oful", "agnostic", None),
    ],
)
def test_a_bound_is_given_only_where_its_theorem_holds(name, problem_name, bound):
    problem = make_problem(problem_name, 100, alternatives=8)
    assert run(make_learner(name, problem), problem).bound == approx(bound)


@pytest.mark.parametrize("learner", [CAW(2), CAW(2, 100, step=0.1), CAW(2, 100, weight_norm=2)])
def test_other_constants_void_the_bound(learner):
    assert learner.regret_bound(Conditions(100, 2)) is None


def test_a_run_reports_each_trial_and_its_expected_regret():
    problem, ticks = make_problem("sure-click", 6), []
    result = run(make_learner("bw", problem), problem, lambda: ticks.append(1))
    assert len(ticks) == len(result.regret) == 6
    assert result.regret[0] == approx(2 / 3)
    assert result.random_regret == approx(2 / 3 * np.arange(1, 7))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: make_problem("chess", 10), "Use one of realizable"),
        (lambda: make_problem("banner", 0), "trials"),
        (lambda: make_problem("needle", 10, alternatives=1), "alternatives"),
        (lambda: make_problem("sparse", 10, dimension=4, sparsity=5), "sparsity"),
        (lambda: make_problem("needle", 10, dimension=4), "no option dimension"),
        (lambda: make_learner("ucb", make_problem("banner", 10)), "Use one of crw"),
        (lambda: make_learner("bw", make_problem("sparse", 10)), "0 or 1"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(call, cause):
    with pytest.raises(Error, match=cause):
        call()
