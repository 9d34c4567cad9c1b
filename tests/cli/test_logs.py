"""profile, forget, export, replay, evaluate and fit."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.console import Console

from msggen import Agent, Program, old_lessons_folder
from msggen.analysis import replay
from msggen.cli import main
from msggen.cli.logs import options as log_options
from msggen.cli.logs.stepper import Stepper
from tests.fixtures.sessions import OBSERVED, TURNS, record, states, teach

COMMANDS = "profile", "forget", "export", "replay", "evaluate", "fit"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(log_options, "default_store", lambda: tmp_path / "store.db")
    record("store.db")
    return tmp_path


def run(command, code=0):
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def data(command):
    return json.loads(run(f"{command} --json").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"  msggen {command} " in run(f"{command} --help").stdout


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "msggen", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "msggen.cli.logs.evaluate" in imported
    assert not [name for name in ("numpy", "msgspec", "sqlite3", "rich") if name in imported]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        *((f"{name} --store absent --user ada", "no store") for name in COMMANDS[:3]),
        *((f"{name} --user bob", "no user 'bob'") for name in COMMANDS[:3]),
        *((f"{name} absent", "no regular file") for name in COMMANDS[3:]),
        ("profile", "'ada'"),
        ("profile --user ada --learner oful", "caw, robust-caw"),
        ("forget", "--user"),
        ("export --output store.db", "destroy"),
        ("export --output absent/log", "Cannot write"),
        ("export --output .", "Cannot write"),
        ("fit store.db --output store.db", "destroy"),
        ("replay store.db --into store.db", "already"),
        ("replay absent --into new.db", "no regular file"),
        ("evaluate store.db --learner best", "robust-caw"),
        ("evaluate store.db --cap nan", "cap"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_changes_nothing(folder, command, cause):
    before = states("store.db")
    result = run(command, 2)
    assert cause in result.stderr
    assert not result.stdout
    assert [path.name for path in folder.iterdir()] == ["store.db"]
    assert states("store.db") == before


def test_profile_gives_the_agent_s_costs_within_their_ranges():
    shown = data("profile --user ada")
    with Agent("ada", store="store.db") as agent:
        assert shown["costs"] == agent.costs
    assert all(low < shown["costs"][name] < high for name, (low, high) in shown["ranges"].items())
    assert data("profile --user ada --learner caw")["ranges"] is None
    assert "reacting to any message" in run("profile --user ada --learner caw").stdout


def test_profile_calls_a_slow_person_slower():
    with Agent("slow", store="slow.db") as agent:
        for words in [0, 20, 5, 12] * 5:
            agent.observe(
                agent.say("Look " * words + "{}", Program("halt").find("halt")), 4 + words
            )
    assert "(slower)" in run("profile --store slow.db").stdout


def test_forget_erases_one_user():
    assert data("forget --user =1+1") == {"user": "=1+1", "turns": 3}
    assert {user for user, _ in states("store.db")} == {"ada"}


def test_forget_looks_up_a_panel_id_and_erases_nobody():
    with Agent("ann-e8f1", store="store.db") as agent:
        agent.say("{}", Program("x").find("x"))
    for _ in range(2):
        assert run("forget --user ann", 2).stderr.endswith("Do you mean 'ann-e8f1'?\n")
    assert "mean" not in run("forget --user an", 2).stderr


def test_export_and_replay_into_make_an_equal_store(folder):
    run("export --store store.db --format jsonl --output log.jsonl")
    assert run("export").stdout_bytes == (folder / "log.jsonl").read_bytes()
    assert data("replay log.jsonl --into new.db")["turns"] == TURNS
    assert states("new.db") == states("store.db")
    run("export --output log.csv")
    assert (folder / "log.csv").read_text("utf-8-sig").startswith("user,turn,")


def test_replay_prints_every_turn_plainly_in_a_pipe():
    text = run("replay store.db").stdout
    assert text.count(" UTC ") == len(data("replay store.db")) == TURNS
    assert "Not understood after 4.00 s" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ("  \x1b[C\x1b[D", ("=1+1", 3)),
        ("\x1b[D", ("=1+1", 1)),
        ("u\x1b[6~\x1b[B", ("ada", 11)),
        ("uu ", ("ada", TURNS - 3)),
    ],
)
def test_keys_step_through_a_replay(keys, place):
    frames = iter(list(replay("store.db")))
    stepper = Stepper(next(frames), frames, Console(file=io.StringIO()))
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text(keys + "q")
        stepper.application().run()
    assert (stepper.frame.turn.user, stepper.frame.turn.number) == place


def test_skipped_lines_are_named_beside_the_result(folder):
    (folder / "cut.jsonl").write_bytes(run("export").stdout_bytes[:-30])
    for command in ("replay", "evaluate", "fit"):
        assert "--skip-bad" in run(f"{command} cut.jsonl", 2).stderr
        result = run(f"{command} cut.jsonl --skip-bad --json")
        assert "cut off" in result.stderr
        assert json.loads(result.stdout)


def test_what_fit_writes_serves_the_agent_and_evaluate():
    run("fit store.db --output costs.json")
    assert Agent(costs=data("fit store.db")).costs == pytest.approx(data("fit store.db"))
    result = data("evaluate store.db --learner costs.json --learner robust-caw --cap 4.5")
    assert (result["turns"], result["cap"]) == (OBSERVED, 4.5)
    assert list(result["estimates"]) == ["costs.json", "robust-caw"]
    assert all(
        {"seconds", "low", "high", "coverage"} <= set(e) for e in result["estimates"].values()
    )


def test_evaluate_shows_its_cap_its_figures_and_its_refusals():
    with Agent("bob", store="fixed.db", learner="fixed") as agent:
        teach(agent, 20)
    text = run("evaluate fixed.db --learner fixed --learner caw").stdout
    for part in ("capped at 20 s", "doubly robust", "no clear difference", "No estimate", "11-20"):
        assert part in text


@pytest.mark.parametrize(
    "command",
    [
        "{url}",
        "--store={url} export",
        "export {url}",
        "export --format {url}",
        "export --stroe={url}",
        "profile --user {url}",
        "forget --user ada {url} --json",
        "describe {url} x",
    ],
)
@pytest.mark.parametrize(
    "url", ["postgresql://u:hunter2@127.0.0.1/db", "postgresql://127.0.0.1/db?password=hunter2"]
)
def test_a_url_in_the_wrong_place_is_not_repeated_with_its_password(command, url):
    assert "hunter2" not in run(command.format(url=url), 2).output


@pytest.mark.parametrize("command", ["profile --user bob", "profile --colour"])
def test_with_json_an_error_is_json_too(command):
    result = run(f"{command} --json", 2)
    assert json.loads(result.stdout)["error"] in result.stderr


def test_running_out_of_memory_is_one_line(monkeypatch):
    monkeypatch.setattr("msggen.store.tables.Tables.users", lambda _: bytearray(2**62))
    [line] = run("profile", 2).stderr.splitlines()
    assert "not enough memory" in line


def test_forget_finds_a_user_of_whom_only_old_lesson_files_are_left():
    (folder := old_lessons_folder("bob")).mkdir(parents=True)
    assert "Erased bob" in run("forget --user bob").stdout
    assert not folder.exists()


@pytest.mark.parametrize("command", ["replay", "evaluate", "fit"])
def test_a_log_can_be_piped_in(command):
    log = Path(__file__).parent.parent / "fixtures" / "format-2.jsonl"
    named = CliRunner().invoke(main, [command, str(log)])
    piped = CliRunner().invoke(main, [command, "-"], input=log.read_bytes())
    assert (piped.exit_code, piped.output) == (0, named.output)
    assert "Standard input" in CliRunner().invoke(main, [command, "-"], input="junk").output


def test_a_replay_page_is_private_and_never_written_over_the_log(folder):
    run("replay store.db --html page.html")
    assert (folder / "page.html").read_text("utf-8") == run("replay store.db --html -").stdout
    assert sys.platform == "win32" or (folder / "page.html").stat().st_mode & 0o077 == 0
    assert "would destroy" in run("replay store.db --html store.db", 2).stderr
    assert "no user 'bob'" in run("replay store.db --html bob.html --user bob", 2).stderr
    assert not (folder / "bob.html").exists()


@pytest.mark.parametrize("command", ["replay", "replay --into new.db --json", "evaluate", "fit"])
def test_skipped_lines_of_a_piped_log_are_named_by_standard_input(command):
    log = run("export").stdout_bytes + b"junk\n"
    result = CliRunner().invoke(main, [*command.split(), "--skip-bad", "-"], input=log)
    assert "Skipped Standard input, line" in result.stderr
    assert "/input" not in result.output
