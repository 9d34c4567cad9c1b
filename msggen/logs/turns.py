"""From a saying to its turn record, and from the record back to the message or the request."""

import os
from collections.abc import Sequence

from msggen.choosing import Attempt, Decision, Request
from msggen.errors import UsageError
from msggen.logs.records import Bounds, Candidate, Drawn, LoggedStep, Slot, Turn
from msggen.output.message import Message
from msggen.reference import Mark, Reference, Step, View
from msggen.source import Program, Span
from msggen.wording.locale import locale_named

_MOST_DIGITS = 15
_NO_FEATURES: dict[str, float] = {}


def new_id(number: int) -> str:
    """The id of a user's turn. Its random part tells it from a stranger's, or a forgotten one."""
    return f"{os.urandom(6).hex()}-{number}"


def number_in(id: str) -> int | None:
    digits = id.rpartition("-")[2]
    return int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else None


def slot_of(decision: Decision, tried: Sequence[Attempt], *, in_full: bool) -> Slot:
    """Without `in_full`, the candidates that were not said keep only their costs and chances."""
    said = decision.reference
    offered = zip(decision.candidates, decision.choice.probabilities.tolist(), strict=True)
    return Slot(
        target=_bounds(said.span),
        candidates=[
            Candidate(way.phrase, dict(way.features), way.cost, chance)
            if in_full or way is said
            else Candidate("", _NO_FEATURES, way.cost, chance)
            for way, chance in offered
        ],
        choice=int(decision.choice.index),
        selectors=list(said.selectors),
        marks=[Drawn(mark.style, _bounds(mark.span)) for mark in said.marks],
        explored=bool(decision.choice.explored),
        tried=list(tried),
        steps=[
            LoggedStep(s.noun, s.selector, s.index, s.among, _bounds(s.span)) for s in said.steps
        ],
    )


def features_of(message: Message) -> dict[str, float]:
    """Those of the whole message: summed, with `constant` once and the template's words."""
    total: dict[str, float] = {}
    for reference in message.references:
        for name, value in reference.features.items():
            total[name] = total.get(name, 0.0) + value
    total["constant"] = 1.0
    if words := sum(any(map(str.isalnum, word)) for word in message.template.split()):
        total["template_words"] = float(words)
    return total


def program_of(turn: Turn, text: str, known: Program | None) -> Program:
    """A turn's program from its text: `known`, with the indexes that it has built, if it fits."""
    if known is not None and (known.language, known.text) == (turn.language, text):
        return known
    try:
        return Program(text, turn.language)
    except UsageError:  # A host's language that this process lacks. Places and lines still hold.
        return Program(text, "text")


def _locale_of(turn: Turn) -> str:
    try:
        return locale_named(turn.locale).name
    except UsageError:  # A folder that this machine lacks. What was said still stands.
        return "en"


def message_of(turn: Turn, program: Program) -> Message:
    references = [_reference(slot, program) for slot in turn.slots]
    message = Message(turn.id, turn.template, references, _locale_of(turn))
    message.text = turn.text  # An earlier release may have filled the template another way.
    return message


def request_of(turn: Turn, program: Program) -> Request:
    """What the turn was asked to say, with what it said counted as tried."""
    previous, visible, cursor = (
        at and program.span(*at) for at in (turn.previous, turn.visible, turn.cursor)
    )
    return Request(
        turn.template,
        tuple(program.span(*slot.target) for slot in turn.slots),
        View(previous, visible, cursor, _locale_of(turn)),
        tuple((*s.tried, Attempt(s.chosen.phrase, tuple(s.selectors))) for s in turn.slots),
    )


def _reference(slot: Slot, program: Program) -> Reference:
    said, target = slot.chosen, program.span(*slot.target)
    steps = [Step(s.noun, s.selector, s.index, s.among, program.span(*s.span)) for s in slot.steps]
    # Format 1 kept only the selector of each step.
    steps = steps or [Step("", selector, None, 0, target) for selector in slot.selectors]
    marks = [Mark(mark.style, program.span(*mark.span)) for mark in slot.marks]
    return Reference(target, said.phrase, said.cost, said.features, steps, marks)


def _bounds(span: Span) -> Bounds:
    return span.start, span.end
