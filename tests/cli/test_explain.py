"""`msggen explain`, and `--language`."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.languages.explain import cases, variants, verdict
from msggen import FEATURES, Agent, Program, resolve
from msggen.cli import main

TEXT = "int main(void) {\n  return totl + totl;\n}\n"
OUTPUT = (
    "building\na.c:2:17: error: no {} here\n    2 |   return totl + totl;\n      |"
    + " " * 17
    + "^\n"
)
SECOND = Program(TEXT, "c").at(2, 17)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.c").write_text(TEXT)


def explain(*arguments, output=OUTPUT):
    return CliRunner().invoke(main, ["explain", *arguments], input=output)


def test_a_message_gets_its_place_in_words_and_loses_its_caret():
    first, second = explain().stdout.splitlines()
    message, phrase = second.split(" Look at ")
    assert (first, message) == ("building", "a.c:2: error: no {} here.")
    assert resolve(SECOND.program, phrase.removesuffix(".")) == SECOND
    assert list(Path().iterdir()) == [Path("a.c")]


@pytest.mark.parametrize(("locale", "verb"), [("es", " Mira "), ("pt_BR", " Veja ")])
def test_the_place_is_given_in_the_locale(locale, verb):
    phrase = explain("--locale", locale).stdout.splitlines()[1].split(verb)[1]
    assert resolve(SECOND.program, phrase.removesuffix("."), locale=locale) == SECOND


def test_json_lists_the_messages_and_passes_other_lines_to_standard_error():
    result = explain("--json", output=OUTPUT + "b.c:1:1: error: gone\n")
    found, missing = json.loads(result.stdout)
    assert (found["file"], found["line"], found["column"]) == ("a.c", 2, 17)
    assert resolve(SECOND.program, found["phrase"]) == SECOND and "no {} here" in found["text"]
    assert (missing["phrase"], missing["text"]) == (None, "b.c:1:1: error: gone")
    assert result.stderr == "building\n"


def test_a_missing_file_keeps_its_message_whole():
    output = OUTPUT.replace("a.c", "b.c")
    assert explain(output=output).stdout == output


def test_the_input_cannot_steer_the_terminal():
    assert explain(output=b"a\x1b[2J\x1bc\tb\x07\xff\n").stdout == "a␛c\tb␇\ufffd\n"


@pytest.mark.parametrize(("arrow_cost", "is_drawn"), [(0.01, True), (500, False)])
def test_a_users_costs_choose_the_reference_and_nothing_is_logged(arrow_cost, is_drawn):
    costs = {feature.name: 0.01 for feature in FEATURES} | {"mark_arrow": arrow_cost}
    costs |= {name: 20 for name in costs if name.startswith(("ordinal", "scan", "log_scan"))}
    with Agent("ada", store="s.db", costs=costs) as agent:
        agent.observe(agent.say("{}", SECOND), 2)
    before = Path("s.db").read_bytes()
    result = explain("--channels", "arrow", "--user", "ada", "--store", "s.db")
    assert "Look at" in result.stdout and ("return totl + totl" in result.stdout) == is_drawn
    assert Path("s.db").read_bytes() == before


def test_a_store_that_is_not_there_is_not_made():
    result = explain("--store", "none.db")
    assert "no store at" in result.stderr and "Look at" in result.stdout
    assert not Path("none.db").exists()


@pytest.mark.parametrize("option", ["--channels", "--encoding", "--locale"])
def test_a_bad_option_is_refused(option):
    result = explain(option, "smell")
    assert result.exit_code == 2 and "smell" in result.stderr


AS_ON_WINDOWS = """
import io, sys
from msggen.cli import main
class Pipe(io.BufferedReader):
    def seekable(self):
        return True
sys.stdin = io.TextIOWrapper(Pipe(io.FileIO(0)))
main()
"""


@pytest.mark.parametrize("start", [("-m", "msggen"), ("-c", AS_ON_WINDOWS)], ids=["", "seekable"])
def test_a_message_is_told_before_the_input_ends(start):
    command = [sys.executable, *start, "explain"]
    with (
        ThreadPoolExecutor() as reader,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
    ):
        process.stdin.write(b"a.c:2:17: error: no\n")
        process.stdin.flush()
        try:
            assert b"Look at" in reader.submit(process.stdout.readline).result(timeout=60)
        finally:
            process.stdin.close()
    assert process.returncode == 0


def test_speak_says_each_message_in_turn(tmp_path, monkeypatch):
    fake = tmp_path / "espeak-ng"
    fake.write_text(f"#!/bin/sh\n{shutil.which('cat')} >> said; echo >> said\n")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    explain("--speak", output=OUTPUT + "a.c:1:5: error: <b>\n")
    first, second = Path("said").read_text().splitlines()
    assert "Look at" in first and "building" not in first
    assert "main" in second and "<b>" not in second


@pytest.mark.parametrize("case", list(cases([sys.executable])), ids=lambda case: case.command[-30:])
def test_a_real_tool_after_a_tab_accents_wide_letters_and_emoji(case):
    if not shutil.which(tool := case.command.split()[0]):
        pytest.skip(f"{tool} is not installed")
    text, encoding = next(variant for variant in variants(case) if "😀😀" in variant[0])
    assert verdict(case, text, encoding) == "right"


def test_describe_and_resolve_take_a_language():
    Path("a").write_text("x = {1: 2}  # a dict\n")
    result = CliRunner().invoke(main, ["resolve", "a", "the comment", "--language", "python"])
    assert '"# a dict"' in result.stdout
    result = CliRunner().invoke(main, ["describe", "a", "x", "--language", "cobol"])
    assert result.exit_code == 2 and "'cobol' is not a language" in result.stderr
