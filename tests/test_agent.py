"""The agent's promises. Those that take `make` hold both in memory and with a store."""

import gc
import math
import pickle
import subprocess
import sys
import time
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

import numpy as np
import pytest

import msggen.analysis
from msggen import (
    FEATURES,
    Agent,
    AlreadyObservedError,
    Error,
    LimitError,
    NoReferenceError,
    PlaceError,
    Program,
    UnknownMessageError,
    UsageError,
    references,
    resolve,
)
from msggen.adapting.priors import NOT_UNDERSTOOD_PENALTY
from msggen.learners import NAMES, Fixed, RobustCAW
from msggen.store.history import REMEMBERED_MESSAGES
from tests.fixtures.sessions import PROGRAM, TOKENS, teach

FEATURE_NAMES = [feature.name for feature in FEATURES]
TYPO = PROGRAM.find("wolrd")


@pytest.fixture(params=["memory", "store"])
def make(request, tmp_path):
    """Makes agents that share nothing."""
    numbers = count()
    with ExitStack() as exits:

        def agent(**settings):
            store = tmp_path / f"{next(numbers)}.db" if request.param == "store" else None
            return exits.enter_context(Agent(store=store, **{"seed": 0} | settings))

        yield agent


class Spy(Fixed):
    def __init__(self):
        super().__init__([1.0] * len(FEATURES))
        self.lessons = []

    def learn(self, row, reward, choice):
        named = {name: n for name, n in zip(FEATURE_NAMES, row.tolist(), strict=True) if n}
        self.lessons.append((named, -reward))


def test_a_message_is_its_template_with_a_true_reference_in_each_slot(make):
    message = make().say("{ a comment } {0} {{x}} is not {}.", TYPO)
    [said] = message.references
    assert message.text == f"{{ a comment }} {{0}} {{{{x}}}} is not {said.phrase}."
    assert resolve(PROGRAM, said.phrase, message.marks) == TYPO


def test_several_targets_never_share_a_mark_style(make):
    message = make().say("{} {} {} {}", *TOKENS[3:7])
    styles = [mark.style for mark in message.marks]
    assert len(styles) == len(set(styles))
    assert [said.span for said in message.references] == list(TOKENS[3:7])


def test_one_message_is_one_update_on_the_summed_features():
    agent = Agent(learner=(spy := Spy()))
    message = agent.say("Swap {} and {} .", TOKENS[1], TYPO)
    agent.observe(message, 4.0)
    total = sum((Counter(said.features) for said in message.references), Counter())
    assert spy.lessons == [({**total, "constant": 1, "template_words": 2}, 4.0)]


def test_not_understood_counts_as_the_time_spent_and_the_penalty(make):
    missed, slow = make(), make()
    missed.observe(missed.say("{}", TYPO), 1.5, understood=False)
    slow.observe(slow.say("{}", TYPO), 1.5 + NOT_UNDERSTOOD_PENALTY)
    assert missed.costs == slow.costs != make().costs


def test_with_no_seconds_the_time_since_say_counts(make, monkeypatch):
    timed, told, now = make(), make(), [1000.0]
    for clock in ("time", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: now[0])
    message = timed.say("{}", TYPO)
    now[0] += 7.5
    timed.observe(message)
    told.observe(told.say("{}", TYPO), 7.5)
    assert timed.costs == told.costs


def test_a_time_under_a_fifth_of_a_second_closes_the_message_and_teaches_nothing(make):
    agent = make()
    before, message = agent.costs, agent.say("{}", TYPO)
    agent.observe(message, 0.19)
    assert agent.costs == before
    with pytest.raises(AlreadyObservedError):
        agent.observe(message, 3)


def test_messages_are_observed_once_in_any_order_by_object_or_id(make):
    agent = make()
    before = agent.costs
    first, second = agent.say("{}", TYPO), agent.say("{}", TYPO)
    assert agent.costs == before
    agent.observe(second.id, 9)
    agent.observe(first, 9)
    after = agent.costs
    for again in (first, first.id, second, second.id):
        with pytest.raises(AlreadyObservedError):
            agent.observe(again, 1)
    assert agent.costs == after != before


