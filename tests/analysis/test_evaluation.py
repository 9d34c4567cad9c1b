import numpy as np
import pytest

from msggen import Agent, LimitError, LogError, UsageError
from msggen.analysis import evaluate
from msggen.analysis.evaluation import feature_table, trials
from tests.analysis.rows import PREFERS_A, WAYS, write
from tests.fixtures.sessions import OBSERVED, TOKENS, USABLE, record, teach


def study(path, seed, users=30, turns=40, chances=(0.1, 0.7, 0.2), listed=True):
    """Way a takes 5 s on average and the others 3 s. People differ, and some times are long."""
    generator, rows = np.random.default_rng(seed), []
    for user, speed in enumerate(generator.lognormal(-0.045, 0.3, users).tolist()):
        noise = generator.lognormal(-0.08, 0.4, turns) * np.where(
            generator.random(turns) < 0.04, 4, 0.875
        )
        choices = generator.choice(3, turns, p=chances).tolist()
        for choice, factor in zip(choices, noise, strict=True):
            chance = list(chances) if listed else chances[choice]
            rows.append((user, WAYS, choice, chance, (3 if choice else 5) * speed * factor))
    return write(path, rows)


@pytest.mark.parametrize(("listed", "least_found"), [(True, 36), (False, 24)])
def test_intervals_hold_the_truth_and_find_a_gain(tmp_path, listed, least_found):
    logs = (study(tmp_path / "log", seed, listed=listed) for seed in range(40))
    estimates = (evaluate(log, PREFERS_A, cap=1000).estimates["a"] for log in logs)
    found = [estimate for estimate in estimates if estimate.seconds]
    assert sum(e.low <= 5 <= e.high for e in found) >= 37
    assert sum(e.self_normalised.low <= 5 <= e.self_normalised.high for e in found) >= 37
    assert sum(e.difference.low <= 1.8 <= e.difference.high for e in found) >= 37
    assert sum(e.difference.low > 0 for e in found) >= least_found


def test_the_self_normalised_estimate_and_sample_size_follow_their_formulas(tmp_path):
    rows = [(0, WAYS, 0, 0.5, 2.0), (1, WAYS, 0, 0.25, 50.0), *[(2, WAYS, 1, 0.5, 9.0)] * 4] * 10
    result = evaluate(write(tmp_path / "log", rows), PREFERS_A)
    estimate = result.estimates["a"]
    assert (result.turns, result.users, result.cap, result.capped) == (60, 3, 20, 10)
    assert result.logged.seconds == pytest.approx((2 + 20 + 4 * 9) / 6)
    assert estimate.self_normalised.seconds == pytest.approx((2 * 2 + 4 * 20) / (2 + 4))
    assert estimate.effective_sample_size == pytest.approx(10 * (2 + 4) ** 2 / (2**2 + 4**2))


