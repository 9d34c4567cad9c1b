"""The checker in the student's language, and the mistakes that such students make."""

import re

import pytest

from msggen import Program
from tests.tutor_demo.checker import test_mistakes as mistakes
from tests.tutor_demo.checker.warnings import test_warnings as warnings
from tutor_demo.checker import check
from tutor_demo.locales import ARGUMENT, ENGLISH, LOCALES, set_locale

# Words that neither Pascal nor a shipped locale has.
ENGLISH_WORDS = re.compile(r"\b(the|this|is|here|but|it|needs|an)\b", re.IGNORECASE)


def sentences_for(program):
    findings = check(program, mistakes.HERE).findings
    return [(f.code, (f.explanation, f.repair, f.related_note)) for f in findings]


def only_finding(text):
    [finding] = check(Program(text)).findings
    return finding


@pytest.mark.parametrize("locale", [locale for locale in LOCALES if locale != ENGLISH])
def test_every_code_is_said_in_every_locale(locale):
    programs = [mistakes.unmark(piece)[0] for _, piece in mistakes.CASES]
    programs += [Program(re.sub("[«»]", "", warnings.text_of(case))) for _, case in warnings.ALL]
    in_english = [said for program in programs for said in sentences_for(program)]
    set_locale(locale)
    translated = [said for program in programs for said in sentences_for(program)]
    assert {code for code, _ in translated} >= {*dict(mistakes.CASES), *warnings.CASES}
    for (code, english), (same_code, sentences) in zip(in_english, translated, strict=True):
        assert code == same_code
        for original, sentence in zip(english, sentences, strict=True):
            assert original is None or sentence != original, code
            prose = re.sub(r"\"[^\"]*\"|'[^']*'", "", sentence or "")
            assert not ENGLISH_WORDS.search(prose) and not ARGUMENT.search(prose), sentence


@pytest.mark.parametrize(
    ("locale", "explanation"),
    [
        ("es", "Esto es una cadena, pero aquí se necesita un entero."),
        ("pt", "Isto é uma string, mas aqui é preciso usar um inteiro."),
    ],
)
def test_a_type_is_named_with_its_own_article(locale, explanation):
    set_locale(locale)
    assert only_finding("var n: integer; begin n := 'ten' end.").explanation == explanation


def test_braces_in_a_program_are_no_arguments():
    finding = only_finding("begin writeln(1); '{text} {}'; end.")
    assert "'{text} { }'" in finding.explanation


def test_the_advice_names_each_word_that_the_fix_changes():
    finding = only_finding("begin\n  si 2 > 1 entonces escribir('si');\nend.")
    assert finding.repair == (
        'Write "if", "then", "writeln" in place of "si", "entonces", "escribir", in that order.'
    )
    assert finding.fix.apply() == "begin\n  if 2 > 1 then writeln('si');\nend."


def test_a_variable_keeps_a_name_that_could_be_a_keyword():
    text = "var inicio, y: byte; begin inicio := 1; y := 2; se inicio < y entao writeln(y) end."
    assert only_finding(text).fix.apply() == text.replace("se ", "if ").replace("entao", "then")


def test_a_procedure_that_is_still_to_be_written_is_no_translation():
    assert only_finding("begin leer end.").code == "undeclared_name"


def test_an_accent_is_removed_from_every_use_of_the_name():
    finding = only_finding("var año: byte; begin Año := 1; writeln('año', año) end.")
    assert '"anio"' in finding.repair
    assert finding.fix.apply() == "var anio: byte; begin Anio := 1; writeln('año', anio) end."


def test_a_locale_from_outside_brings_its_own_keywords(tmp_path):
    (tmp_path / "pascal.toml").write_text('[words]\nif = ["wenn"]\nthen = ["dann"]\n', "utf-8-sig")
    set_locale(tmp_path)
    assert only_finding("begin wenn true dann halt end.").fix.text == "if true then"
