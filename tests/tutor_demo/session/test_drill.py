from importlib.resources import files

from msggen import Agent, resolve
from tutor_demo.pointing.clock import KEY

SAMPLE = files("tutor_demo.session").joinpath("marks.pas").read_text("utf-8")


def named_place(person):
    message = person.message
    assert message.text in person.words
    return resolve(person.session.draft.program, message.references[0].phrase, message.marks)


def test_each_confirmed_place_trains_the_agent_and_the_end_says_what_was_learned(
    drill, observed, tmp_path
):
    store = str(tmp_path / "store.db")
    person = drill(SAMPLE, rounds=20, store=store, user="ada")
    person.time += 50
    person.press("enter")
    reading = []
    for _ in range(20):
        reading.append(len(person.message.text.split()))  # A second for each word.
        person.time += reading[-1] + KEY
        person.walk_to(named_place(person))
        person.press("enter")
    assert observed == [(seconds, True) for seconds in reading]
    assert "20 of 20" in person.words
    assert "slower" in person.words
    person.press("enter")
    assert person.ended
    with Agent("ada", store=store) as ada:
        assert ada.costs["phrase_words"] > Agent().costs["phrase_words"]


def test_a_wrong_place_is_not_understood_and_is_said_another_way(drill, observed):
    person = drill(SAMPLE)
    person.press("enter")
    place, first = named_place(person), person.message.text
    person.press("enter")
    assert observed == []
    person.time += 2 + KEY
    person.press("c-end", "enter")
    assert observed == [(2.0, False)]
    assert named_place(person) == place
    assert person.message.text != first


def test_being_shown_the_place_is_not_finding_it(drill, observed):
    person = drill(SAMPLE)
    person.press("enter")
    place = named_place(person)
    person.time += 5
    person.press("f4")
    assert person.session.draft.cursor == place.start
    person.press("enter")
    assert [understood for _, understood in observed] == [False]
    assert "place 2 of" in person.words


def test_the_place_is_never_under_the_cursor(drill):
    person = drill("begin end")
    for _ in range(6):
        person.press("enter")
        assert named_place(person).start != person.session.draft.cursor
        person.press("f4")


def test_no_token_is_named_again_until_all_have_been(drill):
    person = drill("begin a := b; c := d; e := f end")
    named = []
    for _ in range(12):
        person.press("enter")
        named.append(named_place(person))
        person.press("f4")
    assert len(set(named)) == 12


def test_the_program_cannot_be_changed(drill):
    person = drill(SAMPLE)
    person.type("\rabc\x7f\t\x13")
    assert person.session.draft.text == SAMPLE
