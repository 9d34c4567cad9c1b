import os
import subprocess
import sys
from subprocess import PIPE, STDOUT

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import (
    AmbiguousPlaceError,
    Error,
    LimitError,
    Mark,
    PhraseError,
    Program,
    UsageError,
    resolve,
)
from tests.samples import HELLO, SORT

SORTING = Program(SORT)


@pytest.mark.parametrize(
    ("phrase", "line", "column", "text"),
    [
        ("the second word of the fourth line", 4, 6, "total"),
        ("SECOND WORD OF LINE 4", 4, 6, "total"),
        ("2nd word in line 4.", 4, 6, "total"),
        ("second word on 4th line", 4, 6, "total"),
        ("word 2 of line four", 4, 6, "total"),
        ("line 4, word 2", 4, 6, "total"),
        ("line 4, second word", 4, 6, "total"),
        ("in line 4, the second word", 4, 6, "total"),
        ("second to last word of line 4", 4, 6, "total"),
        ("the second-to-last word of line 4", 4, 6, "total"),
        ("second last word of line 4", 4, 6, "total"),
        ("next to last word of line 4", 4, 6, "total"),
        ("second word from the end of line 4", 4, 6, "total"),
        ("second from last word of line 4", 4, 6, "total"),
        ("the word total in line 4", 4, 6, "total"),
        ('"TOTAL" on line 4', 4, 6, "total"),
        ("the word ‘total’ in line 4", 4, 6, "total"),
        ("the first total", 4, 6, "total"),
        ("the word after 'i' in line 4", 4, 6, "total"),
        ("the word at column 8 of line 4", 4, 6, "total"),
        ("line 4 column 6", 4, 6, "t"),
        ("first word of the twenty-fifth line", 25, 5, "total"),
        ("the 'a' in line 15", 15, 6, "a"),
        ("the word end in line 11", 11, 1, "end"),
        ("the 3 in line 26", 26, 48, "3"),
        ("the number 10 in line 23", 23, 17, "10"),
        ("the := in line 23", 23, 9, ":="),
        ("the comma after 'total'", 26, 18, ","),
        ("the semicolon before 'else' in line 17", 16, 16, ";"),
        ("the semicolon before else", 16, 16, ";"),
        ("the ';' before 'else'", 16, 16, ";"),
        ("the semicolon at the end of line 16", 16, 16, ";"),
        ("the first semicolon in line 26", 26, 28, ";"),
        ("the last keyword in line 23", 23, 20, "do"),
        ("the second identifier of procedure swap", 6, 20, "a"),
        ("the third argument of 'writeln'", 26, 38, "Larger(i, 3)"),
        ("the parentheses in line 13", 13, 16, "(a, b: integer)"),
        ("the first statement of the loop", 25, 5, "total := total + data[i] * i"),
        ("the string 'so far'", 26, 20, "' so far; go on'"),
        ("the line with 'else'", 17, 1, "  else"),
        ("the last line", 28, 1, "end."),
        ("lines 11 to 12", 11, 1, "end;\n"),
        ("lines 11-12", 11, 1, "end;\n"),
        ("from 'if' to 'then'", 15, 3, "if a > b then"),
        ("just before 'then'", 15, 12, ""),
        ("after 'then'", 15, 16, ""),
        ("end of line 18", 18, 16, ""),
        ("the beginning of line 18", 18, 1, ""),
        ("the end of the program", 28, 5, ""),
        ("the end of the file", 29, 1, ""),
        ("word 2, line 4", 4, 6, "total"),
        ("word 2 line 4", 4, 6, "total"),
        ("the second word of line number 4", 4, 6, "total"),
        ("4:7", 4, 6, "total"),
        ("on line 4, the comma after i", 4, 4, ","),
        ("the , in line 4", 4, 4, ","),
        ("the . in line 28", 28, 4, "."),
        ("the first letter of line 4", 4, 3, "i"),
        ("the second character 'n' in line 13", 13, 8, "n"),
        ("the plus sign in line 25", 25, 20, "+"),
        ("the word at the end of line 4", 4, 13, "integer"),
        ("the second word after 'for'", 23, 14, "to"),
        ("the last semicolon before 'else'", 16, 16, ";"),
        ("the line above line 12", 11, 1, "end;"),
        ("line 11 in procedure Swap", 11, 1, "end;"),
        ("line 2 of procedure Swap", 7, 1, "var"),
        ("line 11 to 12", 11, 1, "end;\n"),
        ("from line 11 to 12", 11, 1, "end;\n"),
        ("line 11 to line 12", 11, 1, "end;\n"),
        ("from 'a' to 'b' in line 15", 15, 6, "a > b"),
        ("the first word of the for loop", 23, 3, "for"),
        ("the operator in the first line of the if statement", 15, 8, ">"),
    ],
)
def test_what_people_type_is_understood(phrase, line, column, text):
    span = resolve(SORTING, phrase)
    assert (span.line, span.column, span.text) == (line, column, text)


