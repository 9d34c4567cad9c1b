"""Moving, typing and drawing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import Mark, Program
from tutor_demo.frontends.screen.colours import token_kinds


def marked(tutor, style, start, end):
    """Put a mark of the test's choosing on the message that is showing."""
    tutor.press("f2")
    span = tutor.session.draft.program.span(start, end)
    tutor.session.pointer.pointing.marks = (Mark(style, span),)
    tutor.pause()


def test_the_first_screen_shows_numbered_coloured_code_and_the_keys(editor, broken):
    tutor = editor(broken)
    assert tutor.rows[1] == " 1 │ program Room;"
    assert "".join(char for *_, char in tutor.styled("keyword")) == "programvarbeginend"
    for key in ("F2 What's wrong?", "F4 Hint", "F5 Run", "F1/Ctrl+K Help", "Ctrl+Q Quit"):
        assert key in " ".join(tutor.rows[-2:])


def test_help_lists_every_key_on_one_screen(editor, broken):
    tutor = editor(broken)
    tutor.press("c-k")
    assert "F2 or Ctrl+W" in tutor.words
    assert "Ctrl+V pastes" in tutor.words


def test_undo_takes_back_a_word_and_redo_restores_it(editor):
    tutor = editor("")
    tutor.type("begin end")
    tutor.press("c-z")
    assert tutor.session.draft.text == "begin "
    tutor.press("c-z", "c-z", "c-z")
    assert tutor.session.draft.text == ""
    tutor.press("c-y", "c-y", "c-y")
    assert tutor.session.draft.text == "begin end"


def test_enter_keeps_the_indentation_and_paste_adds_none(editor):
    tutor = editor("  a;")
    tutor.press("end", "enter")
    tutor.paste("b;\r  c")
    assert tutor.session.draft.text == "  a;\n  b;\n  c"


def test_a_selection_can_be_cut_pasted_and_indented(editor):
    tutor = editor("one\ntwo\n")
    tutor.press("s-down", "c-x", "down", "c-v", "c-a", "tab")
    assert tutor.session.draft.text == "  two\n  one\n"


def test_the_cursor_moves_by_words_and_whole_characters(editor):
    tutor = editor("ab e\u0301x\r\ncd")
    tutor.press("c-right", "delete", "end", "right", "backspace")
    assert tutor.session.draft.text == "ab xcd"
    tutor.press("c-left")
    assert tutor.session.draft.cursor == 3


def test_the_cursor_keeps_its_column_across_a_short_line(editor):
    tutor = editor("a\tb\n\n世界xy")
    tutor.press("right", "right", "down", "down")
    assert tutor.session.draft.text[tutor.session.draft.cursor] == "x"
    assert tutor.cursor == (9, 3)


def test_a_click_lands_on_the_character_under_it(editor):
    tutor = editor("\t'世界' x\nend")
    tutor.click(5 + 4 + 7, 1)
    assert tutor.session.draft.text[tutor.session.draft.cursor] == "x"
    tutor.click(70, 2)
    assert tutor.session.draft.cursor == len(tutor.session.draft.text)


def test_the_keys_on_the_screen_can_be_clicked(editor, broken):
    tutor = editor(broken)
    tutor.click(3, 22)
    assert tutor.message.references[0].span.text == "="


def test_the_wheel_scrolls_without_moving_the_cursor(editor):
    tutor = editor("x\n" * 100)
    tutor.type("\x1b[<65;9;5M")
    assert tutor.rows[1].split()[0] == "4"
    assert tutor.session.draft.cursor == 0


def test_a_resize_keeps_the_cursor_in_sight(editor):
    tutor = editor("x\n" * 100)
    tutor.press(*["down"] * 12)
    tutor.resize(60, 14)
    assert tutor.rows[tutor.cursor[1]].split()[0] == "13"


def test_a_typed_phrase_moves_the_cursor(editor, broken):
    tutor = editor(broken)
    tutor.press("f6")
    tutor.type("second word of line 3\r")
    assert tutor.session.draft.cursor == broken.index("area")


def test_a_phrase_that_means_nothing_is_explained_and_can_be_corrected(editor, broken):
    tutor = editor(broken)
    tutor.press("f6")
    tutor.type("line 59\r")
    assert tutor.session.dialog.typed == "line 59"
    assert "8" in tutor.session.dialog.text
    tutor.press("backspace", "enter")
    assert tutor.session.draft.place.line == 5


