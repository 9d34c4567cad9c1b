"""From a saying to its turn record, and from the record back to the message or the request."""

import os
from collections.abc import Callable, Iterable, Sequence

from msggen.adapting.choosing import Attempt, Decision, Request
from msggen.errors import UsageError
from msggen.logs.records import Bounds, Candidate, Drawn, File, LoggedStep, Slot, Turn
from msggen.output.message import Message
from msggen.reference import Mark, Reference, Step, View
from msggen.source import Program, Span
from msggen.source.program import is_same_file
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
    texts = message.template, *message.literals.values()
    words = sum(any(map(str.isalnum, word)) for text in texts for word in text.split())
    # A file's name and the word before it are the same in every candidate.
    if words := words + 2 * sum(bool(reference.file) for reference in message.references):
        total["template_words"] = float(words)
    return total


def place_in_files(
    turn: Turn, request: Request, programs: Sequence[Program], key_of: Callable[[Program], str]
) -> None:
    """Give a turn its files, and say which of them each place is in."""
    if not programs:
        return

    def file_of(span: Span | None) -> int | None:
        fitting = (at for at, p in enumerate(programs) if span and is_same_file(span.program, p))
        return next(fitting, None)

    first, *others = programs
    turn.program, turn.language, turn.name = key_of(first), first.language, first.name
    turn.other_files = [File(key_of(each), each.language, each.name) for each in others]
    for slot, target in zip(turn.slots, request.targets, strict=True):
        slot.file = file_of(target) or 0
    turn.previous, turn.visible, turn.cursor = (
        _bounds(span) if span and file_of(span) is not None else None for span in request.view.spans
    )
    previous, visible, cursor = (file_of(span) or 0 for span in request.view.spans)
    turn.view_files = (previous, visible, cursor) if previous or visible or cursor else None


def program_of(file: File, text: str, known: Iterable[Program]) -> Program:
    """A file's program from its text: a `known` one, with the indexes that it has, if any fits."""
    for program in known:
        if (program.name, program.language, program.text) == (file.name, file.language, text):
            return program
    try:
        return Program(text, file.language, file.name or None)
    except UsageError:  # A host's language that this process lacks. Places and lines still hold.
        return Program(text, "text", file.name or None)


def _locale_of(turn: Turn) -> str:
    try:
        return locale_named(turn.locale).name
    except UsageError:  # A folder that this machine lacks. What was said still stands.
        return "en"


def message_of(turn: Turn, programs: Sequence[Program]) -> Message:
    references = [_reference(s, programs[s.file], bool(turn.other_files)) for s in turn.slots]
    message = Message(turn.id, turn.template, references, _locale_of(turn), turn.literals)
    message.programs = tuple(programs)
    message.text = turn.text  # An earlier release may have filled the template another way.
    return message


def request_of(turn: Turn, programs: Sequence[Program]) -> Request:
    """What the turn was asked to say, with what it said counted as tried."""
    in_view = turn.previous, turn.visible, turn.cursor
    previous, visible, cursor = (
        at and programs[file].span(*at)
        for at, file in zip(in_view, turn.view_files or (0, 0, 0), strict=True)
    )
    return Request(
        turn.template,
        tuple(programs[slot.file].span(*slot.target) for slot in turn.slots),
        View(previous, visible, cursor, _locale_of(turn), bool(turn.other_files)),
        tuple((*s.tried, Attempt(s.chosen.phrase, tuple(s.selectors))) for s in turn.slots),
        turn.literals,
    )


def _reference(slot: Slot, program: Program, names_file: bool) -> Reference:
    said, target = slot.chosen, program.span(*slot.target)
    steps = [Step(s.noun, s.selector, s.index, s.among, program.span(*s.span)) for s in slot.steps]
    # Format 1 kept only the selector of each step.
    steps = steps or [Step("", selector, None, 0, target) for selector in slot.selectors]
    marks = [Mark(mark.style, program.span(*mark.span)) for mark in slot.marks]
    file = program.name if names_file else None
    return Reference(target, said.phrase, said.cost, said.features, steps, marks, file)


def _bounds(span: Span) -> Bounds:
    return span.start, span.end
