"""Compiler directives: the mode, and which tokens `{$ifdef}` leaves in."""

import re
from collections.abc import Iterable

from msggen import Token
from tutor_demo.checker.report import BeyondCheckerError, quoted

_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$(\w+)\s*([^\s}*]*)")
_MODES = frozenset(["default", "fpc", "objfpc", "delphi", "tp", "iso"])
_BEYOND = frozenset(["if", "ifc", "ifopt", "elseif", "include", "macro", "modeswitch"])
# The symbols that the templates of Lazarus and Delphi test, as Free Pascal on Unix sets them.
_SYMBOLS = dict.fromkeys(["fpc", "unix"], True) | dict.fromkeys(
    ["windows", "mswindows", "win32", "win64", "usecthreads", "debug"], False
)


def compiled_tokens(tokens: Iterable[Token]) -> tuple[list[Token], str | None]:
    """The tokens that a compiler would read, and the mode if the program names one.

    Of the comments only open ones remain.
    """
    kept: list[Token] = []
    mode = None
    symbols = dict(_SYMBOLS)
    skipping: list[bool] = [False]  # one entry for each open condition, outer ones included
    for token in tokens:
        if token.kind != "comment" or not token.closed:
            if not skipping[-1]:
                kept.append(token)
            continue
        if not (directive := _DIRECTIVE.match(token.text.lower())):
            continue
        name, value = directive.groups()
        if name in ("ifdef", "ifndef") and value in symbols:
            skipping.append(skipping[-1] or symbols[value] != (name == "ifdef"))
        elif name == "else" and len(skipping) > 1:
            skipping[-1] = skipping[-2] or not skipping[-1]
        elif name == "endif" and len(skipping) > 1:
            skipping.pop()
        elif _is_beyond(name, value):
            raise BeyondCheckerError(f"The checker cannot follow {quoted(token.text)}.")
        elif name in ("define", "undef") and not skipping[-1]:
            symbols[value] = name == "define"
        elif name == "mode" and not skipping[-1]:
            mode = value
    return kept, mode


def _is_beyond(name: str, value: str) -> bool:
    if name == "mode":
        return value not in _MODES
    if name == "i":  # {$I-} is a switch, and {$I name} includes a file
        return not value.startswith(("+", "-"))
    return name in _BEYOND or name in ("ifdef", "ifndef")
