"""The seconds that simulated listeners lose while the default agent and its peers learn them.

python -m benchmarks.adaptation [--listeners N] [--only PART]
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from benchmarks.peers import Pooled
from benchmarks.tuning import BEST, CHANGES, PEERS, TUNING_SEED
from msggen.analysis.listeners import Timing, efforts, make_listener
from msggen.analysis.simulation.prompts import Prompt, make_prompts
from msggen.analysis.simulation.sessions import (
    AgentPlayer,
    Array,
    Player,
    Scenario,
    mean_and_margin,
    session,
    simulate,
)
from msggen.operators.features import DEFAULT_COSTS

SEED = TUNING_SEED + 100
ADDED = Timing(added=20)
MIXES = (
    "misses-colour+no-line-numbers",
    "misses-colour+counts-slowly",
    "magnifier+reads-slowly",
    "magnifier+no-line-numbers",
    "no-line-numbers+counts-slowly",
    "misses-colour+reads-slowly",
)


@cache
def prompts(count: int = 300, **options) -> list[Prompt]:
    return make_prompts(count, seed=SEED, **options)


def entrant(name: str, like: Prompt, added: float) -> Callable[[int], Player]:
    if name in PEERS:
        # A peer is told of the added seconds, or its cap would hide every difference.
        return partial(PEERS[name][0], **BEST[name] | {"cap": BEST[name]["cap"] + added})
    if name in ("fixed", "pooled"):
        return partial(Pooled, "fixed" if name == "fixed" else "robust-caw")
    return partial(AgentPlayer.new, name, like)


def race(
    names: Sequence[str], scenario: Scenario, listeners: int, said: Sequence[Prompt] = ()
) -> dict[str, Array]:
    said, added = said or prompts(), scenario.timing.added
    return {
        name: simulate(entrant(name, said[0], added), said, scenario, listeners, SEED)
        for name in names
    }


def cell(lost: Array) -> str:
    return "{:.2f} ± {:.2f}".format(*mean_and_margin(lost))


def ratio(ours: Array, theirs: Array) -> str:
    """With a 95% interval, from drawing the listeners of each kind again."""
    each = np.array([ours.mean(axis=2), theirs.mean(axis=2)])
    kinds, listeners = each.shape[1:]
    drawn = np.random.default_rng(0).integers(listeners, size=(2000, kinds, listeners))
    means = each[:, np.arange(kinds)[:, None], drawn].mean(axis=(2, 3))
    low, high = np.quantile(means[0] / means[1], [0.025, 0.975])
    return f"{ours.mean() / theirs.mean():.2f} ({low:.2f}–{high:.2f})"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" + "|---:" * (len(cells) - 1) + "|")


FIELD = ("robust-caw", *PEERS, "fixed")


def headline(listeners: int) -> None:
    scenario = Scenario()
    lost = race((*FIELD, "pooled"), scenario, 3 * listeners)
    head("Listener", *FIELD)
    for index, kind in enumerate(scenario.kinds):
        row(kind, *(cell(lost[name][[index]]) for name in FIELD))
    row("all", *(cell(lost[name]) for name in FIELD))
    row("robust-caw's share", "", *(ratio(lost["robust-caw"], lost[name]) for name in FIELD[1:]))
    print(f"\nrobust-caw on the peers' pool: {cell(lost['pooled'])}")


def hardships(listeners: int) -> None:
    cases = {
        "twice the noise": (Scenario(timing=Timing(noise=2 * Timing().noise)), prompts()),
        "two traits at once": (Scenario(MIXES), prompts()),
        "answers ten turns late": (Scenario(late=10), prompts()),
        "20 s added": (Scenario(timing=ADDED), prompts()),
        "every target on screen": (Scenario(), prompts(150, off_screen=0)),
        "words alone": (Scenario(), prompts(150, channels=())),
        "a change, messages 201–300": (CHANGES, prompts()),
    }
    head("Case", *FIELD, "Share of the best peer's")
    for case, (scenario, said) in cases.items():
        whole = race(FIELD, scenario, listeners, said)
        lost = {name: values[..., -100:] for name, values in whole.items()}
        best = min((lost[name] for name in PEERS), key=np.mean)
        row(case, *map(cell, lost.values()), ratio(lost["robust-caw"], best))


def harm(listeners: int) -> None:
    typical = Scenario(("typical",))
    cases = {
        "as they are": typical,
        "three walk-aways first": replace(typical, first_walk_aways=3),
        "20 s added": replace(typical, timing=ADDED),
    }
    head("Typical listeners", "Lost beyond fixed")
    for case, scenario in cases.items():
        ours, fixed = race(("robust-caw", "fixed"), scenario, 3 * listeners).values()
        row(case, cell(ours - fixed))


def paper(listeners: int) -> None:
    scenario = Scenario(("typical", "misses-colour", "counts-slowly"), messages=200)
    whole = race(
        ("caw", "cau", "robust-caw", "fixed"), scenario, listeners, prompts(grammar="basic")
    )
    lost = {name: values[..., 100:] for name, values in whole.items()}
    head("Grammar basic, messages 101–200", *scenario.kinds, "all", "Share of fixed's")
    for name, values in lost.items():
        row(
            name, *(cell(kind[None]) for kind in values), cell(values), ratio(values, lost["fixed"])
        )


def endurance(_: int) -> None:
    player = AgentPlayer.new("robust-caw", prompts()[0], SEED)
    lost = session(player, prompts(), Scenario(messages=20_000), "typical", SEED)
    moved = [cost / DEFAULT_COSTS[name] for name, cost in player.agent.costs.items()]
    print(
        f"\nA typical listener over 20,000 messages loses {lost[:2000].mean():.2f} s a message in "
        f"the first 2,000 and {lost[-2000:].mean():.2f} s in the last. The costs end at "
        f"{min(moved):.2f} to {max(moved):.1f} times the defaults."
    )


def pool_width(_: int) -> None:
    rates = np.array([list(make_listener(k).rates.values()) for k in (*Scenario().kinds, *MIXES)]).T
    missed = [
        prompt.efforts.dot(rates).min(axis=0)
        - np.dot([efforts(r) for r in prompt.pool + prompt.cheapest(1500)], rates).min(axis=0)
        for prompt in prompts()[:40]
    ]
    print(f"\nWith the 1,500 cheapest in each pool, the best is {np.mean(missed):.3f} s quicker.")


PARTS = {part.__name__: part for part in (headline, hardships, harm, paper, endurance, pool_width)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listeners", type=int, default=12, help="of each kind, in a small table")
    parser.add_argument("--only", choices=PARTS, action="append")
    arguments = parser.parse_args()
    print("Seconds lost per message by simulated listeners, with 95% intervals")
    for name in arguments.only or PARTS:
        PARTS[name](max(arguments.listeners, 2))


if __name__ == "__main__":
    main()
