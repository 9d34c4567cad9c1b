from itertools import islice
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import FEATURES, Agent, Program, UsageError, references
from tests.samples import HELLO, SORT, channel_sets, spans
from tests.search import oracle

DEFAULTS = {feature.name: feature.cost for feature in FEATURES}
random_costs = st.dictionaries(st.sampled_from(sorted(DEFAULTS)), st.floats(0.01, 3), max_size=12)


def plain_steps(reference):
    return tuple(
        (step.noun, step.selector, step.index, step.among, (step.span.start, step.span.end))
        for step in reference.steps
    )


def by_phrase(target, **settings):
    return {reference.phrase: reference for reference in references(target, **settings)}


def test_the_papers_example_has_its_phrase_mark_and_features():
    target = Program(HELLO).find("wolrd")
    reference = by_phrase(target, grammar="basic")["the highlighted word of the third line"]
    assert [(mark.style, mark.span) for mark in reference.marks] == [("highlight", target)]
    assert reference.features == {
        "constant": 1,
        "noun_line": 1,
        "noun_word": 1,
        "ordinal_sum": 3,
        "log_focus_highlight": log(3),
    }


def test_the_papers_second_example_has_its_features():
    found = by_phrase(Program(HELLO).at(3, 13, 1), grammar="basic")
    assert found["the highlighted character in the second word of the third line"].features == {
        "constant": 1,
        "noun_line": 1,
        "noun_word": 1,
        "noun_character": 1,
        "ordinal_sum": 3 + 2,
        "log_focus_highlight": log(len("Hello")),
    }


@pytest.mark.parametrize("text", ["ab c;\n d;;\n\ne", "x := yy;\nz", "a\nb"])
def test_the_search_finds_what_the_literal_oracle_finds(text):
    program = Program(text)
    for bounds in oracle.apply_noun(text, "all", 0, len(text)):
        if bounds == (0, len(text)):
            continue  # the paper's list is the target before any operator applies
        expected = {steps: oracle.features(steps) for steps in oracle.all_references(text, bounds)}
        found = list(references(program.span(*bounds), grammar="basic", channels=oracle.MARKS))
        assert sorted(map(plain_steps, found), key=str) == sorted(expected, key=str)
        for reference in found:
            assert reference.features == pytest.approx(dict(expected[plain_steps(reference)]))
        costs = [sum(DEFAULTS[name] * n for name, n in row.items()) for row in expected.values()]
        assert [reference.cost for reference in found] == pytest.approx(sorted(costs))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    spans() | spans(Program(SORT)), channel_sets, random_costs, st.sampled_from(["basic", "full"])
)
def test_references_come_cheapest_first_and_pruning_loses_none(target, channels, costs, grammar):
    settings = {"channels": channels, "grammar": grammar, "costs": costs}
    listed = list(islice(references(target, **settings), 150))
    prices = DEFAULTS | costs
    for earlier, reference in zip(listed[:1] + listed, listed, strict=False):
        assert earlier.cost <= reference.cost + 1e-9
        assert min(reference.features.values()) > 0
        total = sum(prices[name] * value for name, value in reference.features.items())
        assert reference.cost == pytest.approx(total)
    kept = Agent(learner="fixed", threshold=1.5, **settings).candidates(target)
    shared = prices["constant"]
    assert {r for r in listed if r.cost - shared < 1.499 * (listed[0].cost - shared)} <= set(kept)
    assert all(r.cost - shared < 1.501 * (listed[0].cost - shared) for r in kept)


def test_all_is_counted_and_never_listed():
    program = Program("x" * 1_000_000)
    (step,) = next(references(program.span(5, 9), grammar="basic")).steps
    assert (step.noun, step.among) == ("all", 1_000_000 * 1_000_001 // 2)


def test_marks_fall_only_on_what_is_visible():
    program = Program(SORT)
    target, top = program.at(25, 5), program.span(0, program.line(10).end)
    assert not any(reference.marks for reference in references(target, visible=top))
    shown = references(target, visible=program.line(25))
    assert {mark.span.line for reference in shown for mark in reference.marks} == {25}


def test_the_previous_place_is_ignored_once_the_text_has_changed():
    target = Program(SORT).find("total", nth=1)
    assert "the next word" in by_phrase(target, previous=Program(SORT).at(4, 3))
    assert "the next word" not in by_phrase(target, previous=Program(SORT + " ").at(4, 3))


@pytest.mark.parametrize(
    "settings",
    [
        {"channels": ["colour"]},
        {"channels": "highlight"},
        {"costs": {"noun_verb": 1}},
        {"costs": {"constant": -1}},
        {"costs": {"constant": float("nan")}},
        {"costs": {"constant": "1"}},
        {"grammar": 3},
        {"previous": "line 3"},
        {"visible": Program("other").span(0, 1)},
    ],
)
def test_bad_settings_are_refused_before_the_first_reference_is_asked_for(settings):
    with pytest.raises(UsageError):
        references(Program(HELLO).find("wolrd"), **settings)


@pytest.mark.parametrize(
    "text",
    [
        "x := 1; " * 20_000,
        "begin\n" * 10_000 + "end\n" * 10_000,
        "x\n" * 100_000,
        "(" * 50_000,
        "{\n" * 50_000,
    ],
    ids=["one line", "nested begins", "one word", "open parentheses", "open comments"],
)
def test_extreme_programs_still_have_references(text):
    program = Program(text)
    middle = program.span(len(text) // 2, len(text) // 2 + 1)
    for channels in ([], ["line_numbers"], ["highlight"]):
        assert Agent(channels=channels).say("{}", middle).references[0].span == middle
