"""One user's loop: prune, choose, say, observe."""

import math
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import msgspec

from msggen.adapting.choosing import Chooser, Request
from msggen.adapting.paces import Pace, paces_by_skill
from msggen.adapting.priors import new_learner
from msggen.errors import AlreadyObservedError, UsageError
from msggen.learners import Learner
from msggen.logs.checks import plain_tags, user_name
from msggen.logs.profile import Observation, Profile
from msggen.logs.records import Settings, Turn, digest_of_costs
from msggen.logs.turns import features_of, message_of, new_id, request_of, slot_of
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.output.message import SLOT, Message
from msggen.plurals import plural
from msggen.reference import CHANNELS, DEFAULT_CHANNELS, Channel, Reference, View, channel_set
from msggen.search.grammar import load_grammar
from msggen.search.threshold import DEFAULT_THRESHOLD
from msggen.source import Program, Span
from msggen.store.history import MemoryHistory
from msggen.wording.locale import LocaleName, locale_named

if TYPE_CHECKING:
    from msggen.store.store import Store
    from msggen.store.stored_history import StoredHistory
    from msggen.wording.replies import Reply

_History: TypeAlias = "MemoryHistory | StoredHistory"

MAX_SECONDS = 1e11


class Agent:
    """Points at places for one user, and learns from how long they take.

    `store` is a `Store`, a file's path or a postgresql:// URL; with none, nothing is written.
    A new user starts from `costs` if they are given, and otherwise from what the `crowd` of earlier
    users in the store has taught. Candidates cost at most `threshold` times the cheapest, and a
    share `explore` of turns picks among them uniformly. Threads may share an agent.
    """

    def __init__(
        self,
        user: str = "default",
        *,
        store: "Store | str | PathLike[str] | None" = None,
        learner: str | Learner = "robust-caw",
        channels: Iterable[Channel] = DEFAULT_CHANNELS,
        grammar: str | PathLike[str] = "full",
        costs: Mapping[str, float] | None = None,
        crowd: bool = True,
        threshold: float = DEFAULT_THRESHOLD,
        explore: float = 0.0,
        seed: int | None = None,
        vocabulary: Vocabulary | None = None,
        locale: LocaleName = "en",
    ) -> None:
        self.user = user_name(user)
        if not _is_number(threshold, 1, math.inf):
            raise UsageError(
                f"The threshold is a multiple of the cheapest cost, 1 or more, not {threshold!r}."
            )
        if not _is_number(explore, 0, 1):
            raise UsageError(f"explore is a share of turns, from 0 to 1, not {explore!r}.")
        if seed is not None and not hasattr(seed, "__index__"):
            raise UsageError(f"The seed is a whole number or None, not {seed!r}.")
        self.locale = locale_named(locale).name
        if crowd not in (True, False):
            raise UsageError(f"crowd is True or False, not {crowd!r:.60}.")
        self._vocabulary = vocabulary = checked_vocabulary(vocabulary)
        self._chooser = Chooser(
            channel_set(channels),
            load_grammar(grammar, vocabulary),
            float(threshold),
            float(explore),
        )
        self._settings = Settings(
            os.fspath(grammar).encode(errors="replace").decode(),
            sorted(self._chooser.channels),
            None if threshold == math.inf else float(threshold),
            float(explore),
            _digest_of_defaults(vocabulary),
            None if seed is None else str(seed),
        )
        self._seed = os.urandom(8).hex() if seed is None else seed
        self._lock = threading.Lock()
        self._history: _History | None
        starting_costs = vocabulary.costs_with(costs)
        if store is None:
            fresh = new_learner(learner, starting_costs, vocabulary)
            self._history = MemoryHistory(Profile.new(self.user, "", vocabulary, fresh), vocabulary)
        else:
            from msggen.store.stored_history import StoredHistory

            self._history = StoredHistory(
                store, self.user, learner, starting_costs, vocabulary, crowd=crowd and costs is None
            )

    @property
    def costs(self) -> dict[str, float]:
        """Feature name to this user's seconds per unit."""
        with self._lock:
            costs = self._open().present().profile.costs
        return {name: costs[name] for name in self._vocabulary.feature_names}

    @property
    def paces(self) -> dict[str, Pace]:
        """Each skill, such as "reading", and how long this user takes beside the default costs."""
        with self._lock:
            present = self._open().present()
            return paces_by_skill(present.profile.learner, present.vocabulary)

    def candidates(
        self,
        target: Span,
        *,
        previous: Span | None = None,
        visible: Span | None = None,
        cursor: Span | None = None,
    ) -> list[Reference]:
        """The pruned list that the learner would choose from, cheapest first."""
        return self._chooser.candidates(
            target, self.costs, View(previous, visible, cursor, self.locale)
        )

    def say(
        self,
        template: str,
        *targets: Span | str,
        previous: Span | None = None,
        visible: Span | None = None,
        cursor: Span | None = None,
        channels: Iterable[Channel] | None = None,
        tags: Mapping[str, Any] | None = None,
        locale: LocaleName | None = None,
    ) -> Message:
        """Put a reference to each target in its `{}`. A str goes in as it is.

        `channels` and `locale` take the place of the agent's for this message. `tags` are JSON data
        for the log.
        """
        if not isinstance(template, str):
            raise UsageError(f'The template is a str such as "Look at {{}}.", not {template!r}.')
        if (slots := template.count(SLOT)) != len(targets):
            raise UsageError(
                f"The template has {plural(slots, 'slot')} {{}} for "
                f"{plural(len(targets), 'target')}."
            )
        locale = self.locale if locale is None else locale_named(locale).name
        literals = {slot: text for slot, text in enumerate(targets) if isinstance(text, str)}
        spans = tuple(target for target in targets if not isinstance(target, str))
        view = View(previous, visible, cursor, locale)
        request = Request(template, spans, view, ((),) * len(spans), literals)
        logged = None if tags is None else plain_tags(tags)
        shown = self._chooser.channels if channels is None else channel_set(channels)
        with self._lock:
            return self._say(shown, request, logged, None)

    def observe(
        self,
        message: Message | str,
        seconds: float | None = None,
        understood: bool = True,
        *,
        skipped: bool = False,
    ) -> None:
        """Learn from how long the user took over a message. With no `seconds`, since `say`.

        `skipped` says that they went on without the place: they would have taken at least so long.
        """
        seen = _observation(seconds, understood, skipped)
        with self._lock:
            self._open().observe(_message_or_id(message), seen)

    def message(self, id: Message | str) -> Message:
        """A message that was said to this user, again. With a store, any process may ask."""
        with self._lock:
            return message_of(*self._open().find(_message_or_id(id)))

    def rephrase(
        self,
        message: Message | str,
        *,
        program: Program | Sequence[Program] | None = None,
        seconds: float | None = None,
    ) -> Message:
        """Say a message again by other means, in the channels in which it was first said.

        If it is open, it counts as not understood after `seconds`. With `program`, its targets
        are followed into that edited text. Several files are matched by their names.
        """
        seen = _observation(seconds, understood=False, skipped=False)
        with self._lock:
            history = self._open()
            turn, shown = history.find(_message_or_id(message))
            request = request_of(turn, shown).followed_into(_present_texts(shown, program))
            if not turn.observed:
                with suppress(AlreadyObservedError):  # Another worker may have been quicker.
                    history.observe(message, seen)
            channels = frozenset(turn.settings.channels).intersection(CHANNELS)
            return self._say(channels, request, turn.tags, turn.id)

    def interpret(
        self,
        message: Message | str,
        text: str,
        *,
        program: Program | Sequence[Program] | None = None,
    ) -> "Reply":
        """What the person's answer to a message means. It learns nothing and changes nothing.

        A place is read near the message's own. With `program`, it is read in that edited text.
        Several files are matched by their names, and the answer may name any of them.
        """
        from msggen.wording.files.replies import read_in_files

        said = self.message(message)
        now = _present_texts(said.programs, program)
        locale = locale_named(said.locale)
        reply = read_in_files(text, said.references, now, locale, self._vocabulary)
        slots = [at for at in range(said.template.count(SLOT)) if at not in said.literals]
        return reply if reply.slot is None else replace(reply, slot=slots[reply.slot])

    def close(self) -> None:
        """Let go of the store. Every turn is in it already. The agent cannot be used again.

        A `Store` that the agent was given stays open.
        """
        with self._lock:
            if self._history:
                self._history.close()
            self._history = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Agent for {self.user!r}>"

    def _open(self) -> _History:
        if self._history is None:
            raise UsageError(f"The agent for {self.user!r} is closed. Make a new one.")
        return self._history

    def _say(
        self,
        channels: frozenset[str],
        request: Request,
        tags: dict[str, Any] | None,
        rephrases: str | None,
    ) -> Message:
        """The search and the choice come before the write, so that nobody waits on them."""
        chooser, settings = self._chooser, self._settings
        if channels != chooser.channels:
            chooser = replace(chooser, channels=channels)
            settings = msgspec.structs.replace(settings, channels=sorted(channels))
        history = self._open()
        profile, vocabulary, number = history.present()
        decisions = chooser.decide(
            request, profile.learner, vocabulary, lambda slot: self._draw(number, slot)
        )
        references = [decision.reference for decision in decisions]
        message = Message(
            new_id(number), request.template, references, request.view.locale, request.literals
        )
        message.programs = tuple(request.programs())
        turn = Turn(
            id=message.id,
            user=self.user,
            number=number,
            at=history.now(),
            text=message.text,
            template=request.template,
            learner=profile.name,
            trial=decisions[0].choice.trial if decisions else 1,
            settings=settings,
            program=None,
            slots=[
                slot_of(decision, tried, in_full=history.logs_candidates)
                for decision, tried in zip(decisions, request.tried, strict=True)
            ],
            features=features_of(message),
            locale=message.locale,
            rephrases=rephrases,
            tags=tags,
            literals=request.literals,
        )
        history.add(message, turn, request)
        return message

    def _draw(self, turn: int, slot: int) -> float:
        """A uniform number. Users who share a seed must not all explore on the same turns."""
        key = f"{self._seed}/{turn}/{slot}/{self.user}"
        return int.from_bytes(blake2b(key.encode(), digest_size=6).digest()) / 2**48


