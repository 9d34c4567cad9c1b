"""How time and memory grow with the program, and with the number of turns.

python -m benchmarks speed.scaling
"""

import argparse
import random
import resource
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from msggen import Agent, Program
from tests.samples import SORT

SHAPES: dict[str, Callable[[int], str]] = {
    "ordinary Pascal": lambda size: SORT * (size // len(SORT)),
    "one line": lambda size: "total := f(total, 1); " * (size // 22),
    "nested begins": lambda size: "begin\n" * (size // 10) + "end\n" * (size // 10),
    "one word": lambda size: "word\n" * (size // 5),
    "open comments": lambda size: "{ (* \n" * (size // 6),
    "combining accents": lambda size: "cafe\u0301 := 1;\n" * (size // 12),
}


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> float:
    peak = resource.getrusage(who).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def describe(shape: str, size: int) -> str:
    """The command itself, from a cold process, on the character in the middle."""
    text = SHAPES[shape](size).encode()[:size].decode(errors="ignore")
    middle = len(text) // 2
    at = f"{text.count(chr(10), 0, middle) + 1}:{middle - text.rfind(chr(10), 0, middle)}"
    command = [sys.executable, "-m", "msggen", "describe", "-", "--at", at, "--length", "1"]
    subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (
        f"{used.ru_utime + used.ru_stime:.1f} s, {peak_megabytes(resource.RUSAGE_CHILDREN):.0f} MB"
    )


def converse(turns: int) -> list[str]:
    agent, tokens, draw = Agent(seed=0), Program(SORT).tokens, random.Random(0)
    peaks = []
    for turn in range(1, turns + 1):
        message = agent.say("Look at {}.", draw.choice(tokens))
        if turn % 2:
            agent.observe(message, draw.uniform(1, 4))
        if turn in (turns // 10, turns):
            peaks.append(f"{peak_megabytes():.1f} MB after {turn:,} turns")
    return peaks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", action="store_true", help="go on to the limit of 16 MB")
    sizes = (160_000, 1_600_000, 16_000_000)[: 2 + parser.parse_args().limit]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        print("| Text | " + " | ".join(f"{n / 1e6:g} MB" for n in sizes) + " |")
        print("|---|" + "---:|" * len(sizes))
        for shape in SHAPES:
            cells = (fresh.submit(describe, shape, size).result() for size in sizes)
            print(f"| {shape} | {' | '.join(cells)} |", flush=True)
        print("\nHalf never observed:", "; ".join(fresh.submit(converse, 100_000).result()))


if __name__ == "__main__":
    main()
