"""A file whose code page was only guessed: which edits rest on the guess, and how to settle it."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from msggen import likely_encodings
from tutor_demo.editor.files import LINE_OR_BREAK, FileFormat

_MOST_READINGS = 9
_MOST_SAMPLE_LINES = 200
_SAMPLE_LENGTH = 56
# Where several code pages read a line alike, the one that most programs are in is taken.
_COMMONEST = ("cp1252", "cp1251", "cp1250", "cp850", "cp437")


class Reading(NamedTuple):
    """One line of the file, as it looks in an encoding."""

    encoding: str
    sample: str


class _Piece(NamedTuple):
    text: str
    from_file: bool


def typed_accents(format: FileFormat, text: str) -> str:
    """The characters beyond ASCII that are in an edited text, and did not come from the file."""
    typed = "".join(piece.text for piece in _pieces(format, text) if not piece.from_file)
    return "".join(character for character in typed if not character.isascii())


def readings(format: FileFormat, accents: str) -> list[Reading]:
    """The line that best tells the likely encodings apart, once for each way that it can look."""
    data = b"\n".join(format.line_bytes.values())
    encodings = [name for name in likely_encodings(data) if _decodes(data, name)]
    lines = [line for line in data.splitlines() if not line.isascii()][:_MOST_SAMPLE_LINES]

    def looks(line: bytes) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for encoding in encodings:
            found.setdefault(_sample(line.decode(encoding, "replace")), []).append(encoding)
        return found

    def lacks_accents(encoding: str) -> bool:
        return accents.encode(encoding, "ignore").decode(encoding) != accents

    def unsuitability(encoding: str) -> tuple[bool, int]:
        rank = _COMMONEST.index(encoding) if encoding in _COMMONEST else len(_COMMONEST)
        return lacks_accents(encoding), rank

    best = max(map(looks, lines), key=len, default={})
    found = [Reading(min(names, key=unsuitability), sample) for sample, names in best.items()]
    # What the learner types is likely to be in the language of the file.
    found.sort(key=lambda reading: lacks_accents(reading.encoding))
    return found[:_MOST_READINGS]


def reread(format: FileFormat, text: str, encoding: str) -> str:
    """An edited text, with what came from the file read again in its true encoding.

    What the learner typed stays as it is.
    """
    return "".join(
        format.encode(piece.text).decode(encoding, "replace") if piece.from_file else piece.text
        for piece in _pieces(format, text)
    )


def _pieces(format: FileFormat, edited: str) -> Iterator[_Piece]:
    """Split an edited text by its origin. A line that was moved or indented is still the file's."""
    file_lines = _accented_lines("\n".join(format.line_bytes))
    changed = file_lines - _accented_lines(edited)
    for line in LINE_OR_BREAK.findall(edited):
        if line.isascii() or line.strip(" \t") in file_lines:
            yield _Piece(line, True)
            continue
        before = "".join(get_close_matches(line.strip(), changed, n=1, cutoff=0))
        for change, _, _, start, end in SequenceMatcher(None, before, line, False).get_opcodes():
            yield _Piece(line[start:end], change == "equal")


def _accented_lines(text: str) -> set[str]:
    return {line.strip(" \t") for line in LINE_OR_BREAK.findall(text) if not line.isascii()}


def _decodes(data: bytes, encoding: str) -> bool:
    with suppress(UnicodeError):
        data.decode(encoding)
        return True
    return False


def _sample(line: str) -> str:
    """A part of a line that is short enough for a menu, and holds its first accent."""
    first = next((at for at, character in enumerate(line) if not character.isascii()), 0)
    return line[max(first - _SAMPLE_LENGTH // 2, 0) :].strip(" \t")[:_SAMPLE_LENGTH]