@pytest.mark.parametrize("id", ["", "1", "abc-1", "abc-" + "9" * 5000, "\ud800", "\0"])
def test_an_unknown_id_has_its_own_error(make, id):
    agent = make()
    agent.say("{}", TYPO)
    for verb in (agent.observe, agent.rephrase, agent.message):
        with pytest.raises(UnknownMessageError):
            verb(id)


def test_a_stranger_s_message_is_unknown(make):
    agent = make()
    agent.say("{}", TYPO)
    with pytest.raises(UnknownMessageError):
        agent.observe(make().say("{}", TYPO), 2)


def test_rephrase_closes_an_open_message_and_never_repeats_itself(make):
    agent = make()
    before, messages = agent.costs, [agent.say("Mend {}.", TYPO)]
    for _ in range(4):
        messages.append(agent.rephrase(messages[-1].id))
    assert len({message.text for message in messages}) == 5
    assert all(resolve(PROGRAM, m.references[0].phrase, m.marks) == TYPO for m in messages)
    assert agent.costs["constant"] > before["constant"]
    with pytest.raises(AlreadyObservedError):
        agent.observe(messages[0], 1)


def test_rephrasing_an_observed_message_teaches_nothing_more(make):
    agent = make()
    [message] = teach(agent, 1)
    before = agent.costs
    assert agent.rephrase(message).text != message.text
    assert agent.costs == before


def test_candidates_are_the_references_within_the_threshold(make):
    agent = make(threshold=1.5, channels=["arrow"], costs={"phrase_words": 0.4})
    ranked = references(TYPO, channels=["arrow"], costs=agent.costs)
    found = agent.candidates(TYPO)
    assert set(found) == {next(ranked) for _ in found}
    assert found[-1].cost <= 1.5 * found[0].cost < next(ranked).cost
    assert agent.say("{}", TYPO).references[0] in found


def test_channels_and_the_visible_span_limit_the_marks(make):
    assert not make(channels=()).say("{}", TYPO).marks
    cheap_marks = {"scanned_items": 5.0, "ordinal_sum": 5.0, "name_characters": 5.0}
    assert make(costs=cheap_marks).say("{}", TYPO).marks
    assert not make(costs=cheap_marks).say("{}", TYPO, visible=PROGRAM.span(0, 1)).marks


def test_the_previous_span_can_be_referred_to(make):
    agent = make(channels=(), threshold=3)
    assert set(agent.candidates(TYPO, previous=TYPO)) - set(agent.candidates(TYPO))


def test_a_grammar_with_no_way_to_point_raises_and_leaves_no_turn(make):
    agent = make(grammar="basic", channels=())
    with pytest.raises(NoReferenceError):
        agent.say("{}", PROGRAM.span(3, 3))
    assert agent.say("Hello.").id.endswith("-1")


@pytest.mark.parametrize("learner", NAMES)
def test_every_learner_but_fixed_learns_and_keeps_its_costs_positive(make, learner):
    agent = make(learner=learner, costs={"constant": 0})
    before = agent.costs
    teach(agent, 20)
    assert (agent.costs == before) == (learner == "fixed")
    assert list(agent.costs) == [feature.name for feature in FEATURES]
    assert min(agent.costs.values()) > 0


def test_a_learner_may_be_an_instance(make):
    agent = make(learner=RobustCAW([0.25] * len(FEATURES)))
    assert set(agent.costs.values()) == {0.25}
    teach(agent, 3)
    assert len(set(agent.costs.values())) > 1


def test_someone_who_is_slow_at_marks_gets_fewer(make):
    def marked():
        return sum(bool(agent.candidates(token)[0].marks) for token in TOKENS)

    agent = make(explore=0.3, threshold=2)
    before = marked()
    for token in TOKENS * 5:
        message = agent.say("{}", token)
        agent.observe(message, 9 if message.marks else 1.5)
    assert marked() < before / 4


