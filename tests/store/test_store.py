"""One suite for SQLite and PostgreSQL."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.store.crashes import torment
from msggen import (
    Agent,
    AlreadyObservedError,
    LimitError,
    Program,
    Store,
    StoreBusyError,
    StoreError,
    UnknownMessageError,
    UsageError,
    export,
    forget,
)
from msggen.adapting import choosing
from msggen.analysis import rebuild, replay
from msggen.learners import NAMES, RobustCAW
from msggen.logs import records as schema
from msggen.logs import texts, turns
from msggen.logs.profile import Profile
from msggen.store import database
from msggen.store.tables import Tables
from tests.fixtures.sessions import PROGRAM, TOKENS, TURNS, lines, profiles, record, states, teach


@pytest.mark.parametrize("learner", NAMES)
def test_a_run_that_is_stopped_and_resumed_equals_one_that_is_not(store, learner):
    settings = {"learner": learner, "seed": 5, "explore": 0.2}
    unbroken = Agent(**settings)
    expected, said = [message.text for message in teach(unbroken, 12)], []
    for start in range(0, 12, 4):
        with Agent(store=store, **settings) as agent:
            said += [message.text for message in teach(agent, 4, start)]
            costs = agent.costs
    assert (said, costs) == (expected, unbroken.costs)


def test_two_live_agents_see_each_other_s_learning(store):
    alone = Agent(seed=1)
    with Agent(store=store, seed=1) as one, Agent(store=store, seed=1) as two:
        for number in range(6):
            teach((one, two)[number % 2], 1, number)
            teach(alone, 1, number)
            assert one.costs == two.costs == alone.costs


def test_another_process_observes_and_rephrases_by_id(store):
    with Agent("ada", store=store) as agent:
        first, second = agent.say("{}", TOKENS[1]), agent.say("Mend {}.", TOKENS[4], tags={"n": 1})
        script = (
            "import sys, msggen; agent = msggen.Agent('ada', store=sys.argv[1])\n"
            "agent.observe(sys.argv[2], 3); print(agent.rephrase(sys.argv[3]).id)"
        )
        command = [sys.executable, "-c", script, store, first.id, second.id]
        agent.observe(subprocess.check_output(command, text=True).strip(), 2)
        for message in (first, second):
            with pytest.raises(AlreadyObservedError):
                agent.observe(message, 1)
    *_, last = replay(store)
    assert (last.turn.rephrases, last.turn.tags) == (second.id, {"n": 1})
    assert last.targets == (TOKENS[4],)
    assert last.turn.text != second.text


def test_workers_that_start_together_on_a_new_store_lose_nothing(store):
    def work(_):
        with Agent(store=store) as agent:
            teach(agent, 5)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert sorted(frame.turn.outcome.number for frame in replay(store)) == list(range(1, 21))
    assert profiles(store)["default", "robust-caw"].learner.updates == 20


def test_killed_workers_lose_no_observation_and_count_none_twice(store, tmp_path):
    tally = torment(store, tmp_path, kills=4)
    assert tally.returned >= 4
    assert (tally.lost, tally.doubled, tally.rebuild_agrees) == (0, 0, True)


def test_a_busy_store_has_its_own_error_and_a_retry_works(store, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Agent("ada", store=store) as agent, Store(store, "write") as holder:
        message = agent.say("{}", TOKENS[1])
        with holder.writing("ada"), pytest.raises(StoreBusyError, match="try again"):
            agent.observe(message, 2)
        agent.observe(message, 2)


def test_an_observation_that_fails_to_be_written_teaches_nothing(store, monkeypatch):
    def fail(*_):
        raise StoreError("full")

    with Agent(store=store) as agent:
        message = agent.say("{}", TOKENS[1])
        before = agent.costs
        with monkeypatch.context() as patch, pytest.raises(StoreError):
            patch.setattr(Tables, "put_turn", fail)
            agent.observe(message, 9)
        assert agent.costs == before
        agent.observe(message, 9)


def test_users_are_kept_apart(store):
    with Agent("ada", store=store) as ada, Agent("Ada", store=store) as other:
        [message] = teach(ada, 1)
        assert other.costs == Agent().costs
        with pytest.raises(UnknownMessageError):
            other.rephrase(message.id)


def test_a_profile_outlives_a_change_of_grammar_channels_costs_or_learner(store):
    with Agent(store=store) as agent:
        teach(agent, 5)
        learned = agent.costs
    for learner in ("cau", RobustCAW([1.0] * len(learned))):
        with Agent(store=store, learner=learner) as agent:
            teach(agent, 2)
    with Agent(store=store, grammar="basic", channels=(), costs={"constant": 9}) as agent:
        assert agent.costs == learned
    assert len(profiles(store)) == 3


def test_an_observation_teaches_the_learner_that_made_the_choice(store):
    with Agent(store=store, learner="caw") as sayer, Agent(store=store) as worker:
        before = sayer.costs
        worker.observe(sayer.say("{}", TOKENS[1]).id, 9)
        assert sayer.costs != before
        assert worker.costs == Agent().costs


def test_a_profile_outlives_a_release_that_changes_the_features(store, tmp_path):
    old = Profile("ada", "robust-caw", ("retired", "constant"), RobustCAW([1.0, 3.0]))
    with Store(store) as opened, opened.writing("ada") as tables:
        tables.put_start(old.saved())
        tables.put_profile(old)
    with Agent("ada", store=store) as agent:
        assert agent.costs["constant"] == pytest.approx(3.0)
        teach(agent, 3)
    assert profiles(store)["ada", "robust-caw"].features == tuple(Agent().costs)
    rebuild(store, tmp_path / "rebuilt.db")
    assert states(tmp_path / "rebuilt.db") == states(store)


def test_a_store_rebuilt_from_its_log_equals_it(store, tmp_path):
    record(original := tmp_path / "original.db")
    export(original, log := tmp_path / "log.jsonl")
    done = rebuild(log, store)
    assert (done.users, done.turns) == (2, TURNS)
    assert states(store) == states(original)
    assert lines(store) == log.read_bytes().splitlines()
    with pytest.raises(StoreError, match="already"):
        rebuild(log, store)


@pytest.mark.parametrize("user", ["=1+1", "../x", "'; DROP TABLE msggen_turns; --", "%s?", "漢\n"])
def test_names_programs_and_tags_stay_text(store, user):
    program, tags = Program(f"a\0b\r\n{user}\u2028\x1b"), {user: ["\0", 1.5, None, {"a": True}]}
    with Agent(user, store=store, threshold=float("inf"), grammar="basic") as agent:
        agent.say(f"\0{user} {{}}", program.span(0, 1), tags=tags)
    [frame] = replay(store, user=user)
    assert (frame.turn.user, frame.turn.tags, frame.targets[0].program) == (user, tags, program)
    assert forget(store, user) == 1


def test_what_no_log_can_hold_is_refused_and_leaves_nothing(store, monkeypatch):
    with Agent(store=store) as agent:
        with pytest.raises(UsageError, match="program has a lone surrogate"):
            agent.say("{}", Program("a \ud800").span(0, 1))
        with pytest.raises(UsageError, match="template has a lone surrogate"):
            agent.say("\udfff {}", TOKENS[0])
        monkeypatch.setattr(schema, "MAX_LINE_BYTES", 100_000)
        with pytest.raises(LimitError):
            agent.say("{}", TOKENS[0], tags={"essay": "x" * 100_000})
    assert len(lines(store)) == 1


def test_a_program_is_stored_once(store):
    long = Program(PROGRAM.text + "{ padding }\n" * 5000)
    for user in "ab":
        with Agent(user, store=store) as agent:
            for _ in range(2):
                agent.say("{}", Program(long.text).span(0, 7))
    assert sum(b"padding" in line for line in lines(store)) == 1


def test_forget_leaves_nothing_of_one_user_and_all_of_the_others(store):
    with Agent("bob", store=store) as bob:
        teach(bob, 2)
    kept = lines(store)
    with Agent("ada", store=store) as ada:
        [old, _] = teach(ada, 2)
        ada.say("{}", Program("secret").span(0, 6))
        assert forget(store, "ada") == 3
        assert lines(store) == kept
        assert ada.costs == Agent().costs
        ada.say("{}", TOKENS[0])
        with pytest.raises(UnknownMessageError):
            ada.observe(old.id, 1)


def test_forget_with_a_misspelt_name_neither_writes_nor_vacuums(store, monkeypatch):
    record(store)
    forget(store, "=1+1")
    monkeypatch.setattr(Store, "writing", None)
    assert (forget(store, "adda"), forget(store, "=1+1")) == (0, 0)


def test_reading_makes_no_store(store):
    for _ in range(2):
        with pytest.raises(StoreError, match="no store"):
            forget(store, "ada")


def test_threads_and_agents_share_one_store_which_outlives_them(store):
    def work(number):
        with Agent(f"user {number % 2}", store=shared) as agent:
            teach(agent, 5)

    with Store(store) as shared:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(6)))
        assert shared.users() == ["user 0", "user 1"]
        assert [turn.number for turn in shared.turns()] == [*range(1, 16)] * 2
        assert len(list(replay(shared, user="user 1"))) == 15
        agent = Agent(store=shared)
    with pytest.raises(UsageError, match="closed"):
        teach(agent, 1)


def test_turns_come_with_their_tags_while_others_write(store, monkeypatch):
    monkeypatch.setattr("msggen.store.store._TURNS_AT_ONCE", 2)
    with Store(store) as shared, Agent("ada", store=shared) as agent:
        for number in range(5):
            agent.say("Hi.", tags={"n": number})
        for turn in shared.turns("ada"):
            agent.observe(turn.id, 1 + turn.tags["n"])
        assert [turn.outcome.seconds for turn in shared.turns("ada")] == [1, 2, 3, 4, 5]


def test_a_store_that_is_only_read_gives_costs_and_takes_no_turn_and_no_document(store):
    record(store)
    with Store(store, "read") as opened, Agent("ada", store=opened) as agent:
        assert agent.costs == profiles(store)["ada", "robust-caw"].costs
        for use in (lambda: agent.say("Hello."), lambda: opened.put("ada", "key", 1)):
            with pytest.raises(UsageError, match="read"):
                use()


def test_others_can_write_while_a_worker_searches_or_indexes(store, monkeypatch):
    """The other worker writes from inside each slow step, and would time out if it were locked."""
    monkeypatch.setattr(database, "BUSY_SECONDS", 1)
    with Agent("ada", store=store) as first:
        old = first.say("{}", TOKENS[1]).id
    with Agent("ada", store=store) as agent, Store(store) as other:
        steps = []

        def after_a_write(name, slow):
            def step(*arguments, **options):
                steps.append(other.update("ada", "steps", lambda _: name))
                return slow(*arguments, **options)

            return step

        monkeypatch.setattr(choosing, "search", after_a_write("search", choosing.search))
        monkeypatch.setattr(turns, "Program", after_a_write("index", Program))
        monkeypatch.setattr(texts, "edits_between", after_a_write("diff", texts.edits_between))
        agent.rephrase(old)
        agent.say("{}", Program(PROGRAM.text + " ").span(0, 7))
    assert set(steps) == {"search", "index", "diff"}


def test_a_turn_whose_number_is_taken_during_its_search_gets_the_next(store, monkeypatch):
    with Agent(store=store) as slow, Agent(store=store) as quick:
        search = choosing.search

        def overtaken(*arguments):
            quick.say("Hi.")
            return search(*arguments)

        monkeypatch.setattr(choosing, "search", overtaken)
        message = slow.say("{}", TOKENS[1])
        slow.observe(message, 2)
    *earlier, last = replay(store)
    assert earlier and [frame.turn.text for frame in earlier] == ["Hi."] * len(earlier)
    assert (last.turn.id, last.turn.outcome.seconds) == (message.id, 2)


def test_a_replay_that_is_left_open_keeps_nobody_waiting_and_shows_one_moment(store):
    record(store)
    frames = replay(store)
    next(frames)
    with Agent("ada", store=store) as agent:
        teach(agent, 1)
    assert len(list(frames)) == TURNS - 1


def test_a_skipped_turn_is_logged_as_such_and_rebuilt_alike(store, tmp_path):
    with Agent(store=store) as agent:
        agent.observe(agent.say("{}", TOKENS[1]), 0.3, skipped=True)
    [frame] = replay(store)
    assert frame.turn.outcome.skipped and frame.turn.outcome.understood
    rebuild(store, tmp_path / "rebuilt.db")
    assert states(tmp_path / "rebuilt.db") == states(store)


def test_a_forgotten_user_starts_afresh_in_the_agent_that_taught_them(store):
    with Agent("ada", store=store) as agent:
        teach(agent, 3)
        forget(store, "ada")
        assert agent.costs == Agent().costs


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_loses_nothing_when_its_parent_closes_an_agent_and_a_reader_comes(store):
    script = """
