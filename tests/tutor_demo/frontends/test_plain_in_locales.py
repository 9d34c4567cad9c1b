"""The plain mode's commands in the student's language."""

import re

import pytest
from click.testing import CliRunner

from tutor_demo.cli import main
from tutor_demo.locales import LOCALES
from tutor_demo.speech.words import student_words

TEXT = "var total: integer;\nbegin\n  total := 100;\n  writeln(total)\nend.\n"


@pytest.fixture
def plain(tmp_path):
    def run(locale, typed):
        path = tmp_path / "a.pas"
        path.write_text(TEXT)
        arguments = [str(path), "--plain", "--locale", str(locale)]
        result = CliRunner().invoke(main, arguments, f"{typed}\n", catch_exceptions=False)
        return result.output, path.read_text()

    return run


@pytest.mark.parametrize(
    ("locale", "typed"),
    [("es", "leer 3 a 4"), ("es", "read 3 to 4"), ("pt", "ler 3 até 4"), ("pt", "LEIA 3 ate 4")],
)
def test_lines_are_read_by_the_locales_command_or_the_english_one(plain, locale, typed):
    assert plain(locale, typed)[0].endswith("3:   total := 100;\n4:   writeln(total)\n")


@pytest.mark.parametrize(
    ("locale", "typed", "old", "new"),
    [
        ("es", "borrar 3\nguardar", "  total := 100;\n", ""),
        ("es", "borrar 3\nsalir\nguardar", "  total := 100;\n", ""),
        ("es", "borrar 3\nsalir\nno guardes\nguardar", "", ""),
        ("es", "reemplazar 4 halt\nguardar", "writeln(total)", "halt"),
        ("es", "put ; at the end of line 4\nsave", "(total)", "(total);"),
        ("pt", "anexar 4 ;\nsalvar", "(total)", "(total);"),
        ("pt", "apagar 3\nsair\nnão salve\nsalvar", "", ""),
    ],
)
def test_an_edit_is_made_and_saved_in_the_locale(plain, locale, typed, old, new):
    assert plain(locale, typed)[1] == TEXT.replace(old, new)


@pytest.mark.parametrize("locale", [locale for locale in LOCALES if locale != "en"])
def test_the_help_lists_each_command_by_the_locales_word(plain, locale):
    words = {words[0] for words in student_words(locale).commands.values()}
    listed = set(re.findall(r"(?m)^(\w+): ", plain(locale, "help")[0]))
    assert len(listed) > 20 and listed <= words


def test_a_sentence_that_starts_with_me_is_not_the_command(plain):
    assert plain("pt", "me dá uma dica")[0] != plain("pt", "perfil")[0]


def test_a_folder_may_name_commands(plain, tmp_path):
    (tmp_path / "voice.toml").write_text('[commands]\nread = ["lies"]\n[patterns]\nrange = "bis"')
    assert "4:   writeln(total)" in plain(tmp_path, "lies 3 bis 4")[0]


@pytest.mark.parametrize("text", ["[commands", "yes = 1", "yse = []", "misheard = [['(', '']]"])
def test_a_fault_in_a_folders_words_is_told_with_the_files_name(plain, tmp_path, text):
    (tmp_path / "voice.toml").write_text(text)
    assert "voice.toml cannot be read" in plain(tmp_path, "read 3")[0]
