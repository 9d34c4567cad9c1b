import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from msggen import Agent, Error, Program, Store, StoreError, default_store, forget
from msggen.analysis import rebuild, replay
from msggen.store.sqlite_files import uri_of
from tests.fixtures.sessions import TURNS, profiles, record, states, teach

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def newer(path):
    record(path)
    sql(path, "PRAGMA user_version = 4")


def read_only(path):
    record(path)
    path.chmod(0o400)


def cut_short(path):
    record(path)
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (lambda path: path.write_text("my thesis\n" * 100), "not a msggen store"),
        (lambda path: path.write_text("x"), "not a msggen store"),
        (lambda path: sql(path, "CREATE TABLE notes (text)"), "another program's"),
        (newer, "version 4"),
        (read_only, "read-only"),
        (cut_short, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_was(tmp_path, prepare, cause):
    prepare(path := tmp_path / "store.db")
    before = contents(tmp_path), path.stat().st_mode
    for use in (lambda: Agent(store=path), lambda: forget(path, "ada")):
        with pytest.raises(StoreError, match=cause):
            use()
    assert (contents(tmp_path), path.stat().st_mode) == before


def test_a_read_only_store_can_still_be_read_and_gains_no_files(tmp_path):
    read_only(path := tmp_path / "store.db")
    before = contents(tmp_path)
    assert len(list(replay(path))) == TURNS
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", [".", "absent/store.db", "", "a\0b", "x" * 5000, 3, b"store.db"])
def test_a_path_that_cannot_be_a_store_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Error):
        Agent(store=name)
    assert not contents(tmp_path)


@posix
@pytest.mark.parametrize("name", ["a?mode=ro#%41 é.db", "file:x"])
def test_a_file_s_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Agent(store=name).close()
    assert list(contents(tmp_path)) == [name]


@posix
@pytest.mark.parametrize("exists", [False, True])
def test_only_its_owner_can_read_a_store(tmp_path, exists):
    if exists:
        (tmp_path / "store.db").touch(0o644)
    with Agent(store=tmp_path / "store.db") as agent:
        teach(agent, 1)
        assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [0o600]
    assert list(contents(tmp_path)) == ["store.db"]


@pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder by XDG_DATA_HOME")
def test_the_default_store_s_folder_is_made_on_first_use(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert not default_store().parent.exists()
    Agent(store=default_store()).close()
    assert (tmp_path / "data/msggen/store.db").is_file()


@posix
def test_a_full_disk_gets_a_clear_error_and_loses_nothing(tmp_path):
    script = """
import resource, sys
from msggen import Agent, Program, StoreError
agent, target, done = Agent(store=sys.argv[1]), Program("a b").find("b"), 0
resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))
try:
    for done in range(1000):
        agent.observe(agent.say("{}", target), 2)
except StoreError as error:
    print(done, error)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
agent.observe(agent.say("{}", target), 2)
"""
    path = tmp_path / "store.db"
    done, error = subprocess.check_output([sys.executable, "-c", script, path]).split(b" ", 1)
    assert b"full" in error
    assert profiles(path)["default", "robust-caw"].learner.updates == int(done) + 1


def test_forget_leaves_no_trace_in_the_bytes_of_a_store_in_use(tmp_path, monkeypatch):
    class Careless(sqlite3.Connection):
        """As on builds of SQLite that do not wipe what they delete."""

        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.execute("PRAGMA secure_delete = OFF")

    monkeypatch.setattr(sqlite3, "connect", Careless)
    path, program = tmp_path / "store.db", Program("zanzibar := 1;\n" * 1000)
    with Agent("bob", store=path) as bob, Agent("quetzal", store=path) as agent:
        for _ in range(30):
            teach(bob, 1)
            agent.observe(agent.say("xylophone {}", program.at(1, 1), tags={"a": "marzipan"}), 2)
        secrets = b"quetzal", b"zanzibar", b"xylophone", b"marzipan"
        assert all(secret in b"".join(contents(tmp_path).values()) for secret in secrets)
        forget(path, "quetzal")
        assert not any(secret in b"".join(contents(tmp_path).values()) for secret in secrets)


def test_forget_says_so_when_the_bytes_cannot_be_cleared(tmp_path, monkeypatch):
    def full(_):
        raise StoreError("The disk is full.")

    record(path := tmp_path / "store.db")
    with monkeypatch.context() as patch, pytest.raises(StoreError, match=r"may remain.*full"):
        patch.setattr("msggen.store.sqlite.SQLite.scrub", full)
        forget(path, "=1+1")
    assert forget(path, "=1+1") == 0
    assert b"=1+1" not in b"".join(contents(tmp_path).values())


@pytest.mark.parametrize("line", ["x'7b'", "'text'", "7"])
def test_a_damaged_record_is_an_error_and_not_a_fresh_start(tmp_path, line):
    record(path := tmp_path / "store.db")
    sql(path, f"UPDATE msggen_profiles SET line = {line}")
    with Agent("ada", store=path) as agent, pytest.raises(StoreError, match="damaged"):
        teach(agent, 1)
    rebuild(path, tmp_path / "new.db")
    assert len(list(replay(tmp_path / "new.db"))) == TURNS


@posix
def test_a_default_folder_that_others_could_read_is_made_private():
    default_store().parent.mkdir(0o755, parents=True)
    Store(default_store()).close()
    assert stat.S_IMODE(default_store().parent.stat().st_mode) == 0o700


@posix
def test_a_store_that_is_deleted_refuses_turns_until_it_is_put_back(tmp_path):
    with Agent(store=(path := tmp_path / "store.db")) as agent:
        message = agent.say("Hi.")
        backup = path.read_bytes()
        for file in tmp_path.iterdir():
            file.unlink()
        for use in (lambda: teach(agent, 1), lambda: agent.observe(message, 1)):
            with pytest.raises(StoreError, match="deleted"):
                use()
        assert not contents(tmp_path)
        path.write_bytes(backup)
        teach(agent, 2)
    assert len(list(replay(path))) == 3


def test_a_copy_of_the_one_file_between_calls_is_the_whole_store(tmp_path):
    with Agent(store=tmp_path / "store.db") as agent:
        for turns in range(1, 4):
            teach(agent, 1)
            copy = shutil.copyfile(tmp_path / "store.db", tmp_path / f"{turns}.db")
            assert profiles(copy)["default", "robust-caw"].observations == turns


def killed_after(statements, path):
    script = (
        "import os, sqlite3, sys; connection = sqlite3.connect(sys.argv[1], isolation_level=None); "
        "connection.executescript(sys.argv[2]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, path, statements], check=True)


def leave_a_hot_journal(path):
    """As a kill in the midst of a commit does: some rows in the file are overwritten already."""
    killed_after(
        "PRAGMA cache_size = 1; BEGIN; UPDATE msggen_turns SET line = zeroblob(9999)", path
    )
    assert path.with_name("store.db-journal").read_bytes()[0]


def test_a_killed_commit_is_undone_but_not_in_a_backup_that_takes_the_file_s_place(tmp_path):
    record(path := tmp_path / "store.db")
    backup, as_backed_up = path.read_bytes(), states(path)
    with Agent("ada", store=path) as agent:
        teach(agent, 10)
    leave_a_hot_journal(path)
    assert len(list(replay(path))) == TURNS + 10
    leave_a_hot_journal(path)
    path.write_bytes(backup)
    assert states(path) == as_backed_up
    assert contents(tmp_path) == {"store.db": backup}


def test_the_write_ahead_log_of_format_1_is_not_applied_to_a_newer_backup(tmp_path):
    record(path := tmp_path / "store.db")
    backup = path.read_bytes()
    killed_after("PRAGMA journal_mode = WAL; DELETE FROM msggen_turns", path)
    path.write_bytes(backup)
    assert len(list(replay(path))) == TURNS


@pytest.mark.parametrize("harm", ["cut short", "overwritten"])
def test_the_advice_for_a_damaged_file_saves_what_is_left(tmp_path, harm):
    with Agent("ada", store=(path := tmp_path / "store.db")) as agent:
        said = {message.text for message in teach(agent, 60)}
        costs = agent.costs
    data = path.read_bytes()
    at = data.index(b'"number":40,"at"') // 4096 * 4096
    path.write_bytes(data[:at] + (b"" if harm == "cut short" else b"?" * 4096 + data[at + 4096 :]))
    with pytest.raises(StoreError, match="replay STORE --into NEW --skip-bad"):
        list(replay(path))
    done = rebuild(path, new := tmp_path / "new.db", skip_bad=True)
    assert done.skipped.count and (20 if harm == "cut short" else 55) <= done.turns < 60
    assert {frame.turn.text for frame in replay(new)} <= said
    assert harm == "cut short" or profiles(new)["ada", "robust-caw"].costs == costs


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\class 1.db", "file:////server/share/class%201.db?mode=rw"),
        (r"C:\Users\ada\store.db", "file:///C:/Users/ada/store.db?mode=rw"),
    ],
)
def test_a_windows_path_gives_a_uri_with_no_host(path, uri):
    assert uri_of(PureWindowsPath(path), "mode=rw") == uri


@posix
def test_sqlite_opens_the_uri_of_a_unc_path(tmp_path):
    """POSIX reads //tmp/x as /tmp/x, so the form that Windows would get can be tried here."""
    unc = PureWindowsPath(f"/{tmp_path}/store.db")
    assert unc.drive.startswith("\\\\")
    sqlite3.connect(uri_of(unc, "mode=rwc"), uri=True).close()
    assert list(contents(tmp_path)) == ["store.db"]
