"""`msggen explain`, and `--language`."""

import json
import random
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
    assert explain(output=b"a\x1b[2J\x1bc\x1b\tb\x07\xff\n").stdout == "a␛\tb␇\ufffd\n"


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


def test_a_prompt_is_shown_at_once_and_a_message_with_a_pause_in_it_is_still_read():
    command = [sys.executable, "-m", "msggen", "explain"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with ThreadPoolExecutor() as reader, subprocess.Popen(command, **pipes) as process:
        try:
            for part, shown in [(b"Age? ", b"Age? "), (b"7\n", b"7\n"), (b"a.c:2", b"a.c:2")]:
                process.stdin.write(part)
                assert reader.submit(process.stdout.read, 99).result(timeout=60) == shown
            process.stdin.write(b":17: error: no\n")
        finally:
            process.stdin.close()
        assert process.stdout.read().startswith(b"\na.c:2: error: no. Look at")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_log_from_powershell_is_read(encoding):
    log = ("\ufeffé\n" + OUTPUT).replace("\n", "\r\n").encode(encoding)
    assert explain(output=log).stdout == "é\n" + explain().stdout


@pytest.mark.parametrize(
    ("column", "locale", "said"),
    [(2, "en", "'!' (exclamation mark)"), (2, "es", "(signo de exclamación)"), (7, "en", "'%d'")],
)
def test_a_sign_is_named_and_a_format_is_quoted(column, locale, said):
    Path("a.c").write_text('int x;\n(!f(("%d"), x));\n')
    assert said in explain("--locale", locale, output=f"a.c:2:{column}: error: no").stdout


def test_a_note_whose_place_is_not_found_is_still_told():
    output = "error: no\n --> a.c:1:1\n  |\n1 | int main\n  | ^^^\n2 | changed\n  | --- this too\n"
    assert "a.c:2: note: this too" in explain(output=output).stdout.splitlines()


FORMS = f"""\
{OUTPUT}error: no
 --> a.c:2:3
2 | |  return totl + totl;
  | |__^ here - and there
  File "a.c", line 2, in f
    return totl + totl;
           ~~~~~^~~~~~
>   return totl
    ^^^^^^
a.py:2: Error
a.c
  2:3  error  no
a.ts:2:3 - error TS1: no

2   return totl + totl;
    ~~~~~~
\tat p.A.f(A.java:2)
    at f (a.c:2:3)
thread 'main' panicked at a.rs:2:3:
a.py:2:3: error: no
      return totl + totl;
      ^~~
{{"runs": [{{"results": [{{"message": {{"text": "{{0}}"}}, "locations": [{{"physicalLocation":
{{"artifactLocation": {{"uri": "a.c"}}, "region": {{"startLine": 2, "charOffset": 3}}}}}}]}}]}}]}}
""".encode()


def test_malformed_output_is_never_an_error():
    for name in ("a.py", "a.ts", "a.rs"):
        Path(name).write_text(TEXT)
    chance = random.Random(0)
    pieces = [b"", b"\n", b"0", b"-", b"99", b"\0", b"\xff", b"\t", b"^", b"...", b"{}", b"a" * 300]
    for _ in range(60):
        output = bytearray(FORMS)
        for _ in range(12):
            at = chance.randrange(len(output))
            output[at : at + chance.choice([0, 1, 4])] = chance.choice(pieces)
        result = explain(*chance.choice([[], ["--json"]]), output=bytes(output))
        assert result.exit_code == 0, output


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
