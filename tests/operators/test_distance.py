"""The features for how far the eye must go, and for counting backwards."""

from itertools import islice
from math import log

import pytest
from pytest import approx

from msggen import Agent, Program, references

PROGRAM = Program("".join(f"name{line} := {line};\n" for line in range(1, 301)))


def lines(first, last):
    return PROGRAM.span(PROGRAM.line(first).start, PROGRAM.line(last).end)


def features(target, selectors, **options):
    found = islice(references(target, **options), 500)
    return next(each.features for each in found if each.selectors == selectors)


@pytest.mark.parametrize(
    ("view", "distance"),
    [
        ({"cursor": PROGRAM.at(12, 1)}, 0),
        ({"cursor": PROGRAM.at(5, 1)}, 7),
        ({"cursor": PROGRAM.at(19, 1), "visible": lines(1, 20)}, 7),
        ({"cursor": PROGRAM.at(300, 1)}, 40),
        ({"visible": lines(11, 14)}, (1 + 0 + 1 + 2) / 4),
        ({}, 40),
    ],
)
def test_a_mark_is_as_far_as_the_cursor_or_else_the_average_line_on_show(view, distance):
    found = features(PROGRAM.find("name12"), ("highlight",), **view)
    assert found["mark_distance"] == approx(distance)


def test_a_mark_inside_a_line_that_was_named_needs_no_travel():
    found = features(PROGRAM.find("name12"), ("number", "highlight"), cursor=PROGRAM.at(40, 1))
    assert found["mark_distance"] == 0


@pytest.mark.parametrize(
    ("view", "distance"),
    [
        ({"cursor": PROGRAM.at(53, 1), "visible": lines(41, 60)}, 3),
        ({"visible": lines(41, 60)}, 0),
        ({"visible": lines(56, 70)}, 6),
        ({"visible": lines(1, 20)}, 30),
        ({}, 49),
    ],
)
def test_a_numbered_line_is_as_far_as_the_cursor_the_screen_or_the_top(view, distance):
    found = features(PROGRAM.line(50), ("number",), **view)
    assert found["log_line_distance"] == approx(log(1 + distance))
    assert found["lines_above"] == 49


def test_the_lines_above_are_capped():
    assert features(PROGRAM.line(250), ("number",))["lines_above"] == 100


def test_someone_who_finds_far_marks_slowly_gets_only_near_ones():
    agent = Agent(costs={"mark_distance": 0.4}, channels=["highlight", "line_numbers"])
    near, far = (
        agent.candidates(PROGRAM.find("name12"), cursor=PROGRAM.at(line, 1))[0] for line in (12, 30)
    )
    assert near.marks and not far.marks


def test_counting_backwards_costs_extra_from_the_second_to_last_on():
    program = Program("a;\nb;\nc;\nd;\ne;\nf;")
    found = [features(program.line(line), ("from_last",)) for line in (6, 5)]
    assert [each["backward_count"] for each in found] == [0, 1]


def test_in_the_papers_grammar_a_mark_on_a_list_of_one_has_a_feature():
    target = Program("begin\n  halt\nend.").find("halt")
    found = features(target, ("ordinal", "highlight"), grammar="basic")
    assert (found["mark_highlight"], found["log_focus_highlight"]) == (1, 0)


@pytest.mark.parametrize("grammar", ["full", "basic"])
def test_seconds_that_every_reference_takes_admit_no_more_candidates(grammar):
    target = PROGRAM.find("name12")
    usual, slow = (
        Agent(costs={"constant": seconds}, grammar=grammar).candidates(target)
        for seconds in (0.5, 120)
    )
    assert set(slow) == set(usual)
