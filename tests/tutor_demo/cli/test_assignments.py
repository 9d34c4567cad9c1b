"""`msggen-tutor check --lesson`."""

import csv
import io
import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.tutor_demo.compiler.test_confinement import needs_bubblewrap
from tutor_demo.cli import main
from tutor_demo.course import judging
from tutor_demo.course.loading import built_in_course
from tutor_demo.course.translating import translated
from tutor_demo.locales import set_locale

pytestmark = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
RISK = "--risk-my-files-and-network"


def program(statements, uses=""):
    return f"{uses}var a, b: integer; f: text;\nbegin\n  readln(a, b);\n  {statements}\nend."


RIGHT = program("writeln('Area of shape 1: ', a * b, ' m2')")
COURSE = f'''[[lesson]]
name = "area"
title = "Area"
task = "Multiply."
program = ""
solution = """{program("write(a * b)")}"""
goal = '\\*'
tests = [{{ input = "3 4", numbers = [12] }}, {{ input = "2 2", numbers = [4] }}, {{ input = "0 1", numbers = [0] }}]
'''  # noqa: E501


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(files, *options, course=COURSE, lesson="area"):
        Path("course.toml").write_text(course, "utf-8")
        for name, text in files.items():
            Path("class", name).parent.mkdir(parents=True, exist_ok=True)
            Path("class", name).write_text(text, "utf-8")
        lessons = ["--lessons", "course.toml"] if course else []
        arguments = ["check", "class", *lessons, "--lesson", lesson, *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return check


def marks(result):
    rows = csv.DictReader(io.StringIO(result.stdout.removeprefix("\ufeff")))
    return {
        row["file"].removeprefix("class/"): (row["result"], row["tests_passed"], row["code"])
        for row in rows
    }


@needs_bubblewrap
def test_each_hand_in_gets_a_row(check, monkeypatch):
    monkeypatch.setattr(judging, "TIME_LIMIT", 1)
    files = {
        "ada.pas": RIGHT,
        "bo.pas": program("write(a + b * 1)"),
        "cy.pas": program("write(a * b) write"),
        "di.pas": program("while a = 0 do b := 1; write(a * b)"),
        "ed.pas": program("case a of 3: write(12); 2: write(4); 0: write(0) end"),
        "fay.pas": "",
    }
    result = check(files, "--csv")
    assert marks(result) == {
        "ada.pas": ("passed", "3", ""),
        "bo.pas": ("failed", "1", "wrong_output"),
        "cy.pas": ("failed", "0", "missing_semicolon"),
        "di.pas": ("failed", "2", "stopped"),
        "ed.pas": ("failed", "3", "goal_missed"),
        "fay.pas": ("unreadable", "", ""),
    }
    assert result.exit_code == 2


@needs_bubblewrap
def test_the_table_and_the_json_give_the_failures(check):
    assert check({"ada.pas": RIGHT}).exit_code == 0
    table = check({"bo.pas": program("write(a + b * 1)"), "cy.pas": program("write(a * b) write")})
    lines = [" ".join(line.split()) for line in table.stdout.splitlines()]
    assert {"passed 3 of 3 class/ada.pas", "not passed 1 of 3 wrong_output class/bo.pas"} < {*lines}
    assert (lines[-1], table.exit_code) == ("3 files: 2 not passed, 1 passed.", 1)
    rows = json.loads(check({}, "--json").stdout)
    assert [(Path(row["file"]).stem, row["code"]) for row in rows] == [
        ("bo", "wrong_output"),
        ("bo", "wrong_output"),
        ("cy", "missing_semicolon"),
    ]
    assert '"3 4"' in rows[0]["text"] and '"0 1"' in rows[1]["text"]


@needs_bubblewrap
def test_a_hand_in_has_its_own_units_and_includes_and_nothing_else(check, tmp_path):
    unit = "unit shapes; interface const one = 1; implementation end."
    opens = "{$I-} assign(f, '%s'); reset(f); if ioresult <> 0 then write(a * b)"
    files = {
        "ada/shapes.pas": unit,
        "ada/area.inc": "write(a * b * one)",
        "ada/main.pas": program("{$i area.inc} ; a := a * 1", "uses shapes; "),
        "bo.pas": RIGHT,
        "copies.pas": "{$i bo.pas} *",
        "course.pas": program(opens % (tmp_path / "course.toml")),
        "other.pas": program(opens % (tmp_path / "class" / "bo.pas")),
    }
    check({"bo.pas": RIGHT})
    Path("class/a_link.pas").symlink_to("bo.pas")
    Path("class/linked").symlink_to("ada")
    results = {name: row[:2] for name, row in marks(check(files, "--csv")).items()}
    assert results == {
        **dict.fromkeys(["ada/main.pas", "bo.pas", "course.pas", "other.pas"], ("passed", "3")),
        **dict.fromkeys(["a_link.pas", "linked"], ("unreadable", "")),
        "ada/shapes.pas": ("clean", ""),
        "copies.pas": ("failed", "0"),
    }


@needs_bubblewrap
@pytest.mark.parametrize("line", ["error x", "statement 1", "at x y msggen_program.pas"])
def test_a_program_that_writes_over_its_report_does_not_stop_the_others(check, line):
    forges = f"assign(f, paramstr(0) + '.report'); rewrite(f); writeln(f, '{line}'); close(f)"
    results = marks(check({"ada.pas": program(forges), "bo.pas": RIGHT}, "--csv"))
    assert (results["ada.pas"][0], results["bo.pas"][0]) == ("failed", "passed")


@needs_bubblewrap
def test_a_built_in_lesson_with_files_takes_a_program_in_any_locale(check):
    lesson = next(one for one in built_in_course().lessons if one.name == "files")
    set_locale("es")
    files = {"ada.pas": translated(lesson).solution, "bo.pas": lesson.solution}
    files["cy.pas"] = lesson.solution.replace("append", "rewrite")
    number = built_in_course().number_of(lesson)
    results = marks(check(files, "--csv", "--locale", "pt", course="", lesson=number))
    assert [row[2] for row in results.values()] == ["", "", "wrong_file"]


@pytest.mark.skipif(os.name != "posix", reason="the stand-in is a script")
@pytest.mark.parametrize("cause", ["is not installed", "no namespaces here"])
def test_with_no_confinement_nothing_runs_unless_the_teacher_takes_the_risk(
    check, tmp_path, monkeypatch, cause
):
    if cause == "is not installed":
        which = shutil.which
        monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))
    else:
        for name in ("bwrap", "setpriv"):
            (tmp_path / name).write_text(f"#!/bin/sh\necho {cause} >&2; exit 1")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    writes = program(f"assign(f, '{tmp_path}/ran'); rewrite(f); close(f); write(a * b)")
    refused = check({"ada.pas": writes})
    assert refused.exit_code == 2 and cause in refused.stderr and RISK in refused.stderr
    assert not Path("ran").exists()
    risked = check({}, RISK)
    assert risked.exit_code == 0 and "your rights" in risked.stderr and Path("ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name = "area"', 'name = "size"', "Choose one of size"),
        ("[12]", "[13]", "does not pass"),
        ("tests =", "# tests =", "needs tests"),
        ("write(a * b)", "randomize; write(a * b + random(50) * 0, ' ')", None),
    ],
)
def test_a_lesson_must_be_fit_to_mark_by(check, old, new, cause):
    result = check({"ada.pas": RIGHT}, RISK, course=COURSE.replace(old, new))
    assert (result.exit_code == 2 and cause in result.stderr) if cause else result.exit_code == 0


def test_a_solution_whose_output_varies_marks_nobody(check):
    course = COURSE.replace(", numbers = [0]", "").replace(
        "write(", "randomize; write(random(9):2, ' ', "
    )
    result = check({"ada.pas": RIGHT}, RISK, course=course)
    assert result.exit_code == 2 and "each time" in result.stderr


def test_the_printing_statement_is_sought_for_one_file_and_for_json_but_not_for_a_class(check):
    wrong, said = program("write(a + b * 1)"), "It printed line 1"
    assert said in check({"bo.pas": wrong}, RISK).stdout
    assert said not in check({"ada.pas": RIGHT}, RISK).stdout
    assert said in check({}, RISK, "--json").stdout
