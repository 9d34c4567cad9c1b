"""Sessions between a speaker and simulated listeners, and the seconds that the listeners lose."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from msggen.agent import Agent
from msggen.analysis.intervals import t_quantile
from msggen.analysis.listeners import KINDS, Listener, Timing, make_listener
from msggen.analysis.simulation.prompts import Prompt
from msggen.learners.checks import Array
from msggen.output.message import Message
from msggen.reference import Reference


@dataclass(frozen=True)
class Scenario:
    """Who listens, for how long, and what goes wrong.

    A kind such as "typical:magnifier" is a listener who changes after `change_at` messages.
    """

    kinds: tuple[str, ...] = tuple(KINDS)
    messages: int = 100
    timing: Timing = Timing()  # noqa: RUF009 (it is frozen)
    change_at: int = 150
    late: int = 0
    """How many more messages are said before each answer comes."""
    first_walk_aways: int = 0
    """How many of the first messages the listener walks away from."""
    first_absence: tuple[float, float] = (30, 120)
    """The least and the most seconds that each of those takes."""
    first_failures: int = 0
    """How many of the first messages the listener calls not understood, whatever they say."""
    make_listener: Callable[[str, int], Listener] = make_listener


class Player(Protocol):
    """The speaking side of a session."""

    def say(self, prompt: Prompt) -> tuple[Any, Reference]:
        """A handle for `observe`, and the reference that was said."""

    def observe(self, handle: Any, seconds: float, understood: bool, /) -> None: ...


class AgentPlayer:
    """A real `Agent`, called as a host calls it."""

    def __init__(self, agent: Agent, tags: Mapping[str, Any] | None = None) -> None:
        self.agent, self._tags = agent, tags

    @classmethod
    def new(cls, learner: str, like: Prompt, seed: int) -> "AgentPlayer":
        """With default settings, but for the channels and grammar of a prompt."""
        return cls(Agent(learner=learner, channels=like.channels, grammar=like.grammar, seed=seed))

    def say(self, prompt: Prompt) -> tuple[Message, Reference]:
        message = self.agent.say(
            prompt.template,
            prompt.target,
            visible=prompt.visible,
            cursor=prompt.cursor,
            tags=self._tags,
        )
        return message, message.references[0]

    def observe(self, message: Message, seconds: float, understood: bool, /) -> None:
        self.agent.observe(message, seconds, understood)


def session(
    player: Player, prompts: Sequence[Prompt], scenario: Scenario, kind: str, seed: int
) -> Array:
    """The seconds lost on each message, against the listener's best reference in the pool.

    The seed sets the listener, the prompts and the noise, so every player meets the same luck.
    """
    count = scenario.messages
    generator = np.random.default_rng([seed, 2])
    order = generator.integers(len(prompts), size=count).tolist()
    factors, extras = scenario.timing.draw(generator, count)
    absences = generator.uniform(*scenario.first_absence, count)[: scenario.first_walk_aways]
    extras[: len(absences)] += absences
    first, _, then = kind.partition(":")
    selves = [scenario.make_listener(stage, seed) for stage in (first, then or first)]
    formulas = selves[0].formulas
    rates = [np.array(list(listener.rates.values())) for listener in selves]

    lost = np.empty(count)
    waiting: deque[tuple[Any, float, bool]] = deque()
    for turn in range(count):
        prompt, changed = prompts[order[turn]], turn >= scenario.change_at
        handle, said = player.say(prompt)
        seconds = prompt.efforts_of(formulas, said).dot(rates[changed])
        lost[turn] = max(seconds - prompt.pool_efforts(formulas).dot(rates[changed]).min(), 0)
        seconds += selves[changed].overhead(prompt.template)
        measured = float(seconds * factors[turn] + extras[turn])
        waiting.append((handle, measured, turn >= scenario.first_failures))
        if len(waiting) > scenario.late:
            player.observe(*waiting.popleft())
    return lost


def simulate(
    new_player: Callable[[int], Player],
    prompts: Sequence[Prompt],
    scenario: Scenario,
    listeners: int,
    seed: int = 0,
    on_session: Callable[[], object] = lambda: None,
) -> Array:
    """The seconds lost, by kind, listener and message. Two seeds share no listener."""
    lost = np.empty((len(scenario.kinds), listeners, scenario.messages))
    for row, column in np.ndindex(lost.shape[:2]):
        own = (seed << 40) + (row << 20) + column
        lost[row, column] = session(new_player(own), prompts, scenario, scenario.kinds[row], own)
        on_session()
    return lost


def mean_and_margin(lost: Array) -> tuple[float, float | None]:
    """The mean of a result of `simulate`, and the half-width of its 95% interval.

    The kinds are fixed and the listeners are sampled. One listener of a kind gives no interval.
    """
    each = lost.mean(axis=2)
    kinds, listeners = each.shape
    if listeners < 2:
        return float(each.mean()), None
    error = math.sqrt(each.var(axis=1, ddof=1).mean() / each.size)
    return float(each.mean()), t_quantile(kinds * (listeners - 1)) * error
