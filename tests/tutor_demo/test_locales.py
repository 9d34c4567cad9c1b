"""Choosing a locale, filling a sentence, and the state of the shipped catalogues."""

import ast
import io
import subprocess
import sys

import pytest
from babel.messages.mofile import read_mo

from scripts import update_catalogues as catalogues
from tutor_demo.locales import (
    DOMAINS,
    FOLDER,
    LocaleError,
    Sentence,
    current_locale,
    set_locale,
    tr,
    tr_in,
    tr_plural,
)

LINES = ("{count} line", "{count} lines")


def entries(compiled):
    catalogue = read_mo(io.BytesIO(compiled))
    return catalogue.plural_forms, [(m.context, m.id, m.string) for m in catalogue if m.id]


@pytest.fixture
def german(tmp_path):
    catalogue = catalogues.new_catalogue("de")
    catalogue.add("Hello, {name}.", "Hallo, {name}.")
    catalogue.add(LINES, ("{count} Zeile", "{count} Zeilen"))
    catalogue.add("Run", "Starten", context="menu")
    (tmp_path / "LC_MESSAGES").mkdir()
    (tmp_path / "LC_MESSAGES/tutor.mo").write_bytes(catalogues.compiled(catalogue))
    return tmp_path


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_sentence_is_translated_and_compiled(domain):
    template = catalogues.collect(domain)
    assert (FOLDER / f"{domain}.pot").read_bytes() == catalogues.as_text(template), "make locales"
    for locale in catalogues.TRANSLATED:
        path = catalogues.catalogue_path(locale, domain)
        catalogue = catalogues.read(path)
        assert list(catalogues.faults(template, catalogue)) == [], locale
        shipped = entries(path.with_suffix(".mo").read_bytes())
        assert shipped == entries(catalogues.compiled(catalogue)), "make locales"


@pytest.mark.parametrize(
    ("translation", "flags", "fault"),
    [
        ("", [], "missing"),
        ("Sieh {}, {name}.", ["fuzzy"], "fuzzy"),
        ("Sieh {}, {nome}.", [], "other arguments"),
        ("Sieh, {name}.", [], "other arguments"),
    ],
)
def test_a_bad_translation_is_found(translation, flags, fault):
    template, catalogue = catalogues.new_catalogue(), catalogues.new_catalogue("de")
    template.add("Look at {}, {name}.")
    catalogue.add("Look at {}, {name}.", translation, flags=flags)
    assert list(catalogues.faults(template, catalogue)) == [f"{fault}: 'Look at {{}}, {{name}}.'"]


def test_a_marked_sentence_is_a_literal_and_is_given_its_arguments():
    for path in FOLDER.parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            marker = getattr(getattr(call, "func", None), "id", "")
            if marker not in ("tr", "tr_in", "tr_plural"):
                continue
            sentence = call.args[0 if marker == "tr" else 1]
            assert isinstance(sentence, ast.Constant), f"{path}:{call.lineno}"
            given = {keyword.arg for keyword in call.keywords}
            given |= {"count"} if marker == "tr_plural" else set()
            wanted = set(catalogues.ARGUMENT.findall(sentence.value))
            assert wanted <= given or None in given, f"{path}:{call.lineno}"


def test_a_folder_from_outside_is_a_locale(german):
    greeting = Sentence("Hello, {name}.")
    set_locale(german)
    assert current_locale() == str(german)
    assert greeting(name="Ada") == tr("Hello, {name}.", name="Ada") == "Hallo, Ada."
    assert [tr_plural(*LINES, count) for count in (1, 2)] == ["1 Zeile", "2 Zeilen"]
    assert tr_in("menu", "Run") == "Starten"
    assert tr("Goodbye.") == "Goodbye."


@pytest.mark.parametrize("name", ["pt", "pt_BR", "pt-br", "pt_BR.UTF-8"])
def test_a_locale_may_name_its_country(name):
    set_locale(name)
    assert current_locale() == "pt"


def test_an_unknown_locale_gets_the_known_ones():
    with pytest.raises(LocaleError, match="en, es, pt"):
        set_locale("tlh")


@pytest.mark.parametrize("content", [b"", b"not a catalogue at all"])
def test_a_broken_catalogue_is_named(german, content):
    (german / "LC_MESSAGES/tutor.mo").write_bytes(content)
    with pytest.raises(LocaleError, match=r"tutor\.mo"):
        set_locale(german)
    assert current_locale() == "en"


def test_braces_in_an_argument_stay_text():
    assert tr("{a} and {b} in {$mode}", a="{b}", b="{}") == "{b} and {} in {$mode}"
    assert tr("{name} is at {}.", name="{}").count("{}") == 1


def test_babel_is_not_needed_to_run():
    code = "import sys, tutor_demo.locales as l; l.set_locale('es'); print('babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("content", ["[words", "[words]\nif = 1", "keywords = 1"])
def test_a_broken_file_about_pascal_is_named(tmp_path, content):
    (tmp_path / "pascal.toml").write_text(content)
    with pytest.raises(LocaleError, match=r"pascal\.toml"):
        set_locale(tmp_path)
