"""A teacher's own course."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen import Store, default_store
from tutor_demo.cli import main
from tutor_demo.course.lessons import BUILT_IN
from tutor_demo.course.loading import CourseFiles, built_in_course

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
PASS = "check\nfix\nfix\ncheck\n"
SHORT = OLD_COURSE.replace("statements", "one")


def passes():
    report = json.loads(CliRunner().invoke(main, ["class", "--json"]).stdout)
    return {row["course"]: row["passed"] for row in report["learners"]}


def check_course(path):
    return CliRunner().invoke(main, ["check-course", str(path)], catch_exceptions=False)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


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
        ('output = "10"', 'pattern = "("', 26, "regular expression"),
        ('output = "10"', "numbers = [nan]", 26, "not a number"),
        ('output = "10"', 'numbers = ["10"]', 26, "a number"),
        ('output = "10"', 'contains = "10"', 26, "a list"),
        ('output = "10"', 'contains = [" "]', 26, "empty"),
        pytest.param('output = "10"', "numbers = [11]", 26, "11", marks=needs_fpc),
        pytest.param('"10"', '"25"', 26, '"25"', marks=needs_fpc),
        pytest.param("n * 2", "2 div (5 - n) + 2", 21, "zero", marks=needs_fpc),
    ],
)
def test_a_fault_is_named_with_its_line(path, old, new, line, cause):
    path.write_text(COURSE.replace(old, new), "utf-8")
    result = check_course(path)
    assert result.exit_code == 2
    assert f"mine.toml:{line}: " in result.stderr
    assert cause in result.stderr


def test_a_fault_is_told_in_the_teachers_language(path):
    write(path, COURSE.replace('input = "5"', "input = 5"))
    result = CliRunner().invoke(main, ["check-course", str(path), "--locale", "es"])
    assert 'mine.toml:26: "input" lleva texto entre comillas.' in result.stderr


@needs_fpc
@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (SHORT.replace("missing_semicolon", "no_such_code"), 7, '"missing_semicolon"'),
        (SHORT.replace("missing_semicolon", "missing_comma"), 7, '"missing_semicolon"'),
        (COURSE.replace("writeln('Olá')", "randomize; write(random(6))"), 6, "each time"),
        (
            COURSE.replace("begin writeln('Olá')", "uses sysutils; begin write(TimeToStr(now))"),
            6,
            "each time",
        ),
    ],
)
def test_a_flaw_fails_the_check_and_the_course_still_loads(path, text, place, cause):
    result = check_course(write(path, text))
    assert result.exit_code == 2 and f"mine.toml:{place}: " in result.stderr
    taken = take(path)
    assert taken.exit_code == 0 and "Lesson 1 of" in taken.stdout
    assert cause in result.stderr and cause in taken.stderr


@needs_fpc
def test_random_output_that_a_pattern_fits_and_the_code_of_a_failed_test_are_no_flaws(path):
    dice = "randomize; write(random(6) + 1) end.\"\ntests = [{ pattern = '^[1-6]$' }]"
    logic = SHORT.replace("write(1) write", "write(0); write").replace('"(1)"', '"(0);"')
    logic = logic.replace("missing_semicolon", "wrong_output")
    write(path, COURSE.replace("writeln('Olá') end.\"", dice) + logic)
    assert "no faults" in check_course(path).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_course_reads_the_same_as_windows_saves_it(path, encoding):
    lessons = CourseFiles(path).lessons
    path.write_text(COURSE, encoding, newline="\r\n")
    assert CourseFiles(path).lessons == lessons


def test_a_course_file_of_version_0_1_works_and_keeps_its_progress(tmp_path):
    path = tmp_path / "course.toml"
    path.write_text(OLD_COURSE)
    assert "Well done" in take(path, PASS).stdout
    assert list(passes()) == [BUILT_IN]


def test_the_example_in_the_manual_is_a_sound_course(path):
    page = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text("utf-8")
    path.write_text("\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)), "utf-8")
    assert take(path).exit_code == 0


@pytest.mark.parametrize("status", [pytest.param(0, marks=needs_fpc), 3])
def test_a_course_is_checked_with_no_store(path, status, monkeypatch):
    if status:
        monkeypatch.setattr("tutor_demo.course.loading.compiler_available", lambda: False)
    result = check_course(path)
    assert (result.exit_code, "no faults" in result.stdout) == (status, not status)
    assert not default_store().exists()


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_folder_gives_its_visible_files_and_no_pipe_is_waited_for(path):
    write(path.with_name("._mine.toml"), "\0")
    write(path.with_name("next.TOML"), SHORT)
    names = [lesson.name for lesson in CourseFiles(path.parent).lessons]
    assert names == ["hello", "twice", "one"]
    os.mkfifo(path.with_name("pipe.toml"))
    assert "pipe.toml: it is not a plain file" in check_course(path.parent).stderr


def test_folders_whose_names_differ_after_a_dot_keep_their_own_progress(tmp_path):
    for name, typed in (("unit1", PASS), ("unit1.1", PASS), ("unit1.2", "")):
        said = take(write(tmp_path / name / "a.toml", SHORT).parent, typed).stdout
        assert "Lesson 1 of 1: Semicolons." in said
    assert passes() == {"unit1": ["1"], "unit1.1": ["1"], "unit1.2": []}


def test_files_of_one_name_are_one_course_only_if_they_share_a_place_or_a_task(tmp_path):
    first = write(tmp_path / "week1" / "course.toml", SHORT)
    take(first, PASS)
    take(write(tmp_path / "week2" / "course.toml", SHORT.replace("Mend it", "Another task")))
    reworded = SHORT.replace("Mend it", "Repair it")
    take(write(first, reworded))
    take(write(tmp_path / "moved" / "course.toml", reworded))
    assert passes() == {"course": ["1"], "week2/course": []}


def test_what_version_0_2_kept_under_a_short_name_goes_on_in_each_course(tmp_path):
    lessons = {"one": {"passed": True, "tries": 1, "mistakes": {"missing_semicolon": 1}}}
    with Store(default_store()) as store:
        store.put("default", "tutor/progress", {"unit1": {"current": "two", "lessons": lessons}})
        store.put("default", "tutor/work/unit1/two", "{ mine }")
    take(write(tmp_path / "unit1.1" / "a.toml", SHORT).parent)
    second = write(tmp_path / "unit1.2" / "a.toml", SHORT.replace('"one"', '"two"')).parent
    assert "1: { mine }" in take(second, "read\nreplace 1 { newer }\nquit\n").stdout
    assert "1: { newer }" in take(second, "read\n").stdout
    assert passes() == {"unit1": [], "unit1.1": ["1"], "unit1.2": []}
    report = json.loads(CliRunner().invoke(main, ["class", "--json"]).stdout)
    assert [row["times"] for row in report["mistakes"]] == [1]
