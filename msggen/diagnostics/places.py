"""Finding the place that a message means, in the file that it names."""

import ast
import random
import re
import stat
import warnings
from collections.abc import Callable
from pathlib import Path

from msggen.diagnostics.carets import ELLIPSIS, ESCAPE
from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.offsets import Reading, readings_of
from msggen.errors import Error, PlaceError
from msggen.source import Program, Span
from msggen.source.catalogue import language_of_file
from msggen.source.characters import BLANKS
from msggen.source.index import PROSE
from msggen.source.items import Bounds, Items

# Not the function in "argument 1 to 'f'", since the place is the argument.
_NAMED = re.compile(r"""(?<! to )(?<! of )[‘`'"](\w+)[’`'"]""")
_NOT_PLAIN = re.compile(rf"{ESCAPE}|[^A-Za-z0-9]")
_BAD_INDENTATION = re.compile(
    r"unindent does not|(?:unexpected|bad) indent|indentation contains|TabError:", re.IGNORECASE
)
_CONVERSION = re.compile(r"%[-+#\d.*]*[hljztL]*[A-Za-z%]")
# How many bytes of source stay in memory, with their indexes.
_KEPT_BYTES = 4 * 2**20
_kept: dict[tuple[int, object], Program | None] = {}


def place_of(diagnostic: Diagnostic, encoding: str | None = None) -> Span | None:
    """None if the file cannot be read, has changed, or leaves the place in doubt."""
    program = _program(diagnostic, encoding)
    if program is None:
        return None
    try:
        if diagnostic.offset is not None:
            at = program.at(1, 1, diagnostic.offset, diagnostic.units[0]).end
            return _target(program, at, None)
        line = program.line(diagnostic.line)
    except PlaceError:
        return None
    if _has_changed(line, diagnostic.echo):
        return None
    code_start = line.end - len(line.text.lstrip(BLANKS))
    if line.start < code_start and _BAD_INDENTATION.search(diagnostic.message):
        return program.span(line.start, code_start)
    if diagnostic.column is None and diagnostic.caret is None:
        return line if diagnostic.line <= program.index.lines.counted else None
    readings: dict[Span, Reading] = {}
    for reading in readings_of(diagnostic, line):
        # Linters give the first column for what concerns a whole line.
        is_margin = reading[0] == line.start < code_start
        place = line if is_margin else _target(program, *reading)
        if place not in readings or _is_whole_tokens(program, *reading):
            readings[place] = reading
    places = _narrowed(list(readings), lambda place: _is_whole_tokens(program, *readings[place]))
    named = _NAMED.findall(diagnostic.message)
    places = _narrowed(places, lambda place: place.text in named)
    if diagnostic.tool == "mypy":  # It points at the start of an expression or statement.
        places = _narrowed(places, lambda place: bool(re.match(r"""[\w"'(\[{]""", place.text)))
    if diagnostic.tool == "python parser" and len(places) > 1:
        stop = _syntax_error(line)
        places = _narrowed(places, lambda place: place.start == stop)
    if diagnostic.tool == "python traceback":
        del places[1:]  # Only the first releases of Python 3.11 count in the last unit.
    return places[0] if len(places) == 1 else None


def _narrowed(places: list[Span], fits: Callable[[Span], bool]) -> list[Span]:
    return list(filter(fits, places)) or places


def _program(diagnostic: Diagnostic, encoding: str | None) -> Program | None:
    try:
        status = Path(diagnostic.file).stat()
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):  # Reading a pipe or a device might never end.
        return None
    language = language_of_file(diagnostic.file, diagnostic.language)
    key = status.st_size, (diagnostic.file, encoding, language, status.st_ino, status.st_mtime_ns)
    if key not in _kept:
        # Dropping the oldest would drop each file just before its turn, when messages go round.
        while _kept and sum(size for size, _ in [*_kept, key]) > _KEPT_BYTES:
            del _kept[random.choice(list(_kept))]
        try:
            _kept[key] = Program.read(diagnostic.file, encoding, language)
        except Error:
            _kept[key] = None
    return _kept[key]


def _has_changed(line: Span, echo: str) -> bool:
    """Whether the tool saw other text on the line. It may have cut a long one short."""
    if not (line.text.isascii() or line.program.encoding.startswith("utf")):
        return False  # The tool may have read its bytes as other letters.
    plain = _NOT_PLAIN.sub("", line.text)
    return any(_NOT_PLAIN.sub("", piece) not in plain for piece in ELLIPSIS.split(echo))


def _target(program: Program, start: int, end: int | None) -> Span:
    """The token at a caret; in a string or comment, the word; and on a blank, the point."""
    index = program.index
    token = _item_at(index.tokens, start)
    if token is None:
        return program.span(start, start)
    if end is not None and end > token[1]:
        return program.span(start, index.without_trailing_blanks(start, end))
    if token[0] < start and index.kind_at(start, start + 1) in PROSE:
        # A conversion of printf, such as %5d, is one thing to a reader.
        for conversion in _CONVERSION.finditer(program.text, *token):
            if conversion.start() <= start < conversion.end():
                is_all = conversion[0] == program.text[token[0] + 1 : token[1] - 1]
                return program.span(*(token if is_all else conversion.span()))
        word = _item_at(index.words, start)
        return program.span(*word) if word else program.span(start, start + 1)
    if program.language == "java" and program.text[start] == ".":
        # javac puts its caret on the dot before the member that it means.
        member = _item_at(index.words, start + 1)
        return program.span(*(member or token))
    return program.span(*token)


def _item_at(items: Items, offset: int) -> Bounds | None:
    """The item that holds the character at the offset."""
    return next((bounds for _, bounds in items.holders(offset, offset + 1)), None)


def _is_whole_tokens(program: Program, start: int, end: int | None) -> bool:
    tokens = program.index.tokens
    starts_token = any(bounds[0] == start for _, bounds in tokens.holders(start, start + 1))
    ends_token = any(bounds[1] == start for _, bounds in tokens.holders(start - 1, start))
    if end is None or end - start <= 1:
        ends_line = start == program.index.lines.ends[program.index.line_of(start)]
        return starts_token or (ends_token and ends_line)
    return starts_token and any(bounds[1] == end for _, bounds in tokens.holders(end - 1, end))


def _syntax_error(line: Span) -> int | None:
    """The offset at which this Python's parser stops, if it stops on the line. Nothing is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(line.program.text)
    except SyntaxError as error:
        if error.lineno == line.line and error.offset:
            return line.start + error.offset - 1
    except (ValueError, RecursionError, MemoryError):
        pass
    return None
