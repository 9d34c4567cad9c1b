import numpy as np
import pytest

from benchmarks.evaluation.simulated import people
from msggen import Agent, LogError
from msggen.analysis import fit
from tests.analysis.rows import write as write_rows
from tests.fixtures.sessions import TOKENS


def write(path, turns):
    rows = [(user, [features], 0, 1, seconds) for user, features, seconds in turns]
    return write_rows(path, rows)


def test_fit_finds_another_system_s_costs_despite_walk_aways(tmp_path):
    generator, turns = np.random.default_rng(0), []
    for user in range(60):
        speed = generator.lognormal(0, 0.2)
        for taps, words in generator.integers(0, 6, (40, 2)).tolist():
            seconds = (1 + 2 * taps + 0.3 * words) * speed * generator.lognormal(0, 0.3)
            turns.append(
                (user, {"taps": taps, "words": words}, seconds + 200 * (generator.random() < 0.04))
            )
    costs = fit(write(tmp_path / "log", turns))
    assert costs == pytest.approx({"constant": 1, "taps": 2, "words": 0.3}, rel=0.2)


def test_one_busy_user_does_not_speak_for_the_population(tmp_path):
    turns = [(user, {"constant": 1}, 2.0) for user in range(20) for _ in range(10)]
    costs = fit(write(tmp_path / "log", turns + [("busy", {"constant": 1}, 10.0)] * 2000))
    assert costs["constant"] == pytest.approx(2, rel=0.15)


def test_fitted_costs_spare_newcomers_a_third_of_their_loss(tmp_path):
    def seconds_lost(listeners, **settings):
        generator, lost = np.random.default_rng(0), 0
        for number, person in enumerate(listeners):
            with Agent(str(number), seed=number, **settings) as agent:
                for token in TOKENS:
                    message = agent.say("{}", token)
                    agent.observe(message, person.respond(message, generator))
                    best = min(map(person.seconds, wide[token]))
                    lost += person.seconds(message.references[0]) - best
        return lost

    wide = {token: Agent(threshold=2).candidates(token) for token in TOKENS}
    kinds, store = ("misses-colour",), tmp_path / "store.db"
    seconds_lost(people(kinds, 12, 0), store=store, explore=0.3)
    newcomers = people(kinds, 8, 1)
    assert seconds_lost(newcomers, costs=fit(store)) < 2 / 3 * seconds_lost(newcomers)


def test_a_log_with_nothing_observed_is_refused(tmp_path):
    with pytest.raises(LogError, match="nothing to fit"):
        fit(write(tmp_path / "log", [("ada", {"constant": 1}, None)]))


def test_times_that_were_cut_short_count_as_lower_bounds(tmp_path):
    times = np.random.default_rng(0).lognormal(np.log(6), 0.4, 800).tolist()

    def fitted(patience):
        rows = [
            (turn % 20, [{"constant": 1}], 0, 1, min(seconds, patience), seconds > patience)
            for turn, seconds in enumerate(times)
        ]
        return fit(write_rows(tmp_path / "log", rows))["constant"]

    assert fitted(patience=5) == pytest.approx(fitted(patience=1000), rel=0.05)
