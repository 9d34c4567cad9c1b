from msggen import Program
from tutor_demo.checker import check
from tutor_demo.locales import set_locale
from tutor_demo.pointing.findings import in_full


def said(text):
    return in_full(check(Program(text)).findings[0])


def test_a_missing_sign_is_missing_after_its_neighbour():
    sentence = said("var a: integer;\nbegin\n  a := 1 a := 2\nend.").split(".")[0]
    assert sentence == "Something is missing after '1'"


def test_a_preposition_and_its_article_are_one_word():
    set_locale("pt")
    text = said("var n: integer;\n  n: real;\nbegin\nend.")
    assert text.startswith("Há um erro n") and "está na linha 1." in text


def test_an_earlier_declaration_is_on_its_line():
    assert "is first declared on line 1." in said("var n: integer;\n  n: real;\nbegin\nend.")