def _observation(seconds: float | None, understood: bool, skipped: bool) -> Observation:
    if seconds is not None and not _is_number(seconds, 0, MAX_SECONDS):
        raise UsageError(
            f"The seconds must be a finite number, not negative and at most {MAX_SECONDS:g}, "
            f"not {seconds!r:.60}."
        )
    for name, value in (("understood", understood), ("skipped", skipped)):
        if value not in (True, False):
            raise UsageError(f"{name} is True or False, not {value!r:.60}.")
    if skipped and not understood:
        raise UsageError("A message was either skipped or not understood. Give only one of them.")
    return Observation(seconds, bool(understood), bool(skipped))


@lru_cache(maxsize=16)
def _digest_of_defaults(vocabulary: Vocabulary) -> str:
    return digest_of_costs(vocabulary.default_costs)


def _is_number(value: Any, low: float, high: float) -> bool:
    return type(value) is not bool and issubclass(type(value), Real) and bool(low <= value <= high)


def _present_texts(shown: Sequence[Program], given: object) -> dict[str | None, Program]:
    """A message's programs as they are now, by the names that they had, and any others given."""
    now = {program.name: program for program in shown}
    if isinstance(given, Program) and len(shown) <= 1:
        return {next(iter(now), given.name): given}
    listed = [] if given is None else given if isinstance(given, list | tuple) else [given]
    for program in listed:
        if not isinstance(program, Program):
            raise UsageError(
                f"The program is a Program, a list of them or None, not {type(program).__name__}."
            )
        if program.name is None and None not in now:
            raise UsageError("Give the program its name, to say which of the files it is.")
        now[program.name] = program
    return now


def _message_or_id(message: object) -> Message | str:
    if not isinstance(message, Message | str):
        raise UsageError(f"Give the Message that say returned, or its id, not {message!r:.60}.")
    return message
