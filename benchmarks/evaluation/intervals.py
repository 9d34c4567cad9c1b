"""Whether `evaluate` and `fit` find a known truth. Every listener here is simulated."""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.evaluation.simulated import early_loss, people, run_study
from msggen import Agent, Program, export
from msggen.analysis import Estimate, Interval, evaluate, fit

LISTENERS, TURNS, EXPLORE = 30, 40, 0.3
MOSTLY_COLOUR = ("misses-colour",) * 3 + ("typical",) * 2
MIXED = ("typical", "misses-colour", "magnifier", "counts-slowly", "reads-slowly")
DOUBLY_HINDERED = (
    *("typical",) * 3,
    "misses-colour+no-line-numbers",
    "magnifier+reads-slowly",
    "no-line-numbers+counts-slowly",
)


def smaller_logs(whole: Path, listeners: int, count: int) -> Iterator[Path]:
    """Logs of listeners drawn at random from a large one. Listeners do not affect each other."""
    by_user = defaultdict(list)
    for line in whole.read_bytes().splitlines(keepends=True):
        by_user[json.loads(line).get("user")].append(line)
    shared, draw, log = by_user.pop(None), random.Random(0), whole.with_stem("drawn")
    for _ in range(count):
        users = draw.sample(list(by_user), listeners)
        log.write_bytes(b"".join(shared + [line for user in users for line in by_user[user]]))
        yield log


def show(label: str, truth: float, found: list[Interval | Estimate | None]) -> None:
    given = [it for it in found if it and it.seconds is not None]
    if not given:
        print(f"  {label:<23} true {truth:.2f} s, no figure for any log")
        return
    held = np.mean([it.low <= truth <= it.high for it in given])
    mean, low, high = np.mean([(it.seconds, it.low, it.high) for it in given], axis=0)
    print(
        f"  {label:<23} true {truth:.2f} s, found {mean:.2f} ({low:.2f} to {high:.2f}), "
        f"held in {held:.1%} of {len(given)}"
    )


def intervals(kinds: tuple[str, ...], population: int, logs: int) -> None:
    """The truth is the population's expected time, which the listeners' formulas give."""
    with tempfile.TemporaryDirectory() as folder:
        store, whole = Path(folder, "study.db"), Path(folder, "whole.jsonl")
        truth = run_study(store, people(kinds, population, 0), TURNS, explore=EXPLORE, seed=0)
        export(store, whole)
        for listeners in (10, LISTENERS):
            results = [evaluate(log) for log in smaller_logs(whole, listeners, logs)]
            estimates = [result.estimates["fixed"] for result in results]
            print(f"\n{', '.join(kinds)}: {logs} logs of {listeners} listeners × {TURNS} turns")
            show("logged policy", truth.logged, [result.logged for result in results])
            show("fixed, doubly robust", truth.fixed, estimates)
            show("fixed, self-normalised", truth.fixed, [e.self_normalised for e in estimates])
            show("difference", truth.fixed - truth.logged, [e.difference for e in estimates])
            found = np.mean([bool(e.difference and e.difference.low > 0) for e in estimates])
            print(f"  gain detected in {found:.1%}", flush=True)


def rows_with_gaps(path: Path, seed: int, share: float, listed: bool) -> Path:
    """Another system's log. Way a takes 2 s, but on a share of turns 12 s, where it is barred."""
    generator, ways = np.random.default_rng(seed), [{"a": 1}, {"b": 1}, {"c": 1}]
    with path.open("w") as file:
        for turn in range(LISTENERS * TURNS):
            chances = [0, 0.6, 0.4] if generator.random() < share else [0.05, 0.7, 0.25]
            choice = int(np.searchsorted(np.cumsum(chances), generator.random(), side="right"))
            seconds = (3 if choice else 2) * generator.lognormal(-0.02, 0.2)
            row = {"user": turn // TURNS, "candidates": ways, "choice": choice, "seconds": seconds}
            row |= {"probabilities": chances} if listed else {"probability": chances[choice]}
            print(json.dumps(row), file=file)
    return path


def impossible_choices(logs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for listed in (False, True):
            print(f"\n{logs} logs that give {'every' if listed else 'only the chosen'} chance")
            for share in (0, 0.03, 0.1, 0.3):
                paths = (
                    rows_with_gaps(Path(folder, "rows"), n, share, listed) for n in range(logs)
                )
                results = (evaluate(path, {"a": {"a": 1, "b": 2, "c": 2}}) for path in paths)
                estimates = [result.estimates["a"] for result in results]
                show(f"impossible on {share:.0%}", 2 + 10 * share, estimates)


def one_seed_for_all(studies: int) -> None:
    """The example of docs/evaluation.md, in which three users share a seed, with many seeds."""
    program, given = Program("begin total := total + 1 end."), 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(studies):
            store = Path(folder, f"{seed}.db")
            for user in ("ada", "bob", "cy"):
                with Agent(user, store=store, explore=EXPLORE, seed=seed) as agent:
                    for token in program.tokens * 5:
                        message = agent.say("Look at {}.", token)
                        agent.observe(message, 4.0 if message.marks else 2.0)
            given += evaluate(store).estimates["fixed"].seconds is not None
    print(f"\nWith one seed for all users, {given} of {studies} studies get an estimate")


def fitting(kinds: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "study.db")
        run_study(store, people(kinds, LISTENERS, 1000), TURNS, explore=EXPLORE, seed=1000)
        costs = fit(store)
    newcomers = people(kinds, 60, 1001)
    default, fitted = (early_loss(newcomers, start, 0.0) for start in (None, costs))
    print(f"  {default:.2f} s -> {fitted:.2f} s ({fitted / default - 1:+.0%})  {', '.join(kinds)}")


def main(population: int = 200, logs: int = 100) -> None:
    for kinds in (MIXED, DOUBLY_HINDERED, MOSTLY_COLOUR):
        intervals(kinds, population, logs)
    impossible_choices(min(logs, 200))
    one_seed_for_all(min(logs, 50))
    print("\nLoss a message over newcomers' first 30, from default and from fitted costs")
    for kinds in (("misses-colour",), ("magnifier",), MIXED, ("typical",)):
        fitting(kinds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--population", type=int, default=200, help="listeners of each mixture")
    parser.add_argument("--logs", type=int, default=100, help="logs drawn from each population")
    main(**vars(parser.parse_args()))
