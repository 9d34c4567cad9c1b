import traceback
from pathlib import Path

import pytest

from benchmarks.store_server import PASSWORD
from msggen import Agent, Error, StoreError
from msggen.analysis import evaluate, rebuild
from msggen.store import database
from msggen.store.queries import Store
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
        Agent(store=url).close()  # This leaves a spare connection, which dies too.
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
    with Agent("bob", store=url) as bob, Store(url, "write") as it, it.transaction(True, "ada"):
        assert len(teach(bob, 2)) == 2


def test_agents_made_per_request_reuse_a_connection_while_another_is_open(server):
    url = server.new_store() + "&application_name=reuse"
    query = "SELECT pid FROM pg_stat_activity WHERE application_name = 'reuse'"
    with Agent(store=url):
        seen = set()
        for user in "abc":
            with Agent(user, store=url):
                seen.update(sql(server.url(), query))
    assert len(seen) == 2


def test_a_newer_format_is_refused(server):
    Agent(store=(url := server.new_store())).close()
    sql(url, "UPDATE msggen_format SET version = 2")
    with pytest.raises(StoreError, match="version 2"):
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
