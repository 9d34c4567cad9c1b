"""A study in browsers, apart from HTTP: who has joined, and what each is to be shown next.

All that a worker knows of a participant is one document and their turns, read at each step. So
workers need not hear of each other, and `forget` erases a participant whole.
"""

import random
import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from msggen.agent import Agent
from msggen.analysis.study.answers import answers_in
from msggen.analysis.study.pairing import PlacePicker
from msggen.analysis.study.results import study_result
from msggen.errors import AlreadyObservedError, UsageError
from msggen.logs.records import Amount, Bounds, Count, Document, Turn, digest_of
from msggen.logs.study import place_of, was_found
from msggen.operators.selectors import MARK_STYLES
from msggen.output.message import place_to_dict
from msggen.output.words import own_words
from msggen.reference import Channel, Reference, references
from msggen.source import Program, Span
from msggen.store.store import Store

PRACTICE_PLACES = 4
PLACES_IN_A_PART = 40
_DOCUMENT = "study"
_PLACES_TO_TRY = 12  # To find one whose message in the practice uses the mark.
_MOST_TURNS = 100_000
# A longer wait is taken for a break, and does not use up the study's time.
_LONGEST_PLACE_SECONDS = 60
_CLOCKS_DIFFER = 0.1  # Seconds, between the machines of two workers.


class Refusal(Exception):
    """The arguments are an HTTP status, and the name of a sentence in `study.toml`."""


class Joining(Struct):
    locale: str
    channels: list[Channel]
    panel_id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,63}\Z")] = "web"


class Answer(Struct):
    id: str
    seconds: Amount
    offset: Count | None
    """The character that was chosen, or None for giving up."""


class Step(Struct):
    """What is on the screen (a part of the study, and a program's digest), and what was done."""

    part: int | None = None
    program: str | None = None
    visible: Bounds | None = None
    answer: Answer | None = None
    stop: bool = False


class _Participant(Struct):
    locale: str
    channels: list[Channel]
    consent: str
    """The digest of the text that they agreed to."""
    joined_at: float
    seed: str
    """Two workers that race for one place toss the same coin. The page never has it."""
    stopped: bool = False


def user_of(token: str) -> str:
    """The panel's id and a digest, so nothing in a store or a report opens anyone's session."""
    return f"{token.partition('.')[0][:64]}-{digest_of(token)[:20]}"


@dataclass(frozen=True)
class WebStudy:
    """`consents` has a text for each locale on offer. With no `programs`, the locale's are used."""

    store: Store
    programs: Sequence[Program]
    consents: Mapping[str, str]
    channels: Sequence[Channel]
    minutes: float = 10
    rounds: int = 120
    participants: int = 1000
    costs: Mapping[str, float] | None = None
    completion_url: str | None = None

    def join(self, joining: Joining) -> str:
        """Gives the new participant's token."""
        locale, channels = joining.locale, sorted(set(joining.channels))
        if locale not in self.consents or not set(channels) <= set(self.channels):
            raise Refusal(400, "bad_request")
        token = f"{joining.panel_id}.{secrets.token_urlsafe(24)}"
        consent = digest_of(self.consents[locale])
        person = _Participant(locale, channels, consent, time.time(), secrets.token_hex(16))
        with self.store.writing(None) as tables:
            if len(tables.documents(_DOCUMENT)) >= self.participants:
                raise Refusal(403, "full")
            tables.put_document(Document(user_of(token), _DOCUMENT, msgspec.to_builtins(person)))
        return token

    def step(self, user: str, step: Step) -> dict[str, Any]:
        """Keep the answer, and give what to show now. A step that is sent twice counts once."""
        if (kept := self.store.get(user, _DOCUMENT)) is None:
            raise Refusal(401, "unknown")
        sitting = _Sitting(self, user, msgspec.convert(kept, _Participant))
        reply = sitting.take(step.answer) if step.answer else {}
        if step.stop:
            sitting.person.stopped = True
            self.store.put(user, _DOCUMENT, msgspec.to_builtins(sitting.person))
        reply["locale"] = sitting.person.locale
        is_over = sitting.person.stopped or sitting.is_complete
        return reply | (sitting.result() if is_over else sitting.screen(step))


