"""What is timed, and what is not learned from. `time` is the injected clock."""

import pytest

from msggen import Store, resolve
from tutor_demo.frontends.screen.app import REST_SECONDS
from tutor_demo.pointing.clock import CLICK, KEY
from tutor_demo.pointing.pointer import SECONDS_PER_WORD

EXPLANATION = "compares"


def asked(editor, text, **settings):
    tutor = editor(text, at_once=False, **settings)
    tutor.press("f2")
    message = tutor.message
    program = tutor.session.draft.program
    return tutor, resolve(program, message.references[0].phrase, message.marks)


def rest(tutor):
    tutor.pause(REST_SECONDS + 0.05)


def test_the_place_comes_first_and_the_explanation_on_arrival(editor, broken):
    tutor, place = asked(editor, broken)
    assert (place.line, place.text) == (6, "=")
    assert tutor.message.text in tutor.words
    assert EXPLANATION not in tutor.words
    assert tutor.session.draft.cursor == 0
    tutor.walk_to(place)
    rest(tutor)
    assert EXPLANATION in tutor.words


def test_cursor_travel_and_reading_the_explanation_are_not_counted(editor, broken, observed):
    tutor, _ = asked(editor, broken)
    tutor.time += 3 + KEY
    for key in ["down"] * 5 + ["right"] * 7:
        tutor.press(key)
        tutor.time += 0.25
    tutor.time += 60
    tutor.type(":")
    assert observed == [(3.0, True)]


def test_a_stop_on_the_way_is_counted(editor, broken, observed):
    tutor, place = asked(editor, broken)
    tutor.time += 1 + KEY
    tutor.press("down")
    tutor.time += 2 + KEY
    tutor.walk_to(place)
    tutor.type(":")
    assert observed == [(3.0, True)]


def test_a_click_is_allowed_the_time_to_aim(editor, broken, observed):
    tutor, _ = asked(editor, broken)
    tutor.time += 2 + CLICK
    y = next(y for y, row in enumerate(tutor.rows) if "area =" in row)
    tutor.click(tutor.rows[y].index("="), y)
    rest(tutor)
    assert observed == [(2.0, True)]


def test_sweeping_over_the_place_is_not_finding_it(editor, broken, observed):
    tutor, _ = asked(editor, broken)
    tutor.type("\x1b[B" * 5 + "\x1b[C" * 14)
    rest(tutor)
    assert observed == []
    assert EXPLANATION not in tutor.words


def test_time_in_help_or_typing_a_phrase_is_not_counted(editor, broken, observed):
    tutor, _ = asked(editor, broken)
    tutor.time += 2 + KEY
    tutor.press("f1")
    tutor.time += 30
    tutor.press("enter", "f6")
    tutor.time += 9
    tutor.type("the '=' in line 6\r")
    assert observed == [(2.0, True)]


def test_editing_the_place_reaches_it(editor, broken, observed):
    tutor, _ = asked(editor, broken)
    tutor.time += 4 + KEY
    tutor.press(*["down"] * 5, "s-down")
    tutor.paste("  area := 1;\n")
    assert observed == [(4.0, True)]


@pytest.mark.parametrize(
    ("key", "seconds", "verdict"),
    [("f2", 5, "skipped"), ("f4", 5, "skipped"), ("f3", 5, False), ("f3", 0.2, "skipped")],
)
def test_only_a_considered_request_for_other_words_is_a_failure(
    editor, broken, observed, key, seconds, verdict
):
    tutor, _ = asked(editor, broken)
    tutor.time += seconds + KEY
    tutor.press(key)
    assert observed == [(seconds, verdict)]


@pytest.mark.parametrize("at_once", [True, False])
def test_impatience_does_not_teach_that_the_person_is_slow(editor, broken, at_once):
    tutor = editor(broken, at_once=at_once)
    before = tutor.session.pointer.agent.costs
    for _ in range(6):
        for key in ("f2", "f2", "f3", "f4", "f4"):
            tutor.time += 0.5
            tutor.press(key)
        tutor.press("c-home", "enter", "c-home")
    after = tutor.session.pointer.agent.costs
    assert all(after[name] < 1.05 * before[name] for name in before)


def test_reading_an_explanation_that_came_at_once_is_not_counted(editor, broken, observed):
    tutor = editor(broken)
    tutor.press("f2")
    tutor.time += 2 + KEY + SECONDS_PER_WORD * len(tutor.session.notice.detail.split())
    tutor.walk_to(tutor.message.references[0].span)
    tutor.type(":")
    assert observed == [(2.0, True)]


def test_the_agent_is_told_where_the_cursor_is(editor, broken, tmp_path):
    tutor = editor(broken, store=str(tmp_path / "store.db"))
    tutor.press("down", "down", "f2")
    with Store(tmp_path / "store.db") as store:
        [turn] = store.turns()
    assert tuple(turn.cursor) == (broken.index("  width"),) * 2


