"""What earlier releases wrote must still open. See tests/fixtures/sessions.py."""

import json
import shutil
from pathlib import Path

import pytest

from msggen import Agent, export
from msggen.analysis import evaluate, rebuild, replay
from msggen.logs.records import FORMAT
from tests.fixtures.sessions import profiles, teach

FIXTURES = Path(__file__).parents[1] / "fixtures"
each_format = pytest.mark.parametrize("version", range(1, FORMAT + 1))


def assert_costs_are_as_kept(store, version):
    kept = json.loads((FIXTURES / f"format-{version}.json").read_text())
    found = {"/".join(pair): profile.costs for pair, profile in profiles(store).items()}
    assert found == {name: pytest.approx(costs, rel=1e-9) for name, costs in kept.items()}


@each_format
def test_a_kept_store_opens_exports_and_goes_on(version, tmp_path):
    store = shutil.copyfile(FIXTURES / f"format-{version}.store", tmp_path / "store.db")
    assert_costs_are_as_kept(store, version)
    export(store, log := tmp_path / "log.jsonl")
    kept = (FIXTURES / f"format-{version}.jsonl").read_bytes()
    assert log.read_bytes().splitlines() == kept.splitlines()
    unanswered = next(f.turn for f in replay(log, user="ada") if not f.turn.outcome)
    with Agent("ada", store=store) as agent:
        before = agent.costs
        agent.rephrase(unanswered.id)
        teach(agent, 1)
        assert agent.costs != before


@each_format
def test_a_kept_log_rebuilds_and_evaluates(version, tmp_path):
    log = FIXTURES / f"format-{version}.jsonl"
    rebuild(log, tmp_path / "store.db")
    assert_costs_are_as_kept(tmp_path / "store.db", version)
    assert evaluate(log).turns == sum(bool(frame.turn.outcome) for frame in replay(log))
