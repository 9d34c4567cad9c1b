import csv
from itertools import product

import numpy as np
import pytest

from msggen import (
    Agent,
    LogError,
    Program,
    Store,
    StudyAnswer,
    UsageError,
    export,
    study_report,
    study_result,
)
from msggen.analysis import fit
from msggen.analysis.study.results import pool
from msggen.toolkit import StudyPlace

PROGRAM = Program("begin secret := secret + 1 end.")


def answers(pairs, user="ada", sitting="one"):
    """From the seconds of the adaptive and the fixed place of each pair. None is a miss."""
    return [
        StudyAnswer(user, StudyPlace(sitting, pair, condition), seconds or 0.1, bool(seconds))
        for pair, both in enumerate(pairs)
        for condition, seconds in zip(("adaptive", "fixed"), both, strict=True)
    ]


def sitting(seed, gain):
    """Someone who speeds up, then tires, has good and bad spells, and sometimes walks away."""
    generator, turn = np.random.default_rng(seed), np.arange(60)
    times = 3 + 4 * np.exp(-turn / 5) + turn / 30 + generator.normal(0, 0.1, 60).cumsum()
    times *= generator.lognormal(0, 0.3, 60)
    times += 200 * (generator.random(60) < 0.04)
    ordered = generator.permuted(times.reshape(-1, 2), axis=1)
    return answers((ordered + np.array([0, gain])).tolist())


def test_a_true_gain_is_found_and_none_is_made_up():
    with_none = [study_result(sitting(seed, 0)).verdict for seed in range(200)]
    assert with_none.count("faster") <= 10 and with_none.count("slower") <= 10
    with_gain = [study_result(sitting(seed, 3)).verdict for seed in range(40)]
    assert with_gain.count("faster") >= 34


def test_the_ends_of_the_interval_are_where_the_test_of_all_coins_turns():
    gains = np.random.default_rng(0).normal(0.5, 1, 12)
    gain = study_result(answers([(5, 5 + each) for each in gains])).gain
    signs = np.array(list(product((1, -1), repeat=12)))
    assert gain.seconds == pytest.approx(gains.mean())
    for end, side in ((gain.low, 1), (gain.high, -1)):
        totals = side * signs @ (gains - end)
        assert np.mean(totals >= totals[0]) == pytest.approx(0.025, abs=0.006)


def test_giving_up_quickly_is_not_speed_and_a_walk_away_does_not_swamp_the_rest():
    gave_up = study_result(answers([(None, 2)] * 10))
    assert (gave_up.verdict, gave_up.adaptive_seconds, gave_up.adaptive_missed) == ("slower", 6, 10)
    walked = study_result(answers([(2, 2)] * 9 + [(2, 3600)]))
    assert (walked.verdict, walked.gain.seconds) == ("unclear", pytest.approx(0.4))


def test_someone_who_takes_a_minute_a_place_still_gets_a_difference():
    assert study_result(answers([(40, 70)] * 10)).gain.seconds == 30


@pytest.mark.parametrize("pairs", [[], [(1, 4)] * 7, [(None, None)] * 30 + [(1, 4)]])
def test_too_few_telling_pairs_give_no_figure(pairs):
    result = study_result(answers(pairs))
    assert (result.gain, result.verdict) == (None, "too few")


def test_short_sittings_add_up_and_are_not_mixed():
    result = study_result(answers([(1, 3)] * 5) + answers([(10, 12)] * 5, sitting="two")[:-1])
    assert (result.pairs, result.unpaired, result.gain.seconds) == (9, 1, 2)


def test_one_person_s_gain_speaks_for_the_class_but_not_for_others():
    helped = answers([(2, 6)] * 40)
    rest = [answer for user in "bcd" for answer in answers([(2, 2.1), (2.1, 2)] * 20, user)]
    report = pool(helped + rest)
    assert (report.pooled.verdict, report.pooled.gain.seconds) == ("faster", pytest.approx(1))
    assert [each.verdict for each in report.by_user.values()] == ["faster"] + ["unclear"] * 3
    assert report.gain_for_others.low < 0
    assert pool(helped).gain_for_others is None


@pytest.fixture
def store(tmp_path):
    for seconds, user in enumerate(["Ada Lovelace", "Bob", "Cy", "Di", "Ed"], 1):
        with Agent(user, store=tmp_path / "class.db", channels=()) as agent:
            agent.observe(agent.say("Not in the study: {}", PROGRAM.tokens[1], tags={"pair": 1}), 9)
            for pair, condition in product((1, 2), ("adaptive", "fixed")):
                tags = {"sitting": "x7f3", "pair": pair, "condition": condition, "seat": "row9"}
                agent.observe(agent.say("Go to {}.", PROGRAM.tokens[1], tags=tags), seconds)
    return tmp_path / "class.db"


def test_a_store_and_its_log_give_one_report(store, tmp_path):
    export(store, log := tmp_path / "log.jsonl")
    assert study_report(store) == study_report(log)
    assert (study_report(log).pooled.pairs, study_report(log).pooled.fixed_seconds) == (10, 3)


