"""From an edit in words, such as "put ; at the end of line 4", to its change at a place."""

import re
from contextlib import suppress
from itertools import pairwise

from msggen import PlaceError, Request, Span, resolve
from tutor_demo.editor import changes
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr
from tutor_demo.speech.dictation import dictated
from tutor_demo.speech.names import Names
from tutor_demo.speech.words import folded, student_words

_TYPES = ("integer", "real", "string", "boolean", "char", "longint")


def code_in(words: str, names: Names, *, spoken: bool) -> str:
    """What is typed with symbols is taken as it is. Words such as "semicolon" are dictation."""
    if folded(words) in map(folded, student_words().kinds_of_code) and not names.spelling_of(words):
        raise PlaceError(tr('Tell me what to write, as in "put { a note } after line 2".'))
    code = dictated(words, names, by_sound=spoken)
    if spoken:
        return code
    if quoted := re.fullmatch(r'"(.*)"', words) or re.fullmatch(r"'([^\w\s]{1,2})'", words):
        return quoted[1]
    is_dictated = re.fullmatch(r"[\w ]+", words) and not re.search(r"\w", code)
    return code if is_dictated else words


def change_at(place: Span, request: Request, code: str, sentence: str) -> Edit:
    match request.intent:
        case "delete":
            return changes.deletion(place)
        case "rename":
            return _renaming(place, code)
        case "change":
            return _replacement(place, code, is_quoted=f"'{place.text}'" in sentence)
        case "put_above":
            return changes.new_line(place, code, above=True)
        case "put_below" if re.search(r"\w", code) or not code:
            return changes.new_line(place, code, above=False)
    line = changes.lines_of(place)
    is_at_the_end = not place.program.text[place.end : line.end].strip()
    offset = changes.end_of_code(line) if is_at_the_end else place.end
    return changes.insertion(place.program, offset, code)


def _replacement(place: Span, code: str, *, is_quoted: bool) -> Edit:
    """In "change 'none' to 'nothing'", the quotes are code only if the old ones are."""
    in_string = changes.token_around(place, ("string",)) is not None
    if (in_string or is_quoted) and re.fullmatch(r"'[^']+'", code):
        code = code[1:-1]
    if code.lower() in _TYPES and place.text.isidentifier():
        with suppress(PlaceError):  # "Make total a real" is about its type.
            declared = resolve(place.program, f"the type of '{place.text}'")
            place = declared if declared.text.lower() in _TYPES else place
    return changes.replacement(place, code)


def _renaming(place: Span, new: str) -> Edit:
    program = place.program
    uses: list[Span] = [
        token for token in program.tokens if token.text.lower() == place.text.lower()
    ] or [place]
    between = (program.text[one.end : other.start] for one, other in pairwise(uses))
    return Edit(
        program.span(uses[0].start, uses[-1].end), new + "".join(gap + new for gap in between)
    )
