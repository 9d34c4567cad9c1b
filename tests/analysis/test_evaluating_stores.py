"""`evaluate` and `fit` on all that msggen's own logs may hold, in both formats."""

import json
from pathlib import Path

import numpy as np
import pytest

from msggen import Agent, Program, UsageError, export
from msggen.analysis import evaluate, fit
from msggen.analysis.evaluation import audit
from msggen.learners import SecondsLearner
from msggen.learners.sampling import greedy_probabilities
from msggen.operators.features import DEFAULT_COSTS
from tests.fixtures.sessions import TOKENS, teach

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.jsonl"
OWN_COSTS = {"phrase_words": 0.3}


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


def test_users_who_share_one_seed_explore_on_different_turns_and_get_an_estimate(tmp_path):
    program = Program("begin total := total + 1 end.")
    for seed in range(4):
        store = tmp_path / f"{seed}.db"
        for user in ("ada", "bob", "cy"):
            with Agent(user, store=store, explore=0.3, seed=seed) as agent:
                for token in program.tokens * 5:
                    message = agent.say("Look at {}.", token)
                    agent.observe(message, 4.0 if message.marks else 2.0)
        assert evaluate(store).estimates["fixed"].seconds is not None
    export(store, log := tmp_path / "log.jsonl")
    explored = {"ada": [], "bob": [], "cy": []}
    for record in map(json.loads, log.read_text("utf-8").splitlines()):
        if record["type"] == "turn" and record["slots"][0].get("explored"):
            explored[record["user"]].append(record["number"])
    assert len(set(map(tuple, explored.values()))) == 3


def log_edits(store, versions):
    """A Python program that grows, with a fixed learner whose choices depend on the cursor."""
    with Agent(store=store, learner="fixed", costs=OWN_COSTS, threshold=1) as agent:
        for version in range(versions):
            lines = [f"def f{n}(a):  # note\n    return a // {n}\n" for n in range(30 + version)]
            program = Program("".join(lines), language="python")
            target = program.tokens[version * 37 % len(program.tokens)]
            cursor = program.line(target.line if version % 2 else 60)
            agent.observe(agent.say("{}", target, cursor=cursor), 2 + version % 3)
    return len(program.text)


def test_the_audit_searches_each_edit_in_its_language_and_from_its_cursor(store, tmp_path):
    log_edits(store, 30)
    export(store, log := tmp_path / "log.jsonl")
    assert log.read_text("utf-8").count('"type":"edit"') > 20
    for source in (store, log):
        result = evaluate(source, {"own": OWN_COSTS})
        assert (result.estimates["own"].coverage, result.estimates["own"].caveat) == (1, None)
        assert result.other_version == 0


def test_an_audit_of_many_long_programs_is_cut_short_and_the_interval_allows_for_it(
    store, monkeypatch
):
    length = log_edits(store, 30)
    whole = evaluate(store, {"own": OWN_COSTS}).estimates["own"]
    searched, cheapest = [], audit._cheapest
    monkeypatch.setattr(audit, "AUDITED_CHARACTERS", 5 * length)
    monkeypatch.setattr(audit, "_cheapest", lambda *given: searched.append(1) or cheapest(*given))
    part = evaluate(store, {"own": OWN_COSTS}).estimates["own"]
    assert 5 < len(searched) < 12
    assert part.seconds == whole.seconds and part.high > whole.high + 2 and part.caveat


def test_a_time_that_was_skipped_is_a_lower_bound(store):
    with Agent(store=store, learner="fixed") as agent:
        for number, token in enumerate(TOKENS):
            agent.observe(
                agent.say("{}", token), 0.1 if number % 2 else 3, skipped=bool(number % 2)
            )
    result = evaluate(store)
    assert (result.used, result.lower_bounds) == (len(TOKENS), len(TOKENS) // 2)
    assert result.logged.seconds < 2 and result.logged.high > 11


def old_log(path, change=lambda record: None):
    """Ada's turns of format 1, in which she explored, repeated under eight names."""
    with path.open("w") as file:
        for copy in range(8):
            for record in map(json.loads, FORMAT_1.read_text("utf-8").splitlines()):
                if record.get("user") == "ada" and record["learner"] == "robust-caw":
                    record["user"] = str(copy)
                    if record["type"] == "turn":
                        change(record)
                elif copy or "user" in record:
                    continue
                print(json.dumps(record), file=file)
    return path


def test_the_default_costs_are_judged_on_an_old_log_that_explored(tmp_path):
    result = evaluate(old_log(tmp_path / "log"), ["fixed", "robust-caw"])
    assert result.other_version == result.used > 0
    assert result.estimates["fixed"].coverage == 1 and result.estimates["fixed"].seconds
    assert result.estimates["robust-caw"].prediction.error > 0
    assert Agent(costs=fit(tmp_path / "log")).costs["constant"] != DEFAULT_COSTS["constant"]


def test_cheap_phrases_that_today_s_grammar_lacks_do_not_pass_for_a_policy_s_choice(tmp_path):
    def make_cheap(record):
        for candidate in (each for slot in record["slots"] for each in slot["candidates"]):
            candidate.update(phrase="yonder", features={"constant": 1})

    estimate = evaluate(old_log(tmp_path / "log", make_cheap), {"own": OWN_COSTS}).estimates["own"]
    assert estimate.seconds is None and "another version" in estimate.reason


class Rescaler(SecondsLearner):
    """Scales all its costs so that they give the last time exactly."""

    kind = "evaluated-rescaler"

    def probabilities(self, rows):
        return greedy_probabilities(-rows @ self.costs)

    def learn(self, row, reward, choice):
        self.costs = self.costs * -reward / row.dot(self.costs)


def test_a_host_s_learner_is_judged_by_its_name_or_as_an_instance(store):
    for user in "ab":
        with Agent(user, store=store, learner=Rescaler.kind, explore=0.5, seed=0) as agent:
            teach(agent, 20)
    instance = Rescaler(np.array(list(DEFAULT_COSTS.values())))
    by_name = evaluate(store, Rescaler.kind).estimates[Rescaler.kind].prediction
    assert by_name == evaluate(store, instance).estimates[Rescaler.kind].prediction
    assert by_name.error != by_name.starting_error
    assert instance.updates == 0
    with pytest.raises(UsageError, match="has 2 features"):
        evaluate(store, Rescaler([1, 1]))


def test_users_who_shared_a_seed_in_an_old_log_do_not_count_as_independent(tmp_path):
    def own_seed(record):
        record["settings"]["seed"] = record["user"]

    shared = evaluate(old_log(tmp_path / "log")).estimates["fixed"]
    separate = evaluate(old_log(tmp_path / "log", own_seed)).estimates["fixed"]
    assert "one seed" in shared.caveat and separate.caveat is None
    assert shared.seconds == separate.seconds and shared.high > separate.high + 0.05