class _Sitting:
    """One participant during one request."""

    def __init__(self, study: WebStudy, user: str, person: _Participant) -> None:
        self._study, self._user, self.person = study, user, person
        self._turns: list[Turn] = []
        self._read_on()

    def _read_on(self) -> None:
        """Keep the first message about each place. Any other lost a race, and is never shown."""
        with self._study.store.reading() as tables:
            last = self._turns[-1].number if self._turns else 0
            for turn in tables.turns_after(self._user, last, _MOST_TURNS):
                if turn.tags and turn.tags.get("place") == len(self._turns):
                    self._turns.append(turn)

    @property
    def _progress(self) -> float:
        times = [turn.outcome.seconds for turn in self._turns[PRACTICE_PLACES:] if turn.outcome]
        minutes = sum(min(seconds, _LONGEST_PLACE_SECONDS) for seconds in times) / 60
        return max(len(times) / self._study.rounds, minutes / self._study.minutes)

    @property
    def is_complete(self) -> bool:
        return self._progress >= 1 and len(self._turns) % 2 == 0 and self._turns[-1].observed

    def take(self, answer: Answer) -> dict[str, Any]:
        at = next((at for at, turn in enumerate(self._turns) if turn.id == answer.id), None)
        if at is None or self.person.stopped:
            return {}
        turn = self._turns[at]
        target = self._program_of(turn).span(*turn.slots[0].target)
        # A page cannot have waited longer than the server has, whatever a script may claim.
        seconds = min(answer.seconds, max(time.time() - turn.at, 0) + _CLOCKS_DIFFER)
        with suppress(AlreadyObservedError):
            self._agent(turn.learner).observe(turn.id, seconds, _is_on(target, answer.offset))
        with self._study.store.reading() as tables:
            turn = self._turns[at] = tables.turn(self._user, turn.number) or turn
        if was_found(turn) or at >= PRACTICE_PLACES:
            return {"found": was_found(turn)}
        return {"found": False, "missed": place_to_dict(target)}

    def result(self) -> dict[str, Any]:
        lines = study_result(answers_in(self._turns)).lines(self.person.locale)
        url = self._study.completion_url if self.is_complete else None
        panel_id = self._user.rpartition("-")[0]
        return {"result": lines, "user": self._user, "exit": url and url.replace("{id}", panel_id)}

    def screen(self, step: Step) -> dict[str, Any]:
        """A new part has no message until the page shows its program and says what is in sight."""
        at = sum(turn.observed for turn in self._turns)
        part = (at - PRACTICE_PLACES) // PLACES_IN_A_PART + 1
        programs = self._study.programs or _built_in_programs(self.person.locale)
        program = programs[max(part - 1, 0) % len(programs)]
        screen: dict[str, Any] = {"part": part, "progress": self._progress}
        if at == len(self._turns):
            if step.part != part or step.program != _digest(program):
                return screen | _listing(program)
            self._say(program, _span(program, step.visible))
        turn = self._turns[at]
        if step.program != turn.program:
            screen |= _listing(self._program_of(turn))
        # Not a whole message: its references give away the place, and their costs the condition.
        marks = [
            {"style": m.style, "start": m.span[0], "end": m.span[1]} for m in turn.slots[0].marks
        ]
        return screen | {"message": {"id": turn.id, "text": turn.text, "marks": marks}}

    def _program_of(self, turn: Turn) -> Program:
        """From the store, since the server may have been started again with other files."""
        with self._study.store.reading() as tables:
            return Program(tables.text(self._user, turn.program or ""), "text")

    def _say(self, program: Program, visible: Span | None) -> None:
        at, digest, channels = len(self._turns), _digest(program), self.person.channels
        chance = random.Random(f"{self.person.seed} {at}")
        here = [turn for turn in self._turns if turn.program == digest]
        named = [program.span(*turn.slots[0].target) for turn in here]
        picker = PlacePicker(places_in(program), chance, named)
        cursor = named[-1].start if named else -1
        tags: dict[str, Any] = {"activity": "practice", "place": at}
        if at < PRACTICE_PLACES:
            # Each mark in turn, and then words alone.
            marks = [channel for channel in channels if channel in MARK_STYLES]
            channels = [it for it in channels if it not in marks or it in marks[at : at + 1]]
            way_to = partial(_fixed_way, tuple(channels), self.person.locale, visible)
            places = [picker.pick(visible, cursor) for _ in range(_PLACES_TO_TRY)]
            target = max(places, key=lambda place: bool((way := way_to(place)) and way.marks))
        else:
            asked = [place for turn in self._turns if (place := place_of(turn))]
            tags |= {"activity": "study", **asdict(picker.place_after("web", asked, chance))}
            fixed_way = partial(_fixed_way, tuple(channels), self.person.locale)
            first = None
            if at % 2 and self._turns[-1].program == digest:
                first = fixed_way(_span(program, self._turns[-1].visible), named[-1])
            target = picker.pick_for_pair(first, partial(fixed_way, visible), visible, cursor).span
        agent = self._agent("robust-caw" if tags.get("condition") == "adaptive" else "fixed")
        template = own_words(self.person.locale, "study.toml")["page"]["template"]
        agent.say(template, target, visible=visible, channels=channels, tags=tags)
        self._read_on()

    def _agent(self, learner: str) -> Agent:
        # The report takes people to be independent, so nobody starts from what others taught.
        costs = None if learner == "fixed" else self._study.costs
        store, locale = self._study.store, self.person.locale
        return Agent(
            self._user, store=store, learner=learner, costs=costs, crowd=False, locale=locale
        )


@lru_cache(maxsize=64)
def places_in(program: Program) -> list[Span]:
    """A single character is too small for a finger."""
    places = [place for place in PlacePicker.places_in(program) if len(place.text) > 1]
    if len(places) < 2:
        raise UsageError(f"{program.name} is too short for a study. Choose a longer program.")
    return places


@lru_cache
def _built_in_programs(locale: str) -> list[Program]:
    return [Program(text, "text") for text in own_words(locale, "study.toml")["programs"].values()]


@lru_cache(maxsize=10_000)
def _fixed_way(
    channels: tuple[Channel, ...], locale: str, visible: Span | None, target: Span
) -> Reference | None:
    return next(references(target, channels=channels, visible=visible, locale=locale), None)


def _is_on(target: Span, offset: int | None) -> bool:
    """A finger that lands on the blank beside a word still means it."""
    if offset is None or not target.start - 1 <= offset <= target.end:
        return False
    return target.start <= offset < target.end or target.program.text[offset : offset + 1] == " "


def _span(program: Program, bounds: Bounds | None) -> Span | None:
    if bounds and not bounds[0] <= bounds[1] <= len(program.text):
        raise Refusal(400, "bad_request")
    return program.span(*bounds) if bounds else None


def _digest(program: Program) -> str:
    return digest_of(program.text)


def _listing(program: Program) -> dict[str, Any]:
    return {"program": {"digest": _digest(program), "text": program.text}}
