"""What spoken sentences are taken to mean, on the sets that the voice benchmark was tuned on."""

from pathlib import Path

import pytest

from benchmarks.tutor import voice

SETS = Path(voice.__file__).parent / "voice_commands"
CASES = voice.cases_in(SETS / "development")


@pytest.fixture(scope="module")
def tutor():
    tutor = voice.pointing_tutor(SETS / "development")
    yield tutor
    tutor.pointer.agent.close()


@pytest.mark.parametrize(("expected", "said"), CASES)
def test_a_sentence_means_what_the_set_says(tutor, expected, said):
    assert voice.outcome([said], tutor) == expected


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        ("Go to the right line on line 14.", "place 14:7"),
        ("Change right to right line on line 8.", "edit 8: writeln('How many things? ');"),
        ("Change Pierce to price.", "edit 12: readln(price); total := total + price;"),
        ("Change price to price.", "edit 12: readln(price); total := total + price;"),
        ("Change read line to read on line 9.", "edit 9: read(count)"),
        ("Rename name to title.", "edit 4: title: string;"),
        ("Add a semicolon after count on line 9.", "edit 9: readln(count);"),
        ("Go to the word then.", "place 13:20"),
        ("Go to total on line 16.", "place 16:22"),
        ("Read line six. No, sorry, seven.", "read 7"),
        ("Put me on the slash in line 17.", "place 17:30"),
        ("Rename the program to store.", "edit 1: program store;"),
        ("Remove the word is from line 14.", "edit 14: writeln('That dear');"),
        ("Red line for.", "read 4"),
        ("Put a semi-colon at the end of line 9.", "edit 9: readln(count);"),
        ("Go to the semicolon on line seven.", voice.QUESTION),
        ("Don't run it.", voice.NOTHING),
        ("Add it to the list.", voice.NOTHING),
        ("", voice.NOTHING),
    ],
)
def test_what_a_recogniser_writes_is_read_as_it_was_meant(tutor, heard, expected):
    assert voice.outcome([heard], tutor) == expected


def test_a_second_guess_counts_only_if_the_first_cannot_be_done(tutor):
    assert voice.outcome(["Walk the terrier.", "What's the error?"], tutor) == "ask"
    assert voice.outcome(["Go to line 90.", "Go to line 9."], tutor) == "place 9:1"
    assert voice.outcome(["Go to line 5.", "Go to line 9."], tutor) == "place 5:1"


def test_talk_that_barely_fits_a_place_is_left_alone():
    tutor = voice.pointing_tutor(SETS / "small_talk")
    outcome = voice.outcome(["the price of petrol is ridiculous"], tutor)
    tutor.pointer.agent.close()
    assert outcome == voice.NOTHING
