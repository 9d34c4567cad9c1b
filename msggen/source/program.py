"""A program's text, and places in it."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import index as as_integer
from os import PathLike, fsencode
from pathlib import PurePath
from typing import Any, BinaryIO

from msggen.errors import AmbiguousPlaceError, LimitError, PlaceError, UsageError, escaped
from msggen.plurals import plural
from msggen.source.catalogue import DEFAULT_LANGUAGE, language_named, language_of_file
from msggen.source.columns import column_ends
from msggen.source.files import MAX_PROGRAM_SIZE, read_source
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds
from msggen.source.words import pattern_for

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Span:
    """A stretch of a program, from `start` up to `end`. An empty one is an insertion point.

    Get one from `Program.span`, `at` or `find`.
    """

    __slots__ = ("_end", "_program", "_start")

    def __init__(self, program: "Program", start: int, end: int) -> None:
        self._program = program
        self._start = start
        self._end = end

    @property
    def program(self) -> "Program":
        return self._program

    @property
    def start(self) -> int:
        return self._start

    @property
    def end(self) -> int:
        return self._end

    @property
    def text(self) -> str:
        return self._program.text[self._start : self._end]

    @property
    def line(self) -> int:
        return self._program.index.line_of(self._start) + 1

    @property
    def column(self) -> int:
        return self._start - self._program.index.lines.starts[self.line - 1] + 1

    def to_lsp(self, encoding: str = "utf-16") -> dict[str, dict[str, int]]:
        """The span as a Language Server Protocol range."""
        codec, width = _lsp_units(encoding)
        index = self._program.index

        def position(offset: int) -> dict[str, int]:
            line = index.line_of(offset)
            before = index.text[index.lines.starts[line] : offset]
            return {"line": line, "character": len(before.encode(codec, "surrogatepass")) // width}

        return {"start": position(self._start), "end": position(self._end)}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Span):
            return NotImplemented
        same_bounds = self._start == other._start and self._end == other._end
        return same_bounds and self._program == other._program

    def __hash__(self) -> int:
        return hash((self._program, self._start, self._end))

    def __reduce__(self) -> tuple[Any, ...]:
        return Span, (self._program, self._start, self._end)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.line}:{self.column} {self.text[:40]!r}>"


class Token(Span):
    """A span that is one token of its language."""

    __slots__ = ("_kind",)

    def __init__(self, program: "Program", start: int, end: int, kind: str) -> None:
        super().__init__(program, start, end)
        self._kind = kind

    @property
    def kind(self) -> str:
        """keyword, identifier, number, string, comment, operator, punctuation or unknown.

        In plain text it is word or punctuation.
        """
        return self._kind

    @property
    def closed(self) -> bool:
        """False for a string or comment that is left open, which runs to the end of its line."""
        return self._kind not in PROSE or self._program.index.syntax.is_closed(self.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Token, (self._program, self._start, self._end, self._kind)


class Program:
    """An immutable text in one of `LANGUAGES`. Any text will do, broken code above all.

    `name` is the file's name as people should hear it. Programs compare by text and language only.
    """

    def __init__(
        self, text: str, language: str = DEFAULT_LANGUAGE, name: str | None = None
    ) -> None:
        if not isinstance(text, str):
            raise UsageError(f"A program is a str, not {type(text).__name__}. See Program.read.")
        if len(text) > MAX_PROGRAM_SIZE:
            raise LimitError("The text is larger than 16 MB, the limit for a program.")
        if name is not None and not (isinstance(name, str) and name):
            raise UsageError(f'A name is a str such as "main.py", or None, not {name!r:.60}.')
        self._text = text
        self._name = name
        self._encoding = "utf-8"
        self.index = Index(text, language_named(language))

    @classmethod
    def read(
        cls,
        path: str | PathLike[str] | BinaryIO,
        encoding: str | None = None,
        language: str | None = None,
        *,
        name: str | None = None,
    ) -> "Program":
        """Read a file, keeping its line ends and dropping a byte order mark.

        With no language, the suffix of the file tells it. An open binary file will do too,
        and has no name unless one is given.
        """
        text, encoding = read_source(path, encoding)
        file = PurePath(path if isinstance(path, str | PathLike) else "")
        name = fsencode(name or file.name).decode(errors="replace") or None
        program = cls(text, language_of_file(file) if language is None else language, name)
        program._encoding = encoding
        return program

    @property
    def text(self) -> str:
        return self._text

    @property
    def name(self) -> str | None:
        return self._name

    @property
    def encoding(self) -> str:
        return self._encoding

    @property
    def language(self) -> str:
        return self.index.language.name

    @cached_property
    def tokens(self) -> Sequence[Token]:
        """Every token in order, comments included."""
        tokens, kinds = self.index.tokens, self.index.token_kinds
        listed = zip(tokens.starts, tokens.ends, kinds, strict=True)
        return tuple(Token(self, start, end, kind) for start, end, kind in listed)

    def span(self, start: int, end: int) -> Span:
        """The span between two offsets in code points, widened to whole characters."""
        start, end = _integer("start", start), _integer("end", end)
        if not 0 <= start <= end <= len(self._text):
            raise PlaceError(
                f"Offsets {start} to {end} are out of range: "
                f"they must be in order, from 0 to {len(self._text)}."
            )
        return Span(self, *self.index.widen(start, end))

    def line(self, number: int) -> Span:
        """A line, counted from 1, with its blanks and without its line end."""
        lines = self.index.lines
        if not 1 <= _integer("line", number) <= len(lines.starts):
            raise PlaceError(
                f"Line {number} is out of range: the program has lines 1 to {lines.counted}."
            ).coded("no_such_line", line=number, last=lines.counted)
        return Span(self, *lines.bounds(number - 1))

    def at(
        self, line: int, column: int, length: int | None = None, unit: str = "characters"
    ) -> Span:
        """The place at a line and column, both from 1. With no length, the token there.

        The column and the length count "characters" (code points), "bytes" of the file as saved,
        "utf-16" units, or "cells" of a terminal with tab stops of 8.
        """
        row = self.line(line)
        # The line end is the last column. A blank stands in for it, since the last line has none.
        ends = array("i", column_ends(f"{row.text} ", unit, self._encoding, line == 1))
        if not 1 <= _integer("column", column) <= ends[-1]:
            raise PlaceError(
                f"Column {column} is out of range: line {line} has columns 1 to {ends[-1]}."
            )
        start = row.start + bisect_left(ends, column)
        if length is not None:
            return self.span(start, self._end_after(start, row, column, length, unit))
        for token, bounds in self.index.tokens.holders(start, start + 1):
            return Token(self, *bounds, self.index.token_kinds[token])
        raise PlaceError(
            f"There is no token at {line}:{column}. Give a length, or 0 for the point itself."
        )

    def _end_after(self, start: int, row: Span, column: int, length: int, unit: str) -> int:
        """The offset at which a length in the unit ends, which may be on a later line."""
        if _integer("length", length) == 0:
            return start
        ends = column_ends(self._text[row.start :], unit, self._encoding, row.start == 0)
        available = 0
        for offset, units in enumerate(ends, row.start + 1):
            available = units - column + 1
            if 0 < length <= available:
                return offset
        counted = "UTF-16 units" if unit == "utf-16" else unit
        raise PlaceError(
            f"Length {length} is out of range: {available} {counted} follow {row.line}:{column}."
        )

    def from_lsp(self, lsp_range: Mapping[str, Any], encoding: str = "utf-16") -> Span:
        """The span of a Language Server Protocol range."""
        try:
            ends = [(lsp_range[end]["line"], lsp_range[end]["character"]) for end in _ENDS]
        except (KeyError, TypeError):
            raise UsageError(
                'A range has "start" and "end", each with "line" and "character".'
            ) from None
        return self.span(*(self._lsp_offset(*position, encoding) for position in ends))

    def _lsp_offset(self, line: int, character: int, encoding: str) -> int:
        codec, width = _lsp_units(encoding)
        if _integer("character", character) < 0:
            raise PlaceError(f"Character {character} is out of range: positions start at 0.")
        if _integer("line", line) >= len(self.index.lines.starts):
            return len(self._text)  # A line past the last means the end, as the protocol says.
        row = self.line(line + 1)
        text = row.text
        # A position past the line's end means the end, as the protocol says.
        return row.start + bisect_right(
            range(1, len(text) + 1),
            character * width,
            key=lambda length: len(text[:length].encode(codec, "surrogatepass")),
        )

    def follow(self, span: Span) -> Span | None:
        """Where a span of an earlier text stands in this one, or None if the edit destroyed it."""
        from msggen.source.changes import followed  # Most programs are never edited.

        if not isinstance(span, Span):
            raise UsageError(f"The place to follow is a Span, not {type(span).__name__}.")
        bounds = followed(span.program.text, self._text, (span.start, span.end))
        return None if bounds is None else self.span(*bounds)

    def find(self, text: str, nth: int | None = None) -> Span:
        """The place where a text stands, as a whole word if it ever does.

        Letter case counts if it does in the language's names.
        """
        if not isinstance(text, str):
            raise UsageError(f"The text to find is a str, not {type(text).__name__}.")
        if not text:
            raise UsageError("The text to find is empty. For an insertion point, use at or span.")
        places = self.occurrences(text, *self.index.whole)
        if not places:
            others = self.occurrences(text, *self.index.whole, any_case=True)[:1]
            hint = "".join(f" Case matters: try {quote(self._text[a:b])}." for a, b in others)
            raise PlaceError(f"{quote(text)} is not in the program.{hint}")
        if nth is None and len(places) > 1:
            raise AmbiguousPlaceError(
                f"{quote(text)} stands in {self.list_places(places)}. Pick one with nth or at.",
                (Span(self, *place) for place in places),
            )
        if nth is not None and not 1 <= _integer("nth", nth) <= len(places):
            raise PlaceError(
                f"Match {nth} is out of range: {quote(text)} stands in {self.list_places(places)}."
            )
        return self.span(*places[(nth or 1) - 1])

    def occurrences(self, text: str, start: int, end: int, any_case: bool = False) -> list[Bounds]:
        """The whole-word matches between two offsets if there are any, else all matches."""
        any_case = any_case or not self.index.language.case_matters
        pattern = re.compile(pattern_for(text), re.IGNORECASE if any_case else 0)
        places = [match.span() for match in pattern.finditer(self._text, start, end)]
        whole = [place for place in places if not any(map(self.index.is_inside_word, place))]
        return whole or places

    def list_places(self, places: Sequence[Bounds]) -> str:
        """ "3 places (4:7, 5:13, 5:20)", for an error message."""
        spans = [Span(self, *place) for place in places[:10]]
        listed = ", ".join(f"{span.line}:{span.column}" for span in spans)
        more = ", ..." if len(places) > len(spans) else ""
        return f"{plural(len(places), 'place')} ({listed}{more})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Program):
            return NotImplemented
        return self._text == other._text and self.language == other.language

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle leaves out the indexes, which are larger than the text and quick to rebuild."""
        return type(self), (self._text, self.language, self._name), {"_encoding": self._encoding}

    def __repr__(self) -> str:
        return f"<Program of {self.index.lines.counted} lines>"


