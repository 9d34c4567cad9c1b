"""`msggen-tutor run`, with the real compiler."""

import json
import signal
import subprocess
import sys

import pytest

from tutor_demo.compiler import compiler_available

pytestmark = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")
COMMAND = [sys.executable, "-m", "tutor_demo", "run"]
DIVIDE = "var a, b: integer;\nbegin\n  readln(a, b); write('= ');\n  writeln(a div b)\nend."
ENDLESS = "begin\n  writeln('ready'); flush(output);\n  while true do begin end\nend."


@pytest.fixture
def run(tmp_path):
    def run(text, *options, typed=""):
        (tmp_path / "mine.pas").write_text(text)
        command = [*COMMAND, "mine.pas", *options]
        return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=tmp_path)

    return run


def test_a_program_gets_standard_input_and_nothing_is_added_to_its_output(run):
    done = run(DIVIDE, typed="8 2\n")
    assert (done.stdout, done.stderr, done.returncode) == ("= 4\n", "", 0)
    as_json = json.loads(run(DIVIDE, "--json", typed="8 2\n").stdout)
    assert as_json == {"output": "= 4\n", "exit_code": 0, "finding": None}


def test_a_failure_is_told_under_the_learners_file_name(run):
    done = run(DIVIDE, typed="8 0\n")
    assert (done.stdout, done.returncode) == ("= ", 1)
    assert done.stderr.strip().startswith("mine.pas:4:11: ")
    result = json.loads(run(DIVIDE, "--json", typed="8 0\n").stdout)
    finding = result["finding"]
    assert (result["exit_code"], finding["file"], finding["length"]) == (200, "mine.pas", 7)


def test_a_program_that_does_not_compile_has_no_exit_code(run):
    result = json.loads(run("begin oops end.", "--json").stdout)
    assert (result["exit_code"], result["finding"]["code"]) == (None, "undeclared_name")


def test_the_time_limit_points_at_the_loop(run):
    result = json.loads(run(ENDLESS, "--json", "--time-limit", "0.3").stdout)
    assert (result["output"], result["finding"]["line"]) == ("ready\n", 3)


def test_ctrl_c_points_at_the_loop(tmp_path):
    (tmp_path / "mine.pas").write_text(ENDLESS)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "mine.pas"], cwd=tmp_path, text=True, **pipes) as process:
        assert process.stdout.readline() == "ready\n"
        process.send_signal(signal.SIGINT)
        told = process.communicate()[1]
    assert "mine.pas:3:3: " in told
    assert "You stopped" in told


def test_a_program_finds_its_data_beside_it(tmp_path):
    (tmp_path / "data.txt").write_text("41")
    (tmp_path / "mine.pas").write_text(
        "var f: text; n: integer; begin assign(f, 'data.txt'); reset(f); read(f, n); write(n) end."
    )
    done = subprocess.run([*COMMAND, tmp_path / "mine.pas"], input=b"", capture_output=True)
    assert done.stdout == b"41"


@pytest.mark.parametrize("limit", ["0", "nan", "soon"])
def test_a_bad_time_limit_is_refused(run, limit):
    done = run("begin end.", "--json", "--time-limit", limit)
    assert done.returncode == 2
    assert "limit" in json.loads(done.stdout)["error"]


@pytest.mark.parametrize(("typed", "cause"), [("5.5 1", "whole number"), ("40000 1", "to 32767")])
def test_a_number_that_an_integer_cannot_take_is_explained(run, typed, cause):
    assert cause in run(DIVIDE, typed=f"{typed}\n").stderr


def test_bad_input_that_shows_at_a_readln_with_no_arguments_is_reported(run):
    done = run("var n: integer; begin {$I-} read(n); {$I+} readln end.", typed="x\n")
    assert "[bad_input]" in done.stderr


@pytest.mark.parametrize(("name", "encoding"), [("part.inc", "utf-8"), ("a/PART.inc", "latin-1")])
@pytest.mark.parametrize(("text", "column"), [("writeln(1 +)", 12), ("writeln('é', oops)", 14)])
def test_a_mistake_in_an_included_file_is_placed_there(run, tmp_path, name, encoding, text, column):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(f"\n{text}", encoding)
    done = run(f"begin {{$I {name}}} end.")
    assert done.returncode == 1
    assert done.stderr.startswith(f"{name}:2:{column}: ")
