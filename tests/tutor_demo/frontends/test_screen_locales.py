"""The full screen in each locale."""

import pytest

from tutor_demo.locales import LOCALES, set_locale


@pytest.fixture(params=LOCALES)
def locale(request):
    set_locale(request.param)


def assert_keys_differ(menu):
    keys = [option.key for option in menu.options]
    assert len(set(keys)) == len(keys) > 1 and all("a" <= key <= "z" for key in keys), menu
    assert not any("&" in option.label for option in menu.options)


def test_every_key_and_every_line_of_the_help_fits_in_80_columns(locale, editor, broken):
    terminal = editor(broken)
    commands = terminal.session.commands
    assert all(command.label in "\n".join(terminal.rows[-3:]) for command in commands)
    terminal.resize(80, 40)
    terminal.press("f1")
    assert all(any(command.meaning in row for row in terminal.rows) for command in commands)


def test_the_options_of_a_menu_have_different_keys(locale, editor, broken):
    terminal = editor(broken)
    terminal.press("f8")
    assert_keys_differ(terminal.session.dialog)
    terminal.press("escape")
    terminal.type("x")
    terminal.press("c-q")
    assert_keys_differ(terminal.session.dialog)
    terminal.path.write_text("changed by another")
    terminal.press("enter")
    assert_keys_differ(terminal.session.dialog)


def test_a_drill_says_its_place_again_in_the_new_language(drill, broken):
    terminal = drill(broken)
    terminal.press("enter")
    place = terminal.session.pointer.pointing.target
    terminal.press("f8")
    terminal.type("g3\r")
    assert "Vá para" in terminal.words and "Sair" in terminal.words
    assert (terminal.message.locale, terminal.message.references[0].span) == ("pt", place)
    terminal.press("f3")
    assert terminal.message.locale == "pt"


def test_a_message_in_the_old_language_goes(editor, broken):
    terminal = editor(broken)
    terminal.press("f2", "f8")
    terminal.type("g2\r")
    assert "wrong" not in terminal.words and "Edita tu programa." in terminal.words
