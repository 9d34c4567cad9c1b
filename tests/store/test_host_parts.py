"""A host's own nouns, learners and languages in a store, and in processes that lack them."""

import csv
import json
import re
import subprocess
import sys

import pytest

from msggen import (
    FEATURES,
    Agent,
    LearnerError,
    LogError,
    Program,
    UnknownKindError,
    Vocabulary,
    export,
    forget,
)
from msggen.analysis import rebuild, replay
from msggen.learners import Conversion, RobustCAW, SecondsLearner, greedy_probabilities, restore
from msggen.learners.optimistic.predictors import PREDICTORS
from msggen.operators.nouns import Noun
from msggen.source.items import Items
from tests.fixtures.sessions import TOKENS, profiles, states, teach

PROGRAM = Program("begin\n  halt;\n  exit\nend.")


class Host:
    """One whose only way to point at a word is by a noun of its own."""

    def __init__(self, word, folder):
        def items(index, scope):
            return Items.of(found.span() for found in re.finditer(word, index.text))

        self.feature, self.target = f"noun_{word}", PROGRAM.find(word)
        self.vocabulary = Vocabulary().with_nouns(Noun(word, items, 0.5))
        self.grammar = folder / f"{word}.lark"
        self.grammar.write_text(f"start: {word.upper()} HIGHLIGHT\n")

    def agent(self, store, **settings):
        return Agent(
            "ada", store=store, vocabulary=self.vocabulary, grammar=self.grammar, **settings
        )

    def teach(self, store, **settings):
        with self.agent(store, **settings) as agent:
            for _ in range(5):
                agent.observe(agent.say("{}", self.target), 4)
            return agent.costs[self.feature]


@pytest.fixture
def halt(tmp_path):
    return Host("halt", tmp_path)


def test_two_vocabularies_live_in_one_process(halt, tmp_path):
    other = Host("exit", tmp_path)
    agents = halt.agent(None), other.agent(None), Agent()
    assert [agent.costs.keys() - {f.name for f in FEATURES} for agent in agents] == [
        *({"noun_halt"}, {"noun_exit"}, set())
    ]
    assert "halt" in agents[0].say("{}", halt.target).text
    assert halt.teach(None) > 0.5


@pytest.mark.parametrize("learner", ["robust-caw", "caw"])
def test_agents_without_a_noun_never_lose_what_was_learned_of_it(store, halt, tmp_path, learner):
    other = Host("exit", tmp_path)
    with Agent("ada", store=store, learner=learner, seed=0) as plain:
        teach(plain, 2)
        learned = halt.teach(store, learner=learner)
        assert learned > 0.51
        plain.say("{}", TOKENS[0])
        with other.agent(store, learner=learner) as agent:
            plain.observe(agent.say("{}", other.target).id, 0.1)
        with halt.agent(store, learner=learner) as agent:
            assert agent.costs[halt.feature] == pytest.approx(learned, rel=0.02)
        before = profiles(store)["ada", learner].costs
        with other.agent(store, learner=learner) as agent:
            plain.observe(agent.say("{}", other.target).id, 6)
        assert profiles(store)["ada", learner].costs[other.feature] > before[other.feature]
        teach(plain, 2)
        assert plain.costs.keys() == Agent().costs.keys()
    assert {halt.feature, other.feature} <= set(profiles(store)["ada", learner].features)
    rebuild(store, tmp_path / "rebuilt.db")
    assert states(tmp_path / "rebuilt.db") == states(store)


def msggen(*arguments):
    command = [sys.executable, "-m", "msggen", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_noun_is_in_the_profile_the_replay_and_each_export_of_any_process(halt, tmp_path):
    learned = halt.teach(store := tmp_path / "store.db")
    assert re.search(rf"{learned:.2f} .* noun: halt", msggen("profile", "--store", store))
    assert json.loads(msggen("replay", store, "--json"))[-1]["costs"][halt.feature] == learned
    rows = csv.DictReader(msggen("export", "--store", store, "--format", "csv").splitlines())
    assert [float(row[halt.feature]) for row in rows] == [1] * 5
    for format in ("jsonl", "dsjson"):
        export(store, tmp_path / format, format)
        assert halt.feature in (tmp_path / format).read_text().splitlines()[-1]


class Averaging(SecondsLearner):
    kind = "test-averaging"

    def probabilities(self, rows):
        return greedy_probabilities(rows @ self.weights)

    def learn(self, row, reward, choice):
        self.costs = self.costs * (-reward / (row @ self.costs)) ** (0.5 * (row > 0))


@pytest.mark.parametrize("by_name", [False, True])
def test_a_host_s_learner_goes_on_in_a_store_as_it_would_in_memory(store, by_name, tmp_path):
    def learner():
        return Averaging.kind if by_name else Averaging([f.cost for f in FEATURES])

    teach(unbroken := Agent(learner=learner(), seed=0), 4)
    for start in (0, 2):
        with Agent(store=store, learner=learner(), seed=0) as agent:
            teach(agent, 2, start)
    [profile] = profiles(store).values()
    assert type(profile.learner) is Averaging
    assert profile.costs == list(replay(store))[-1].costs == unbroken.costs != Agent().costs


def test_a_process_that_lacks_the_learner_can_export_and_forget_and_is_told_how_to_import(tmp_path):
    with Agent(store=(store := tmp_path / "store.db"), learner=Averaging.kind) as agent:
        teach(agent, 1)
    assert Averaging.kind in msggen("export", "--store", store, "--format", "csv")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        msggen("profile", "--store", store)
    assert "--import" in refusal.value.stderr
    assert Averaging.kind in msggen("profile", "--store", store, "--import", __name__)
    assert forget(store, "default") == 1


def test_a_learner_that_a_store_would_swap_for_its_parent_is_refused_at_once(tmp_path):
    class Nameless(RobustCAW):
        pass

    with pytest.raises(LearnerError, match="kind"):
        Agent(store=tmp_path / "store.db", learner=Nameless([f.cost for f in FEATURES]))
    assert not list(tmp_path.iterdir())


def test_turns_in_a_language_that_this_process_lacks_are_replayed_as_text(tmp_path):
    with Agent(store=tmp_path / "store.db") as agent:
        agent.say("{}", Program("a = 1", "python").find("1"))
    export(tmp_path / "store.db", log := tmp_path / "log.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"python"', b'"logo"'))
    [frame] = replay(log)
    assert (frame.turn.language, frame.targets[0].text) == ("logo", "1")


def test_a_learner_whose_predictor_lacks_its_module_is_no_bad_line(tmp_path, monkeypatch):
    learner = Conversion(len(FEATURES))
    with Agent(store=tmp_path / "store.db", learner=learner) as agent:
        agent.say("Hello.")
    monkeypatch.delitem(PREDICTORS.classes, "least-squares")
    with pytest.raises(UnknownKindError):
        restore(learner.state())
    with pytest.raises(LogError, match="--import"):
        rebuild(tmp_path / "store.db", tmp_path / "new.db", skip_bad=True)
