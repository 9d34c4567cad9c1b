"""What the full grammar promises: never wrong, never arguable, and phrases that a teacher says."""

import re
import textwrap
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import Program, references, resolve
from tests.samples import SORT, channel_sets, spans

SORTING = Program(SORT)


def phrases(target, limit=300, **settings):
    settings.setdefault("channels", ["line_numbers"])
    return [reference.phrase for reference in islice(references(target, **settings), limit)]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(spans() | spans(SORTING), channel_sets, st.data())
def test_every_span_has_references_and_each_resolves_to_it(target, channels, data):
    previous = data.draw(st.none() | spans(target.program))
    for grammar in ("basic", "full"):
        found = references(target, channels=channels, grammar=grammar, previous=previous)
        listed = list(islice(found, 25))
        assert len(set(listed)) == len(listed)
        for reference in listed:
            assert resolve(target.program, reference.phrase, reference.marks, previous) == target
            assert all(a.span != b.span or a.noun == "line" for a, b in pairwise(reference.steps))
            styles = [mark.style for mark in reference.marks]
            assert len(set(styles)) == len(styles) and set(styles) <= channels
    assert listed
    assert all(r.features["phrase_words"] == len(r.phrase.split()) for r in listed)


@pytest.mark.parametrize("text", ["", " ", "\n", "a", "a \r\n\tb  \r\n \n", "é\u0301;\f'x\n{"])
def test_every_span_of_an_awkward_text_has_a_reference_in_words_alone(text):
    program = Program(text)
    for start in range(len(text) + 1):
        for end in range(start, len(text) + 1):
            target = program.span(start, end)
            assert resolve(program, next(references(target, channels=())).phrase) == target


PLAIN_COUNTS = {
    "line": r"(?m)^.*$",
    "word": r"\w+",
    "character": r".",
    "nonblank": r"\S",
    "semicolon": ";",
    "comma": ",",
    "opening_parenthesis": r"\(",
    "closing_parenthesis": r"\)",
}


def test_counts_agree_with_a_plain_count():
    checked = set()
    for target in (
        *SORTING.tokens,
        *(SORTING.span(t.start, t.start + 1) for t in SORTING.tokens[::7]),
    ):
        for reference in islice(references(target, channels=["line_numbers"]), 60):
            scope = SORTING.span(0, len(SORT.rstrip()))
            for step in reference.steps:
                if not (step.span.start <= target.start and target.end <= step.span.end):
                    break  # a landmark
                pattern = PLAIN_COUNTS.get(step.noun)
                if step.selector.startswith("name"):
                    name = step.span.text
                    is_word = name.isalnum() and step.noun != "character"
                    pattern = rf"(?i)\b{name}\b" if is_word else f"(?i){re.escape(name)}"
                if pattern and step.index and step.selector != "column":
                    found = [m.start() + scope.start for m in re.finditer(pattern, scope.text)]
                    order = found[::-1] if step.selector.endswith("from_last") else found
                    assert order[step.index - 1] == step.span.start, reference
                    checked.add(step.noun)
                scope = step.span
    assert checked >= set(PLAIN_COUNTS)


@pytest.mark.parametrize(
    ("line", "target", "arguable", "offered"),
    [
        ("    abc", "b", "sixth character", "the second non-blank character of line 2"),
        ("a := bc", "b", "sixth character", "the second to last character of line 2"),
        ("a := 1 + b + c", "b", "third word|second word", "the second to last word of line 2"),
        ("{ I don't know a b c d }", "know", "(third|fourth) word", "the word 'know' on line 2"),
        (
            "a('x;y'); b; c; d;",
            "; b",
            "(first|second) semicolon",
            "the semicolon before 'b' on line 2",
        ),
        ("a; { b; }", "; {", "(last )?semicolon on line", "the first semicolon on line 2"),
        ("a := b:1", ":1", "(first |second )?colon on line", "the colon after 'b' on line 2"),
        ("\ta, b", ",", "comma at column", "the comma on line 2"),
        ("p.x := q", "q", "third word", "the last word of line 2"),
    ],
)
def test_a_count_that_could_be_made_in_two_ways_is_not_offered(line, target, arguable, offered):
    program = Program(f"begin\n{line}\nend.")
    length = len(target) if target.isalpha() else 1
    said = phrases(program.at(2, line.index(target) + 1, length), limit=None)
    assert offered in said
    assert not [phrase for phrase in said if re.match(f"the (?:{arguable})", phrase)]


