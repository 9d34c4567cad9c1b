"""Speaking what a running program prints, while it still reaches the terminal."""

import codecs
import os
import re
import select
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf

from msggen import Synthesiser

_PAUSE_SECONDS = 0.15
_MOST_CHARACTERS = 2000
_TERMINAL_CODES = re.compile(r"\x1b(?:\[[0-9;?]*[ -/]*[@-~]|[()][0-9A-Z]|.)")
_STDIN, _STDOUT = 0, 1


@contextmanager
def output_spoken(synthesiser: Synthesiser, say_rest: Callable[[str], object]) -> Iterator[None]:
    """Speak standard output whenever it pauses. What is unheard at the end goes to `say_rest`.

    The program writes to a terminal of ours, since in a pipe it would hold back its prompts.
    """
    if not synthesiser.on or sys.platform == "win32":
        yield
        return
    import termios
    import tty

    sys.stdout.flush()
    with ExitStack() as stack:
        ours, theirs = os.openpty()
        real = os.dup(_STDOUT)
        for descriptor in (ours, theirs, real):
            stack.callback(os.close, descriptor)
        if os.isatty(_STDIN):
            modes = termios.tcgetattr(_STDIN)
            stack.callback(termios.tcsetattr, _STDIN, termios.TCSANOW, modes)
            termios.tcsetattr(theirs, termios.TCSANOW, [modes[0], 0, *modes[2:]])
            termios.tcsetwinsize(theirs, termios.tcgetwinsize(_STDIN))
        else:
            tty.setraw(theirs)
        relay = _Relay(ours, theirs, real, synthesiser)
        relay.start()
        stack.callback(lambda: say_rest(relay.finish()))
        stack.callback(os.dup2, real, _STDOUT)
        os.dup2(theirs, _STDOUT)
        yield


class _Relay(threading.Thread):
    def __init__(self, ours: int, theirs: int, real: int, synthesiser: Synthesiser) -> None:
        import termios

        super().__init__(daemon=True)
        self._ours, self._theirs, self._real = ours, theirs, real
        self._synthesiser = synthesiser
        self._modes = termios.tcgetattr(theirs)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._being_said = self._waiting = ""
        self._ended = threading.Event()

    def run(self) -> None:
        while True:
            ended = self._ended.is_set()
            if select.select([self._ours], [], [], 0 if ended else _PAUSE_SECONDS)[0]:
                self._pass_on(os.read(self._ours, 65536))
            elif ended:
                return
            elif self._waiting.strip() and not self._ended.is_set():
                self._being_said, self._waiting = self._unheard(), ""
                self._synthesiser.speak(_as_sentences(self._being_said))
            self._follow_modes()

    def finish(self) -> str:
        self._ended.set()
        self.join()
        return _as_sentences(self._unheard())

    def _unheard(self) -> str:
        is_speaking = self._synthesiser.quiet_since() == inf
        return (self._being_said if is_speaking else "") + self._waiting

    def _pass_on(self, data: bytes) -> None:
        self._waiting = (self._waiting + self._decoder.decode(data))[-2 * _MOST_CHARACTERS :]
        with suppress(OSError):  # the terminal has gone, and the program must not block on it
            while data:
                data = data[os.write(self._real, data) :]

    def _follow_modes(self) -> None:
        """The unit crt asks for single keys through standard output, but reads the real input."""
        import termios

        modes = termios.tcgetattr(self._theirs)
        if modes != self._modes and os.isatty(_STDIN):
            self._modes = modes
            output_modes = termios.tcgetattr(_STDIN)[1]
            termios.tcsetattr(_STDIN, termios.TCSANOW, [modes[0], output_modes, *modes[2:]])


def _as_sentences(output: str) -> str:
    text = _TERMINAL_CODES.sub("", output)
    opening = "The output is long. It ends with: " if len(text) > _MOST_CHARACTERS else ""
    lines = filter(None, map(str.strip, text[-_MOST_CHARACTERS:].splitlines()))
    return opening + " ".join(line if line[-1] in ".:?!" else f"{line}." for line in lines)