def test_a_seed_fixes_the_draws(make):
    first, same, other = (
        [message.text for message in teach(make(seed=seed, explore=1, threshold=2), 20)]
        for seed in (1, 1, 2)
    )
    assert first == same != other


def test_exploring_picks_uniformly_and_always_offers_the_default_choice():
    agent = Agent(explore=1, seed=0, costs={"mark_highlight": 99, "mark_arrow": 99})
    offered = agent.candidates(TOKENS[2])
    assert next(references(TOKENS[2])) in offered
    said = Counter(agent.say("{}", TOKENS[2]).references[0] for _ in range(100 * len(offered)))
    assert set(said) == set(offered)
    assert 60 < min(said.values()) <= max(said.values()) < 140


@pytest.mark.parametrize("seconds", [-1, math.inf, math.nan, 10**400, "2", True, 2j])
def test_a_bad_time_is_named_and_changes_nothing(make, seconds):
    agent = make()
    before, message = agent.costs, agent.say("{}", TYPO)
    with pytest.raises(UsageError, match="seconds"):
        agent.observe(message, seconds)
    assert agent.costs == before
    agent.observe(message, np.float32(2))


LOOP = {}
LOOP["again"] = LOOP


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        (("{} and {}", TYPO), {}, "2 slots {} for 1 target"),
        (("none", TYPO), {}, "0 slots"),
        ((None,), {}, "template"),
        (("{}", 3), {}, "Span"),
        (("{} {}", TYPO, []), {}, "Span"),
        (("{} {}", TYPO, Program("x").span(0, 1)), {}, "one program"),
        (("{}", TYPO), {"previous": 3}, "previous"),
        (("{}", TYPO), {"tags": ["a"]}, "mapping"),
        (("{}", TYPO), {"tags": {"a": {1, 2}}}, "JSON"),
        (("{}", TYPO), {"tags": {"a": math.nan}}, "JSON"),
        (("{}", TYPO), {"tags": {1: "a"}}, "JSON"),
        (("{}", TYPO), {"tags": {"a": 2**64}}, "64 bits"),
        (("{}", TYPO), {"tags": {"a": "\ud800"}}, "surrogate"),
        (("{}", TYPO), {"tags": LOOP}, "nested"),
    ],
)
def test_a_bad_message_is_named_and_changes_nothing(make, arguments, keywords, cause):
    agent = make(explore=1)
    with pytest.raises(Error) as refusal:
        agent.say(*arguments, **keywords)
    assert cause in str(refusal.value)
    assert [m.text for m in teach(agent, 5)] == [m.text for m in teach(make(explore=1), 5)]


@pytest.mark.parametrize(
    "settings",
    [
        *({"user": user} for user in ("", None, "a\0", "\udc80", "x" * 257)),
        *({"threshold": threshold} for threshold in (0.9, math.nan, "2")),
        *({"explore": share} for share in (-0.1, 1.1, None)),
        *({"learner": learner} for learner in ("best", "cro", 3, Fixed([1.0]))),
        *({"costs": costs} for costs in ({"colour": 1}, {"constant": -1}, [1])),
        {"channels": "arrow"},
        {"grammar": "absent.lark"},
        {"seed": 1.5},
        {"vocabulary": "mine"},
    ],
    ids=ascii,
)
def test_bad_settings_are_refused_before_a_store_is_made(settings, tmp_path):
    with pytest.raises(Error):
        Agent(store=tmp_path / "store.db", **settings)
    assert not list(tmp_path.iterdir())


def test_observe_needs_a_message_and_a_truth_value(make):
    agent = make()
    with pytest.raises(UsageError, match="Message"):
        agent.observe(None, 2)
    with pytest.raises(UsageError, match="understood"):
        agent.observe(agent.say("{}", TYPO), 2, "no")


