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
    rest, found = text, []
    for start, end, *_ in names:  # Blanks keep the offsets, and "a.py:4" becomes "line 4".
        has_line = bool(re.match(r":\d", text[end : end + 2]))
        words, end = word_for_line(locale) * has_line, end + has_line
        rest = rest[:start] + words.ljust(end - start)[: end - start] + rest[end:]
    for program in programs:
        is_first = program is programs[0]
        if not is_first and not any(program is each for name in names for each in name.programs):
            continue
        for mention in mentions_in(program, rest, previous, locale):
            name = _name_for(mention, names, text)
            files = name.programs if name else programs[:1]
            if len(files) == 1 and files[0] is program:
                found.append(mention)
            elif len(files) != 1 and is_first:
                found.append(Mention(mention.start, mention.end, None))
    return sorted(found, key=lambda mention: mention.start)


def _name_for(mention: Mention, names: Sequence[Named], text: str) -> Named | None:
    """The name that ends it, else the nearest in its sentence, else the last one before."""
    last = next((name for name in reversed(names) if name.start < mention.start), None)
    coming = next((name for name in names if name.start >= mention.start), None)
    if not coming or _SENTENCE_END.search(gap := text[mention.end : coming.start]):
        return last
    is_in_sentence = last and not _SENTENCE_END.search(text, last.end, mention.start)
    return last if is_in_sentence and gap.strip() else coming
