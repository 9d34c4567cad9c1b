"""Time whole turns beside Vowpal Wabbit, and a first message beside Pygments.

python -m benchmarks speed.turns
"""

import argparse
import random
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import vowpalwabbit
from pygments.lexers import DelphiLexer

from benchmarks.corpus import programs_of
from benchmarks.learning.speed import ALTERNATIVES, DIMENSION, from_text, wabbit_turn
from benchmarks.stopwatch import race, race_lexer, summary
from msggen import Agent, Program, Span

TURNS = 400
SETTINGS = {
    "full, default channels": {},
    "full, line numbers only": {"channels": ["line_numbers"]},
    "full, words alone": {"channels": []},
    "basic, default channels": {"grammar": "basic"},
}


def converse(targets: Sequence[Span], **settings: object) -> None:
    agent = Agent(seed=0, **settings)
    for target in targets:
        message = agent.say("There is something wrong with {}.", target)
        agent.observe(message, message.references[0].cost + 1.25)


def wabbits() -> dict[str, Callable[[], object]]:
    arrays = np.random.default_rng(0).random((TURNS, ALTERNATIVES, DIMENSION))
    turn = wabbit_turn(from_text)
    workspace = vowpalwabbit.Workspace("--cb_explore_adf --quiet")
    parsed = [from_text(workspace, rows) for rows in arrays]
    for examples in parsed:
        examples[0].set_label_string("0:0.5:0.05")
    return {
        "from the array": lambda: [turn(rows) for rows in arrays],
        "parsed beforehand": lambda: [(workspace.predict(e), workspace.learn(e)) for e in parsed],
    }


def whole_turns(short: list[Program], long: list[Program], draw: random.Random) -> None:
    contenders = wabbits()
    for size, programs in (("short", short), ("long", long)):
        targets = [draw.choice(draw.choice(programs).tokens) for _ in range(TURNS)]
        for name, settings in SETTINGS.items():
            contenders[f"{name} {size}"] = partial(converse, targets, **settings)
    each = {name: seconds / TURNS * 1e6 for name, seconds in race(contenders, 4).items()}
    whole, bare = each["from the array"], each["parsed beforehand"]
    print(f"Vowpal Wabbit: {whole:.0f} µs from the array, {bare:.0f} µs if parsed beforehand\n")
    print("| A whole turn | 50 lines, µs | × VW | × VW parsed | 5,000 lines, µs | × 50 lines |")
    print("|---|---:|---:|---:|---:|---:|")
    for name in SETTINGS:
        a, b = each[f"{name} short"], each[f"{name} long"]
        print(f"| {name} | {a:.0f} | {a / whole:.1f} | {a / bare:.1f} | {b:.0f} | {b / a:.1f} |")


def first_messages(long: list[Program], draw: random.Random) -> None:
    lexer, targets = DelphiLexer(), [draw.choice(program.tokens) for program in long * 3]
    ours, peer, share = summary([race_lexer(lexer, "pascal", target) for target in targets])
    print(
        f"\nText to first message, 5,000 lines: {ours:.0f} ms; Pygments lexes it in {peer:.0f} ms. "
        f"Share: {share}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="picks the files and the targets")
    draw = random.Random(parser.parse_args().seed)
    short, long = programs_of(50, 20, draw), programs_of(5000, 5, draw)
    whole_turns(short, long, draw)
    first_messages(long, draw)


if __name__ == "__main__":
    main()
