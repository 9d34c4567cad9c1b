"""Which language the tutor speaks, and that commands and their errors come in it."""

import json
import plistlib
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen import Store, default_store
from tutor_demo.cli import main
from tutor_demo.locales.system import system_locale

COMMANDS = [[], ["drill"], ["study"], ["check"], ["run"], ["class"], ["check-course"], ["lsp"]]
UNSET = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"])


@pytest.fixture(autouse=True)
def hello(tmp_path, broken, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hello.pas").write_text(broken)


def tutor(*arguments, typed="", **system):
    settings = UNSET | (system or {"LANG": "C"})
    return CliRunner().invoke(main, arguments, typed, settings, catch_exceptions=False)


@pytest.mark.parametrize(
    ("system", "word"),
    [
        ({"LANG": "es_MX.UTF-8"}, "Uso:"),
        ({"LANG": "es_MX.UTF-8", "LC_MESSAGES": "pt_BR"}, "Opções:"),
        ({"LC_MESSAGES": "pt_BR", "LC_ALL": "es_ES"}, "Opciones:"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "gl:pt:es"}, "Opções:"),
        ({"LC_ALL": "C", "LANGUAGE": "es"}, "Options:"),
        ({"LANG": "fi_FI.UTF-8"}, "Options:"),
    ],
)
def test_the_tutor_follows_the_system(system, word):
    assert word in tutor("--help", **system).output


def test_with_no_variable_set_macos_is_asked(monkeypatch):
    for name in UNSET:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
    assert system_locale() == "en"
    settings.parent.mkdir(parents=True)
    settings.write_bytes(plistlib.dumps({"AppleLanguages": ["fi-FI", "pt-BR"]}))
    assert system_locale() == "pt"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_a_locale_and_lists_the_known_ones(command):
    help_ = tutor(*command, "--help", "--locale=pt", LANG="es").output
    assert "Mostra esta ajuda." in help_ and "default:" not in help_
    refused = tutor(*command, "--locale", "tlh")
    assert refused.exit_code == 2 and "en, es, pt" in refused.output


def test_only_the_words_of_a_finding_change():
    english, spanish = (
        json.loads(tutor("check", "hello.pas", "--json", "--locale", locale).stdout)[0]
        for locale in ("en", "es")
    )
    assert spanish["text"].startswith("Hay un error en el ")
    assert spanish | {"text": english["text"]} == english


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "none.pas"], "Erro: Não é possível ler none.pas: o arquivo ou a pasta não"),
        (["run", "empty.pas"], "Erro: O arquivo empty.pas está vazio."),
        (["binary.pas", "--plain"], "binary.pas é um arquivo binário"),
        (["--plain", "--store", "hello.pas"], "não é um banco de dados do msggen"),
        (["run"], "Falta FILE."),
        (["run", "my", "file.pas"], "Este comando não aceita file.pas."),
        (["check", "--jsom"], "A opção --jsom não existe. Você quis dizer --json?"),
    ],
)
def test_a_common_error_is_in_the_students_language(arguments, words):
    Path("empty.pas").touch()
    Path("binary.pas").write_bytes(b"\x7fELF\0\0\0\1\2\3" * 9)
    result = tutor(*arguments, LANG="pt_BR")
    assert result.exit_code == 2 and words in result.output


def test_a_busy_store_is_told_in_the_students_language(monkeypatch):
    monkeypatch.setattr("msggen.store.database.BUSY_SECONDS", 0.05)
    Store("class.db").close()
    with closing(sqlite3.connect("class.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        result = tutor("hello.pas", "--plain", "--store", "class.db", typed="check\n", LANG="es")
    assert "Otro programa está usando class.db." in result.output


def test_the_language_chosen_in_the_options_is_kept_unless_the_command_line_names_another():
    tutor("hello.pas", "--plain", typed="check\noptions\ng\n2\ncheck\n")
    assert "Edita tu programa." in tutor("hello.pas", "--plain", LANG="pt").output
    assert "Edit your program." in tutor("hello.pas", "--plain", "--locale", "en").output
    with Store(default_store(), "read") as store:
        assert [turn.locale for turn in store.turns()] == ["en", "es"]


def test_the_language_server_refuses_a_broken_folder_at_the_start():
    Path("mine").mkdir()
    Path("mine/lexicon.toml").write_text("[nouns")
    result = tutor("lsp", "--locale", "mine")
    assert result.exit_code == 2 and "lexicon.toml" in result.output
