"""A trace as a student meets it: the table, stepping, and a failed lesson test."""

import json

import pytest
from click.testing import CliRunner

from msggen import Program
from tutor_demo.cli import main
from tutor_demo.compiler import compiler_available
from tutor_demo.course.judging import judge
from tutor_demo.course.lessons import Lesson
from tutor_demo.course.lessons import Test as LessonTest

pytestmark = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")
DOUBLE = """var n, i: integer;
begin
  n := 3;
  for i := 1 to 2 do
    n := n * 2;
  write('n is ');
  writeln(n)
end.
"""


@pytest.fixture
def command(tmp_path):
    def give(*words, typed="", text=DOUBLE):
        (tmp_path / "double.pas").write_text(text)
        words = [str(tmp_path / "double.pas") if word == "FILE" else word for word in words]
        return CliRunner().invoke(main, words, typed, catch_exceptions=False)

    return give


def test_the_table_has_a_column_for_each_variable(command):
    assert command("run", "FILE", "--trace").stdout.splitlines()[1:6] == [
        "Step  Line  Statement        n   i  Result",
        "1     3     n := 3           3",
        "2     4     for i := 1 to 2      1",
        "3     5     n := n * 2       6",
        "4     4     for i := 1 to 2      2",
    ]


def test_json_has_the_line_and_the_changes_of_each_step(command):
    result = json.loads(command("run", "FILE", "--trace", "--json").stdout)
    assert result["output"].strip() == "n is 12"
    assert result["trace"][2] == {"line": 5, "values": {"n": "6"}}
    assert (len(result["trace"]), result["trace_gap"]) == (8, None)


def test_a_run_that_cannot_be_traced_says_so(command):
    result = command("run", "FILE", "--trace", "--json", text="{$B+}" + DOUBLE)
    assert (result.exit_code, json.loads(result.stdout)["trace"]) == (0, None)
    assert "could not record" in result.stderr


@pytest.mark.parametrize(
    ("locale", "typed", "said"),
    [
        ("en", "step", "Run your program first"),
        ("en", "run\nstep\n\nnext", 'Step 3 of 8, on line 5:\n    n := n * 2\n"n" is now 6.'),
        ("en", "run\nstep\nlast\nback\nback", "The loop ends."),
        ("en", "run\nstep\nstep 5", '"n" is now 12.'),
        ("en", "run\nstep\nvalues", '"n" is 3.\n"i" has no value yet.'),
        ("en", "run\nstep\nreplace 3 n := 4;\nstep\nundo", "Run your program first"),
        ("es", "ejecutar\npaso\nsiguiente", '"i" ahora vale 1.'),
        ("pt", "executar\npasso\núltimo", "Este é o último passo."),
    ],
)
def test_the_plain_mode_steps(command, locale, typed, said):
    assert said in command("FILE", "--plain", "--locale", locale, typed=f"{typed}\n").stdout


def test_the_screen_marks_the_step_and_has_the_values_beside_it(editor):
    terminal = editor(DOUBLE)
    terminal.press("f5", for_work=False)
    terminal.pause(0.1, for_work=False)
    while not terminal.session.last_run:
        terminal.pause(0.05, for_work=False)
    terminal.press("enter", "c-u", "right", "down", "right", "left")
    assert "".join(cell for *_, cell in terminal.styled("highlight")) == "n := n * 2"
    assert terminal.rows[1].endswith("*n = 6") and terminal.rows[2].endswith(" i = 1")
    terminal.press("escape", "right")
    assert not terminal.styled("highlight") and "n = 6" not in terminal.words
    assert terminal.session.draft.place.column == 6


@pytest.mark.parametrize(
    ("wanted", "place", "said"),
    [
        ({"output": "n is 24"}, "writeln(n)", 'It printed line 1 of the output. "n" was 12.'),
        ({"output": "N is 12"}, "write('n is ')", "It printed line 1 of the output."),
        ({"numbers": (24,)}, "writeln(n)", '"n" was 12.'),
        ({"output": "n is 5", "change": {"3": "  10"}}, "writeln(n)", '"n" was 40.'),
    ],
)
def test_a_failed_test_points_at_the_statement_that_printed_the_wrong_line(wanted, place, said):
    lesson = Lesson(
        name="a",
        title="A",
        task="",
        program="",
        solution="begin end.",
        tests=(LessonTest(**wanted),),
    )
    printer = judge(lesson, Program(DOUBLE)).printer
    assert (printer.span.text, printer.span.program.text) == (place, DOUBLE)
    assert printer.explanation.endswith(said)


def test_a_wrong_number_is_laid_to_its_statement_and_not_to_the_last():
    lesson = Lesson("a", "A", "Do it.", "", tests=(LessonTest(numbers=(7,)),))
    program = Program("begin write(2 + 3); writeln(' m2'); writeln('Bye') end.")
    assert judge(lesson, program).printer.span.text == "write(2 + 3)"


def test_the_course_marks_that_statement_and_steps_through_the_failed_test(course):
    terminal = course()
    terminal.press("enter")
    terminal.rewrite(DOUBLE)
    terminal.press("f2")
    assert "".join(cell for *_, cell in terminal.styled("highlight")) == "write('n is ')"
    assert "It printed line 1 of the output." in terminal.words
    terminal.press("c-u")
    assert "Step 1 of 8" in terminal.words