_ENDS = ("start", "end")


def bounds_in(program: Program, span: Span | None, role: str = "A place") -> Bounds | None:
    """The span's offsets, if there is a span and it is of this text."""
    if span is None:
        return None
    if not isinstance(span, Span):
        raise UsageError(f"{role} is a Span or None, not {type(span).__name__}.")
    return (span.start, span.end) if is_same_file(span.program, program) else None


def is_another_file(one: Program, other: Program) -> bool:
    """Only names can tell, since another text may be an edit."""
    return bool(one.name and other.name and one.name != other.name)


def is_same_file(one: Program, other: Program) -> bool:
    """The same text, and not a copy of it under another name."""
    return one == other and not is_another_file(one, other)


def quote(text: str) -> str:
    """A user's text for an error message: short, and with no control characters."""
    return f'"{escaped(text[:60])}{"..." * (len(text) > 60)}"'


def _integer(name: str, value: int) -> int:
    try:
        return as_integer(value)
    except TypeError:
        raise UsageError(f"The {name} must be a whole number, not {value!r}.") from None


def _lsp_units(encoding: str) -> tuple[str, int]:
    if encoding not in _UNITS:
        raise UsageError(f"The position encoding is one of {', '.join(_UNITS)}, not {encoding!r}.")
    return _UNITS[encoding]
