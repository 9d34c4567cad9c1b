"""`msggen-tutor class`."""

import csv
import io
import json
import os

import pytest
from click.testing import CliRunner

from msggen import Agent, Store
from tutor_demo.cli import main

ODD_NAME = "=[bold]a;=1+1\x1b[2J"
PASS = "check\nfix\nfix\ncheck\n"


@pytest.fixture
def report(tmp_path):
    store = str(tmp_path / "class.db")

    def tutor(*arguments, typed=""):
        result = CliRunner().invoke(main, [*arguments, "--store", store], typed)
        assert result.exit_code == 0, result.output
        return result.stdout

    tutor("--plain", "--user", "ada", typed=f"{PASS}lessons 2\n{PASS}next\n")
    struggle = "check\nhint\ncheck\nreplace 4 writlen('Hi');\ncheck\nlessons 2\n"
    tutor("--plain", "--user", "bo", typed=struggle)
    tutor("--plain", "--user", ODD_NAME, typed="check\n")
    with Agent("cy", store=store) as agent:
        agent.say("Hello.")
    return lambda *arguments: tutor("class", *arguments)


def test_the_report_has_what_was_passed_who_is_stuck_and_the_commonest_mistakes(report):
    found = json.loads(report("--json"))
    learners = {row["user"]: row for row in found["learners"]}
    ada, bo = learners["ada"], learners["bo"]
    assert (ada["passed"], ada["lesson"], ada["stuck_on"]) == (["1", "2"], "3", None)
    assert (bo["passed"], bo["lesson"], bo["tries"]) == ([], "1", 2)
    assert bo["stuck_on"] == "misspelt_name"
    assert learners["cy"]["course"] is None
    counts = [list(row.values())[:4] for row in found["mistakes"]]
    assert counts[0] == ["missing_semicolon", 3, 3, 0]
    assert ["misspelt_name", 1, 1, 1] in counts
    assert all(row["example"] for row in found["mistakes"])


def test_the_table_puts_the_most_stuck_first_and_shows_names_as_text(report):
    table = report()
    assert table.index("bo ") < table.index("ada ") < table.index("Commonest")
    assert "=[bold]a" in table
    assert "\x1b" not in table


def test_the_csv_holds_no_formula_and_no_control(report):
    text = report("--csv").removeprefix("\ufeff")
    assert text.replace("\n", "").isprintable()
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["passed"] for row in rows if row["user"] == "ada"] == ["1, 2"]
    assert rows[0]["user"].startswith("'=")
    assert ";=" not in text
    assert report("--csv", "--mistakes").splitlines()[1].startswith("missing_semicolon,3,")


def test_a_stuck_learners_program_is_shown_as_they_left_it(report):
    assert "    4 |   writlen('Hi');" in report("--code", "bo")
    [row] = json.loads(report("--code", "bo", "--json"))
    assert row["lesson"] == "1" and "writlen" in row["program"]
    untouched = report("--code", ODD_NAME)
    assert "as the lesson gave it" in untouched and "\x1b" not in untouched
    assert "no unfinished lesson" in report("--code", "cy")
    with pytest.raises(AssertionError, match="Nobody in this store"):
        report("--code", "di")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX accounts")
def test_in_another_account_s_store_nobody_works_without_a_name(tmp_path, monkeypatch):
    Store(path := tmp_path / "class.db").close()
    path.chmod(0o660)
    arguments = ["--plain", "--store", str(path)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    monkeypatch.setattr(os, "geteuid", lambda: path.stat().st_uid + 1)
    assert "--user NAME" in CliRunner().invoke(main, arguments).stderr
    assert CliRunner().invoke(main, [*arguments, "--user", "default"]).exit_code == 0
