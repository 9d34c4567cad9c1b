"""The learner's agent, which outlives a change of channels and the failure of its store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from msggen import Agent, Message, Span, StoreBusyError, StoreError, UnknownMessageError

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    user: str = "default"
    store: str | None = None
    learner: str = "robust-caw"
    grammar: str = "full"
    channels: frozenset[str] = frozenset({"highlight", "arrow", "line_numbers"})
    explore: float = 0.0


class ResilientAgent:
    """When the store fails, it goes on in memory and leaves the reason in `trouble`.

    With `insist`, a store that cannot be opened at all is an error instead.
    """

    def __init__(self, settings: Settings, *, insist: bool = False) -> None:
        self.settings = settings
        self.trouble = ""
        self._costs: Mapping[str, float] | None = None
        try:
            self._agent = self._open()
        except StoreError as error:
            if insist and not isinstance(error, StoreBusyError):
                raise
            self._leave_store(error)

    @property
    def costs(self) -> Mapping[str, float]:
        self._costs = self._surviving(lambda: self._agent.costs)
        return self._costs

    def say(
        self, template: str, target: Span, visible: Span | None, tags: Mapping[str, Any]
    ) -> Message:
        return self._surviving(
            lambda: self._agent.say(template, target, visible=visible, tags=tags)
        )

    def observe(self, message: Message, seconds: float, *, understood: bool) -> None:
        self._about_known(lambda: self._agent.observe(message, seconds, understood))

    def rephrase(self, message: Message) -> Message | None:
        return self._about_known(lambda: self._agent.rephrase(message))

    def use(self, channels: frozenset[str]) -> None:
        self._costs = self.costs
        self.settings = replace(self.settings, channels=channels)
        self.close()
        try:
            self._agent = self._open()
        except StoreError as error:
            self._leave_store(error)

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

    def _surviving(self, call: Callable[[], T]) -> T:
        try:
            return call()
        except StoreError as error:
            self.close()
            self._leave_store(error)
            return call()

    def _about_known(self, call: Callable[[], T]) -> T | None:
        """A message is lost with its store, or when the user is forgotten meanwhile."""
        try:
            return self._surviving(call)
        except UnknownMessageError:
            return None

    def _leave_store(self, error: StoreError) -> None:
        self.trouble = f"Your program is safe, but your timings are no longer being kept. {error}"
        self.settings = replace(self.settings, store=None)
        self._agent = self._open()
