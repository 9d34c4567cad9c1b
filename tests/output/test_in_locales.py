"""Speech and labels in another locale."""

import io

import pytest
from rich.console import Console

from msggen import Agent, Code, Program, UsageError

PROGRAM = Program("begin\n  totl := 1;\nend.")


@pytest.fixture
def german(tmp_path):
    (tmp_path / "lexicon.toml").write_text('[symbols]\n";" = "Strichpunkt"')
    (tmp_path / "output.toml").write_text(
        '[voice]\ntag = "de"\n[code]\nquote = "Hochkomma"\n[marks]\nhighlight = "markiert"'
    )
    return tmp_path


def test_a_folder_gives_its_own_words_and_the_rest_is_english(german):
    assert Code("'';,", locale=german).words == ["Hochkomma", "Hochkomma", "Strichpunkt", "comma"]
    ssml = Agent(locale=german).say("';' {}", PROGRAM.find("totl")).ssml
    assert 'xml:lang="de">Strichpunkt ' in ssml


def test_the_label_of_a_mark_is_in_the_locale_of_its_message(german):
    agent = Agent(locale=german, channels=["highlight"], threshold=1)
    program = Program("a a a a a a a a a")
    console = Console(file=io.StringIO())
    console.print(agent.say("{}", program.find("a", 5)))
    assert "~ markiert" in console.file.getvalue()


@pytest.mark.parametrize(
    "text",
    ["[code", "code = 1", "[code]\nquote = 1", "[code]\nqoute = 'a'", "[sentences]\nlook_at = 'a'"],
)
def test_a_fault_in_the_file_is_told_with_its_name(tmp_path, text):
    (tmp_path / "output.toml").write_text(text)
    with pytest.raises(UsageError, match=r"output\.toml"):
        assert Code(";", locale=tmp_path).words


def test_a_letter_with_an_accent_is_a_letter_however_it_is_stored():
    assert Code("an\u0303o", spelt=True).words == ["año", "spelt", "a", "ñ", "o,"]


@pytest.mark.parametrize(
    ("locale", "template", "tag", "start"),
    [
        ("es", "Falta algo después de {}.", "es", "Falta algo después del "),
        ("pt", "Erro em {}.", "pt-BR", "Erro no "),
    ],
)
def test_ssml_has_the_locales_tag_and_contractions(locale, template, tag, start):
    ssml = Agent(locale=locale, channels=(), threshold=1).say(template, PROGRAM.find(";")).ssml
    assert f'xml:lang="{tag}">{start}' in ssml


def test_the_middle_word_of_a_name_is_not_a_letter():
    ssml = Agent(locale="es").say("'y;'").ssml
    assert '"characters">y</say-as> punto y coma' in ssml


def test_code_that_would_sound_like_a_semicolon_is_marked():
    assert " ".join(Code("p.y,", locale="es").words) == "p punto literalmente y coma"