def test_a_letter_is_not_named_as_a_character_where_other_words_have_it():
    assert "the character 'n'" not in phrases(Program("readln(n);\nx").find("n"))


def test_a_range_gives_a_line_to_both_ends_or_to_neither():
    said = phrases(Program("a begin\n 'x' b\n c").span(2, 12))
    assert "the text from 'begin' on line 1 to the string on line 2" in said
    assert "the text from 'begin' to the string on line 2" not in said


def test_words_are_not_counted_from_one_line_into_another():
    assert "the third word" not in phrases(SORTING.find("var", nth=1))


@pytest.mark.parametrize("grammar", ["basic", "full"])
def test_line_ends_and_trailing_blanks_change_no_phrase_or_cost(grammar):
    tidy = Program(textwrap.indent(SORT, " ").rstrip())  # so that no line is the same as a token
    untidy = Program(tidy.text.replace("\n", " \t\r\n") + " \r\n\r\n\x1a")

    def cheapest(token):
        return [(r.phrase, r.cost) for r in islice(references(token, grammar=grammar), 6)]

    for clean, saved in zip(tidy.tokens, untidy.tokens, strict=True):
        assert cheapest(clean) == cheapest(saved)


def between(first, last):
    return SORTING.span(first.start, last.end)


@pytest.mark.parametrize(
    ("target", "phrase"),
    [
        (SORTING.at(16, 16), "the semicolon on line 16"),
        (SORTING.at(16, 16), "the semicolon at the end of line 16"),
        (SORTING.at(26, 18), "the comma after 'total' on line 26"),
        (SORTING.at(25, 32), "the last 'i' on line 25"),
        (SORTING.at(26, 20), "the string on line 26"),
        (SORTING.at(22, 3), "the comment on line 22"),
        (SORTING.at(23, 17), "the number 10 on line 23"),
        (SORTING.at(15, 8), "the '>' on line 15"),
        (SORTING.at(21, 1), "the 'begin' on line 21"),
        (SORTING.at(10, 4, 1), "the letter 'e' in the first 'kept' on line 10"),
        (SORTING.at(18, 16, 0), "the end of line 18"),
        (SORTING.at(15, 12, 0), "the place just before 'then' on line 15"),
        (between(SORTING.line(2), SORTING.line(4)), "lines 2 to 4"),
        (between(SORTING.line(6), SORTING.line(11)), "procedure Swap"),
        (between(SORTING.at(23, 3), SORTING.line(27)), "the for loop that starts on line 23"),
        (between(SORTING.at(10, 14), SORTING.at(10, 19)), "'a := b' on line 10"),
        (between(SORTING.at(15, 6), SORTING.at(15, 10)), "the condition on line 15"),
    ],
)
def test_a_teachers_phrase_is_among_the_cheapest(target, phrase):
    assert phrase in phrases(target, limit=3)


