"""A teacher's own course."""

import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tutor_demo.cli import main
from tutor_demo.course.loading import BUILT_IN, CourseFiles, built_in_course

needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
COURSE = '''[[lesson]]
name = "hello"
title = "Hello"
task = "Greet me."
program = "begin end."
solution = "begin writeln('Olá') end."

[[lesson]]
name = "twice"
title = "Twice"
teaching = """
[[lesson]]
title = "This is only text"
"""
task = "Double a number."
program = "begin end."
solution = """
var n: integer;
begin
  readln(n);
  writeln(n * 2)
end.
"""
tests = [
  { input = "1", output = "2" },
  { input = "5", output = "10" },
]
'''
# The format of version 0.1.
OLD_COURSE = """[[lesson]]
name = "statements"
title = "Semicolons"
teaching = "Text."
task = "Mend it."
program = "begin write(1) write(2) end."
mistakes = [{ code = "missing_semicolon", wrong = "(1)", right = "(1);" }]
goal = "write"
goal_missed = "Keep write."
"""


def take(path, typed=""):
    arguments = ["--plain", "--lessons", str(path)]
    return CliRunner().invoke(main, arguments, typed, catch_exceptions=False)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.toml").write_text(COURSE, "utf-8")
    return tmp_path / "mine.toml"


def test_the_built_in_course_has_no_fault():
    CourseFiles(Path(__file__).parents[3] / "tutor_demo" / "course" / "pascal").check_lessons()


def test_the_lessons_of_version_0_1_keep_their_names_and_numbers():
    course = built_in_course()
    names = "statements strings assignment names types input if conditions for while case arrays"
    numbered = {course.number_of(lesson): lesson.name for lesson in course.lessons}
    old = [*names.split(), "procedures", "functions", "records"]
    assert [numbered[str(number)] for number in range(1, 16)] == old


@needs_fpc
def test_a_teachers_course_is_checked_once_and_keeps_its_own_progress(path):
    first = take(path, "replace 1 begin write('Olá') end.\ncheck\n")
    assert "The course has no faults" in first.stderr
    assert "Well done" in first.stdout
    second = take(path)
    assert (second.stderr, "Lesson 2 of 2" in second.stdout) == ("", True)
    assert "Lesson 1 of" in CliRunner().invoke(main, ["--plain"]).stdout
    path.write_text(COURSE.replace('"10"', '"11"'), "utf-8")
    assert take(path).exit_code == 2


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('title = "Twice"', "title = Twice", 10, "TOML"),
        ('title = "Twice"', "title = “Twice”", 10, "TOML"),
        ('title = "Twice"', 'titel = "Twice"', 10, "titel"),
        ('title = "Twice"', 'title = " "', 10, "empty"),
        ('task = "Double a number."', "", 8, "task"),
        ('name = "twice"', 'name = "hello"', 9, "earlier lesson"),
        ('input = "5"', "input = 5", 26, "text in quotes"),
        ("solution = \"begin writeln('Olá') end.\"", "", 1, "solution"),
        ("writeln(n * 2)", "writeln(m * 2)", 21, "has a mistake"),
        ('input = "5"', 'change = { "n + 1" = "n" }', 26, "n + 1"),
        ('input = "5"', 'files = { "../x" = "" }', 26, "../x"),
        ('task = "Greet me."', 'task = "Greet me."\ngoal = "("', 5, "regular expression"),
        ('task = "Greet me."', 'task = "Greet me."\ngoal = "while"', 5, "goal"),
        pytest.param('"10"', '"25"', 26, '"25"', marks=needs_fpc),
        pytest.param("n * 2", "2 div (5 - n) + 2", 21, "zero", marks=needs_fpc),
    ],
)
def test_a_fault_is_named_with_its_line(path, old, new, line, cause):
    path.write_text(COURSE.replace(old, new), "utf-8")
    result = take(path)
    assert result.exit_code == 2
    assert f"mine.toml:{line}: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_course_reads_the_same_as_windows_saves_it(path, encoding):
    lessons = CourseFiles(path).course.lessons
    path.write_text(COURSE, encoding, newline="\r\n")
    assert CourseFiles(path).course.lessons == lessons


def test_a_course_file_of_version_0_1_works_and_keeps_its_progress(tmp_path):
    path = tmp_path / "course.toml"
    path.write_text(OLD_COURSE)
    assert CourseFiles(path).course.name == BUILT_IN
    assert "Well done" in take(path, "check\nfix\nfix\ncheck\n").stdout


def test_the_example_in_the_manual_is_a_sound_course(path):
    page = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text("utf-8")
    path.write_text("\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)), "utf-8")
    assert take(path).exit_code == 0
