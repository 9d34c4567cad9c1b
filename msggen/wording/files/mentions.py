"""The places that free text speaks of, when it may name several files."""

import re
from collections.abc import Sequence

from msggen.errors import LimitError, UsageError
from msggen.source.program import Program, Span
from msggen.wording.files.names import Named, files_named, word_for_line
from msggen.wording.locale import Locale, LocaleName, locale_named
from msggen.wording.mentions import Mention, mentions_in

MAX_TEXT = 100_000
_SENTENCE_END = re.compile(r"[.?!]\s|\n")
# As in mail: a long line stops in mid-sentence, and the next starts no sentence and no list item.
_WRAP = re.compile(r"""(?<=.{40}[^.?!:\s]) ?\r?\n *(?=[a-zà-ÿ'"]|`[^`]|\d++(?![.)] ))""")


def mentions(
    program: Program, text: str, *, previous: Span | None = None, locale: LocaleName = "en"
) -> list[Mention]:
    """The places that a text speaks of, in the order written. One in another file has no span."""
    if not isinstance(program, Program):
        raise UsageError("Give a Program first, then the words.")
    return mentions_in_files([program], text, previous, locale_named(locale))


def mentions_in_files(
    programs: Sequence[Program], text: str, previous: Span | None, locale: Locale
) -> list[Mention]:
    """Until the text names a file, it speaks of the first program."""
    if not isinstance(text, str):
        raise UsageError(f"The text is a str, not {type(text).__name__}.")
    if len(text) > MAX_TEXT:
        raise LimitError(f"The text is longer than {MAX_TEXT:,} characters, the limit.")
    text = _WRAP.sub(lambda gap: " " * len(gap[0]), text)
    names = files_named(text, programs, locale)
    rest = _without_names(text, names, locale)
    found = []
    for program in programs:
        is_first = program is programs[0]
        if not is_first and not any(program is each for name in names for each in name.programs):
            continue
        for mention in mentions_in(program, rest, previous, locale):
            choices = [
                name.programs if name else programs[:1] for name in _names_for(mention, names, text)
            ]
            if any(len(files) == 1 and files[0] is program for files in choices):
                found.append(mention)
            elif is_first:
                found.append(Mention(mention.start, mention.end, None))
    merged: list[Mention] = []
    for mention in sorted(found, key=lambda mention: mention.start):
        is_same = merged and mention.start < merged[-1].end
        merged.append(_either(merged.pop(), mention) if is_same else mention)
    return merged


def _without_names(text: str, names: Sequence[Named], locale: Locale) -> str:
    """Blanks keep the offsets, and "a.py:4" becomes "line 4"."""
    rest = text
    for name in names:
        start, end, words = name.start, name.end, ""
        if re.match(r":\d", text[end : end + 2]):
            words = word_for_line(locale)
            end += 1
        rest = rest[:start] + words.ljust(end - start)[: end - start] + rest[end:]
    return rest


def _names_for(mention: Mention, names: Sequence[Named], text: str) -> list[Named | None]:
    """The name that ends it, or else the last one before. One later in its sentence may be too."""
    last = next((name for name in reversed(names) if name.start < mention.start), None)
    coming = next((name for name in names if name.start >= mention.start), None)
    if not coming or _SENTENCE_END.search(gap := text[mention.end : coming.start]):
        return [last]
    if not gap.strip():
        return [coming]
    is_in_sentence = last and not _SENTENCE_END.search(text, last.end, mention.start)
    return [last] if is_in_sentence else [last, coming]


def _either(one: Mention, other: Mention) -> Mention:
    """The same words, read in two files. If both have such a place, neither is sure."""
    placed = [each for each in (one, other) if each.span or each.candidates]
    if len(placed) < 2:
        return placed[0] if placed else one
    places = [place for each in placed for place in each.candidates or filter(None, [each.span])]
    return Mention(one.start, one.end, None, tuple(places))
