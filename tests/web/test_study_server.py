import json
import re
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import msgspec
import pytest
from click.testing import CliRunner

from benchmarks.evaluation.participants import Script, Worker, post
from benchmarks.store.server import Server, binaries
from msggen import CHANNELS, LOCALES, Agent, Program, Store, study_report
from msggen.cli import main
from msggen.locales import FOLDER
from msggen.output.words import own_words
from msggen.web.sittings import Joining, Refusal, Step, WebStudy, user_of

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "study.db") as opened:
        yield opened


@pytest.fixture
def answer(monkeypatch):
    """Has a script answer, after a wait that passes at once."""
    now = [1e9]
    monkeypatch.setattr("time.time", lambda: now[0])

    def after(script, seconds, right=True):
        now[0] += seconds
        script.answer(seconds, right)

    return after


def study_in(store, programs=(), **options):
    return WebStudy(store, programs, dict.fromkeys(LOCALES, "I agree."), CHANNELS, **options)


def script_of(study, user, locale="en"):
    return Script(lambda step: study.step(user, msgspec.convert(step, Step)), locale)


def joined(study, channels=(), locale="en", **options):
    user = user_of(study.join(Joining(locale, list(channels), **options)))
    return user, script_of(study, user, locale)


@pytest.mark.parametrize("locale", LOCALES)
def test_a_whole_sitting_can_be_answered_from_the_page_and_the_report_agrees(store, answer, locale):
    study = study_in(store, completion_url="https://panel.example/done?who={id}")
    (user, script), texts = joined(study, ["line_numbers"], locale, panel_id="p-7"), set()
    while script.message:
        assert script.message.keys() == {"id", "text", "marks"} and not script.message["marks"]
        assert script.reply.keys() <= {"locale", "part", "progress", "message", "found"}
        texts.add(script.text)
        answer(script, 2)
    result = study_report(store).by_user[user]
    assert (result.pairs, result.adaptive_missed, result.fixed_missed, len(texts)) == (60, 0, 0, 3)
    assert script.reply["result"] == result.lines(locale)
    assert script.reply["exit"] == "https://panel.example/done?who=p-7"
    turns = list(store.turns(user))[4:]
    arms = {(turn.tags["condition"], turn.learner) for turn in turns}
    assert arms == {("adaptive", "robust-caw"), ("fixed", "fixed")}
    assert len({turn.tags["condition"] for turn in turns[::2]}) == 2


def test_someone_who_misses_highlights_is_shown_a_gain(store, answer):
    _, script = joined(study_in(store, rounds=60), ["highlight", "line_numbers"])
    while script.message:
        answer(script, 9 if script.message["marks"] else 3)
    assert script.reply["result"][0] == "The adaptive messages were faster."


def test_the_practice_shows_each_mark_and_only_there_is_a_miss_explained(store, answer):
    (_, script), styles = joined(study_in(store), CHANNELS), []
    for _ in range(3):
        styles += [mark["style"] for mark in script.message["marks"]]
        place = script.place
        answer(script, 2, right=False)
        assert script.reply["missed"]["start"] == place.start
    assert sorted(styles) == ["arrow", "blink", "highlight"] and not script.message["marks"]
    answer(script, 2)
    answer(script, 2, right=False)
    assert script.reply["found"] is False and "missed" not in script.reply


def test_it_ends_with_a_whole_pair_when_the_time_is_up_and_a_break_uses_little_of_it(store, answer):
    _, script = joined(study_in(store, minutes=2))
    for seconds in (50, 50, 50, 50, 3600, 20, 20, 10, 15, 1):
        answer(script, seconds)
    assert "3 pairs" in script.reply["result"][1]


def test_stopping_is_final_and_does_not_give_the_completion_address(store):
    study = study_in(store, completion_url="https://panel.example/done")
    user, script = joined(study)
    script.step(stop=True)
    assert script_of(study, user).reply == script.reply and script.reply["exit"] is None


def test_an_answer_counts_once_and_only_for_its_owner(store, answer):
    study = study_in(store)
    (ada, hers), (bob, his) = joined(study, panel_id="same"), joined(study, panel_id="same")
    first = hers.message
    his.step(answer={"id": first["id"], "seconds": 1, "offset": 0})
    answer(hers, 2)
    second = hers.message
    hers.step(answer={"id": first["id"], "seconds": 1, "offset": None})
    assert hers.message == second and hers.reply["found"]
    assert [turn.outcome and turn.outcome.seconds for turn in store.turns(ada)] == [2, None]
    assert [turn.outcome for turn in store.turns(bob)] == [None]


def test_a_script_that_claims_to_have_waited_is_set_aside(store, answer):
    user, script = joined(study_in(store, rounds=10))
    while script.message:
        script.answer(3)
    assert study_report(store).set_aside == {user: "too fast"}


def test_participants_teach_the_crowd_but_do_not_start_from_it(store, answer):
    study = study_in(store, rounds=20)
    for _ in range(6):
        _, script = joined(study)
        for seconds in range(24):
            answer(script, 20 + seconds % 9)
    with store.reading() as tables:
        starts = [[start.state for start in tables.starts(user)] for user in tables.users()]
    assert all(each == starts[0] for each in starts)
    assert Agent("newcomer", store=store).costs != pytest.approx(Agent().costs)


def test_a_restart_with_other_files_keeps_the_open_message_and_goes_on(store, answer):
    user, script = joined(study_in(store))
    for _ in range(4):
        answer(script, 2)
    later = script_of(study_in(store, [Program("one two\nthree four\n", "text")]), user)
    assert (later.message, later.text) == (script.message, script.text)
    answer(later, 2)
    answer(later, 2)
    assert later.text.startswith("one") and study_report(store).pooled.pairs == 1


