"""What `msggen-tutor lsp` says when it cannot start."""

import sys

import pytest
from click.testing import CliRunner

from tutor_demo.cli import main


def test_a_missing_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = CliRunner().invoke(main, ["lsp"])
    assert result.exit_code == 2 and 'pip install "msggen[lsp]"' in result.stderr


def test_a_store_that_is_not_there_is_refused_and_not_made(tmp_path):
    pytest.importorskip("pygls")
    result = CliRunner().invoke(main, ["lsp", "--store", str(tmp_path / "typo.db")])
    assert result.exit_code == 2 and "typo.db" in result.stderr
    assert not (tmp_path / "typo.db").exists()
