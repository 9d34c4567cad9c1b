from msggen import CHANNELS, Pace
from tutor_demo.pointing.about_me import learned_about


def test_a_guess_without_a_verdict_is_not_shown():
    text = learned_about({"reading": Pace(2.7, None)}, CHANNELS)
    assert "no clear difference" in text
    assert "2.7" not in text and "Reading" not in text


def test_verdicts_are_listed_for_the_ways_that_are_switched_on():
    paces = {
        "highlight": Pace(8.0, "slower"),
        "numbers": Pace(5.0, "slower"),
        "reading": Pace(0.5, "faster"),
        "counting": Pace(1.6, None),
    }
    listed = [" ".join(line.split()) for line in learned_about(paces, ["highlight"]).splitlines()]
    assert listed[2:-2] == [
        "Reading the message: faster (about 0.5 times as long)",
        "Spotting a highlight: slower (about 8.0 times as long)",
    ]
