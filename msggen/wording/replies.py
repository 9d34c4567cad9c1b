"""Reading a person's answer to a message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from msggen.errors import LimitError
from msggen.operators.terms.evaluator import Evaluator, plain
from msggen.operators.terms.layout import lines_around
from msggen.operators.terms.picking import Nth
from msggen.operators.vocabulary import Vocabulary
from msggen.source.items import Bounds, within
from msggen.source.program import Program, Span
from msggen.source.runs import as_heard
from msggen.wording.finding import SURE, Finding, weigh
from msggen.wording.locale import Locale
from msggen.wording.ranking.candidates import essence
from msggen.wording.reader import MAX_PHRASE, Drawn, Reader

Intent = Literal["place", "found", "again", "other"]
# A host learns a success from a place that is confirmed, so that must be surer than others.
_SURE_ENOUGH_TO_CONFIRM = 0.95
# Questions on the code are far rarer after a message than they are in the corpus.
_QUESTION_WEIGHT = 0.1
_PLAIN_TALK = ("article", "link", "filler", "unknown", "act")
_TALK = ("link", "filler", "unknown", "name", "act", "negation")
_INTENTS: dict[str, Intent] = {"place": "place", "go": "place", "found": "found", "again": "again"}


@dataclass(frozen=True)
class Reply:
    """What an answer means.

    With the intent "place", `span` is the place, or `candidates` are those that it could be, the
    likeliest first. If the program has no such place, there is neither. `is_target` tells whether
    `span` is a place that the message pointed at, and `slot` which target the answer is about.
    """

    intent: Intent
    span: Span | None = None
    candidates: tuple[Span, ...] = ()
    is_target: bool = False
    slot: int | None = field(default=None, compare=False)


class Said(Protocol):
    """A reference that was said."""

    @property
    def phrase(self) -> str: ...
    @property
    def span(self) -> Span: ...
    @property
    def marks(self) -> Sequence[Drawn]: ...


def read_reply(
    text: str, said: Sequence[Said], program: Program, locale: Locale, vocabulary: Vocabulary
) -> Reply:
    """Read an answer to some references into one file, in its text as it is now."""
    targets = [program.follow(reference.span) for reference in said]
    for target in targets:
        if target and target.text.isidentifier() and bare(text) == target.text.casefold():
            text = f"'{target.text}'"  # A variable may be called `name`, which is also a noun.
    drawn = [(mark.style, program.follow(mark.span)) for each in said for mark in each.marks]
    marks = [{"style": style, "start": at.start, "end": at.end} for style, at in drawn if at]
    try:
        return reply_to(Reader(program, locale, marks, targets, vocabulary), text, targets)
    except LimitError:
        return Reply("other")


def bare(phrase: str) -> str:
    return phrase.strip(" .?!").casefold()


def reply_to(reader: Reader, text: str, targets: Sequence[Span | None]) -> Reply:
    if not text.strip() or len(text) > MAX_PHRASE:
        return Reply("other")
    chances: dict[Intent, float] = dict.fromkeys(("other", "place", "found", "again"), 0.0)
    for name, chance in reader.intents(text).items():
        is_question = name.startswith("ask_")
        chances[_INTENTS.get(name, "other")] += chance * (_QUESTION_WEIGHT if is_question else 1)
    total = sum(chances.values())
    chances = {name: chance / total for name, chance in chances.items()}
    intent = max(chances, key=chances.__getitem__)
    finding = find_near(reader, text, "answer")
    if finding.chance == 1 or (intent == "found" and finding.cited_lines):
        intent = "place"  # "Found it on line 4" is no success unless it is there.
    if intent == "found" and finding.phrase and finding.phrase.has_a_denial:
        intent = "again" if chances["again"] > chances["other"] else "other"
    if intent == "other":
        return Reply("other")
    slots = {slot: target for slot, target in enumerate(targets) if target}
    span = finding.span
    slot = next((slot for slot, target in slots.items() if span and _alike(span, target)), None)
    if intent != "place":
        return Reply(intent, slot=0 if len(targets) == 1 else slot)
    is_claim = finding.chance == 1 or (
        chances["place"] + chances["found"] >= SURE and not _is_question(reader, text)
    )
    if slot is not None and is_claim and finding.chance >= _SURE_ENOUGH_TO_CONFIRM:
        return Reply("place", span, is_target=True, slot=slot)
    slot = _slot_nearest(finding.places, slots)
    if span and not any(_alike(span, target) for target in slots.values()):
        return Reply("place", span, slot=slot)
    return Reply("place", candidates=finding.places, slot=slot)


def _is_question(reader: Reader, text: str) -> bool:
    """ "The last one of what?" may fit the target, and still be no guess."""
    words = [as_heard(word) for word in re.findall(r"\w+", text)]
    question_words = reader.lattice(text).dictionary.question_words
    return bool(words) and (words[0] in question_words or words[-1] in question_words)


def find_near(reader: Reader, words: str, task: str, *, counts_near: bool = True) -> Finding:
    """ "The second semicolon" is counted on the line last spoken of, unless it names another.

    Without `counts_near`, that line only settles which of several places is meant.
    """
    exact, previous = reader.exactly(words), reader.context.previous
    term = exact.term and plain(exact.term)
    is_one = not counts_near and len(exact.places()) == 1
    if term and previous and not term.names_an_area() and not is_one:
        index, count_ran_out = reader.program.index, False
        near = set()
        for place in previous:
            near.update(exact.places(lines_around(index, place)))
            lack = exact.evaluator.first_lack
            count_ran_out |= bool(lack and lack.code == "too_few")
        if near or count_ran_out:
            nearest = sorted(near, key=lambda at: min(abs(at[0] - p[0]) for p in previous))
            exact.found = nearest
            return Finding(reader, words, reader.spans(nearest), float(len(near) == 1), exact)
    places = exact.places()
    is_bare_count = (
        isinstance(term, Nth) and bool(previous) and not (is_one or term.names_an_area())
    )
    is_plain = not is_bare_count or any(place in previous for place in places)
    if len(places) == 1 and is_plain and not exact.is_cut_short:
        return Finding(reader, words, reader.spans(places), 1.0, exact)
    exact.found = []
    finding = weigh(reader, exact, words, task)
    if counts_near and task == "answer" and (alone := _alone_near(finding)):
        return replace(finding, places=reader.spans([alone]), chance=_SURE_ENOUGH_TO_CONFIRM)
    return finding


def _alone_near(finding: Finding) -> Bounds | None:
    """In "you mean the first comma?", plain words after talk, which fit one place on the line."""
    reader, phrase = finding.reader, finding.phrase
    if not phrase or len(reader.context.previous) != 1:
        return None
    index = reader.program.index
    line = lines_around(index, reader.context.previous[0])
    evaluator = Evaluator(index, reader.context)
    for piece in phrase.pieces:
        term, talk = piece.term, phrase.words[: max(piece.first - 1, 0)]
        is_bare = piece.stop == len(phrase.words) and all(word.sort in _TALK for word in talk)
        if not is_bare or piece.liberties or phrase.is_denied(piece.first):
            continue
        if isinstance(term, Nth) and not term.names_an_area():
            has_several = len(evaluator.places(term.kind, line)) > 1
            found = evaluator.places(term, line) if has_several else []
        elif any(word.sort not in _PLAIN_TALK for word in phrase.words[: piece.first]):
            continue
        else:  # This only settles what the ranker holds likeliest.
            found = [at for at in piece.places if within(at, line)]
            found = found if reader.spans(found) == finding.places[:1] else []
        if len(found) == 1:
            return found[0]
    return None


def _alike(one: Span, other: Span) -> bool:
    index = one.program.index
    return essence(index, (one.start, one.end)) == essence(index, (other.start, other.end))


def _slot_nearest(places: Sequence[Span], targets: dict[int, Span]) -> int | None:
    """The target that all of some places seem to be guesses at: by their text, or else by line."""
    if len(targets) == 1:
        return next(iter(targets))
    slots = {
        min(
            targets,
            key=lambda at: (targets[at].text != each.text, abs(targets[at].line - each.line)),
        )
        for each in (places if targets else ())
    }
    return slots.pop() if len(slots) == 1 else None