@pytest.mark.parametrize(
    ("target", "phrase"),
    [
        (SORTING.at(25, 27), "the 'i' in 'data[i]' in the main program"),
        (SORTING.at(6, 11), "the name of procedure Swap"),
        (SORTING.line(13), "the heading of function Larger"),
        (SORTING.at(8, 9), "the type of 'kept' in procedure Swap"),
        (SORTING.at(4, 11), "the colon in the declaration of 'total'"),
        (SORTING.at(9, 1), "the 'begin' of procedure Swap"),
        (SORTING.at(19, 1), "the 'end' that closes function Larger"),
        (SORTING.at(28, 4), "the dot at the end of the program"),
        (SORTING.line(23), "the line that starts with 'for i' in the main program"),
        (
            SORTING.at(25, 26, 0),
            "the place between 'data' and the opening square bracket on line 25",
        ),
        (SORTING.at(26, 24, 1), "the space before 'far' on line 26"),
        (between(SORTING.at(21, 1), SORTING.at(28, 4)), "the main program"),
        (
            between(SORTING.at(25, 20), SORTING.at(25, 33)),
            "the text from '+' to the end of line 25",
        ),
        (
            Program("begin\ncase n of\n 1: a;\n 7: a\nend\nend.").at(4, 2, 4),
            "the case branch for '7'",
        ),
    ],
)
def test_roles_and_quotations_are_said(target, phrase):
    channels = ["line_numbers"] if "line 2" in phrase else []
    assert phrase in phrases(target, limit=12, channels=channels)


@pytest.mark.parametrize("channels", [[], ["line_numbers"]])
def test_the_cheapest_phrase_for_a_token_counts_no_further_than_four(channels):
    for token in SORTING.tokens:
        best = next(references(token, channels=channels))
        counts = [step.index or 0 for step in best.steps if step.selector != "number"]
        assert max(counts) <= 4, best


@pytest.mark.parametrize(
    ("text", "target", "arguable"),
    [
        ("write(a); writeln(b); write(c)", (1, 23), "the second 'write'"),
        ("a := 'do it';\nwhile b do c", (1, 3), "line with 'do'"),
        ("a := b { b }; c := b", (1, 20), "the third 'b'"),
        ("x := 1;\n\n\nend", (4, 1), "'end' after"),
        ("number := 10;\nend", (1, 11), "the number on"),
        ("x;\nwrite('%d of', n)", (2, 9, 1), "word 'd'"),
        ("a;\na;\ntotal := 1;\na;", (4, 3, 0), "the end of the line after"),
        (
            "begin\ncase a of x: f(1) end;\ncase b of x, y: g(1) end\nend.",
            (2, 16),
            "branch for 'x'",
        ),
        ("andl $0xf0, esp\nandl a, esp", (1, 11), "'andl $0'"),
    ],
)
def test_a_phrase_with_two_readings_is_not_said(text, target, arguable):
    assert [p for p in phrases(Program(text).at(*target), limit=500) if arguable in p] == []


def test_a_landmark_may_stand_in_the_next_line_and_is_a_step():
    found = {r.phrase: r for r in references(SORTING.at(16, 16), channels=["line_numbers"])}
    steps = found["the semicolon before 'else' on line 17"].steps
    assert [step.span.text for step in steps] == ["  else", "else", ";"]


@pytest.mark.parametrize(
    "name", ["on", "at", "after", "called", "column", "name", "Two", "Line", "The", "Main", "Sum"]
)
def test_a_routine_may_have_the_name_of_an_english_word(name):
    program = Program(f"procedure {name};\nbegin x end;\nprocedure Other;\nbegin x end;")
    target = program.find("x", nth=1)
    said = [phrase for phrase in phrases(target, channels=()) if "procedure" in phrase][:5]
    assert any(name in phrase for phrase in said)
    assert {resolve(program, phrase) for phrase in said} == {target}


def test_a_name_is_not_the_only_one_if_another_differs_only_in_case():
    program = Program("Scanner scanner = make();\nint x;", "java")
    assert "the 'scanner' on line 1" not in phrases(program.at(1, 9), limit=200)
    assert "the 'make' on line 1" in phrases(program.find("make"), limit=200)


def test_a_place_among_blanks_has_a_reference_on_a_line_that_has_the_word_space():
    program = Program("if x:\n    space = 1\ny = 2", "python")
    for column in range(1, 6):
        target = program.at(2, column, 0)
        assert resolve(program, next(references(target, channels=())).phrase) == target
