import io
import random
from collections import Counter
from importlib.resources import files
from itertools import pairwise

import pytest

from msggen import Program, Synthesiser, study_report, study_result
from msggen.analysis import replay
from tutor_demo.frontends.plain import Plain
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.pointing.clock import KEY
from tutor_demo.study.session import Study

SAMPLE = Program(files("tutor_demo.session").joinpath("marks.pas").read_text("utf-8"))


@pytest.fixture
def store(tmp_path):
    return str(tmp_path / "store.db")


@pytest.fixture
def study(terminal, store):
    def start(rounds=300, minutes=10, coins=0, **settings):
        options = {"minutes": minutes, "rounds": rounds, "seed": 1}
        options["coins"] = None if coins is None else random.Random(coins)
        person = terminal(Study, SAMPLE, "marks.pas", options=options, store=store, **settings)
        person.press("enter")
        return person

    return start


def find(person, seconds):
    person.time += seconds + KEY
    person.session.visit(person.session.pointer.pointing.target)
    person.press("enter")


def turns(store, user="default"):
    return sorted((frame.turn for frame in replay(store, user=user)), key=lambda turn: turn.number)


def test_someone_who_misses_highlights_is_shown_a_gain_and_the_store_agrees(study, store):
    person, screens = study(rounds=60), ""
    for _ in range(60):
        screens += person.words
        find(person, 9 if any(mark.style == "highlight" for mark in person.message.marks) else 3)
    assert "The adaptive messages were faster." in person.words
    assert "adaptive" not in screens and "fixed" not in screens and "About me" not in screens
    assert study_report(store).pooled == study_result(person.session.answers)
    person.press("enter")
    assert person.ended


def test_each_pair_has_one_turn_of_each_learner_in_an_order_that_a_coin_picks(study, store):
    person = study(rounds=20)
    for _ in range(20):
        find(person, 2)
    logged = turns(store)
    assert Counter((turn.tags["condition"], turn.learner) for turn in logged) == {
        ("adaptive", "robust-caw"): 10,
        ("fixed", "fixed"): 10,
    }
    assert len({(turn.tags["pair"], turn.tags["condition"]) for turn in logged}) == 20
    assert {turn.tags["condition"] for turn in logged[::2]} == {"adaptive", "fixed"}


def test_the_coins_do_not_change_the_places_and_a_seed_does_not_fix_the_coins(study, store):
    for user in ("ada", "bob"):
        person = study(user=user, coins=None)
        for _ in range(50):
            find(person, 2)
    ada, bob = turns(store, "ada"), turns(store, "bob")
    assert [turn.slots[0].target for turn in ada] == [turn.slots[0].target for turn in bob]
    assert [turn.tags["condition"] for turn in ada] != [turn.tags["condition"] for turn in bob]


def test_the_two_places_of_a_pair_are_about_equally_hard(study, store):
    person = study(rounds=40, learner="fixed", channels=["line_numbers"])
    for _ in range(40):
        find(person, 2)
    costs = [turn.slots[0].chosen.cost for turn in turns(store)]
    gaps = [abs(one - other) for one, other in pairwise(costs)]
    assert sum(gaps[::2]) < sum(gaps[1::2]) / 2


def test_it_ends_with_a_whole_pair_when_the_time_is_up_and_a_break_uses_little_of_it(study):
    person = study(minutes=2)
    for seconds in (3600, 20, 20, 10, 15):
        find(person, seconds)
        assert not person.session.dialog
    find(person, 1)
    assert "too few answers" in person.words and "3 pairs" in person.words
    person.press("escape", "enter")
    assert "3 pairs" in person.words and not person.session.pointer.pointing


def test_only_the_first_message_about_a_place_counts(study, store):
    person = study()
    person.press("c-end", "enter")
    find(person, 1)
    person.press("f3")
    find(person, 1)
    person.press("f4", "enter")
    for _ in range(6):
        find(person, 1)
    person.press("c-q")
    answers = person.session.answers
    assert [answer.found for answer in answers] == [False] * 3 + [True] * 6
    result = study_report(store).pooled
    assert result == study_result(answers)
    assert (result.pairs, result.unpaired) == (4, 1)
    assert "4 pairs" in person.session.close()


def test_the_plain_mode_runs_a_whole_study_with_no_marks(store):
    agent = ResilientAgent(AgentSettings(store=store))
    session = Study(SAMPLE, "x", agent, Synthesiser(float), float, minutes=10, rounds=16)

    class Typist(io.StringIO):
        def readline(self):
            if not (pointing := session.pointer.pointing):
                return "f\n" if session.answers else "s\n"
            if session.draft.cursor == pointing.target.start:
                return "confirm\n"
            return f"go {pointing.message.references[0].phrase}\n"

    Plain(session, Typist(), printed := io.StringIO()).run()
    session.close()
    agent.close()
    assert "no clear difference" in printed.getvalue() and "8 pairs" in printed.getvalue()
    assert {tuple(turn.settings.channels) for turn in turns(store)} == {("line_numbers",)}
