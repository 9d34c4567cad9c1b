"""Speech, through a stand-in synthesiser that records what it is given and talks until told."""

import json
import os
import shutil
import sys
import time

import pytest
from click.testing import CliRunner

from msggen import Code, Synthesiser, UsageError
from tutor_demo.cli import main
from tutor_demo.pointing.clock import KEY

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a script")

SYNTHESISER = """#!{python}
import json, os, pathlib, sys, time
here = pathlib.Path(__file__).parent
with open(here / "heard", "a") as heard:
    print(json.dumps([os.getpid(), sys.argv[1:], sys.stdin.read()]), file=heard)
for _ in range(2000):
    if (here / "hush").exists():
        break
    time.sleep(0.01)
"""


def eventually(condition):
    for _ in range(1000):
        if result := condition():
            return result
        time.sleep(0.01)
    raise AssertionError("It never happened.")


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    log = tmp_path / "heard"
    log.touch()

    def put(name):
        (tmp_path / name).write_text(SYNTHESISER.format(python=sys.executable))
        (tmp_path / name).chmod(0o755)
        return lambda n: json.loads(eventually(lambda: log.read_text().splitlines()[n:])[0])

    return put


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_editor_works_during_speech_and_newer_words_stop_older(install, editor, broken):
    heard = install("espeak-ng")
    tutor = editor(broken, speak=True, at_once=False)
    heard(0)
    tutor.press("f2")
    process, arguments, text = heard(1)
    assert arguments == ["-m", "--stdin"]
    assert text.startswith(tutor.message.ssml.removesuffix("</speak>"))
    assert is_running(process)
    tutor.press("down")
    assert tutor.session.draft.place.line == 2
    eventually(lambda: not is_running(process))


def test_an_explanation_that_comes_at_once_is_spoken_with_its_place(install, editor, broken):
    heard = install("espeak-ng")
    tutor = editor(broken, speak=True)
    heard(0)
    tutor.press("f2")
    text = heard(1)[2]
    assert text.startswith(tutor.message.ssml.removesuffix("</speak>"))
    assert "compares" in text


def test_speaking_time_is_not_counted(install, editor, broken, observed, tmp_path):
    install("espeak-ng")
    tutor = editor(broken, speak=True)
    tutor.press("f2")
    tutor.time += 4
    (tmp_path / "hush").touch()
    eventually(lambda: tutor.session.synthesiser.quiet_since() == tutor.time)
    tutor.time += 2 + KEY
    tutor.walk_to(tutor.message.references[0].span)
    tutor.type(":")
    assert observed == [(2.0, True)]


@pytest.mark.parametrize("name", ["espeak-ng", "say"])
def test_words_are_never_options_markup_or_phonemes(install, name):
    heard = install(name)
    synthesiser = Synthesiser(time.monotonic)
    synthesiser.switch(True)
    synthesiser.speak("--help <break/> [[slnc 900]] {} & more")
    _, arguments, text = heard(0)
    synthesiser.stop()
    assert "--help" not in arguments
    assert "more" in text
    assert "<break" not in text
    assert "[[" not in text


@pytest.mark.parametrize(("name", "voice"), [("espeak-ng", "pt-br"), ("say", "Luciana")])
def test_a_locale_has_its_own_voice_and_names(install, name, voice):
    heard = install(name)
    synthesiser = Synthesiser(locale="pt_BR")
    synthesiser.switch(True)
    synthesiser.speak(Code(";"))
    _, arguments, text = heard(0)
    synthesiser.stop()
    assert arguments[:2] == ["-v", voice] and "ponto e vírgula" in text


def test_speech_with_no_synthesiser_says_what_to_install(install):
    with pytest.raises(UsageError, match="espeak-ng"):
        Synthesiser(time.monotonic).switch(True)


@pytest.mark.parametrize(("name", "option"), [("espeak-ng", "-s"), ("say", "-r")])
def test_a_rate_and_a_voice_reach_the_synthesiser(install, name, option, tmp_path):
    heard = install(name)
    (tmp_path / "hush").touch()
    synthesiser = Synthesiser(locale="es", rate=300, voice="mine")
    synthesiser.switch(True)
    synthesiser.speak("Hola")
    _, arguments, text = heard(1)  # The first call tried the voice.
    assert arguments[:4] == ["-v", "mine", option, "300"] and "xml:lang" not in text


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize(
    ("rate", "voice", "cause"),
    [(0, None, "80 to 900"), (None, "nobody", "nobody. To list"), (None, "a\0", "To list")],
)
def test_a_wrong_rate_or_voice_is_refused_and_changes_nothing(rate, voice, cause):
    synthesiser = Synthesiser(rate=200, voice="en-us")
    with pytest.raises(UsageError, match=cause):
        synthesiser.tune(rate, voice)
    assert (synthesiser.rate, synthesiser.voice) == (200, "en-us")


def test_the_tutor_remembers_the_rate_and_each_languages_voice(install, tmp_path):
    def last_options(*arguments, typed=""):
        result = CliRunner().invoke(main, ["--plain", "--speak", *arguments], typed)
        assert result.exit_code == 0, result.output
        return spoken[-1]

    install("espeak-ng")
    (tmp_path / "hush").touch()
    spoken = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Synthesiser, "speak", lambda it, *_: spoken.append((it.rate, it.voice)))
        assert last_options("--rate", "300", "--voice", "mine") == (300, "mine")
        assert last_options() == (300, "mine")
        assert last_options("--locale", "es") == (300, None)
        assert last_options(typed="options\nr\n1\n") == (120, "mine")
        assert last_options("--voice", "") == (120, "")
