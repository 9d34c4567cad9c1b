"""What the full grammar promises: never wrong, never arguable, and phrases that a teacher says."""

import re
import textwrap
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import Program, references, resolve
from msggen.english.vocabulary import LINK_WORDS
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
            assert all(a.span != b.span for a, b in pairwise(reference.steps))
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
        for reference in islice(references(target, channels=["line_numbers"]), 40):
            scope = SORTING.span(0, len(SORT.rstrip()))
            for step in reference.steps:
                if not (step.span.start <= target.start and target.end <= step.span.end):
                    break  # a landmark
                pattern = PLAIN_COUNTS.get(step.noun)
                if step.selector.startswith("name"):
                    name = step.span.text
                    pattern = rf"(?i)\b{name}\b" if name.isalnum() else re.escape(name)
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
        ("{ I don't know a b c d }", "know", "(third|fourth) word", "the word 'know' in line 2"),
        (
            "a('x;y'); b; c; d;",
            "; b",
            "(first|second) semicolon",
            "the semicolon before 'b' in line 2",
        ),
        ("a; { b; }", "; {", "(last )?semicolon in line", "the first semicolon in line 2"),
        ("a := b:1", ":1", "(first |second )?colon in line", "the colon after 'b' in line 2"),
        ("\ta, b", ",", "comma at column", "the comma in line 2"),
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
    assert "the text from 'begin' in line 1 to the string in line 2" in said
    assert "the text from 'begin' to the string in line 2" not in said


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
        (SORTING.at(16, 16), "the semicolon in line 16"),
        (SORTING.at(26, 18), "the first comma in line 26"),
        (SORTING.at(25, 32), "the last 'i' in line 25"),
        (SORTING.at(26, 20), "the string in line 26"),
        (SORTING.at(22, 3), "the comment in line 22"),
        (SORTING.at(23, 17), "the number '10' in line 23"),
        (SORTING.at(15, 8), "the operator '>' in line 15"),
        (SORTING.at(18, 16, 0), "the end of line 18"),
        (SORTING.at(15, 12, 0), "the place just before 'then' in line 15"),
        (between(SORTING.line(2), SORTING.line(4)), "lines 2 to 4"),
        (between(SORTING.line(6), SORTING.line(11)), "procedure Swap"),
        (between(SORTING.at(23, 3), SORTING.line(27)), "the loop that starts in line 23"),
        (between(SORTING.at(10, 14), SORTING.at(10, 19)), "the second statement in line 10"),
        (between(SORTING.at(15, 6), SORTING.at(15, 10)), "the part of line 15 from 'a' to 'b'"),
    ],
)
def test_a_teachers_phrase_is_among_the_cheapest(target, phrase):
    assert phrase in phrases(target, limit=3)


def test_a_landmark_may_stand_in_the_next_line_and_is_a_step():
    found = {r.phrase: r for r in references(SORTING.at(16, 16), channels=["line_numbers"])}
    steps = found["the semicolon before 'else' in line 17"].steps
    assert [step.span.text for step in steps] == ["  else", "else", ";"]


@pytest.mark.parametrize("name", [*sorted(LINK_WORDS - {"of", "in", "to", "with"}), "Line", "The"])
def test_a_routine_may_have_the_name_of_an_english_word(name):
    program = Program(f"procedure {name};\nbegin x end;\nprocedure Other;\nbegin x end;")
    target = program.find("x", nth=1)
    said = [phrase for phrase in phrases(target, channels=()) if "procedure" in phrase][:5]
    assert any(name in phrase for phrase in said)
    assert {resolve(program, phrase) for phrase in said} == {target}