def test_the_model_of_times_rescues_wrong_probabilities(tmp_path):
    rows = [
        (n % 7, [{"a": size}, {"b": size}], n // 2 % 2, 0.5 if size == 1 else 0.1, 2.0 * size)
        for n in range(2000)
        for size in [1 + 4 * (n % 2)]
    ]
    estimate = evaluate(write(tmp_path / "log", rows), {"a": {"a": 1, "b": 2}}).estimates["a"]
    assert estimate.seconds == pytest.approx(6, abs=0.02)
    assert estimate.self_normalised.seconds > 8


def test_repeating_each_user_s_turns_does_not_narrow_the_interval(tmp_path):
    rows = [(user, WAYS[:1], 0, 1.0, 1.0 + user) for user in range(12)]
    once, often = (evaluate(write(tmp_path / "log", rows * n), []).logged for n in (1, 50))
    assert (often.low, often.high) == pytest.approx((once.low, once.high))
    assert once.high - once.seconds > 2.201 * np.sqrt(13 / 12)


def test_a_lone_user_gets_an_interval_over_their_turns(tmp_path):
    estimate = evaluate(study(tmp_path / "log", 0, 1, 2000), PREFERS_A).estimates["a"]
    assert 0 < estimate.high - estimate.low < 2


def test_batches_and_a_table_that_fills_change_no_count(tmp_path, monkeypatch):
    rows = [(n % 9, [[n % 50, 1], {"late": n // 400}], n % 2, 0.5, 1 + n % 7) for n in range(600)]
    log, policy = write(tmp_path / "log", rows), {"p": {"0": 0.1, "1": 0.1, "late": 3}}
    whole = evaluate(log, policy)
    monkeypatch.setattr(trials, "_BATCH_CANDIDATES", 30)
    monkeypatch.setattr(feature_table, "_KEPT_ROWS", 20)
    parts = evaluate(log, policy)
    assert parts.logged == whole.logged
    assert parts.estimates["p"].self_normalised.seconds == pytest.approx(
        whole.estimates["p"].self_normalised.seconds
    )


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([(n, WAYS, 1, 1.0, 2.0) for n in range(99)], "only 0% of turns"),
        ([(n, WAYS, n % 2, 1.0, 2.0) for n in range(100)], "only 50% of turns"),
        ([(n, WAYS, 0, 1.0, 2.0) for n in range(5)], "worth only 5.0"),
        ([(n, [{"z": 1}], 0, 1.0, 2.0) for n in range(50)] + [(0, WAYS, 0, 1, 1)], "no cost for"),
    ],
)
def test_rows_that_cannot_speak_for_a_policy_give_a_reason_and_no_number(tmp_path, rows, reason):
    estimate = evaluate(write(tmp_path / "log", rows), PREFERS_A).estimates["a"]
    assert estimate.seconds is estimate.low is estimate.high is estimate.difference is None
    assert reason in estimate.reason


def logged(store, **settings):
    for user in "abcd":
        with Agent(user, store=store, learner="fixed", seed=ord(user), **settings) as agent:
            teach(agent, 40)
    return store


def test_a_policy_judged_on_its_own_log_differs_from_it_by_nothing(tmp_path):
    result = evaluate(logged(tmp_path / "store.db"))
    estimate = result.estimates["fixed"]
    assert (estimate.coverage, estimate.effective_sample_size) == pytest.approx((1, 160))
    assert estimate.self_normalised.seconds == pytest.approx(result.logged.seconds)
    assert estimate.difference.seconds == pytest.approx(0, abs=0.02)


def test_a_log_that_pruned_a_policy_s_choices_says_so_unless_it_explored(tmp_path):
    no_marks = {"mark_highlight": 50, "mark_arrow": 50}
    pruned = evaluate(
        logged(tmp_path / "a.db", costs=no_marks), {"fixed": "fixed", "own": no_marks}
    )
    assert pruned.estimates["own"].coverage == 1
    assert pruned.estimates["fixed"].seconds is None
    assert pruned.estimates["fixed"].coverage < 0.9
    explored = evaluate(logged(tmp_path / "b.db", costs=no_marks, explore=0.9)).estimates["fixed"]
    assert explored.coverage == 1
    assert explored.low < 3 < explored.high


def test_odd_turns_are_counted_and_left_out(tmp_path):
    record(store := tmp_path / "store.db")
    result = evaluate(store, ["fixed", "cau"])
    assert (result.turns, result.used, result.unobserved) == (OBSERVED, USABLE, 2)
    assert result.left_out == {"multi_target": 1, "rephrased": 1, "no_target": 1, "too_quick": 1}


def test_a_log_with_no_observed_turn_gives_no_figures(tmp_path):
    with Agent(store=(store := tmp_path / "store.db")) as agent:
        agent.say("{}", TOKENS[0])
    result = evaluate(store, ["fixed", "caw"])
    assert (result.turns, result.logged, result.estimates["fixed"].seconds) == (0, None, None)


def test_an_adaptive_learner_predicts_each_time_before_it_sees_it(tmp_path):
    errors = []
    with Agent(store=(store := tmp_path / "store.db"), seed=0) as agent:
        for token in TOKENS * 2:
            message, costs = agent.say("{}", token), agent.costs
            predicted = sum(costs[name] * n for name, n in message.references[0].features.items())
            errors.append(abs(predicted - 9))
            agent.observe(message, 9)
    estimate = evaluate(store, "robust-caw").estimates["robust-caw"]
    assert estimate.seconds is None
    assert estimate.prediction.error == pytest.approx(np.mean(errors))
    assert estimate.prediction.by_turn[0].error == pytest.approx(errors[0])
    assert estimate.prediction.error < estimate.prediction.starting_error / 2


@pytest.mark.parametrize("text", ["[1]", '{"a": -1}', '{"a": NaN}', '{"typo": 1}', "{", "[" * 9999])
def test_a_bad_file_of_costs_is_named(tmp_path, text):
    (costs := tmp_path / "costs.json").write_text(text)
    with pytest.raises(UsageError, match=r"costs\.json"):
        evaluate(study(tmp_path / "log", 0, 2, 5), [costs])


@pytest.mark.parametrize("cap", [0, -1, float("nan"), "20"])
def test_a_bad_cap_is_refused(tmp_path, cap):
    with pytest.raises(UsageError, match="cap"):
        evaluate(tmp_path, cap=cap)


@pytest.mark.parametrize(
    "row",
    [
        (0, WAYS, 3, 0.5, 1),
        (0, WAYS, 0, 0, 1),
        (0, [[1], [-1]], 0, 1, 1),
        (0, WAYS, 0, None, 1),
        (0, WAYS, 0, [0.5, 0.5], 1),
        (0, WAYS, 0, [0.5, 0.2, 0.1], 1),
        (0, WAYS, 0, [0, 0.5, 0.5], 1),
    ],
)
def test_an_impossible_row_is_a_bad_line(tmp_path, row):
    log = write(tmp_path / "log", [(0, WAYS, 0, 1, 2), row, (0, WAYS, 0.0, 1, 4)])
    with pytest.raises(LogError, match="line 2"):
        evaluate(log)
    assert evaluate(log, skip_bad=True).logged.seconds == 3


def test_features_without_end_are_refused(tmp_path):
    with pytest.raises(LimitError):
        evaluate(write(tmp_path / "log", [(0, [{str(n): 1}], 0, 1, 1) for n in range(300)]))


@pytest.mark.parametrize(
    ("time", "cause"),
    [('"time": 2', "missing required field `seconds`"), ('"seconds": NaN', "NaN")],
)
def test_a_row_with_no_usable_seconds_names_the_cause(tmp_path, time, cause):
    row = '{"user": 1, "candidates": [[1]], "choice": 0, "probability": 1, '
    (log := tmp_path / "rows.jsonl").write_text(f'{row}"seconds": 1}}\n{row}{time}}}\n')
    with pytest.raises(LogError, match=f"line 2: .*{cause}"):
        evaluate(log, {"mine": {"0": 1}})
