"""In a store, a new person starts from what the earlier ones taught."""

import json
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from click.testing import CliRunner
from pytest import approx

from msggen import Agent, Store, UsageError, export, forget
from msggen.analysis import fit, rebuild
from msggen.cli import main
from msggen.learners import RobustCAW
from msggen.learners.timing.crowd import fit_typical
from tests.fixtures.sessions import TOKENS, lines, states
from tests.store.test_kept_formats import kept_store

DEFAULTS = Agent().costs


def misses_colour(message):
    return 7 if any(mark.style == "highlight" for mark in message.marks) else 2.5


def visit(store, user, turns=10, seconds=misses_colour, **settings):
    generator = np.random.default_rng(list(user.encode()))
    with Agent(user, store=store, seed=0, **settings) as agent:
        for token in generator.choice(len(TOKENS), turns):
            message = agent.say("Look at {}.", TOKENS[token])
            agent.observe(message, seconds(message) * generator.lognormal(0, 0.2))


def gather(store, people=5, **settings):
    for number in range(people):
        visit(store, f"person {number}", **settings)


def start(store, **settings):
    with Agent("newcomer", store=store, **settings) as agent:
        return agent.costs


def crowd(store, *options):
    return CliRunner().invoke(main, ["profile", "--crowd", "--store", store, *options])


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "store.db")


def test_a_newcomer_is_spared_what_the_crowd_found_slow(store):
    def highlights(**settings):
        with Agent("newcomer", store=store, seed=0, **settings) as agent:
            return sum("highlight" in agent.candidates(it)[0].selectors for it in TOKENS)

    gather(store, 16)
    assert highlights() == 0 and highlights(crowd=False) > len(TOKENS) / 2


def test_four_people_are_no_crowd_and_five_move_a_newcomer_little(path):
    gather(path, 4)
    assert start(path) == DEFAULTS
    assert "this store has 4" in crowd(path).output
    visit(path, "fifth")
    assert 1 < start(path)["log_focus_highlight"] / DEFAULTS["log_focus_highlight"] < 1.5


@pytest.mark.parametrize(
    "settings",
    [
        {"crowd": False},
        {"costs": {}},
        {"learner": "fixed"},
        {"learner": RobustCAW([*DEFAULTS.values()])},
    ],
)
def test_a_start_that_the_host_chose_is_kept(path, settings):
    gather(path)
    assert start(path, **settings) == DEFAULTS != start(path)


def test_crowd_is_true_or_false():
    with pytest.raises(UsageError, match="crowd is True or False"):
        Agent(crowd="no")


def test_someone_who_has_begun_is_not_moved_by_later_people(path):
    visit(path, "newcomer", 1)
    before = start(path)
    gather(path)
    assert start(path) == before


@pytest.mark.parametrize("seconds", [0.1, 0.3])
def test_scripts_teach_the_crowd_nothing(path, seconds):
    gather(path)
    before = start(path)
    for number in range(5):
        visit(path, f"script {number}", seconds=lambda _: seconds)
    assert start(path) == before


def test_a_script_that_always_waits_as_long_counts_as_one_time(path):
    gather(path)
    with Agent("script", store=path) as agent:
        for token in TOKENS[:20]:
            agent.observe(agent.say("Look at {}.", token), 1.0)
    assert json.loads(crowd(path, "--json").output)["times"] == 5 * 10 + 1


def test_only_a_busy_persons_first_times_count(path):
    with Store(path) as store:
        gather(store)
        visit(store, "busy", 100)
        before = start(store)
        visit(store, "busy", 110, seconds=lambda _: 50)
        assert start(store) == before


def test_one_odd_person_barely_moves_the_typical_one():
    def person(seconds):
        return np.array([[2, 0, 1, 0], [seconds, 0, 0, 1]] * 50)

    typical = fit_typical([person(2)] * 9 + [person(12)], np.array([2.0, 2.0]), np.eye(2) / 4, 30)
    assert typical.costs[1] / typical.costs[0] < 1.1  # By the mean of the logarithms it is 1.2.


def test_forget_takes_a_person_out_even_for_an_agent_that_is_waiting(store):
    gather(store)
    before = start(store)
    visit(store, "ada")
    with Agent("newcomer", store=store) as waiting:
        assert waiting.costs != before
        forget(store, "ada")
        assert waiting.costs == before


def test_a_newcomers_records_name_nobody_else_and_rebuild_alone(path, tmp_path):
    gather(path)
    visit(path, "newcomer")
    export(path, log := tmp_path / "log.jsonl", user="newcomer")
    assert "person" not in log.read_text("utf-8")
    rebuild(log, alone := tmp_path / "alone.db")
    assert states(alone).items() <= states(path).items()


def test_a_rebuild_has_the_same_profiles_and_the_same_crowd(store, tmp_path):
    gather(store, 7, turns=13)
    visit(store, "person 0", 21, learner="caw")
    rebuild(store, rebuilt := tmp_path / "rebuilt.db")
    assert (states(rebuilt), lines(rebuilt)) == (states(store), lines(store))
    assert start(rebuilt) == start(store) != DEFAULTS


def test_the_people_of_an_old_store_join_the_crowd(store):
    kept_store(2, store)
    assert "this store has 0" in crowd(store).output
    gather(store, 4)
    assert "5 people" in crowd(store).output


def test_a_damaged_sample_is_passed_over(path):
    gather(path)
    before = start(path)
    visit(path, "ada")
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("UPDATE msggen_samples SET line = x'7b7d' WHERE person = 'ada'")
    assert start(path) == before


def test_profile_shows_the_crowd_that_fit_finds(path):
    gather(path, 8)
    shown = json.loads(crowd(path, "--json").output)
    assert shown["costs"] == approx(fit(path), rel=0.15)
    assert shown["starting_costs"] == approx(start(path))
    assert "8 people, and 80 of their times" in crowd(path).output
    assert "person" not in crowd(path).output
    assert crowd(path, "--user", "ada").exit_code == 2


def test_profile_counts_what_taught_apart_from_what_was_observed(path):
    visit(path, "ada", 3, seconds=lambda _: 0)
    visit(path, "ada", 1)
    result = CliRunner().invoke(main, ["profile", "--store", path])
    assert "4 messages; robust-caw has observed 4, and learned from 1." in result.output
