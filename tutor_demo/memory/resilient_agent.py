"""The learner's agent, wrapped so that its channels can change and its store can fail."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from msggen import (
    Agent,
    Channel,
    Message,
    Pace,
    PlaceError,
    Program,
    Span,
    StoreError,
    UnknownMessageError,
)
from msggen.toolkit import DEFAULT_THRESHOLD
from tutor_demo.locales import current_locale
from tutor_demo.memory.resilient_store import ResilientStore

T = TypeVar("T")
_program = lru_cache(maxsize=1)(Program)


@dataclass(frozen=True)
class AgentSettings:
    user: str = "default"
    store: str | None = None
    learner: str = "robust-caw"
    grammar: str = "full"
    channels: frozenset[Channel] = frozenset({"highlight", "arrow", "line_numbers"})
    explore: float = 0.0
    threshold: float = DEFAULT_THRESHOLD
    crowd: bool = True


class ResilientAgent:
    """When the store fails, it goes on in memory and leaves the reason in `storage_problem`.

    With `require_store`, a store that cannot be opened at all is an error instead.
    """

    def __init__(self, settings: AgentSettings, *, require_store: bool = False) -> None:
        self.settings = settings
        self.store = ResilientStore(settings.store, settings.user, required=require_store)
        self._costs: Mapping[str, float] | None = None
        try:
            self._open()
        except BaseException:
            self.store.close()
            raise

    @property
    def storage_problem(self) -> str:
        return self.store.problem

    @property
    def costs(self) -> Mapping[str, float]:
        self._costs = self._with_fallback(lambda: self._agent.costs)
        return self._costs

    @property
    def paces(self) -> Mapping[str, Pace]:
        return self._with_fallback(lambda: self._agent.paces)

    def say(
        self,
        template: str,
        target: Span,
        visible: Span | None,
        cursor: Span,
        tags: Mapping[str, Any],
    ) -> Message:
        # Only here does the agent return to the store, which lacks the messages said in memory.
        self.store.retry_if_due()
        if self._agent_store is not self.store.opened:
            self._reopen()
        target, cursor = _unnamed(target), _unnamed(cursor)
        visible = None if visible is None else _unnamed(visible)
        return self._with_fallback(
            lambda: self._agent.say(template, target, visible=visible, cursor=cursor, tags=tags)
        )

    def observe(
        self, message: Message, seconds: float, *, understood: bool = True, skipped: bool = False
    ) -> None:
        self._if_message_known(
            lambda: self._agent.observe(message, seconds, understood, skipped=skipped)
        )

    def rephrase(self, message: Message, program: Program) -> Message | None:
        """Returns None if the message's place is no longer in the program."""
        program = _unnamed(program.span(0, 0)).program
        try:
            return self._if_message_known(lambda: self._agent.rephrase(message, program=program))
        except PlaceError:
            return None

    def use(self, channels: frozenset[Channel]) -> None:
        if channels != self.settings.channels:
            self._costs = self.costs
            self.settings = replace(self.settings, channels=channels)
            self._reopen()

    def follow_locale(self) -> None:
        """Say the next messages in the locale that is current now."""
        self._costs = self.costs
        self._reopen()

    def close(self) -> None:
        self._agent.close()
        if self.store.is_behind:
            self.store.retry()
        self.store.close()

    def _reopen(self) -> None:
        self._agent.close()
        self._open()

    def _open(self) -> None:
        settings, store = self.settings, self.store.opened
        self._agent_store = store
        try:
            self._agent: Agent = Agent(
                settings.user,
                store=store,
                learner=settings.learner,
                grammar=settings.grammar,
                channels=settings.channels,
                locale=current_locale(),
                explore=settings.explore,
                threshold=settings.threshold,
                crowd=settings.crowd,
                costs=None if store else self._costs,
            )
        except StoreError as error:
            self.store.give_up(error)
            self._open()

    def _with_fallback(self, call: Callable[[], T]) -> T:
        if self._agent_store and self._agent_store is not self.store.opened:
            self._reopen()
        try:
            return call()
        except StoreError as error:
            self.store.give_up(error)
        self._reopen()
        return call()

    def _if_message_known(self, call: Callable[[], T]) -> T | None:
        """Returns None if the message is gone: the store failed, or the user was forgotten."""
        try:
            return self._with_fallback(call)
        except UnknownMessageError:
            return None


def _unnamed(span: Span) -> Span:
    """A store may be shared by a class, so it is not told the names of files."""
    if span.program.name is None:
        return span
    return _program(span.program.text, span.program.language).span(span.start, span.end)
