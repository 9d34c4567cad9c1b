import json

import pytest
from click.testing import CliRunner

from tutor_demo.cli import main


def run(*arguments, typed=""):
    return CliRunner().invoke(main, ["study", *map(str, arguments)], input=typed)


def test_a_report_pools_those_who_studied_and_writes_a_file(tmp_path):
    store, times = tmp_path / "class.db", tmp_path / "times.csv"
    for user in ("ada", "bob\x1b[2J"):
        typed = "s\n" + "hint\nconfirm\n" * 4
        done = run("--plain", "--user", user, "--store", store, "--rounds", 4, typed=typed)
        assert done.exit_code == 0 and "too few answers" in done.output
    report = run("--report", "--store", store, "--output", times)
    assert "2 users" in report.output and "ada: 2 pairs" in report.output
    assert "\x1b" not in report.output
    assert len(times.read_text("utf-8-sig").splitlines()) == 9
    pooled = json.loads(run("--report", "--json", "--store", store).stdout)["pooled"]
    assert (pooled["pairs"], pooled["fixed_missed"], pooled["verdict"]) == (4, 4, "too few")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--output", "times.csv"], "Add --report"),
        (["--report", "--user", "ada"], "everyone"),
        (["--report", "class.db"], "--store"),
        (["--report", "--store", "absent.db"], "absent.db"),
        (["--plain", "--minutes", "nan"], "--minutes"),
    ],
)
def test_a_mistaken_command_says_what_to_do(arguments, cause):
    done = run(*arguments)
    assert done.exit_code == 2 and cause in done.output
