"""Messages that start with their place: those of compilers, type checkers and linters."""

import re
from dataclasses import replace
from pathlib import PurePath

from msggen.diagnostics.carets import CARET, GUTTER, echo_in
from msggen.diagnostics.diagnostic import Caret, Diagnostic
from msggen.diagnostics.lines import Lines
from msggen.source.catalogue import language_of_file

_NUMBER = r"\d{1,9}"
_WITH_COLONS = re.compile(
    rf"(?P<file>(?=[^:]*[^\W\d])(?:[A-Za-z]:)?[^:\s][^:]*+):(?P<line>{_NUMBER})"
    rf"(?::(?P<column>{_NUMBER})(?::{_NUMBER}:{_NUMBER})?)?: ++(?P<message>\S.*)"
)
_WITH_PARENTHESES = re.compile(
    rf"(?P<file>\S[^:]{{0,999}}?(?::[\\/][^:]{{0,999}}?)?\.\w+)"
    rf"\((?P<line>{_NUMBER})(?:,(?P<column>{_NUMBER}))?\):? ++(?P<message>\S.*)"
)
_COMPILING = re.compile(r"Compiling (.+\.\w+)$")
_SIGN_OF_GCC = re.compile(r"‘|: (?:In function|In member function|At top level|At global scope)")
_WRAPPED = re.compile(r"[^\s:][^:]*$")
_OF_MYPY = re.compile(r"(?:error|warning|note): ")
# A pattern for the file's language and the message, what the column counts, and the number of the
# first column. The first row that fits holds.
_COUNTING = (
    (r"\w+ \w+ TS\d+: |(?:java|type)script ", ("utf-16",), 1),
    (r"pascal ", ("bytes",), 1),
    (r"cpp (?:(?:recursively )?required (?:from|by|for)|in .constexpr. exp)", ("bytes",), 1),
    (r"(?:c|cpp) ", ("cells", "bytes"), 1),
    (r"python E0001: ", ("characters",), 1),  # pylint: a syntax error,
    (r"python (?:C030\d|W0511|W140[12]): ", ("characters",), 0),  # its checks of the text,
    (r"python [A-Z]\d{4}: ", ("utf-8",), 0),  # and those of the tree.
    (r"python E999 ", ("characters",), 2),  # flake8
    (r"python (?:[EW]\d+ |[a-z]+(?:-[a-z]+)+: |SyntaxError: )", ("characters",), 1),
    (r"python [A-Z]+\d+ (?:\[\*\]|.*`)", ("characters",), 1),  # ruff
    (r"python F\d+ [a-z']", ("utf-8",), 1),  # pyflakes
    (r"python ", ("characters", "utf-8"), 1),
    (r"", ("characters", "bytes", "cells", "utf-16"), 1),
)
# What the blanks before a caret count, by the file's language.
_DRAWING = {"c": "cells", "cpp": "cells", "java": "utf-16", "python": "characters"}


class CompilerReader:
    """It remembers what earlier lines have told about the tool and its files."""

    def __init__(self) -> None:
        self._paths_by_name: dict[str, str] = {}
        self._is_gcc = False
        self._last = Diagnostic("", 0, "")

    def __call__(self, lines: Lines) -> list[Diagnostic | str]:
        first = lines.peek() or ""
        self._is_gcc = self._is_gcc or bool(_SIGN_OF_GCC.search(first))
        if compiling := lines.match(_COMPILING):
            # In its messages, fpc gives only the name of the file.
            self._paths_by_name[PurePath(compiling[1]).name] = compiling[1]
        match = _WITH_COLONS.match(first) or _WITH_PARENTHESES.match(first)
        if not match:
            return []
        file, message = self._paths_by_name.get(match["file"], match["file"]), match["message"]
        language = language_of_file(file, "c")
        units, origin = next(
            row[1:] for row in _COUNTING if re.match(row[0], f"{language} {message}")
        )
        column = max(int(match["column"] or -1) - origin + 1, 0) or None
        found = Diagnostic(file, int(match["line"]), message, column, units, original=lines.take())
        if language == "python" and _OF_MYPY.match(message):
            wrapped = _wrapped_lines(lines)
            message, original = " ".join([message.rstrip(), *wrapped]), [first, *wrapped]
            found = replace(found, message=message, original=original, tool="mypy")
        found, last = _with_drawing(found, language, lines), self._last
        is_repeated = (last.file, last.line, last.column) == (file, found.line, column)
        if column and is_repeated and not found.echo:  # A place is drawn only once.
            found = replace(found, echo=last.echo, caret=last.caret)
        if self._is_gcc and units == ("cells", "bytes"):
            found = replace(found, units=("cells",))
        self._last = found
        return [found]


def _with_drawing(found: Diagnostic, language: str, lines: Lines) -> Diagnostic:
    if lines.match(CARET, 1):
        drawing = echo, marks = lines.take(2)
        if language in ("c", "cpp") and _is_suggestion(lines.peek() or "", marks):
            drawing += lines.take()
    else:
        drawing = lines.take_while(GUTTER)
        echo, marks = echo_in(drawing, found.line)
    caret = None
    if "^" in marks and language in _DRAWING:
        # pytest underlines a whole expression.
        stop = len(marks.rstrip()) if found.message.startswith("in ") else None
        caret = Caret(marks.index("^"), (_DRAWING[language],), stop)
    return replace(found, echo=echo, caret=caret, original=found.original + drawing)


def _wrapped_lines(lines: Lines) -> list[str]:
    """With `--pretty`, mypy wraps its message above the drawing."""
    count = 0
    while count < 5 and lines.match(_WRAPPED, count):
        count += 1
    return lines.take(count) if count and lines.match(CARET, count + 1) else []


def _is_suggestion(line: str, caret: str) -> bool:
    """Under its caret, clang may show what to write there."""
    indentation = len(line) - len(line.lstrip(" "))
    return 0 < indentation < len(line) and indentation >= len(caret) - len(caret.lstrip(" "))
