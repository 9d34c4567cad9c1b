"""What earlier releases wrote must still open. See tests/fixtures/sessions.py."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen import FEATURES, Agent, Store, StoreBusyError, StoreError, export, forget
from msggen.analysis import evaluate, rebuild, replay
from msggen.cli import main
from msggen.learners import RobustCAW
from msggen.learners.timing.population import unpacked
from msggen.logs.records import FORMAT
from msggen.operators.features import Feature
from msggen.operators.vocabulary import Vocabulary
from msggen.store import database
from msggen.store.stored_history import StoredHistory
from tests.fixtures.sessions import lines, profiles, states, teach

FIXTURES = Path(__file__).parents[1] / "fixtures"
each_format = pytest.mark.parametrize("version", range(1, FORMAT + 1))


def kept_store(version, location):
    """The kept store at a location. For PostgreSQL, its tables and rows are copied there."""
    kept = FIXTURES / f"format-{version}.store"
    if not location.startswith("postgresql://"):
        return shutil.copyfile(kept, location)
    import psycopg

    with (
        closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as source,
        psycopg.connect(location) as server,
    ):
        for kind, name, sql in source.execute("SELECT type, name, sql FROM sqlite_master"):
            if sql:
                server.execute(sql.replace("TEXT", 'TEXT COLLATE "C"').replace("BLOB", "BYTEA"))
            for row in source.execute(f"SELECT * FROM {name}") if kind == "table" else ():
                server.execute(f"INSERT INTO {name} VALUES ({', '.join(['%s'] * len(row))})", row)
        server.execute(f"CREATE TABLE msggen_format AS SELECT {version} AS version")
    return location


def format_of(store):
    with Store(store, "read") as opened, opened.snapshot() as tables:
        return tables._session.format


def assert_nothing_is_lost(store, version):
    kept = json.loads((FIXTURES / f"format-{version}.json").read_text())
    found = {"/".join(pair): profile.costs for pair, profile in profiles(store).items()}
    assert found == {name: pytest.approx(costs, rel=1e-6) for name, costs in kept.items()}
    _, *records = (FIXTURES / f"format-{version}.jsonl").read_bytes().splitlines()
    assert set(records) <= set(lines(store))


@each_format
def test_a_kept_store_is_read_unchanged_then_opens_whole_and_goes_on(version, store):
    kept_store(version, store)
    assert_nothing_is_lost(store, version)
    as_read = set(lines(store))
    unanswered = next(f.turn for f in replay(store, user="ada") if not f.turn.outcome)
    assert format_of(store) == version
    with Agent("ada", store=store) as agent:
        assert (format_of(store), set(lines(store))) == (FORMAT, as_read)
        assert_nothing_is_lost(store, version)
        before, learned = agent.costs, profiles(store)["ada", "robust-caw"].costs
        assert before["constant"] == pytest.approx(learned["constant"], rel=0.05)
        assert agent.message(unanswered.id).to_dict()["text"] == unanswered.text
        agent.rephrase(unanswered.id)
        teach(agent, 1)
        assert agent.costs != before


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (["explain", "--user", "ada", "--store"], 0),
        (["forget", "--user", "adda", "--store"], 2),
        (["replay", str(FIXTURES / "format-2.jsonl"), "--into"], 2),  # It has the same users.
    ],
)
def test_a_command_that_changes_nothing_does_not_migrate(store, command, status):
    result = CliRunner().invoke(main, [*command, kept_store(1, store)], "a line\n")
    assert (result.exit_code, format_of(store)) == (status, 1)


def test_a_rebuild_of_other_users_goes_into_an_old_store(store, tmp_path):
    with Agent("newcomer", store=tmp_path / "other.db") as agent:
        teach(agent, 2)
    assert rebuild(tmp_path / "other.db", kept_store(1, store)).turns == 2
    assert forget(store, "newcomer") == 2
    assert_nothing_is_lost(store, 1)


@each_format
@pytest.mark.parametrize("mode", [0o600, 0o400])
@pytest.mark.parametrize("command", [["msggen", "explain"], ["tutor_demo", "lsp"]])
def test_a_profile_is_read_from_a_file_that_stays_as_it_is(tmp_path, version, mode, command):
    if "lsp" in command:
        pytest.importorskip("pygls")
    path = Path(kept_store(version, str(tmp_path / "store.db")))
    path.chmod(mode)
    command = [sys.executable, "-m", *command, "--user", "ada", "--store", path]
    assert subprocess.run(command, input=b"", capture_output=True, timeout=120).stderr == b""
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [
        (FIXTURES / f"format-{version}.store").read_bytes()
    ]


@pytest.mark.parametrize("version", range(1, FORMAT))
@pytest.mark.parametrize("migrated", [False, True])
def test_a_rebuild_of_an_old_store_has_what_was_learned(migrated, version, tmp_path):
    store = kept_store(version, str(tmp_path / "store.db"))
    if migrated:
        Store(store).close()
    export(store, log := tmp_path / "log.jsonl")
    rebuild(log, tmp_path / "rebuilt.db")
    assert states(tmp_path / "rebuilt.db") == states(store)


@each_format
def test_a_kept_log_rebuilds_and_evaluates(version, tmp_path):
    log = FIXTURES / f"format-{version}.jsonl"
    rebuild(log, rebuilt := tmp_path / "rebuilt.db")
    kept = kept_store(version, str(tmp_path / "kept.db"))
    assert [f.turn for f in replay(rebuilt)] == [f.turn for f in replay(kept)]
    taught = [{k: p.learner.updates for k, p in profiles(it).items()} for it in (rebuilt, kept)]
    assert taught[0] == taught[1]
    assert evaluate(log).turns == sum(bool(frame.turn.outcome) for frame in replay(log))


KILLED_WHILE_MIGRATING = """
import os, sys
from msggen import Store
if sys.argv[1].startswith("postgresql://"):
    from msggen.store.postgres_pool import Session
