"""Two accounts that share a store through a group, each with a first group of its own."""

import os
import signal
import stat
import tempfile
import traceback
import warnings
from pathlib import Path

import pytest

from msggen import Store

ADA, BO, CLASS = 60001, 60002, 60003
resource = pytest.importorskip("resource", reason="needs POSIX accounts")


@pytest.fixture
def path():
    if os.geteuid():
        pytest.skip("only root can act as two accounts")
    with tempfile.TemporaryDirectory() as folder:
        with Store(path := Path(folder, "class.db")) as store:
            store.put("ada", "work", "old " * 1_000_000)  # More than SQLite holds in memory.
            store.put("cy", "work", "")
        for shared, mode in ((path, 0o660), (folder, 0o770)):
            os.chown(shared, ADA, CLASS)
            Path(shared).chmod(mode)
        yield path


def start(account, work):
    with warnings.catch_warnings(action="ignore"):  # The test runner has threads of its own.
        child = os.fork()
    if child:
        return child
    try:
        os.setgroups([CLASS])
        os.setgid(account)
        os.setuid(account)
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def test_they_open_and_write_at_the_same_time(path):
    def work():
        for _ in range(100):
            with Store(path) as store:
                store.update("both", "count", lambda count: count + 1, 0)

    assert [status_of(child) for child in [start(ADA, work), start(BO, work)]] == [0, 0]
    with Store(path) as store:
        assert store.get("both", "count") == 200


def killed_in_a_write(store):
    with store.writing("ada") as tables:
        tables.delete_document("ada", "work")
        tables._run("UPDATE msggen_documents SET line = zeroblob(5000000)")
        die()


def killed_before_the_journal_has_its_group(store):
    os.chown = die
    store.put("ada", "work", "new")


def killed_in_forget(store):
    """The limit on a file's size is met while the store is being written anew."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with store._database._connected() as connection:
        connection.run("PRAGMA temp_store = MEMORY")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000,) * 2)
    store._database.scrub()


@pytest.mark.parametrize(
    "fate", [killed_in_a_write, killed_before_the_journal_has_its_group, killed_in_forget]
)
def test_one_goes_on_after_the_other_was_killed(path, fate):
    def go_on():
        with Store(path) as store:
            assert store.get("ada", "work").startswith("old ")
            store.put("bo", "work", "mine")
            store.delete("bo", "nothing")

    assert status_of(start(ADA, lambda: fate(Store(path)))) < 0
    assert Path(f"{path}-journal").exists()
    assert status_of(start(BO, go_on)) == 0
    assert list(path.parent.iterdir()) == [path]


def test_an_empty_file_that_was_made_for_a_group_stays_open_to_it_alone(tmp_path):
    (path := tmp_path / "class.db").touch()
    path.chmod(0o664)
    with Store(path) as store:
        store.put("ada", "work", "")
        store.delete("ada", "nothing")
    assert [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()] == [0o660]
