"""Real sound, through a recording device and the real recogniser."""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library

import numpy as np
import pytest

from benchmarks.tutor.voice import sound_of
from msggen import UsageError
from tutor_demo.locales import set_locale
from tutor_demo.speech.models import DownloadError, model_folder
from tutor_demo.speech.recogniser import RATE, Recogniser, end_of_speech
from tutor_demo.speech.words import student_words

# ALSA's "file" device plays a recording to whoever opens the default microphone.
ALSA = """pcm.!default {{
  type file
  slave.pcm {{ type null }}
  file /dev/null
  infile "{recording}"
  format raw
}}
"""
needs_alsa = pytest.mark.skipif(
    sys.platform != "linux" or not find_library("portaudio"), reason="needs ALSA and PortAudio"
)


@pytest.fixture(scope="module")
def recogniser():
    """Only a failed download is a reason to skip."""
    try:
        model_folder(student_words().model, print)
    except DownloadError:
        pytest.skip("needs the speech model, which could not be downloaded")
    return Recogniser(student_words().model, print)


def listening_tutor(folder, alsa, typed):
    from huggingface_hub.constants import HF_HUB_CACHE

    (folder / "alsa.conf").write_text(alsa)
    settings = {"ALSA_CONFIG_PATH": str(folder / "alsa.conf"), "HF_HUB_CACHE": HF_HUB_CACHE}
    command = [sys.executable, "-m", "tutor_demo", folder / "hello.pas", "--plain", "--listen"]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, env=os.environ | settings
    )


@needs_alsa
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_a_spoken_edit_goes_from_the_microphone_to_the_file(tmp_path, broken, recogniser):
    from faster_whisper import decode_audio

    (tmp_path / "hello.pas").write_text(broken)
    wave, words = tmp_path / "said.wav", "put a semicolon at the end of line seven"
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "150", "-w", wave, words], check=True)
    np.pad(decode_audio(str(wave)), (RATE // 2, 30 * RATE)).tofile(tmp_path / "said.raw")
    alsa = ALSA.format(recording=tmp_path / "said.raw")
    result = listening_tutor(tmp_path, alsa, "\nyes\nsave\n")
    assert "I heard: " in result.stdout, result
    assert (tmp_path / "hello.pas").read_text() == broken.replace("(area)", "(area);")


@needs_alsa
def test_with_no_microphone_it_says_so_and_goes_on(tmp_path, broken):
    (tmp_path / "hello.pas").write_text(broken)
    result = listening_tutor(tmp_path, "pcm.default { type hw card 31 }", "read 2\n")
    assert "no microphone" in result.stdout
    assert "2: var" in result.stdout


def test_a_model_for_english_alone_is_refused_in_another_locale(recogniser):
    model = student_words().model
    set_locale("es")
    with pytest.raises(UsageError, match="idioma"):
        Recogniser(model, print)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_the_locales_model_writes_the_locales_language():
    set_locale("es")
    try:
        model_folder(student_words().model, print)
    except DownloadError:
        pytest.skip("needs the speech model, which could not be downloaded")
    sound = sound_of("ve al segundo punto y coma de la línea siete", "espeak")
    assert "punto y coma" in Recogniser(student_words().model, print).guesses_at(sound, [])[0]


def test_noise_is_not_speech():
    assert end_of_speech(np.random.default_rng(1).normal(0, 0.05, 3 * RATE).astype("f")) is None


@pytest.mark.parametrize(
    "files", [[], ["tokenizer.json", "model.bin"], ["tokenizer.json", "model.safetensors"]]
)
def test_a_folder_that_holds_no_model_is_named_in_the_error(tmp_path, files):
    for name in files:
        (tmp_path / name).write_text("not a model")
    with pytest.raises(UsageError, match=tmp_path.name):
        Recogniser(str(tmp_path), print)