def test_forget_erases_a_participant_whole(store, answer):
    user, script = joined(study_in(store), panel_id="5f3a9c77")
    for seconds in range(2, 20):
        answer(script, seconds)
    store.forget(user)
    assert b"5f3a9c77" not in store.path.read_bytes()
    with pytest.raises(Refusal, match="unknown"):
        answer(script, 2)


@pytest.mark.skipif(not binaries(), reason="PostgreSQL or psycopg is not installed")
def test_workers_that_race_on_postgresql_show_one_message_and_count_one_answer():
    with Server() as server, Store(url := server.new_store()) as one, Store(url) as other:
        workers = [study_in(each, rounds=20, participants=1) for each in (one, other)]
        user, start = user_of(workers[0].join(Joining("en", []))), Barrier(2)

        def ask(worker, step):
            start.wait()
            return worker.step(user, msgspec.convert(step, Step))

        def ask_both(step):
            first, second = threads.map(ask, workers, [step] * 2)
            assert first.get("message") == second.get("message")
            return first

        with ThreadPoolExecutor(2) as threads:
            script = Script(ask_both)
            while script.message:
                script.answer(0)
        assert sum(turn.observed for turn in one.turns()) == 24
        assert "10 pairs" in script.reply["result"][2]
        with pytest.raises(Refusal, match="full"):
            workers[1].join(Joining("en", []))


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "study.db"
    with Worker(path, "--channels", "arrow", "--participants", 3) as running:
        running.store = path
        yield running


@pytest.fixture
def connection(worker):
    with closing(worker.connect()) as opened:
        yield opened


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/step", {}, 401),
        ("/step", {"answer": {"id": "x", "seconds": -1, "offset": 0}}, 400),
        ("/join", [], 400),
        ("/join", {"locale": "/tmp", "channels": []}, 400),
        ("/join", {"locale": "en", "channels": ["blink"]}, 400),
        ("/join", {"locale": "en", "channels": [], "panel_id": "=1+1"}, 400),
    ],
)
def test_a_bad_request_gets_a_sentence(connection, path, body, status):
    given, reply = post(connection, path, body)
    assert given == status and reply["error"].endswith(".")


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/", None, 200),
        ("GET", "/report", None, 404),
        ("GET", "/static/..%2Fserver.py", None, 404),
        ("POST", "/join", b"{}", 415),
        ("POST", "/join", b" " * 3000, 413),
    ],
)
def test_only_the_pages_and_small_json_calls_are_served(connection, method, path, body, status):
    connection.request(method, path, body)
    with connection.getresponse() as response:
        assert response.status == status


def test_a_flood_and_a_full_study_are_refused_and_no_address_or_token_is_kept(worker, connection):
    joins = [post(connection, "/join", {"locale": "en", "channels": []}) for _ in range(4)]
    assert [status for status, _ in joins] == [200, 200, 200, 403]
    flooder, other = (reply["token"] for _, reply in joins[:2])
    assert any(post(connection, "/step", {}, flooder)[0] == 429 for _ in range(2000))
    Script(lambda step: post(connection, "/step", step, other)[1]).answer(1)
    assert post(connection, "/step", {}, user_of(other))[0] == 401
    kept = worker.store.read_bytes()
    assert worker.url.startswith("http://127.0.0.1:") and user_of(other).encode() in kept
    assert b"127.0.0.1" not in kept and other.encode() not in kept


def run(*arguments):
    return CliRunner().invoke(main, ["study", *map(str, arguments)])


def test_the_report_needs_only_msggen(store, answer):
    user, script = joined(study_in(store, rounds=16), panel_id="5f3a")
    while script.message:
        answer(script, 2)
    assert f"  {user}: 8 pairs, +0.00 s" in run("--report", "--store", store.path).output
    report = json.loads(run("--report", "--json", "--store", store.path).output)
    assert report["pooled"]["pairs"] == 8 and user.startswith("5f3a-")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--plot", "gains.png"], "Add --report"),
        (["--report", "short.txt"], "no FILE"),
        (["short.txt"], "too short"),
        (["--consent", "empty.txt"], "is empty"),
        (["--consent", "short.txt", "--consent", "other.txt"], "es=other.txt"),
        (["--consent", "pt=short.txt", "--consent", "pt_BR=other.txt"], "second consent text"),
        (["--consent", "fr=short.txt"], "fr"),
        (["--consent", "es=short.txt", "--locale", "pt_BR"], "offered in es"),
        (["--completion-url", "javascript:alert(1)"], "https://"),
        (["--channels", "smell"], "not a channel"),
        (["--costs", "short.txt"], "not JSON"),
        (["--minutes", "nan"], "--minutes"),
        ([], "another --port"),
    ],
)
def test_a_mistaken_command_says_why_and_makes_no_store(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("short.txt").write_text("word")
    Path("empty.txt").write_text("\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("--store", "new.db", "--port", taken.getsockname()[1], *arguments)
    assert done.exit_code == 2 and cause in done.output and not Path("new.db").exists()


@pytest.mark.parametrize("locale", LOCALES)
def test_each_locale_has_every_sentence_with_the_same_arguments(locale):
    def arguments(tables):
        return {
            (title, key): sorted(re.findall(r"\{\w*\}", text))
            for title, table in tables.items()
            for key, text in table.items()
        }

    own = tomllib.loads((FOLDER / locale / "study.toml").read_text("utf-8"))
    assert arguments(own) == arguments(own_words("en", "study.toml"))
