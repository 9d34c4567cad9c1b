import pytest


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """`forget` erases files in the platform's data folder, so no test may see the real one."""
    folder = tmp_path_factory.mktemp("data") / "share"
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))