def test_form_feed_does_not_start_a_line():
    program = Program("begin\f\n  halt\nend.")
    assert resolve(program, "the first word of the second line").text == "halt"


def test_blanks_at_the_end_change_no_count():
    program = Program("begin  \nend.  \n\n  \n")
    assert resolve(program, "the last character of the last line").text == "."
    assert resolve(program, "the seventh character").text == "e"
    assert resolve(program, "the end of line 1").start == 5
    assert resolve(program, "line 4").text == "  "


def test_the_previous_place_and_the_marks_are_used():
    previous = SORTING.at(4, 3)
    assert resolve(SORTING, "the next word", previous=previous).text == "total"
    assert resolve(SORTING, "the last word of the same line", previous=previous).text == "integer"
    assert resolve(SORTING, "the blinking word", [Mark("blink", previous)]) == previous


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("the fifth word of line 3", "line 3 has only 3 words"),
        ("line 9", "the program has only 4 lines"),
        ("line 0", "starts at 1"),
        ("the comma in line 2", "no comma in line 2"),
        ("the word 'world'", 'no word "world"'),
        ("the word before 'program'", "no word just before"),
        ("the highlighted word", "Nothing is marked"),
        ("the next word", "spoken of before"),
        ("lines 3 to 2", "backwards"),
        ("procedure Swap", "no procedure Swap"),
        ("column 3", "which line"),
    ],
)
def test_a_phrase_with_no_referent_says_why(phrase, cause):
    with pytest.raises(Error, match=cause):
        resolve(Program(HELLO), phrase)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("if a then\n  b := 1;\nc;", "the semicolon after 'then' in line 1"),
        ("a;\nb := 1\nelse c", "the semicolon before 'else' in line 3"),
        ("x := 1; y := 2", "the semicolon at the end of line 1"),
        ("x := 1", "the number at the start of line 1"),
        ("x := 3.14", "the number 14"),
        ("x := 7\n", "the number 007"),
        ("x;\nprocedure P;\nbegin\n y;\nend;", "line 3 in procedure P"),
        ("readln(n)", "the character 'n'"),
        ("x := 3\n", "3"),
    ],
)
def test_a_place_that_is_merely_near_the_phrase_is_not_given(text, phrase):
    with pytest.raises(Error):
        resolve(Program(text), phrase)


@pytest.mark.parametrize("given", [{"marks": None}, {"marks": [{}]}, {"previous": "line 3"}])
def test_arguments_of_the_wrong_kind_are_refused(given):
    with pytest.raises(UsageError):
        resolve(SORTING, "line 1", **given)


def test_a_phrase_with_several_referents_lists_them():
    with pytest.raises(AmbiguousPlaceError, match=r"2 places \(1:11, 3:26\)"):
        resolve(Program(HELLO), "the semicolon")


@pytest.mark.parametrize("phrase", ["", "the", "no thanks", "§"])
def test_other_words_get_an_example(phrase):
    with pytest.raises(PhraseError, match="Try"):
        resolve(SORTING, phrase)


def test_a_phrase_past_the_limit_is_refused_and_one_below_it_is_read():
    with pytest.raises(LimitError):
        resolve(SORTING, "word after " * 100 + "line 1")
    assert resolve(SORTING, "the place just after " * 20 + "line 1").start == 13


WORDS = """the first 2nd 0th last word line lines character blank region place argument statement
procedure Swap of in after before just from to part with end start program file column at 3 99 'i'
';' 'zz' highlighted arrow same next previous only that starts
, . 3.14 4:7 for loop above plus sign İn ſecond ٣"""


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_words_give_a_span_or_a_clear_error(phrase):
    place = SORTING.at(4, 3)
    try:
        assert resolve(SORTING, phrase, [Mark("highlight", place)], place).program is SORTING
    except Error as error:
        assert str(error).endswith((".", "?"))


def test_a_phrase_gets_the_same_answer_in_every_process(tmp_path):
    path = tmp_path / "a.pas"
    path.write_text("var n: integer;\nbegin\n  writeln(n)\nend.\n")
    command = [sys.executable, "-m", "msggen", "resolve", path, "n in the var section on line 3"]
    answers = set()
    for seed in "12345678":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        answers.add(subprocess.run(command, stdout=PIPE, stderr=STDOUT, env=environment).stdout)
    [answer] = answers
    assert answer