def test_the_shared_file_has_features_and_times_and_nothing_that_names_anyone(store, tmp_path):
    orders = set()
    for _ in range(5):
        study_report(store, output=(times := tmp_path / "times.csv"))
        text = times.read_text("utf-8-sig")
        rows = list(csv.DictReader(text.splitlines()))
        orders.add(tuple(row["seconds"] for row in rows))
    assert len(rows) == 20 and len(orders) > 1
    assert not any(word in text for word in ("Ada", "secret", "x7f3", "row9", "Go to"))
    assert all(float(row["phrase_words"]) > 0 for row in rows)
    words = {cell for row in rows for cell in row.values() if not cell.replace(".", "").isdecimal()}
    assert words == {"adaptive", "fixed", ""}


def test_the_shared_file_never_replaces_the_store(store):
    with pytest.raises(UsageError, match="destroy"):
        study_report(store, output=store)


def test_a_store_with_no_study_says_so(tmp_path):
    with Agent(store=tmp_path / "store.db") as agent:
        agent.say("{}", PROGRAM.tokens[0])
    with pytest.raises(LogError, match="holds no study"):
        study_report(tmp_path / "store.db")


def test_a_place_that_was_skipped_is_a_miss(tmp_path):
    with Agent(store=tmp_path / "store.db") as agent:
        for condition in ("adaptive", "fixed"):
            tags = {"sitting": "one", "pair": 1, "condition": condition}
            message = agent.say("{}", PROGRAM.tokens[0], tags=tags)
            agent.observe(message, 2, skipped=condition == "adaptive")
    result = study_report(tmp_path / "store.db").pooled
    assert (result.adaptive_missed, result.adaptive_seconds, result.fixed_seconds) == (1, 6, 2)


def take_part(store, user, outcomes, channels=(), **tags):
    """Each outcome is its seconds, which are negative for a wrong place."""
    with Agent(user, store=store, channels=channels, crowd=False, seed=0) as agent:
        for at, seconds in enumerate(outcomes):
            place = {"sitting": "x", "pair": at // 2, "condition": ("adaptive", "fixed")[at % 2]}
            message = agent.say("{}", PROGRAM.tokens[1], tags=place | tags)
            agent.observe(message, abs(seconds) * (1 + at % 3 / 10), understood=seconds > 0)


@pytest.mark.parametrize(
    ("outcomes", "options", "reason"),
    [
        ([0.14] * 10, {}, "too fast"),
        ([0.45] * 6 + [9] * 4, {}, "too fast"),
        ([0.45] * 5 + [9] * 5, {}, None),
        ([0.45] * 10, {"channels": ["highlight"]}, None),
        ([0.3] * 10, {"channels": ["highlight"]}, "too fast"),
        ([0.3] * 10, {"channels": ["highlight"], "clock": "reach"}, None),
        ([0.3] * 10, {"clock": "reach"}, "too fast"),
        ([-3] * 6 + [3] * 4, {}, "mostly wrong"),
        ([-3] * 5 + [3] * 5, {}, None),
        ([-3] * 4, {}, None),
    ],
)
def test_the_rule_sets_aside_the_impossibly_fast_and_the_mostly_wrong(
    tmp_path, outcomes, options, reason
):
    take_part(store := tmp_path / "store.db", "ada", outcomes, **options)
    report = study_report(store)
    assert report.to_dict()["set_aside"] == ({"ada": reason} if reason else {})
    assert (report.pooled.pairs, len(report.by_user)) == (
        (0, 0) if reason else (len(outcomes) / 2, 1)
    )


def test_those_who_are_set_aside_teach_neither_the_crowd_nor_a_fit(tmp_path):
    def newcomer():
        with Agent("new", store=store) as agent:
            return agent.costs, fit(store)

    with Store(tmp_path / "store.db") as store:
        for user in "abcde":
            take_part(store, user, [3] * 10)
        before = newcomer()
        take_part(store, "tired", [9] * 10 + [-9] * 11)
        take_part(store, "script", [9] * 10 + [0.01] * 11)
        assert newcomer() == before
        take_part(store, "tired", [9], sitting="y")
        assert all(now != then for now, then in zip(newcomer(), before, strict=True))


def test_the_shared_file_says_who_is_set_aside_and_the_plot_draws_the_others(tmp_path):
    pytest.importorskip("matplotlib")
    store, times, plot = (tmp_path / name for name in ("store.db", "times.csv", "gains.svg"))
    for user, outcomes in {"Lovelace": [2, 4] * 8, "bob": [3] * 4, "cy": [-3] * 6}.items():
        take_part(store, user, outcomes)
    report = study_report(store, output=times, plot=plot)
    assert "Set aside: 0 impossibly fast and 1 mostly wrong." in report.lines()
    assert times.read_text("utf-8-sig").count("mostly wrong") == 6
    drawn = plot.read_text("utf-8")
    assert "Each person (1)" in drawn and "Set aside: 1." in drawn and "Lovelace" not in drawn
