"""Explaining at once, one-key repairs, warnings, and messages that stay true."""

import pytest

EXPLANATION = "compares"
TWO_WARNINGS = """var i, total: integer; x: real;
begin
  writeln(total);
  x := 1 / 3;
  if x = 0.3 then writeln('same')
end.
"""


def test_in_a_file_one_key_explains_one_jumps_and_one_mends(editor, broken):
    tutor = editor(broken)
    tutor.press("f2")
    assert tutor.message.text in tutor.words
    assert EXPLANATION in tutor.words
    assert tutor.session.draft.cursor == 0
    tutor.press("f4")
    assert tutor.session.draft.cursor == broken.index("= width")
    tutor.press("c-f")
    assert tutor.session.draft.text == broken.replace("area =", "area :=")
    assert EXPLANATION not in tutor.words
    tutor.press("c-z")
    assert tutor.session.draft.text == broken


def test_a_repair_is_never_made_unseen(editor, broken):
    tutor = editor(broken, at_once=False)
    tutor.press("f2", "c-f")
    assert EXPLANATION in tutor.words
    assert tutor.session.draft.text == broken
    tutor.press("c-f")
    assert "area := width" in tutor.session.draft.text


def test_a_repair_after_an_edit_elsewhere_lands_on_the_right_place(editor, broken):
    tutor = editor(broken, grammar="basic", channels={"highlight"})
    tutor.press("f2")
    tutor.paste("{ note } ")
    tutor.press("c-f")
    assert tutor.session.draft.text == "{ note } " + broken.replace("area =", "area :=")


def test_the_option_brings_back_finding_it_first(editor, broken):
    tutor = editor(broken)
    tutor.press("f8")
    tutor.type("e\x1b")
    tutor.press("f2")
    assert tutor.message.text in tutor.words
    assert EXPLANATION not in tutor.words


def test_warnings_are_shown_in_turn(editor):
    tutor = editor(TWO_WARNINGS)
    lines = []
    for _ in range(3):
        tutor.press("f2")
        lines.append(tutor.message.references[0].span.line)
    assert lines == [3, 5, 3]
    assert "1 of 2" in tutor.words


@pytest.mark.parametrize("paste", [True, False])
def test_a_message_about_an_empty_file_goes_when_lines_are_typed(editor, paste):
    tutor = editor("")
    tutor.press("f2")
    said = tutor.session.notice.detail
    assert said in tutor.words
    (tutor.paste if paste else tutor.type)("begin\r" + "writeln;\r" * 3)
    assert said not in tutor.words


def test_an_explanation_stays_during_the_repair_and_goes_once_it_is_made(editor, broken):
    tutor = editor(broken)
    tutor.press("f2", "f4", "delete")
    assert "Before your change" in tutor.words
    assert EXPLANATION in tutor.words
    tutor.type(":=")
    assert EXPLANATION not in tutor.words


def test_saved_goes_with_the_next_edit_in_the_middle_of_a_repair_too(editor, broken):
    tutor = editor(broken)
    tutor.press("f2", "f4", "delete", "c-s")
    assert "Saved" in tutor.words
    tutor.type(" ")
    assert "Saved" not in tutor.words


@pytest.mark.parametrize(("key", "words"), [("f2", "nothing wrong"), ("c-s", "Saved")])
def test_good_news_goes_with_the_next_edit(editor, key, words):
    tutor = editor("begin end.")
    tutor.press(key)
    assert words in tutor.words
    tutor.type("x")
    assert words not in tutor.words


def test_a_unit_is_compared_with_the_name_of_its_file_as_that_is_now(editor, tmp_path):
    tutor = editor("unit shapes; interface implementation end.")
    tutor.paste(" ")
    tutor.press("f2")
    assert '"hello.pas"' in tutor.words
    tutor.path.write_text("changed elsewhere")
    tutor.type(f"\x13a{tmp_path / 'shapes.pas'}\r")
    assert (tmp_path / "shapes.pas").exists()
    tutor.press("f2")
    assert "name of its file" not in tutor.words
