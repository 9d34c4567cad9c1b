"""Reading a command to an editor or a tutor, such as "put a semicolon at the end of line 4"."""

from dataclasses import dataclass, replace

from msggen.errors import Error, UsageError
from msggen.operators.terms.evaluator import MOST_PLACES
from msggen.operators.terms.kinds import Named
from msggen.operators.terms.nearby import Following, Onward
from msggen.operators.terms.picking import Other
from msggen.source.items import within
from msggen.source.program import Program, Span
from msggen.wording.finding import Finding
from msggen.wording.locale import LocaleName, locale_named
from msggen.wording.loose_lattice import BLANK
from msggen.wording.ranking.intents import likeliest_run, tag_features
from msggen.wording.ranking.words import words_of
from msggen.wording.reader import Marks, Reader
from msggen.wording.replies import find_near

EDITS = ("put", "put_below", "put_above", "change", "rename", "delete")
WITH_TEXT = (*EDITS[:-1], "search", "lesson")
WITH_A_PLACE = (*EDITS, "place", "go", "read", "spell")
# To name a place is near enough to ask for it that the two share their chance.
_ALIKE = {"go": "place", "place": "go"}


@dataclass(frozen=True)
class Request:
    """What a sentence asks for, and the `chance` that its `intent` and its `text` are right.

    The `text` is the new code of an edit in the person's own words, or what to search for. It
    stands at `text_start`. The `places` come likeliest first, and `place_chance` is the first's.
    If the intent needs a place and none fits, `error` says why.
    """

    intent: str
    chance: float
    text: str = ""
    text_start: int = 0
    places: tuple[Span, ...] = ()
    place_chance: float = 0.0
    error: Error | None = None
    is_remark: bool = False
    """Whether the words only imply it, as "it needs a semicolon" and "is it the comma?" do."""
    is_relative: bool = False
    """Whether the place is found by a step from the previous one, as "the next one" is."""


def read_request(
    program: Program,
    sentence: str,
    *,
    previous: Span | None = None,
    is_answer: bool = False,
    marks: Marks = (),
    intent: str | None = None,
    locale: LocaleName = "en",
) -> Request:
    """`previous` is what "it" means. In an answer about it, counts start on its line.

    With an `intent`, the sentence is known to have that one.
    """
    if not isinstance(sentence, str):
        raise UsageError(f"The sentence is a str, not {type(sentence).__name__}.")
    reader = Reader(program, locale_named(locale), marks, [previous])
    chances = {intent: 1.0} if intent else reader.intents(sentence)
    intent = max(chances, key=chances.__getitem__)
    chance = chances[intent] + chances.get(_ALIKE.get(intent, ""), 0)
    request = Request(intent, chance)
    if intent in WITH_TEXT:
        start, end, text_chance = _text_in(reader, sentence, intent)
        request = Request(intent, chance * text_chance, sentence[start:end], start)
        sentence = without_text(sentence, start, end)
    if intent not in WITH_A_PLACE:
        return request
    finding = find_near(reader, sentence, task_of(intent), counts_near=is_answer)
    if not finding.span and (finding.empty_piece or _is_elsewhere(finding)):
        finding = replace(finding, places=())  # Nobody wants to edit what merely comes closest.
    lattice = reader.lattice(sentence)
    unquoted = [word for at, word in enumerate(lattice.words) if not lattice.quoted[at]]
    return replace(
        request,
        places=finding.places,
        place_chance=finding.chance,
        error=None if finding.places else finding.error(),
        is_remark=not lattice.dictionary.remarks.isdisjoint(unquoted),
        is_relative=_is_relative(finding),
    )


def task_of(intent: str) -> str:
    return {"place": "answer", "put_above": "put_below", "spell": "read"}.get(intent, intent)


def without_text(sentence: str, start: int, end: int) -> str:
    return f"{sentence[:start]} {BLANK} {sentence[end:]}" if start < end else sentence


def _text_in(reader: Reader, sentence: str, intent: str) -> tuple[int, int, float]:
    lattice = reader.lattice(sentence)
    words = words_of(lattice)
    features = tag_features(lattice, words, intent)
    pairs = _bracket_pairs([lattice.words[word.start] for word in words])
    first, stop, chance = likeliest_run(reader.weights["texts"], features, pairs)
    if first == stop:
        return 0, 0, chance
    return (
        lattice.tokens[words[first].start].start,
        lattice.tokens[words[stop - 1].stop - 1].end,
        chance,
    )


def _bracket_pairs(words: list[str]) -> list[tuple[int, int]]:
    pairs, opened = [], []
    for at, word in enumerate(words):
        if word in ("(", "[", "{"):
            opened.append(at)
        elif opened and words[opened[-1]] + word in ("()", "[]", "{}"):
            pairs.append((opened.pop(), at))
    return pairs


def _is_elsewhere(finding: Finding) -> bool:
    """Whether the words cite a line, and plainly name some code that is not on it."""
    lines = finding.cited_lines
    plain = [each for each in finding.pieces if each.places and not each.liberties]
    on_line = [
        piece
        for piece in plain
        if any(within(place, line) for place in piece.places[:MOST_PLACES] for line in lines)
    ]
    # The verb is no name, as in "read line 2", and nor is the `end` in "the end of line 5".
    names = (each for each in plain if isinstance(each.term, Named) and each.first > 0)
    return bool(lines) and any(
        not any(each.first < name.stop and name.first < each.stop for each in on_line)
        for name in names
    )


def _is_relative(finding: Finding) -> bool:
    return any(isinstance(piece.term, Following | Onward | Other) for piece in finding.pieces)
