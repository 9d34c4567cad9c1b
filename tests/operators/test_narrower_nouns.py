"""A constructor is not called a method, nor a character a string, though both are understood."""

from itertools import islice

import pytest

from msggen import LOCALES, Program, references, resolve

CONSTRUCTORS = {
    "java": "class A {\n  A(int n) {\n    c = n;\n  }\n  void m() {\n    d = 2;\n  }\n}",
    "cpp": "class A {\n  A(int n) {\n    c = n;\n  }\n  void m() {\n    d = 2;\n  }\n};",
    "typescript": "class A {\n  constructor(n) {\n    c = n;\n  }\n  m() {\n    d = 2;\n  }\n}",
    "python": "class A:\n  def __init__(s, n):\n    c = n\n\n  def m(s):\n    d = 2\n",
}
CHARACTERS = "void f() {\n  c = 'x';\n  g('y', \"s\", \"t\");\n}"


def phrases(target, locale="en"):
    found = [r.phrase for r in islice(references(target, channels=[], locale=locale), 60)]
    assert all(resolve(target.program, phrase, locale=locale) == target for phrase in found)
    return " | ".join(found)


@pytest.mark.parametrize("language", CONSTRUCTORS)
def test_a_constructor_is_neither_called_a_method_nor_counted_as_one(language):
    program = Program(CONSTRUCTORS[language], language)
    constructor = resolve(program, "the method on line 2")
    assert constructor == resolve(program, "the constructor")
    said = phrases(constructor)
    assert "the only constructor" in said
    assert "first method" not in said and "method A" not in said and "method __init__" not in said
    assert "second method" not in phrases(resolve(program, "method m"))


@pytest.mark.parametrize("language", ["c", "cpp", "java"])
def test_a_character_is_neither_called_a_string_nor_counted_as_one(language):
    program = Program(CHARACTERS, language)
    said = phrases(program.find("'x'"))
    assert said.startswith("the character literal 'x'") and "string" not in said
    assert resolve(program, "the string on line 2").text == "'x'"
    assert "second string" not in phrases(program.find('"s"'))


@pytest.mark.parametrize(
    ("locale", "noun"), list(zip(LOCALES, ["character", "carácter", "caractere"], strict=True))
)
def test_each_locale_has_words_for_a_character_literal(locale, noun):
    assert noun in phrases(Program(CHARACTERS, "c").find("'y'"), locale).split("|")[0]


def test_single_quotes_make_a_string_in_other_languages():
    said = phrases(Program("c = 'x'", "python").find("'x'"))
    assert "string" in said and "literal" not in said


@pytest.mark.parametrize("language", ["javascript", "typescript"])
def test_a_regex_is_neither_called_a_string_nor_counted_as_one(language):
    program = Program('x = /a+/g;\nf(/b/, "s", "t", new RegExp("u"));', language)
    regex = program.find("/a+/g")
    assert "the first regex" in phrases(regex) and "string" not in phrases(regex)
    assert "expresión regular" in phrases(regex, "es")
    assert "expressão regular" in phrases(regex, "pt")
    assert resolve(program, "the string on line 1") == regex
    assert "second string" not in phrases(program.find('"s"'))
    assert phrases(program.find('"u"')).startswith("the string 'u'")