import os, subprocess, sys
from msggen import Agent
from tests.fixtures.sessions import teach
parent = Agent("ada", store=sys.argv[1])
teach(parent, 1)
(from_child, to_parent), (from_parent, to_child) = os.pipe(), os.pipe()
if not os.fork():
    os.close(to_child)
    own = Agent("ada", store=sys.argv[1])
    teach(own, 10)
    os.write(to_parent, b".")
    os.read(from_parent, 1)
    teach(own, 10)
    teach(parent, 1)
    os._exit(0)
os.close(to_parent)
os.read(from_child, 1)
parent.close()
subprocess.run([sys.executable, "-m", "msggen", "profile", "--store", sys.argv[1]], check=True)
os.write(to_child, b".")
sys.exit(os.wait()[1] != 0)
"""
    subprocess.run([sys.executable, "-c", script, store], check=True, stdout=subprocess.DEVNULL)
    assert profiles(store)["ada", "robust-caw"].observations == 22


def test_a_loop_over_the_turns_ends_even_if_it_adds_to_them(store):
    with Store(store) as shared:
        agent = Agent(store=shared)
        teach(agent, 2)
        for count, _ in enumerate(shared.turns(), 1):
            teach(agent, 1)
            assert count <= 2


def test_an_export_goes_by_the_ending_of_its_file(store, tmp_path):
    with Agent(store=store) as agent:
        teach(agent, 1)
    export(store, tmp_path / "log.csv")
    assert (tmp_path / "log.csv").read_text("utf-8-sig").startswith("user,")