else:
    from msggen.store.sqlite import _Connection as Session
run = Session.run

for fatal in range(1, 1000):
    if not os.fork():
        done = 0
        def run_then_die(*arguments):
            global done
            rows = run(*arguments)
            if (done := done + 1) == fatal:
                os.kill(os.getpid(), 9)
            return rows
        Session.run = run_then_die
        Store(sys.argv[1])
        os._exit(0)
    if not os.wait()[1]:
        break
    print(flush=True)
    input()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_kill_after_any_statement_of_the_migration_loses_nothing(store):
    kept_store(1, store)
    command, formats = [sys.executable, "-c", KILLED_WHILE_MIGRATING, store], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        while run.stdout.readline():
            formats.append(format_of(store))
            assert_nothing_is_lost(store, 1)
            run.stdin.write(b"\n")
    assert formats.count(1) > 10 and formats[-1] == FORMAT
    with Store(store) as opened:
        opened.put("ada", "key", 1)


def test_workers_that_start_together_migrate_once(store):
    def work(_):
        with Agent("ada", store=store) as agent:
            teach(agent, 1)

    before = profiles(kept_store(1, store))["ada", "robust-caw"].observations
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert profiles(store)["ada", "robust-caw"].observations == before + 4


def test_a_file_that_the_old_version_has_open_is_migrated_only_once_it_stops(tmp_path, monkeypatch):
    store = kept_store(1, str(tmp_path / "store.db"))
    with closing(sqlite3.connect(store, isolation_level=None)) as old, monkeypatch.context() as it:
        old.execute("DELETE FROM msggen_turns WHERE number = 1")  # This is in the WAL alone.
        it.setattr(database, "BUSY_SECONDS", 0.05)
        with pytest.raises(StoreBusyError, match=r"msggen 0\.1"):
            Store(store)
    with Store(store) as opened:
        assert next(opened.turns("ada")).number == 2
    assert [path.name for path in tmp_path.iterdir()] == ["store.db"]


def test_others_keep_their_rights_in_a_store_of_format_2(server):
    guest = server.as_guest(url := kept_store(2, server.new_store()))
    Store(url).close()
    with Agent("newcomer", store=guest) as agent:
        teach(agent, 5)


def test_only_the_owner_migrates_and_others_keep_their_rights_but_not_the_statistics(server):
    import psycopg

    guest = server.as_guest(url := kept_store(1, server.new_store()))
    with pytest.raises(StoreError, match="role that owns"):
        Store(guest)
    assert_nothing_is_lost(guest, 1)
    statistics = "SELECT * FROM pg_stats WHERE schemaname = current_schema()"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("ANALYZE")
        assert "=1+1" in str(connection.execute(statistics).fetchall())
        forget(url, "=1+1")
        assert "=1+1" not in str(connection.execute(statistics).fetchall())
    with Store(guest) as opened:
        opened.put("ada", "key", 1)


def test_an_instance_finds_its_profile_of_format_1_although_its_settings_have_changed(tmp_path):
    store = kept_store(1, str(tmp_path / "store.db"))
    learned = profiles(store)["ada", "robust-caw"].costs["constant"]
    with closing(sqlite3.connect(store, isolation_level=None)) as old:
        old.execute("UPDATE msggen_profiles SET learner = learner || '-0123abcd'")
    with Agent("ada", store=store, learner=RobustCAW([f.cost for f in FEATURES])) as agent:
        assert agent.costs["constant"] == pytest.approx(learned, rel=0.05)
        assert learned != pytest.approx(Agent().costs["constant"], rel=0.05)


def test_an_instance_finds_its_own_profile_of_format_2_and_no_other(tmp_path):
    store = kept_store(2, str(tmp_path / "store.db"))
    old = profiles(store)["ada", "robust-caw"]
    covariance, _, _ = unpacked(old.learner.arguments(), len(old.features))
    with closing(sqlite3.connect(store, isolation_level=None)) as file:
        file.execute("UPDATE msggen_profiles SET learner = learner || '-0123abcd'")
    features = [Feature(name, 1, 1, "", "", name) for name in old.features]
    vocabulary = Vocabulary([], features=features)
    for scale, constant in ((2, 2 * old.learner.start[0]), (1, old.costs["constant"])):
        learner = RobustCAW(scale * old.learner.start, covariance=covariance)
        history = StoredHistory(store, "ada", learner, {}, vocabulary, crowd=True)
        assert history.present().profile.costs["constant"] == pytest.approx(constant)
        history.close()
