import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from msggen import Agent, Error, Program, StoreBusyError, StoreError, default_store, forget
from msggen.analysis import replay
from msggen.store import database
from msggen.store.queries import Store
from tests.fixtures.sessions import TURNS, profiles, record, teach

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def newer(path):
    record(path)
    sql(path, "PRAGMA user_version = 2")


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
        (newer, "version 2"),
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
        assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [0o600] * 3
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


def test_forget_says_so_when_a_reader_keeps_the_bytes_alive(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    record(path := tmp_path / "store.db")
    with Store(path, "read") as reader:
        with reader.transaction(write=False), pytest.raises(StoreBusyError, match="may remain"):
            reader.users()
            forget(path, "=1+1")
        assert forget(path, "=1+1") == 0
        assert b"=1+1" not in b"".join(contents(tmp_path).values())


@pytest.mark.parametrize("line", ["x'7b'", "'text'", "7"])
def test_a_damaged_record_is_an_error_and_not_a_fresh_start(tmp_path, line):
    record(path := tmp_path / "store.db")
    sql(path, f"UPDATE msggen_profiles SET line = {line}")
    with Agent("ada", store=path) as agent, pytest.raises(StoreError, match="damaged"):
        teach(agent, 1)
