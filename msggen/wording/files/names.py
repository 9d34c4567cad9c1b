"""A file's name in a phrase. It chooses the program, and the reader sees only the other words."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from msggen.source.catalogue import language_of_file
from msggen.source.program import Program
from msggen.wording.locale import Locale, alternatives, first_of

_ANY_NAME = r"[\w./\\-]{1,256}\.\w{1,4}"
_QUOTE = "['\"`]?"


class Named(NamedTuple):
    """Words from `start` up to `end` that name a file, and the programs that it may be."""

    start: int
    end: int
    programs: tuple[Program, ...]
    is_denied: bool


def with_file(phrase: str, name: str, locale: Locale) -> str:
    """ "'def f' in shapes.py", but "the call on line 4 of main.py"."""
    line = re.escape(word_for_line(locale))
    link = "after_a_line" if re.search(rf"\b{line} [\d,.]+\Z", phrase) else "after_a_place"
    return f"{phrase} {locale.lexicon['files'][link]} {name}"


def files_named(text: str, programs: Sequence[Program], locale: Locale) -> list[Named]:
    """In the order written. A file that is none of the programs is named too, if all have names.

    "The other file" is any but the first.
    """
    words = {key: _any_of(alternatives(listed)) for key, listed in locale.lexicon["files"].items()}
    found: dict[tuple[int, int], Named] = {}
    for program, pattern in _patterns(text, programs, words):
        whole = rf"(?<![\w./\\-])(?P<denial>{words['denials']}\s+)?{pattern}(?![\w/\\-]|\.\w)"
        for match in re.finditer(whole, text, re.IGNORECASE):
            if not _is_code(match, program, programs):
                earlier = found[match.span()].programs if match.span() in found else ()
                fitting = (*earlier, program) if program else earlier
                found[match.span()] = Named(*match.span(), fitting, bool(match["denial"]))
    longest: list[Named] = []
    for named in sorted(found.values(), key=lambda named: (named.start, -named.end)):
        if not longest or longest[-1].end <= named.start:
            longest.append(named)
    return longest


def rest_of(phrase: str, names: Sequence[Named], locale: Locale) -> str:
    """What the reader is given. "In main.py, the comma" leaves no comma, and "a.py:4" a line."""
    for start, end, *_ in reversed(names):
        after = re.sub(r"\A:(?=\d)", f"{word_for_line(locale)} ", phrase[end:])
        before = phrase[:start].rstrip()
        gap = "" if after == "?" and before[-1:].isalnum() else " "
        phrase = f"{before}{gap}{after.lstrip(' ,:')}".strip(" ,")
    return phrase


def word_for_line(locale: Locale) -> str:
    return first_of(locale.lexicon["nouns"]["line"])


def _patterns(
    text: str, programs: Sequence[Program], words: dict[str, str]
) -> Iterator[tuple[Program | None, str]]:
    link, noun = rf"{words['links']}\s+", words["nouns"]
    before = rf"(?P<link>{link})?(?:{words['articles']}\s+)?"

    def in_full(name: str) -> str:
        return rf"{before}(?:{noun}\s+)?{_QUOTE}(?P<name>{name}){_QUOTE}(?:\s+{noun})?"

    for program in programs:
        if any(other.language != program.language for other in programs):  # "the Python file"
            language = re.escape(program.language)
            yield program, rf"{before}(?:{language}\s+{noun}|{noun}\s+(?:{link})?{language})"
        path = PurePosixPath((program.name or "").replace("\\", "/"))
        stem, suffix = (_as_dictated(part) for part in (path.stem, path.suffix[1:]))
        if not stem or not re.search(stem, text, re.IGNORECASE):
            continue
        folders = "".join(rf"{re.escape(folder)}[/\\])?" for folder in path.parts[:-1])
        folders = "(?:" * (len(path.parts) - 1) + folders
        if suffix:
            yield program, in_full(rf"{folders}{stem}(?:\.|\s+(?:{words['dots']}\s+)?){suffix}")
        yield program, rf"{before}(?:{noun}\s+{folders}{stem}|{folders}{stem}\s+{noun})"
        # "In main" is a routine if main.py has one.
        if not suffix or (len(programs) > 1 and not _has_identifier(program, path.stem)):
            yield program, rf"{link}{folders}{stem}"
    if all(program.name for program in programs):
        yield None, in_full(_ANY_NAME)
        for other in (None, *programs[1:]):
            yield other, rf"{before}{words['others']}\s+{noun}"


def _is_code(match: re.Match[str], program: Program | None, programs: Sequence[Program]) -> bool:
    """As `point.c` may be, or the string 'data.txt'."""
    if not (name := match.groupdict().get("name")):
        return False
    is_quoted = match.string.startswith(("'", '"'), match.end("name"))
    if not program:
        is_file = language_of_file(name, default="") and (match["link"] or not is_quoted)
        return not is_file or any(name in p.text for p in programs)
    return is_quoted and any(q + name + q in p.text for p in programs for q in "'\"")


def _has_identifier(program: Program, word: str) -> bool:
    places = program.occurrences(word, 0, len(program.text), any_case=True)
    return any(program.index.kind_at(*place) == "identifier" for place in places)


def _as_dictated(name: str) -> str:
    return "[ _-]".join(map(re.escape, re.split("[ _-]", name)))


def _any_of(phrases: Sequence[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, phrases))})"
