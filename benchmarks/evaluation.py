"""Whether `evaluate` and `fit` find a known truth. Every listener here is simulated."""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.evaluation_studies import early_loss, people, run_study
from msggen.analysis import evaluate, fit

LISTENERS, TURNS, EXPLORE = 30, 40, 0.3
# Adapting to these gains about 2 s a message.
TWO_SECONDS = ("misses-colour",) * 3 + ("typical",) * 2
MIXED = ("typical", "misses-colour", "magnifier", "counts-slowly", "reads-slowly")


def intervals(kinds: tuple[str, ...], logs: int) -> None:
    """The truth is the population's, taken as the mean over all the logs' listeners."""
    truths, results = [], []
    for seed in range(logs):
        with tempfile.TemporaryDirectory() as folder:
            store = Path(folder, "study.db")
            listeners = people(kinds, LISTENERS, seed)
            truths.append(run_study(store, listeners, TURNS, explore=EXPLORE, seed=seed))
            results.append(evaluate(store))
    logged, fixed = np.mean([(truth.logged, truth.fixed) for truth in truths], axis=0)
    estimates = [result.estimates["fixed"] for result in results]
    print(f"\n{', '.join(kinds)}: {logs} logs of {LISTENERS} listeners × {TURNS} turns")
    for label, truth, found in (
        ("logged policy", logged, [result.logged for result in results]),
        ("fixed, doubly robust", fixed, [e for e in estimates if e.seconds is not None]),
        ("fixed, self-normalised", fixed, [e.self_normalised for e in estimates]),
        ("difference", fixed - logged, [e.difference for e in estimates]),
    ):
        given = [interval for interval in found if interval]
        held = sum(interval.low <= truth <= interval.high for interval in given)
        mean, margin = np.mean([(i.seconds, (i.high - i.low) / 2) for i in given], axis=0)
        print(f"  {label:<23} true {truth:.2f} s, found {mean:.2f} ± {margin:.2f}, held in {held}")
    print(
        f"  gain detected in {sum(bool(e.difference and e.difference.low > 0) for e in estimates)}"
    )


def fitting(kinds: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "study.db")
        run_study(store, people(kinds, LISTENERS, 1000), TURNS, explore=EXPLORE, seed=1000)
        costs = fit(store)
    newcomers = people(kinds, 60, 1001)
    default, fitted = (early_loss(newcomers, start, 0.0) for start in (None, costs))
    print(f"  {default:.2f} s -> {fitted:.2f} s ({fitted / default - 1:+.0%})  {', '.join(kinds)}")


def main(logs: int = 20) -> None:
    for kinds in (TWO_SECONDS, MIXED):
        intervals(kinds, logs)
    print("\nLoss a message over newcomers' first 30, from default and from fitted costs")
    for kinds in (("misses-colour",), ("magnifier",), MIXED, ("typical",)):
        fitting(kinds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--logs", type=int, default=20, help="logs of each population")
    main(parser.parse_args().logs)
