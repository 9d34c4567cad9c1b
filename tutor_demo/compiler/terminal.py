"""Lending the terminal to a program, such that Ctrl+C always ends it and it leaves no trace."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

# Ctrl+Z is among them, since it would suspend the tutor and leave the program at the keyboard.
_KEYBOARD_SIGNALS = {"SIGINT", "SIGQUIT", "SIGTSTP"}
# The terminal's own full reset would also erase what the program has printed.
_PLAIN_SCREEN = (
    "\x1b\\"  # the end of a code that was left unfinished
    "\x1b[?1047l"  # the main screen
    "\x1b7\x1b[r\x1b[?6l\x1b8"  # all of it scrolls, and the cursor stays where it is
    "\x1b[0m\x1b[?5l"  # plain colours
    "\x1b(B\x0f"  # ordinary letters
    "\x1b[?25h\x1b[?7h\x1b[4l"  # a cursor that shows, lines that wrap, text that overwrites
    "\x1b[?1l\x1b>\x1b[?2004l"  # ordinary keys
    "\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b[?1006l"  # no reports of the mouse or focus
)


@contextmanager
def keyboard_lent() -> Iterator[Callable[[], bool]]:
    """Gives a function to call often, which tells whether the person has pressed Ctrl+C.

    The keyboard's signals reach this process, and must not end it.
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
        for name in _KEYBOARD_SIGNALS & set(signal.Signals.__members__):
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


@contextmanager
def screen_lent() -> Iterator[None]:
    """Undo what the program switches on and leaves so, such as a colour or a hidden cursor."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            _restore_console_at_end(stack)
        elif os.isatty(1) and os.environ.get("TERM") != "dumb":
            stack.callback(_make_screen_plain)
        yield


def _make_screen_plain() -> None:
    with suppress(OSError):  # the window has been closed
        os.write(1, _PLAIN_SCREEN.encode())


if sys.platform == "win32":
    import win32console

    def _restore_console_at_end(stack: ExitStack) -> None:
        """Here the unit crt calls on the console, and writes no codes."""
        with suppress(win32console.error):  # the output is not a console
            screen = win32console.GetStdHandle(win32console.STD_OUTPUT_HANDLE)
            colours = screen.GetConsoleScreenBufferInfo()["Attributes"]
            stack.callback(screen.SetConsoleTextAttribute, colours)
            stack.callback(screen.SetConsoleCursorInfo, *screen.GetConsoleCursorInfo())
            stack.callback(win32console.SetConsoleOutputCP, win32console.GetConsoleOutputCP())
        with suppress(win32console.error):  # nor is the input
            keyboard = win32console.GetStdHandle(win32console.STD_INPUT_HANDLE)
            stack.callback(keyboard.SetConsoleMode, keyboard.GetConsoleMode())
