"""A locale is data, and one person's profile and log serve them all."""

from itertools import islice
from pathlib import Path

import pytest

from msggen import LOCALES, Agent, Program, UsageError, export, read_request, references, resolve
from msggen.analysis import replay

ITALIAN = Path(__file__).parent.parent / "fixtures" / "italian"
PROGRAM = Program("begin\n  a := 1; b := 2; c := 3;\n  writeln(a, b);\nend.")
SEMICOLON, COMMA = PROGRAM.at(2, 17), PROGRAM.find(",")


def phrases(place, locale):
    found = references(place, channels=["line_numbers"], locale=locale)
    return [reference.phrase for reference in islice(found, 20)]


def test_a_folder_from_outside_is_said_with_its_genders_and_contractions():
    assert "il secondo punto e virgola della riga 2" in phrases(SEMICOLON, ITALIAN)
    assert "la virgola della riga 3" in phrases(COMMA, ITALIAN)


def test_a_folder_from_outside_is_read():
    for place in (SEMICOLON, COMMA):
        assert {resolve(PROGRAM, each, locale=ITALIAN) for each in phrases(place, ITALIAN)} == {
            place
        }
    assert resolve(PROGRAM, "la virgola nella riga 3", locale=ITALIAN) == COMMA


def test_an_unknown_locale_gets_the_known_ones():
    with pytest.raises(UsageError, match="en, es, pt"):
        Agent(locale="xx")


def test_the_library_does_not_read_the_environment(monkeypatch):
    monkeypatch.setenv("LANG", "es_ES.UTF-8")
    assert Agent(channels=["line_numbers"]).say("{}", COMMA).text == "the only comma"


def test_a_log_replays_each_turn_in_its_locale_and_one_profile_learns_from_all(tmp_path):
    store, said, costs = tmp_path / "store.db", [], None
    for locale in LOCALES:
        with Agent(store=store, locale=locale, channels=["line_numbers"]) as agent:
            assert costs in (None, agent.costs)
            said.append(agent.say("{}", SEMICOLON))
            agent.observe(said[-1], 9)
            assert costs != agent.costs
            costs = agent.costs
    export(store, log := tmp_path / "log.jsonl")
    turns = [(frame.turn.locale, frame.turn.text) for frame in replay(log)]
    assert turns == [(locale, message.text) for locale, message in zip(LOCALES, said, strict=True)]
    assert len({text for _, text in turns}) == len(LOCALES)


def test_an_answer_is_read_in_the_locale_of_its_message(tmp_path):
    with Agent(store=tmp_path / "store.db", locale="es", channels=["line_numbers"]) as agent:
        message = agent.say("Mira {}.", COMMA)
    with Agent(store=tmp_path / "store.db") as agent:
        assert agent.interpret(message.id, "la coma de la línea 3").is_target


def test_a_letter_is_feminine_in_spanish():
    assert "la 'b' de la línea 3" in phrases(PROGRAM.at(3, 14), "es")


@pytest.mark.parametrize(
    ("locale", "answer"),
    [("es", "¿el último punto y coma de dónde?"), ("en", "the last semicolon on line 2 of what?")],
)
def test_a_question_that_fits_the_target_is_not_confirmed(locale, answer):
    agent = Agent(locale=locale, channels=["line_numbers"])
    assert not agent.interpret(agent.say("{}", PROGRAM.at(2, 25)), answer).is_target


@pytest.mark.parametrize(
    ("locale", "sentence"),
    [
        ("es", "poner { lo de hoy } después de la línea 2"),
        ("pt", "colocar { lo de hoy } depois da linha 2"),
    ],
)
def test_new_code_keeps_both_of_its_brackets(locale, sentence):
    request = read_request(PROGRAM, sentence, locale=locale)
    assert (request.intent, request.text) == ("put_below", "{ lo de hoy }")


@pytest.mark.parametrize(
    ("locale", "sentence"),
    [
        ("en", "delete lines 1 and 3"),
        ("en", "delete line 1 and line 3"),
        ("es", "borra las líneas 1 y 3"),
        ("pt", "apague as linhas 1 e 3"),
    ],
)
def test_two_lines_are_not_a_range(locale, sentence):
    request = read_request(PROGRAM, sentence, locale=locale)
    assert (request.places, request.place_chance) == ((PROGRAM.line(1), PROGRAM.line(3)), 0)


@pytest.mark.parametrize(
    ("locale", "answer"),
    [("en", "haven't got it"), ("es", "todavía no lo tengo"), ("pt", "ainda não achei")],
)
def test_a_denial_is_never_a_find(locale, answer):
    agent = Agent(locale=locale)
    assert agent.interpret(agent.say("{}", COMMA), answer).intent != "found"


@pytest.mark.parametrize(("locale", "phrase"), [("en", "line 1,203"), ("es", "la línea 1.203")])
def test_a_line_s_number_may_group_its_thousands(locale, phrase):
    assert resolve(Program("x := 1;\n" * 1300), phrase, locale=locale).line == 1203


@pytest.mark.parametrize("saved", [b"", b"version https://git-lfs", b"PK\x03\x04 cut short"])
def test_spoilt_weights_are_named(tmp_path, saved):
    (tmp_path / "weights.npz").write_bytes(saved)
    with pytest.raises(UsageError, match=r"weights\.npz is spoilt"):
        read_request(PROGRAM, "run it", locale=tmp_path)
