"""Lending the terminal to a program, such that Ctrl+C always ends it."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def terminal_lent() -> Iterator[Callable[[], bool]]:
    """Gives a function to call often, which tells whether the person has pressed Ctrl+C.

    The keyboard's signals reach this process as well as the program, and must not end it.
    """
    presses: list[int] = []
    has_modes = sys.platform != "win32" and os.isatty(0)

    def interrupted() -> bool:
        if has_modes:
            _let_ctrl_c_through()
        return bool(presses)

    with ExitStack() as stack:
        if has_modes:
            import termios

            stack.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
        for name in {"SIGINT", "SIGQUIT"} & set(signal.Signals.__members__):
            number = signal.Signals[name]
            before = signal.signal(number, lambda number, _: presses.append(number))
            stack.callback(signal.signal, number, before)
        yield interrupted


def _let_ctrl_c_through() -> None:
    """The unit crt switches the key off, which would leave no way out of an endless loop."""
    import termios

    modes = termios.tcgetattr(0)
    if not modes[3] & termios.ISIG:
        modes[3] |= termios.ISIG
        termios.tcsetattr(0, termios.TCSANOW, modes)
