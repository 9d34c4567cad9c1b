import subprocess
import sys

import pytest

from msggen import Language, Program, UsageError, add_language, references, resolve
from msggen.languages.text import TextSyntax

MODULE = """
from msggen import Language
from msggen.languages.text import TextSyntax
LANGUAGE = Language("verse", TextSyntax, case_matters=True, suffixes=(".lua",))
"""


def test_a_host_adds_a_language(tmp_path, monkeypatch):
    monkeypatch.setattr("msggen.source.catalogue._added", {})
    add_language(Language("verse", TextSyntax, case_matters=True, suffixes=(".verse",)))
    (tmp_path / "a.verse").write_text("A rose is a {rose}")
    program = Program.read(tmp_path / "a.verse")
    target = program.tokens[-2]
    assert (program.language, target.text) == ("verse", "rose")
    assert resolve(program, next(references(target, channels=[])).phrase) == target


def test_a_built_in_language_is_not_replaced():
    with pytest.raises(UsageError, match="built in"):
        add_language(Language("c", TextSyntax, case_matters=True))


def test_an_installed_package_adds_a_language_to_every_process(tmp_path):
    (tmp_path / "verse.py").write_text(MODULE)
    (info := tmp_path / "verse-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: verse\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[msggen.languages]\nverse = verse:LANGUAGE\n")
    (tmp_path / "a.lua").write_text("x")
    code = "import msggen; print(msggen.Program.read('a.lua').language)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path) == b"verse\n"