@pytest.mark.parametrize("style", ["highlight", "blink", "arrow"])
@pytest.mark.parametrize(
    ("text", "start", "end", "cells"),
    [
        ("\tx y", 1, 2, [(9, 1)]),
        ("'世界' y", 5, 6, [(12, 1)]),
        ("e\u0301\x1b y", 4, 5, [(8, 1)]),
        ("a\tb", 1, 2, [(6, 1), (7, 1), (8, 1)]),
        ("a b\r\nc", 3, 3, [(8, 1)]),
        ("a b\r", 4, 4, [(5, 2)]),
        ("a " * 100, 160, 161, [(15, 3)]),
        ("a" * 75, 75, 75, [(5, 2)]),
    ],
)
def test_marks_fall_on_the_right_cells(editor, monkeypatch, style, text, start, end, cells):
    # On a busy machine, a real blink could put the mark out before it is looked at.
    monkeypatch.setattr("tutor_demo.frontends.screen.app.BLINK_SECONDS", 3600)
    tutor = editor(text)
    marked(tutor, style, start, end)
    tutor.screen._page.blink_lit = True
    tutor.pause(0)
    drawn = [(x, y, char) for x, y, char in tutor.styled(style) if style != "arrow" or char == "^"]
    assert [(x, y - (style == "arrow")) for x, y, _ in drawn] == cells


def test_a_blinking_mark_goes_on_and_off(editor, monkeypatch):
    monkeypatch.setattr("tutor_demo.frontends.screen.app.BLINK_SECONDS", 0.01)
    tutor = editor("a b")
    marked(tutor, "blink", 2, 3)
    seen = set()
    for _ in range(200):
        tutor.pause(0.004)
        seen.add(len(tutor.styled("blink")))
        if len(seen) == 2:
            break
    assert seen == {0, 1}


def test_an_arrow_under_the_last_visible_line_is_seen(editor):
    tutor = editor("x\n" * 40)
    last = tutor.screen.visible().end
    marked(tutor, "arrow", last - 1, last)
    assert [char for *_, char in tutor.styled("arrow")].count("^") == 1


def test_control_characters_in_a_file_never_reach_the_terminal(editor):
    tutor = editor("{ \x1b[2J \u202e \x9b }", encoding="utf-8")
    assert tutor.rows[1] == " 1 │ { ␛[2J � � }"


def test_without_colour_a_highlight_is_never_mentioned(editor, broken, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    tutor = editor(broken, channels={"highlight"}, grammar="basic")
    for _ in range(4):
        tutor.press("f2")
        assert "highlight" not in tutor.words
    for key in ("f7", "f8"):
        tutor.press(key)
        assert "highlight" not in tutor.words.lower()


def test_switching_a_channel_off_takes_it_out_of_the_message(editor, broken):
    tutor = editor(broken, channels={"highlight"}, grammar="basic", learner="fixed")
    tutor.press("f2")
    assert "highlighted" in tutor.words
    tutor.press("f8")
    tutor.type("h\x1b")
    assert tutor.message.text in tutor.words
    assert "highlighted" not in tutor.words
    assert tutor.styled("highlight") == []


def test_with_line_numbers_off_no_number_is_shown(editor, broken):
    tutor = editor(broken)
    tutor.press("f8")
    tutor.type("l\x1b")
    assert tutor.rows[1] == " program Room;"
    assert "Line 1" not in tutor.words


@pytest.mark.parametrize("size", [(1, 1), (5, 3), (20, 8), (40, 12), (200, 4)])
def test_every_command_works_in_a_tiny_terminal(editor, broken, size):
    tutor = editor("{\t世界 }" + broken, size=size)
    tutor.press("f2", "f3", "f4", "f4", "f8", "c-c", "f7", "c-c", "f1", "c-c", "f6")
    tutor.type("界世\r\x03:")
    tutor.press("pagedown", "c-q", "enter")
    assert "area := width" in tutor.path.read_text("utf-8")


def test_typing_does_not_wait_for_a_check(editor, broken, monkeypatch):
    import threading

    from tutor_demo.checker import check

    released = threading.Event()
    monkeypatch.setattr(
        "tutor_demo.session.tutor.check", lambda *given: released.wait(10) and check(*given)
    )
    tutor = editor(broken)
    tutor.press("f2", for_work=False)
    tutor.type("{ hi }\r", for_work=False)
    assert tutor.rows[1].endswith("{ hi }")
    released.set()
    tutor.pause()
    assert tutor.message.references[0].span.line == 7


PIECES = ["{", "}", "(*", "*)", "{ c }", "(* c *)", "'", "//", "if ", "x ", "\n", "\n", "\r\n"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=4, max_size=25).map("".join), st.data())
def test_the_colours_of_a_line_are_those_of_the_whole_program(text, data):
    program = Program(text)
    line = program.line(data.draw(st.integers(1, program.span(len(text), len(text)).line)))
    expected = [
        (max(token.start, line.start), min(token.end, line.end), token.kind)
        for token in program.tokens
        if token.start < line.end and token.end > line.start
    ]
    assert list(token_kinds(Program(text), line.start, line.end)) == expected
