"""Spanish and Portuguese phrases agree, contract and read back."""

import random
import unicodedata
from itertools import islice

import pytest

from msggen import Agent, PlaceError, Program, references, resolve
from msggen.wording.locale import locale_named
from tests.samples import SORT

PROGRAM = Program(SORT)
TRANSLATED = ["es", "pt"]


def without_accents(phrase):
    letters = unicodedata.normalize("NFD", phrase)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@pytest.mark.parametrize("grammar", ["full", "basic"])
@pytest.mark.parametrize("locale", TRANSLATED)
def test_every_phrase_reads_back_with_and_without_accents(locale, grammar):
    chance = random.Random(1)
    starts = chance.sample(range(len(SORT) - 10), 20)
    stretches = [PROGRAM.span(start, start + chance.choice([0, 1, 9])) for start in starts]
    for target in [*chance.sample(PROGRAM.tokens, 30), *stretches]:
        found = references(target, locale=locale, grammar=grammar, channels=["line_numbers"])
        for reference in islice(found, 10):
            apart = unicodedata.normalize("NFD", reference.phrase)
            for phrase in (reference.phrase, apart, without_accents(reference.phrase)):
                assert resolve(PROGRAM, phrase, locale=locale) == target, phrase


@pytest.mark.parametrize(
    ("locale", "phrase"),
    [
        ("es", "el segundo punto y coma de la línea 10"),
        ("es", "la primera coma de la línea 26"),
        ("es", "los dos puntos de la línea 4"),
        ("es", "el primer signo de dos puntos de la línea 13"),
        ("es", "la tercera palabra de la vigésima tercera línea"),
        ("es", "la cuarta línea desde el final"),
        ("es", "el 'end' que cierra el procedimiento Swap"),
        ("es", "el encabezado del procedimiento Swap"),
        ("pt", "o segundo ponto e vírgula da linha 10"),
        ("pt", "a primeira vírgula da linha 26"),
        ("pt", "os dois-pontos da linha 4"),
        ("pt", "a terceira palavra da décima terceira linha"),
        ("pt", "o 'end' que fecha o procedimento Swap"),
        ("pt", "o cabeçalho da função Larger"),
    ],
)
def test_words_agree_with_their_noun(locale, phrase):
    target = resolve(PROGRAM, phrase, locale=locale)
    said = (
        reference.phrase
        for grammar in ("full", "basic")
        for reference in islice(
            references(target, locale=locale, grammar=grammar, channels=["line_numbers"]), 300
        )
    )
    assert phrase in said


@pytest.mark.parametrize(
    ("locale", "template", "text", "sentence"),
    [
        ("es", "Ve a {}.", ";", "Ve al único punto y coma."),
        ("es", "Ve a {}.", ",", "Ve a la única coma."),
        ("es", "Antes de {}.", ";", "Antes del único punto y coma."),
        ("pt", "Vá a {}.", ",", "Vá à única vírgula."),
        ("pt", "Em {} há um erro.", ";", "No único ponto e vírgula há um erro."),
        ("pt", "Troque por {}.", ",", "Troque pela única vírgula."),
    ],
)
def test_a_template_contracts_with_the_article(locale, template, text, sentence):
    program = Program("var\n  first, second: integer;\n")
    at = program.text.index(text)
    message = Agent(locale=locale, seed=0).say(template, program.span(at, at + 1), channels=[])
    assert message.text == sentence


@pytest.mark.parametrize(
    ("locale", "phrase", "complaint"),
    [
        ("es", "la quinta palabra reservada de la línea 15", "solo hay 2 palabras reservadas"),
        ("pt", "o comentário da linha 2", "Não há comentário na linha 2."),
    ],
)
def test_a_complaint_agrees_and_contracts(locale, phrase, complaint):
    with pytest.raises(PlaceError, match=complaint):
        resolve(PROGRAM, phrase, locale=locale)


@pytest.mark.parametrize("locale", TRANSLATED)
def test_nothing_is_left_to_english(locale):
    english, own = locale_named("en"), locale_named(locale)
    for term, row in english.wordings.items():
        assert own.wordings[term] is not row, term
    for code, text in english.wordings["complaints"].items():
        assert own.wordings["complaints"][code] != text, code
    for group in ("nouns", "symbols", "classes"):
        for name, words in english.lexicon[group].items():
            assert own.lexicon[group][name] is not words, name
