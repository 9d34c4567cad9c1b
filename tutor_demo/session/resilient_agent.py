"""The learner's agent, wrapped so that its channels can change and its store can fail."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from msggen import Agent, Message, Span, StoreBusyError, StoreError, UnknownMessageError

T = TypeVar("T")


@dataclass(frozen=True)
class AgentSettings:
    user: str = "default"
    store: str | None = None
    learner: str = "robust-caw"
    grammar: str = "full"
    channels: frozenset[str] = frozenset({"highlight", "arrow", "line_numbers"})
    explore: float = 0.0


class ResilientAgent:
    """When the store fails, it goes on in memory and leaves the reason in `storage_problem`.

    With `require_store`, a store that cannot be opened at all is an error instead.
    """

    def __init__(self, settings: AgentSettings, *, require_store: bool = False) -> None:
        self.settings = settings
        self.storage_problem = ""
        self._costs: Mapping[str, float] | None = None
        try:
            self._agent = self._open()
        except StoreError as error:
            if require_store and not isinstance(error, StoreBusyError):
                raise
            self._continue_in_memory(error)

    @property
    def costs(self) -> Mapping[str, float]:
        self._costs = self._with_fallback(lambda: self._agent.costs)
        return self._costs

    def say(
        self, template: str, target: Span, visible: Span | None, tags: Mapping[str, Any]
    ) -> Message:
        return self._with_fallback(
            lambda: self._agent.say(template, target, visible=visible, tags=tags)
        )

    def observe(self, message: Message, seconds: float, *, understood: bool) -> None:
        self._if_message_known(lambda: self._agent.observe(message, seconds, understood))

    def rephrase(self, message: Message) -> Message | None:
        return self._if_message_known(lambda: self._agent.rephrase(message))

    def use(self, channels: frozenset[str]) -> None:
        self._costs = self.costs
        self.settings = replace(self.settings, channels=channels)
        self.close()
        try:
            self._agent = self._open()
        except StoreError as error:
            self._continue_in_memory(error)

    def close(self) -> None:
        self._agent.close()

    def _open(self) -> Agent:
        settings = self.settings
        return Agent(
            settings.user,
            store=settings.store,
            learner=settings.learner,
            grammar=settings.grammar,
            channels=settings.channels,
            explore=settings.explore,
            costs=None if settings.store else self._costs,
        )

    def _with_fallback(self, call: Callable[[], T]) -> T:
        try:
            return call()
        except StoreError as error:
            self.close()
            self._continue_in_memory(error)
            return call()

    def _if_message_known(self, call: Callable[[], T]) -> T | None:
        """Returns None if the message is gone: the store failed, or the user was forgotten."""
        try:
            return self._with_fallback(call)
        except UnknownMessageError:
            return None

    def _continue_in_memory(self, error: StoreError) -> None:
        self.storage_problem = (
            f"Your program is safe, but your timings are no longer being kept. {error}"
        )
        self.settings = replace(self.settings, store=None)
        self._agent = self._open()
