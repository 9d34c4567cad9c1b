"""Time one choice and one update of each learner, beside Vowpal Wabbit on the same arrays.

python -m benchmarks learning.speed
"""

import json
from collections.abc import Callable
from functools import partial

import numpy as np
import vowpalwabbit

from benchmarks.learning.peers import pooled_rows
from benchmarks.stopwatch import race
from msggen import learners
from msggen.adapting.priors import new_learner
from msggen.analysis.simulation.prompts import make_prompts
from msggen.learners.checks import Array
from msggen.operators.features import DEFAULT_COSTS

ALTERNATIVES, DIMENSION, TRIALS, ROUNDS = 20, 14, 200, 15
Turn = Callable[[Array], object]


def our_turn(learner: learners.Learner, reward: float) -> Turn:
    return lambda rows: learner.update(learner.choose(rows), reward)


def wabbit_turn(build: Callable[[vowpalwabbit.Workspace, Array], list]) -> Turn:
    """Make the examples once, predict, label the chosen one, and learn."""
    workspace = vowpalwabbit.Workspace("--cb_explore_adf --quiet")
    draws = np.random.default_rng(0)

    def turn(rows: Array) -> None:
        examples = build(workspace, rows)
        probabilities = workspace.predict(examples)
        draw, index = draws.random(), 0
        while index < len(rows) - 1 and (draw := draw - probabilities[index]) >= 0:
            index += 1
        examples[index].set_label_string(f"0:0.5:{probabilities[index]}")
        workspace.learn(examples)
        workspace.finish_example(examples)

    return turn


LINE = "| " + " ".join(f"{feature}:%.6g" for feature in range(DIMENSION))


def wabbit_calls(arrays: list[Array]) -> Turn:
    """Only `predict` and `learn`, on examples that were parsed and labelled beforehand."""
    workspace = vowpalwabbit.Workspace("--cb_explore_adf --quiet")
    parsed = {id(rows): from_text(workspace, rows) for rows in arrays}
    for examples in parsed.values():
        examples[0].set_label_string("0:0.5:0.5")

    def turn(rows: Array) -> None:
        workspace.predict(parsed[id(rows)])
        workspace.learn(parsed[id(rows)])

    return turn


def from_text(workspace: vowpalwabbit.Workspace, rows: Array) -> list:
    return workspace.parse([LINE % tuple(row) for row in rows.tolist()])


def from_pairs(workspace: vowpalwabbit.Workspace, rows: Array) -> list:
    return [workspace.example({"a": list(enumerate(row))}) for row in rows.tolist()]


def ready_text(arrays: list[Array]) -> Callable[[vowpalwabbit.Workspace, Array], list]:
    """Spares Vowpal Wabbit the work of turning an array into text."""
    lines = {id(rows): [LINE % tuple(row) for row in rows.tolist()] for rows in arrays}
    return lambda workspace, rows: workspace.parse(lines[id(rows)])


def fastest(turns: dict[str, Turn], arrays: list[Array]) -> dict[str, float]:
    """Microseconds a turn in each one's best round."""

    def play(turn: Turn) -> None:
        for rows in arrays:
            turn(rows)

    best = race({name: partial(play, turn) for name, turn in turns.items()}, ROUNDS)
    return {name: seconds / len(arrays) * 1e6 for name, seconds in best.items()}


def main() -> None:
    d = DIMENSION
    arrays = list(np.random.default_rng(0).random((TRIALS, ALTERNATIVES, d)) / np.sqrt(d))
    peers = {"VW, from text": wabbit_turn(from_text), "VW, from pairs": wabbit_turn(from_pairs)}
    turns = peers | {"VW, text made beforehand": wabbit_turn(ready_text(arrays))}
    turns["VW, predict and learn alone"] = wabbit_calls(arrays)
    for name in ("CRW", "CRO", "CAW", "CAU", "BW", "BU", "OFUL", "Conversion"):
        turns[name] = our_turn(getattr(learners, name)(d, seed=0), 0.5)
    sparse = learners.Conversion(d, predictor=learners.SeqSEW(d, 2), seed=0)
    turns["Conversion over SeqSEW"] = our_turn(sparse, 0.5)
    timed = partial(learners.for_times, seed=0)
    for name in learners.NAMES:
        turns[f"for_times {name}"] = our_turn(timed(name, np.ones(d), typical=np.ones(d)), -2.0)

    times = fastest(turns, arrays)
    peer = min(times[name] for name in peers)
    print(f"n = {ALTERNATIVES}, d = {d}, Vowpal Wabbit {vowpalwabbit.__version__}\n")
    print("| Choose and update | µs | Share of VW's best from an array |\n|---|---:|---:|")
    for name, microseconds in times.items():
        print(f"| {name} | {microseconds:.0f} | {microseconds / peer:.2f} |")

    agents = new_learner("robust-caw", DEFAULT_COSTS)
    pools = [pooled_rows(prompt)[0][:ALTERNATIVES] for prompt in make_prompts(50)]
    turns = {"turn": our_turn(agents, -2.0), "saving": lambda _: learners.restore(agents.state())}
    times = fastest(turns, pools)
    print(
        f"\nThe agent's robust-caw, with d = {agents.dimension}: {times['turn']:.0f} µs to choose "
        f"and update, {times['saving']:.0f} µs for state() and restore(), and "
        f"{len(json.dumps(agents.state())):,} bytes of JSON"
    )


if __name__ == "__main__":
    main()
