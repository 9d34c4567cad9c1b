import json

import pytest
from click.testing import CliRunner

from msggen import Agent, Program, Store
from msggen.logs.profile import Profile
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


def test_a_script_is_set_aside_and_counted_in_the_student_s_language(tmp_path):
    store = tmp_path / "class.db"
    run("--plain", "--store", store, "--rounds", 6, typed="s\n" + "hint\nconfirm\n" * 6)
    assert "Personas excluidas: 1 por" in run("--report", "--store", store, "--locale", "es").output


def test_nobody_in_a_study_starts_from_the_crowd(tmp_path):
    store, place = tmp_path / "class.db", Program("begin end.").tokens[0]
    for user in "abcdef":
        with Agent(user, store=store) as agent:
            for seconds in range(20, 30):
                agent.observe(agent.say("{}", place), seconds)
    run("--plain", "--user", "ada", "--store", store, typed="s\nhint\nconfirm\n")
    with Store(store) as opened, opened.reading() as tables:
        [start] = [start for start in tables.starts("ada") if start.learner == "robust-caw"]
    with Agent("di", store=store) as newcomer:
        assert Profile.of(start).costs == pytest.approx(Agent().costs) != newcomer.costs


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
