"""Reading a command or a question to a tutor, such as "put a semicolon at the end of line 4"."""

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
from msggen.wording.ranking.intents import intent_chances, likeliest_run, tag_features
from msggen.wording.ranking.words import words_of
from msggen.wording.reader import Marks, Reader
from msggen.wording.replies import find_near

EDITS = ("put", "put_below", "put_above", "change", "rename", "delete")
WITH_TEXT = (*EDITS[:-1], "search", "lesson")
_ABOUT_A_NAME = ("ask_declared", "ask_set", "ask_used", "ask_value", "ask_origin")
_ABOUT_A_PLACE = (*_ABOUT_A_NAME, "ask_what", "ask_flow", "ask_printed")
QUESTIONS = (*_ABOUT_A_PLACE, "ask_meaning", "ask_program", "ask_if", "ask_beyond")
WITH_A_PLACE = (*EDITS, *_ABOUT_A_PLACE, "place", "go", "read", "spell")
NO_TOPIC = "none"
_LEAST_TOPIC_CHANCE = 0.05
# A general question seldom has no topic, so this share of that chance goes to the topics.
_NO_TOPIC_DISCOUNT = 0.9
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
    line: Span | None = None
    """A line that the words give by its number."""
    topics: tuple[tuple[str, float], ...] = ()
    """What a question may be about, such as "division", with its chance. The likeliest is first."""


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

    With an `intent`, the sentence is known to have that one. "question" is any of `QUESTIONS`.
    """
    if not isinstance(sentence, str):
        raise UsageError(f"The sentence is a str, not {type(sentence).__name__}.")
    reader = Reader(program, locale_named(locale), marks, [previous])
    chances = {intent: 1.0} if intent and intent != "question" else reader.intents(sentence)
    if intent == "question":
        chances = {name: chances.get(name, 0.0) for name in QUESTIONS}
    intent, chance = _likeliest(chances)
    request = Request(intent, chance)
    if intent in QUESTIONS:
        intent, topics = _kind_and_topics(reader, sentence, chances)
        request = Request(intent, chance, topics=topics)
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
        line=next(iter(reader.spans(finding.cited_lines)), None),
    )


def _likeliest(chances: dict[str, float]) -> tuple[str, float]:
    """The kinds of question share their chance, since their answers overlap."""
    intent = max(chances, key=chances.__getitem__)
    asking = {name: chances[name] for name in QUESTIONS if name in chances}
    if sum(asking.values()) >= chances[intent]:
        return max(asking, key=asking.__getitem__), sum(asking.values())
    return intent, chances[intent] + chances.get(_ALIKE.get(intent, ""), 0)


def _kind_and_topics(
    reader: Reader, sentence: str, intents: dict[str, float]
) -> tuple[str, tuple[tuple[str, float], ...]]:
    """A general question has a topic, so each of the two is evidence for the other."""
    topics = intent_chances(reader.lattice(sentence), reader.weights["topics"])
    no_topic = topics.pop(NO_TOPIC)
    kinds = {name: intents.get(name, 0.0) for name in QUESTIONS}
    # It keeps its whole chance only if some topic is at least as likely as not.
    kinds["ask_meaning"] *= min(2 * max(topics.values()), 1)
    kind = max(kinds, key=kinds.__getitem__)
    total = 1 - no_topic * _NO_TOPIC_DISCOUNT if kind == "ask_meaning" else 1
    ranked = sorted(((name, each / total) for name, each in topics.items()), key=lambda t: -t[1])
    return kind, tuple(each for each in ranked if each[1] >= _LEAST_TOPIC_CHANCE)


def task_of(intent: str) -> str:
    if intent in _ABOUT_A_NAME:
        return "ask_name"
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
