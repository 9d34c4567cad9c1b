"""`msggen-tutor check` on files, folders and standard input."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tutor_demo.cli import main

CLEAN = "begin writeln(1) end."
ERROR = "var n: integer;\nbegin\n\twrite('日本'); n = 1\nend."
WARNING = "begin\n  writeln(1 / 3)\nend."
BEYOND = "{$mode objfpc} type t = interface end; begin end."


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")

    return write


def check(*arguments, typed=b""):
    return CliRunner().invoke(main, ["check", *arguments], typed, catch_exceptions=False)


def on_terminal(*arguments):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "tutor_demo", "check", *arguments]
    subprocess.run(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    shown = b""
    os.write(theirs, b"\0")
    while not shown.endswith(b"\0"):
        shown += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    return re.sub(r"\x1b\[[\d;?]*\w|\r", "", shown.decode())


def test_a_finding_has_its_file_severity_and_replacement(hand_in):
    hand_in("ada.pas", ERROR)
    result = check("ada.pas", "--json")
    [row] = json.loads(result.stdout)
    assert check("ada.pas").stdout == f"ada.pas:3:17: {row.pop('text')} [equals_for_assign]\n"
    place = {"file": "ada.pas", "line": 3, "column": 17, "length": 1}
    assert row == place | {"code": "equals_for_assign", "severity": "error", "replacement": ":="}
    assert result.exit_code == 1


def test_warnings_alone_exit_0(hand_in):
    hand_in("ada.pas", WARNING)
    result = check("ada.pas")
    assert result.exit_code == 0
    assert result.stdout.startswith("ada.pas:2:11: warning: ")


def test_a_folder_is_checked_at_any_depth_with_errors_first(hand_in):
    hand_in("class/ada.pas", WARNING)
    hand_in("class/bo/ONE.PAS", ERROR)
    hand_in("class/bo/._ONE.PAS", "\0")
    hand_in("class/notes.txt", "Dear teacher")
    result = check("class", "class/ada.pas", "--json")
    rows = [(Path(row["file"]).name, row["severity"]) for row in json.loads(result.stdout)]
    assert (rows, result.exit_code) == ([("ONE.PAS", "error"), ("ada.pas", "warning")], 1)


def test_a_class_is_summed_up(hand_in):
    for name, text in {"a": ERROR, "b": ERROR, "c": WARNING, "d": CLEAN, "e": BEYOND}.items():
        hand_in(f"{name}.pas", text)
    lines = [" ".join(line.split()) for line in check(".").stdout.splitlines()]
    assert {"1 error a.pas", "1 warning c.pas", "not checked e.pas"} <= set(lines)
    assert not any("d.pas" in line for line in lines)
    assert "2 files equals_for_assign" in lines
    assert lines[-1] == "5 files: 2 with errors, 1 with warnings only, 1 clean, 1 not checked."


@pytest.mark.parametrize(
    ("texts", "status"),
    [([CLEAN, WARNING], 0), ([BEYOND, CLEAN], 3), ([BEYOND, ERROR], 1), ([ERROR, ""], 2)],
)
def test_the_gravest_result_gives_the_exit_code(hand_in, texts, status):
    for number, text in enumerate(texts):
        hand_in(f"{number}.pas", text)
    assert check(".").exit_code == status


def test_a_file_that_cannot_be_read_does_not_stop_the_others(hand_in):
    hand_in("ada.pas", "")
    hand_in("bo.pas", ERROR)
    rows = json.loads(check("ada.pas", "bo.pas", "--json").stdout)
    assert {row["file"]: row["code"] for row in rows} == {
        "ada.pas": "unreadable_file",
        "bo.pas": "equals_for_assign",
    }


def test_a_folder_that_cannot_be_read_is_not_passed_over(hand_in, monkeypatch):
    def scandir(path, scandir=os.scandir):
        if Path(path).name == "bo":  # No permission would keep root out.
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    hand_in("class/ada.pas", CLEAN)
    hand_in("class/bo/one.pas", ERROR)
    monkeypatch.setattr(os, "scandir", scandir)
    result = check("class")
    assert result.exit_code == 2 and "bo: Permission denied" in result.stderr
    assert "1 clean, 1 not readable" in result.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes and links")
def test_in_a_folder_a_pipe_is_not_waited_for_and_links_are_followed_once(hand_in):
    hand_in("class/a.pas", CLEAN)
    hand_in("elsewhere/c.pas", ERROR)
    os.mkfifo("class/b.pas")
    Path("class/cy").symlink_to("../elsewhere")
    Path("elsewhere/back").symlink_to("../class")
    command = [sys.executable, "-m", "tutor_demo", "check", "class"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert run.returncode == 2 and "b.pas: it is not a plain file" in run.stderr
    assert "3 files: 1 clean, 1 not readable, 1 with errors." in run.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_is_read_like_a_file(encoding):
    [row] = json.loads(check("-", "--json", typed=ERROR.encode(encoding)).stdout)
    assert (row["file"], row["line"], row["column"]) == ("-", 3, 17)


def test_a_file_is_pascal_whatever_its_suffix(hand_in):
    hand_in("ada.c", CLEAN)
    assert check("ada.c").stdout == "ada.c: no mistakes found.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("nowhere.pas", "nowhere.pas"), (".", "no Pascal file"), ("", "PATH"), ("-", "empty")],
)
def test_with_json_an_error_is_json(hand_in, arguments, cause):
    result = check("--json", *arguments.split())
    assert result.exit_code == 2
    assert cause in json.loads(result.stdout)["error"]


@pytest.mark.parametrize("option", ["", "--store="])
def test_an_error_never_shows_a_password(hand_in, option):
    result = check("--json", f"{option}postgresql://ada:sesame@school/tutor")
    assert result.exit_code == 2
    assert "sesame" not in result.output


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_the_marked_line_and_the_mended_line(hand_in):
    hand_in("ada.pas", ERROR)
    hand_in("bo.pas", CLEAN)
    shown = on_terminal(".")
    assert "Checking" in shown
    assert (
        "     3 |     write('日本'); n = 1\n"
        "       |                      ^\n"
        "+    3 |     write('日本'); n := 1\n"
    ) in shown


def test_a_clean_program_is_checked_without_building_a_table_or_a_phrase(hand_in):
    hand_in("ada.pas", CLEAN)
    command = [sys.executable, "-X", "importtime", "-m", "tutor_demo", "check", "ada.pas"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "click" in imported and not {"lark", "rich", "msggen.reference"} & set(imported)
