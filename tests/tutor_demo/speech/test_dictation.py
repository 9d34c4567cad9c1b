"""Code that has been spoken can be typed back from its words."""

import pytest

from msggen import LOCALES, Code, Program
from tutor_demo.course.loading import built_in_course
from tutor_demo.locales import set_locale
from tutor_demo.speech.dictation import dictated
from tutor_demo.speech.names import Names

PROGRAM = Program("var TopMark, times, a, b: integer; begin end.")


def tokens(text):
    return [t.text if t.kind == "string" else t.text.lower() for t in Program(text).tokens]


@pytest.mark.parametrize("locale", LOCALES)
def test_every_line_of_every_solution_can_be_typed_back_from_its_words(locale):
    set_locale(locale)
    for lesson in built_in_course().lessons:
        names = Names(Program(lesson.solution))
        for line in lesson.solution.splitlines():
            if "{" not in line:
                words = " ".join(Code(line, locale=locale).words).lower()
                assert tokens(dictated(words, names)) == tokens(line), words


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("top mark becomes twenty one semicolon", "TopMark := 21;"),
        ("write line open bracket a comma b close bracket", "writeln(a, b)"),
        ("a less than or equal to one hundred and five", "a <= 105"),
        ("times star 2", "times * 2"),
        ("quote capital three times colon space quote", "'Three times: '"),
        ("quote it quote quote s quote", "'it''s'"),
        ("one point seven five", "1.75"),
        ("greater than sign", ">"),
        ("if open paren a", "if (a"),
    ],
)
def test_dictation_gives_tidy_pascal(words, code):
    assert dictated(words, Names(PROGRAM)) == code


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize(
    "line",
    [
        "writeln(p.y, p.e, p.final);",
        "if por = a then dos := um;",
        "write('¿Cuántos años?  Dos puntos, más o menos; punto y coma');",
        "write('Não há espaço: aspa, vírgula e dois pontos');",
    ],
)
def test_code_that_sounds_like_the_name_of_a_symbol_comes_back(locale, line):
    set_locale(locale)
    if locale == "en":
        line = line.replace("¿", "")
    words = " ".join(Code(line, locale=locale).words).lower()
    assert tokens(dictated(words, Names(Program(line)))) == tokens(line), words


@pytest.mark.parametrize(
    ("locale", "words", "code"),
    [
        ("es", "total dos puntos igual cero punto y coma", "total := 0;"),
        ("es", "b igual a treinta y dos mas dieciseis", "b = 32 + 16"),
        ("es", "signo de menos", "-"),
        ("es", "semicolon", ";"),
        ("pt", "total dois pontos igual um ponto e virgula", "total := 1;"),
        ("pt", "b menor ou igual a cento e vinte e três", "b <= 123"),
    ],
)
def test_dictation_is_in_the_students_language(locale, words, code):
    set_locale(locale)
    assert dictated(words, Names(PROGRAM)) == code
