"""Speaking what a running program prints, while it still reaches the terminal."""

import codecs
import os
import select
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf

from msggen import Synthesiser
from msggen.toolkit import TERMINAL_CODE, code_words
from tutor_demo.locales import current_locale, tr

_PAUSE_SECONDS = 0.15
_MOST_CHARACTERS = 2000
_ENDING_CHARACTERS = 100
_STDIN, _STDOUT = 0, 1
_OUTPUT_MODES = 1


@contextmanager
def output_spoken(synthesiser: Synthesiser, say_rest: Callable[[str], object]) -> Iterator[None]:
    """Speak standard output whenever it pauses. What is unheard at the end goes to `say_rest`.

    The program writes to a terminal of ours, since in a pipe it would hold back its prompts.
    """
    if not synthesiser.on or sys.platform == "win32":
        yield
        return
    import termios

    sys.stdout.flush()
    with ExitStack() as stack:
        ours, theirs = os.openpty()
        stack.callback(os.close, ours)
        stack.callback(os.close, theirs)
        os.set_blocking(ours, False)
        modes, keyboard = termios.tcgetattr(theirs), None
        if os.isatty(_STDIN):
            # The unit crt reads keys only if its input and its output are the same terminal.
            modes = termios.tcgetattr(_STDIN)
            termios.tcsetwinsize(theirs, termios.tcgetwinsize(_STDIN))
            keyboard = stack.enter_context(_swapped(_STDIN, theirs))
            stack.enter_context(_passing_each_key(keyboard))
        modes[_OUTPUT_MODES] = 0  # the real terminal turns the line ends
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        relay = _Relay(ours, keyboard, stack.enter_context(_swapped(_STDOUT, theirs)), synthesiser)
        relay.start()
        stack.callback(lambda: say_rest(relay.finish()))
        yield


@contextmanager
def _swapped(standard: int, other: int) -> Iterator[int]:
    """Put another file in place of a standard one, and give a way to the real one."""
    real = os.dup(standard)
    os.dup2(other, standard)
    try:
        yield real
    finally:
        os.dup2(real, standard)
        os.close(real)


@contextmanager
def _passing_each_key(keyboard: int) -> Iterator[None]:
    """Ctrl+C still gives its signal."""
    import termios
    import tty

    modes = termios.tcgetattr(keyboard)
    tty.setcbreak(keyboard, termios.TCSANOW)
    try:
        yield
    finally:
        with suppress(termios.error):  # the window has been closed
            termios.tcsetattr(keyboard, termios.TCSANOW, modes)


class _Relay(threading.Thread):
    def __init__(
        self, program: int, keyboard: int | None, screen: int, synthesiser: Synthesiser
    ) -> None:
        super().__init__(daemon=True)
        self._program, self._keyboard, self._screen = program, keyboard, screen
        self._synthesiser = synthesiser
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._being_said = self._waiting = ""
        self._ended = threading.Event()

    def run(self) -> None:
        while True:
            ended = self._ended.is_set()
            sources = [self._program]
            if self._keyboard is not None and not ended:
                sources.append(self._keyboard)
            ready = select.select(sources, [], [], 0 if ended else _PAUSE_SECONDS)[0]
            if self._program in ready:
                self._pass_on(os.read(self._program, 65536))
            elif ended:
                return
            if self._keyboard in ready and not self._ended.is_set():
                self._pass_keys(sources[1])
            if not ready and self._waiting.strip() and not self._ended.is_set():
                self._being_said, self._waiting = self._unheard(), ""
                self._synthesiser.speak(_as_sentences(self._being_said))

    def finish(self) -> str:
        self._ended.set()
        self.join()
        return _as_sentences(self._unheard())

    def _unheard(self) -> str:
        is_speaking = self._synthesiser.quiet_since() == inf
        return (self._being_said if is_speaking else "") + self._waiting

    def _pass_on(self, data: bytes) -> None:
        self._waiting = (self._waiting + self._decoder.decode(data))[-2 * _MOST_CHARACTERS :]
        if not os.isatty(self._screen):  # the codes were written only for our own terminal
            data = TERMINAL_CODE.sub("", data.decode("latin-1")).encode("latin-1")
        with suppress(OSError):  # the terminal has gone, and the program must not block on it
            while data:
                data = data[os.write(self._screen, data) :]

    def _pass_keys(self, keyboard: int) -> None:
        self._synthesiser.stop()
        keys = b""
        with suppress(OSError):  # the terminal has gone, or the program takes no more
            keys = os.read(keyboard, 4096)
            os.write(self._program, keys)
        if not keys:
            self._keyboard = None


def _as_sentences(output: str) -> str:
    minus = code_words(current_locale()).name_of("-")
    text = TERMINAL_CODE.sub("", output).replace(" - ", f" {minus} ")
    opening = ""
    if len(text) > _MOST_CHARACTERS:
        opening, text = tr("The output is long. It ends with:") + " ", text[-_ENDING_CHARACTERS:]
    lines = filter(None, map(str.strip, text.splitlines()))
    return opening + " ".join(line if line[-1] in ".:?!" else f"{line}." for line in lines)
