import pytest

from benchmarks.store.server import Server, binaries


@pytest.fixture(scope="session")
def server():
    if not binaries():
        pytest.skip("PostgreSQL or psycopg is not installed")
    with Server() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    """Where a store can be made. A test that takes it runs on both databases."""
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("server").new_store()