def test_too_many_tags_are_refused_at_once():
    with pytest.raises(LimitError):
        Agent().say("Hi.", tags={"a": [[[0] * 1000] * 1000] * 1000})


def test_a_closed_agent_says_so(make):
    with make() as agent:
        message = agent.say("{}", TYPO)
    agent.close()
    for use in (
        lambda: agent.say("{}", TYPO),
        lambda: agent.observe(message, 1),
        lambda: agent.rephrase(message),
        lambda: agent.candidates(TYPO),
        lambda: agent.costs,
    ):
        with pytest.raises(UsageError, match="closed"):
            use()


def test_threads_that_race_to_observe_count_each_message_once(make):
    agent = make()

    def observe(message):
        with suppress(AlreadyObservedError):
            agent.observe(message, 2)
            return message.id

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            messages = list(pool.map(lambda token: agent.say("{}", token), TOKENS * 3))
            won = [id for id in pool.map(observe, [m for m in messages for _ in range(4)]) if id]
    finally:
        sys.setswitchinterval(interval)
    assert sorted(int(id.split("-")[1]) for id in won) == list(range(1, len(messages) + 1))


def test_in_memory_the_newest_thousand_are_known_by_id_and_any_that_is_held():
    agent = Agent()
    oldest, *newest = (agent.say("Hi.") for _ in range(REMEMBERED_MESSAGES + 1))
    with pytest.raises(UnknownMessageError, match="newest 1,000"):
        agent.observe(oldest.id, 1)
    agent.observe(newest[0].id, 1)
    agent.observe(oldest, 1)


def test_memory_stays_flat_when_half_the_messages_are_never_observed():
    agent, blocks = Agent(learner="fixed", grammar="basic"), []
    for _ in range(3):
        for _ in range(REMEMBERED_MESSAGES + 100):
            agent.say("{}", TYPO)
            agent.observe(agent.say("{}", TYPO), 2)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    assert blocks[2] - blocks[1] < 1000


