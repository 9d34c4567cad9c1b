"""Spoken commands, in synthetic voices, through the real recogniser and the tutor's own reading.

    pip install piper-tts
    python -m benchmarks tutor.voice benchmarks/tutor/voice_commands/held_out_1 --voice john

Each line of the folder's commands.txt gives what should happen and what is said, after the tutor
has pointed at the first mistake of program.pas. With no voice, the words are taken as written.
"""

import argparse
import io
import re
import statistics
import subprocess
import time
import wave
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from msggen import Error, Program, Synthesiser
from tutor_demo.editor.files import SourceFile
from tutor_demo.frontends.plain import Plain
from tutor_demo.locales import current_locale, set_locale
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.session.file_tutor import FileTutor
from tutor_demo.speech.names import Names
from tutor_demo.speech.recogniser import Recogniser
from tutor_demo.speech.words import student_words
from tutor_demo.talk.listening import understand
from tutor_demo.talk.requests import Do, Go, Read, Write

PIPER_VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "john": "en/en_US/john/medium/en_US-john-medium",
    "cori": "en/en_GB/cori/high/en_GB-cori-high",
}
ESPEAK_VOICES = {"en": "en-us", "es": "es-419", "pt": "pt-br"}
LABELS = {"check": "ask", "hint": "explain"}
NOTHING, QUESTION = "none", "a question"


def cases_in(folder):
    lines = (folder / "commands.txt").read_text("utf-8").splitlines()
    rows = (line.rpartition("|") for line in lines if line.strip() and not line.startswith("#"))
    return [(expected.strip(), said.strip()) for expected, _, said in rows]


def pointing_tutor(folder):
    file, agent = SourceFile.open(folder / "program.pas"), ResilientAgent(AgentSettings())
    tutor = FileTutor(file, agent, Synthesiser(), time.monotonic, until_next_query=False)
    tutor.start(Plain(tutor, io.StringIO(), io.StringIO()))
    tutor.ask()
    return tutor


def outcome(guesses, tutor):
    """What the tutor would do, in the notation of commands.txt."""
    _, request = understand(guesses or [""], tutor)
    if len(getattr(request, "places", [])) > 1 or not getattr(request, "is_likely", True):
        return QUESTION
    match request:
        case None | Error():
            return NOTHING
        case Do(command):
            return LABELS.get(command, command)
        case Read([place]):
            return f"read {place.line}" + "..." * ("\n" in place.text)
        case Go([place]):
            return f"place {place.line}:{place.column}"
        case Write([place], change_at):
            change = change_at(place)
            line = change.span.line
            return f"edit {line}: {Program(change.apply()).line(line).text.strip()}"
    return type(request).__name__


def past_indentation(outcome, program):
    """A line's place may be given as its first column, or as the column of its first word."""
    if not (place := re.fullmatch(r"place (\d+):(\d+)", outcome)):
        return outcome
    text = program.line(int(place[1])).text
    return f"place {place[1]}:{max(int(place[2]), len(text) - len(text.lstrip()) + 1)}"


def verdict(expected, actual):
    if expected == NOTHING:
        return "ignored" if actual == NOTHING else "taken"
    if actual == expected:
        return "right"
    return "nothing" if actual in (NOTHING, QUESTION) else "wrong"


@cache
def piper_voice(name):
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    files = [f"{PIPER_VOICES[name]}{suffix}" for suffix in (".onnx", ".onnx.json")]
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in files))


def sound_of(words, voice):
    """With as much quiet on each side as a recording has, and a little hiss."""
    from faster_whisper import decode_audio

    recording = io.BytesIO()
    if voice == "espeak":
        command = [
            "espeak-ng",
            "-v",
            ESPEAK_VOICES[current_locale()],
            "-s",
            "150",
            "--stdin",
            "--stdout",
        ]
        recording.write(subprocess.check_output(command, input=words.encode()))
    else:
        with wave.open(recording, "wb") as file:
            piper_voice(voice).synthesize_wav(words, file)
    recording.seek(0)
    sound = np.pad(decode_audio(recording), (8000, 12800))
    return sound + np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)


def measure(folder, voice, recogniser):
    tutor, counts, waits, work = pointing_tutor(folder), Counter(), [], []
    names = Names(tutor.draft.program).for_priming
    for expected, said in cases_in(folder):
        sound = sound_of(said, voice) if voice else None
        started, worked = time.perf_counter(), time.process_time()
        heard = recogniser.guesses_at(sound, names) if voice else [said]
        actual = outcome(heard, tutor)
        waits.append(time.perf_counter() - started)
        work.append(time.process_time() - worked)
        expected, actual = (past_indentation(o, tutor.draft.program) for o in (expected, actual))
        counts[result := verdict(expected, actual)] += 1
        if result not in ("right", "ignored"):
            print(f"  {result}: {said!r}, heard {heard!r}, gave {actual!r} for {expected!r}")
    print(
        f"{voice or 'as written'}: {dict(counts)}; median {statistics.median(waits):.2f} s, "
        f"{statistics.median(work):.2f} s of processor time",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--voice", action="append", choices=[*PIPER_VOICES, "espeak"], default=[])
    parser.add_argument("--model")
    parser.add_argument("--locale", default="en")
    arguments = parser.parse_args()
    set_locale(arguments.locale)
    recogniser = Recogniser(arguments.model or student_words().model, print)
    for voice in (None, *arguments.voice):
        measure(arguments.folder, voice, recogniser)


if __name__ == "__main__":
    main()
