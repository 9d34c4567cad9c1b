import json
import runpy
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen.analysis import evaluate, replay
from msggen.analysis.listeners import KINDS
from msggen.analysis.problems import PROBLEMS
from msggen.cli.group import main

SMALL = "--listener", "misses-colour", "--listeners", "2", "--messages", "12"


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)])


def test_it_shows_a_curve_and_a_table():
    shown = simulate(*SMALL).stdout
    assert "* robust-caw   o fixed" in shown and "message 12" in shown
    assert shown.split("misses-colour")[1].count("±") == 2


def test_a_seed_repeats_a_run_and_another_does_not():
    first, again, other = (simulate(*SMALL, "--json", "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    ours = json.loads(first)["learners"]["robust-caw"]
    assert ours["seconds_lost"] == pytest.approx(sum(ours["curve"]) / 12, abs=1e-3)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_problem_of_the_papers_runs(problem):
    result = json.loads(simulate("--problem", problem, "--trials", 30, "--json").stdout)
    assert len(result["learners"]) > 2
    assert {len(learner["curve"]) for learner in result["learners"].values()} == {30}


def test_the_help_names_every_kind_and_problem():
    shown = "".join(simulate("--help").stdout.split())
    assert [name for name in (*KINDS, *PROBLEMS) if name not in shown] == []


def test_a_log_holds_every_turn_changes_no_result_and_can_be_evaluated(tmp_path):
    log = tmp_path / "log.jsonl"
    assert simulate(*SMALL, "--json", "--log", log).stdout == simulate(*SMALL, "--json").stdout
    turns = [frame.turn for frame in replay(log, user="misses-colour 2 with fixed")]
    assert [turn.tags for turn in turns] == [{"simulated": True, "listener": "misses-colour"}] * 12
    result = evaluate(log)
    assert (result.turns, result.users) == (48, 4)


def test_a_log_never_replaces_a_file(tmp_path):
    (log := tmp_path / "log.jsonl").write_text("real turns")
    result = simulate(*SMALL, "--log", log)
    assert (result.exit_code, log.read_text()) == (2, "real turns")
    assert "Name a new one" in result.stderr


def test_a_plot_is_written(tmp_path):
    pytest.importorskip("matplotlib")
    assert simulate(*SMALL, "--plot", tmp_path / "curve.svg").exit_code == 0
    assert "robust-caw" in (tmp_path / "curve.svg").read_text("utf-8")


def test_a_plot_without_matplotlib_is_refused_before_the_run(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = simulate("--plot", tmp_path / "curve.png")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "install matplotlib" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--learner nobody", "robust-caw"),
        ("--learner bw", "cannot time a person"),
        ("--listener typical:sleepy", "'sleepy' is not a kind"),
        ("--listener typical:", "'' is not a kind"),
        ("--noise nan", "noise is from 0"),
        ("--messages 1000000", "limit"),
        ("--file absent.pas", "absent.pas"),
        ("--channels smell", "not a channel"),
        ("--dimension 3", "--dimension needs --problem"),
        ("--problem banner --late 3", "--late is for listeners"),
        ("--problem maze", "realizable"),
        ("--problem sparse --learner bw", "0 or 1"),
        ("--log absent/log.jsonl", "no folder"),
        ("--explore nan", "share of turns"),
        ("--plot curve.txt", ".png"),
        ("--plot absent/curve.png", "no folder"),
    ],
)
def test_a_bad_option_gets_its_cause(arguments, cause):
    result = simulate(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_demo_gives_the_papers_phrase_and_two_different_messages(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "demo.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    paper, _, typical, magnified = (line for line in lines if "something wrong" in line)
    assert paper.endswith("the highlighted word of the third line.")
    assert typical != magnified and "line 41" in magnified
