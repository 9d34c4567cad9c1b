"""With speech on, everything can be heard."""

import os
import re
import select
import subprocess
import sys

import pytest

from msggen import Synthesiser
from msggen.output.synthesiser import _ssml
from tutor_demo.compiler import compiler_available


@pytest.fixture
def heard(monkeypatch):
    """The words of each speech, without their markup."""
    speeches = []

    def speak(synthesiser, *parts):
        speeches.append(" ".join(re.sub("<[^>]*>", "", _ssml(parts)).split()))

    monkeypatch.setattr(Synthesiser, "on", True)
    monkeypatch.setattr(Synthesiser, "switch", lambda *_: None)
    monkeypatch.setattr(Synthesiser, "speak", speak)
    return speeches


def test_moving_and_typing_are_heard(heard, editor, broken):
    tutor = editor(broken)
    tutor.press("down", "down", "c-right", "left")
    tutor.type("X")
    tutor.press("backspace", "end")
    assert heard[1:] == [
        "Line 2: var.",
        "Line 3: width comma area colon integer semicolon.",
        "width",
        "space",
        "capital X",
        "Deleted capital X",
        "End of line.",
    ]


def test_a_line_is_spelt_when_it_is_asked_for_twice(heard, editor, broken):
    editor(broken).press("c-n", "c-n")
    assert heard[1] == "Line 1: program Room semicolon."
    assert "Room spelt R o o m" in heard[2]


def test_menus_help_and_errors_are_heard(heard, editor, broken):
    tutor = editor(broken)
    tutor.press("f8", "down", "enter", "escape", "f1", "escape", "f6")
    tutor.type("line 99\r")
    assert "Options" in heard[1] and "Explain at once: on" in heard[1]
    assert heard[2:4] == ["b, Blinking: off.", "b, Blinking: on."]
    assert "Ctrl+N" in heard[4]
    assert "only 8 lines" in heard[-1]


def test_a_tip_is_said_once_and_again_on_request(heard, editor, broken):
    tutor = editor(broken, at_once=False)
    tutor.press("f2", "f3", "c-b")
    assert ["Press F3" in speech for speech in heard[1:]] == [True, False, True]


def test_the_task_follows_the_teaching(heard, course):
    course().press("enter")
    assert "writeln opening parenthesis quote capital Ready quote" in heard[0]
    assert heard[1].startswith("This program should print three lines.")


@pytest.mark.skipif(os.name != "posix" or not compiler_available(), reason="needs fpc and a shell")
@pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")
def test_a_step_is_heard_once_with_what_it_changed(heard, course):
    tutor = course()
    tutor.press("enter")
    tutor.rewrite("var n: integer;\nbegin\n  n := 1;\n  n := n + 1\nend.")
    tutor.press("f2", "c-u", "right")
    assert (
        heard[-1]
        == "Step 2 of 2, on line 4: n colon equals n plus 1. n is now 2. This is the last step."
    )


def test_a_programs_prompt_is_heard_while_it_waits_and_its_answer_after(tmp_path):
    fake, log = tmp_path / "espeak-ng", tmp_path / "heard"
    fake.write_text(f"#!/bin/sh\ncat >> '{log}'; echo >> '{log}'\n")
    fake.chmod(0o755)
    # The program goes on only when its prompt has been spoken.
    (tmp_path / "ask.pas").write_text(
        "uses sysutils; var f: text; s: string; tries: integer;\n"
        "begin write('Age?'); s := ''; tries := 0; assign(f, 'heard');\n"
        "  repeat sleep(10); inc(tries); reset(f); while not eof(f) do readln(f, s); close(f)\n"
        "  until (pos('Age?', s) > 0) or (tries > 2000);\n"
        "  if tries <= 2000 then writeln(' ', 6 * 7)\nend."
    )
    printed = subprocess.run(
        [sys.executable, "-m", "tutor_demo", tmp_path / "ask.pas", "--plain", "--speak"],
        input="run\n",
        capture_output=True,
        text=True,
        env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
    ).stdout
    assert "Age? 42\nYour program has finished." in printed
    assert re.search(r"42\.\s+Your program has finished", log.read_text())


@pytest.mark.skipif(os.name != "posix" or not compiler_available(), reason="needs fpc and a shell")
def test_a_program_that_is_being_spoken_still_gets_single_keys(tmp_path):
    (tmp_path / "espeak-ng").write_text("#!/bin/sh\ncat > /dev/null\n")
    (tmp_path / "espeak-ng").chmod(0o755)
    (tmp_path / "key.pas").write_text("uses crt; begin write('Key?'); writeln(ord(readkey)) end.")
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "tutor_demo", tmp_path / "key.pas", "--plain", "--speak"],
        stdin=theirs,
        stdout=theirs,
        env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "TERM": "xterm"},
    ) as tutor:
        shown = b""
        try:
            for awaited, keys in [(b"> ", b"run\n"), (b"Key?", b"x"), (b"finished", b"quit\n")]:
                while awaited not in shown:
                    assert select.select([ours], [], [], 60)[0], shown
                    shown += os.read(ours, 4096)
                os.write(ours, keys)
        finally:
            tutor.kill()
            os.close(ours)
            os.close(theirs)
    assert str(ord("x")).encode() in shown


def test_the_signal_that_stopped_a_program_does_not_cut_the_speech(editor, broken, monkeypatch):
    tutor, stops = editor(broken), []
    monkeypatch.setattr(tutor.session.synthesiser, "stop", lambda: stops.append("stop"))
    tutor.screen.app.loop.call_soon(
        tutor.screen.app.key_processor.send_sigint, context=tutor.screen.app.context
    )
    tutor.pause()
    assert stops == []
    tutor.press("down")
    assert stops
