"""A host's learner, from a store through each command, in processes that have not seen it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from msggen import FEATURES, Agent, LearnerError, export
from msggen.learners import RobustCAW

PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
MODULE = re.search(r"(?sm)from msggen.learners import SecondsLearner.*?(?=^with Agent)", PAGE)[0]
HOST = """
import json, msggen, nudging
target = msggen.Program("begin\\n  halt\\nend.").find("halt")
for seconds in (9, 7, 8):
    with msggen.Agent("ada", store="host.db", learner="nudging") as agent:
        agent.observe(agent.say("Look at {}.", target), seconds)
        costs = agent.costs
print(json.dumps(costs))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "nudging.py").write_text(MODULE, "utf-8")
    (folder / "costs.json").write_text(python(folder, "-c", HOST).stdout)
    return folder


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def data(folder, command):
    run = python(folder, "-m", "msggen", *command.split(), "--import", "nudging.py", "--json")
    assert run.returncode == 0, run.stdout + run.stderr
    return json.loads(run.stdout)


def test_profile_shows_what_it_learned_and_a_rebuild_learns_the_same(folder):
    learned = json.loads((folder / "costs.json").read_text())
    assert learned["constant"] == pytest.approx(0.5 * 2**0.6)
    assert data(folder, "profile --store host.db")["costs"] == learned
    assert data(folder, "replay host.db")
    export(folder / "host.db", folder / "host.jsonl")
    data(folder, "replay host.jsonl --into again.db")
    assert data(folder, "profile --store again.db")["costs"] == learned


def test_evaluate_and_simulate_take_it_by_its_kind(folder):
    judged = data(folder, "evaluate host.db --learner nudging")["estimates"]["nudging"]
    assert judged["prediction"]["error"] < judged["prediction"]["starting_error"]
    run = data(folder, "simulate --learner nudging --listener typical --listeners 1 --messages 5")
    assert len(run["learners"]["nudging"]["curve"]) == 5


def test_without_being_told_a_command_imports_nothing_and_says_what_to_do(folder):
    # The module is importable from here, under the very name of its kind.
    run = python(folder, "-m", "msggen", "profile", "--store", "host.db")
    assert run.returncode == 2
    assert "'nudging'" in run.stderr and "--import" in run.stderr


@pytest.mark.parametrize("into", [[], ["--into", "saved.db"]])
def test_skipping_bad_lines_does_not_drop_turns_for_want_of_the_module(folder, into):
    run = python(folder, "-m", "msggen", "replay", "host.db", "--skip-bad", *into)
    assert run.returncode == 2 and "--import" in run.stderr
    assert not (folder / "saved.db").exists()


def test_a_subclass_that_a_store_would_swap_is_refused_before_the_store_is_made(tmp_path):
    class Mine(RobustCAW):
        pass

    with pytest.raises(LearnerError, match="kind of its own"):
        Agent(store=tmp_path / "store.db", learner=Mine([1.0] * len(FEATURES)))
    assert list(tmp_path.iterdir()) == []