def test_after_an_edit_elsewhere_a_message_is_rephrased_in_the_new_text(editor, broken, tmp_path):
    store = tmp_path / "store.db"
    tutor, _ = asked(editor, broken, store=str(store), grammar="basic", channels={"highlight"})
    first = tutor.message
    tutor.paste("{ note } ")
    tutor.press("f3")
    assert tutor.message.references[0].span == tutor.session.draft.program.at(6, 8)
    with Store(store) as opened:
        assert [turn.rephrases for turn in opened.turns()] == [None, first.id]


def test_another_wording_is_timed_from_its_own_start(editor, broken, observed):
    tutor, place = asked(editor, broken)
    first = tutor.message.text
    tutor.time += 5 + KEY
    tutor.press("f3")
    assert tutor.message.text != first
    tutor.time += 1 + KEY
    tutor.walk_to(place)
    tutor.type(":")
    assert observed == [(5.0, False), (1.0, True)]


def test_hints_lead_to_the_place_and_then_give_the_repair(editor, broken, observed):
    tutor, place = asked(editor, broken)
    tutor.press("f4")
    assert tutor.session.draft.cursor == place.start
    explained = tutor.session.notice.detail
    tutor.press("f4")
    assert EXPLANATION in explained
    assert len(tutor.session.notice.detail) > len(explained)
    assert [understood for _, understood in observed] == ["skipped"]


def test_a_place_that_was_just_found_is_not_timed_again(editor, broken, observed):
    tutor, place = asked(editor, broken)
    tutor.walk_to(place)
    tutor.press("f4", "f3", "c-home", "f2")
    tutor.walk_to(place)
    tutor.type(":")
    assert [seen for seen in observed if seen != (0, "skipped")] == [(0, True)]


def test_a_place_under_the_cursor_is_explained_at_once_and_not_learned(editor, broken, observed):
    tutor = editor(broken)
    costs = tutor.session.pointer.agent.costs
    tutor.walk_to(tutor.session.draft.program.at(6, 8))
    tutor.press("f2")
    assert EXPLANATION in tutor.words
    tutor.time += 5
    tutor.press("f3", "f2")
    tutor.type(":")
    assert set(observed) <= {(0, "skipped")}
    assert tutor.session.pointer.agent.costs == costs


def test_quitting_teaches_nothing(editor, broken, observed):
    tutor, _ = asked(editor, broken)
    tutor.time += 5
    tutor.press("c-q")
    assert tutor.ended
    assert observed == []


def test_a_message_that_an_edit_made_untrue_is_withdrawn(editor, broken, observed):
    text = broken.replace("var\n", "var\n" + "  { room }\n" * 30)
    tutor, _ = asked(editor, text, learner="fixed", grammar="basic", channels=())
    said = tutor.message.text
    tutor.press("enter", "c-end", "enter")
    tutor.type("{ one more line }")
    assert said not in tutor.words
    tutor.walk_to(tutor.session.draft.program.at(37, 8))
    tutor.type(":")
    assert observed == []


def test_a_message_is_withdrawn_when_its_mistake_is_mended_elsewhere(editor, observed):
    tutor, _ = asked(editor, "begin\n  total := 1\nend.")
    tutor.paste("var total: integer; ")
    assert tutor.session.pointer.pointing is None
    assert tutor.session.marks == ()
    assert observed == []


def test_a_message_that_is_still_true_stays_and_its_marks_follow(editor, broken, observed):
    tutor, _ = asked(editor, broken, learner="fixed", grammar="basic", channels={"highlight"})
    marked = [char for _, _, char in tutor.styled("highlight")]
    tutor.paste("{ note } ")
    assert marked
    assert [char for _, _, char in tutor.styled("highlight")] == marked
    tutor.time += 2 + KEY
    tutor.walk_to(tutor.session.draft.program.at(6, 8))
    tutor.type(":")
    assert observed == [(2.0, True)]


def test_a_place_off_the_screen_is_given_in_words(editor, broken):
    tutor, place = asked(editor, broken.replace("begin\n", "begin\n" + "  writeln;\n" * 60))
    assert place.line == 66
    for _ in range(4):
        assert all(mark.span.line < 16 for mark in tutor.message.marks)
        tutor.press("f3")


def test_a_mark_that_a_resize_hides_is_no_longer_mentioned(editor, broken):
    text = "\n" * 7 + broken
    tutor, _ = asked(editor, text, learner="fixed", grammar="basic", channels={"highlight"})
    assert tutor.styled("highlight")
    tutor.resize(80, 12)
    assert "highlight" not in tutor.words
    assert tutor.message.text in tutor.words


def test_the_papers_clock_runs_to_the_next_query_with_nothing_taken_off(editor, broken, observed):
    tutor, place = asked(editor, broken, until_next_query=True)
    tutor.time += 3
    tutor.walk_to(place)
    tutor.type(":")
    assert observed == []
    tutor.time += 4
    tutor.press("f2")
    assert observed == [(7.0, True)]
