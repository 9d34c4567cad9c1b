"""The threshold leaves out the constant, in a first saying and in a second."""

from math import inf

import pytest

import msggen.analysis
from msggen import Agent, Program
from msggen.search.threshold import dearest_rival

PROGRAM = Program("program hw;\nbegin\n  writeln('Hello, wolrd');\nend.")


def test_the_threshold_multiplies_all_but_the_constant():
    assert dearest_rival(12, 1.5, {"constant": 10}) == pytest.approx(13)
    assert dearest_rival(10, inf, {"constant": 10}) == inf


def test_a_slow_clock_lets_in_no_more_references(tmp_path):
    def offered(constant):
        store = tmp_path / f"{constant}.db"
        with Agent(store=store, learner="fixed", costs={"constant": constant}, seed=0) as agent:
            agent.rephrase(agent.say("{}", PROGRAM.find("wolrd")))
        slots = [frame.turn.slots[0] for frame in msggen.analysis.replay(store)]
        return [{candidate.phrase for candidate in slot.candidates} for slot in slots]

    first, again = offered(0.5)
    assert offered(60) == [first, again] and first != again
