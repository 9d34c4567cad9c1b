"""The commands, and the plain mode through a pipe."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from msggen import Agent, Store, default_store
from tutor_demo.cli import main
from tutor_demo.course.loading import built_in_course

COMMAND = [sys.executable, "-m", "tutor_demo"]


@pytest.fixture
def hello(tmp_path, broken, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hello.pas").write_text(broken)
    return tmp_path / "hello.pas"


def tutor(*arguments, typed=""):
    return CliRunner().invoke(main, arguments, typed, catch_exceptions=False)


def test_check_lists_mistakes_as_json_and_exits_1(hello):
    result = tutor("check", "hello.pas", "--json")
    [row] = json.loads(result.stdout)
    assert list(row)[:5] == ["code", "line", "column", "length", "text"]
    assert list(row.values())[:4] == ["equals_for_assign", 6, 8, 1]
    assert result.exit_code == 1
    assert tutor("check", "hello.pas").stdout.startswith(f"hello.pas:6:8: {row['text']}")


@pytest.mark.parametrize(("text", "status"), [("begin end.", 0), ("library A; begin end.", 3)])
def test_check_tells_a_clean_program_from_one_that_is_beyond_it(hello, text, status):
    hello.write_text(text)
    result = tutor("check", "--json", "hello.pas")
    assert (result.exit_code, json.loads(result.stdout)) == (status, [])
    assert bool(result.stderr) == bool(status)


@pytest.mark.parametrize("arguments", [["check", "hello.pas"], ["--help"], ["drill", "--help"]])
def test_check_and_help_load_neither_numpy_nor_the_editor(hello, arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "hello.pas" in result.stdout
    assert "click" in result.stderr
    assert "numpy" not in result.stderr
    assert "prompt_toolkit" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check nowhere.pas", "nowhere.pas"),
        ("drill nowhere.pas --plain", "nowhere.pas"),
        ("hello.pas", "--plain"),
        (". --plain", "not a file"),
        ("--plain drill", "before the options"),
        ("--plain --channels smoke", "smoke"),
        ("--plain --learner oracle", "oracle"),
        ("--plain --grammar nowhere.lark", "nowhere.lark"),
        ("--plain --lessons nowhere.toml", "nowhere.toml"),
        ("hello.pas --plain --lessons .", "not both"),
        ("class --store nowhere.db", "nowhere.db"),
        ("--plain --explore 2", "explore"),
        ("--plain --store hello.pas", "hello.pas"),
        ("--plain new.pas --encoding morse", "morse"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(hello, broken, arguments, cause):
    result = tutor(*arguments.split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert hello.read_text() == broken


def test_a_mistake_can_be_found_mended_and_saved_through_a_pipe(hello, broken, observed):
    typed = "check\nagain\nread 5-6\ngo 6\nreplace 6 area := width * 5;\ncheck\nquit\nsave\n"
    said = tutor("hello.pas", "--plain", typed=typed).stdout
    assert hello.read_text() == broken.replace("area =", "area :=")
    assert said.index("compares") < said.index("5:   width := 4;") < said.index("nothing wrong")
    assert not any(word in said for word in ("highlight", "arrow", "\x1b"))
    assert [understood for _, understood in observed] == [False, True]


def test_lines_can_be_inserted_deleted_and_restored(hello):
    hello.write_bytes(b"a\r\nb\r\nc")
    typed = "insert 1 first\ninsert 5 last\ndelete 3\ndelete 2\nundo\nsave\n"
    tutor("hello.pas", "--plain", typed=typed)
    assert hello.read_bytes() == b"first\r\na\r\nc\r\nlast"


def test_a_mistyped_command_is_explained_and_the_session_goes_on(hello):
    typed = "fly\nreplace x\nread 99\ngo nowhere much\ngo\nhelp\nread 1\n"
    result = tutor("hello.pas", "--plain", typed=typed)
    assert result.stdout.count("did not work") == 5
    assert result.stdout.endswith("1: program Room;\n")


def test_the_end_of_the_input_does_not_lose_work(hello, broken):
    result = tutor("hello.pas", "--plain", typed="replace 1 program Mine;\n")
    assert "hello.rescued.pas" in result.stdout
    assert hello.with_name("hello.rescued.pas").read_text().startswith("program Mine;")
    assert hello.read_text() == broken


def test_every_lesson_can_be_passed_through_a_pipe(hello):
    typed = ""
    lessons = built_in_course().lessons
    for lesson in lessons:
        typed += "delete 1\n" * lesson.program.count("\n")
        typed += f"insert 1 {' '.join(lesson.solution.splitlines())}\n"
        typed += "check\nnext\n"
    assert "the whole course" in tutor("--plain", typed=typed).stdout
    assert tutor("--plain").stdout.count("(passed)") == len(lessons)


def test_a_session_goes_to_the_store_and_is_remembered(hello):
    tutor("hello.pas", "--plain", "--user", "ada", typed="check\nagain\n")
    with Agent("ada", store=default_store()) as ada:
        assert ada.costs != Agent().costs
    assert "Nothing yet" in tutor("hello.pas", "--plain", typed="me\n").stdout
    assert "no clear" in tutor("hello.pas", "--plain", "--user", "ada", typed="me\n").stdout


def test_with_a_store_of_its_own_the_data_folder_is_not_made(hello):
    tutor("--plain", "--store", "mine.db", typed="insert 1 { mine }\ncheck\nquit\n")
    assert not default_store().parent.exists()


def test_settings_last_between_runs_unless_the_command_line_overrides_them(hello):
    def options(*arguments, typed=""):
        return tutor("hello.pas", "--plain", *arguments, typed=f"options\n{typed}").stdout

    options(typed="line\nexplain\n")
    assert "Line numbers: off" in options()
    assert "Explain at once: off" in options()
    assert "Line numbers: on" in options("--channels", "line_numbers")
    assert "Line numbers: on" in options("--user", "ada")


def test_the_plain_mode_does_not_switch_marks_off_for_the_full_screen(hello):
    tutor("hello.pas", "--plain", typed="options\nline\n")
    with Store(default_store()) as store:
        assert store.get("default", "tutor/switches") == {"line_numbers": False}


def test_the_drill_works_through_a_pipe(hello):
    hello.write_text("begin\nend")
    typed = "start\ngo 2 end\nconfirm\ngo 1 begin\nconfirm\nfinish\n"
    assert "2 of 2" in tutor("drill", "hello.pas", "--plain", "--rounds", "2", typed=typed).stdout


def test_a_closed_pipe_in_an_ascii_locale_gives_no_traceback(hello):
    hello.write_text("{ café }\n" * 20_000, "utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "hello.pas", "--plain"], env=ascii_only, **pipes) as process:
        process.stdin.write(b"caf\xe9\nread\n")
        process.stdin.close()
        assert b"1: { caf? }" in process.stdout.read(2000)
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("command", [[], ["drill"]])
def test_the_help_leaves_out_the_researchers_options(command):
    shown = CliRunner().invoke(main, [*command, "--help"]).stdout
    assert "--rate" in shown
    for name in ("--learner", "--grammar", "--explore", "--threshold", "--clock"):
        assert name not in shown
