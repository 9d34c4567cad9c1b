from collections import Counter

import pytest


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """`forget` erases files in the platform's data folder, so no test may see the real one."""
    folder = tmp_path_factory.mktemp("data") / "share"
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(folder))


@pytest.fixture(autouse=True)
def _english_system(monkeypatch):
    """The tutor follows the system's language, and LANGUAGE is the first thing that it reads."""
    monkeypatch.setenv("LANGUAGE", "en")


def pytest_terminal_summary(terminalreporter):
    """One line for each thing that is missing. pytest's own list has one for each test."""
    reasons = Counter(report.longrepr[-1] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"{count:5}  {reason}")
