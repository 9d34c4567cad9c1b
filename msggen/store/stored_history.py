"""An agent's history in a store, where other workers read and write it too."""

import math
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from msggen.choosing import Attempt, Chooser, Decision, Request
from msggen.errors import UnknownMessageError
from msggen.learners import NAMES, Learner, restore
from msggen.logs.checks import whole_text
from msggen.logs.profile import Profile
from msggen.logs.records import (
    DEFAULTS_DIGEST,
    Candidate,
    Drawn,
    Outcome,
    Settings,
    Slot,
    Source,
    Tried,
    Turn,
    digest_of,
)
from msggen.operators.features import DEFAULT_COSTS
from msggen.output.message import Message
from msggen.priors import FEATURE_NAMES, new_learner
from msggen.reference import View
from msggen.source import Program, Span
from msggen.source.program import bounds_in
from msggen.store.history import Said
from msggen.store.location import Location
from msggen.store.queries import Store

_ID = re.compile(r"[0-9a-f]+-([0-9]{1,15})")
_DIGESTS: WeakKeyDictionary[Program, str] = WeakKeyDictionary()


def settings_of(chooser: Chooser, grammar: Location, seed: int | None) -> Settings:
    return Settings(
        os.fspath(grammar).encode(errors="replace").decode(),
        sorted(chooser.channels),
        None if chooser.threshold == math.inf else chooser.threshold,
        chooser.explore,
        DEFAULTS_DIGEST,
        None if seed is None else str(seed),
    )


class StoredHistory:
    """`fresh` is where the user starts if the store has no profile for them under `name`."""

    def __init__(
        self, location: Location, user: str, name: str | None, fresh: Learner, settings: Settings
    ) -> None:
        self._user = user
        self._name = name or _name_of(fresh)
        self._fresh = fresh if name else restore(fresh.state())
        self._settings = settings
        self._known: dict[str, tuple[str, Profile, bool]] = {}
        self._program: Program | None = None
        self._store = Store(location, "create")

    @contextmanager
    def transaction(self, write: bool) -> Iterator[None]:
        try:
            with self._store.transaction(write, self._user):
                yield
        except BaseException:
            self._known.clear()  # A learner may have taken a step that was rolled back.
            raise

    def learner(self) -> Learner:
        profile = self._profile(self._name)
        return profile.learner if profile else self._fresh

    def next_number(self) -> int:
        return self._store.last_number(self._user) + 1

    def add(self, message: Message, said: Said) -> None:
        request = said.request
        program = request.targets[0].program if request.targets else None
        if self._name not in self._known:
            first = Profile(self._user, self._name, FEATURE_NAMES, self._fresh)
            self._store.put_start(first.saved())
            self._store.put_profile(first, os.urandom(8).hex())
        turn = Turn(
            id=said.id,
            user=self._user,
            number=said.number,
            at=time.time(),
            template=whole_text("The template", request.template),
            program=self._keep(program) if program else None,
            text=str.__str__(message.text),
            learner=self._name,
            trial=said.decisions[0].choice.trial if said.decisions else 1,
            settings=self._settings,
            slots=list(map(_slot, request.targets, said.decisions, request.tried)),
            features=said.features(),
            previous=bounds_in(program, request.view.previous) if program else None,
            visible=bounds_in(program, request.view.visible) if program else None,
            rephrases=said.rephrases,
            tags=said.tags,
        )
        self._store.put_turn(turn)

    def find(self, message: Message | str) -> Turn:
        id = message.id if isinstance(message, Message) else message
        parts = _ID.fullmatch(id)
        turn = parts and self._store.turn(self._user, int(parts[1]))
        if not turn or turn.id != id:
            raise UnknownMessageError(
                f"{self._store.label} has no message {id!r:.80} for the user {self._user!r}."
            )
        return turn

    def age(self, turn: Turn) -> float:
        return max(time.time() - turn.at, 0.0)  # Clocks differ between machines.

    def settle(self, turn: Turn, seconds: float, understood: bool, taught: float | None) -> None:
        profile = self._profile(turn.learner) or self._store.profile(self._user, turn.learner)
        if self._known[turn.learner][2]:
            self._store.put_start(profile.saved())
        turn.outcome = Outcome(profile.observations + 1, time.time(), seconds, understood, taught)
        profile.learn(turn)
        revision = os.urandom(8).hex()
        self._store.put_profile(profile, revision)
        self._store.put_turn(turn)
        self._known[turn.learner] = revision, profile, False

    def again(self, turn: Turn) -> tuple[Request, dict[str, Any] | None]:
        if turn.program is None:
            return Request(turn.template, (), View(), ()), turn.tags
        program = self._program
        if program is None or _DIGESTS.get(program) != turn.program:
            program = Program(self._store.program(turn.program))
        tried = tuple(
            tuple(
                Attempt(attempt.phrase, tuple(attempt.selectors))
                for attempt in (*slot.tried, Tried(slot.chosen.phrase, slot.selectors))
            )
            for slot in turn.slots
        )
        targets = tuple(program.span(*slot.target) for slot in turn.slots)
        previous, visible = (at and program.span(*at) for at in (turn.previous, turn.visible))
        return Request(turn.template, targets, View(previous, visible), tried), turn.tags

    def close(self) -> None:
        self._store.close()

    def _profile(self, name: str) -> Profile | None:
        """The stored profile, read again only if another worker has changed it.

        `_known` holds its revision, the profile, and whether it was carried over from other
        features since it was last written.
        """
        revision = self._store.revision(self._user, name)
        if revision is None:
            self._known.pop(name, None)
            return None
        if name not in self._known or self._known[name][0] != revision:
            profile = self._store.profile(self._user, name)
            carried = profile.features != FEATURE_NAMES and (name == self._name or name in NAMES)
            if carried:
                fresh = self._fresh if name == self._name else new_learner(name, DEFAULT_COSTS)
                profile = profile.carried_to(fresh)
            self._known[name] = revision, profile, carried
        return self._known[name][1]

    def _keep(self, program: Program) -> str:
        if (digest := _DIGESTS.get(program)) is None:
            digest = _DIGESTS[program] = digest_of(whole_text("The program", program.text))
        if not self._store.has_program(digest):
            self._store.add_program(Source(digest, str.__str__(program.text)))
        self._program = program
        return digest


def _name_of(learner: Learner) -> str:
    """Instances share a profile if they are of one kind and have the same settings."""
    settings = msgspec.json.encode(learner.state()["settings"], order="sorted")
    return f"{learner.kind}-{digest_of(settings.decode())[:8]}"


def _slot(target: Span, decision: Decision, tried: tuple[Attempt, ...]) -> Slot:
    offered = zip(decision.candidates, decision.choice.probabilities.tolist(), strict=True)
    said = decision.reference
    return Slot(
        target=(target.start, target.end),
        candidates=[Candidate(r.phrase, dict(r.features), r.cost, chance) for r, chance in offered],
        choice=int(decision.choice.index),
        selectors=list(said.selectors),
        marks=[Drawn(mark.style, (mark.span.start, mark.span.end)) for mark in said.marks],
        explored=bool(decision.choice.explored),
        tried=[Tried(attempt.phrase, list(attempt.selectors)) for attempt in tried],
    )
