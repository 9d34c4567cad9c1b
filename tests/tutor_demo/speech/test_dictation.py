"""Code that has been spoken can be typed back from its words."""

import pytest

from msggen import Code, Program
from tutor_demo.course.loading import built_in_course
from tutor_demo.speech.dictation import dictated
from tutor_demo.speech.names import Names

PROGRAM = Program("var TopMark, times, a, b: integer; begin end.")


def tokens(text):
    return [t.text if t.kind == "string" else t.text.lower() for t in Program(text).tokens]


def test_every_line_of_every_solution_can_be_typed_back_from_its_words():
    for lesson in built_in_course().lessons:
        names = Names(Program(lesson.solution))
        for line in lesson.solution.splitlines():
            if "{" not in line:
                words = " ".join(Code(line).words).lower()
                assert tokens(dictated(words, names)) == tokens(line), words


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("top mark becomes twenty one semicolon", "TopMark := 21;"),
        ("write line open bracket a comma b close bracket", "writeln(a, b)"),
        ("a less than or equal to one hundred and five", "a <= 105"),
        ("times star 2", "times * 2"),
        ("quote capital three times colon space quote", "'Three times: '"),
        ("quote it quote quote s quote", "'it''s'"),
        ("one point seven five", "1.75"),
        ("greater than sign", ">"),
        ("if open paren a", "if (a"),
    ],
)
def test_dictation_gives_tidy_pascal(words, code):
    assert dictated(words, Names(PROGRAM)) == code
