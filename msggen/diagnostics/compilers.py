"""Messages that start with their place: those of gcc, clang, ruff, mypy, javac and fpc."""

import re
from dataclasses import replace
from pathlib import PurePath

from msggen.diagnostics.carets import CARET, GUTTER, echo_in
from msggen.diagnostics.diagnostic import Diagnostic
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
_RUFF_CODE = re.compile(r"[A-Z]+\d+ |[a-z]+(?:-[a-z]+)+: |SyntaxError: ")
_WRAPPED = re.compile(r"[^\s:][^:]*$")
_ANY_UNIT = ("characters", "bytes", "cells", "utf-16")


class CompilerReader:
    """It remembers what earlier lines have told about the tool and its files."""

    def __init__(self) -> None:
        self._counts_bytes = False
        self._paths_by_name: dict[str, str] = {}
        self._is_gcc = False

    def __call__(self, lines: Lines) -> list[Diagnostic | str]:
        first = lines.peek() or ""
        self._is_gcc = self._is_gcc or bool(_SIGN_OF_GCC.search(first))
        if compiling := _COMPILING.match(first):
            # In its messages, fpc gives only the name of the file.
            self._paths_by_name[PurePath(compiling[1]).name] = compiling[1]
        if match := _WITH_COLONS.match(first):
            return [self._with_drawing(_diagnostic(match, lines), lines)]
        if match := _WITH_PARENTHESES.match(first):
            found = _diagnostic(match, lines)
            is_pascal = language_of_file(found.file) == "pascal"
            file = self._paths_by_name.get(found.file, found.file)
            return [replace(found, file=file, units=("bytes",) if is_pascal else _ANY_UNIT)]
        return []

    def _with_drawing(self, found: Diagnostic, lines: Lines) -> Diagnostic:
        language = language_of_file(found.file, "c")
        wrapped = _wrapped_lines(lines) if language == "python" else []
        echo = caret = ""
        drawing = lines.take_while(GUTTER)
        has_gutter = bool(drawing)
        if has_gutter:
            echo, caret = echo_in(drawing, found.line)
        elif lines.match(CARET, 1):
            drawing = echo, caret = lines.take(2)
            if language in ("c", "cpp") and _is_suggestion(lines.peek() or "", caret):
                drawing += lines.take()
        found = replace(
            found,
            message=" ".join([found.message, *wrapped]),
            echo=echo,
            original=[*found.original, *wrapped, *drawing],
        )
        if found.column is None and "^" in caret and language == "java":
            return replace(found, column=caret.index("^") + 1, units=("utf-16",), under_echo=True)
        if language == "python" and not _RUFF_CODE.match(found.message):
            return replace(found, units=("characters", "bytes"), tool="mypy")
        return replace(found, units=self._units(found, language, caret, has_gutter))

    def _units(
        self, found: Diagnostic, language: str, caret: str, has_gutter: bool
    ) -> tuple[str, ...]:
        if language == "python":
            return ("characters",)
        if language == "javascript":
            return ("utf-16",)
        if language not in ("c", "cpp"):
            return _ANY_UNIT
        if "^" in caret:
            # gcc's column is that of its caret. clang's counts bytes, as gcc's did before gcc 11.
            is_cells = has_gutter and caret.index("^") + 1 == found.column
            self._counts_bytes = self._counts_bytes or not is_cells
            return ("cells",) if is_cells else ("bytes",)
        if self._counts_bytes:
            return ("bytes",)
        return ("cells",) if self._is_gcc else ("cells", "bytes")


def _diagnostic(match: re.Match[str], lines: Lines) -> Diagnostic:
    column = int(match["column"] or 0) or None
    return Diagnostic(
        match["file"], int(match["line"]), match["message"], column, original=lines.take()
    )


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
