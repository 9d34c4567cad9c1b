"""Recording one sentence. The microphone is open only meanwhile, and the sound stays in memory."""

from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

import numpy as np

from msggen import UsageError
from tutor_demo.locales import tr
from tutor_demo.speech.recogniser import RATE, Sound, end_of_speech

_BLOCK_SECONDS = 0.2
_WAIT_SECONDS = 5.0
_PAUSE_SECONDS = 0.8
_LONGEST_SECONDS = 20.0
_DEAD_SECONDS = 3.0


def check_microphone() -> Any:
    """Raise an error if there is nothing to record with. Gives the library that records."""
    try:
        import sounddevice
    except OSError:
        raise UsageError(
            tr("Recording needs the library PortAudio. On Debian or Ubuntu, install libportaudio2.")
        ) from None
    try:
        sounddevice.check_input_settings(channels=1, samplerate=RATE)
    except (sounddevice.PortAudioError, ValueError):
        raise UsageError(tr("I found no microphone that I can use.")) from None
    return sounddevice


def record_sentence(cancelled: Event) -> Sound:
    """Record until the speaker pauses, or until it is clear that nobody is speaking."""
    sounddevice = check_microphone()
    blocks: SimpleQueue[Sound] = SimpleQueue()
    sound: Sound = np.zeros(0, np.float32)
    try:
        with sounddevice.InputStream(
            RATE,
            int(RATE * _BLOCK_SECONDS),
            channels=1,
            dtype="float32",
            callback=lambda block, *_: blocks.put(block[:, 0].copy()),
        ):
            while not cancelled.is_set() and not _is_complete(sound):
                sound = np.concatenate([sound, blocks.get(timeout=_DEAD_SECONDS)])
    except (sounddevice.PortAudioError, Empty):
        raise UsageError(
            tr("The microphone gives no sound. It may be in use, or not connected.")
        ) from None
    return sound


def _is_complete(sound: Sound) -> bool:
    seconds = len(sound) / RATE
    if seconds < _PAUSE_SECONDS:
        return False
    if (end := end_of_speech(sound)) is None:
        return seconds >= _WAIT_SECONDS
    return seconds - end >= _PAUSE_SECONDS or seconds >= _LONGEST_SECONDS
