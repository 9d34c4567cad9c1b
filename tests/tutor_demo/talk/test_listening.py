"""Spoken commands in both modes, with ears that hear what the test tells them to."""

import io
import sys
from threading import Event

import pytest

from msggen import Synthesiser, UsageError
from tutor_demo.editor.files import SourceFile
from tutor_demo.frontends.plain import Plain
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.pointing.clock import KEY
from tutor_demo.session.file_tutor import FileTutor
from tutor_demo.speech.ears import Ears


class ScriptedEars:
    """After the last sentence, it listens until it is cancelled."""

    problem = ""

    def __init__(self, *sentences):
        self.sentences = list(sentences)
        self.closed = Event()

    def hear(self, names, cancelled):
        self.names = names
        if not self.sentences:
            cancelled.wait(20)
            self.closed.set()
            return ["undo"]
        if isinstance(sentence := self.sentences.pop(0), Exception):
            raise sentence
        return [sentence] if sentence else []


@pytest.fixture
def spoken(tmp_path, broken):
    """Press Enter before each sentence. Gives what was printed, and the text at the end."""

    def say(*sentences, ears=None, typed=None):
        (tmp_path / "hello.pas").write_text(broken)
        ears, printed = ears or ScriptedEars(*sentences), io.StringIO()
        file, agent = SourceFile.open(tmp_path / "hello.pas"), ResilientAgent(AgentSettings())
        tutor = FileTutor(file, agent, Synthesiser(), lambda: 0.0, until_next_query=False)
        Plain(tutor, io.StringIO(typed or "\n" * len(sentences)), printed, ears).run()
        agent.close()
        return printed.getvalue(), tutor.draft.text

    return say


def until(terminal, words):
    for _ in range(2000):
        if words in terminal.words:
            return
        terminal.pause(0.005)
    raise AssertionError(terminal.words)


@pytest.mark.parametrize("edit", ["Fix it.", "Change the equals on line 6 to colon equals."])
def test_a_spoken_edit_is_read_back_and_made_only_on_a_yes(spoken, broken, edit):
    said, text = spoken("What's wrong?", edit)
    assert f"I heard: {edit}" in said
    assert "6:   area := width * 5;" in said
    assert text == broken
    assert spoken("What's wrong?", edit, "No.")[1] == broken
    assert spoken("What's wrong?", edit, "Read line 1.", "Yes.")[1] == broken
    mended = broken.replace("area =", "area :=")
    assert spoken("What's wrong?", edit, "Pass the salt.", "Yes, please.")[1] == mended


def test_a_question_about_several_places_is_answered_by_number(spoken, broken):
    said, text = spoken("Delete the parenthesis on line 7.", "One.", "Yes.")
    assert "Which do you mean?" in said
    assert text == broken.replace("(area)", "area)")


def test_silence_other_talk_and_a_lost_microphone_do_not_end_the_session(spoken):
    said, _ = spoken("", "I went for a run.", UsageError("It is unplugged."), "Read line 2.")
    for words in ("I heard nothing.", "do not know that command", "unplugged", "2: var"):
        assert words in said


def test_without_the_extra_it_says_how_to_get_it_and_goes_on(spoken, monkeypatch):
    monkeypatch.setitem(sys.modules, "jellyfish", None)
    said, _ = spoken(ears=Ears("any", print), typed="listen\nread 2\n")
    assert said.count("pip install 'msggen[listen]'") == 2
    assert "2: var" in said


def test_on_the_screen_speaking_is_shown_and_is_off_the_clock(editor, broken, observed):
    ears = ScriptedEars("Do you mean the equals sign?")
    tutor = editor(broken, at_once=False, ears=ears)
    hear = ears.hear

    def slowly(names, cancelled):
        tutor.time += 5
        return hear(names, cancelled)

    ears.hear = slowly
    tutor.press("f2")
    tutor.time += 2 + KEY
    tutor.press("c-d")
    until(tutor, "I heard: Do you mean the equals sign?")
    assert "compares" in tutor.words
    assert observed == [(2.0, True)]
    assert ears.names == ["width", "area", "Room"]


def test_any_key_closes_the_microphone_and_does_nothing_else(editor, broken):
    ears = ScriptedEars()
    tutor = editor(broken, ears=ears)
    tutor.type("x")
    tutor.press("c-d")
    assert "Listening..." in tutor.words
    tutor.type("y")
    assert ears.closed.wait(10)
    tutor.pause(0.05)
    assert tutor.session.draft.text == f"x{broken}"
