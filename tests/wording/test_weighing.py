"""What the ranker must get right on programs that it was not fitted to."""

import pytest

from msggen import AmbiguousPlaceError, Error, PlaceError, Program, resolve

PAINT = Program("""\
program Walls;
var north, east, south: integer;
procedure Dry;
begin
  writeln('wait')
end;
begin
  writeln(north, east, south);
  south := 3;
  clrscr;
  for north := 1 to 2 do Dry
end.
""")
SPLIT = Program(
    """\
import re
sizes = [8, 13, 21]
class Box:
    def __init__(self):
        '''Start empty.'''
        self.load = 0
def cut(xs):
    try:
        show("x", depth=6)
    except KeyError:
        print(min(len(x) for x in xs))
    half = len(xs) // 2
    words = [w for w in xs if re.match("a+", w)]
    return cut(xs[:half])
""",
    "python",
)
NESTED = Program(
    "const page = () => {\n  const row = () => {\n    go();\n  };\n  if (a) { row(); }\n};",
    "javascript",
)
TWICE = Program(
    "class T {\n  int tax(int a) { return a; }\n  int tax(int a, int b) { return b; }\n}", "java"
)


def likeliest(program, phrase):
    try:
        return resolve(program, phrase)
    except AmbiguousPlaceError as error:
        return error.candidates[0]


@pytest.mark.parametrize(
    ("program", "phrase", "text"),
    [
        (PAINT, "the last two words on line 2", "south: integer"),
        (PAINT, "the first two arguments on line 8", "north, east"),
        (PAINT, "words two to four on line 2", "north, east, south"),
        (PAINT, "from south to north on line 2", "north, east, south"),
        (PAINT, "the semicolen on line 9", ";"),
        (PAINT, "the body of Dry", "begin\n  writeln('wait')\nend"),
        (SPLIT, "the value of depth", "6"),
        (SPLIT, "the last element of sizes", "21"),
        (SPLIT, "the except clause", "except KeyError:\n        print(min(len(x) for x in xs))"),
        (SPLIT, "the recursive call", "cut(xs[:half])"),
        (SPLIT, "the regex", '"a+"'),
        (SPLIT, "the docstring", "'''Start empty.'''"),
        (SPLIT, "the comprehension on line 13", '[w for w in xs if re.match("a+", w)]'),
        (NESTED, "inside the braces on line 5", "row();"),
        (NESTED, "the body of row", "{\n    go();\n  }"),
    ],
)
def test_a_plain_phrase_is_answered(program, phrase, text):
    assert resolve(program, phrase).text == text


@pytest.mark.parametrize(
    ("program", "phrase", "line"),
    [
        (PAINT, "Well, can you spot the word east in the writeln?", 8),
        (PAINT, "that odd semicolon sitting on line 10, I reckon", 10),
        (SPLIT, "where it works out the middle", 12),
        (SPLIT, "the constructor", 4),
        (SPLIT, "the field", 6),
        (SPLIT, "the import", 1),
        (SPLIT, "the calculation", 12),
        (TWICE, "the method tax with two parameters", 3),
    ],
)
def test_the_right_line_comes_first(program, phrase, line):
    assert likeliest(program, phrase).line == line


@pytest.mark.parametrize(
    "phrase",
    ["the empty string on line 5", "the line that declares clrscr", "the east on line 9"],
)
def test_what_is_not_there_is_never_given(phrase):
    with pytest.raises(Error):
        resolve(PAINT, phrase)


def test_a_line_may_be_said_digit_by_digit():
    program = Program("x := 5;\n" * 60)
    assert likeliest(program, "line five five").line == 55


def test_the_last_of_very_many_is_the_last():
    program = Program("total := total + 1;\n" * 500)
    assert resolve(program, "the total, the last one") == program.at(500, 10)


def test_no_place_is_sure_when_only_some_could_be_tried():
    program = Program("total := 1;\n" * 2000 + "f(total, 2);\n" * 2)
    with pytest.raises(PlaceError):
        resolve(program, "the comma after 'total'")


def test_at_most_three_doubtful_places_are_offered():
    with pytest.raises(AmbiguousPlaceError) as raised:
        resolve(PAINT, "where something gets shown")
    assert 1 <= len(raised.value.candidates) <= 3


def test_a_bare_generator_is_the_argument_of_its_call():
    assert likeliest(SPLIT, "the argument of min").text == "len(x) for x in xs"


def test_a_decimal_is_no_number_with_thousands():
    program = Program("pi := 3.141; a := 3;\nb := 3141")
    assert resolve(program, "the number 3.141 on line 1").text == "3.141"
