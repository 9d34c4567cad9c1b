"""Finding the places that free text speaks of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msggen.errors import LimitError
from msggen.source.program import Program, Span
from msggen.wording.finding import Finding, find
from msggen.wording.locale import Locale
from msggen.wording.ranking.intents import tag_features, tagged_runs
from msggen.wording.ranking.words import words_of
from msggen.wording.reader import MAX_PHRASE, Reader

# A block of code is skipped: it is a proposal or a copy, and speaks of no place.
_SENTENCE = re.compile(
    rf"```.*?(?:```|\Z)|(\S(?:(?![.?!]\s|```)[^\n]){{0,{MAX_PHRASE - 2}}}[.?!]?)", re.S
)


@dataclass(frozen=True)
class Mention:
    """The words from `start` up to `end` of a text, and the place that they surely mean.

    If there is no such `span`, the `candidates` are the likeliest places. If there are none of
    those either, the program has no such place.
    """

    start: int
    end: int
    span: Span | None
    candidates: tuple[Span, ...] = ()


def mentions_in(
    program: Program, text: str, previous: Span | None, locale: Locale
) -> list[Mention]:
    """In a text that names no file."""
    reader = Reader(program, locale, previous=[previous])
    found: list[Mention] = []
    for sentence in _SENTENCE.finditer(text):
        if sentence[1]:
            runs = [
                (sentence.start() + a, sentence.start() + b) for a, b in _runs(reader, sentence[1])
            ]
            found += _read(reader, text, runs, previous)
            previous = next((each.span for each in reversed(found) if each.span), previous)
    return found


def _runs(reader: Reader, sentence: str) -> Iterator[tuple[int, int]]:
    lattice = reader.lattice(sentence)
    words = words_of(lattice)
    features = tag_features(lattice, words, "mention")
    for first, stop in tagged_runs(reader.weights["mentions"], features) if words else ():
        if any(
            word.sort not in ("article", "filler", "stop", "link") for word in words[first:stop]
        ):
            start = lattice.tokens[words[first].start].start
            text = sentence[start : lattice.tokens[words[stop - 1].stop - 1].end]
            yield start + len(text) - len(text.lstrip()), start + len(text)


def cites_a_line(reader: Reader, words: str) -> bool:
    lattice = reader.lattice(words)
    return any(edge.label == "<line>" for edges in lattice.edges for edge in edges)


def _read(
    reader: Reader, text: str, runs: Sequence[tuple[int, int]], previous: Span | None
) -> list[Mention]:
    """Those that cite a line are read first, since the rest of their sentence leans on them."""
    found = {}
    for start, end in sorted(runs, key=lambda run: not cites_a_line(reader, text[slice(*run)])):
        try:
            finding = find(reader.after(previous), text[start:end], "mention")
        except LimitError:
            continue
        span = finding.span or _cited_line(finding)
        found[start] = Mention(start, end, span, () if finding.span else finding.places)
        previous = span or previous
    return [found[start] for start in sorted(found)]


def _cited_line(finding: Finding) -> Span | None:
    """Where it is not sure which thing on a cited line is meant, the line itself is sure."""
    lines = finding.cited_lines
    if not lines or not finding.places or finding.empty_piece:
        return None
    start, end = lines[0]
    is_on_it = start <= finding.places[0].start <= end
    return finding.reader.program.span(start, end) if is_on_it else None
