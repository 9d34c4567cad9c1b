"""The yardsticks of benchmarks/learning: the second family of listeners, and the limit."""

from functools import partial

import numpy as np
import pytest

from benchmarks.learning import second_family
from benchmarks.learning.limit import Limit
from benchmarks.learning.peers import Pooled
from msggen import Reference
from msggen.analysis.listeners import Timing
from msggen.analysis.simulation.prompts import make_prompts
from msggen.analysis.simulation.sessions import simulate


@pytest.fixture(scope="module")
def prompts():
    return make_prompts(15, programs=second_family.CASE.programs, depth=8)


def test_the_second_family_never_looks_at_features_or_cost(prompts, monkeypatch):
    pairs = [(reference, prompt.view) for prompt in prompts for reference in prompt.pool]
    for hidden in ("features", "cost"):
        monkeypatch.setattr(Reference, hidden, property(), raising=False)
    listener = second_family.make_listener("second family", 0)
    assert min(listener.seconds(*pair) for pair in pairs) > 0


def test_its_people_differ_widely_in_every_rate():
    people = [second_family.make_listener("second family", seed) for seed in range(300)]
    logarithms = np.log([list(person.rates.values()) for person in people])
    beside_own_speed = logarithms - logarithms.mean(axis=1, keepdims=True)
    assert beside_own_speed.std(axis=0).min() > 0.5


def test_the_limit_learns_each_person_and_not_only_the_population(prompts):
    class Unlearning(Limit):
        def observe(self, efforts, seconds, understood):
            pass

    told = {"family": second_family.FAMILY, "timing": Timing(), "optimism": 0.25}
    limit, unlearning, ours = (
        simulate(player, prompts, second_family.CASE.scenario, 12).mean()
        for player in (
            partial(Limit, **told),
            partial(Unlearning, **told),
            partial(Pooled, "robust-caw"),
        )
    )
    assert limit < 0.7 * unlearning
    assert limit < ours
