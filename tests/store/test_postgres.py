import os
import signal
import traceback
from contextlib import suppress
from pathlib import Path

import pytest

from benchmarks.store.server import PASSWORD
from msggen import Agent, Error, Program, Store, StoreBusyError, StoreError, forget
from msggen.analysis import evaluate, rebuild
from msggen.store import database
from tests.fixtures.sessions import TOKENS, profiles, record, teach

psycopg = pytest.importorskip("psycopg")


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def test_an_agent_goes_on_after_the_server_has_crashed(server):
    with Agent(store=(url := server.new_store())) as agent:
        teach(agent, 2)
        message = agent.say("{}", TOKENS[0])
        server.crash()
        try:
            with pytest.raises(StoreError, match=r"127\.0\.0\.1"):
                agent.observe(message, 2)
        finally:
            server.start()
        agent.observe(message, 2)
        assert profiles(url)["default", "robust-caw"].learner.updates == 3


def test_one_user_s_lock_does_not_hold_up_another(server, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    url = server.new_store()
    with Agent("bob", store=url) as bob, Store(url, "write") as it, it.writing("ada"):
        assert len(teach(bob, 2)) == 2


def test_a_newer_format_is_refused(server):
    Agent(store=(url := server.new_store())).close()
    sql(url, "UPDATE msggen_format SET version = 4")
    with pytest.raises(StoreError, match="version 4"):
        Agent(store=url)


def test_a_read_only_database_is_named(server):
    Agent(store=(url := server.new_store())).close()
    with Agent(store=url + "%20-cdefault_transaction_read_only%3Don") as agent:
        with pytest.raises(StoreError, match="read-only"):
            teach(agent, 1)
        assert agent.costs == Agent().costs


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://msggen:hunter2@{host}/postgres",
        "postgresql://msggen@{host}/postgres?password=hunter2",
        "postgresql://msggen:x@hunter2@{host}/postgres",
        "postgresql://msggen:x/hunter2@{host}/postgres",
        "postgresql://msggen:hunter2%zz@{host}/postgres",
        "postgresql://msggen:hunter2@{host}/postgres?colour=red",
        "postgresql://msggen:hunter2@[{host}/postgres",
        "postgresql://msggen@{host}/postgres&password=hunter2",
        "postgresql://msggen@{host}&password=hunter2",
        "postgresql://msggen@{host}/postgres;Password=hunter2",
        "postgresql://msggen@{host}/postgres?sslmode=prefer%3Fpassword%3Dhunter2",
        "postgresql+psycopg://msggen:hunter2@{host}/postgres",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_a_password_reaches_no_error_and_no_file_s_name(server, tmp_path, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    url = form.format(host=f"127.0.0.1:{server.port}")
    for use in (lambda: Agent(store=url), lambda: Agent(store=Path(url)), lambda: evaluate(url)):
        with pytest.raises(Error) as refusal:
            use()
        assert "hunter2" not in "".join(traceback.format_exception(refusal.value))
    assert not list(tmp_path.iterdir())


def test_a_password_reaches_no_result(server, tmp_path):
    record(tmp_path / "store.db")
    done = rebuild(tmp_path / "store.db", server.new_store())
    assert str(server.port) in done.store
    assert PASSWORD not in repr(done)


def backends(server, name):
    query = f"SELECT pid FROM pg_stat_activity WHERE application_name = '{name}'"
    return {pid for (pid,) in sql(server.url(), query)}


def test_agents_made_per_request_reuse_the_connections_of_their_store(server):
    with Store(server.new_store() + "&application_name=reuse") as store:
        seen = set()
        for user in "abcdef":
            with Agent(user, store=store) as agent:
                teach(agent, 1)
                seen |= backends(server, "reuse")
    assert 1 <= len(seen) <= 3


def test_the_last_store_to_close_hangs_up(server):
    url = server.new_store()
    with Store(url), Store(url) as store, store.reading() as tables:
        tables.users()
        socket = tables._session.connection.fileno()
    del tables
    with pytest.raises(OSError):
        os.fstat(socket)


def test_a_process_has_only_so_many_connections(server, monkeypatch):
    monkeypatch.setattr("msggen.store.postgres_pool.MAX_CONNECTIONS", 1)
    with Store(server.new_store()) as store:
        monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
        with store.snapshot(), pytest.raises(StoreBusyError):
            store.users()
        assert store.users() == []


def test_an_agent_does_not_notice_a_restart_between_two_calls(server):
    with Agent(store=server.new_store()) as agent:
        teach(agent, 1)
        server.crash()
        server.start()
        assert teach(agent, 1)[0].id.endswith("-2")


def test_a_frozen_backend_raises_in_time_and_the_next_call_works(server, monkeypatch):
    with Agent(store=server.new_store() + "&application_name=frozen") as agent:
        message = agent.say("{}", TOKENS[0])
        frozen = backends(server, "frozen")
        try:
            for pid in frozen:
                os.kill(pid, signal.SIGSTOP)
            with monkeypatch.context() as patch, pytest.raises(StoreError, match="not answered"):
                patch.setattr("msggen.store.postgres_pool.SILENT_SECONDS", 0.5)
                agent.observe(message, 2)
            agent.observe(message, 2)
        finally:
            for pid in frozen:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)


def test_forget_leaves_nothing_in_the_planner_s_statistics(server):
    with Agent("quetzal", store=(url := server.new_store())) as agent:
        for number in range(3):
            agent.say("{}", Program(f"zanzibar {number}").span(0, 1))
    sql(url, "ANALYZE")
    forget(url, "quetzal")
    kept = str(sql(url, "SELECT * FROM pg_stats WHERE schemaname = current_schema()"))
    assert "msggen_turns" in kept
    assert "quetzal" not in kept and b"zanzibar".hex() not in kept


def test_forget_says_so_when_its_role_may_not_vacuum(server):
    record(url := server.new_store())
    with pytest.raises(StoreError, match=r"may remain.*owns the tables"):
        forget(server.as_guest(url), "ada")
    assert {user for user, _ in profiles(url)} == {"=1+1"}
