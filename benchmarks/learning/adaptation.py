"""The seconds that simulated listeners lose while the default agent and its peers learn them.

python -m benchmarks learning.adaptation [--listeners N] [--only PART]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.learning import crowds, second_family, tuning
from benchmarks.learning.cases import HARDER, MIXES, TESTING_SEED, Case
from benchmarks.learning.families import FAMILIES, UNSEEN
from benchmarks.learning.limit import Family, Limit, first_family, with_people_known
from benchmarks.learning.peers import Pooled
from benchmarks.learning.tuning import BEST, BEST_ON, PEERS
from msggen.analysis.listeners import KINDS, TYPICAL_RATES, Timing, efforts, make_listener
from msggen.analysis.simulation.prompts import Prompt
from msggen.analysis.simulation.sessions import (
    AgentPlayer,
    Array,
    Player,
    Scenario,
    mean_and_margin,
    session,
)
from msggen.operators.features import DEFAULT_COSTS
from msggen.output.message import Message
from msggen.reference import Reference

FIELD = ("robust-caw", *PEERS, "fixed")
OPTIMISMS = (0.25, 0.5, 0.75)
# What each changes in a scenario, and in its timing.
_TROUBLES = {
    "as they are": ({}, {}),
    "three walk-aways of 30–120 s first": ({"first_walk_aways": 3}, {}),
    "three of 20–300 s": ({"first_walk_aways": 3, "first_absence": (20, 300)}, {}),
    "ten failures first": ({"messages": 110, "first_failures": 10}, {}),
    "20 s added": ({}, {"added": 20}),
    "no practice": ({}, {"practice": 0}),
    "45% faster with practice": ({}, {"practice": 0.45}),
}


def entrant(name: str, case: Case) -> Callable[[int], Player]:
    if name in PEERS:
        return tuning.entrant(name, case, BEST[name])
    if name in ("fixed", "pooled"):
        return partial(Pooled, "fixed" if name == "fixed" else "robust-caw")
    return partial(AgentPlayer.new, name, case.prompts()[0])


def race(names: Sequence[str], case: Case, listeners: int) -> dict[str, Array]:
    return {name: case.run(entrant(name, case), listeners) for name in names}


def limit(case: Case, family: Family, listeners: int) -> Array:
    """Its best of several degrees of optimism, on the very listeners that it is judged by."""
    told = partial(Limit, family=family, timing=case.scenario.timing)
    return min((case.run(partial(told, optimism=it), listeners) for it in OPTIMISMS), key=np.mean)


def cell(lost: Array, digits: int = 2) -> str:
    return " ± ".join(f"{value:.{digits}f}" for value in mean_and_margin(lost))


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


def by_kind(case: Case, lost: dict[str, Array]) -> None:
    head("Listener", *lost)
    for index, kind in enumerate(case.scenario.kinds):
        row(kind, *(cell(values[[index]]) for values in lost.values()))
    row("all", *map(cell, lost.values()))
    ours, *others = lost.values()
    row("robust-caw's share", "", *(ratio(ours, theirs) for theirs in others))


def unseen(listeners: int) -> None:
    """Each peer has the best of its settings, on the very listeners that it is judged by."""
    case, count = UNSEEN, 2 * listeners
    ours = crowds.alone(entrant("robust-caw", case), case, count)
    [after] = crowds.ours_after((100,), case, count).values()
    head("Third family", "Alone", "robust-caw's share", "After 100 people", "robust-caw's share")
    row("robust-caw", cell(ours), "", cell(after), "")
    peers = {}
    for name in PEERS:
        tried = [
            (crowds.alone(tuning.entrant(name, case, best[name]), case, count), best[name])
            for best in BEST_ON.values()
        ]
        peers[name], settings = min(tried, key=lambda pair: pair[0].mean())
        joined = crowds.peer_after(100, name, settings, case, count)
        row(name, cell(peers[name]), ratio(ours, peers[name]), cell(joined), ratio(after, joined))
        untuned, _ = tried[list(BEST_ON).index("first")]
        row(f"{name}, tuned on the first family", cell(untuned), ratio(ours, untuned), "", "")
    fixed, known = crowds.alone(entrant("fixed", case), case, count), with_people_known(case, count)
    row("fixed", cell(fixed), ratio(ours, fixed), "", "")
    row("each person known", cell(known), "", "", "")
    best = min(peers.values(), key=np.mean)
    print(f"\nAfter 100 people, beside the best peer alone: {ratio(after, best)}")


def words_alone(listeners: int) -> None:
    case = replace(UNSEEN, channels=())
    fixed = crowds.alone(entrant("fixed", case), case, listeners)
    lost = {"alone": crowds.alone(entrant("robust-caw", case), case, listeners)}
    [lost["after 100 people"]] = crowds.ours_after((100,), case, listeners).values()
    head("Third family, in words alone", "robust-caw", "fixed", "robust-caw's share")
    for name, ours in lost.items():
        row(name, cell(ours), cell(fixed), ratio(ours, fixed))


def crowd_sizes(listeners: int) -> None:
    sizes = 5, 25, 100
    head("Family", "Alone", *(f"Change after {size}" for size in sizes))
    for name, case in FAMILIES.items():
        count = max(2 * listeners // len(case.scenario.kinds), 2)
        alone = crowds.alone(entrant("robust-caw", case), case, count)
        after = crowds.ours_after(sizes, case, count).values()
        row(name, cell(alone), *(cell(lost - alone) for lost in after))


def odd_crowds(listeners: int) -> None:
    def of(*kinds: str) -> Case:
        return Case(Scenario(kinds))

    hindered = "misses-colour", "magnifier", "no-line-numbers"
    meetings = [(5, (kind,), ("typical",)) for kind in hindered] + [(100, ("typical",), hindered)]
    head("Crowd", "Newcomer", "Alone", "Change")
    for size, earlier, kinds in meetings:
        case, count = of(*kinds), max(listeners // 2, 2)
        alone = crowds.alone(entrant("robust-caw", case), case, count)
        [after] = crowds.ours_after((size,), case, count, of(*earlier)).values()
        for at, kind in enumerate(kinds):
            row(f"{size} {earlier[0]}", kind, cell(alone[[at]]), cell((after - alone)[[at]]))


def second(listeners: int) -> None:
    case, count = second_family.CASE, 12 * listeners
    lost = race((*FIELD, "pooled"), case, count)
    for name, settings in BEST_ON["second"].items():
        lost[f"{name}, tuned on them"] = case.run(tuning.entrant(name, case, settings), count)
    lost["each person known"] = with_people_known(case, count)
    lost["limit"] = limit(case, second_family.FAMILY, count)
    head("Second family", "Lost", "robust-caw's share")
    for name, values in lost.items():
        row(name, cell(values), ratio(lost["robust-caw"], values))


def first(listeners: int) -> None:
    case, count = Case(), 2 * listeners
    lost = race(FIELD, case, count)
    lost["each person known"] = with_people_known(case, count)
    lost["limit"] = limit(case, first_family(), count)
    by_kind(case, lost)
    print(f"\nrobust-caw on the peers' pool: {cell(case.run(entrant('pooled', case), count))}")


def hardships(listeners: int) -> None:
    untuned = {
        "no cursor or screen": Case(cursors=False),
        "about 20 s added, varying": Case(Scenario(timing=Timing(added=20, added_noise=0.3))),
    }
    head("Case", *FIELD, "Share of the best peer's")
    for name, case in (HARDER | untuned).items():
        lost = race(FIELD, case, listeners)
        best = min((lost[peer] for peer in PEERS), key=np.mean)
        row(name, *map(cell, lost.values()), ratio(lost["robust-caw"], best))


def harm(listeners: int) -> None:
    cases = Case(Scenario(("typical",))), UNSEEN
    head("Beyond fixed", "Typical, of the first family", "Extra", "Third family", "Extra")
    usual = [None] * len(cases)
    for name, (changes, timing) in _TROUBLES.items():
        cells = []
        for at, case in enumerate(cases):
            scenario = replace(case.scenario, timing=replace(case.scenario.timing, **timing))
            troubled = replace(case, scenario=replace(scenario, **changes))
            ours, fixed = race(("robust-caw", "fixed"), troubled, 6 * listeners).values()
            usual[at] = ours - fixed if usual[at] is None else usual[at]
            cells += [cell(ours - fixed), cell(ours - fixed - usual[at])]
        row(name, *cells)


class Watched(AgentPlayer):
    """Notes whether each message had a highlight."""

    def __init__(self, learner: str, like: Prompt, seed: int) -> None:
        super().__init__(AgentPlayer.new(learner, like, seed).agent)
        self.highlighted: list[bool] = []

    def say(self, prompt: Prompt) -> tuple[Message, Reference]:
        message, reference = super().say(prompt)
        self.highlighted.append("highlight" in reference.selectors)
        return message, reference


def watch(learner: str, case: Case, listeners: int) -> tuple[Array, list[Watched]]:
    """The seconds lost, and the players afterwards, kind by kind."""
    players: list[Watched] = []

    def new_player(seed: int) -> Watched:
        players.append(Watched(learner, case.prompts()[0], seed))
        return players[-1]

    return case.run(new_player, listeners), players


def paper(listeners: int) -> None:
    kinds, count = ("misses-colour", "typical", "counts-slowly"), max(listeners // 2, 2)
    head("Learner", "Lost", "Highlights", "Lost, with 40 s added", "Highlights")
    for learner in ("caw", "cau", "robust-caw", "fixed"):
        cells = []
        for added in (0, 40):
            case = Case(Scenario(kinds, 200, Timing(added=added), change_at=200), grammar="basic")
            lost, players = watch(learner, case, count)
            share = np.mean([player.highlighted[100:] for player in players[:count]])
            cells += [cell(lost), f"{share:.0%}"]
        row(learner, *cells)


def slow_people(listeners: int) -> None:
    def slowed(kind: str, seed: int):
        listener = make_listener(kind, seed)
        return replace(listener, rates={name: 40 * rate for name, rate in listener.rates.items()})

    scenarios = {
        "all six kinds": Scenario(),
        "typical": Scenario(("typical",)),
        "typical, with 120 s added": Scenario(("typical",), timing=Timing(added=120)),
        "typical, but 40 times as slow": Scenario(("typical",), make_listener=slowed),
    }
    head("Listeners", "Mean candidates", "Most")
    for name, scenario in scenarios.items():
        _, players = watch("robust-caw", Case(scenario), max(listeners // 4, 2))
        counts = [
            len(player.agent.candidates(it.target, visible=it.visible, cursor=it.cursor))
            for player in players
            for it in Case().prompts()[:30]
        ]
        row(name, f"{np.mean(counts):.1f}", str(max(counts)))


def verdicts(listeners: int) -> None:
    """The listeners all have the typical speed, so that only their kind can make them slow."""

    def at_typical_speed(kind: str, seed: int):
        return replace(make_listener(kind, seed), rates=TYPICAL_RATES | KINDS[kind])

    head("Listener", "Called slower after 100 messages")
    for kind in KINDS:
        scenario = Scenario((kind,), make_listener=at_typical_speed)
        _, players = watch("robust-caw", Case(scenario), listeners)
        found = Counter(
            skill
            for player in players
            for skill, pace in player.agent.paces.items()
            if pace.verdict == "slower"
        )
        shares = (f"{skill} {count / listeners:.0%}" for skill, count in found.most_common())
        row(kind, ", ".join(shares) or "never")


def endurance(_: int) -> None:
    prompts = Case().prompts()
    player = AgentPlayer.new("robust-caw", prompts[0], TESTING_SEED)
    lost = session(player, prompts, Scenario(messages=10_000), "typical", TESTING_SEED)
    moved = [cost / DEFAULT_COSTS[name] for name, cost in player.agent.costs.items()]
    print(
        f"\nA typical listener over 10,000 messages loses {lost[:2000].mean():.2f} s a message in "
        f"the first 2,000 and {lost[-2000:].mean():.2f} s in the last. The costs end at "
        f"{min(moved):.2f} to {max(moved):.1f} times the defaults."
    )


def pool_width(_: int) -> None:
    rates = np.array([list(make_listener(kind).rates.values()) for kind in (*KINDS, *MIXES)]).T
    missed = []
    for prompt in Case().prompts()[:40]:
        wide = [efforts(each, prompt.view) for each in prompt.pool + prompt.cheapest(1500)]
        best = prompt.pool_efforts().dot(rates).min(axis=0)
        missed.append(best - np.dot(wide, rates).min(axis=0))
    print(f"\nWith the 1,500 cheapest in each pool, the best is {np.mean(missed):.3f} s quicker.")


_PARTS = (
    unseen,
    words_alone,
    crowd_sizes,
    odd_crowds,
    second,
    first,
    hardships,
    harm,
    paper,
    slow_people,
    verdicts,
    endurance,
    pool_width,
)
PARTS = {part.__name__: part for part in _PARTS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listeners", type=int, default=16, help="of each kind, in a small table")
    parser.add_argument("--only", choices=PARTS, action="append")
    arguments = parser.parse_args()
    print("Seconds lost per message by simulated listeners, with 95% intervals")
    for name in arguments.only or PARTS:
        PARTS[name](max(arguments.listeners, 2))


if __name__ == "__main__":
    main()
