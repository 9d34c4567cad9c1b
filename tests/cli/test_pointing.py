"""`msggen describe` and `msggen resolve`."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from msggen.cli import main
from tests.samples import HELLO


@pytest.fixture
def hello(tmp_path):
    path = tmp_path / "мои файлы" / "hello world.pas"
    path.parent.mkdir()
    path.write_text(HELLO)
    return str(path)


def run(*arguments, **environment):
    return CliRunner().invoke(main, arguments, env=environment)


def test_describe_shows_the_marked_source_and_the_ranking(hello):
    output = run("describe", hello, "wolrd", "--top", "30").output
    assert "3 │   writeln('Hello, wolrd');\n  │                   ^^^^^\n" in output
    assert "the word 'wolrd' on line 3" in output


def test_describe_mentions_a_highlight_only_where_it_shows_one(hello):
    colour = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
    assert "highlighted" in run("describe", hello, "wolrd", **colour).output
    assert "highlight" not in run("describe", hello, "wolrd", **colour | {"NO_COLOR": "1"}).output
    assert "highlight" not in run("describe", hello, "wolrd", FORCE_COLOR=None).output


def test_describe_prints_json(hello):
    options = "--at 3:19 --length 5 --grammar basic --channels highlight --top 20 --json"
    listed = json.loads(run("describe", hello, *options.split()).output)
    (found,) = [r for r in listed if r["phrase"] == "the highlighted word of the third line"]
    assert found["features"]["ordinal_sum"] == 3
    assert (found["marks"][0]["start"], found["marks"][0]["end"]) == (36, 41)
    assert [r["cost"] for r in listed] == sorted(r["cost"] for r in listed)


def test_resolve_shows_the_place(hello):
    assert run("resolve", hello, "last word of line 3").output.endswith('3:19  "wolrd"\n')
    place = json.loads(run("resolve", hello, "last", "word", "of", "line", "3", "--json").output)
    assert place.pop("range")["start"] == {"line": 2, "character": 18}
    assert place == {"line": 3, "column": 19, "start": 36, "end": 41, "text": "wolrd"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("describe FILE", "Name one target"),
        ("describe FILE wolrd --at 1:1", "Name one target"),
        ("describe FILE world", "not in the program"),
        ("describe FILE ;", "2 places (1:11, 3:26). Pick one with --nth or --at."),
        ("describe FILE --at 3", "LINE:COLUMN"),
        ("describe FILE --at 30:1", "out of range"),
        ("describe FILE wolrd --channels colour", "not a channel"),
        ("describe FILE --at 3:5 --length 0 --grammar basic", "no way to point"),
        ("describe missing.pas wolrd", "No such file"),
        ("resolve FILE fifth word of line 3", "line 3 has only 3 words"),
        ("resolve FILE no thanks", "does not name a place"),
    ],
)
def test_bad_input_exits_2_with_the_cause(hello, arguments, cause):
    result = run(*(hello if word == "FILE" else word for word in arguments.split()))
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("command", sorted(main.commands))
def test_every_command_has_help_with_an_example(command):
    assert f"  msggen {command}" in run(command, "--help").output.split("Example")[1]


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "msggen", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    names = {line.split("|")[-1].strip() for line in imported.splitlines()}
    assert "click" in names
    assert not names & {"numpy", "lark", "rich", "prompt_toolkit"}


def test_an_ascii_locale_and_a_narrow_terminal_still_show_the_place(tmp_path):
    path = tmp_path / "wide.pas"
    path.write_text("begin\n{ 漢字 é } needle\nend.", encoding="utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "COLUMNS": "20"}
    command = [sys.executable, "-m", "msggen", "describe", str(path), "needle"]
    output = subprocess.run(
        command, capture_output=True, env=os.environ | locale, check=True
    ).stdout
    assert b"2 | { ?? ? } needle\n  |          ^^^^^^" in output.replace(b"\r", b"")


def test_a_dash_is_standard_input():
    run = CliRunner().invoke
    described = run(main, ["describe", "-", "wolrd", "--json"], input=HELLO).stdout
    assert json.loads(described)[0]["target"]["column"] == 19
    arguments = ["resolve", "-", "the function", "--language", "python", "--json"]
    assert json.loads(run(main, arguments, input="def f(): pass").stdout)["text"] == "def f(): pass"


@pytest.mark.parametrize(
    "arguments",
    [
        ["the next word", "--previous", "3:12:5"],
        ["the highlighted word", "--mark", "arrow=1:1", "--mark", "highlight=3:19:5"],
    ],
)
def test_resolve_takes_a_previous_place_and_marks(hello, arguments):
    assert json.loads(run("resolve", hello, *arguments, "--json").stdout)["text"] == "wolrd"


@pytest.mark.parametrize("arguments", [("resolve", "the semicolon"), ("describe", ";")])
def test_an_error_in_json_has_its_kind_and_candidates(hello, arguments):
    result = run(arguments[0], hello, arguments[1], "--json")
    error = json.loads(result.stdout)
    assert (result.exit_code, error["kind"]) == (2, "AmbiguousPlaceError")
    assert error["error"].startswith(hello)
    assert [place["line"] for place in error["candidates"]] == [1, 3]


def test_a_mark_of_no_known_style_is_refused(hello):
    assert "highlight=3:19" in run("resolve", hello, "line 1", "--mark", "3:19").output
