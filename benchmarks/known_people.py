"""What msggen's features lose even when nothing is left to learn about a person."""

import numpy as np

from benchmarks.cases import Case
from benchmarks.peers import COSTS, pooled_rows
from msggen.analysis.listeners import Listener
from msggen.analysis.simulation.prompts import Prompt
from msggen.analysis.simulation.sessions import Array
from msggen.reference import Reference

_STEPS, _LONGEST_STEP, _RIDGE = 12, 0.7, 0.5


def fitted_costs(listener: Listener, prompts: list[Prompt]) -> Array:
    """The costs that best fit the logarithms of the person's true times, with no noise in them.

    The fit is to their four quickest references for each prompt, and to every seventh of the rest.
    """
    rates, rows, times = list(listener.rates.values()), [], []
    for prompt in prompts:
        seconds = prompt.pool_efforts(listener.formulas).dot(rates)
        ranked = seconds.argsort()
        taken = np.union1d(ranked[:4], ranked[::7])
        pool, template = pooled_rows(prompt)
        rows.append(pool[taken] + template)
        times.append(seconds[taken] + listener.overhead(prompt.template))
    rows, times, shifts = np.vstack(rows), np.concatenate(times), np.zeros(len(COSTS))
    for _ in range(_STEPS):  # Gauss-Newton.
        parts = rows * COSTS * np.exp(shifts)
        predicted = parts.sum(axis=1)
        slopes = parts / predicted[:, None]
        step = np.linalg.solve(
            slopes.T.dot(slopes) + _RIDGE * np.eye(len(COSTS)),
            slopes.T.dot(np.log(times / predicted)) - _RIDGE * shifts,
        )
        shifts += step.clip(-_LONGEST_STEP, _LONGEST_STEP)
    return COSTS * np.exp(shifts)


class Told:
    """Says the cheapest reference by the costs that it is given."""

    def __init__(self, costs: Array) -> None:
        self.costs = costs

    def say(self, prompt: Prompt) -> tuple[None, Reference]:
        return None, prompt.pool[pooled_rows(prompt)[0].dot(self.costs).argmin()]

    def observe(self, handle: None, seconds: float, understood: bool) -> None:
        """It has nothing to learn."""


def with_people_known(case: Case, listeners: int) -> Array:
    """As `case.run`, with each listener's fitted costs from the first message on."""
    kinds = iter(np.repeat(case.scenario.kinds, listeners).tolist())

    def new_player(seed: int) -> Told:
        return Told(fitted_costs(case.scenario.make_listener(next(kinds), seed), case.prompts()))

    return case.run(new_player, listeners)
