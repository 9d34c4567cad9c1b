"""Simulated studies, in which the truth that `evaluate` and `fit` look for is known."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from msggen import Agent, Message, Reference, Store
from msggen.analysis.evaluation.comparison import DEFAULT_CAP
from msggen.analysis.listeners import STEADY, Listener, make_listener
from msggen.analysis.simulation.prompts import Prompt, make_prompts

PROMPTS = 400


@dataclass(frozen=True)
class Truth:
    """Expected capped seconds a message, of what was said and of what `fixed` would have said."""

    logged: float
    fixed: float


@cache
def prompts(off_screen: float) -> list[Prompt]:
    return make_prompts(PROMPTS, off_screen=off_screen)


def people(kinds: tuple[str, ...], count: int, seed: int) -> list[Listener]:
    drawn = np.random.default_rng([seed, 2]).choice(kinds, count)
    return [make_listener(str(kind), seed * 100_000 + n) for n, kind in enumerate(drawn)]


@cache
def _capped_means() -> tuple[np.ndarray, list[float]]:
    factor, extra = STEADY.draw(np.random.default_rng(0), 400_000)
    means = np.geomspace(0.05, 500, 200)
    return means, [np.minimum(mean * factor + extra, DEFAULT_CAP).mean() for mean in means]


@cache
def _fixed_choice(prompt: Prompt) -> Reference:
    return prompt.cheapest(1)[0]


def _say(agent: Agent, prompt: Prompt) -> Message:
    return agent.say(prompt.template, prompt.target, visible=prompt.visible, cursor=prompt.cursor)


def _mean_seconds(person: Listener, prompt: Prompt, reference: Reference) -> float:
    efforts = prompt.efforts_of(person.formulas, reference)
    return person.overhead(prompt.template) + efforts.dot(list(person.rates.values()))


def run_study(
    store: Path,
    listeners: list[Listener],
    turns: int,
    *,
    explore: float,
    seed: int,
    off_screen: float = 0.0,
) -> Truth:
    generator, asked = np.random.default_rng([seed, 3]), prompts(off_screen)
    means = []
    with Store(store) as opened:
        for number, person in enumerate(listeners):
            with Agent(
                f"listener {number}", store=opened, crowd=False, explore=explore, seed=seed
            ) as agent:
                for factor, extra in STEADY.draw(generator, turns).T:
                    prompt = asked[generator.integers(len(asked))]
                    message = _say(agent, prompt)
                    mean = _mean_seconds(person, prompt, message.references[0])
                    agent.observe(message, mean * factor + extra)
                    means.append((mean, _mean_seconds(person, prompt, _fixed_choice(prompt))))
    return Truth(*np.interp(means, *_capped_means()).mean(axis=0).tolist())


def early_loss(
    listeners: list[Listener], costs: dict[str, float] | None, off_screen: float, turns: int = 30
) -> float:
    """Seconds a message above each listener's best reference, over their first messages."""
    generator, asked, losses = np.random.default_rng(4), prompts(off_screen), []
    for number, person in enumerate(listeners):
        agent = Agent(costs=costs, seed=number)
        for factor, extra in STEADY.draw(generator, turns).T:
            prompt = asked[generator.integers(len(asked))]
            message = _say(agent, prompt)
            mean = _mean_seconds(person, prompt, message.references[0])
            agent.observe(message, mean * factor + extra)
            best = prompt.pool_efforts(person.formulas).dot(list(person.rates.values())).min()
            losses.append(max(mean - person.overhead(prompt.template) - best, 0))
    return float(np.mean(losses))
