from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from pytest import approx

from msggen import Agent, Reference, UsageError, references
from msggen.analysis.listeners import KINDS, STEADY, TYPICAL_RATES, Listener, Timing, make_listener
from msggen.analysis.simulation.prompts import sample_programs

TARGET = sample_programs()[-1].find("total", nth=4)


def favourite(kind, **options):
    listener = Listener(kind, TYPICAL_RATES | KINDS[kind])
    return min(islice(references(TARGET, **options), 100), key=listener.seconds)


def selectors(reference):
    return {step.selector for step in reference.steps}


def test_each_kind_likes_best_what_suits_it():
    assert selectors(favourite("typical")) == {"highlight"}
    assert selectors(favourite("misses-colour")) == {"arrow"}
    assert favourite("magnifier").steps[0].selector == "number"
    assert "number" in selectors(favourite("typical", channels=["line_numbers"]))
    assert "number" not in selectors(favourite("no-line-numbers", channels=["line_numbers"]))


def test_a_listener_never_looks_at_features_or_cost(monkeypatch):
    message = Agent(seed=0).say("Look at {}.", TARGET)
    for hidden in ("features", "cost"):
        monkeypatch.setattr(Reference, hidden, property(), raising=False)
    assert 1 < make_listener().respond(message, np.random.default_rng(0), Timing(0, 0, 0)) < 5


def test_a_message_takes_its_reference_and_the_words_around_it():
    listener, message = make_listener(), Agent(seed=0).say("Look at {}.", TARGET)
    quiet = listener.respond(message, np.random.default_rng(0), Timing(0, 0, 0, added=20))
    assert quiet == approx(
        20 + listener.overhead("Look at") + listener.seconds(*message.references)
    )


def test_times_have_the_stated_noise_and_walk_aways():
    factors, extras = replace(STEADY, outliers=0).draw(np.random.default_rng(0), 50_000)
    assert (factors.mean(), np.log(factors).std()) == approx((1, 0.375), rel=0.02)
    assert (extras > 0).mean() == approx(0.04, rel=0.1)
    assert 20 <= extras[extras > 0].min() < extras.max() <= 300


def test_people_speed_up_and_have_noise_of_their_own_that_lingers():
    timing, generator = Timing(outliers=0), np.random.default_rng(0)
    logs = np.log([timing.draw(generator, 400)[0] for _ in range(600)])
    assert np.exp(logs[:, 70:91].mean() - logs[:, 0].mean()) == approx(0.75, abs=0.04)
    late = logs[:, 100:] - logs[:, 100:].mean(axis=1, keepdims=True)
    assert np.log(late.std(axis=1)).std() == approx(0.3, abs=0.03)
    assert np.corrcoef(late[:, 1:].ravel(), late[:, :-1].ravel())[0, 1] == approx(0.15, abs=0.02)


def test_one_seed_is_one_person_whatever_the_kind():
    plain, both = make_listener("typical", 3), make_listener("misses-colour+reads-slowly", 3)
    changed = {name for name in plain.rates if plain.rates[name] != both.rates[name]}
    assert changed == {"hunt_for_colour", "read"}
    assert plain.rates != make_listener("typical", 4).rates


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(UsageError, match=r"'sleepy'.*magnifier"):
        make_listener("typical+sleepy")