def test_with_no_store_nothing_is_written_and_no_database_is_imported(tmp_path):
    script = (
        "import sys; from msggen import Agent, Program; agent = Agent()\n"
        "agent.observe(agent.rephrase(agent.say('{}', Program('a b').find('b'), tags={'a': 1})))\n"
        "print(*sorted({'sqlite3', 'psycopg'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"", b"")
    assert not list(tmp_path.iterdir())


def test_every_exported_name_loads():
    for package in (msggen, msggen.analysis):
        assert all(type(getattr(package, name)) is not type(sys) for name in package.__all__)
        assert not hasattr(package, "absent")


def test_an_old_message_can_be_rephrased_without_keeping_its_program_alive():
    agent, program = Agent(), Program("begin\n  halt\nend.")
    old, alive = agent.say("See {}.", program.find("halt")).id, weakref.ref(program)
    agent.say("See {}.", Program("begin x end.").find("x"))
    del program
    gc.collect()
    assert alive() is None
    assert agent.rephrase(old).references[0].span.text == "halt"


def test_users_who_share_a_seed_explore_on_different_turns(tmp_path):
    for user in "abc":
        with Agent(user, store=tmp_path / "store.db", explore=0.5, seed=0) as agent:
            teach(agent, 16)
    turns = [frame.turn for frame in msggen.analysis.replay(tmp_path / "store.db")]
    patterns = {tuple(t.slots[0].explored for t in turns if t.user == user) for user in "abc"}
    assert len(patterns) == 3


def test_a_skipped_message_shows_only_that_the_time_was_at_least_so_long(make):
    def expected_after(seconds, **how):
        agent = make()
        message = agent.say("{}", TYPO)
        agent.observe(message, seconds, **how)
        return sum(agent.costs[name] * n for name, n in message.references[0].features.items())

    untaught = expected_after(0)
    assert expected_after(0.7) < 0.99 * untaught < expected_after(0.7, skipped=True)
    assert expected_after(4, skipped=True) > untaught
    with pytest.raises(UsageError, match="either"):
        expected_after(1, skipped=True, understood=False)


def test_a_message_comes_back_by_its_id_as_it_was_said(make):
    agent, program = make(), Program("total = total + 1\n", "python")
    first = agent.say("{} and {} differ.", *program.tokens[1:3])
    empty = agent.say("Well done.")
    teach(agent, 2)
    for said in (first, empty):
        again = agent.message(said.id)
        assert (again.to_dict(), again.references) == (said.to_dict(), said.references)
    assert agent.message(first.id).references[0].span.program.language == "python"
    agent.observe(agent.message(first.id), 2)


def test_a_pickled_message_can_be_shown_and_observed(make):
    agent = make()
    message = agent.say("Mend {}.", TYPO)
    copy = pickle.loads(pickle.dumps(message))
    assert (copy.to_dict(), copy.references) == (message.to_dict(), message.references)
    agent.observe(copy, 2)


def test_rephrase_follows_the_target_into_an_edited_program(make):
    agent, edited = make(), Program("{ wolrd }\n" + PROGRAM.text.replace("  w", "    w"))
    message = agent.say("Mend {}.", TYPO, visible=PROGRAM.line(6), cursor=TOKENS[0])
    again = agent.rephrase(message.id, program=edited)
    assert again.references[0].span == edited.find("wolrd", 2)
    assert all(mark.span.line == 7 for mark in again.marks)
    assert agent.rephrase(again).references[0].span == edited.find("wolrd", 2)


def test_rephrase_of_a_target_that_is_gone_says_so_and_leaves_the_message_open(make):
    agent = make()
    message = agent.say("Mend {}.", TYPO)
    with pytest.raises(PlaceError, match="removed the place"):
        agent.rephrase(message, program=Program(PROGRAM.text.replace("wolrd", "world")))
    with pytest.raises(UsageError, match="Program"):
        agent.rephrase(message, program=PROGRAM.text)
    agent.observe(message, 2)


def test_rephrase_takes_the_seconds_that_were_spent(make):
    rephrased, observed = make(), make()
    rephrased.rephrase(rephrased.say("{}", TYPO), seconds=3)
    observed.observe(observed.say("{}", TYPO), 3, understood=False)
    assert rephrased.costs == observed.costs


def test_another_worker_rephrases_in_the_channels_of_the_first_saying(tmp_path):
    store, cheap_marks = tmp_path / "store.db", {"phrase_words": 2.0, "scanned_items": 5.0}
    with Agent(store=store, channels=(), costs=cheap_marks) as phone:
        message = phone.say("{}", TOKENS[8], cursor=TOKENS[7])
    with Agent(store=store) as worker:
        for _ in range(3):
            message = worker.rephrase(message.id)
            assert not message.marks
    *_, last = (frame.turn for frame in msggen.analysis.replay(store))
    assert (last.settings.channels, last.cursor) == ([], (TOKENS[7].start, TOKENS[7].end))


def test_one_message_may_have_channels_of_its_own():
    agent, target = Agent(channels=["highlight"]), Program("a; b;\nc; d;\ne; f;").at(2, 2)
    message = agent.say("Look at {}.", target, channels=[])
    assert (message.marks, agent.rephrase(message).marks) == ((), ())
    assert agent.say("Look at {}.", target).marks


def test_a_str_among_the_targets_is_literal_text():
    agent, target = Agent(channels=()), Program("x := 1;").find(";")
    message = agent.say("{} {} is not {}.", "write {} or {0}.", target, "<b>")
    assert message.text == "write {} or {0}. The only semicolon is not <b>."
    assert "<b>" not in message.ssml and len(message.references) == 1
    assert agent.rephrase(message).text.startswith("write {} or {0}. ")
    assert agent.interpret(message, "the semicolon").slot == 1
    assert agent.say("{}", "{}").text == "{}"
