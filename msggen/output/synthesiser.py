"""Speech in the background. The text goes to the synthesiser's standard input and nowhere else."""

import html
import math
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from msggen.errors import UsageError
from msggen.output.code import Code
from msggen.output.message import Message
from msggen.output.words import own_sentence, own_words
from msggen.wording.locale import ENGLISH, LocaleName, locale_named

_COMMANDS = {"espeak-ng": ["-m", "--stdin"], "say": ["-f", "-"]}
_RATE_OPTIONS = {"espeak-ng": "-s", "say": "-r"}
_PAUSE = re.compile(r"[,.;:?!)]+(?!\S)")


class Synthesiser:
    """Says messages with espeak-ng or say, once it is switched on. `now` gives the time.

    Its `locale`, which may be changed, is for strings and for code that has none of its own.
    `rate` is in words a minute, and `voice` is one of the synthesiser's, in place of the locale's.
    """

    RATES = range(80, 901)

    def __init__(
        self,
        now: Callable[[], float] = time.monotonic,
        *,
        locale: LocaleName = ENGLISH,
        rate: int | None = None,
        voice: str | None = None,
    ) -> None:
        self.locale = locale_named(locale).name
        self.tune(rate, voice)
        self._now = now
        self._name: str | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._quiet_since = -math.inf
        self._lock = threading.Lock()

    @property
    def on(self) -> bool:
        return self._name is not None

    def switch(self, on: bool) -> None:
        self.stop()
        self._name = _installed() if on else None
        if on and not self.on:
            raise UsageError(own_sentence(self.locale, "no_synthesiser"))

    def tune(self, rate: int | None, voice: str | None) -> None:
        """None stands for the usual one. A wrong value changes nothing, and raises UsageError."""
        if rate is not None and rate not in self.RATES:
            low, high = self.RATES[0], self.RATES[-1]
            raise UsageError(own_sentence(self.locale, "no_rate", low=low, high=high))
        if voice and (name := _installed()) and not _has_voice(name, voice):
            listing = "say -v '?'" if name == "say" else "espeak-ng --voices"
            raise UsageError(own_sentence(self.locale, "no_voice", voice=voice, command=listing))
        self.rate, self.voice = rate, voice

    def quiet_since(self) -> float:
        return self._quiet_since

    def speak(self, *parts: Message | Code | str) -> None:
        """Stop what is being said, and say these in the voice of the first that has a locale."""
        self.stop()
        if self._name is None or not any(parts):
            return
        locales = (part.locale for part in parts if not isinstance(part, str))
        locale = locale_named(next(filter(None, locales), self.locale)).name
        voice = self.voice or own_words(locale)["voice"][self._name]
        options = ["-v", voice] if voice else []
        if self.rate:
            options += [_RATE_OPTIONS[self._name], str(self.rate)]
        # SSML names the symbols, which is wanted even where its tags are not.
        text = _ssml(parts, locale)
        if self._name == "say":
            text = html.unescape(re.sub(r"<[^>]*>", "", text))
        elif self.voice:  # The language's tag would bring back its usual voice.
            text = re.sub(r' xml:lang="[^"]*"', "", text, count=1)
        try:
            process = subprocess.Popen(
                [self._name, *options, *_COMMANDS[self._name]],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            return  # the words are on the screen too
        self._process, self._quiet_since = process, math.inf
        threading.Thread(target=self._feed, args=(process, text), daemon=True).start()

    def wait(self) -> None:
        """Return when what is being said has been said."""
        if process := self._process:
            process.wait()
            self._ended(process)

    def stop(self) -> None:
        if process := self._process:
            process.kill()
            self._ended(process)

    def _feed(self, process: subprocess.Popen[bytes], text: str) -> None:
        process.communicate(text.encode("utf-8", "replace"))
        self._ended(process)

    def _ended(self, process: subprocess.Popen[bytes]) -> None:
        with self._lock:
            if self._process is process:
                self._process, self._quiet_since = None, self._now()


def _installed() -> str | None:
    return next(filter(shutil.which, _COMMANDS), None)


def _has_voice(name: str, voice: str) -> bool:
    """With a voice that it lacks, the synthesiser would only fall silent."""
    command = [name, "-v", voice, *_COMMANDS[name]]
    return (
        voice.isprintable()
        and subprocess.run(command, input=b"", capture_output=True, check=False).returncode == 0
    )


def _ssml(parts: Sequence[Message | Code | str], locale: str = ENGLISH) -> str:
    from msggen.output.speech import document, sentence, spoken_code, spoken_text

    spoken = ""
    for part in parts:
        if isinstance(part, Code):
            spoken += f" {spoken_code(replace(part, locale=part.locale or locale))}"
        elif isinstance(part, Message):
            spoken += f" {sentence(part.parts, part.references, part.locale)}"
        else:
            # Punctuation just after code must be a pause, and espeak-ng would name most of it.
            if spoken and (pause := _PAUSE.match(part)):
                spoken = spoken.rstrip() + ("." if set(pause[0]) & set(".?!") else ",")
                part = part[pause.end() :]
            spoken += f" {spoken_text(part, locale)}"
    return document(spoken.strip(), locale)
